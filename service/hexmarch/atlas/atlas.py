"""A map in play: what lies in each hex, and what joins it to the next."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from hexmarch.atlas.grid import Layout, on_grid
from hexmarch.atlas.maps import BLANK, Hex, Map, Route
from hexmarch.rules.terrain import RouteKind


class Stretch(NamedTuple):
    """A route from one hex to the next."""

    kind: RouteKind
    miles: int | None = None
    overgrown: bool = False
    upstream: bool = False


class Atlas:
    def __init__(self, map: Map) -> None:
        self.layout: Layout = map.layout
        self.default_terrain = map.default_terrain
        self._hexes = map.hexes
        self.routes: dict[str, Route] = map.routes_by_id
        self.is_blank = not (map.hexes or map.default_terrain)
        """The session was begun with no map."""
        self._unlisted = Hex(terrain=map.default_terrain)

    def hex(self, id: str) -> Hex:
        """What is in a hex. Its terrain is None if the map does not say."""
        return self._hexes.get(id) or (self._unlisted if on_grid(id) else BLANK)

    def listed(self) -> dict[str, Hex]:
        """Every hex that the map names."""
        return self._hexes

    @cached_property
    def stretches(self) -> dict[str, dict[str, tuple[Stretch, ...]]]:
        """By the hex left, then the hex entered."""
        found: dict[str, dict[str, tuple[Stretch, ...]]] = {}
        for route in self.routes.values():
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
        """In miles, of those that have a length of their own."""
        return min(
            (min(route.miles) for route in self.routes.values() if route.miles), default=None
        )

    def between(self, start: str, end: str) -> tuple[Stretch, ...]:
        ways = self.stretches.get(start)
        return ways.get(end, ()) if ways else ()

    def leaving(self, id: str) -> Iterator[Stretch]:
        """The routes out of a hex, whichever way they go."""
        return chain.from_iterable(self.stretches.get(id, {}).values())

    def as_map(self) -> Map:
        return Map.model_construct(
            layout=self.layout,
            default_terrain=self.default_terrain,
            hexes=self.listed(),
            routes=[route.model_copy(update={"id": id}) for id, route in self.routes.items()],
        )
