"""Every layer, declared once: what its entries are, whose they are, and how they are kept."""

from dataclasses import dataclass
from typing import Any, Literal

from hexmarch.atlas.atlas import Ways
from hexmarch.atlas.grid import HexKey
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.atlas.tables import Tables
from hexmarch.atlas.terrain_index import TerrainIndex
from hexmarch.expedition.model.chart import (
    Correction,
    Footstep,
    HeardOf,
    Notes,
    Sighting,
    StrayNote,
)
from hexmarch.expedition.model.entries import Epoch, RouteEdit, Whereabouts
from hexmarch.expedition.model.tiles import Outline
from hexmarch.fields import Count, Name
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.sight import Sight
from hexmarch.rules.weather import Weather

WHOLE = ""
"""The key of a document: a layer that holds one large value."""


@dataclass(frozen=True, slots=True)
class LayerSpec:
    owner: Literal["land", "party", "published"]
    """Whose entries these are. A published layer is a party's own, but others can look it up."""
    keyed_by: Literal["whole", "tile", "hex", "number", "name", "text"]
    """What the keys are. A `number` key is made by `step_key`."""
    entry: Any
    """The type of each value."""
    derived: bool = False
    """The layer is worked out from others, so neither undo nor an export holds it."""
    pinned: bool = False
    """Only the referee's edits change the layer, so it is worth keeping in memory."""
    fixed: bool = False
    """The layer holds the map as it was given, and no command changes it."""
    players_see: bool = False


LAYERS = {
    "map": LayerSpec("land", "whole", Map, pinned=True, fixed=True),
    "routes": LayerSpec("land", "whole", dict[Name, Route], pinned=True),
    "rules": LayerSpec("land", "whole", Ruleset, pinned=True),
    "tables": LayerSpec("land", "whole", Tables, pinned=True),
    "outline": LayerSpec("land", "whole", Outline, derived=True, pinned=True),
    "terrain_index": LayerSpec(
        "land", "whole", TerrainIndex, derived=True, pinned=True, fixed=True
    ),
    "hex_tiles": LayerSpec(
        "land", "tile", dict[str, Hex | None], derived=True, pinned=True, fixed=True
    ),
    "large_hexes": LayerSpec("land", "tile", Hex, derived=True, pinned=True, fixed=True),
    "way_tiles": LayerSpec("land", "tile", dict[str, Ways], derived=True, pinned=True),
    "route_edits": LayerSpec("land", "name", RouteEdit, pinned=True),
    "epoch": LayerSpec("land", "number", Epoch, pinned=True),
    "sight": LayerSpec("land", "number", Sight, pinned=True),
    "hexes": LayerSpec("land", "hex", Hex),
    "stated_weather": LayerSpec("land", "number", Weather),
    "common": LayerSpec("land", "hex", Sighting),
    "common_news": LayerSpec("land", "number", tuple[HexKey, ...]),
    "found": LayerSpec("party", "hex", tuple[Name, ...]),
    "corrections": LayerSpec("party", "hex", Correction),
    "astray": LayerSpec("party", "number", Footstep),
    "stray_notes": LayerSpec("party", "hex", tuple[StrayNote, ...]),
    "met": LayerSpec("party", "number", str),
    "rolled": LayerSpec("party", "number", str),
    "heard_of": LayerSpec("party", "number", HeardOf),
    "chart": LayerSpec("party", "hex", Sighting, players_see=True),
    "notes": LayerSpec("party", "hex", Notes, players_see=True),
    "trail": LayerSpec("party", "number", HexKey, players_see=True),
    "weather": LayerSpec("published", "text", Weather),
    "whereabouts": LayerSpec("published", "text", Whereabouts),
    "relied_on": LayerSpec("published", "text", Count),
    "explored": LayerSpec("published", "hex", str, derived=True),
}


def layers_with(**properties: object) -> frozenset[str]:
    """The names of the layers whose `LayerSpec` has these values."""
    return frozenset(
        name
        for name, spec in LAYERS.items()
        if all(getattr(spec, field) == value for field, value in properties.items())
    )


SHARED = layers_with(owner="land")
PRIVATE = layers_with(owner="party")
PUBLISHED = layers_with(owner="published")
DOCUMENTS = layers_with(keyed_by="whole")
DERIVED = layers_with(derived=True)
PINNED = layers_with(pinned=True)
