"""Moving from hex to hex, where the party means to go or where it really does."""

from collections.abc import Sequence
from typing import Literal

from hexmarch.atlas.grid import DIRECTIONS, neighbours, on_grid
from hexmarch.expedition.events.public import Advanced, Entered, WayBlocked
from hexmarch.expedition.events.secret import Blocked, Moved
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.state import Progress
from hexmarch.expedition.procedures.bearings import check_course, knows_the_place, regain_bearings
from hexmarch.expedition.procedures.charting import chart, leave_footstep, look_round, name_terrain
from hexmarch.expedition.procedures.encounter_checks import (
    check_halfway,
    roll_encounter,
    roll_mishap,
)
from hexmarch.expedition.procedures.party_changes import brave_the_ground, match_pace
from hexmarch.expedition.procedures.points import is_slowed, slowed_cost, spend
from hexmarch.expedition.procedures.ways import StepOptions, heading, obstacle, way_into
from hexmarch.expedition.turn import Turn
from hexmarch.rules.terrain import Way
from hexmarch.travel.terrain import Passage

Outcome = Literal["entered", "no_points_left", "blocked", "bearings_regained"]


def take_step(
    turn: Turn, course: Sequence[int], options: StepOptions, may_replan: bool = False
) -> Outcome:
    """Take the first step of `course`, after the day's lost check if this step calls for it."""
    truth = turn.truth
    if not turn.today.remaining:
        return "no_points_left"
    ahead = neighbours(turn.atlas.layout, truth.position)[course[0]]
    way = way_into(turn, truth.position, ahead, options)
    consequence = None
    if not truth.course_checked:
        was_lost = truth.lost
        consequence = check_course(turn, options, way, course)
        # The order was judged from the wrong place. If it leads nowhere, it must be given again.
        if was_lost and not truth.lost and (may_replan or (way is None and on_grid(ahead))):
            return "bearings_regained"
    outcome = _advance(turn, course[0], way, options)
    if consequence and consequence.kind == "encounter":
        roll_encounter(turn, "lost", poor_visibility=options.poor_visibility)
    elif consequence and consequence.kind == "mishap":
        roll_mishap(turn)
    if outcome != "blocked":
        check_halfway(turn, options.poor_visibility)
    return outcome


def credit_toward(turn: Turn, ordered: str) -> int:
    """Credit follows the course as ordered, so a veer does not show itself by a lapse."""
    progress = turn.known.progress
    if progress and (progress.toward in (ordered, None) or turn.rules.points.credit == "any_hex"):
        return progress.paid
    return 0


def _advance(turn: Turn, face: int, planned: Passage | None, options: StepOptions) -> Outcome:
    known, truth, layout = turn.known, turn.truth, turn.atlas.layout
    ordered = neighbours(layout, known.position)[face]
    real_face, target, way = heading(turn, face, planned, options)
    if options.terrain and on_grid(ordered):
        name_terrain(turn, ordered, options.terrain, assumed=False)
    if reason := obstacle(way):
        turn.record(Blocked(DIRECTIONS[layout][real_face], target, reason))
        turn.show(WayBlocked(DIRECTIONS[layout][face]))
        return "blocked"

    assert way
    match_pace(turn, way)
    credit = credit_toward(turn, ordered)
    owed = slowed_cost(turn, way.cost) - credit
    paid = spend(turn, owed)
    if paid < owed:
        paid_slowly = paid if is_slowed(turn) else 0
        truth.slow_progress = paid_slowly + (truth.slow_progress if credit else 0)
        known.progress = Progress(ordered, credit + paid) if credit + paid else None
        truth.toward = target if known.progress else None
        turn.announce(Advanced(ordered, credit + paid, owed - paid))
        return "no_points_left"

    # A party that veers off a track still thinks that it is on one.
    believed_way: Way = planned.way if planned else "wild"
    assumed = bool(options.terrain and name_terrain(turn, target, options.terrain, assumed=True))
    start, directions = truth.position, DIRECTIONS[layout]
    seen = _enter(turn, ordered, target, way)
    known.on_road = believed_way != "wild" and planned is not None and planned.gallop
    if not turn.rehearsal:
        sight = (way.ground.terrain, seen.name, seen.features, paid, turn.today.remaining)
        turn.record(Moved(target, directions[real_face], way.way, *sight, start, ordered, assumed))
        turn.show(Entered(ordered, directions[face], believed_way, *sight))
    if way.reckless:
        brave_the_ground(turn)
    if truth.lost and target != start and knows_the_place(turn):
        regain_bearings(turn)
    return "entered"


def _enter(turn: Turn, ordered: str, target: str, way: Passage) -> Sighting:
    known, truth = turn.known, turn.truth
    circling = target == truth.position
    seen = look_round(turn, target, from_roadside=circling or way.way not in ("wild", "river"))
    # To show the same place again would give the circling away.
    shown = seen
    if circling:
        shown = Sighting(seen.terrain, cost=seen.cost, mounts=seen.mounts, vehicles=seen.vehicles)
    known.position, truth.position = ordered, target
    known.progress = truth.toward = None
    known.search_paid = truth.slow_progress = truth.slow_search = 0
    truth.veered_steps += truth.effect is not None
    if truth.open_hex == target:
        truth.open_hex = None
    leave_footstep(turn)
    chart(turn, shown, seen)
    return shown
