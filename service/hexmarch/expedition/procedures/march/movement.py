"""Taking one step: its checks, its cost, and what the party sees at the end of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from hexmarch import budget
from hexmarch.atlas.grid import DIRECTIONS, face_toward
from hexmarch.expedition.events.march import Advanced, DayStarted, Entered
from hexmarch.expedition.events.secret import CourseHeld, Moved
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.state import Progress
from hexmarch.expedition.procedures.company.reliance import rely_on
from hexmarch.expedition.procedures.company.whereabouts import look_for_company
from hexmarch.expedition.procedures.day.encounter_checks import make_checks
from hexmarch.expedition.procedures.day.time import (
    credit_toward,
    is_slowed,
    slow_to,
    spend,
    step_owed,
)
from hexmarch.expedition.procedures.effects import apply_effect
from hexmarch.expedition.procedures.march.bearings import (
    check_course,
    knows_the_place,
    regain_bearings,
    stray,
)
from hexmarch.expedition.procedures.march.charting import (
    chart,
    leave_footstep,
    look_round,
    name_terrain,
    unread,
)
from hexmarch.expedition.procedures.march.key import add_the_key
from hexmarch.expedition.procedures.march.sight import see_the_country
from hexmarch.expedition.procedures.march.veering import costs_the_same, is_led_astray, real_step
from hexmarch.expedition.procedures.march.ways import (
    Step,
    StepOptions,
    footing_after,
    footing_of,
    step_by,
)
from hexmarch.expedition.procedures.party.changes import pace_for
from hexmarch.expedition.turn import Turn
from hexmarch.travel.mounts import lead_recklessly
from hexmarch.travel.terrain import Passage

Outcome = Literal["entered", "no_points_left", "blocked", "bearings_regained", "encounter"]


def take_step(
    turn: Turn,
    course: Sequence[int],
    options: StepOptions,
    judged: Step | None = None,
    *,
    may_replan: bool = False,
) -> Outcome:
    """Take the first step of a course that has been judged, after any checks that it calls for.

    `judged` is that step, if it was found open and the party has not changed or moved since. With
    `may_replan`, a party that regains its bearings first takes no step.
    """
    truth, today = turn.truth, turn.today
    if not today.remaining:
        return "no_points_left"
    budget.spend()
    today.set_out, today.in_darkness = True, options.darkness
    make_checks(turn, options.poor_visibility)
    if turn.pause:
        return "encounter"
    step, consequence = judged or step_by(turn, course[0], options), None
    if not (judged or step.can_be_ordered):
        return "blocked"
    if not truth.today.course_checked:
        was_lost = truth.lost
        consequence = check_course(turn, options, step.way, course)
        regained = was_lost and not truth.lost
        if regained and (may_replan or not (step := step_by(turn, course[0], options)).is_open):
            return "bearings_regained"
    if options.terrain:
        _name_terrain_ahead(turn, step, options.terrain)
    real, held = step, None
    if truth.today.effect or truth.toward:
        real, held = real_step(turn, step, course[1:], options)
    if held and turn.is_narrated and (held == "part_paid" or not _course_was_held(turn)):
        turn.record(CourseHeld(held, real.target, is_led_astray(turn)))
    turns = truth.today.effect is not None and held != "part_paid"
    outcome = _pay_and_enter(turn, real, is_dim=options.poor_visibility or options.darkness)
    truth.today.veered_steps += turns and outcome == "entered"
    if outcome == "no_points_left":
        truth.committed = real is not step and not costs_the_same(turn, real, step)
    if consequence:
        apply_effect(turn, consequence, options.poor_visibility)
    make_checks(turn, options.poor_visibility)
    return outcome


def _course_was_held(turn: Turn) -> bool:
    """Whether this command has already told the referee that today's veer is barred."""
    for event in reversed(turn.referee_events):
        if isinstance(event, CourseHeld | DayStarted):
            return isinstance(event, CourseHeld) and event.cause == "barred"
    return False


def _name_terrain_ahead(turn: Turn, step: Step, terrain: str) -> None:
    """Give `terrain` to the true hex ahead, or in a session with no map to the believed one."""
    id = step.ordered if turn.atlas.is_blank else step.target
    name_terrain(turn, id, terrain, assumed=id != step.ordered)


