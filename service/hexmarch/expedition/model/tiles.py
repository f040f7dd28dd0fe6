"""A session's map: whole in memory, or read from storage a few hexes at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from hexmarch.atlas.atlas import Atlas, Ways
from hexmarch.atlas.grid import Layout, col_row, on_grid
from hexmarch.atlas.maps import BLANK, Hex, Map, Route
from hexmarch.atlas.terrain_index import TerrainIndex
from hexmarch.expedition.model.layers import Entries, Layer

V = TypeVar("V")
_TILE_SIDE = 4
_LARGE_HEX = 2_000


@dataclass(frozen=True, slots=True)
class Outline:
    """What there is to know of a map without reading its hexes or its routes."""

    layout: Layout
    default_terrain: str | None
    has_hexes: bool
    has_routes: bool
    shortest_stretch: int | None


@lru_cache(maxsize=4096)
def tile_of(id: str) -> str:
    col, row = col_row(id)
    return f"~{col // _TILE_SIDE}.{row // _TILE_SIDE}"


def in_tiles(by_hex: Mapping[str, V]) -> dict[str, dict[str, V]]:
    tiles: dict[str, dict[str, V]] = {}
    for id, value in by_hex.items():
        tiles.setdefault(tile_of(id), {})[id] = value
    return tiles


def index_hexes(hexes: dict[str, Hex]) -> Entries:
    """Group hexes into tiles. A hex with much text is stored apart, with None in its tile."""
    large = {id: hex for id, hex in hexes.items() if _text_length(hex) > _LARGE_HEX}
    return {"hex_tiles": in_tiles(hexes | dict.fromkeys(large)), "large_hexes": large}


def _text_length(hex: Hex) -> int:
    return hex.key_length + len(hex.description or "")


class EditedAtlas(Atlas):
    """The map as it was given, with later edits laid over it."""

    def __init__(
        self,
        map: Map,
        routes: Callable[[], dict[str, Route]],
        edits: Layer[Hex],
        stored_index: Callable[[], TerrainIndex | None] = lambda: None,
    ) -> None:
        super().__init__(map)
        self._read_routes, self._stored_index = routes, stored_index
        self._edits = edits

    @property
    def routes(self) -> dict[str, Route]:
        return self._read_routes()

    def hex(self, id: str) -> Hex:
        return self._edits.get(id) or self._hexes.get(id) or Atlas.hex(self, id)

    def listed(self) -> dict[str, Hex]:
        edits = self._edits.all()
        return self._given() | edits if edits else self._given()

    def terrain_index(self) -> TerrainIndex:
        return self._terrain_index.with_hexes(self.layout, self._edits.all())

    @cached_property
    def _terrain_index(self) -> TerrainIndex:
        return self._stored_index() or TerrainIndex().with_hexes(self.layout, self._given())

    def _given(self) -> dict[str, Hex]:
        return self._hexes


class TiledAtlas(EditedAtlas):
    """Reads only the tiles that are asked about, so a large map costs what a small one does."""

    def __init__(
        self,
        outline: Outline,
        whole: Callable[[], Map],
        routes: Callable[[], dict[str, Route]],
        edits: Layer[Hex],
        stored_index: Callable[[], TerrainIndex | None],
        index: Mapping[str, Layer[Any]],
    ) -> None:
        bare = Map.model_construct(layout=outline.layout, default_terrain=outline.default_terrain)
        super().__init__(bare, routes, edits, stored_index)
        self.is_blank = not (outline.has_hexes or outline.default_terrain)
        self.shortest_stretch = outline.shortest_stretch
        self._outline, self._whole = outline, whole
        self._hex_tiles: Layer[dict[str, Hex | None]] = index["hex_tiles"]
        self._large_hexes: Layer[Hex] = index["large_hexes"]
        self._way_tiles: Layer[dict[str, Ways]] = index["way_tiles"]

    def hex(self, id: str) -> Hex:
        if edited := self._edits.get(id):
            return edited
        if self._outline.has_hexes and (tile := self._hex_tiles.get(tile_of(id))) and id in tile:
            return tile[id] or self._large_hexes.get(id) or BLANK
        return self.unlisted if on_grid(id) else BLANK

    def ways(self, id: str) -> Ways:
        tile = self._way_tiles.get(tile_of(id)) if self._outline.has_routes else None
        return tile.get(id, {}) if tile else {}

    def _given(self) -> dict[str, Hex]:
        return self._whole().hexes
