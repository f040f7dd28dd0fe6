"""The reply to a command: one part for the referee, and one fit to show the players."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field
from typing_extensions import TypeAliasType

from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import Roll, SeededDice
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.events.narration import narrate
from hexmarch.expedition.events.public import PublicEvent
from hexmarch.expedition.events.secret import LoggedEvent
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.views import Ids, PlayerView, RefereeView, referee_view
from hexmarch.expedition.turn import Stop, Turn, as_players_see
from hexmarch.fields import Output
from hexmarch.rules.unit import Wording

RefereeEvent = TypeAliasType("RefereeEvent", Annotated[LoggedEvent, Field(discriminator="type")])
PlayerEvent = TypeAliasType("PlayerEvent", Annotated[PublicEvent, Field(discriminator="type")])


@dataclass(slots=True)
class RefereeReport(Output):
    """What really happened."""

    summary: str
    events: list[RefereeEvent]
    rolls: list[Roll]
    unused_rolls: dict[Purpose, list[int]]
    elapsed_seconds: int
    """Game time that the command took. Negative after an undo."""
    arrived: bool | None
    """After a move or travel, whether the party believes that it is at its goal."""
    stopped_by: Stop | None
    """What kept the command from going further."""
    session: RefereeView


@dataclass(slots=True)
class PlayerReport(Output):
    """What the players saw."""

    summary: str
    """What the players saw, in words. Empty if they saw nothing."""
    events: list[PlayerEvent]
    elapsed_seconds: int


@dataclass(slots=True)
class Report(Output):
    """The outcome of a command."""

    referee: RefereeReport
    player: PlayerReport


@dataclass(slots=True)
class OrderReport(Output):
    """What came of the players' own order, as far as they know."""

    summary: str
    events: list[PlayerEvent]
    elapsed_seconds: int
    arrived: bool | None
    """After a move or travel, whether the party believes that it is at its goal."""
    stopped_by: Stop | None
    """What cut the order short. A mishap is given as `encounter`, since players cannot tell."""
    session: PlayerView


def order_report(report: Report, session: PlayerView) -> OrderReport:
    """The players' half of a report, with their view."""
    seen, arrived = report.player, report.referee.arrived
    stop = as_players_see(report.referee.stopped_by)
    return OrderReport(seen.summary, seen.events, seen.elapsed_seconds, arrived, stop, session)


def stamp(
    events: Sequence[Event], wording: Wording, last_number: int, at: str, by: str | None = None
) -> None:
    """Number events for their log, and put them into words."""
    for number, event in enumerate(events, last_number + 1):
        event.stamp(wording, number, at, by)


class Counters(NamedTuple):
    """A session's revision and the numbers of its newest events. They only ever rise."""

    revision: int
    last_event: int
    last_player_event: int

    def after(self, turn: Turn) -> "Counters":
        return Counters(
            self.revision + 1,
            self.last_event + len(turn.referee_events),
            self.last_player_event + len(turn.player_events),
        )


def make_report(
    ids: Ids,
    before: State,
    counters: Counters,
    turn: Turn,
    dice: SeededDice,
    at: str,
    by: str | None = None,
) -> Report:
    """Report a turn that was played on a session that stood at `before` and `counters`."""
    wording = turn.world.rules.wording
    stamp(turn.referee_events, wording, counters.last_event, at, by)
    stamp(turn.player_events, wording, counters.last_player_event, at, by)
    revision, last_event, _ = counters.after(turn)
    renumbered = turn.known.days_renumbered - before.known.days_renumbered
    elapsed = turn.known.seconds - before.known.seconds - renumbered * 24 * 60 * 60
    referee = RefereeReport(
        summary=narrate(turn.referee_events),
        events=turn.referee_events,
        rolls=dice.rolls,
        unused_rolls=dice.unused(),
        elapsed_seconds=elapsed,
        arrived=turn.arrived,
        stopped_by=turn.stopped_by,
        session=referee_view(ids, turn.world.rules, turn.state, revision, last_event),
    )
    return Report(referee, PlayerReport(narrate(turn.player_events), turn.player_events, elapsed))
