"""Events of finding food, rest and timers, which players may see."""

from dataclasses import dataclass
from typing import Literal

from hexmarch.expedition.events.base import Event, Interest, Told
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
class RestPaused(Event):
    """A rest was cut short."""

    days_left: int
    """The days of rest still to come. To finish, send `rest` with this many days."""
    counts_today: bool
    """Today is the first of the `days_left`."""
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
        what = f"A count of {words.counted(self.days, 'day')} begins" if self.days else "Called off"
        return words.sentence(f"{what}: {self.name}")


@dataclass
class TimerEnded(Event):
    """A timer ran out."""

    name: str
    type: Literal["timer_ended"] = "timer_ended"

    def tell(self) -> Told:
        return words.sentence(f"Time is up: {self.name}")
