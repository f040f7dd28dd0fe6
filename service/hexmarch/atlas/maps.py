"""A map as callers write it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator, model_validator
from pydantic.dataclasses import dataclass

from hexmarch import limits
from hexmarch.atlas.grid import HexId, HexKey, Layout, face_toward, read_hex
from hexmarch.atlas.plugin_data import PluginData
from hexmarch.dice.checks import Chance
from hexmarch.errors import Invalid
from hexmarch.fields import (
    INPUT,
    ONLY_IF_SET,
    Flag,
    Id,
    Input,
    Name,
    Text,
    Whole,
    look_up,
    pointer_to,
)
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Cost, MountLimit, Pips, RouteKind


# Slotted dataclasses, since a map may hold tens of thousands.
@dataclass(frozen=True, slots=True, config=INPUT)
class Feature:
    """Something to be found in a hex."""

    name: Name
    hidden: Flag = False
    """The feature is found only by searching."""
    roadside: Flag = False
    """The feature can be seen from a road, path or track, as any can in a settlement."""
    chance: Chance | None = None
    """The chance that each search finds it; certain if left out. With one, it is hidden."""
    description: Text | None = None
    """Text that only the referee sees."""
    id: Annotated[Name | None, ONLY_IF_SET] = None
    """What the feature is known by through edits. One that is renamed is given its old name."""

    @property
    def needs_search(self) -> bool:
        return self.hidden or self.chance is not None


@dataclass(frozen=True, slots=True, config=INPUT)
class Hex:
    """One hex. Its own cost, chances and limits replace its terrain's."""

    terrain: Id | None = None
    name: Name | None = None
    """Players learn the name when they enter the hex."""
    description: Text | None = None
    """Words to read aloud. The players get them on first entering, and keep them on their map."""
    notes: Text | None = None
    """Text that only the referee sees."""
    data: PluginData | None = None
    """Any JSON, for the referee's plugins. It is kept as it is, and no player gets it."""
    features: Annotated[tuple[Feature, ...], Field(max_length=limits.HEX_FEATURES)] = ()
    region: Name | None = None
    population: Id | None = None
    settlement: Flag = False
    """A party here does not camp in the wilds."""
    landmark: Flag = False
    """A lost party that enters regains its bearings."""
    cost: Cost | None = None
    lost_chance: Pips | None = None
    """The chance of getting lost: the x of x-in-sides, on whichever die the ruleset rolls."""
    encounter_chance: Pips | None = None
    """The chance of an encounter: the x of x-in-sides, on whichever die the ruleset rolls."""
    mounts: MountLimit | None = None
    vehicles: Flag | None = None
    impassable: Flag | None = None
    assumed: Flag = False
    """The terrain is a guess: a lost party entered this hex before it had one, so it took the
    terrain of the hex that they were making for."""

    @property
    def key_length(self) -> int:
        """About how many characters the referee's key to this hex has."""
        length = len(self.notes or "") + len(self.data or "")
        for feature in self.features:
            length += 100 + len(feature.description or "")
        return length

    @property
    def is_bare(self) -> bool:
        """Whether the hex has a terrain at most, as one that play has named does."""
        return self == _bare(self.terrain, self.assumed)

    def with_terrain(self, terrain: str, assumed: bool = False) -> "Hex":
        if self == BLANK:
            return _bare(terrain, assumed)
        return replace(self, terrain=terrain, assumed=assumed)


BLANK = Hex()


@lru_cache(maxsize=256)
def _bare(terrain: str | None, assumed: bool) -> Hex:
    return Hex(terrain=terrain, assumed=assumed)


