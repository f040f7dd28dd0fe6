"""What a ruleset says of the land: classes, kinds, terrains and routes."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Protocol

from pydantic import ConfigDict, Field

from hexmarch.dice.notation import Chance
from hexmarch.fields import Flag, Id, Input, Whole, spelled

Cost = Annotated[int, Whole(1, 100)]
Pips = Annotated[int, Whole(0, 100)]
_MountLimit = Literal["ridden", "led", "barred"]
MountLimit = Annotated[_MountLimit, spelled("limit on mounts", _MountLimit)]
_RouteKind = Literal["road", "path", "track", "river"]
RouteKind = Annotated[_RouteKind, spelled("route", _RouteKind, {"trail": "track"})]
_Way = Literal["wild", "road", "path", "track", "river"]
Way = Annotated[_Way, spelled("route", _Way, {"trail": "track"})]
_NO_OVERRIDES = (None,) * 6


class TerrainClass(Input):
    """How hard the going is."""

    cost: Cost
    """Travel points to enter or search."""
    lost: Chance
    encounter: Chance
    mounts: MountLimit
    vehicles: Flag
    gallop: Flag = False
    """Mounts can keep up a pushed pace here."""
    needs_boat: Flag = False
    kind: Id
    """The kind given to a terrain of this class that names no kind itself."""


class TerrainKind(Input):
    """What the country is like, for rules that go by that and not by class."""

    lost: Chance
    direction: Id
    """Which of `lost.directions` a party strays by."""
    times: list[Id] = Field(max_length=24)
    """When encounter checks are due, if `encounters.due` is `by_kind`."""
    distance_faces: list[Pips] = Field(default=[], max_length=120)
    """What each face of a distance die counts for, if `distance.by_kind`."""


class Terrain(Input):
    """A named terrain. Any cost, chance or limit that it gives replaces that of its class."""

    model_config = ConfigDict(serialize_by_alias=True)

    terrain_class: Id | None = Field(default=None, alias="class")
    """Extreme terrain, which has its own `cost` or is `impassable`, may leave this out."""
    kind: Id | None = None
    cost: Cost | None = None
    lost_chance: Pips | None = None
    encounter_chance: Pips | None = None
    mounts: MountLimit | None = None
    vehicles: Flag | None = None
    impassable: Flag | None = None
    fishing: Flag = False


class RouteRule(Input):
    """The cost and limits of following a road, path or track."""

    cost: Cost
    """Travel points for a stretch one hex long."""
    lost: Chance | None = None
    mounts: MountLimit
    vehicles: Flag
    gallop: Flag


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
    lost: Chance
    encounter: Chance
    """The chance of an encounter, under rules that go by terrain class."""
    own_encounter_pips: int | None
    """The terrain's or hex's own chance, if any, which replaces the chance by population too."""
    mounts: MountLimit
    vehicles: bool
    gallop: bool
    needs_boat: bool
    fishing: bool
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
            lost=self.lost.with_pips(lost),
            encounter=self.encounter.with_pips(encounter),
            own_encounter_pips=self.own_encounter_pips if encounter is None else encounter,
            mounts=own.mounts or self.mounts,
            vehicles=self.vehicles if own.vehicles is None else own.vehicles,
            impassable=self.impassable if own.impassable is None else own.impassable,
        )
