"""Events that players may see. In secret play, no field of these holds a secret."""

from dataclasses import dataclass
from typing import Literal

from hexmarch.atlas.grid import COMPASS, Direction
from hexmarch.expedition.events.base import (
    Arrival,
    Deed,
    Event,
    Interest,
    Told,
    tell_sights,
    tell_straying,
)
from hexmarch.rules.hardship import Weather
from hexmarch.rules.navigation import Consequence
from hexmarch.travel import words
from hexmarch.travel.encounters import Encounter
from hexmarch.travel.foraging import Activity
from hexmarch.travel.mounts import PushedMount

Slowing = Literal["leading", "rough_going", "party_changed"]


@dataclass
class SetOut(Event):
    """The session began."""

    party: str
    hex: str
    features: tuple[str, ...]
    type: Literal["set_out"] = "set_out"

    def tell(self) -> Told:
        sights = tell_sights(self.features)
        return f"{self.party}: the expedition begins at {self.hex}. {sights}".strip()


@dataclass
class DayStarted(Event):
    """The weather and the day's points were settled."""

    weather: Weather
    travel_points: int
    forced_march: bool
    pace: str | None
    exhaustion: int
    type: Literal["day_started"] = "day_started"

    def tell(self) -> Told:
        how = " on a forced march" if self.forced_march else ""
        how += f" at a {words.spaced(self.pace)} pace" if self.pace else ""
        tired = f", and is at -{self.exhaustion} from exhaustion" if self.exhaustion else ""
        subject = f"Day {self.day}. {words.tell_weather(self.weather)} The party"
        return Deed(f"has {words.points(self.travel_points)}{how}{tired}", subject)

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class ForcedMarchDeclared(Event):
    """A forced march was declared after the day had started."""

    bonus: int
    remaining: int
    type: Literal["forced_march_declared"] = "forced_march_declared"

    def tell(self) -> Told:
        return Deed(f"presses on: a forced march, with {words.points(self.remaining)} left")


@dataclass
class MountsPushed(Event):
    """The mounts made their saves for a pushed pace."""

    pace: str
    exhaustion: int
    mounts: list[PushedMount]
    type: Literal["mounts_pushed"] = "mounts_pushed"

    def tell(self) -> Told:
        hurt = [words.tell_push(mount) for mount in self.mounts if not mount.saved]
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
        return f"{cause}, which leaves {words.points(self.remaining)}."

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class Entered(Arrival):
    """The party entered a hex, which it takes to be this one."""

    type: Literal["entered"] = "entered"


@dataclass
class Advanced(Event):
    """The party ran out of points short of the hex that it was making for."""

    toward: str
    paid: int
    """In all, over however many days."""
    owed: int
    type: Literal["advanced"] = "advanced"

    def tell(self) -> Told:
        short = words.points(self.owed)
        return f"The light fails on the way to {self.toward}, still {short} short."

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class WayBlocked(Event):
    """The party could not go on, and paid nothing."""

    direction: Direction
    type: Literal["way_blocked"] = "way_blocked"

    def tell(self) -> Told:
        return f"The way {COMPASS[self.direction]} is blocked."


@dataclass
class Searched(Event):
    """The party searched its hex, or began to."""

    features: tuple[str, ...]
    """Those newly found."""
    cost: int
    owed: int
    """More than 0 if the points ran out before the search was done."""
    remaining: int
    type: Literal["searched"] = "searched"

    def tell(self) -> Told:
        if self.owed:
            return f"Dusk cuts the search short; {words.points(self.owed)} will finish it."
        if self.features:
            return words.sentence(f"A search turns up {words.listed(self.features)}")
        return Deed("combs the area and finds nothing new")


@dataclass
class EncounterBegan(Event):
    """Something was met."""

    time: str
    details: Encounter | None
    """Null in secret play."""
    type: Literal["encounter"] = "encounter"

    def tell(self) -> Told:
        if self.details:
            return words.tell_encounter(self.details)
        return words.tell_something(self.time)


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
            return Deed(f"had lost its way, but now has its bearings: this is {self.hex}")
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
        cost = f" It costs {words.points(self.points_lost)}." if self.points_lost else ""
        hurt = f" {words.tell_push(self.mount)}" if self.mount else ""
        return words.sentence(self.text) + cost + hurt


