"""Losing the way, and finding it again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from hexmarch.atlas.grid import distance, face_toward, neighbours
from hexmarch.dice.checks import AnyCheck, unless_short
from hexmarch.expedition.events.march import BearingsRegained, Strayed
from hexmarch.expedition.events.secret import LostChecked
from hexmarch.expedition.model.chart import Footstep
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.day.time import discount_slow_going
from hexmarch.expedition.procedures.march.charting import (
    correct_the_map,
    correction_at,
    note_arrival,
)
from hexmarch.expedition.procedures.march.ways import StepOptions, pace_here
from hexmarch.expedition.procedures.meetings import roll_encounter, roll_mishap
from hexmarch.expedition.turn import Turn
from hexmarch.rules.navigation import Consequence
from hexmarch.rules.terrain import Ground
from hexmarch.travel.characters import best_bonus, with_skill
from hexmarch.travel.navigation import Guide, check_lost, lost_risk
from hexmarch.travel.terrain import Passage, ground_of


def check_course(
    turn: Turn, options: StepOptions, way: Passage | None = None, course: Sequence[int] = ()
) -> Consequence | None:
    """Make a lost check if a step by `way` calls for it. `course` is the faces ahead."""
    rules, truth = turn.rules, turn.truth
    has_guide = turn.known.party.guide or options.guided_by == "guide"
    if has_guide and rules.navigation.bearings_with_guide:
        regain_bearings(turn)
    route = way.way if way and not truth.lost else "wild"
    guide = None if truth.lost else _guidance(turn, options, way, course)
    ground = way.ground if way and rules.navigation.terrain == "entered" else turn.here()[1]
    along = _grounds_along(turn, course, options) if rules.navigation.terrain == "average" else ()
    if truth.vantage:
        options = options.model_copy(update={"vantage": True})
    risk = lost_risk(rules, ground, route, guide, options, turn.today.weather, along)
    if risk is None or not (risk.chance.x > 0 or truth.lost):
        return None

    pathfinder = options.pathfinder or turn.known.party.has_pathfinder
    chance = _for_the_navigator(turn, risk.chance, way) if rules.navigation.skill else risk.chance
    check = check_lost(rules, chance, ground, pathfinder, turn.dice)
    consequence, saved = check.consequence, check.failed and not check.consequence
    checked = LostChecked(
        chance=chance.chance,
        check=unless_short(chance),
        lost=bool(consequence),
        consequence=consequence,
        pathfinder_saved=saved,
        waiting=way is None,
    )
    turn.record(checked)
    truth.today.course_checked, truth.vantage = True, False
    truth.today.effect = consequence
    if consequence is None:
        regain_bearings(turn)
        return None
    if turn.open_play:
        turn.show(Strayed(consequence))
    return consequence


def _for_the_navigator(turn: Turn, check: AnyCheck, way: Passage | None) -> AnyCheck:
    rules, skill = turn.rules, turn.rules.navigation.skill
    party = turn.known.the_living(rules)
    penalties = turn.known.check_penalties(rules, turn.today.kind)
    bonus = best_bonus(rules, party, penalties, skill, by=party.navigator)
    pace = way.pace if way else pace_here(turn)
    return with_skill(rules, check, skill, bonus, pace, is_wanted=False)


def apply_consequence(turn: Turn, consequence: Consequence, poor_visibility: bool) -> None:
    """Carry out what comes of a failed check. A new kind with no case here fails the type check."""
    match consequence.kind:
        case "encounter" | "mishap" if turn.rules.times and not turn.open_play:
            # To come at any other time than a check's would show that the party had failed one.
            turn.truth.trouble += (consequence.kind,)
        case "encounter":
            roll_encounter(turn, "lost", poor_visibility=poor_visibility)
        case "mishap":
            roll_mishap(turn, turn.rules.daytime, turn.scene())
        case "veer" | "circles" | "slowed":
            # These last until the next check, and each step reads them from `SecretDay.effect`.
            pass
        case _:
            assert_never(consequence.kind)


def renew_course(turn: Turn) -> None:
    """If the last lost check has lapsed, end what came of it, so that the next step makes one."""
    if turn.course_lapsed:
        secret = turn.truth.today
        discount_slow_going(turn)
        drop_the_veer(turn)
        turn.course_lapsed = secret.course_checked = False
        secret.effect, secret.veered_steps = None, 0


def drop_the_veer(turn: Turn) -> None:
    """A veer that has changed neither the party's hex nor what it pays leaves no trace."""
    if turn.known.progress and not (turn.truth.lost or turn.truth.committed):
        aim(turn)


