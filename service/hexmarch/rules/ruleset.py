"""A whole ruleset, and what follows from it."""

from collections.abc import Collection
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Self, TypeVar, get_args

from pydantic import Field, model_validator

from hexmarch import limits
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import SEASONS, Id, Input, Name, Season, Text, look_up
from hexmarch.rules.calendar import Calendar
from hexmarch.rules.camp import CampRules
from hexmarch.rules.characters import CharacterRules, HungerRules
from hexmarch.rules.encounters import EncounterRules, EncounterTime, Moment
from hexmarch.rules.exhaustion import ExhaustionRules
from hexmarch.rules.foraging import ForagingRules
from hexmarch.rules.lookup import Lookup
from hexmarch.rules.mounts import Breed, PushingRules
from hexmarch.rules.navigation import LostRules
from hexmarch.rules.points import Pace, PointRules, RiverRules, Vehicle
from hexmarch.rules.references import check_references
from hexmarch.rules.sight import LookRules, SearchRules
from hexmarch.rules.supplies import Supply
from hexmarch.rules.terrain import Going, Ground, RouteRule, Terrain, TerrainClass, TerrainKind
from hexmarch.rules.unit import TRAVEL_POINT, Unit, Wording
from hexmarch.rules.weather import Weather

T = TypeVar("T")


