"""Taking one step: its checks, its cost, and what the party sees at the end of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from hexmarch import budget
from hexmarch.atlas.grid import DIRECTIONS, face_toward
from hexmarch.expedition.events.march import Advanced, DayStarted, Entered, Mishap
from hexmarch.expedition.events.secret import CourseHeld, Moved
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.state import Progress
from hexmarch.expedition.procedures.company.reliance import rely_on
from hexmarch.expedition.procedures.company.whereabouts import look_for_company
from hexmarch.expedition.procedures.day.due import fall_due
from hexmarch.expedition.procedures.day.encounter_checks import make_checks
from hexmarch.expedition.procedures.day.time import (
    credit_toward,
    is_slowed,
    rest_of_the_watch,
    slow_to,
    spend,
    step_owed,
)
from hexmarch.expedition.procedures.effects import carry_out
from hexmarch.expedition.procedures.march.bearings import (
    apply_consequence,
    check_course,
    knows_the_place,
    regain_bearings,
    renew_course,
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
from hexmarch.expedition.procedures.party.changes import slowing_for
from hexmarch.expedition.procedures.party.provisions import refill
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

    `judged` is that step, if it was found open and the party has not moved since. With
    `may_replan`, a party that regains its bearings first takes no step.
    """
    today = turn.today
    if not today.remaining:
        return "no_points_left"
    today.set_out, today.in_darkness = True, options.darkness
    make_checks(turn, options.poor_visibility)
    if turn.pause:
        return "encounter"
    outcome: Outcome | Advanced = "no_points_left"
    turn.paid_for_the_step = 0
    while today.remaining:
        outcome = _press_on(turn, course, options, judged, may_replan)
        if isinstance(outcome, str):
            return outcome
        if turn.pause:
            break
        judged = None
    if isinstance(outcome, Advanced):
        outcome.remaining = today.remaining
        turn.announce(outcome)
    return "encounter" if turn.pause else "no_points_left"


def _press_on(
    turn: Turn, course: Sequence[int], options: StepOptions, judged: Step | None, may_replan: bool
) -> Outcome | Advanced:
    """Go on with a step. If a watch ends on the way, return how far the party has come."""
    truth = turn.truth
    budget.spend()
    if judged and judged.conveyance != turn.conveyance():
        judged = None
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
    if outcome == "entered":
        truth.today.veered_steps += turns
    else:
        truth.committed = real is not step and not costs_the_same(turn, real, step)
    if consequence:
        apply_consequence(turn, consequence, options.poor_visibility)
    make_checks(turn, options.poor_visibility)
    renew_course(turn)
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


def _pay_and_enter(turn: Turn, step: Step, is_dim: bool) -> Outcome | Advanced:
    known, truth, way = turn.known, turn.truth, step.way
    assert way
    rely_on(turn, step.target)
    truth.way = "wild" if step.false_trail else way.way
    if slowing := slowing_for(turn, way):
        turn.today.galloping = False
        slow_to(turn, *slowing)
    owed = step_owed(turn, step.ordered, way.cost)
    paid = spend(turn, rest_of_the_watch(turn, owed))
    turn.paid_for_the_step += paid
    if paid < owed:
        credit = credit_toward(turn, step.ordered, way.cost)
        paid_slowly = paid if is_slowed(turn) else 0
        truth.today.slow_progress = paid_slowly + (truth.today.slow_progress if credit else 0)
        known.progress = Progress(step.ordered, credit + paid, way.cost if way.pace else 0)
        truth.toward = step.target
        advanced = Advanced(step.ordered, paid=credit + paid, owed=owed - paid)
        if turn.today.remaining:
            return advanced
        turn.announce(advanced)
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
        _tell_of_step(turn, step, way, start, seen, turn.paid_for_the_step)
    if step.target != start:
        look_for_company(turn, camped=False)
    if way.reckless:
        for mishap in lead_recklessly(turn.rules, turn.dice):
            done = carry_out(turn, mishap.effects)
            turn.announce(Mishap(mishap.text, done.points_lost, done.mount))
            turn.interruptions.append("mishap")
    if knows_it:
        regain_bearings(turn)
    see_the_country(turn, is_dim)
    if known.supplies:
        refill(turn)
    if turn.rules.times_at["hex"]:
        fall_due(turn, "hex")
    turn.course_lapsed |= turn.rules.navigation.at == "hex"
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
        "pace": way.pace,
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
