"""A whole ruleset, checked so that every id that it refers to exists."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, Self, TypeVar

from pydantic import Field, model_validator

from hexmarch import limits
from hexmarch.dice.notation import parse
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import SEASONS, Id, Input, Name, Season, Text, look_up, pointer_to
from hexmarch.rules.calendar import Calendar
from hexmarch.rules.camp import CampRules
from hexmarch.rules.characters import CharacterRules, HungerRules
from hexmarch.rules.encounters import EncounterRules, EncounterTime
from hexmarch.rules.exhaustion import ExhaustionRules
from hexmarch.rules.foraging import ForagingRules
from hexmarch.rules.lookup import Lookup
from hexmarch.rules.mounts import Breed, PushingRules
from hexmarch.rules.navigation import LostRules
from hexmarch.rules.points import PointRules, RiverRules, Vehicle
from hexmarch.rules.sight import LookRules
from hexmarch.rules.terrain import Ground, RouteRule, Terrain, TerrainClass, TerrainKind
from hexmarch.rules.weather import Weather

T = TypeVar("T")


class Ruleset(Input):
    """Every number and ruling of a travel system. House rules are a Merge Patch on this."""

    id: Id
    name: Name
    description: Text
    points: PointRules
    classes: dict[Id, TerrainClass] = Field(max_length=limits.RULE_ENTRIES)
    kinds: dict[Id, TerrainKind] = Field(max_length=limits.RULE_ENTRIES)
    terrains: dict[Id, Terrain] = Field(max_length=limits.RULE_ENTRIES)
    start_terrain: Id
    """What a session's first hex is made of when nothing says."""
    extreme_class: Id
    """The class of a terrain that names none."""
    routes: dict[Literal["road", "path", "track"], RouteRule] = Field(min_length=3)
    rivers: RiverRules
    vehicles: dict[Id, Vehicle] = Field(max_length=limits.RULE_ENTRIES)
    lost: LostRules
    encounters: EncounterRules
    exhaustion: ExhaustionRules
    mounts: dict[Id, Breed] = Field(max_length=limits.RULE_ENTRIES)
    pushing: PushingRules
    weather: dict[Season, Lookup[Weather]] = Field(max_length=limits.RULE_ENTRIES)
    """A weather table for each season. The keys define the seasons, so a new key adds one."""
    foraging: ForagingRules
    look: LookRules = LookRules()
    characters: CharacterRules | None = None
    """Each of `characters`, `hunger`, `camp` and `calendar` can be null, which turns it off."""
    hunger: HungerRules | None = None
    camp: CampRules | None = None
    calendar: Calendar | None = None

    @cached_property
    def grounds(self) -> dict[str, Ground]:
        """Every terrain by id, with what it takes from its class and kind filled in."""
        return {name: self._ground_of(name, terrain) for name, terrain in self.terrains.items()}

    @cached_property
    def times(self) -> dict[str, EncounterTime]:
        """The times of encounter checks, in order."""
        return dict(sorted(self.encounters.times.items(), key=lambda item: item[1].order))

    @cached_property
    def times_at(self) -> dict[str, list[str]]:
        """The ids of `times`, in order, grouped by the moment of the day at which they fall due."""
        times = self.times.items()
        return {at: [id for id, t in times if t.at == at] for at in ("start", "half", "end")}

    @cached_property
    def daytime(self) -> str:
        """The id of the time given to a daytime encounter that comes from no timed check."""
        return next(iter(self.times_at["half"]), "day")

    def ground(self, terrain: str, pointer: str = "/terrain") -> Ground:
        """One of `grounds`, however its id is spelled. Refuses an unknown one."""
        return look_up(self.grounds, terrain, "terrain", pointer)

    def season(self, season: str, pointer: str = "/season") -> Season:
        """`season`, or a refusal if these rules lack it."""
        if season not in self.weather:
            raise Invalid(unknown("season", season, self.weather), pointer)
        return season

    def require_part(self, part: T | None, what: str, pointer: str) -> T:
        """Return `part`, an optional section of these rules. Refuses if it is turned off."""
        if part is None:
            detail = f"These rules have no {what}. Change the ruleset to one that has."
            raise Invalid(detail, pointer)
        return part

    def _ground_of(self, name: str, terrain: Terrain) -> Ground:
        class_id = terrain.terrain_class or self.extreme_class
        its_class = self.classes[class_id]
        kind = terrain.kind or its_class.kind
        return Ground(
            terrain=name,
            terrain_class=class_id,
            kind=kind,
            cost=its_class.cost,
            lost=its_class.lost if self.lost.chance_by == "class" else self.kinds[kind].lost,
            encounter=its_class.encounter,
            own_encounter_pips=None,
            mounts=its_class.mounts,
            vehicles=its_class.vehicles,
            gallop=its_class.gallop,
            needs_boat=its_class.needs_boat,
            fishing=terrain.fishing,
        ).with_own(terrain)

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        self._check_terrain()
        self._check_veers()
        self._check_encounters()
        self._check_paces()
        self._check_seasons()
        if self.camp and not self.characters:
            raise Invalid("A camp's checks need the rules for characters.", "/characters")
        return self

    def _check_terrain(self) -> None:
        _require(self.start_terrain, self.terrains, "terrain", "start_terrain")
        _require(self.extreme_class, self.classes, "class", "extreme_class")
        for name, its_class in self.classes.items():
            _require(its_class.kind, self.kinds, "kind", "classes", name, "kind")
        for name, kind in self.kinds.items():
            _require(kind.direction, self.lost.directions, "direction", "kinds", name, "direction")
        for name, terrain in self.terrains.items():
            _require(terrain.terrain_class, self.classes, "class", "terrains", name, "class")
            _require(terrain.kind, self.kinds, "kind", "terrains", name, "kind")
            if not (terrain.terrain_class or terrain.cost or terrain.impassable):
                detail = f"{name} needs a class, or a cost of its own, or to be impassable."
                raise Invalid(detail, pointer_to("terrains", name, "class"))

    def _check_veers(self) -> None:
        angles = [row.degrees for row in self.lost.consequences.rows.values()]
        for direction in self.lost.directions.values():
            angles += [row.degrees for row in direction.turn.rows.values()]
            angles += direction.degrees.rows.values() if direction.degrees else []
        for angle in filter(None, angles):
            if str(angle) not in self.lost.veer_faces:
                raise Invalid(f"A veer of {angle} degrees needs an entry here.", "/lost/veer_faces")

    def _check_encounters(self) -> None:
        rules = self.encounters
        path = ("encounters", "default_population")
        _require(rules.default_population, rules.populations, "population", *path)
        distance = rules.distance
        throws = [parse(d).dice for d in (distance.dice, distance.both_surprised_dice) if d]
        for name, kind in self.kinds.items():
            for time in kind.times if rules.due == "by_kind" else ():
                _require(time, rules.times, "time", "kinds", name, "times")
            if distance.by_kind and kind.distance_faces:
                _check_faces(kind.distance_faces, throws, name)

    def _check_paces(self) -> None:
        for name, breed in self.mounts.items():
            for pace, points in breed.paces.items():
                _require(pace, self.pushing.paces, "pace", "mounts", name, "paces")
                if str(points) not in self.pushing.fall:
                    raise Invalid(f"A pace of {points} points needs dice here.", "/pushing/fall")

    def _check_seasons(self) -> None:
        seasonal: dict[str, Mapping[str, object]] = {
            "/weather": self.weather,
            "/foraging/forage": self.foraging.forage,
        }
        seasonal |= {"/camp/sleep": self.camp.sleep} if self.camp else {}
        for pointer, table in seasonal.items():
            for season in table:
                self.season(season, pointer + pointer_to(season))
            if missing := [season for season in SEASONS if season not in table]:
                raise Invalid(f"There must be an entry for {missing[0]}.", pointer)
        for index, month in enumerate(self.calendar.months if self.calendar else ()):
            self.season(month.season, f"/calendar/months/{index}/season")


def _check_faces(faces: list[int], throws: list[tuple[int, ...]], kind: str) -> None:
    pointer = pointer_to("kinds", kind, "distance_faces")
    if {abs(sides) for dice in throws for sides in dice} != {len(faces)}:
        raise Invalid("Give one value for each face of the distance dice, or none.", pointer)
    # Exact odds visit every total.
    if max(faces) * max(map(len, throws)) > limits.RULE_DICE_TOTAL:
        raise Invalid(f"The distance dice may come to {limits.RULE_DICE_TOTAL} at most.", pointer)


def _require(name: str | None, known: Mapping[str, object], what: str, *path: str) -> None:
    if name is not None and name not in known:
        raise Invalid(unknown(what, name, known), pointer_to(*path))
