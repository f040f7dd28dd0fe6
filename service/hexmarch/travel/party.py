"""Who travels, and on what."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.fields import INPUT, Flag, Id, Input, Name, Whole, look_up, snake
from hexmarch.rules.mounts import HitPoints, SaveTarget
from hexmarch.rules.ruleset import Ruleset

FEET_PER_SPEED = 3
FEET_PER_INCH = 10


def _not_in_feet(speed: Any) -> Any:
    if type(speed) in (int, float) and speed > 100:
        raise ValueError(
            "Speed is at most 100. For a rate in feet send movement_feet: 120 is Speed 40."
        )
    return speed


Speed = Annotated[int, Whole(0, 100), BeforeValidator(_not_in_feet)]
Rations = Annotated[int, Whole(0, limits.RATIONS)]
HeadCount = Annotated[int, Whole(0, 100_000)]


class Rate(Input):
    """A rate of movement after armour and load, in any one unit."""

    speed: Speed | None = None
    movement_inches: float | None = Field(default=None, ge=0, le=30, strict=True)
    """12 inches is Speed 40."""
    movement_feet: Annotated[int, Whole(0, 300)] | None = None
    """120 feet is Speed 40."""

    @property
    def feet(self) -> int | None:
        if self.speed is not None:
            return self.speed * FEET_PER_SPEED
        if self.movement_inches is not None:
            return int(self.movement_inches * FEET_PER_INCH)
        return self.movement_feet

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if (self.speed, self.movement_inches, self.movement_feet).count(None) < 2:
            raise ValueError("Give only one of speed, movement_inches and movement_feet.")
        return self


class Member(Rate):
    """One traveller."""

    id: Name | None = None
    """Names the member in later changes. One is made from the name if it is left out."""
    name: Name = "Traveller"
    on_foot: Flag = False
    """Walks even when the party has mounts or a vehicle."""
    pathfinder: Flag = False
    """A ranger or hunter, who may keep the course on a failed lost check."""
    survival: Annotated[int, Whole(1, 6)] | None = None
    """The d6 target for finding food."""

    @model_validator(mode="after")
    def _has_rate(self) -> Self:
        if self.feet is None:
            raise ValueError("A member needs speed, movement_inches or movement_feet.")
        return self


Members = Annotated[list[Member], Field(min_length=1, max_length=limits.PARTY_MEMBERS)]


class Mount(Input):
    """One animal that may be pushed. Its kind supplies whatever is left out."""

    kind: Id
    name: Name | None = None
    hp: HitPoints | None = None
    save_target: SaveTarget | None = None


Mounts = Annotated[list[Mount], Field(max_length=limits.PARTY_MEMBERS)]


class Conveyance(NamedTuple):
    """What limits where a party can go."""

    animals: bool = False
    vehicle: bool = False
    boat: bool = False

    @classmethod
    def of(cls, rules: Ruleset, animals: bool, vehicle: str | None) -> "Conveyance":
        if vehicle is None:
            return cls(animals)
        boat = look_up(rules.vehicles, vehicle, "vehicle", "/vehicle").boat
        return cls(animals, not boat, boat)


@dataclass(frozen=True, kw_only=True)
class Party:
    """The travellers and what carries them, as a session holds them."""

    __pydantic_config__ = INPUT

    name: Name = "The party"
    members: Members
    mounted: Flag = False
    mounts: Mounts = field(default_factory=list)
    pack_animals: HeadCount = 0
    vehicle: Id | None = None
    followers: HeadCount = 0
    mapping_supplies: Flag = True
    pathfinder: Flag = False

    def __post_init__(self) -> None:
        if not all(member.id for member in self.members):
            object.__setattr__(self, "members", _with_ids(self.members))

    @property
    def people(self) -> int:
        return len(self.members) + self.followers

    @property
    def creatures(self) -> int:
        mounts = (len(self.mounts) or len(self.riders)) if self.mounted else 0
        return self.people + mounts + self.pack_animals

    @property
    def riders(self) -> list[Member]:
        return [member for member in self.members if not member.on_foot]

    @property
    def has_pathfinder(self) -> bool:
        return self.pathfinder or any(member.pathfinder for member in self.members)

    def conveyance(self, rules: Ruleset) -> Conveyance:
        return Conveyance.of(rules, self.mounted or self.pack_animals > 0, self.vehicle)

    def outfitted(self, rules: Ruleset, pointer: str, mount: str | None = None) -> "Party":
        """This party checked against `rules`, each mount named and given its numbers.

        `mount` gives every rider an animal of that kind. Refuses unknown kinds and repeated ids.
        """
        try:
            if len({member.id for member in self.members}) < len(self.members):
                raise Invalid("Two members have the same id.", "/members")
            self.conveyance(rules)
            if mount:
                look_up(rules.mounts, mount, "mount", "/mount")
            mounts = [Mount(kind=mount) for _ in self.riders] if mount else self.mounts
            mounts = list(_filled_in(rules, mounts))
        except Invalid as error:
            raise error.under(pointer) from None
        return replace(self, mounts=mounts, mounted=self.mounted or bool(mounts))


def _with_ids(members: list[Member]) -> list[Member]:
    taken, named = {member.id for member in members}, []
    for member in members:
        if not member.id:
            stem = snake(member.name)[:60] or "member"
            id = next(it for n in count(1) if (it := f"{stem}_{n}" if n > 1 else stem) not in taken)
            taken.add(id)
            member = member.model_copy(update={"id": id})
        named.append(member)
    return named


def _filled_in(rules: Ruleset, mounts: list[Mount]) -> Iterable[Mount]:
    for index, mount in enumerate(mounts):
        breed = look_up(rules.mounts, mount.kind, "mount", f"/mounts/{index}/kind")
        yield Mount(
            kind=mount.kind,
            name=mount.name or f"{mount.kind.replace('_', ' ').capitalize()[:100]} {index + 1}",
            hp=mount.hp or breed.hp,
            save_target=mount.save_target or breed.save_target,
        )


PARTY_FIELDS = tuple(Party.__dataclass_fields__)
