"""What the referee's and the players' events have in common."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Self

from msgspec import Struct

from hexmarch.atlas.grid import COMPASS, Direction
from hexmarch.fields import IF_ANY, Output
from hexmarch.rules.calendar import Date
from hexmarch.rules.navigation import Consequence
from hexmarch.rules.terrain import Way
from hexmarch.rules.unit import Wording
from hexmarch.travel import words
from hexmarch.travel.navigation import tell_consequence


class Interest(IntEnum):
    """Which summaries mention an event: none, that of one day, or that of many days too."""

    ROUTINE = 0
    DAILY = 1
    NOTABLE = 2


class Sentence(Struct, frozen=True):
    """A sentence about the party, in parts, so that a run of them can go on with "It"."""

    does: str
    subject: str = "The party"
    then: str = ""
    """Any sentences that follow."""

    def __str__(self) -> str:
        return self.with_subject(self.subject)

    def with_subject(self, subject: str) -> str:
        return f"{subject} {self.does}. {self.then}" if self.then else f"{subject} {self.does}."


Told = str | Sentence


@dataclass(kw_only=True)
class Event(Output):
    number: int = 0
    """The event's place in this log, from 1. The referee's and players' logs count separately."""
    day: int = 0
    date: Annotated[Date | None, IF_ANY] = None
    """The calendar date of `day`, in a session that keeps a date."""
    at: str = ""
    """When the event was recorded, in ISO 8601."""
    summary: str = ""
    undone: bool = False
    """The command that caused this event has been undone."""
    by: str | None = None
    """Who gave the command: a named token, or the user that a service key names."""

    # `wording` is not a field, so it is neither sent nor stored.
    wording = Wording()

    def tell(self) -> Told:
        raise NotImplementedError

    def tell_points(self, points: int) -> str:
        return self.wording.unit.tell(points)

    def stamp(self, wording: Wording, number: int, at: str, by: str | None) -> None:
        """Set the event's number, time and author, and write its `summary`."""
        self.wording = wording
        self.told = self.tell()
        self.number, self.at, self.by, self.summary = number, at, by, str(self.told)

    def interest(self) -> Interest:
        return Interest.NOTABLE

    def copy(self) -> Self:
        """As `copy.copy`, at a fifth of the cost."""
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__.copy()
        return copy


@dataclass(kw_only=True)
class LocatedEvent(Event):
    """An event that names the believed hex in the players' log, and the true in the referee's."""

    believed_hex: Annotated[str | None, IF_ANY] = None
    """The hex that the party believes this to be. Only in the referee's log."""

    def use_true_hex(self, position: str, toward: str | None) -> None:
        self.hex: str
        self.believed_hex, self.hex = self.hex, position

    def tell_hex(self, hex: str) -> str:
        astray = self.believed_hex not in (None, hex)
        return f"{hex}, which it takes for {self.believed_hex}" if astray else hex


@dataclass(frozen=True, slots=True)
class FeatureDetail(Output):
    """For the referee: a feature as the key has it."""

    name: str
    description: str | None
    hidden: bool
    """Only a search finds it."""
    found: bool


@dataclass
class Arrival(Event):
    hex: str
    direction: Direction
    route: Way
    terrain: str
    name: str | None
    features: tuple[str, ...]
    cost: int
    """The travel points paid today. Credit from earlier days covered the rest."""
    remaining: int
    settlement: bool = False
    along_river: Annotated[bool, IF_ANY] = False
    """A river joins the two hexes, so the party had it to steer by."""
    description: Annotated[str | None, IF_ANY] = None
    """The hex's words to read aloud, unless the players' map has them from an earlier visit."""
    pace: Annotated[str | None, IF_ANY] = None
    """In rules that have paces: the one that the party really kept."""

    def tell_place(self) -> str:
        return tell_place(self.description, self.features)

    def tell_way(self) -> str:
        if self.along_river and self.route == "wild":
            return "follows the river"
        return "heads" if self.route == "wild" else f"follows the {self.route}"

    def tell_going(self, hexes: int = 1, onward: bool = False) -> str:
        """Describe this step, or `hexes` like steps ending with it. `onward` omits the course."""
        way, land = COMPASS[self.direction], words.terrain_phrase(self.terrain)
        going = "goes on" if onward else f"{self.tell_way()} {way}"
        if self.name:
            return f"{going} to {self.name} ({self.hex})"
        if self.settlement:
            return f"{going} to a settlement at {self.hex}"
        if hexes > 1:
            return f"{going} through {hexes} hexes of {land} to {self.hex}"
        if land == "water":
            return f"{going} over open water to {self.hex}"
        return f"{going} into {land} at {self.hex}"

    def tell(self) -> Told:
        return Sentence(self.tell_going(), then=self.tell_place())

    def interest(self) -> Interest:
        stands_out = self.features or self.name or self.settlement or self.description
        return Interest.NOTABLE if stands_out else Interest.DAILY


def tell_straying(consequence: Consequence) -> Sentence:
    unaware = consequence.leads_astray
    subject = "Without knowing it, the party" if unaware else "The way is unclear. The party"
    return Sentence(tell_consequence(consequence), subject)


def tell_place(description: str | None, features: tuple[str, ...]) -> str:
    sights = words.sentence(f"In sight: {words.listed(features)}") if features else ""
    if description and not description.isspace():
        return f"{words.sentence(description)} {sights}".rstrip()
    return sights
