"""Foraging, fishing and hunting."""

from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import PacedCommand
from hexmarch.expedition.events.upkeep import Foraged
from hexmarch.expedition.procedures.day.phases import open_the_day
from hexmarch.expedition.procedures.day.time import require_leisure, spend
from hexmarch.expedition.procedures.effects import change_rations, change_supplies
from hexmarch.expedition.procedures.march.ways import can_fish, pace_here
from hexmarch.expedition.procedures.meetings import record_meeting
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag
from hexmarch.travel.foraging import (
    Activity,
    finds_food,
    rations_found,
    require_activity,
    stalk_game,
)


class Forage(PacedCommand):
    """A try for food. If the rules charge nothing for it, it is allowed once a day."""

    activity: Activity = "forage"
    all_day: Flag = False
    """Give up the day's travel for a better chance."""
    by_water: Flag = False
    """There is water to fish that the map does not show."""


def handle_forage(turn: Turn, command: Forage) -> None:
    """Look for food. Refused with `no_water`, `already_foraged` or `already_travelled`."""
    activity = command.activity
    require_source(turn, activity, "/activity", command.by_water)
    all_day = command.all_day or (activity == "hunt" and turn.rules.foraging.hunt_takes_the_day)
    if open_the_day(turn, resting=all_day):
        look_for_food(turn, activity, all_day)


def require_source(turn: Turn, activity: Activity, pointer: str, by_water: bool = False) -> None:
    """Refuse an activity that the rules lack, and with `no_water` fishing where there is none."""
    require_activity(turn.rules, activity, pointer)
    if activity == "fish" and not (by_water or can_fish(turn)):
        raise Refusal("no_water", "There is no water or river here to fish.")


def look_for_food(turn: Turn, activity: Activity, all_day: bool) -> None:
    """As `handle_forage`, once the day has started and `require_source` has passed."""
    rules, known, today, dice = turn.rules, turn.known, turn.today, turn.dice
    _take_the_time(turn, all_day)
    penalties = known.check_penalties(rules, today.kind_as_ended if all_day else today.kind)
    # A party that stays where it is has all the care of the slowest pace.
    pace = next(reversed(rules.paces_by_cost), None) if all_day else pace_here(turn)
    success = finds_food(rules, turn.here()[1], known.party, penalties, pace, all_day, dice)
    foraged, quarry = Foraged(activity, success, rations=0), None
    if success and activity == "hunt":
        quarry = stalk_game(rules, turn.world.land.tables, turn.scene(), dice)
        foraged.success = quarry is not None
    elif success:
        foraged.rations = rations_found(rules, activity, known.season, dice)
        yields = rules.foraging.supplies if activity == "forage" else {}
        foraged.supplies = {name: dice.roll("forage_yield", it) for name, it in yields.items()}
        change_rations(turn, foraged.rations)
        change_supplies(turn, foraged.supplies)
    turn.announce(foraged)
    if quarry:
        record_meeting(turn, "hunt", quarry)


def _take_the_time(turn: Turn, all_day: bool) -> None:
    today, cost = turn.today, 0 if all_day else turn.rules.foraging.cost
    if today.foraged and not cost:
        raise Refusal("already_foraged", "The party has already looked for food today.")
    if all_day and today.travelled:
        raise Refusal("already_travelled", "The party has travelled, so cannot give the whole day.")
    require_leisure(turn, cost)
    today.foraged = True
    if all_day:
        today.staying, today.remaining = True, 0
    elif cost:
        spend(turn, cost)
