"""Foraging, fishing and hunting."""

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.upkeep import Foraged
from hexmarch.expedition.procedures.day.phases import open_the_day
from hexmarch.expedition.procedures.march.ways import exits_seen, footing_of, ground_beside
from hexmarch.expedition.procedures.meetings import record_meeting
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag
from hexmarch.travel.foraging import Activity, finds_food, rations_found, stalk_game


class Forage(Command):
    """A try for food, once a day and at no cost in points."""

    activity: Activity = "forage"
    all_day: Flag = False
    """Give up the day's travel for a bonus."""
    by_water: Flag = False
    """There is water to fish that the map does not show."""


def handle_forage(turn: Turn, command: Forage) -> None:
    """Look for food. Refused with `no_water`, `already_foraged` or `already_travelled`."""
    if command.activity == "fish" and not command.by_water:
        require_water(turn)
    if open_the_day(turn, resting=command.all_day):
        look_for_food(turn, command)


def look_for_food(turn: Turn, command: Forage) -> None:
    """As `handle_forage`, once the day has started and any water for fishing has been checked."""
    rules, known, today, activity = turn.rules, turn.known, turn.today, command.activity
    if today.foraged:
        raise Refusal("already_foraged", "The party has already looked for food today.")
    if command.all_day and today.travelled:
        raise Refusal("already_travelled", "The party has travelled, so cannot give the whole day.")
    today.foraged = True
    if command.all_day:
        today.staying, today.remaining = True, 0
    penalties = known.check_penalties(rules, today.kind_as_ended if command.all_day else today.kind)
    success = finds_food(rules, known.party, command.all_day, penalties, turn.dice)
    gathered = success and activity != "hunt"
    found = rations_found(rules, activity, known.season, turn.dice) if gathered else 0
    if known.rations is not None:
        known.rations = min(known.rations + found, limits.RATIONS)
    quarry = None
    if success and activity == "hunt":
        quarry = stalk_game(rules, turn.world.land.tables, turn.scene(), turn.dice)
    turn.announce(Foraged(activity, gathered or quarry is not None, found))
    if quarry:
        record_meeting(turn, "hunt", quarry)


def require_water(turn: Turn) -> None:
    """Refuse with `no_water` unless the party can see somewhere to fish."""
    shores = (ground_beside(turn, face) for face in range(6))
    if not (
        turn.here()[1].fishing
        or any(exit.kind == "river" for exit in exits_seen(turn, footing_of(turn)))
        or any(ground and ground.needs_boat for ground in shores)
    ):
        raise Refusal("no_water", "There is no water or river here to fish.")
