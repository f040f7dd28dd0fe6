"""Events of food, the night and rest, which players may see."""

from dataclasses import dataclass
from typing import Literal

from hexmarch.expedition.events.base import Deed, Event, Interest, Placed, Told
from hexmarch.travel import words
from hexmarch.travel.foraging import Activity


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
            return "The hunt is successful."
        haul = words.counted(self.rations, "ration") if self.success else "nothing"
        return f"{doing} brings in {haul}."

    def interest(self) -> Interest:
        if not self.success:
            return Interest.DAILY
        # The quarry has an event of its own.
        return Interest.ROUTINE if self.activity == "hunt" else Interest.NOTABLE


@dataclass
class DayEnded(Placed):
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
        where = (
            f" at {self.tell_hex(self.hex)}" if self.believed_hex not in (None, self.hex) else ""
        )
        return Deed(("rests" if self.rested and where else day) + where, then=self.tell_food())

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
        return Interest.DAILY


@dataclass
class NightPassed(Event):
    """A night that an encounter had paused came to its end."""

    type: Literal["night_passed"] = "night_passed"

    def tell(self) -> Told:
        return "The rest of the night passes quietly."

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class RestPaused(Event):
    """A rest was cut short."""

    days_left: int
    """To go on, rest for this many."""
    counts_today: bool
    """Today is the first of them."""
    type: Literal["rest_paused"] = "rest_paused"

    def tell(self) -> Told:
        today = ", counting this one" if self.counts_today else ""
        return f"The rest breaks off with {words.counted(self.days_left, 'day')} left{today}."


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
