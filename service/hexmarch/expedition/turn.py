"""One command being carried out."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.rolling import Scene
from hexmarch.dice.rolls import Dice
from hexmarch.expedition.events.base import LocatedEvent
from hexmarch.expedition.events.public import PublicEvent, SharedEvent
from hexmarch.expedition.events.secret import LoggedEvent, Moved
from hexmarch.expedition.model.day import Today
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import Knowledge, State, Truth
from hexmarch.expedition.model.world import World
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground
from hexmarch.travel.encounters import StatedSurprise
from hexmarch.travel.party import Conveyance
from hexmarch.travel.points import party_feet, points_at
from hexmarch.travel.terrain import ground_of

Stop = Literal[
    "encounter",
    "mishap",
    "no_points_left",
    "blocked",
    "bearings_regained",
    "discovery",
    "low_rations",
    "low_supplies",
    "death",
    "timer",
    "max_days",
    "no_route",
]


def as_players_see(stop: Stop | None) -> Stop | None:
    """Players cannot tell a mishap from an encounter, or they would know that a check failed."""
    return "encounter" if stop == "mishap" else stop


@dataclass(slots=True, eq=False)
class Turn:
    """The state being changed, the dice, and what has happened so far."""

    is_narrated: ClassVar[bool] = True
    """Whether anyone will read the events. If not, a rule may skip wording, but never state."""

    world: World
    state: State
    dice: Dice
    rules: Ruleset = field(init=False)
    atlas: Atlas = field(init=False)
    truth: Truth = field(init=False)
    known: Knowledge = field(init=False)
    pauses: bool = True
    """Whether time stops at an encounter."""
    surprise: StatedSurprise | None = None
    by_players: bool = False
    by: str | None = None
    """Who gives the command: a named token, or the user that a service key names."""
    players_goal: str | None = None
    """The hex that the players' own order is making for."""
    pace: str | None = None
    """The pace that the command chooses, for today and for any day that it starts."""
    course_lapsed: bool = False
    """The last lost check no longer holds, as its watch or its hex is behind the party."""
    in_darkness: bool = False
    """The command's march is made in the dark."""
    is_own_doing: bool = True
    """Whether the party itself acts. False for an undo, or another party's command."""
    referee_events: list[LoggedEvent] = field(default_factory=list)
    player_events: list[PublicEvent] = field(default_factory=list)
    interruptions: list[Stop] = field(default_factory=list)
    """What has come up that travel might pause for."""
    arrived: bool | None = None
    stopped_by: Stop | None = None
    time_passed: bool = False
    paid_for_the_step: int = 0
    """What the step being taken has cost so far, over however many watches."""
    rations_lacking: int = 0
    """How many more rations the meals of this turn needed than the party had."""
    key_length: int = 0
    """How much of the referee's key the steps of this turn have come to."""
    keyed_steps: deque[tuple[Moved, int]] = field(default_factory=deque)
    """The steps that give their hex's key, each with the `key_length` before it."""
    overwritten: Entries = field(default_factory=dict)
    relied_on: set[str] = field(default_factory=set)
    _conveyance: tuple[object, Conveyance] | None = None
    _has_weather_tables: bool | None = None
    _here: tuple[Hex, Ground] | None = None

    def __post_init__(self) -> None:
        self.rules, self.atlas = self.world.rules, self.world.atlas
        self.truth, self.known = self.state.truth, self.state.known
        self.dice.set_day(self.known.day, self.truth.today.thrown)

    @property
    def today(self) -> Today:
        assert self.known.today, "the day has started"
        return self.known.today

    @property
    def open_play(self) -> bool:
        return self.truth.secrecy == "open"

    @property
    def pause(self) -> Stop | None:
        """The encounter, mishap or death that has stopped time, if one has."""
        for stop in self.interruptions:
            if stop == "death" or (self.pauses and (stop == "encounter" or stop == "mishap")):
                return stop
        return None

    @property
    def in_settlement(self) -> bool:
        return self.atlas.hex(self.truth.position).settlement and not self.truth.in_the_wilds

    def here(self) -> tuple[Hex, Ground]:
        """The hex that the party is truly in."""
        hex, rules = self.atlas.hex(self.truth.position), self.rules
        if self._here is None or self._here[0] is not hex:
            self._here = hex, ground_of(rules, hex) or rules.grounds[rules.start_terrain]
        return self._here

    def conveyance(self) -> Conveyance:
        known, rules = self.known, self.rules
        key: object = known.party
        if rules.paces:
            # All that the best pace depends on.
            key = (
                key,
                known.conditions,
                self.pace,
                known.phase == "march" and self.today.chosen_pace,
            )
        if self._conveyance is None or not (
            key is self._conveyance[0] or key == self._conveyance[0]
        ):
            found = known.party.conveyance(rules)
            if rules.paces:
                found = found._replace(pace=known.best_pace(rules, self.pace))
            self._conveyance = key, found
        return self._conveyance[1]

    def has_weather_tables(self) -> bool:
        if self._has_weather_tables is None:
            tables = self.world.land.referees_tables
            self._has_weather_tables = any(table.use == "weather" for table in tables)
        return self._has_weather_tables

    def fed_points(self) -> int:
        """The points of an ordinary day, if nobody is hungry or exhausted."""
        return points_at(self.rules, self.known.party.once(self.rules, party_feet))

    def scene(self, night: bool = False) -> Scene:
        """Where the party truly is, and how, for choosing a table."""
        (hex, ground), known, truth = self.here(), self.known, self.truth
        fire = self.today.fire if known.phase in ("night", "dawn") else None
        return Scene(
            ground=ground,
            season=known.season,
            night=night,
            hex=truth.position,
            region=hex.region,
            settlement=self.in_settlement,
            route=truth.way,
            fire=fire,
        )

    def record(self, event: LoggedEvent) -> None:
        """Log an event for the referee alone."""
        event.day, event.date = self.known.day, self.known.date
        self.referee_events.append(event)

    def show(self, event: PublicEvent) -> None:
        """Log an event for the players alone."""
        event.day, event.date = self.known.day, self.known.date
        self.player_events.append(event)

    def announce(self, event: SharedEvent) -> None:
        """Log an event for both. Each log has its own copy; the referee's names the true hex."""
        event.day, event.date = self.known.day, self.known.date
        self.player_events.append(event.copy())
        self.referee_events.append(event)
        if isinstance(event, LocatedEvent):
            event.use_true_hex(self.truth.position, self.truth.toward)


class _Rehearsal(Turn):
    """A turn played for planning. It keeps only the referee's events, undated, to be counted."""

    __slots__ = ()
    is_narrated = False
    pause = None

    def record(self, event: LoggedEvent) -> None:
        self.referee_events.append(event)

    def show(self, event: PublicEvent) -> None:
        pass

    def announce(self, event: SharedEvent) -> None:
        self.referee_events.append(event)


@contextmanager
def rehearsal(world: World, state: State, dice: Dice) -> Iterator[Turn]:
    """A turn that is only imagined, and that no encounter pauses. It leaves the world as it was."""
    try:
        yield _Rehearsal(world, state.copy(), dice)
    finally:
        world.rollback()
