"""The cheapest way that a party may legally take."""

from collections.abc import Collection
from dataclasses import replace
from heapq import heapify, heappop, heappush
from math import inf
from operator import attrgetter
from typing import Any

from hexmarch import budget, limits
from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.grid import (
    axial_steps,
    col_row,
    from_axial,
    hex_id,
    neighbours,
    steps_apart,
    to_axial,
)
from hexmarch.atlas.maps import Hex
from hexmarch.errors import Refusal
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.encounters import encounter_chance, is_due
from hexmarch.travel.navigation import base_chance
from hexmarch.travel.party import Conveyance
from hexmarch.travel.terrain import Passage, best_passage, from_the_water, ground_of, passage

# A hex's axial coordinates packed in one integer, so that a neighbour is one addition away.
_SPAN = 1 << 16
_MIDDLE = _SPAN // 2
_POINT = 151_200
"""What a travel point weighs: most numbers of miles divide it, and `_doubt` is far less."""
_WILD_DOUBT = 2
_SHORT_SEARCH = 500
"""A search of fewer hexes than this is not worth a survey of the whole map."""
_going = attrgetter(
    "terrain",
    "population",
    "cost",
    "lost_chance",
    "encounter_chance",
    "mounts",
    "vehicles",
    "impassable",
)
"""Hexes that agree in these are alike to a traveller."""


