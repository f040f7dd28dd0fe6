"""A map in play: what lies in each hex, and what joins it to the next."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from hexmarch import budget
from hexmarch.atlas.grid import Layout, on_grid
from hexmarch.atlas.maps import BLANK, Hex, Map, Route
from hexmarch.atlas.terrain_index import TerrainIndex
from hexmarch.rules.terrain import RouteKind


class Stretch(NamedTuple):
    """A route from one hex to the next."""

    kind: RouteKind
    miles: int | None = None
    overgrown: bool = False
    upstream: bool = False


Ways = dict[str, tuple[Stretch, ...]]
"""The routes out of one hex, by the hex entered."""
_NO_WAYS: Ways = {}


class Atlas:
    def __init__(self, map: Map) -> None:
        self.layout: Layout = map.layout
        self.default_terrain = map.default_terrain
        self._hexes = map.hexes
        self._routes = map.routes_by_id
        self.is_blank = not (map.hexes or map.default_terrain)
        """The session was begun with no map."""
        self.unlisted = Hex(terrain=map.default_terrain)

    @property
    def routes(self) -> dict[str, Route]:
        return self._routes

    def hex(self, id: str) -> Hex:
        """What is in a hex. Its terrain is None if the map does not say."""
        return self._hexes.get(id) or (self.unlisted if on_grid(id) else BLANK)

    def listed(self) -> dict[str, Hex]:
        """Every hex that the map names."""
        return self._hexes

    def terrain_index(self) -> TerrainIndex:
        """A compact index of the listed hexes' terrain, one character for each hex."""
        return self._terrain_index

    @cached_property
    def _terrain_index(self) -> TerrainIndex:
        return TerrainIndex().with_hexes(self.layout, self._hexes)

    def on_routes(self) -> set[str]:
        """The ids of every hex that a route leaves, and perhaps of some others."""
        return {id for route in self.routes.values() for id in route.hexes}

    @cached_property
    def stretches(self) -> dict[str, Ways]:
        """The routes out of every hex of the map, by the id of the hex that they leave."""
        found: dict[str, Ways] = {}
        for route in self.routes.values():
            budget.spend(len(route.hexes))
            for index, (upper, lower) in enumerate(pairwise(route.hexes)):
                miles = route.miles[index] if route.miles else None
                for start, end in (upper, lower), (lower, upper):
                    upstream = route.kind == "river" and start == lower
                    stretch = Stretch(route.kind, miles, route.overgrown, upstream)
                    ways = found.setdefault(start, {})
                    if stretch not in ways.get(end, ()):
                        ways[end] = (*ways.get(end, ()), stretch)
        return found

    @cached_property
    def shortest_stretch(self) -> int | None:
        """The miles of the shortest stretch that states its length; None if none does."""
        return min(
            (min(route.miles) for route in self.routes.values() if route.miles), default=None
        )

    def ways(self, id: str) -> Ways:
        return self.stretches.get(id, _NO_WAYS)

    def between(self, start: str, end: str) -> tuple[Stretch, ...]:
        return self.ways(start).get(end, ())

    def leaving(self, id: str) -> Iterator[Stretch]:
        """The routes out of a hex, whichever way they go."""
        return chain.from_iterable(self.ways(id).values())

    def distinct_stretches(self) -> set[Stretch]:
        """The map's stretches of route, with those that are alike given only once."""
        return {
            Stretch(route.kind, miles, route.overgrown, upstream)
            for route in self.routes.values()
            for miles in (set(route.miles) if route.miles else {None})
            for upstream in (False, route.kind == "river")
        }

    def as_map(self) -> Map:
        return Map.model_construct(
            layout=self.layout,
            default_terrain=self.default_terrain,
            hexes=self.listed(),
            routes=[route.model_copy(update={"id": id}) for id, route in self.routes.items()],
        )
