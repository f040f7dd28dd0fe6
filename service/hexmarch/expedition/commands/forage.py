"""Foraging, fishing and hunting."""

from hexmarch import limits
from hexmarch.atlas.grid import neighbours
from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.public import Foraged
from hexmarch.expedition.procedures.encounter_checks import record_meeting
from hexmarch.expedition.procedures.morning import begin_day
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag
from hexmarch.travel.foraging import Activity, finds_food, rations_found, stalk_game
from hexmarch.travel.terrain import ground_of


class Forage(Command):
    """A try for food, once a day and at no cost in points."""

    activity: Activity = "forage"
    all_day: Flag = False
    """Give up the day's travel for a bonus."""
    by_water: Flag = False
    """There is water to fish that the map does not show."""


def handle_forage(turn: Turn, command: Forage) -> None:
    """Look for food. Refused with `no_water`, `already_foraged` or `already_travelled`."""
    rules, known, activity = turn.rules, turn.known, command.activity
    if activity == "fish" and not (command.by_water or _water_near(turn)):
        raise Refusal("no_water", "There is no water or river here to fish.")
    today = begin_day(turn, resting=command.all_day)
    if today.foraged:
        raise Refusal("already_foraged", "The party has already looked for food today.")
    if command.all_day and today.travelled:
        raise Refusal("already_travelled", "The party has travelled, so cannot give the whole day.")
    today.foraged = True
    if command.all_day:
        today.staying, today.remaining = True, 0
    exhaustion = known.fatigue.level(rules, "rest" if command.all_day else today.kind)
    success = finds_food(rules, known.party, command.all_day, exhaustion, turn.dice)
    gathered = success and activity != "hunt"
    found = rations_found(rules, activity, known.season, turn.dice) if gathered else 0
    if known.rations is not None:
        known.rations = min(known.rations + found, limits.RATIONS)
    turn.announce(Foraged(activity, success, found))
    if success and activity == "hunt":
        record_meeting(turn, "hunt", stalk_game(rules, turn.world.tables, turn.scene(), turn.dice))


def _water_near(turn: Turn) -> bool:
    atlas, position = turn.atlas, turn.truth.position
    shores = (ground_of(turn.rules, atlas.hex(id)) for id in neighbours(atlas.layout, position))
    return (
        turn.here()[1].fishing
        or any(stretch.kind == "river" for stretch in atlas.leaving(position))
        or any(ground and ground.needs_boat for ground in shores)
    )
