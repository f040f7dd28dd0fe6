"""What a ruleset says of the land: classes, kinds, terrains and routes."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal, Protocol

from pydantic import ConfigDict, Field

from hexmarch import limits
from hexmarch.dice.checks import AnyCheck
from hexmarch.dice.notation import RuleDice
from hexmarch.fields import Flag, Id, Input, Whole, spelled
from hexmarch.rules.unit import Unit

Cost = Annotated[int, Whole(1, limits.COST)]
Pips = Annotated[int, Whole(0, 100)]
_MountLimit = Literal["ridden", "led", "barred"]
MountLimit = Annotated[_MountLimit, spelled("limit on mounts", _MountLimit)]
_RouteKind = Literal["road", "path", "track", "river"]
RouteKind = Annotated[_RouteKind, spelled("route", _RouteKind, {"trail": "track"})]
_Way = Literal["wild", "road", "path", "track", "river"]
Way = Annotated[_Way, spelled("route", _Way, {"trail": "track"})]
_NO_OVERRIDES = (None,) * 6


class Going(Input):
    """What a class, a kind or a terrain may each say. The last of the three that says it holds."""

    cost: Cost | None = None
    """Travel points to enter or search."""
    lost: AnyCheck | None = None
    """The check that comes up when the party gets lost."""
    encounter: AnyCheck | None = None
    forage: AnyCheck | None = None
    """The check that comes up when the party finds food."""
    search: AnyCheck | None = None
    """The check that a search must make to find anything."""
    distance: RuleDice | None = None
    """The dice for an encounter's distance."""
    vehicles: Flag | None = None


class TerrainClass(Going):
    """How hard the going is."""

    cost: Cost
    mounts: MountLimit = "ridden"
    gallop: Flag = False
    """Mounts can keep up a pushed pace here, and riders pay `points.riders_percent`."""
    needs_boat: Flag = False
    kind: Id
    """The kind given to a terrain of this class that names no kind itself."""


class TerrainKind(Going):
    """What the country is like. Its `lost` counts only if `lost.chance_by` is `kind`."""

    direction: Id = "slight"
    """Which of `lost.directions` a party strays by."""
    times: list[Id] = Field(default=[], max_length=24)
    """When encounter checks are due, if `encounters.due` is `by_kind`."""
    distance_faces: list[Pips] = Field(default=[], max_length=120)
    """What each face of a distance die counts for, if `distance.by_kind`."""


class Terrain(Going):
    """A named terrain. Any cost, chance or limit that it gives replaces its class's and kind's."""

    model_config = ConfigDict(serialize_by_alias=True)

    terrain_class: Id | None = Field(default=None, alias="class")
    """Extreme terrain, which has its own `cost` or is `impassable`, may leave this out."""
    kind: Id | None = None
    lost_chance: Pips | None = None
    encounter_chance: Pips | None = None
    mounts: MountLimit | None = None
    impassable: Flag | None = None
    fishing: Flag = False


class RouteRule(Input):
    """The cost and limits of following a road, path or track. What is null is the terrain's."""

    cost: Cost | None = None
    """Travel points for a stretch one hex long."""
    percent: Annotated[int, Whole(1, 100)] = 100
    """With no `cost`: the share of the terrain's cost that is paid, rounded up."""
    saves: Annotated[int, Whole(0, limits.COST)] = 0
    """With no `cost`: points taken off the terrain's, down to one of the ruleset's unit."""
    faster: Annotated[int, Whole(0, 20)] = 0
    """With no `cost`: how many paces better the terrain's fastest is."""
    lost: AnyCheck | None = None
    """The check for getting lost on this route. Null is no check, not the terrain's."""
    mounts: MountLimit | None = None
    vehicles: Flag | None = None
    gallop: Flag | None = None


class Overrides(Protocol):
    """The numbers that a house terrain or a single hex may give for itself."""

    @property
    def cost(self) -> int | None: ...
    @property
    def lost_chance(self) -> int | None: ...
    @property
    def encounter_chance(self) -> int | None: ...
    @property
    def mounts(self) -> MountLimit | None: ...
    @property
    def vehicles(self) -> bool | None: ...
    @property
    def impassable(self) -> bool | None: ...


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    """A terrain with everything that the rules need to know of it worked out."""

    terrain: str
    terrain_class: str
    kind: str
    cost: int
    lost: AnyCheck | None
    encounter: AnyCheck | None
    """The check for an encounter, unless the rules go by population."""
    forage: AnyCheck | None
    search: AnyCheck | None
    distance: str | None
    own_encounter_pips: int | None
    """The terrain's or hex's own chance, if any, which replaces the chance by population too."""
    mounts: MountLimit
    vehicles: bool
    gallop: bool
    needs_boat: bool
    fishing: bool
    unit: Unit
    plain_cost: int
    """What the ruleset's `start_terrain` costs, by which a picture tells hard going from easy."""
    scale: Fraction
    """What `points.hex_miles` multiplies `cost` by."""
    impassable: bool = False

    @property
    def label(self) -> str:
        return self.terrain.replace("_", " ")

    def with_own(self, own: Overrides) -> "Ground":
        """This ground with any cost, chances and limits that `own` gives in their place."""
        lost, encounter = own.lost_chance, own.encounter_chance
        if (own.cost, lost, encounter, own.mounts, own.vehicles, own.impassable) == _NO_OVERRIDES:
            return self
        return replace(
            self,
            cost=own.cost or self.cost,
            lost=self.lost and self.lost.with_pips(lost),
            encounter=self.encounter and self.encounter.with_pips(encounter),
            own_encounter_pips=self.own_encounter_pips if encounter is None else encounter,
            mounts=own.mounts or self.mounts,
            vehicles=self.vehicles if own.vehicles is None else own.vehicles,
            impassable=self.impassable if own.impassable is None else own.impassable,
        )