def _guidance(
    turn: Turn, options: StepOptions, way: Passage | None, course: Sequence[int]
) -> Guide | None:
    """Whatever spares a party that has its bearings the check, if anything does."""
    counts, stated = turn.rules.navigation.guides.get, options.guided_by
    if turn.known.party.guide and counts("guide"):
        return "guide"
    if way and way.along_river and counts("river"):
        return "river"
    if turn.players_goal and counts("landmark") and _is_landmark_in_sight(turn, options):
        return "landmark"
    if stated == "own_map" and course:
        ahead = neighbours(turn.atlas.layout, turn.truth.position)[course[0]]
        return stated if _map_shows_the_way(turn, ahead) else None
    return stated


def _is_landmark_in_sight(turn: Turn, options: StepOptions) -> bool:
    goal = turn.players_goal or ""
    drawn = turn.world.players.chart.get(goal)
    is_dim = turn.today.weather.poor_visibility or options.poor_visibility or options.darkness
    is_near = distance(turn.atlas.layout, turn.known.position, goal) <= turn.rules.look.landmarks
    return drawn is not None and drawn.landmark and is_near and not is_dim


def _map_shows_the_way(turn: Turn, id: str) -> bool:
    right = correction_at(turn, id)
    return right.mapped_before or (right.sighting is not None and right.sighting.copied)


def _grounds_along(turn: Turn, course: Sequence[int], options: StepOptions) -> tuple[Ground, ...]:
    id, grounds = turn.truth.position, []
    for face in course:
        id = neighbours(turn.atlas.layout, id)[face]
        if ground := ground_of(turn.rules, turn.atlas.hex(id), options.terrain):
            grounds.append(ground)
    return tuple(grounds)


def stray(turn: Turn) -> None:
    """Mark the party as lost from this step on, unless it already is."""
    truth = turn.truth
    if not truth.lost:
        truth.strayed_at = truth.steps
        turn.world.astray.put(step_key(truth.steps), Footstep(truth.position, turn.known.position))


def knows_the_place(turn: Turn, id: str) -> bool:
    """Whether a lost party that enters this hex can tell where it is."""
    rules, hex = turn.rules.navigation, turn.atlas.hex(id)
    return (
        (rules.bearings_at_landmark and hex.landmark)
        or (rules.bearings_at_settlement and hex.settlement)
        or (rules.bearings_at_mapped_hex and correction_at(turn, id).mapped_before)
        or (rules.bearings_at_road and any(it.kind == "road" for it in turn.atlas.leaving(id)))
    )


def regain_bearings(turn: Turn, put_at: str | None = None) -> None:
    """End any veer. Tell a lost party where it is, and correct its map and other records.

    One that the referee is about to `put_at` another hex learns nothing of where it has been.
    """
    truth, known = turn.truth, turn.known
    if truth.today.effect and truth.today.effect.leads_astray:
        truth.today.effect = None
    if truth.strayed_at is None:
        return
    correct_the_map(turn, forgetting=put_at is not None)
    turn.announce(BearingsRegained(hex=put_at or truth.position, believed_hex=known.position))
    turn.interruptions.append("bearings_regained")
    if truth.toward == truth.position:
        # It was paid while walking in circles, and brought the party near nothing.
        known.progress = None
    aim(turn)
    known.progress = known.progress and replace(known.progress, toward=truth.toward)
    known.position = truth.position
    if true_hexes := dict(truth.misplaced):
        truth.misplaced = ()
        known.left_behind = tuple(
            [replace(it, hex=true_hexes.get(it.number, it.hex)) for it in known.left_behind]
        )
    truth.strayed_at = truth.false_exits = None
    truth.in_the_wilds = False
    if not put_at:
        note_arrival(turn)


def aim(turn: Turn) -> None:
    """Set `Truth.toward` to the true neighbour in the direction that the party is paying toward."""
    progress, layout = turn.known.progress, turn.atlas.layout
    toward = progress.toward if progress else None
    face = face_toward(layout, turn.known.position, toward) if toward else None
    turn.truth.committed = False
    turn.truth.toward = None if face is None else neighbours(layout, turn.truth.position)[face]
