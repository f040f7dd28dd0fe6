"""The terrains that a table covers: those it names, and related ones with no closer table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from hexmarch.atlas.tables import Use, When
from hexmarch.imports.tables.usage.headings import VOCABULARY
from hexmarch.rules.ruleset import Ruleset

_FAMILIES = {terrain: kin.split() for terrain, kin in VOCABULARY["families"].items()}
_NOT_PLAINS = VOCABULARY["not_plains"].split()
CLASS_TERRAINS = VOCABULARY["classes"].split()
"""Terrains named after a class. Listing one in `when.terrains` would match the whole class."""
# The ranks of the ways in which a table can cover a terrain. The lowest rank wins.
_NAMED, _FAMILY, _KIND, _REST = range(4)


class Claim(NamedTuple):
    """The use and conditions that one table's headings give it."""

    use: Use
    when: When
    part: str
    without: list[str]
    """The terrains that the headings exclude. If they name no others, the table gets the rest."""


def condition_keys(use: Use, when: When, part: str) -> list[object]:
    """Keys for finding rival tables: the conditions but terrain, then with any season or time."""
    places = frozenset(when.hexes), frozenset(when.regions), frozenset(when.routes)
    where = (use, part, when.settlement, when.fire, *places)
    seasons = [frozenset(when.seasons), frozenset()]
    return [(*where, *moment) for moment in product(seasons, [when.time, None])]


def unbeaten(keys: list[list[object]], ranks: list[dict[str, int]]) -> list[list[str]]:
    """For each table's `condition_keys` and ranked terrains, those where no rival ranks lower."""
    lowest: dict[object, dict[str, int]] = defaultdict(dict)
    for (key, *_), own in zip(keys, ranks, strict=True):
        lowest[key] |= {t: min(rank, lowest[key].get(t, rank)) for t, rank in own.items()}
    return [
        [t for t, rank in own.items() if all(rank <= lowest[key].get(t, rank) for key in rivals)]
        for rivals, own in zip(keys, ranks, strict=True)
    ]


def covered_terrains(claims: list[Claim], rules: Ruleset) -> Iterator[dict[str, list[str]]]:
    """For each claim, the `terrains` and `except_terrains` of its table's `when`."""
    ranks = [_terrain_ranks(claim, rules) for claim in claims]
    keys = [condition_keys(claim.use, claim.when, claim.part) for claim in claims]
    for own, won in zip(ranks, unbeaten(keys, ranks), strict=True):
        # Terrains that match by kind need no listing. Left out, they yield to any closer table.
        named = [terrain for terrain, rank in own.items() if rank != _KIND]
        listed = [terrain for terrain in named if terrain in won] or named
        of_kind = (terrain for terrain, ground in rules.grounds.items() if ground.kind in listed)
        left_out = [it for it in of_kind if it not in own and it not in CLASS_TERRAINS]
        yield {"terrains": listed, "except_terrains": left_out}


def _terrain_ranks(claim: Claim, rules: Ruleset) -> dict[str, int]:
    named = claim.when.terrains
    reach = _family(named, rules)
    if claim.without and not named:
        reach = {terrain: _REST for terrain in rules.terrains if terrain not in CLASS_TERRAINS}
    left_out = _family(claim.without, rules).keys() - named
    return {t: rank for t, rank in reach.items() if t in rules.terrains and t not in left_out}


def _family(named: Iterable[str], rules: Ruleset) -> dict[str, int]:
    ranks = dict.fromkeys(named, _NAMED)
    ranks |= {kin: _FAMILY for own in ranks for kin in _FAMILIES.get(own, ()) if kin not in ranks}
    of_kind = (terrain for terrain, ground in rules.grounds.items() if ground.kind in ranks)
    return ranks | {t: _KIND for t in of_kind if t not in ranks and t not in _NOT_PLAINS}