def _pay_and_enter(turn: Turn, step: Step, is_dim: bool) -> Outcome:
    known, truth, way = turn.known, turn.truth, step.way
    assert way
    rely_on(turn, step.target)
    truth.way = "wild" if step.false_trail else way.way
    if slowing := pace_for(turn, way):
        turn.today.galloping = False
        slow_to(turn, *slowing)
    owed = step_owed(turn, step.ordered, way.cost)
    paid = spend(turn, owed)
    if paid < owed:
        credit = credit_toward(turn, step.ordered)
        paid_slowly = paid if is_slowed(turn) else 0
        truth.today.slow_progress = paid_slowly + (truth.today.slow_progress if credit else 0)
        known.progress, truth.toward = Progress(step.ordered, credit + paid), step.target
        turn.announce(Advanced(step.ordered, paid=credit + paid, owed=owed - paid))
        if not credit + paid:
            known.progress = truth.toward = None
        return "no_points_left"

    start = truth.position
    name_terrain(turn, step.target, way.ground.terrain, assumed=step.target != step.ordered)
    # Asked before the hex is mapped, or every hex would be one that the party knows.
    off_course = truth.lost or step.target != step.ordered or is_led_astray(turn)
    knows_it = off_course and step.target != start and knows_the_place(turn, step.target)
    seen = _enter(turn, step, way)
    if turn.is_narrated:
        _tell_of_step(turn, step, way, start, seen, paid)
    if step.target != start:
        look_for_company(turn, camped=False)
    if way.reckless:
        for mishap in lead_recklessly(turn.rules, turn.dice):
            apply_effect(turn, mishap)
    if knows_it:
        regain_bearings(turn)
    see_the_country(turn, is_dim)
    return "entered"


def _enter(turn: Turn, step: Step, way: Passage) -> Sighting:
    """Move the party and map its new hex. Returns what its players are to be told of that."""
    known, truth = turn.known, turn.truth
    circling, after = step.target == truth.position, footing_after(turn, footing_of(turn), step)
    if step.target != step.ordered:
        stray(turn)
    by_route = way.way not in ("wild", "river") and not turn.atlas.hex(step.target).settlement
    shown = seen = look_round(turn, step.target, from_roadside=circling or by_route)
    if circling:
        # To show the same place again would give the circling away.
        shown = replace(
            seen, name=None, description=None, features=(), settlement=False, landmark=False
        )
    if after.false_exits is not None:
        shown = replace(shown, exits=after.false_exits)
    truth.position, known.position = after.true, after.believed
    truth.false_exits = after.false_exits
    known.landed_from, known.route_surplus = after.landed_from, after.route_surplus
    known.on_road = way.way != "wild" and way.gallop
    known.progress = truth.toward = None
    known.tasks_paid, truth.today.slow_tasks, truth.today.slow_progress = {}, {}, 0
    truth.committed = truth.vantage = False
    truth.in_the_wilds = circling
    if truth.open_hex == step.target:
        truth.open_hex = None
    leave_footstep(turn)
    told = replace(shown, description=unread(turn, shown)) if shown.description else shown
    chart(turn, shown, seen)
    return told


def _tell_of_step(
    turn: Turn, step: Step, way: Passage, start: str, seen: Sighting, paid: int
) -> None:
    layout, target = turn.atlas.layout, step.target
    sight: dict[str, Any] = {
        "terrain": way.ground.terrain,
        "name": seen.name,
        "description": seen.description,
        "features": seen.features,
        "cost": paid,
        "remaining": turn.today.remaining,
        "settlement": seen.settlement,
    }
    turn.show(
        Entered(
            step.ordered,
            DIRECTIONS[layout][step.face],
            way.way,
            **sight,
            along_river=way.along_river,
        )
    )
    face = face_toward(layout, start, target)
    moved = Moved(
        hex=target,
        direction=DIRECTIONS[layout][step.face if face is None else face],
        route="wild" if step.false_trail else way.way,
        **sight,
        from_hex=start,
        believed_hex=step.ordered,
        assumed=target not in (start, step.ordered) and turn.atlas.hex(target).assumed,
        false_trail=step.false_trail,
        along_river=way.along_river and step.target == step.ordered,
    )
    add_the_key(turn, moved)
    turn.record(moved)
