"""What the parties of a campaign share: the map, rules, tables, calendar and common map."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.entries import Epoch
from hexmarch.expedition.model.layer_table import (
    DOCUMENTS,
    LAYERS,
    PINNED,
    SHARED,
    WHOLE,
)
from hexmarch.expedition.model.layers import Entries, Layer, Overwritten, Source, step_key
from hexmarch.expedition.model.tiles import EditedAtlas, Outline, TiledAtlas, in_tiles, index_hexes
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.weather import Weather
from hexmarch.travel.own_tables import with_own_tables

_ONLY = step_key(0)
"""The key in a layer that has one small entry at most."""


class Land:
    """The shared data. A party changes it through its `World`, which commits or rolls back."""

    def __init__(self, source: Source | None = None) -> None:
        self.revision = 0
        """How many commands have changed the land."""
        self.overwritten: Overwritten = defaultdict(dict)
        self.layers: dict[str, Layer[Any]] = {
            name: Layer(name, source, self.overwritten) for name in sorted(SHARED)
        }
        self.evictable = [layer for name, layer in self.layers.items() if name not in PINNED]
        self.hexes: Layer[Hex] = self.layers["hexes"]
        """Hexes edited or named since the map was given."""
        self.stated_weather: Layer[Weather] = self.layers["stated_weather"]
        """By day: weather that the referee has set for every party, in place of the earlier."""
        self.common: Layer[Sighting] = self.layers["common"]
        self.common_news: Layer[tuple[str, ...]] = self.layers["common_news"]
        """For each addition to the common map, numbered from 1: the hexes that it changed."""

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
        edits = {id: edit.route for id, edit in self.layers["route_edits"].all().items()}
        return {id: route for id, route in (self._document("routes") | edits).items() if route}

    def given_route(self, id: str) -> Route | None:
        """The route with this id as the map first gave it, before any edit."""
        route: Route | None = self._document("routes").get(id)
        return route

    @cached_property
    def atlas(self) -> Atlas:
        terrain_index = partial(self._document, "terrain_index")
        if not (outline := self._document("outline")):
            return EditedAtlas(
                self._document("map"), lambda: self.routes, self.hexes, terrain_index
            )
        whole = partial(self._document, "map")
        return TiledAtlas(
            outline, whole, lambda: self.routes, self.hexes, terrain_index, self.layers
        )

    @property
    def epoch(self) -> Epoch | None:
        """The date and season that all parties follow. Format 1 has none until one is set."""
        epoch: Epoch | None = self.layers["epoch"].get(_ONLY)
        return epoch

    @epoch.setter
    def epoch(self, epoch: Epoch) -> None:
        self.layers["epoch"].put(_ONLY, epoch)

    @property
    def sight(self) -> int:
        """The sight of a party that sets out with none of its own."""
        return self.layers["sight"].get(_ONLY) or 0

    @sight.setter
    def sight(self, sight: int) -> None:
        self.layers["sight"].put(_ONLY, sight or None)

    @property
    def is_indexed(self) -> bool:
        return isinstance(self.atlas, TiledAtlas)

    def index_map(self) -> None:
        """Cut the map into tiles for `atlas` to read. Call it again when the routes change."""
        index: Entries = {}
        if not (outline := self._document("outline")):
            map: Map = self._document("map")
            index = index_hexes(map.hexes) | {"terrain_index": {WHOLE: Atlas(map).terrain_index()}}
            outline = Outline(
                map.layout,
                map.default_terrain,
                has_hexes=bool(map.hexes),
                has_routes=False,
                shortest_stretch=None,
            )
        roads = EditedAtlas(Map(), lambda: self.routes, self.hexes)
        index["way_tiles"] = dict.fromkeys(self.layers["way_tiles"].all()) | in_tiles(
            roads.stretches
        )
        outline = replace(
            outline, has_routes=bool(self.routes), shortest_stretch=roads.shortest_stretch
        )
        self.restore(index | {"outline": {WHOLE: outline}})

    def read_all_that_can_change(self) -> None:
        """Load every layer that a command can change, so that planning need not read one later."""
        for name, layer in self.layers.items():
            if not LAYERS[name].fixed:
                layer.get(WHOLE) if name in DOCUMENTS else layer.all()

    def set_documents(self, **values: Any) -> None:
        """Replace any of the `DOCUMENTS`, by name."""
        self.restore({layer: {WHOLE: value} for layer, value in values.items()})

    def restore(self, entries: Entries) -> None:
        """Write these entries, recording what they overwrite as any other change does."""
        for layer, values in entries.items():
            for key, value in values.items():
                self.layers[layer].put(key, value)
        self.drop_derived(entries)

    def drop_derived(self, changed: Entries) -> None:
        if not PINNED.isdisjoint(changed):
            for derived in "rules", "tables", "routes", "atlas":
                self.__dict__.pop(derived, None)

    def _document(self, layer: str) -> Any:
        return self.layers[layer].get(WHOLE)
