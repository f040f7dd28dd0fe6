"""Setting timers, which run for days or for hours."""

from typing import Annotated, Self

from pydantic import model_validator

from hexmarch import limits
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Refusal
from hexmarch.expedition.events.upkeep import TimerSet
from hexmarch.expedition.model.timers import Countdown, day_and_minute
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Name, Whole

_Length = Annotated[int, Whole(0, 100_000)]


class SetTimer(Rolling):
    """A countdown in `days` or in `hours`. One of the same name is replaced, and 0 cancels it."""

    name: Name
    days: _Length | None = None
    """How many days it runs, counting today; it ends on the last night."""
    hours: _Length | None = None
    """How many hours it runs from now; it ends when the clock passes them."""
    repeat: Flag = False
    """It starts again each time that it ends."""
    public: Flag = False
    """Whether the players see the timer."""

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if (self.days is None) == (self.hours is None):
            raise ValueError("Give exactly one of days and hours.")
        return self


def handle_set_timer(turn: Turn, command: SetTimer) -> None:
    """Start, change or cancel a timer. Refused with `limit_reached`."""
    known, truth, days, hours = turn.known, turn.truth, command.days or 0, command.hours or 0
    known.timers = tuple(timer for timer in known.timers if timer.name != command.name)
    truth.timers = tuple(timer for timer in truth.timers if timer.name != command.name)
    period = (hours or 24 * days) if command.repeat else 0
    if days or hours:
        if len(known.timers) + len(truth.timers) >= limits.TIMERS:
            raise Refusal("limit_reached", f"A session has at most {limits.TIMERS} timers.")
        timer = Countdown(command.name, days, repeat_hours=period)
        if hours:
            timer = Countdown(command.name, *day_and_minute(known.minutes + 60 * hours), period)
        (known if command.public else truth).timers += (timer,)
    event = TimerSet(command.name, days, hours=hours, repeat=period > 0)
    (turn.announce if command.public else turn.record)(event)
