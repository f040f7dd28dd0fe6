"""A session as the referee and as the players see it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hexmarch.atlas.grid import Layout
from hexmarch.expedition.model.chart import Note, Sighting
from hexmarch.expedition.model.day import Phase, Today
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.orders import JourneyOrders
from hexmarch.expedition.model.party_view import LeftView, PartyView, left_views, party_view
from hexmarch.expedition.model.state import Knowledge, Progress, Secrecy, State
from hexmarch.expedition.model.timers import Timer, timer_views
from hexmarch.expedition.model.world import PlayersMap
from hexmarch.fields import Output, Season
from hexmarch.rules.calendar import Date
from hexmarch.rules.navigation import Consequence
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.unit import Unit
from hexmarch.rules.weather import Weather


class Ids(NamedTuple):
    """The ids of a view's session and campaign."""

    session: str = ""
    campaign: str = ""


@dataclass(slots=True)
class DayPoints(Output):
    """Today's travel points."""

    total: int
    """The points spent today plus those remaining."""
    remaining: int
    """The points that can still be spent, which is 0 once the party has halted for the night."""


@dataclass(slots=True)
class _View(Output):
    id: str
    campaign: str
    """The id of the session's campaign, which may have no other party."""
    day: int
    phase: Phase
    """The next phase to play. One after `march` means that an encounter has paused the night."""
    season: Season
    date: Date | None
    clock_seconds: int
    """Game time since the first morning."""
    weather: Weather | None
    travel_points: DayPoints | None
    """Today's travel points. Null until the day starts."""
    unit: Unit
    """What travel points are worth."""
    forced_march: bool
    pace: str | None
    """Today's pace: a pushed one, or in rules that have paces the best that the party will keep."""
    search_paid: int
    """The travel points already paid toward an unfinished search."""
    look_paid: int
    """The travel points already paid toward an unfinished climb for a view."""
    sight: int
    """How many hexes off the party sees the country as it goes."""
    goal: str | None
    """The goal of a journey that has paused."""
    party: PartyView
    timers: tuple[Timer, ...]
    left_behind: list[LeftView]
    players_may_order: bool
    waiting_for_referee: bool
    """The players can give no more orders until the referee resumes play."""
    ended: bool
    """The party has merged into another. It can be read, but takes no command."""


@dataclass(slots=True)
class PlayerView(_View):
    """What the players know."""

    position: str
    """The hex that the players believe they are in."""
    progress: Progress | None
    off_course: bool | None
    """Whether the party is lost. Null in secret play."""
    last_event: int
    """The number of the newest event in the players' log."""


@dataclass(slots=True)
class RefereeView(_View):
    """The whole truth."""

    revision: int
    last_event: int
    ruleset: str
    secrecy: Secrecy
    position: str
    believed_position: str
    lost: bool
    progress: Progress | None
    consequence: Consequence | None
    """What came of failing the lost check that is in force, if it was failed."""
    journey: JourneyOrders | None
    """The orders that a paused journey will go on with."""
    secret_timers: tuple[Timer, ...]
    scheduled_encounters: tuple[int, ...]
    """The days on which a pre-rolled schedule has an encounter."""


def _points(today: Today) -> DayPoints:
    can_spend = today.remaining if today.phase == "march" else 0
    return DayPoints(total=today.spent + today.remaining, remaining=can_spend)


def _shared(ids: Ids, rules: Ruleset, known: Knowledge) -> dict[str, Any]:
    """The fields that both views have alike."""
    today = known.today
    return {
        "id": ids.session,
        "campaign": ids.campaign,
        "day": known.day,
        "phase": known.phase,
        "season": known.season,
        "date": known.date,
        "clock_seconds": known.seconds,
        "weather": today and today.weather,
        "travel_points": today and _points(today),
        "forced_march": bool(today and today.forced_march),
        "unit": rules.unit,
        "pace": today and (today.pushed or known.best_pace(rules, today.chosen_pace)),
        "search_paid": known.tasks_paid.get("search", 0),
        "look_paid": known.tasks_paid.get("look", 0),
        "sight": known.sight,
        "goal": known.goal,
        "party": party_view(rules, known),
        "timers": timer_views(known.timers, known.minutes) if known.timers else (),
        "players_may_order": known.players_may_order,
        "waiting_for_referee": known.waiting,
        "ended": known.ended,
    }


def player_view(ids: Ids, rules: Ruleset, known: Knowledge, last_event: int) -> PlayerView:
    """The players' view, made from their knowledge alone."""
    return PlayerView(
        **_shared(ids, rules, known),
        left_behind=left_views(known, {}),
        position=known.position,
        progress=known.progress,
        off_course=known.off_course,
        last_event=last_event,
    )


def referee_view(
    ids: Ids, rules: Ruleset, state: State, revision: int, last_event: int
) -> RefereeView:
    """The referee's view, with the true position beside the believed one."""
    truth, known = state.truth, state.known
    return RefereeView(
        **_shared(ids, rules, known),
        left_behind=left_views(known, dict(truth.misplaced)) if known.left_behind else [],
        revision=revision,
        last_event=last_event,
        ruleset=rules.id,
        secrecy=truth.secrecy,
        position=truth.position,
        believed_position=known.position,
        lost=truth.lost,
        progress=known.progress
        and Progress(truth.toward, known.progress.paid, known.progress.cost),
        consequence=truth.today.effect,
        journey=truth.journey,
        secret_timers=timer_views(truth.timers, known.minutes) if truth.timers else (),
        scheduled_encounters=truth.schedule.hits if truth.schedule else (),
    )


@dataclass(slots=True)
class Chart(Output):
    """The players' own map. While they are lost it is wrong, as theirs would be."""

    layout: Layout
    position: str
    hexes: dict[str, Sighting]
    notes: dict[str, str]
    """Notes by hex, written by the players or by the referee for them."""
    trail: list[str]
    """The hexes walked, in order."""
    note_details: dict[str, tuple[Note, ...]]
    """By hex, each author's note. `notes` has their texts, one to a line."""
    token_name: str | None = None
    """The name of the token that asked, if it has one, which is the `by` of its own notes."""


def players_chart(layout: Layout, known: Knowledge, players: PlayersMap) -> Chart:
    """The whole of the players' map, which may read every entry of their layers."""
    trail = list(players.trail.all().values())
    notes = players.notes.all()
    texts = {id: "\n".join(it.text for it in each) for id, each in notes.items()}
    return Chart(layout, known.position, players.chart.all(), texts, trail, note_details=notes)


@dataclass(slots=True)
class CommonChart(Output):
    """The map that all parties add to. It has the shape of a party's map, with no party on it."""

    layout: Layout
    hexes: dict[str, Sighting]
    position: None = None
    notes: dict[str, str] = field(default_factory=dict)
    trail: list[str] = field(default_factory=list)
    note_details: dict[str, tuple[Note, ...]] = field(default_factory=dict)
    token_name: None = None


def common_chart(land: Land) -> CommonChart:
    return CommonChart(land.atlas.layout, land.common.all())
