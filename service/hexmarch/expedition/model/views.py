"""A session as the referee and as the players see it."""

from dataclasses import dataclass
from typing import Any

from hexmarch.atlas.grid import Layout
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.orders import JourneyOrders
from hexmarch.expedition.model.party_view import LeftView, PartyView, left_views, party_view
from hexmarch.expedition.model.state import Knowledge, Phase, Progress, Secrecy, State, Timer
from hexmarch.expedition.model.world import PlayersMap
from hexmarch.fields import Output, Season
from hexmarch.rules.calendar import Date
from hexmarch.rules.hardship import Weather
from hexmarch.rules.navigation import Consequence
from hexmarch.rules.ruleset import Ruleset


@dataclass(slots=True)
class DayPoints(Output):
    """Today's travel points."""

    total: int
    """Those spent and those remaining."""
    remaining: int


@dataclass(slots=True)
class _View(Output):
    id: str
    day: int
    phase: Phase
    """The next to be played. After `march`, the day is ending and an encounter has paused it."""
    season: Season
    date: Date | None
    clock_seconds: int
    """Game time since the first morning."""
    weather: Weather | None
    travel_points: DayPoints | None
    """Null until the day starts."""
    forced_march: bool
    pace: str | None
    search_paid: int
    """Toward a search that the points ran out on."""
    goal: str | None
    """Of a journey that has paused."""
    party: PartyView
    timers: tuple[Timer, ...]
    left_behind: list[LeftView]


@dataclass(slots=True)
class PlayerView(_View):
    """What the players know."""

    position: str
    """Where they believe they are."""
    progress: Progress | None
    off_course: bool | None
    """Null in secret play."""
    last_event: int
    """The number of the newest event in their log."""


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
    """Of today's lost check."""
    journey: JourneyOrders | None
    """The orders that a paused journey will go on with."""
    secret_timers: tuple[Timer, ...]
    scheduled_encounters: tuple[int, ...]
    """The days on which a pre-rolled schedule has one."""


def _shared(id: str, rules: Ruleset, known: Knowledge) -> dict[str, Any]:
    today = known.today
    return {
        "id": id,
        "day": known.day,
        "phase": known.phase,
        "season": known.season,
        "date": known.date,
        "clock_seconds": known.seconds,
        "weather": today and today.weather,
        "travel_points": today and DayPoints(today.spent + today.remaining, today.remaining),
        "forced_march": bool(today and today.forced_march),
        "pace": today and today.pushed,
        "search_paid": known.search_paid,
        "goal": known.goal,
        "party": party_view(rules, known),
        "timers": known.timers,
    }


def player_view(id: str, rules: Ruleset, known: Knowledge, last_event: int) -> PlayerView:
    """The players' view, made from their knowledge alone."""
    return PlayerView(
        **_shared(id, rules, known),
        left_behind=left_views(known, {}),
        position=known.position,
        progress=known.progress,
        off_course=known.off_course,
        last_event=last_event,
    )


def referee_view(
    id: str, rules: Ruleset, state: State, revision: int, last_event: int
) -> RefereeView:
    """The referee's view, with the true position beside the believed one."""
    truth, known = state.truth, state.known
    return RefereeView(
        **_shared(id, rules, known),
        left_behind=left_views(known, dict(truth.misplaced)) if known.left_behind else [],
        revision=revision,
        last_event=last_event,
        ruleset=rules.id,
        secrecy=truth.secrecy,
        position=truth.position,
        believed_position=known.position,
        lost=truth.lost,
        progress=known.progress and Progress(truth.toward, known.progress.paid),
        consequence=truth.effect,
        journey=truth.journey,
        secret_timers=truth.timers,
        scheduled_encounters=truth.schedule.hits if truth.schedule else (),
    )


@dataclass(slots=True)
class Chart(Output):
    """The players' own map. While they are lost it is wrong, as theirs would be."""

    layout: Layout
    position: str
    hexes: dict[str, Sighting]
    notes: dict[str, str]
    """From the referee, by hex."""
    trail: list[str]
    """The hexes walked, in order."""


def players_chart(layout: Layout, known: Knowledge, players: PlayersMap) -> Chart:
    """The whole of the players' map, which may read every entry of their layers."""
    trail = list(players.trail.all().values())
    return Chart(layout, known.position, players.chart.all(), players.notes.all(), trail)
