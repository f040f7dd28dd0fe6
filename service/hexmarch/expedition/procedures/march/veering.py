"""Where a step really goes on a day when the party has failed its lost check."""

from collections.abc import Sequence

from hexmarch.atlas.grid import neighbours
from hexmarch.expedition.procedures.day.time import step_owed
from hexmarch.expedition.procedures.march.ways import (
    Step,
    StepOptions,
    footing_after,
    footing_of,
    step_by,
    steps_along,
)
from hexmarch.expedition.procedures.party.changes import pace_for
from hexmarch.expedition.turn import Turn
from hexmarch.travel.navigation import veered
from hexmarch.travel.points import rescaled


def real_step(turn: Turn, ordered: Step, rest: Sequence[int], options: StepOptions) -> Step:
    """Turn an open step aside by today's veer or circles, unless the players could tell.

    `rest` is the course that is to follow it.
    """
    truth, effect = turn.truth, turn.truth.today.effect
    if not (effect and effect.leads_astray):
        return ordered
    target = truth.position
    if effect.kind == "veer":
        face = veered(turn.rules, ordered.face, effect, truth.today.veered_steps)
        target = neighbours(turn.atlas.layout, target)[face]
    aside = step_by(turn, ordered.face, options, target)
    if not (aside.is_open and _can_be_paid_for(turn, ordered, aside)):
        return ordered
    if not (rest or turn.conveyance().boat):
        return aside
    after = footing_after(turn, footing_of(turn), aside)
    # Nobody runs a boat ashore without noticing, and a path that was allowed must stay open.
    if after.landed_from is not None:
        return ordered
    return (
        aside if not rest or steps_along(turn, after, rest, options)[-1].can_be_ordered else ordered
    )


def _can_be_paid_for(turn: Turn, ordered: Step, aside: Step) -> bool:
    """Whether `aside` can replace `ordered` without a part payment showing a different cost."""
    assert ordered.way and aside.way
    slowing = pace_for(turn, aside.way)
    if (aside.way.cost, slowing) == (ordered.way.cost, pace_for(turn, ordered.way)):
        return True
    today, progress = turn.today, turn.known.progress
    if progress and progress.toward == ordered.ordered:
        return False
    points = rescaled(today.remaining, today.pace, slowing[0]) if slowing else today.remaining
    return step_owed(turn, aside.ordered, aside.way.cost) <= points
