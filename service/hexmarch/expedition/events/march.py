"""Events of the morning and the march, which players may see."""

from dataclasses import dataclass
from typing import Annotated, Literal

from hexmarch.atlas.grid import COMPASS, Direction
from hexmarch.expedition.events.base import (
    Arrival,
    Event,
    FeatureDetail,
    Interest,
    LocatedEvent,
    Sentence,
    Told,
    tell_place,
    tell_straying,
)
from hexmarch.expedition.events.night import Watch
from hexmarch.fields import IF_ANY
from hexmarch.rules.navigation import Consequence
from hexmarch.rules.unit import TRAVEL_POINT
from hexmarch.rules.weather import Weather
from hexmarch.travel import words
from hexmarch.travel.encounters import Encounter
from hexmarch.travel.mounts import PushedMount

Slowing = Literal["leading", "rough_going", "party_changed"]
_PAUSED_FOR = {
    "encounter": " for the encounter",
    "discovery": " for what has been found",
    "low_rations": ", since the food is running low",
    "low_supplies": ", since supplies are running low",
    "death": ", since one of the party has died",
    "timer": ", since that time is up",
    "max_days": ", since the days allowed for it have passed",
    "no_route": ", since no way leads on",
}


@dataclass
class SetOut(Event):
    """The session began."""

    party: str
    hex: str
    features: tuple[str, ...]
    name: str | None = None
    """The name of the hex."""
    description: Annotated[str | None, IF_ANY] = None
    """The hex's words to read aloud."""
    type: Literal["set_out"] = "set_out"

    def tell(self) -> Told:
        where = f"{self.name} ({self.hex})" if self.name else self.hex
        opening = f"The first morning finds {words.party_name(self.party)} at {where}."
        opening += f" It is {self.date}." if self.date else ""
        return f"{opening} {tell_place(self.description, self.features)}".strip()


@dataclass
class DayStarted(Event):
    """The weather and the day's points were settled."""

    weather: Weather
    travel_points: int
    forced_march: bool
    pace: str | None
    exhaustion: int
    resting: bool = False
    """The day was begun as one without travel."""
    slowed_by_hunger: Annotated[bool, IF_ANY] = False
    type: Literal["day_started"] = "day_started"

    def tell(self) -> Told:
        how = " on a forced march" if self.forced_march else ""
        how += f" at a {words.spaced(self.pace)} pace" if self.pace else ""
        tired = f", and is {self.wording.tired(self.exhaustion)}" if self.exhaustion else ""
        how += ", slowed by hunger" if self.slowed_by_hunger else ""
        date = f" It is {self.date}." if self.date else ""
        morning = f"Day {self.day}.{date} {words.tell_weather(self.weather)}"
        has = f"has {self.tell_points(self.travel_points)}{how}{tired}"
        return morning if self.resting else Sentence(has, f"{morning} The party")

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class ForcedMarchDeclared(Event):
    """A forced march was declared after the day had started."""

    bonus: int
    remaining: int
    type: Literal["forced_march_declared"] = "forced_march_declared"

    def tell(self) -> Told:
        return Sentence(f"presses on: a forced march, with {self.tell_points(self.remaining)} left")


@dataclass
class MountsPushed(Event):
    """The mounts made their saves for a pushed pace."""

    pace: str
    exhaustion: int
    mounts: list[PushedMount]
    type: Literal["mounts_pushed"] = "mounts_pushed"

    def tell(self) -> Told:
        hurt = [
            words.tell_push(mount, self.wording.unit) for mount in self.mounts if not mount.saved
        ]
        return " ".join(hurt) or "The mounts bear the pace."


@dataclass
class PaceSlowed(Event):
    """What is left of the day was rescaled to a slower pace."""

    cause: Slowing
    remaining: int
    type: Literal["pace_slowed"] = "pace_slowed"

    def tell(self) -> Told:
        cause = {
            "leading": "The riders get down to lead their mounts",
            "rough_going": "The ground is too rough for such a pace",
            "party_changed": "The party is slower now",
        }[self.cause]
        if not self.remaining and self.wording.unit != TRAVEL_POINT:
            return "The party can go no further today."
        return f"{cause}, which leaves {self.tell_points(self.remaining)}."

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class Entered(Arrival):
    """The party entered a hex. `hex` is the one that it believes it has entered."""

    type: Literal["entered"] = "entered"


