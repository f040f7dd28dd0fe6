"""A day is a list of phases. The state says which is next, and commands play on from there."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from hexmarch import budget
from hexmarch.expedition.events.night import NightPassed
from hexmarch.expedition.events.secret import OrderHeld
from hexmarch.expedition.model.day import Phase
from hexmarch.expedition.procedures.day import nightfall
from hexmarch.expedition.procedures.day.encounter_checks import make_checks
from hexmarch.expedition.procedures.day.morning import begin_day
from hexmarch.expedition.procedures.day.time import require_points
from hexmarch.expedition.procedures.party.provisions import daily_rations, runs_low
from hexmarch.expedition.turn import Stop, Turn, as_players_see

PHASES: dict[Phase, Callable[[Turn], object]] = {
    "morning": partial(begin_day, resting=True),
    "march": nightfall.halt,
    "evening": nightfall.make_camp,
    "night": nightfall.keep_watch,
    "dawn": nightfall.break_camp,
}
"""The phases in order, each with the function that finishes it when there are no more orders."""
_NEXT = dict(pairwise(PHASES))


def finish_day(turn: Turn) -> bool:
    """Play on to the next morning, and say whether that was reached before an encounter paused it.

    The party is committed to camp either way.
    """
    known, phase = turn.known, turn.known.phase
    resumed = phase == "dawn"
    budget.spend(1 + len(known.party.members) // 10)
    while True:
        if phase not in ("morning", "march"):
            make_checks(turn)
            if turn.pause:
                return False
        if resumed:
            turn.announce(NightPassed())
        PHASES[phase](turn)
        if known.today is None:
            return True
        phase = known.today.phase = _NEXT[phase]


def open_the_day(turn: Turn, resting: bool = False) -> bool:
    """Play up to the march, and say whether the party is free to act: see `finish_night`."""
    if not finish_night(turn):
        return False
    begin_day(turn, resting=resting)
    make_checks(turn)
    return not _holds_the_order(turn)


def open_the_march(turn: Turn) -> bool:
    """As `open_the_day`, for an order that takes points. Refused with `no_points_left`.

    A morning that is played now stands even if it brings no points, and the order stops there.
    """
    if turn.known.phase == "march":
        require_points(turn)
    if not open_the_day(turn):
        return False
    if not turn.today.remaining:
        turn.stopped_by = "no_points_left"
    return turn.today.remaining > 0


def finish_night(turn: Turn) -> bool:
    """Finish a day that was paused in camp. False if another encounter has stopped the command."""
    if turn.known.in_camp:
        finish_day(turn)
    return not _holds_the_order(turn)


def _holds_the_order(turn: Turn) -> bool:
    if stop := turn.pause:
        turn.stopped_by = stop
        turn.record(OrderHeld())
    return stop is not None


def reason_to_stop(
    turn: Turn, stop_for: Sequence[str], new_day: bool, days_of_food: int
) -> Stop | None:
    """A death, or the first thing in `stop_for`, that has come up since this was last asked.

    On a `new_day`, rations or a supply are low if they will not last `days_of_food`. That comes up
    once.
    """
    known = turn.known
    enough = daily_rations(turn) * days_of_food if new_day else 0
    if known.rations is not None and max(known.rations, known.warned_below) < enough:
        turn.interruptions.append("low_rations")
    for stop in turn.interruptions:
        if stop == "death" or as_players_see(stop) in stop_for:
            known.warned_below = enough if stop == "low_rations" else known.warned_below
            return stop
    turn.interruptions.clear()
    is_low = new_day and "low_rations" in stop_for and runs_low(turn, days_of_food)
    return "low_supplies" if is_low else None
