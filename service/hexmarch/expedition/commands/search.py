"""Searching a hex."""

from dataclasses import replace

from hexmarch.atlas.features import feature_keys
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.march import Searched
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.procedures.day.phases import open_the_march
from hexmarch.expedition.procedures.day.time import is_slowed, search_owed, spend
from hexmarch.expedition.procedures.march.charting import chart, find, look_round
from hexmarch.expedition.turn import Turn


def handle_search(turn: Turn, _: Command) -> None:
    """Pay toward a search, and once it is paid find things. Refused with `no_points_left`."""
    if not open_the_march(turn):
        return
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
    sought = {key: it for key, it in feature_keys(hex.features).items() if key not in found}
    chances = [it.chance for it in sought.values() if it.chance]
    hits = iter(turn.dice.secret_checks("search", chances))
    keys = [key for key, it in sought.items() if it.chance is None or next(hits)]
    if new := tuple(sought[key].name for key in find(turn, position, keys)):
        drawn = turn.world.players.chart.get(turn.known.position) or Sighting(hex.terrain)
        shown = replace(drawn, features=drawn.features + new)
        chart(turn, shown, look_round(turn, position, from_roadside=True))
    return new
