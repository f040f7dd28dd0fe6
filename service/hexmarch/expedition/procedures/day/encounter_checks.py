"""Making the checks that have fallen due."""

from hexmarch.atlas.rolling import Scene
from hexmarch.dice.checks import AnyCheck, Chance, unless_short
from hexmarch.dice.purposes import RollNeeded
from hexmarch.expedition.events.secret import Cause, EncounterChecked
from hexmarch.expedition.model.day import DueCheck
from hexmarch.expedition.procedures.day.hazards import play_hazard
from hexmarch.expedition.procedures.meetings import roll_encounter, roll_mishap
from hexmarch.expedition.procedures.party.strain import make_saves
from hexmarch.expedition.turn import Turn
from hexmarch.rules.terrain import Way
from hexmarch.travel.encounters import encounter_chance, how_many_are_met, is_due
from hexmarch.travel.terrain import ground_of

_EVENS = Chance(1, 2)


def make_checks(turn: Turn, poor_visibility: bool = False) -> None:
    """Make the checks that are due, until one brings an encounter that stops time."""
    secret = turn.truth.today
    if not secret.checks_due:
        return
    today = turn.today
    sheltered = (today.phase == "dawn" or not today.set_out) and turn.in_settlement
    if sheltered and today.phase == "march":
        # The checks wait to see whether the party leaves the settlement today.
        return
    while secret.checks_due and not turn.pause:
        check, secret.checks_due = secret.checks_due[0], secret.checks_due[1:]
        if check.kind == "save":
            make_saves(turn, check.hour)
        else:
            _make_check(turn, check, sheltered, poor_visibility)


def _make_check(turn: Turn, check: DueCheck, sheltered: bool, poor_visibility: bool) -> None:
    rules, when = turn.rules, turn.rules.times.get(check.time)
    if check.kind == "settlement":
        night = turn.today.phase == "dawn"
    elif sheltered and (not when or when.wilds_only):
        return
    elif check.kind != "wilds":
        night = False
    elif when and is_due(rules, check.time, turn.here()[1], turn.known.party.creatures):
        night = when.night
    else:
        return
    cause: Cause = "schedule" if check.kind == "schedule" else "check"
    trouble = turn.truth.trouble if check.kind in ("wilds", "trouble") else ()
    if trouble[:1] == ("mishap",) and (night or not turn.today.set_out):
        # A mishap befalls a party that is on the march.
        trouble = ()
    if trouble:
        cause, turn.truth.trouble = "lost", trouble[1:]
    if not (count := 1 if trouble else _roll(turn, check, night)):
        return
    time, scene = check.time, _scene_of(turn, check, night)
    if not night and _is_marching_in_darkness(turn):
        time, scene = "night", scene._replace(night=True)
    if trouble and trouble[0] == "mishap":
        roll_mishap(turn, time, scene)
        return
    for _ in range(count):
        roll_encounter(turn, cause, time, scene, poor_visibility)


def _roll(turn: Turn, check: DueCheck, night: bool) -> int:
    """How many encounters a check brings."""
    if check.kind in ("schedule", "trouble"):
        return check.kind == "schedule"
    if check.kind == "wilds" and (hazards := turn.rules.meeting.hazards):
        is_safe = turn.here()[1].own_encounter_pips == 0
        is_dark = night or _is_marching_in_darkness(turn)
        return not is_safe and play_hazard(turn, hazards, check.time, is_dark)
    chance = chance_here(turn, night, in_settlement=check.kind == "settlement")
    return roll_check(turn, check.time, chance) if chance else 0


def chance_here(turn: Turn, night: bool, in_settlement: bool) -> AnyCheck | None:
    """The check for an encounter where the party truly is, if there is one."""
    rules, (hex, ground) = turn.rules, turn.here()
    if in_settlement:
        return rules.meeting.settlement_night if night else rules.meeting.settlement_day
    way = _way_here(turn) if rules.meeting.on_routes else "wild"
    return encounter_chance(rules, ground, hex.population, way)


def _way_here(turn: Turn) -> Way:
    """The way that the party travels by. Until it sets out, any route through its hex counts."""
    truth, today, counted = turn.truth, turn.known.today, turn.rules.meeting.on_routes
    if truth.way in counted or truth.in_the_wilds or (today and today.travelled):
        return truth.way
    return next(
        (it.kind for it in turn.atlas.leaving(truth.position) if it.kind in counted), "wild"
    )


def _is_marching_in_darkness(turn: Turn) -> bool:
    today = turn.today
    is_dark = today.in_darkness or (turn.in_darkness and not today.resting)
    return is_dark and today.phase != "dawn"


def roll_check(turn: Turn, time: str, chance: AnyCheck) -> int:
    """Roll a check for encounters and log it. Returns how many it brings."""
    try:
        count = how_many_are_met(turn.rules, chance, turn.dice)
    except RollNeeded as needed:
        raise needed.with_context(subject=time.replace("_", " ")) from None
    turn.record(EncounterChecked(time, chance.chance, count > 0, unless_short(chance)))
    return count


def _scene_of(turn: Turn, check: DueCheck, night: bool) -> Scene:
    """A camp on the border draws evenly from its own hex and the one that it has paid toward."""
    scene, id = turn.scene(night), turn.truth.toward
    either_side = turn.rules.meeting.border_camps and turn.today.phase == "dawn"
    if id and either_side and check.kind == "wilds" and not turn.dice.check("border", _EVENS):
        hex = turn.atlas.hex(id)
        ground = ground_of(turn.rules, hex) or scene.ground
        return scene._replace(ground=ground, hex=id, region=hex.region)
    return scene
