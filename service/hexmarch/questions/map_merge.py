"""What comes of laying a key on a map that no session has yet."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from hexmarch import limits
from hexmarch.atlas.maps import BLANK, Map
from hexmarch.atlas.merging import DECLINED, merged
from hexmarch.atlas.patches import HexPatch, HexPatches
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import Input, Name, Output, pointer_to

_KINDS = ("new_hexes", "hiding", *DECLINED, *HexPatch.model_fields)


class MapMerge(Input):
    """A map, and the hexes of a key to lay on it."""

    map: Map
    hexes: HexPatches
    """Such as those of an import's `key`."""
    decline: list[Name] = Field(default=[*DECLINED], max_length=len(_KINDS))
    """The kinds of conflict in which the map wins. The key wins the rest."""


@dataclass(slots=True)
class MergeConflict(Output):
    """Something on which the map and the key disagree."""

    kind: str
    """A field of the hex; `new_hexes`, which the map lacks; `hiding` what the map shows; `showing`
    what it hides; or the `removal` of features that the key leaves out."""
    hex: str
    names: list[str]
    """The places or features that it is about."""


class MergedMap(BaseModel):
    """The map with the key laid on it."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)

    map: Map
    changes: dict[str, HexPatch]
    """The fields that changed, by hex, as `PATCH /sessions/{session_id}/map` takes them."""
    conflicts: list[MergeConflict]

    def to_json(self) -> bytes:
        """The reply as JSON, without the fields that are at their defaults."""
        changes = {
            id: dict.fromkeys(sorted(it.model_fields_set))
            | it.model_dump(mode="json", exclude_defaults=True)
            for id, it in self.changes.items()
        }
        reply = {"map": self.map.in_brief(), "changes": changes, "conflicts": self.conflicts}
        return to_json(reply)


def merged_map(ask: MapMerge) -> MergedMap:
    """Lay the key. Refuses an unknown kind of conflict, and a map or a hex that would overflow."""
    for index, kind in enumerate(ask.decline):
        if kind not in _KINDS:
            raise Invalid(unknown("kind of conflict", kind, _KINDS), f"/decline/{index}")
    hexes, changes, conflicts = dict(ask.map.hexes), {}, []
    for id, patch in ask.hexes.items():

        def takes(kind: str, names: list[str], id: str = id) -> bool:
            conflicts.append(MergeConflict(kind, id, names))
            return kind not in ask.decline

        old, default = hexes.get(id), ask.map.default_terrain
        if not (old or default or takes("new_hexes", [])):
            continue
        new = merged(old or BLANK, patch.changes, pointer_to("hexes", id), takes)
        # A listed hex no longer has the map's default terrain.
        hexes[id] = new if old or new.terrain or not default else new.with_terrain(default)
        if hexes[id] != old:
            changes[id] = HexPatch.between(old or BLANK, hexes[id])
    if len(hexes) > limits.MAP_HEXES:
        raise Invalid(f"A map has at most {limits.MAP_HEXES:,} hexes.", "/hexes")
    map = ask.map.model_copy(update={"hexes": hexes})
    return MergedMap.model_construct(map=map, changes=changes, conflicts=conflicts)
