"""All of a session that is too big for its snapshot: the map, the rules and what is explored.

It is held as layers of entries. A command reads only the entries that it needs and notes what it
overwrites, so its cost does not grow with the campaign, and undo puts back exactly what was there.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from hexmarch.atlas.atlas import Atlas, Ways
from hexmarch.atlas.grid import HexKey
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables
from hexmarch.expedition.model.chart import Correction, Footstep, Sighting
from hexmarch.expedition.model.layers import Entries, Layer, Source
from hexmarch.expedition.model.tiles import EditedAtlas, Outline, TiledAtlas, in_tiles, index_hexes
from hexmarch.fields import Name, Text
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.own_tables import with_own_tables


@dataclass(frozen=True, slots=True)
class RouteEdit:
    """A route that replaces the one of its id, or None for one that has been taken away."""

    route: Route | None


ENTRY_TYPES: dict[str, Any] = {
    "map": Map,
    "routes": dict[Name, Route],
    "rules": Ruleset,
    "tables": Tables,
    "outline": Outline,
    "hex_tiles": dict[str, Hex | None],
    "large_hexes": Hex,
    "way_tiles": dict[str, Ways],
    "route_edits": RouteEdit,
    "hexes": Hex,
    "found": tuple[Name, ...],
    "corrections": Correction,
    "astray": Footstep,
    "met": str,
    "chart": Sighting,
    "notes": Text,
    "trail": HexKey,
}
DOCUMENTS = frozenset({"map", "routes", "rules", "tables", "outline"})
"""Layers that hold one large value, under the key `WHOLE`, and seldom change."""
WHOLE = ""
INDEXES = frozenset({"outline", "hex_tiles", "large_hexes", "way_tiles"})
"""Layers that `index_map` works out from the others. Neither undo nor an export holds them."""
LASTING = DOCUMENTS | INDEXES | {"route_edits"}
"""Layers that only the referee's edits change, and so are worth keeping in memory."""
BY_STEP = frozenset({"astray", "met", "trail"})
"""Layers keyed by `step_key`. Route edits are keyed by id, tiles by tile, the rest by hex."""


def step_key(step: int) -> str:
    """The key of a numbered entry, padded so that keys sort as numbers do."""
    return f"#{step:09}"


@dataclass(frozen=True, slots=True)
class PlayersMap:
    """The layers that players may see."""

    chart: Layer[Sighting]
    notes: Layer[str]
    trail: Layer[str]


class World:
    def __init__(self, source: Source | None = None) -> None:
        self._overwritten: Entries = {}
        self.layers: dict[str, Layer[Any]] = {
            name: Layer(name, source, self._overwritten) for name in ENTRY_TYPES
        }
        self._passing = [layer for name, layer in self.layers.items() if name not in LASTING]
        self.hexes: Layer[Hex] = self.layers["hexes"]
        """Hexes edited or named since the map was given."""
        self.route_edits: Layer[RouteEdit] = self.layers["route_edits"]
        self.found: Layer[tuple[str, ...]] = self.layers["found"]
        self.corrections: Layer[Correction] = self.layers["corrections"]
        self.astray: Layer[Footstep] = self.layers["astray"]
        self.met: Layer[str] = self.layers["met"]
        self.players = PlayersMap(self.layers["chart"], self.layers["notes"], self.layers["trail"])

    @cached_property
    def rules(self) -> Ruleset:
        rules: Ruleset = self._document("rules")
        return rules

    @cached_property
    def tables(self) -> TableSet:
        return with_own_tables(self.rules, self.referees_tables)

    @property
    def referees_tables(self) -> Tables:
        tables: Tables = self._document("tables")
        return tables

    @cached_property
    def routes(self) -> dict[str, Route]:
        edits = {id: edit.route for id, edit in self.route_edits.all().items()}
        return {id: route for id, route in (self._document("routes") | edits).items() if route}

    @cached_property
    def atlas(self) -> Atlas:
        if not (outline := self._document("outline")):
            return EditedAtlas(self._document("map"), lambda: self.routes, self.hexes)
        whole = partial(self._document, "map")
        return TiledAtlas(outline, whole, lambda: self.routes, self.hexes, self.layers)

    @property
    def is_indexed(self) -> bool:
        return isinstance(self.atlas, TiledAtlas)

    def index_map(self) -> None:
        """Cut the map into tiles for `atlas` to read. Call it again when the routes change."""
        index: Entries = {}
        if not (outline := self._document("outline")):
            map: Map = self._document("map")
            index = index_hexes(map.hexes)
            outline = Outline(map.layout, map.default_terrain, bool(map.hexes), False, None)
        roads = EditedAtlas(Map(), lambda: self.routes, self.hexes)
        index["way_tiles"] = dict.fromkeys(self.layers["way_tiles"].all()) | in_tiles(
            roads.stretches
        )
        outline = replace(
            outline, has_routes=bool(self.routes), shortest_stretch=roads.shortest_stretch
        )
        self.restore(index | {"outline": {WHOLE: outline}})

    def set_documents(self, **values: Any) -> None:
        """Replace any of the `DOCUMENTS`, by name."""
        self.restore({layer: {WHOLE: value} for layer, value in values.items()})

    def restore(self, entries: Entries) -> None:
        """Write these entries, as a change like any other."""
        for layer, values in entries.items():
            for key, value in values.items():
                self.layers[layer].put(key, value)
        self._drop_derived(entries)

    def commit(self) -> Entries:
        """Keep the changes made since the last call, and return what they overwrote."""
        overwritten = dict(self._overwritten)
        self._overwritten.clear()
        return overwritten

    def rollback(self) -> None:
        """Drop the changes made since the last `commit`."""
        overwritten = self.commit()
        for layer, values in overwritten.items():
            self.layers[layer].loaded.update(values)
        self._drop_derived(overwritten)

    def detached(self) -> "World":
        """A copy that holds every entry itself, for long work outside a transaction."""
        copy = World()
        for name, layer in self.layers.items():
            if name not in INDEXES:
                whole = name in DOCUMENTS
                copy.layers[name].loaded = {WHOLE: layer.get(WHOLE)} if whole else layer.all()
        return copy

    def entries_loaded(self) -> int:
        return sum([len(layer.loaded) for layer in self._passing])

    def forget(self) -> None:
        """Let go of the entries that are cheap to read again."""
        for layer in self._passing:
            layer.forget()

    def _document(self, layer: str) -> Any:
        return self.layers[layer].get(WHOLE)

    def _drop_derived(self, changed: Entries) -> None:
        if not LASTING.isdisjoint(changed):
            for derived in "rules", "tables", "routes", "atlas":
                self.__dict__.pop(derived, None)
