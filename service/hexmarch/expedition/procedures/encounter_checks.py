"""Encounter checks through the day and night."""

from typing import Literal

from hexmarch.atlas.rolling import Scene
from hexmarch.dice.notation import Chance
from hexmarch.expedition.events.public import EncounterBegan, Mishap
from hexmarch.expedition.events.secret import (
    Cause,
    EncounterChecked,
    Encountered,
    MishapSuffered,
)
from hexmarch.expedition.model.world import step_key
from hexmarch.expedition.turn import Turn
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.encounters import Encounter, encounter_chance, is_due, meet, what_is_met
from hexmarch.travel.terrain import ground_of

_EVENS = Chance(1, 2)


def check_for_encounters(
    turn: Turn, moment: Literal["start", "half", "end"], poor_visibility: bool = False
) -> None:
    """Make the checks that fall at this moment of the day."""
    rules, known = turn.rules, turn.known
    schedule = turn.truth.schedule
    if schedule and schedule.first_day <= known.day <= schedule.last_day:
        if moment == "half" and known.day in schedule.hits:
            roll_encounter(turn, "schedule", poor_visibility=poor_visibility)
        return
    times = rules.times_at[moment]
    if not times or not (
        moment == "start" or turn.today.travelled or rules.encounters.on_rest_days
    ):
        return
    hex, ground = turn.here()
    chance = encounter_chance(rules, ground, hex.population)
    creatures = known.party.creatures
    for time, when in times:
        if (when.wilds_only and hex.settlement) or not is_due(rules, time, ground, creatures):
            continue
        hit = turn.dice.check("encounter", chance)
        turn.record(EncounterChecked(time, chance, hit))
        if hit:
            scene = turn.scene(when.night)
            scene = _either_side(turn, scene) if moment == "end" else scene
            roll_encounter(turn, "check", time, scene, poor_visibility)


def check_halfway(turn: Turn, poor_visibility: bool = False) -> None:
    """Make the middle of the day's checks, once half of its points, rounded up, are spent."""
    today = turn.today
    if today.spent >= today.remaining and not turn.truth.halfway_checked:
        turn.truth.halfway_checked = True
        check_for_encounters(turn, "half", poor_visibility)


def _either_side(turn: Turn, scene: Scene) -> Scene:
    """A camp on the border draws evenly from its own hex and the one that it has paid toward."""
    across = turn.truth.toward
    if not (across and turn.rules.encounters.border_camps):
        return scene
    hex = turn.atlas.hex(across)
    if turn.dice.check("border", _EVENS):
        return scene
    return scene._replace(
        ground=ground_of(turn.rules, hex) or scene.ground, hex=across, region=hex.region
    )


def roll_encounter(
    turn: Turn,
    cause: Cause,
    time: str | None = None,
    scene: Scene | None = None,
    poor_visibility: bool = False,
) -> None:
    """Roll up an encounter and log it. By default it is by day, in the party's own hex."""
    turn.interruptions.append("encounter")
    if turn.rehearsal:
        return
    scene = scene or turn.scene()
    poor_visibility = poor_visibility or turn.today.weather.poor_visibility
    time, ground = time or _daytime(turn.rules), turn.here()[1]
    rules, tables = turn.rules, turn.world.tables
    met = meet(rules, tables, scene, time, ground, turn.dice, poor_visibility, turn.surprise)
    record_meeting(turn, cause, met, scene.hex)


def record_meeting(turn: Turn, cause: Cause, met: Encounter, hex: str | None = None) -> None:
    """Log an encounter for the referee, and tell the players as much as they may know."""
    number = _remember(turn, met.what.text)
    turn.record(Encountered(number, hex or turn.truth.position, cause, met))
    turn.show(EncounterBegan(met.time, met if turn.open_play else None))


def roll_mishap(turn: Turn) -> None:
    """Roll and log the mishap of a failed lost check."""
    what = what_is_met(turn.world.tables, "mishap", turn.scene(), turn.dice)
    turn.record(MishapSuffered(_remember(turn, what.text), what))
    # To name a mishap would tell the players that a lost check had failed.
    turn.show(Mishap(what.text) if turn.open_play else EncounterBegan(_daytime(turn.rules), None))
    turn.interruptions.append("mishap")


def _remember(turn: Turn, text: str) -> int:
    turn.truth.encounters += 1
    turn.world.met.add(step_key(turn.truth.encounters), text)
    return turn.truth.encounters


def _daytime(rules: Ruleset) -> str:
    return next((time for time, _ in rules.times_at["half"]), "day")
