"""All of a session that is too big for its snapshot: the map, the rules and what is explored.

It is held as layers of entries. A command reads only the entries that it needs and notes what it
overwrites, so its cost does not grow with the campaign, and undo puts back exactly what was there.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.grid import HexKey
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables
from hexmarch.expedition.model.chart import Correction, Footstep, Sighting
from hexmarch.expedition.model.layers import Entries, Layer, Source
from hexmarch.fields import Name, Text
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.own_tables import with_own_tables

ENTRY_TYPES: dict[str, Any] = {
    "map": Map,
    "routes": dict[Name, Route],
    "rules": Ruleset,
    "tables": Tables,
    "hexes": Hex,
    "found": tuple[Name, ...],
    "corrections": Correction,
    "astray": Footstep,
    "met": str,
    "chart": Sighting,
    "notes": Text,
    "trail": HexKey,
}
DOCUMENTS = frozenset({"map", "routes", "rules", "tables"})
"""Layers that hold one large value, under the key `WHOLE`, and seldom change."""
WHOLE = ""
BY_STEP = frozenset({"astray", "met", "trail"})
"""Layers keyed by `step_key`. The rest are keyed by hex."""


def step_key(step: int) -> str:
    """The key of a numbered entry, padded so that keys sort as numbers do."""
    return f"#{step:09}"


@dataclass(frozen=True, slots=True)
class PlayersMap:
    """The layers that players may see."""

    chart: Layer[Sighting]
    notes: Layer[str]
    trail: Layer[str]


class _EditedAtlas(Atlas):
    def __init__(self, map: Map, routes: dict[str, Route], edits: Layer[Hex]) -> None:
        super().__init__(map)
        self.routes = routes
        self._edits = edits

    def hex(self, id: str) -> Hex:
        return self._edits.get(id) or Atlas.hex(self, id)

    def listed(self) -> dict[str, Hex]:
        edits = self._edits.all()
        return super().listed() | edits if edits else super().listed()


class World:
    def __init__(self, source: Source | None = None) -> None:
        self._overwritten: Entries = {}
        self.layers: dict[str, Layer[Any]] = {
            name: Layer(name, source, self._overwritten) for name in ENTRY_TYPES
        }
        self.hexes: Layer[Hex] = self.layers["hexes"]
        """Hexes edited or named since the map was given."""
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
        return with_own_tables(self.referees_tables)

    @property
    def referees_tables(self) -> Tables:
        tables: Tables = self._document("tables")
        return tables

    @cached_property
    def atlas(self) -> Atlas:
        return _EditedAtlas(self._document("map"), self._document("routes"), self.hexes)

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
            copy.layers[name].loaded = (
                {WHOLE: layer.get(WHOLE)} if name in DOCUMENTS else layer.all()
            )
        return copy

    def entries_loaded(self) -> int:
        return sum([len(layer.loaded) for layer in self.layers.values()])

    def forget(self) -> None:
        """Let go of the entries that are cheap to read again."""
        for name, layer in self.layers.items():
            if name not in DOCUMENTS:
                layer.forget()

    def _document(self, layer: str) -> Any:
        return self.layers[layer].get(WHOLE)

    def _drop_derived(self, changed: Entries) -> None:
        if not DOCUMENTS.isdisjoint(changed):
            for derived in "rules", "tables", "atlas":
                self.__dict__.pop(derived, None)
