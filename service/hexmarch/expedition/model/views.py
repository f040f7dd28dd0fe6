"""A session as the referee and as the players see it."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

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


_AnyView = TypeVar("_AnyView", bound=_View)


def _points(today: Today) -> DayPoints:
    can_spend = today.remaining if today.phase == "march" else 0
    return DayPoints(total=today.spent + today.remaining, remaining=can_spend)


def _begin(kind: type[_AnyView], ids: Ids, rules: Ruleset, known: Knowledge) -> _AnyView:
    """A view with the fields that both have alike. One that is never set fails when it is sent."""
    # To pass so many keywords to the constructor would double the cost of a view.
    view, today = object.__new__(kind), known.today
    view.id, view.campaign = ids.session, ids.campaign
    view.day = known.day
    view.phase = known.phase
    view.season = known.season
    view.date = known.date
    view.clock_seconds = known.seconds
    view.weather = today.weather if today else None
    view.travel_points = _points(today) if today else None
    view.unit = rules.unit
    view.forced_march = bool(today and today.forced_march)
    view.pace = (today.pushed or known.best_pace(rules, today.chosen_pace)) if today else None
    view.search_paid = known.tasks_paid.get("search", 0)
    view.look_paid = known.tasks_paid.get("look", 0)
    view.sight = known.sight
    view.goal = known.goal
    view.party = party_view(rules, known)
    view.timers = timer_views(known.timers, known.minutes) if known.timers else ()
    view.players_may_order = known.players_may_order
    view.waiting_for_referee = known.waiting
    view.ended = known.ended
    return view


def player_view(ids: Ids, rules: Ruleset, known: Knowledge, last_event: int) -> PlayerView:
    """The players' view, made from their knowledge alone."""
    view = _begin(PlayerView, ids, rules, known)
    view.left_behind = left_views(known, {})
    view.position = known.position
    view.progress = known.progress
    view.off_course = known.off_course
    view.last_event = last_event
    return view


def referee_view(
    ids: Ids, rules: Ruleset, state: State, revision: int, last_event: int
) -> RefereeView:
    """The referee's view, with the true position beside the believed one."""
    truth, known, progress = state.truth, state.known, state.known.progress
    view = _begin(RefereeView, ids, rules, known)
    view.left_behind = left_views(known, dict(truth.misplaced)) if known.left_behind else []
    view.revision = revision
    view.last_event = last_event
    view.ruleset = rules.id
    view.secrecy = truth.secrecy
    view.position = truth.position
    view.believed_position = known.position
    view.lost = truth.lost
    view.progress = progress and Progress(truth.toward, progress.paid, progress.cost)
    view.consequence = truth.today.effect
    view.journey = truth.journey
    view.secret_timers = timer_views(truth.timers, known.minutes) if truth.timers else ()
    view.scheduled_encounters = truth.schedule.hits if truth.schedule else ()
    return view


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
