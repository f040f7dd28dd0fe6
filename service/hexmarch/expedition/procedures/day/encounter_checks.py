"""Encounter checks through the day and night. Each falls due, and is made when time goes on."""

from functools import lru_cache
from typing import Literal

from hexmarch.atlas.rolling import Scene
from hexmarch.dice.notation import Chance
from hexmarch.dice.purposes import RollNeeded
from hexmarch.expedition.events.secret import Cause, EncounterChecked
from hexmarch.expedition.model.day import DueCheck
from hexmarch.expedition.procedures.meetings import roll_encounter, roll_mishap
from hexmarch.expedition.turn import Turn
from hexmarch.travel.encounters import encounter_chance, is_due
from hexmarch.travel.terrain import ground_of

_EVENS = Chance(1, 2)
_due_in_the_wilds = lru_cache(maxsize=64)(DueCheck)


def fall_due(turn: Turn, moment: Literal["start", "half", "end"]) -> None:
    """Queue the checks of this moment of the day."""
    rules, truth, known = turn.rules, turn.truth, turn.known
    if (schedule := truth.schedule) and schedule.first_day <= known.day <= schedule.last_day:
        if moment == "half" and known.day in schedule.hits:
            truth.today.checks_due += (DueCheck(rules.daytime, "schedule"),)
        elif moment == "half" and truth.trouble:
            truth.today.checks_due += (DueCheck(rules.daytime, "trouble"),)
    elif moment == "start" or rules.encounters.on_rest_days or not turn.today.is_rest:
        for time in rules.times_at[moment]:
            truth.today.checks_due += (_due_in_the_wilds(time),)


def fall_due_in_settlement(turn: Turn, night: bool) -> None:
    """Queue a settlement's own check, if the party is in one and the referee has a table for it."""
    if (night or not turn.today.set_out) and has_settlement_table(turn, night):
        time = "night" if night else turn.rules.daytime
        turn.truth.today.checks_due += (DueCheck(time, "settlement"),)


def has_settlement_table(turn: Turn, night: bool) -> bool:
    """Whether the party is in a settlement, and what it meets would come from a table for one."""
    if not turn.in_settlement:
        return False
    table = turn.world.land.tables.choose("encounter", turn.scene(night))
    return bool(table and table.when and table.when.settlement)


def reach_halfway(turn: Turn) -> None:
    """Queue the checks of the middle of the day, unless they have fallen due already."""
    if not turn.truth.today.halfway_checked:
        turn.truth.today.halfway_checked = True
        fall_due(turn, "half")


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
        _make_check(turn, check, sheltered, poor_visibility)


def _make_check(turn: Turn, check: DueCheck, sheltered: bool, poor_visibility: bool) -> None:
    rules, when, (hex, ground) = turn.rules, turn.rules.times.get(check.time), turn.here()
    chance: Chance | None
    if check.kind == "settlement":
        night = turn.today.phase == "dawn"
        chance = rules.encounters.settlement_night if night else rules.encounters.settlement_day
    elif sheltered and (not when or when.wilds_only):
        return
    elif check.kind in ("schedule", "trouble"):
        night, chance = False, None
    elif when and is_due(rules, check.time, ground, turn.known.party.creatures):
        night, chance = when.night, encounter_chance(rules, ground, hex.population)
    else:
        return
    cause: Cause = "schedule" if check.kind == "schedule" else "check"
    trouble = turn.truth.trouble if check.kind in ("wilds", "trouble") else ()
    if trouble[:1] == ("mishap",) and (night or not turn.today.set_out):
        # A mishap befalls a party that is on the march.
        trouble = ()
    if trouble:
        cause, turn.truth.trouble = "lost", trouble[1:]
    elif check.kind == "trouble" or (chance and not is_hit(turn, check.time, chance)):
        return
    time, scene = check.time, _scene_of(turn, check, night)
    if not night and _is_marching_in_darkness(turn):
        time, scene = "night", scene._replace(night=True)
    if trouble and trouble[0] == "mishap":
        roll_mishap(turn, time, scene)
    else:
        roll_encounter(turn, cause, time, scene, poor_visibility)


def _is_marching_in_darkness(turn: Turn) -> bool:
    today = turn.today
    is_dark = today.in_darkness or (turn.in_darkness and not today.resting)
    return is_dark and today.phase != "dawn"


def is_hit(turn: Turn, time: str, chance: Chance) -> bool:
    """Roll a check for an encounter, and log it."""
    try:
        hit = turn.dice.check("encounter", chance)
    except RollNeeded as needed:
        raise needed.with_context(subject=time.replace("_", " ")) from None
    turn.record(EncounterChecked(time, chance, hit))
    return hit


def _scene_of(turn: Turn, check: DueCheck, night: bool) -> Scene:
    """A camp on the border draws evenly from its own hex and the one that it has paid toward."""
    scene, id = turn.scene(night), turn.truth.toward
    either_side = turn.rules.encounters.border_camps and turn.today.phase == "dawn"
    if id and either_side and check.kind == "wilds" and not turn.dice.check("border", _EVENS):
        hex = turn.atlas.hex(id)
        ground = ground_of(turn.rules, hex) or scene.ground
        return scene._replace(ground=ground, hex=id, region=hex.region)
    return scene
