"""Countdowns, as they are kept and as they are shown."""

from dataclasses import dataclass, replace
from typing import Annotated

from hexmarch.fields import ONLY_IF_SET, Count, Name, Output, Whole

DAY_MINUTES = 24 * 60


@dataclass(frozen=True, slots=True)
class Countdown:
    """A timer as it is kept. It counts from this morning, so renumbering the day leaves it be."""

    name: Name
    days_left: Count
    minute: Annotated[int, Whole(1, DAY_MINUTES)] | None = None
    """When on its last day a timer of hours ends. A timer of days ends with the night."""
    repeat_hours: Count = 0

    @property
    def due(self) -> int:
        """The minutes from this morning to its end."""
        return (self.days_left - 1) * DAY_MINUTES + (self.minute or DAY_MINUTES)

    def due_at(self, minutes: int) -> "Countdown":
        day, minute = day_and_minute(minutes)
        return replace(self, days_left=day, minute=self.minute and minute)


def day_and_minute(minutes: int) -> tuple[int, int]:
    """The `days_left` and `minute` of a timer that ends this long after this morning."""
    days, before = divmod(minutes - 1, DAY_MINUTES)
    return days + 1, before + 1


@dataclass(frozen=True, slots=True)
class Timer(Output):
    """A spell, curse or deadline."""

    name: str
    days_left: int
    """On how many days it is still to run, counting today."""
    minutes_left: Annotated[int | None, ONLY_IF_SET] = None
    """Only for a timer that was set in hours."""
    repeat_days: Annotated[int | None, ONLY_IF_SET] = None
    """How often it comes round. A timer that repeats has this or `repeat_hours`."""
    repeat_hours: Annotated[int | None, ONLY_IF_SET] = None


def timer_views(countdowns: tuple[Countdown, ...], minutes: int) -> tuple[Timer, ...]:
    """The timers as they stand, this many minutes into the day."""
    return tuple(
        Timer(it.name, it.days_left, it.due - minutes, repeat_hours=it.repeat_hours or None)
        if it.minute
        else Timer(it.name, it.days_left, repeat_days=it.repeat_hours // 24 or None)
        for it in countdowns
    )