@dataclass
class Advanced(LocatedEvent):
    """The party ran out of points, or was stopped, short of the hex that it was making for."""

    toward: str
    paid: int
    """The travel points paid toward that hex so far, including those of earlier days."""
    owed: int
    remaining: Annotated[int, IF_ANY] = 0
    """The points left today, if it was stopped with some in hand."""
    type: Literal["advanced"] = "advanced"

    def tell(self) -> Told:
        short = f"still {self.tell_points(self.owed)} short of {self.tell_hex(self.toward)}"
        subject = "The party" if self.remaining else "When the light fails the party"
        return Sentence(f"is {short}", subject)

    def use_true_hex(self, position: str, toward: str | None) -> None:
        self.believed_hex, self.toward = self.toward, toward or position

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class WayBlocked(Event):
    """Only in logs from version 0.1: the party could not go on, and paid nothing."""

    direction: Direction
    type: Literal["way_blocked"] = "way_blocked"

    def tell(self) -> Told:
        return f"The way {COMPASS[self.direction]} is blocked."


@dataclass
class Searched(Event):
    """The party searched its hex, or began to."""

    features: tuple[str, ...]
    """The features that this search found."""
    cost: int
    owed: int
    """The travel points still needed to finish the search; 0 if it is done."""
    remaining: int
    feature_details: Annotated[tuple[FeatureDetail, ...], IF_ANY] = ()
    """What the key says of those features. Only in the referee's log."""
    type: Literal["searched"] = "searched"

    def tell(self) -> Told:
        if self.owed:
            return f"Dusk cuts the search short; {self.tell_points(self.owed)} will finish it."
        if self.features:
            return words.sentence(f"A search turns up {words.listed(self.features)}")
        return Sentence("combs the area and finds nothing new")


@dataclass
class Spent(Event):
    """The party gave travel points to something other than travel."""

    cost: int
    remaining: int
    reason: str | None = None
    """What the points were spent on. Null in the players' log."""
    type: Literal["spent"] = "spent"

    def tell(self) -> Told:
        left = (
            f"{self.remaining:,}"
            if self.wording.unit.points == 1
            else self.tell_points(self.remaining)
        )
        left = left if self.remaining else "none"
        why = words.sentence(f"The reason: {self.reason}") if self.reason else ""
        return Sentence(f"spends {self.tell_points(self.cost)}, and has {left} left", then=why)


@dataclass
class EncounterBegan(Event):
    """Something was met."""

    time: str
    details: Encounter | None
    """What was met, and how the meeting begins. Null in secret play."""
    quarry: bool = False
    """What was met is the game that the party was hunting."""
    settlement: bool = False
    watch: Annotated[Watch | None, IF_ANY] = None
    """Whose watch it is. Given only at night, in a camp that has orders."""
    on_the_march: Annotated[bool, IF_ANY] = False
    """The party was on its way, and not at rest or in camp."""
    type: Literal["encounter"] = "encounter"

    def tell(self) -> Told:
        watch = f" {self.watch.tell()}" if self.watch else ""
        if self.quarry:
            return (
                words.tell_quarry(self.details)
                if self.details
                else "The hunters come upon their quarry."
            )
        if self.details:
            return words.tell_encounter(self.details) + watch
        return words.tell_something(self.time, self.settlement, self.on_the_march) + watch


@dataclass
class Strayed(Event):
    """In open play only: the party failed its lost check."""

    consequence: Consequence
    type: Literal["strayed"] = "strayed"

    def tell(self) -> Told:
        return tell_straying(self.consequence)


@dataclass
class BearingsRegained(Event):
    """The party learned where it really is, and its map was corrected."""

    hex: str
    believed_hex: str
    type: Literal["bearings_regained"] = "bearings_regained"

    def tell(self) -> Told:
        if self.hex == self.believed_hex:
            return Sentence(f"had lost its way, but now has its bearings: this is {self.hex}")
        return f"The party has been lost! This is {self.hex}, not {self.believed_hex}."


@dataclass
class Mishap(Event):
    """Something went wrong in plain sight."""

    text: str
    points_lost: int = 0
    mount: PushedMount | None = None
    """The animal that was hurt, if one was."""
    type: Literal["mishap"] = "mishap"

    def tell(self) -> Told:
        cost = f" It costs {self.tell_points(self.points_lost)}." if self.points_lost else ""
        hurt = f" {words.tell_push(self.mount, self.wording.unit)}" if self.mount else ""
        return words.sentence(self.text) + cost + hurt


@dataclass
class JourneyEnded(LocatedEvent):
    """A journey of many days came to its goal, as far as the party knows, or paused."""

    hex: str
    goal: str
    days: int
    """How many days the journey took, counting the one on which it stopped."""
    paused_for: str | None = None
    """Why it paused: as `stopped_by`, but a mishap counts as an encounter. Null on arrival."""
    type: Literal["journey_ended"] = "journey_ended"

    def tell(self) -> Told:
        if self.paused_for:
            why = _PAUSED_FOR.get(self.paused_for, "")
            return Sentence(
                f"is at {self.tell_hex(self.hex)}",
                f"The journey to {self.goal} pauses{why}. The party",
            )
        if self.hex == self.goal:
            return f"The journey ends at {self.goal}, on day {self.day}."
        return f"The party believes that it has reached {self.goal}, but it is at {self.hex}."
