"""Searching a hex."""

from dataclasses import replace

from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.march import Searched
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.procedures.day.phases import open_the_day
from hexmarch.expedition.procedures.day.time import is_slowed, require_points, search_owed, spend
from hexmarch.expedition.procedures.march.charting import chart, find, look_round
from hexmarch.expedition.turn import Turn


def handle_search(turn: Turn, _: Command) -> None:
    """Pay toward a search, and once it is paid find things. Refused with `no_points_left`."""
    if not open_the_day(turn):
        return
    require_points(turn)
    known, truth = turn.known, turn.truth
    truth.way = "wild"
    owed = search_owed(turn)
    paid = spend(turn, owed)
    new: tuple[str, ...] = ()
    if paid < owed:
        known.search_paid += paid
        truth.today.slow_search += paid if is_slowed(turn) else 0
    else:
        known.search_paid = truth.today.slow_search = 0
        new = _turn_up(turn)
    turn.announce(Searched(new, cost=paid, owed=owed - paid, remaining=turn.today.remaining))


def _turn_up(turn: Turn) -> tuple[str, ...]:
    position, hex = turn.truth.position, turn.here()[0]
    found = turn.world.found.get(position) or ()
    sought = [feature for feature in hex.features if feature.name not in found]
    hits = iter(turn.dice.secret_checks("search", [it.chance for it in sought if it.chance]))
    names = [feature.name for feature in sought if feature.chance is None or next(hits)]
    if new := find(turn, position, names):
        drawn = turn.world.players.chart.get(turn.known.position) or Sighting(hex.terrain)
        chart(turn, replace(drawn, features=new), look_round(turn, position, from_roadside=True))
    return new