class Wayfinder:
    """Finds the way to one goal from anywhere.

    It is an A* search backward from the goal that can be taken up again, so a party that strays
    costs only the few more hexes that it needs.
    """

    def __init__(
        self,
        rules: Ruleset,
        atlas: Atlas,
        party: Conveyance,
        start: str,
        goal: str,
        safest: bool = False,
        open_hex: str | None = None,
    ) -> None:
        """The party may enter `open_hex`, whatever bars it."""
        self._rules, self._atlas, self._party, self._safest = rules, atlas, party, safest
        self._start, self._goal, self._open_hex = self._key(start), goal, open_hex
        hex_miles = rules.points.hex_miles
        self._least: float = (
            _POINT * min(atlas.shortest_stretch or hex_miles, hex_miles) // hex_miles
        )
        """No step weighs less, which keeps the search's guesses from overshooting."""
        self._searched = 0
        self._steps = [(dq * _SPAN + dr, dq, dr) for dq, dr in axial_steps(atlas.layout)]
        self._wild: dict[Any, float] = {}
        self._best: dict[int, float] = {self._key(goal): 0}
        self._closed: set[int] = set()
        self._frontier = [self._ranked(self._key(goal))]
        self._choices: dict[tuple[str, int, str | None, Collection[int]], str] = {}

    def next_hex(
        self, start: str, credit: int = 0, toward: str | None = None, faces: Collection[int] = ()
    ) -> str:
        """The first step, by one of `faces` if any are given. Refused with `no_route`.

        `credit` counts toward the hex `toward`, or with none given toward any.
        """
        question = (start, 0, None, faces) if self._safest else (start, credit, toward, faces)
        if question not in self._choices:
            self._choices[question] = self._choose(*question)
        return self._choices[question]

    def _choose(self, start: str, credit: int, toward: str | None, faces: Collection[int]) -> str:
        here, goal = self._key(start), self._key(self._goal)
        options, reachable = [], self._search(here)
        for face, end in enumerate(neighbours(self._atlas.layout, start) if reachable else ()):
            there = here + self._steps[face][0]
            paid = credit if toward in (None, end) else 0
            if faces:
                known = face in faces and self._weight(start, end) < inf and self._search(there)
            else:
                # Credit can make a hex the best that the search has had no reason to reach.
                known = self._search(there, self._best[here]) if paid else there in self._closed
            if known:
                total = max(self._weight(start, end) - paid * _POINT, 0) + self._best[there]
                options.append((total, _apart(there, goal)[1], face, end))
        if not options:
            raise no_route(start, self._goal)
        return min(options)[-1]

    def _search(self, wanted: int, under: float = inf) -> bool:
        """Search until the cost from `wanted` is known, or is known not to be `under` this."""
        frontier, closed, best, wilds = self._frontier, self._closed, self._best, self._wild
        layout, ways, hex_at = self._atlas.layout, self._atlas.ways, self._atlas.hex
        steps, by_boat, least, known = self._steps, self._party.boat, self._least, best.get
        (start_q, start_r), open_hex = divmod(self._start, _SPAN), self._open_hex
        to_start = _apart(wanted, self._start)[0]
        while wanted not in closed:
            if not frontier or frontier[0][0] >= under + to_start * least:
                return False
            if self._searched >= limits.SEARCHED_HEXES:
                raise Refusal("no_route", f"No way was found among {self._searched:,} hexes.")
            key = heappop(frontier)[2]
            if key in closed:
                continue
            closed.add(key)
            q, r = divmod(key, _SPAN)
            end = hex_id(*from_axial(layout, q - _MIDDLE, r - _MIDDLE))
            hex = hex_at(end)
            if not hex.terrain and end != open_hex:
                continue
            self._searched += 1
            if not self._searched % 16:
                budget.spend(16)
            if self._searched == _SHORT_SEARCH:
                least = self._sharpen_guesses()
            # Off any route and on land, a hex costs the same from every side.
            by_side = by_boat or ways(end) or end == open_hex
            starts = iter(neighbours(layout, end)) if by_side else None
            total = best[key] + (wilds.get(_going(hex)) or self._wild_weight(hex))
            q, r = q - start_q, r - start_r
            for step, dq, dr in steps:
                if starts:
                    total = best[key] + self._weight(next(starts), end)
                if total < known(other := key + step, inf):
                    best[other] = total
                    # This is `_ranked`, written out because the time is all spent here.
                    dq, dr = q + dq, r + dr
                    away = steps_apart(dq, dr)
                    heappush(frontier, (total + away * least, dq * dq + dq * dr + dr * dr, other))
        return True

    def _ranked(self, key: int) -> tuple[float, int, int]:
        """Of equal ways, try the one that has come furthest and lies straightest."""
        steps, as_the_crow_flies = _apart(key, self._start)
        return self._best[key] + steps * self._least, as_the_crow_flies, key

    def _sharpen_guesses(self) -> float:
        """Find the lightest step that this map has, and rank what is waiting again by that."""
        rules, atlas = self._rules, self._atlas
        hexes = [Hex(terrain=atlas.default_terrain), *atlas.listed().values()]
        terrains = {hex.terrain for hex in hexes}
        grounds = (rules.grounds[terrain] for terrain in terrains if terrain)
        easiest = min(grounds, key=attrgetter("cost"))
        easiest = replace(easiest, cost=min([easiest.cost, *(h.cost for h in hexes if h.cost)]))
        weights: list[float] = [easiest.cost * _POINT + _WILD_DOUBT]
        if self._safest:
            unlike = dict(zip(map(_going, hexes), hexes, strict=True)).values()
            weights = [self._wild_weight(hex) for hex in unlike]
        stretches = atlas.unlike_stretches()
        weights += [self._points(passage(rules, easiest, self._party, s)) for s in stretches]
        self._least = min((weight for weight in weights if weight < inf), default=_POINT)
        self._frontier[:] = {self._ranked(key) for _, _, key in self._frontier}
        heapify(self._frontier)
        return self._least

    def _wild_weight(self, hex: Hex) -> float:
        """For a boat, the least that it can be."""
        ground = ground_of(self._rules, hex)
        way = best_passage(self._rules, ground, self._party, (), afloat=True) if ground else None
        weight = self._wild[_going(hex)] = self._weigh(way, hex)
        return weight

    def _weight(self, start: str, end: str) -> float:
        rules, atlas, hex = self._rules, self._atlas, self._atlas.hex(end)
        stretches = atlas.between(start, end)
        if not (stretches or self._party.boat or end == self._open_hex):
            return self._wild.get(_going(hex)) or self._wild_weight(hex)
        ground, left = ground_of(rules, hex), ground_of(rules, atlas.hex(start))
        afloat = left is not None and left.needs_boat
        if ground is None:
            return inf
        if afloat and self._party.boat:
            ground = from_the_water(ground, atlas.leaving(end))
        way = best_passage(rules, ground, self._party, stretches, afloat=afloat)
        if end == self._open_hex:
            way.barred = None
        elif self._party.boat and not way.by_water and end != self._goal:
            # A boat that lands can only go back.
            return inf
        return self._weigh(way, hex)

    def _points(self, way: Passage) -> int:
        """Its cost before rounding, since fractions carry over along a route."""
        return way.cost * _POINT - way.surplus * _POINT // self._rules.points.hex_miles

    def _weigh(self, way: Passage | None, hex: Hex) -> float:
        if way is None or way.barred:
            return inf
        danger = self._danger(way, hex) if self._safest else 0
        return self._points(way) * (1 + danger) + self._doubt(way)

    def _doubt(self, way: Passage) -> int:
        """At the same cost a road is better than a track, and a track than the wild."""
        if way.way == "wild":
            return _WILD_DOUBT
        return 1 if base_chance(self._rules, way.ground, way.way, None) else 0

    def _danger(self, way: Passage, hex: Hex) -> int:
        """The day's risks for each point spent, so heavy that points alone only break ties."""
        rules, ground = self._rules, way.ground
        meeting = encounter_chance(rules, ground, hex.population)
        risk = meeting.x / meeting.sides * sum(is_due(rules, t, ground, 1) for t in rules.times)
        if lost := base_chance(rules, ground, way.way, None):
            risk += lost.x / lost.sides
        return round(risk * 600) * 1000

    def _key(self, id: str) -> int:
        q, r = to_axial(self._atlas.layout, *col_row(id))
        return (q + _MIDDLE) * _SPAN + r + _MIDDLE


def no_route(start: str, goal: str) -> Refusal:
    return Refusal("no_route", f"The party knows of no way from {start} to {goal}.")


def _apart(one: int, other: int) -> tuple[int, int]:
    """The steps between two hexes, and the square of the straight line."""
    dq, dr = one // _SPAN - other // _SPAN, one % _SPAN - other % _SPAN
    return steps_apart(dq, dr), dq * dq + dq * dr + dr * dr