@dataclass
class Foraged(Event):
    """The party foraged, fished or hunted."""

    activity: Activity
    success: bool
    rations: int
    type: Literal["foraged"] = "foraged"

    def tell(self) -> Told:
        doing = {"forage": "Foraging", "fish": "Fishing", "hunt": "The hunt"}[self.activity]
        if self.activity == "hunt" and self.success:
            return "The hunters come on game."
        haul = words.counted(self.rations, "ration") if self.success else "nothing"
        return f"{doing} brings in {haul}."

    def interest(self) -> Interest:
        return Interest.NOTABLE if self.success else Interest.DAILY


@dataclass
class DayEnded(Event):
    """The party stopped for the night and ate."""

    hex: str
    camped: bool
    """False in a settlement."""
    rested: bool
    rations: int | None
    days_unfed: int
    type: Literal["day_ended"] = "day_ended"

    def tell(self) -> Told:
        night = "makes camp" if self.camped else "finds beds for the night"
        day = "stays where it is and rests" if self.rested else night
        return Deed(day, then=self.tell_food())

    def tell_food(self) -> str:
        if self.days_unfed > 1:
            return f"That is {self.days_unfed} days now without enough to eat."
        if self.days_unfed:
            return "There is not enough to eat."
        if self.rations is None:
            return ""
        if self.rations <= 1:
            return "One ration is left." if self.rations else "That was the last of the food."
        return f"{self.rations} rations are left."

    def interest(self) -> Interest:
        return Interest.NOTABLE if self.days_unfed == 1 else Interest.DAILY


@dataclass
class TimerSet(Event):
    """A timer was started, changed or, at 0 days, taken away."""

    name: str
    days: int
    type: Literal["timer_set"] = "timer_set"

    def tell(self) -> Told:
        lasts = f"will end in {words.counted(self.days, 'day')}" if self.days else "is called off"
        return f"{self.name} {lasts}."


@dataclass
class TimerEnded(Event):
    """A timer ran out."""

    name: str
    type: Literal["timer_ended"] = "timer_ended"

    def tell(self) -> Told:
        return f"{self.name} has run its course."


@dataclass
class PartyChanged(Event):
    """Members, animals, vehicle or supplies changed."""

    joined: list[str]
    left: list[str]
    left_behind: list[str]
    hex: str
    type: Literal["party_changed"] = "party_changed"

    def tell(self) -> Told:
        news = [f"{name} joins the party." for name in self.joined]
        news += [f"{name} leaves the party." for name in self.left]
        if self.left_behind:
            subject = " ".join([*news, "The party"])
            return Deed(f"leaves its {words.listed(self.left_behind)} at {self.hex}", subject)
        return " ".join(news) or "The party's details are brought up to date."


@dataclass
class Revealed(Event):
    """The referee told the players of a hex, a feature or an encounter, or gave them a note."""

    what: Literal["hex", "feature", "encounter", "note"]
    hex: str | None
    text: str
    type: Literal["revealed"] = "revealed"

    def tell(self) -> Told:
        opening = {
            "hex": f"The map now shows {self.hex}",
            "feature": f"Marked on the map at {self.hex}",
            "encounter": "The party has met",
            "note": f"Noted at {self.hex}",
        }[self.what]
        return words.sentence(f"{opening}: {self.text or 'nothing'}")


@dataclass
class JourneyEnded(Event):
    """A journey of many days came to its goal, as far as the party knows, or paused."""

    hex: str
    goal: str
    days: int
    """Counting the day on which it stopped."""
    type: Literal["journey_ended"] = "journey_ended"

    def tell(self) -> Told:
        if self.hex == self.goal:
            return f"On day {self.day} the party comes to {self.goal}."
        return f"The journey to {self.goal} pauses at {self.hex}."


@dataclass
class RecordChanged(Event):
    """The referee changed something that the players can see. Read the view again."""

    type: Literal["record_changed"] = "record_changed"

    def tell(self) -> Told:
        return "The referee amends the party's record."


@dataclass
class Undone(Event):
    """The last command was taken back. Read the view and the map again."""

    type: Literal["undone"] = "undone"

    def tell(self) -> Told:
        return "The referee takes back the last step."


SharedEvent = (
    SetOut
    | DayStarted
    | ForcedMarchDeclared
    | MountsPushed
    | PaceSlowed
    | Advanced
    | Searched
    | BearingsRegained
    | Mishap
    | Foraged
    | DayEnded
    | TimerSet
    | TimerEnded
    | PartyChanged
    | Revealed
    | JourneyEnded
    | Undone
)
"""The same in both logs."""
PublicEvent = SharedEvent | Entered | WayBlocked | EncounterBegan | Strayed | RecordChanged
