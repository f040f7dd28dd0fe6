"""A day is a list of phases. The state says which is next, and commands play on from there."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from hexmarch.expedition.model.state import Phase
from hexmarch.expedition.procedures import camp
from hexmarch.expedition.procedures.encounter_checks import check_for_encounters
from hexmarch.expedition.procedures.morning import begin_day
from hexmarch.expedition.turn import Turn

PHASES: dict[Phase, Callable[[Turn], object]] = {
    "morning": partial(begin_day, resting=True),
    "march": camp.halt,
    "evening": camp.make_camp,
    "night": partial(check_for_encounters, moment="end"),
    "dawn": camp.break_camp,
}
"""In order, each with what plays it to its end when the party has no more orders for it."""
_NEXT = dict(pairwise(PHASES))


def finish_day(turn: Turn) -> None:
    """Play the phases that are left of today, up to the next morning."""
    known, day = turn.known, turn.known.day
    while known.day == day:
        phase = known.phase
        PHASES[phase](turn)
        if known.today:
            known.today.phase = _NEXT[phase]
