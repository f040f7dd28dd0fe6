"""Where a step really goes on a day when the party has failed its lost check."""

from collections.abc import Sequence
from typing import Literal

from hexmarch.atlas.grid import neighbours
from hexmarch.expedition.procedures.march.ways import (
    Step,
    StepOptions,
    footing_after,
    footing_of,
    step_by,
    steps_along,
)
from hexmarch.expedition.procedures.party.changes import slowing_for
from hexmarch.expedition.turn import Turn
from hexmarch.travel.navigation import veered

Held = Literal["barred", "part_paid"]


def real_step(
    turn: Turn, ordered: Step, rest: Sequence[int], options: StepOptions
) -> tuple[Step, Held | None]:
    """The step that is truly taken for an open one, and why today's check does not decide it.

    `rest` is the course that is to follow it.
    """
    step = ordered
    if is_astray := is_led_astray(turn):
        step = _turned(turn, ordered, rest, options)
    progress, toward = turn.known.progress, turn.truth.toward
    if progress and progress.toward == ordered.ordered and toward not in (None, step.target):
        # The party has been told what this step costs, and that must hold.
        begun = (
            ordered if toward == ordered.target else step_by(turn, ordered.face, options, toward)
        )
        is_open = begun is ordered or _can_be_taken(turn, begun, rest, options)
        if is_open and not costs_the_same(turn, begun, step):
            return begun, "part_paid"
    is_barred = is_astray and step is ordered and step.target != turn.truth.position
    return step, "barred" if is_barred else None


def is_led_astray(turn: Turn) -> bool:
    return turn.truth.today.effect is not None and turn.truth.today.effect.leads_astray


def costs_the_same(turn: Turn, one: Step, other: Step) -> bool:
    assert one.way and other.way
    if one.way.cost != other.way.cost:
        return False
    return slowing_for(turn, one.way) == slowing_for(turn, other.way)


def _turned(turn: Turn, ordered: Step, rest: Sequence[int], options: StepOptions) -> Step:
    """Turn a step aside by today's veer or circles, unless the players could tell."""
    target, secret = turn.truth.position, turn.truth.today
    if secret.effect and secret.effect.kind == "veer":
        face = veered(turn.rules, ordered.face, secret.effect, secret.veered_steps)
        target = neighbours(turn.atlas.layout, target)[face]
    aside = step_by(turn, ordered.face, options, target)
    return aside if _can_be_taken(turn, aside, rest, options) else ordered


def _can_be_taken(turn: Turn, aside: Step, rest: Sequence[int], options: StepOptions) -> bool:
    """Nobody runs a boat ashore without noticing, and a path that was allowed must stay open."""
    if not (aside.is_open and (rest or turn.conveyance().boat)):
        return aside.is_open
    after = footing_after(turn, footing_of(turn), aside)
    if after.landed_from is not None:
        return False
    return not rest or steps_along(turn, after, rest, options)[-1].can_be_ordered
