"""The terrains that a heading covers: its own, and those of its family that no other has."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from hexmarch.atlas.tables import Use, When
from hexmarch.imports.tables.usage.headings import VOCABULARY
from hexmarch.rules.ruleset import Ruleset

_FAMILIES = {terrain: kin.split() for terrain, kin in VOCABULARY["families"].items()}
_WATERS = VOCABULARY["waters"].split()
_NOT_PLAINS = {*_WATERS, *VOCABULARY["snows"].split()}
CLASS_TERRAINS = VOCABULARY["classes"].split()
"""Terrains that only stand for their class. In `terrains`, one would bring in all of that class."""
# How a table comes to cover a terrain, the closest first.
_NAMED, _FAMILY, _KIND, _WATER, _REST = range(5)


class Claim(NamedTuple):
    """What a table's headings say."""

    use: Use
    when: When
    without: list[str]
    """The terrains that they leave out. With none named, they claim all the rest."""


def rivalries(use: Use, when: When) -> list[tuple[object, ...]]:
    """A key for all of a table's conditions but terrain, then keys for those that hold with it."""
    where = (
        use,
        when.settlement,
        frozenset(when.hexes),
        frozenset(when.regions),
        when.fire,
        frozenset(when.routes),
    )
    seasons = [frozenset(when.seasons), frozenset()]
    return [(*where, *moment) for moment in product(seasons, [when.time, None])]


def covered(claims: list[Claim], rules: Ruleset) -> list[list[str]]:
    """The `terrains` of each table's `when`."""
    has_plain = any("plain" in claim.when.terrains for claim in claims)
    reaches = [_reach(claim, has_plain, rules) for claim in claims]
    closest: dict[object, dict[str, int]] = defaultdict(dict)
    for (use, when, _), reach in zip(claims, reaches, strict=True):
        best = closest[rivalries(use, when)[0]]
        best |= {terrain: min(rank, best.get(terrain, rank)) for terrain, rank in reach.items()}
    found = []
    for (use, when, _), reach in zip(claims, reaches, strict=True):
        rivals = [closest[key] for key in rivalries(use, when)]
        # A kind's terrains match unlisted, and so yield to a closer table from another file too.
        listed = {terrain: rank for terrain, rank in reach.items() if rank != _KIND}
        kept = [t for t, rank in listed.items() if all(rank <= r.get(t, rank) for r in rivals)]
        found.append(kept or list(listed))
    return found


def _reach(claim: Claim, has_plain: bool, rules: Ruleset) -> dict[str, int]:
    named = claim.when.terrains
    reach = _family(named, rules)
    if has_plain and not set(named).isdisjoint(_WATERS):
        # Otherwise the other waters would fall to the plain's table, by their kind.
        reach |= {terrain: _WATER for terrain in _WATERS if terrain not in reach}
    if claim.without and not named:
        reach = {terrain: _REST for terrain in rules.terrains if terrain not in CLASS_TERRAINS}
    left_out = _family(claim.without, rules).keys() - named
    return {t: rank for t, rank in reach.items() if t in rules.terrains and t not in left_out}


def _family(named: Iterable[str], rules: Ruleset) -> dict[str, int]:
    ranks = dict.fromkeys(named, _NAMED)
    ranks |= {kin: _FAMILY for own in ranks for kin in _FAMILIES.get(own, ()) if kin not in ranks}
    of_kind = (terrain for terrain, ground in rules.grounds.items() if ground.kind in ranks)
    return ranks | {t: _KIND for t in of_kind if t not in ranks and t not in _NOT_PLAINS}
