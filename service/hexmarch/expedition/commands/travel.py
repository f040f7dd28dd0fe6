"""Travelling to a goal over many days."""

from typing import Any

from hexmarch import limits
from hexmarch.atlas.grid import HexId
from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.march import JourneyEnded
from hexmarch.expedition.model.orders import JourneyOrders
from hexmarch.expedition.procedures.day.phases import reason_to_stop
from hexmarch.expedition.procedures.day.time import held_by_exhaustion
from hexmarch.expedition.procedures.march.journey import Journey
from hexmarch.expedition.procedures.march.own_map import OwnMapJourney
from hexmarch.expedition.turn import Stop, Turn, as_players_see


class Travel(JourneyOrders, Command):
    """A journey of many days in one command."""

    goal: HexId | None = None
    """The hex to reach. If left out, a paused journey goes on with its own orders, except for any
    that are given here."""


def handle_travel(turn: Turn, command: Travel) -> None:
    """March until the party believes that it is at the goal, or something in `stop_for` comes up.

    A lost party that believes it is there already waits until it has its bearings. Refused with
    `no_goal`, `no_route`, or at Speed 0 `no_points_left`.
    """
    known, truth = turn.known, turn.truth
    if (goal := command.goal or known.goal) is None:
        raise Refusal("no_goal", "There is no journey to take up again. Give a goal.")
    given = command.model_fields_set.intersection(JourneyOrders.model_fields)
    kept = (None if command.goal else truth.journey) or JourneyOrders()
    orders = kept.model_copy(update={name: getattr(command, name) for name in given})
    # Only the referee can run an encounter, whatever orders the players have taken up.
    stop_for: list[Any] = [*orders.stop_for, *["encounter"] * turn.by_players]
    turn.pauses = "encounter" in stop_for
    if goal != known.position and not known.normal_points(turn.rules):
        detail = f"The party cannot travel: it has no {turn.rules.unit.many} a day."
        raise held_by_exhaustion(turn) or Refusal("no_points_left", detail)
    most_days = orders.max_days
    if turn.by_players:
        turn.players_goal, most_days = goal, min(most_days, limits.PLAYER_DAYS)

    kind = OwnMapJourney if turn.by_players else Journey
    first_day, marching = known.day, kind(turn, goal, orders).march(turn)
    # To wait on the players' own order would tell them that they are lost.
    waiting = known.position == goal and truth.lost and not turn.by_players
    stop: Stop | None = None
    while (waiting or known.position != goal) and not stop:
        day = known.day
        try:
            next(marching)
        except Refusal as refusal:
            if refusal.code != "no_route":
                raise
            stop = "no_route"
        else:
            waiting = waiting and truth.lost
            stop = reason_to_stop(turn, stop_for, known.day > day, orders.low_rations_days)
            stop = stop or ("max_days" if known.day - first_day >= most_days else None)
    turn.arrived, turn.stopped_by = known.position == goal and not waiting, stop
    known.goal, truth.journey = (None, None) if turn.arrived else (goal, orders)
    days = known.day - first_day + bool(known.today)
    why = None if turn.arrived else as_players_see(stop)
    turn.announce(JourneyEnded(hex=known.position, goal=goal, days=days, paused_for=why))
