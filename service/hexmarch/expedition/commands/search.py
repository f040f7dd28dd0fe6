"""Searching a hex."""

from dataclasses import replace

from hexmarch.atlas.features import feature_keys
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.march import Searched
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.procedures.day.phases import open_the_march
from hexmarch.expedition.procedures.day.time import work_at
from hexmarch.expedition.procedures.march.charting import chart, find, look_round
from hexmarch.expedition.procedures.march.key import feature_details
from hexmarch.expedition.turn import Turn


def handle_search(turn: Turn, _: Command) -> None:
    """Pay toward a search, and once it is paid find things. Refused with `no_points_left`."""
    if not open_the_march(turn):
        return
    paid, owed = work_at(turn, "search")
    found = () if owed else feature_details(turn, only=_turn_up(turn))
    names = tuple(it.name for it in found)
    searched = Searched(names, cost=paid, owed=owed, remaining=turn.today.remaining)
    turn.record(replace(searched, feature_details=found))
    turn.show(searched)


def _turn_up(turn: Turn) -> tuple[str, ...]:
    """Find and map what the search turns up. Returns the keys of those features."""
    position, hex = turn.truth.position, turn.here()[0]
    found = turn.world.found.get(position) or ()
    sought = {key: it for key, it in feature_keys(hex.features).items() if key not in found}
    chances = [it.chance for it in sought.values() if it.chance]
    hits = iter(turn.dice.secret_checks("search", chances))
    keys = [key for key, it in sought.items() if it.chance is None or next(hits)]
    if new := find(turn, position, keys):
        drawn = turn.world.players.chart.get(turn.known.position) or Sighting(hex.terrain)
        shown = replace(drawn, features=(*drawn.features, *(sought[key].name for key in new)))
        chart(turn, shown, look_round(turn, position, from_roadside=True))
    return new