class Route(Input):
    """A road, path, track or river through hexes that touch. A river runs downstream."""

    id: Name | None = None
    """Names the route for later edits; by default its place in the list, from 1."""
    kind: RouteKind
    hexes: list[HexId] = Field(min_length=2, max_length=limits.ROUTE_HEXES)
    name: Name | None = None
    overgrown: Flag = False
    """The route costs as many travel points as the wild terrain that it crosses."""
    miles: list[Annotated[int, Whole(1, 600)]] | None = Field(None, max_length=limits.ROUTE_HEXES)
    """The length of each stretch, where it is not one hex's width."""

    @model_validator(mode="after")
    def _one_length_a_stretch(self) -> Self:
        if self.miles is not None and len(self.miles) != len(self.hexes) - 1:
            raise ValueError(f"miles needs one length for each stretch: {len(self.hexes) - 1}.")
        return self

    def check(self, layout: Layout, pointer: str) -> None:
        for index, (start, end) in enumerate(pairwise(self.hexes), 1):
            if face_toward(layout, start, end) is None:
                detail = f"{end} does not touch {start} in the {layout} layout."
                raise Invalid(detail, f"{pointer}/hexes/{index}")


def _each_hex_once(written: Any, read: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(written, dict) and len(written) > limits.MAP_HEXES:
        raise ValueError(f"A map has at most {limits.MAP_HEXES:,} hexes.")
    hexes = read(written)
    if len(hexes) < len(written):
        twice = next(key for key in written if read_hex(key) != key)
        raise ValueError(f"A hex is listed twice: write ids one way, {twice} as {read_hex(twice)}.")
    return hexes


EACH_HEX_ONCE = WrapValidator(_each_hex_once)


class Map(Input):
    """Hexes and the routes between them."""

    layout: Layout = "even_q"
    """Which columns (`_q`) or rows (`_r`), by the numbers in the id, are pushed down or right."""
    default_terrain: Id | None = None
    """The terrain of every hex that is not listed. With one, the map has no edge."""
    hexes: Annotated[dict[HexKey, Hex], Field(max_length=limits.MAP_HEXES), EACH_HEX_ONCE] = Field(
        {}
    )
    routes: list[Route] = Field(default=[], max_length=limits.MAP_ROUTES)

    @property
    def routes_by_id(self) -> dict[str, Route]:
        return {route.id or str(place): route for place, route in enumerate(self.routes, 1)}

    def in_brief(self) -> dict[str, Any]:
        """The map as JSON without default values, to keep it small. `terrain` is always given."""
        brief = self.model_dump(mode="json", exclude_defaults=True)
        hexes = {id: {"terrain": None} | hex for id, hex in brief.get("hexes", {}).items()}
        return {"layout": self.layout, **brief, "hexes": hexes, "routes": brief.get("routes", [])}

    def check(self, rules: Ruleset, pointer: str = "/map") -> None:
        """Refuse a map that cannot be played under `rules`."""
        if self.default_terrain:
            rules.ground(self.default_terrain, f"{pointer}/default_terrain")
        for id, hex in self.hexes.items():
            if hex.population or hex.terrain not in rules.terrains:
                check_hex(hex, rules, pointer + pointer_to("hexes", id))
        check_routes(self.routes, f"{pointer}/routes")
        if len(self.routes_by_id) < len(self.routes):
            raise Invalid("Two routes have the same id.", f"{pointer}/routes")
        for index, route in enumerate(self.routes):
            route.check(self.layout, f"{pointer}/routes/{index}")


def check_hex(hex: Hex, rules: Ruleset, pointer: str) -> None:
    """Refuse a hex whose terrain or population `rules` lack."""
    if hex.terrain:
        rules.ground(hex.terrain, f"{pointer}/terrain")
    # Any map plays under rules that know nothing of population.
    if hex.population and rules.meeting.populations:
        look_up(rules.meeting.populations, hex.population, "population", f"{pointer}/population")


def check_routes(routes: Iterable[Route], pointer: str) -> None:
    """Refuse routes that have too many stretches in all."""
    if sum(len(route.hexes) - 1 for route in routes) > limits.MAP_STRETCHES:
        detail = f"A map's routes have at most {limits.MAP_STRETCHES:,} stretches in all."
        raise Invalid(detail, pointer)
