"""Searching a hex."""

from dataclasses import replace

from hexmarch.atlas.features import feature_keys
from hexmarch.dice.checks import AnyCheck, unless_short
from hexmarch.expedition.commands.base import PacedCommand
from hexmarch.expedition.events.march import Searched
from hexmarch.expedition.events.secret import SearchChecked
from hexmarch.expedition.procedures.day.phases import open_the_march
from hexmarch.expedition.procedures.day.time import work_at
from hexmarch.expedition.procedures.march.charting import discover
from hexmarch.expedition.procedures.march.key import feature_details
from hexmarch.expedition.procedures.march.ways import pace_here
from hexmarch.expedition.turn import Turn
from hexmarch.travel.characters import best_bonus, with_skill


def handle_search(turn: Turn, _: PacedCommand) -> None:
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
    hex, ground = turn.here()
    if ground.search and not _passes(turn, ground.search):
        return ()
    found = turn.world.found.get(turn.truth.position) or ()
    sought = {key: it for key, it in feature_keys(hex.features).items() if key not in found}
    chances = [it.chance for it in sought.values() if it.chance]
    hits = iter(turn.dice.secret_checks("search", chances, asks=not ground.search))
    return discover(turn, [key for key, it in sought.items() if it.chance is None or next(hits)])


def _passes(turn: Turn, check: AnyCheck) -> bool:
    rules, known, skill = turn.rules, turn.known, turn.rules.search.skill
    bonus = best_bonus(rules, known.party, known.check_penalties(rules, turn.today.kind), skill)
    check = with_skill(rules, check, skill, bonus, pace_here(turn))
    passed = turn.dice.check("search", check)
    turn.record(SearchChecked(check.chance, passed, unless_short(check)))
    return passed
