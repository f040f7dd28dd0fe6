"""Changes to a map, as callers write them."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from hexmarch import limits
from hexmarch.atlas.grid import HexKey
from hexmarch.atlas.maps import BLANK, EACH_HEX_ONCE, Feature, Hex, Route
from hexmarch.atlas.plugin_data import PluginData
from hexmarch.fields import Flag, Id, Input, Name, Text
from hexmarch.rules.terrain import Cost, MountLimit, Pips


class HexPatch(Input):
    """The fields of a `Hex` to change. One that is left out is kept, and null clears one."""

    terrain: Id | None = None
    name: Name | None = None
    description: Text | None = None
    notes: Text | None = None
    data: PluginData | None = None
    features: Annotated[tuple[Feature, ...], Field(max_length=limits.HEX_FEATURES)] | None = None
    """The whole list. A feature that was there before stays found, if it was."""
    region: Name | None = None
    population: Id | None = None
    settlement: Flag | None = None
    landmark: Flag | None = None
    cost: Cost | None = None
    lost_chance: Pips | None = None
    encounter_chance: Pips | None = None
    mounts: MountLimit | None = None
    vehicles: Flag | None = None
    impassable: Flag | None = None
    assumed: Flag | None = None

    @classmethod
    def between(cls, old: Hex, new: Hex) -> Self:
        """The patch that makes `old` into `new`."""
        changed = {
            name: it for name in _HEX_FIELDS if (it := getattr(new, name)) != getattr(old, name)
        }
        return cls(
            **{name: None if it == getattr(BLANK, name) else it for name, it in changed.items()}
        )

    @property
    def changes(self) -> dict[str, Any]:
        """The new value of each field that was sent."""
        sent = {name: getattr(self, name) for name in self.model_fields_set & _HEX_FIELDS}
        return {name: getattr(BLANK, name) if it is None else it for name, it in sent.items()}


_HEX_FIELDS = frozenset(HexPatch.model_fields)
HexPatches = Annotated[dict[HexKey, HexPatch], Field(max_length=limits.MAP_HEXES), EACH_HEX_ONCE]


class MapPatch(Input):
    """Changes to hexes and routes, which are all made or none."""

    hexes: HexPatches = Field({})
    """A hex that the map lacks is added."""
    routes: list[Route] = Field(default=[], max_length=limits.MAP_ROUTES)
    """Routes to add. One with the `id` of another replaces it, and one with none is numbered."""
    remove_routes: list[Name] = Field(default=[], max_length=limits.MAP_ROUTES)
    """The ids of routes to take off the map first."""
    merge: Flag = False
    """Lay the hexes on the map as a key: features are added to, field by field, and whatever the
    map or the key hides ends up hidden."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.hexes or self.routes or self.remove_routes):
            raise ValueError("Give hexes, routes or remove_routes.")
        return self