class Ruleset(Input):
    """Every number and ruling of a travel system. House rules are a Merge Patch on this."""

    id: Id
    name: Name
    description: Text
    unit: Unit = TRAVEL_POINT
    points: PointRules
    paces: dict[Id, Pace] = Field(default={}, max_length=20)
    default_pace: Id | None = None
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
    lost: LostRules | None = None
    """A patch can make any section from here on null, which turns its procedure off."""
    encounters: EncounterRules | None = None
    exhaustion: ExhaustionRules = ExhaustionRules()
    mounts: dict[Id, Breed] = Field(default={}, max_length=limits.RULE_ENTRIES)
    pushing: PushingRules = PushingRules()
    weather: dict[Season, Lookup[Weather]] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """A weather table for each season. The keys define the seasons, so a new key adds one."""
    foraging: ForagingRules = ForagingRules()
    supplies: dict[Id, Supply] = Field(default={}, max_length=limits.SUPPLIES)
    search: SearchRules = SearchRules()
    look: LookRules = LookRules()
    characters: CharacterRules | None = None
    hunger: HungerRules | None = None
    camp: CampRules | None = None
    calendar: Calendar | None = None

    @cached_property
    def token(self) -> object:
        """Stands for these rules in the key of a memo, since they cannot be hashed."""
        return object()

    @cached_property
    def navigation(self) -> LostRules:
        """`lost`; if that is off, what still holds for a party that the referee has made lost."""
        return self.lost or LostRules(guides={})

    @cached_property
    def meeting(self) -> EncounterRules:
        """`encounters`; if those are off, what still holds for one that the referee forces."""
        return self.encounters or EncounterRules.model_construct(times={})

    @cached_property
    def seasons(self) -> Collection[Season]:
        return tuple(self.weather) or SEASONS

    @cached_property
    def skills(self) -> list[str]:
        """The bonuses of a member that these rules read."""
        sections = self.navigation, self.foraging, self.search, self.exhaustion
        return list(dict.fromkeys(it.skill for it in sections if it.skill))

    @cached_property
    def paces_by_cost(self) -> dict[str, Pace]:
        """`paces`, fastest first."""
        return dict(sorted(self.paces.items(), key=lambda item: item[1].cost))

    @cached_property
    def usual_pace(self) -> str | None:
        """`default_pace`, or None if a patch has taken the paces away."""
        return self.default_pace if self.paces else None

    @cached_property
    def has_forced_march(self) -> bool:
        return bool(self.points.forced_march_bonus_percent or self.exhaustion.forced_march)

    @cached_property
    def watch(self) -> int:
        """The points in a watch, or 0 if no check falls by the watch."""
        is_kept = self.times_at["watch"] or self.navigation.at == "watch"
        return (self.points.watch or 0) if is_kept else 0

    @cached_property
    def minds_the_hour(self) -> bool:
        """Whether anything falls due by the clock."""
        by_hour = self.times_at["hour"] or self.navigation.at == "hour"
        return bool(by_hour) or self.exhaustion.forced_march == "saves"

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.unit, self.exhaustion.penalty, self.exhaustion.called)

    @cached_property
    def grounds(self) -> dict[str, Ground]:
        """Every terrain by id, with what it takes from its class and kind filled in."""
        return {name: self._ground_of(name, terrain) for name, terrain in self.terrains.items()}

    @cached_property
    def times(self) -> dict[str, EncounterTime]:
        """The times of encounter checks, in order."""
        return dict(sorted(self.meeting.times.items(), key=lambda item: item[1].order))

    @cached_property
    def times_at(self) -> dict[str, list[str]]:
        """The ids of `times`, in order, grouped by the moment of the day at which they fall due."""
        times = self.times.items()
        return {at: [id for id, t in times if t.at == at] for at in get_args(Moment)}

    @cached_property
    def daytime(self) -> str:
        """The id of the time given to a daytime encounter that comes from no timed check."""
        return next(iter(self.times_at["half"]), "day")

    def ground(self, terrain: str, pointer: str = "/terrain") -> Ground:
        """One of `grounds`, however its id is spelled. Refuses an unknown one."""
        return look_up(self.grounds, terrain, "terrain", pointer)

    def season(self, season: str, pointer: str = "/season") -> Season:
        """`season`, or a refusal if these rules lack it."""
        if season not in self.seasons:
            raise Invalid(unknown("season", season, self.seasons), pointer)
        return season

    def require_part(self, part: T | None, what: str, pointer: str) -> T:
        """Return `part`, an optional section of these rules. Refuses if it is turned off."""
        if part is None:
            detail = f"These rules have no {what}. Change the ruleset to one that has."
            raise Invalid(detail, pointer)
        return part

    def source_of(self, field: str, terrain: Terrain) -> Going | None:
        """Whichever of a terrain, its kind and its class gives it this field of `Going`."""
        its_class = self.classes[terrain.terrain_class or self.extreme_class]
        layers: list[Going] = [terrain, self.kinds[terrain.kind or its_class.kind], its_class]
        if field == "lost" and self.navigation.chance_by == "class":
            del layers[1]
        return next((it for it in layers if getattr(it, field) is not None), None)

    def _said(self, field: str, terrain: Terrain) -> Any:
        return getattr(self.source_of(field, terrain), field, None)

    def _ground_of(self, name: str, terrain: Terrain) -> Ground:
        class_id = terrain.terrain_class or self.extreme_class
        its_class, lost, meeting = self.classes[class_id], self.lost, self.encounters
        encounter = (self._said("encounter", terrain) or meeting.check) if meeting else None
        if meeting and meeting.hazards:
            encounter = meeting.hazards.chance_of(lambda row: row.kind == "encounter")
        return Ground(
            terrain=name,
            terrain_class=class_id,
            kind=terrain.kind or its_class.kind,
            cost=self._said("cost", terrain),
            lost=(self._said("lost", terrain) or lost.check) if lost else None,
            encounter=encounter,
            forage=self._said("forage", terrain) or self.foraging.check,
            search=self._said("search", terrain) or self.search.check,
            distance=self._said("distance", terrain),
            own_encounter_pips=None,
            mounts=its_class.mounts,
            vehicles=bool(self._said("vehicles", terrain)),
            gallop=its_class.gallop,
            needs_boat=its_class.needs_boat,
            fishing=terrain.fishing,
            unit=self.unit,
            plain_cost=self._said("cost", self.terrains[self.start_terrain]),
            scale=Fraction(self.points.hex_miles, self.points.basis),
        ).with_own(terrain)

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        check_references(self)
        return self
