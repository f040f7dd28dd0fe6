"""Events of finding food, rest and timers, which players may see."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from hexmarch.expedition.events.base import Event, Interest, Sentence, Told
from hexmarch.fields import IF_ANY
from hexmarch.travel import words
from hexmarch.travel.foraging import Activity


@dataclass
class Foraged(Event):
    """The party foraged, fished or hunted."""

    activity: Activity
    success: bool
    rations: int
    supplies: Annotated[dict[str, int], IF_ANY] = field(default_factory=dict)
    """What else was found."""
    type: Literal["foraged"] = "foraged"

    def tell(self) -> Told:
        doing = {"forage": "Foraging", "fish": "Fishing", "hunt": "The hunt"}[self.activity]
        if self.activity == "hunt" and self.success:
            return "The hunt is successful."
        haul = words.counted(self.rations, "ration") if self.success else "nothing"
        haul += "".join(f", and {n:,} of {words.spaced(it)}" for it, n in self.supplies.items())
        return f"{doing} brings in {haul}."

    def interest(self) -> Interest:
        if not self.success:
            return Interest.DAILY
        # The quarry has an event of its own.
        return Interest.ROUTINE if self.activity == "hunt" else Interest.NOTABLE


@dataclass
class Refilled(Event):
    """The party made up its supplies, in a settlement or by water."""

    supplies: dict[str, int]
    """How much it now has of each."""
    type: Literal["refilled"] = "refilled"

    def tell(self) -> Told:
        return Sentence(f"refills its {words.listed([*map(words.spaced, self.supplies)])}")

    def interest(self) -> Interest:
        return Interest.DAILY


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
    """A timer was started, changed or, with neither days nor hours, taken away."""

    name: str
    days: int
    hours: Annotated[int, IF_ANY] = 0
    repeat: Annotated[bool, IF_ANY] = False
    type: Literal["timer_set"] = "timer_set"

    def tell(self) -> Told:
        if not (self.days or self.hours):
            return words.sentence(f"Called off: {self.name}")
        length = words.counted(self.days or self.hours, "day" if self.days else "hour")
        again = ", and will repeat" if self.repeat else ""
        return words.sentence(f"A count of {length} begins{again}: {self.name}")


@dataclass
class TimerEnded(Event):
    """A timer ran out."""

    name: str
    repeats: Annotated[int, IF_ANY] = 0
    """For a timer that repeats: how many times it has come round since it was last told of."""
    repeat_hours: Annotated[int, IF_ANY] = 0
    """How often it does so."""
    type: Literal["timer_ended"] = "timer_ended"

    def tell(self) -> Told:
        again = {0: "", 1: ", and the count begins again", 2: ", twice over"}
        return words.sentence(
            f"Time is up{again.get(self.repeats, f', {self.repeats} times over')}: {self.name}"
        )

    def interest(self) -> Interest:
        return Interest.DAILY if 0 < self.repeat_hours < 24 else Interest.NOTABLE
