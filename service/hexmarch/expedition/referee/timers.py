"""Countdowns in days, which each dawn shortens."""

from typing import Annotated

from hexmarch import limits
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Refusal
from hexmarch.expedition.events.upkeep import TimerSet
from hexmarch.expedition.model.state import Timer
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Name, Whole


class SetTimer(Rolling):
    """A countdown in days. One of the same name is replaced."""

    name: Name
    days: Annotated[int, Whole(0, 100_000)]
    """How many days it runs, counting today; it ends on the last night. 0 cancels it."""
    public: Flag = False
    """Whether the players see the timer."""


def handle_set_timer(turn: Turn, command: SetTimer) -> None:
    """Start, change or cancel a timer. Refused with `limit_reached`."""
    known, truth = turn.known, turn.truth
    known.timers = tuple(timer for timer in known.timers if timer.name != command.name)
    truth.timers = tuple(timer for timer in truth.timers if timer.name != command.name)
    if command.days:
        if len(known.timers) + len(truth.timers) >= limits.TIMERS:
            raise Refusal("limit_reached", f"A session has at most {limits.TIMERS} timers.")
        (known if command.public else truth).timers += (Timer(command.name, command.days),)
    (turn.announce if command.public else turn.record)(TimerSet(command.name, command.days))
