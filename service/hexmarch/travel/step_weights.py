"""The weight of each step in the search for a route: its cost, its risks and a tie-break."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from operator import attrgetter
from typing import Any

from hexmarch import budget, limits
from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.terrain_index import terrain_key
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.encounters import encounter_chance, is_due
from hexmarch.travel.navigation import base_chance
from hexmarch.travel.party import Conveyance
from hexmarch.travel.terrain import Passage, best_passage, from_the_water, ground_of, passage

POINT = 151_200
"""The weight of one travel point. Most numbers of miles divide it, and tie-breaks are far less."""
_WILD_TIE_BREAK = 2


class StepWeights:
    """Step weights for one party and one goal. A step that it may not take weighs `inf`."""

    def __init__(
        self,
        rules: Ruleset,
        atlas: Atlas,
        party: Conveyance,
        goal: str,
        safest: bool,
        open_hex: str | None,
    ) -> None:
        self._rules, self._atlas, self._party, self._safest = rules, atlas, party, safest
        self._goal, self._open_hex = goal, open_hex
        self._cache: dict[Any, float] = {}

    def least_possible(self) -> float:
        """A lower bound on the weight of any step, whatever the map's hexes are."""
        points, party = self._rules.points, self._party
        miles = min(self._atlas.shortest_stretch or points.hex_miles, points.hex_miles)
        is_paced = party.pace and not (party.boat or party.riding)
        least = self._rules.paces[party.pace or ""].cost if is_paced else 1
        return least * POINT * miles // points.basis

    def least_among(self, hexes: Iterable[Hex]) -> float:
        """The lightest step of a map that has only these kinds of hex."""
        rules, party, hexes = self._rules, self._party, list(hexes)
        own = min((hex.cost for hex in hexes if hex.cost), default=limits.COST)
        grounds = {rules.grounds[hex.terrain] for hex in hexes if hex.terrain}
        # Of grounds that cost a party alike, the cheapest will do.
        by_cost = sorted(grounds, key=attrgetter("cost"), reverse=True)
        alike = {(it.gallop, it.needs_boat): it for it in by_cost}.values()
        easiest = [replace(it, cost=min(it.cost, own)) for it in alike]
        weights: list[float] = [
            self._points(passage(rules, it, party)) + _WILD_TIE_BREAK for it in easiest
        ]
        if self._safest:
            weights = [self.of_wild(hex) for hex in hexes]
        for stretch in self._atlas.distinct_stretches():
            weights += [self._points(passage(rules, it, party, stretch)) for it in easiest]
        return min((weight for weight in weights if weight < inf), default=POINT)

    def always_varies(self, end: str) -> bool:
        """Whether a step into `end` can differ from `of_wild` even where it has no route."""
        return self._party.boat or end == self._open_hex

    def of_wild(self, hex: Hex) -> float:
        """The weight of entering `hex` by no route. For a boat, this is only a lower bound."""
        if (weight := self._cache.get(kind := terrain_key(hex))) is None:
            budget.spend()
            ground = ground_of(rules := self._rules, hex)
            way = best_passage(rules, ground, self._party, (), afloat=True) if ground else None
            weight = self._cache[kind] = self._weigh(way, hex)
        return weight

    def of_step(self, start: str, end: str, hex: Hex) -> float:
        """The weight of the step from `start` into `end`, whose contents are `hex`."""
        if self.always_varies(end):
            return self._compute(start, end, hex)
        if not (stretches := self._atlas.between(start, end)):
            return self.of_wild(hex)
        if (weight := self._cache.get(kind := (terrain_key(hex), stretches))) is None:
            weight = self._cache[kind] = self._compute(start, end, hex)
        return weight

    def _compute(self, start: str, end: str, hex: Hex) -> float:
        rules, atlas, party = self._rules, self._atlas, self._party
        if (ground := ground_of(rules, hex)) is None:
            return inf
        left = ground_of(rules, atlas.hex(start)) if party.boat else None
        if afloat := left is not None and left.needs_boat:
            ground = from_the_water(ground, atlas.leaving(end))
        way = best_passage(rules, ground, party, atlas.between(start, end), afloat=afloat)
        if end == self._open_hex:
            way.barred = None
        elif party.boat and not way.by_water and end != self._goal:
            # A boat that lands can only go back.
            return inf
        return self._weigh(way, hex)

    def _points(self, way: Passage) -> int:
        """The weight of `way`'s cost before rounding, since fractions carry over along a route."""
        return way.cost * POINT - way.surplus * POINT // self._rules.points.basis

    def _weigh(self, way: Passage | None, hex: Hex) -> float:
        if way is None or way.barred:
            return inf
        danger = self._danger(way, hex) if self._safest else 0
        return self._points(way) * (1 + danger) + self._tie_break(way)

    def _tie_break(self, way: Passage) -> int:
        """A tie-break: at equal cost a road is better than a track, and a track than the wild."""
        if way.way == "wild":
            return _WILD_TIE_BREAK
        return 1 if base_chance(self._rules, way.ground, way.way, None) else 0

    def _danger(self, way: Passage, hex: Hex) -> int:
        """A day's risks as a multiplier of cost, so large that cost alone only breaks ties."""
        rules, ground = self._rules, way.ground
        risk = 0.0
        if meeting := encounter_chance(rules, ground, hex.population, way.way):
            checks = sum(is_due(rules, time, ground, 1) for time in rules.times)
            risk += meeting.chance.x / meeting.chance.sides * checks
        if lost := base_chance(rules, ground, way.way, "river" if way.along_river else None):
            risk += lost.chance.x / lost.chance.sides
        return round(risk * 600) * 1000
