"""Events that only the referee sees."""

from dataclasses import dataclass
from typing import Literal

from hexmarch.atlas.grid import COMPASS, Direction
from hexmarch.dice.notation import Chance
from hexmarch.expedition.events.base import Arrival, Deed, Event, Interest, Told, tell_straying
from hexmarch.expedition.events.public import SharedEvent
from hexmarch.rules.navigation import Consequence
from hexmarch.travel import words
from hexmarch.travel.encounters import Encounter, Met

Cause = Literal["check", "lost", "schedule", "hunt"]


@dataclass
class LostChecked(Event):
    """The day's check for getting lost was made."""

    chance: Chance
    lost: bool
    consequence: Consequence | None
    pathfinder_saved: bool
    type: Literal["lost_checked"] = "lost_checked"

    def tell(self) -> Told:
        if self.consequence:
            return tell_straying(self.consequence)
        if self.pathfinder_saved:
            return Deed("almost goes wrong, but its pathfinder sets it right")
        return Deed(f"keeps its course, against a {self.chance} chance of getting lost")

    def interest(self) -> Interest:
        if self.lost:
            return Interest.NOTABLE
        return Interest.DAILY if self.pathfinder_saved else Interest.ROUTINE


@dataclass
class Moved(Arrival):
    """The party took a step. `hex` is where it truly is; in circles, where it already was."""

    from_hex: str
    believed_hex: str
    assumed: bool
    """The hex was not on the map, and took the move's terrain."""
    type: Literal["moved"] = "moved"

    def tell_going(self, hexes: int = 1, onward: bool = False) -> str:
        if self.hex == self.from_hex:
            return f"circles in {self.hex}, thinking that it has come to {self.believed_hex}"
        going = super().tell_going(hexes, onward)
        if self.hex == self.believed_hex:
            return going
        return f"{going}, which it takes for {self.believed_hex}"


@dataclass
class Blocked(Event):
    """A party that is off its course met barred terrain or the edge of the map."""

    direction: Direction
    """The way that it really went."""
    hex: str
    reason: str
    type: Literal["blocked"] = "blocked"

    def tell(self) -> Told:
        way = COMPASS[self.direction]
        return Deed(f"is really heading {way} for {self.hex}, and is stopped", then=self.reason)


@dataclass
class EncounterChecked(Event):
    """A check for an encounter was made."""

    time: str
    chance: Chance
    encounter: bool
    type: Literal["encounter_checked"] = "encounter_checked"

    def tell(self) -> Told:
        result = "an encounter" if self.encounter else "all quiet"
        return words.sentence(f"{words.tell_time(self.time)}, at {self.chance}: {result}")

    def interest(self) -> Interest:
        return Interest.ROUTINE


@dataclass
class Encountered(Event):
    """Something was met."""

    encounter_number: int
    """Names it to `reveal`."""
    hex: str
    """Whose table was rolled on."""
    cause: Cause
    encounter: Encounter
    type: Literal["encountered"] = "encountered"

    def tell(self) -> Told:
        choices = words.tell_choices(self.encounter)
        return words.tell_encounter(self.encounter) + (f" {choices}" if choices else "")


@dataclass
class MishapSuffered(Event):
    """A failed lost check brought a mishap."""

    encounter_number: int
    """Names it to `reveal`."""
    what: Met
    type: Literal["mishap_suffered"] = "mishap_suffered"

    def tell(self) -> Told:
        return words.sentence(self.what.text or "A mishap")


@dataclass
class Scheduled(Event):
    """The encounter checks of coming days were rolled beforehand."""

    first_day: int
    last_day: int
    encounter_days: tuple[int, ...]
    type: Literal["scheduled"] = "scheduled"

    def tell(self) -> Told:
        return words.tell_schedule(self.first_day, self.last_day, self.encounter_days)


@dataclass
class Adjusted(Event):
    """The referee overrode something."""

    reason: str
    changed: list[str]
    type: Literal["adjusted"] = "adjusted"

    def tell(self) -> Told:
        changed = words.listed([words.spaced(name) for name in self.changed] or ["nothing"])
        return words.sentence(f"The referee adjusts {changed}: {self.reason}")


@dataclass
class WorldEdited(Event):
    """A hex, a route, the rules or the tables were changed."""

    what: Literal["hex", "route", "ruleset", "tables"]
    name: str | None
    type: Literal["world_edited"] = "world_edited"

    def tell(self) -> Told:
        what = f"{self.what} {self.name}" if self.name else f"the {self.what}"
        return f"The referee changes {what}."


SecretEvent = (
    LostChecked
    | Moved
    | Blocked
    | EncounterChecked
    | Encountered
    | MishapSuffered
    | Scheduled
    | Adjusted
    | WorldEdited
)
LoggedEvent = SharedEvent | SecretEvent
