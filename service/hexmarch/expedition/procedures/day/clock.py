"""Moving the clock, and ending the timers that it passes."""

from dataclasses import replace

from hexmarch import budget
from hexmarch.expedition.events.upkeep import TimerEnded
from hexmarch.expedition.model.timers import DAY_MINUTES, Countdown
from hexmarch.expedition.turn import Turn

Countdowns = tuple[Countdown, ...]


def move_clock(turn: Turn, minutes: int) -> None:
    """Move today's clock on to this many minutes since the morning."""
    known, truth = turn.known, turn.truth
    turn.today.minutes = minutes
    if known.timers or truth.timers:
        known.timers = still_running(turn, known.timers, public=True)
        truth.timers = still_running(turn, truth.timers, public=False)


def end_the_days_timers(turn: Turn) -> None:
    """Run the timers to the end of the night, and count them from the next morning."""
    known, truth = turn.known, turn.truth
    known.timers = _a_day_later(still_running(turn, known.timers, public=True, at_dawn=True))
    truth.timers = _a_day_later(still_running(turn, truth.timers, public=False, at_dawn=True))


def _a_day_later(timers: Countdowns) -> Countdowns:
    return tuple(replace(it, days_left=it.days_left - 1) for it in timers)


def still_running(
    turn: Turn, timers: Countdowns, *, public: bool, at_dawn: bool = False
) -> Countdowns:
    """Tell of the timers that have ended by now. Returns the rest, and those that start again."""
    budget.spend(len(timers) // 10)
    # However long the march, a timer of days lasts until the night is over.
    now = DAY_MINUTES if at_dawn else min(turn.known.minutes, DAY_MINUTES - 1)
    running = []
    for timer in timers:
        if timer.due > now:
            running.append(timer)
            continue
        times, period = 1, 60 * timer.repeat_hours
        if period:
            times += (now - timer.due) // period
            running.append(timer.due_at(timer.due + times * period))
        ended = TimerEnded(
            timer.name, repeats=times if period else 0, repeat_hours=timer.repeat_hours
        )
        if public:
            turn.announce(ended)
            turn.interruptions.append("timer")
        else:
            # To pause for it would show the players that something had happened.
            turn.record(ended)
    return tuple(running)
