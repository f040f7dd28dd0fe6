"""Who travels, and on what."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Annotated, Any, NamedTuple, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field, model_validator

from hexmarch import limits
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import INPUT, Flag, Id, Input, Name, Whole, look_up, snake
from hexmarch.rules.characters import Ability, Modifier, Score
from hexmarch.rules.mounts import HitPoints, SaveTarget
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.supplies import DailyUse
from hexmarch.travel.camp_orders import CampOrders

T = TypeVar("T")
FEET_PER_SPEED = 3
FEET_PER_INCH = 10
NEEDS_RATE = "A member needs speed, movement_inches, movement_feet or load."


def _not_in_feet(speed: Any) -> Any:
    if type(speed) in (int, float) and speed > 100:
        raise ValueError(
            "Speed is at most 100. For a rate in feet send movement_feet: 120 is Speed 40."
        )
    return speed


Speed = Annotated[int, Whole(0, 100), BeforeValidator(_not_in_feet)]
Rations = Annotated[int, Whole(0, limits.RATIONS)]
MOST_HEADS = 100_000
HeadCount = Annotated[int, Whole(0, MOST_HEADS)]
Coins = Annotated[int, Whole(0, 1_000_000)]
Tally = Annotated[int, Whole(0, 1_000_000)]
Bonuses = Annotated[dict[Id, Modifier], Field(max_length=20)]
Supplies = Annotated[dict[Id, Rations], Field(max_length=limits.SUPPLIES)]
SupplyUse = Annotated[dict[Id, DailyUse], Field(max_length=limits.SUPPLIES)]


class Rate(Input):
    """A rate of movement after armour and load, in any one unit."""

    speed: Speed | None = None
    movement_inches: float | None = Field(default=None, ge=0, le=30, strict=True)
    """12 inches is Speed 40."""
    movement_feet: Annotated[int, Whole(0, 300)] | None = None
    """120 feet is Speed 40."""

    def feet_in(self, rules: Ruleset) -> int | None:
        """`feet`, allowing for rules in which Speed is itself a number of feet."""
        if self.movement_feet is not None and rules.points.speed_in_feet:
            return self.movement_feet * FEET_PER_SPEED
        return self.feet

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
    load: Coins | None = None
    """The weight carried in coins, which gives a Speed. With a rate as well, the slower counts."""
    constitution: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    bedroll: Flag = False
    tent: Flag = False
    """The member has a place in a tent."""
    exhaustion: Tally = 0
    """Levels of exhaustion, from marching and from bad nights. If a change leaves out `exhaustion`
    or `days_unfed`, it stays as it is."""
    days_unfed: Tally = 0
    bonuses: Bonuses = Field(default={})
    """What the member adds to each kind of check that the rules have, such as `survival`."""
    carried: Flag = False
    """The member sets no pace, and takes no mount."""
    needs_no_food: Flag = False
    """The member uses no rations or supplies."""

    @property
    def key(self) -> str:
        """`id` as a plain string. Every member of a `Party` has an id."""
        return self.id or ""

    @property
    def rides(self) -> bool:
        """Whether the member takes a mount, if the party has them."""
        return not (self.on_foot or self.carried)

    def check(self, rules: Ruleset, pointer: str, rate: str = "") -> None:
        """Refuse a member whom `rules` cannot play. `rate` is the field to blame for no rate."""
        if self.load is not None:
            rules.require_part(loads_of(rules) or None, "Speed by load", f"{pointer}/load")
        elif self.feet is None and not (self.carried or rules.points.is_fixed):
            raise Invalid(NEEDS_RATE, pointer + rate)
        for ability in get_args(Ability):
            check_score(rules, getattr(self, ability), f"{pointer}/{ability}")


def loads_of(rules: Ruleset) -> list[tuple[int, int]]:
    return rules.characters.loads if rules.characters else []


def check_score(rules: Ruleset, score: int, pointer: str) -> None:
    if rules.characters and score not in (known := rules.characters.modifier_of):
        raise Invalid(f"In {rules.name} a score is from {min(known)} to {max(known)}.", pointer)


Members = Annotated[list[Member], Field(min_length=1, max_length=limits.PARTY_MEMBERS)]


class Mount(Input):
    """One animal that may be pushed. Its kind supplies whatever is left out."""

    kind: Id
    name: Name | None = None
    hp: HitPoints | None = None
    save_target: SaveTarget | None = None


Mounts = Annotated[list[Mount], Field(max_length=limits.PARTY_MEMBERS)]


class Conveyance(NamedTuple):
    """What decides where a party can go, and at what cost."""

    animals: bool = False
    vehicle: bool = False
    boat: bool = False
    craft: str | None = None
    """The kind of boat."""
    riding: bool = False
    """Everyone rides, and there is no vehicle."""
    pace: str | None = None
    """The best of the ruleset's `paces` that the party will keep."""

    @classmethod
    def of(cls, rules: Ruleset, animals: bool, vehicle: str | None, riding: bool) -> "Conveyance":
        if vehicle is None:
            return cls(animals, riding=riding, pace=rules.usual_pace)
        boat = look_up(rules.vehicles, vehicle, "vehicle", "/vehicle").boat
        return cls(animals, not boat, boat, craft=vehicle if boat else None, pace=rules.usual_pace)


@dataclass(frozen=True, kw_only=True)
class Party:
    """The travellers and what carries them, as a session holds them.

    Members' hunger and exhaustion change daily, so a session holds those apart, as `Condition`s.
    """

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
    guide: Flag = False
    camp: CampOrders | None = None
    navigator: Name | None = None
    supply_use: SupplyUse = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(member.id for member in self.members):
            object.__setattr__(self, "members", with_ids(self.members))

    @property
    def people(self) -> int:
        return len(self.members) + self.followers

    @cached_property
    def mouths(self) -> int:
        """How many people need food."""
        return self.people - sum(member.needs_no_food for member in self.members)

    @cached_property
    def ids(self) -> list[str]:
        """The members' ids, in order. Do not change the list."""
        return [member.key for member in self.members]

    @property
    def mount_names(self) -> list[str]:
        """The keys of the mounts' conditions."""
        if self.mounts or not self.mounted:
            return [mount.name or "" for mount in self.mounts]
        return [unlisted_mount(it.key) for it in self.riders]

    @cached_property
    def creatures(self) -> int:
        mounts = (len(self.mounts) or len(self.riders)) if self.mounted else 0
        return self.people + mounts + self.pack_animals

    @property
    def riders(self) -> list[Member]:
        return [member for member in self.members if member.rides]

    @property
    def walkers(self) -> int:
        """How many members walk even when the party has mounts."""
        return sum(member.on_foot and not member.carried for member in self.members)

    @cached_property
    def has_pathfinder(self) -> bool:
        return self.pathfinder or any(member.pathfinder for member in self.members)

    def members_with(self, figures: list[tuple[int, int]]) -> list[Member]:
        """Copies of the members, each with an exhaustion and days unfed. Do not change the list."""
        # Every reply of a day wants the same, and to copy them is a tenth of a command.
        members: list[Member]
        kept, members = vars(self).get("_members_with", (None, []))
        if kept != figures:
            members = [
                member.model_copy(update={"exhaustion": level, "days_unfed": days})
                for member, (level, days) in zip(self.members, figures, strict=True)
            ]
            vars(self)["_members_with"] = figures, members
        return members

    def member(self, name: str, pointer: str) -> Member:
        return self.members[member_index(self.members, name, pointer)]

    def checked_orders(self, rules: Ruleset, orders: CampOrders) -> CampOrders:
        """`orders` with each member named by id. Refuses an unknown one, or rules with no camp."""
        rules.require_part(rules.camp, "camp procedure", "/camp")
        return orders.resolved(lambda name, pointer: self.member(name, pointer).id)

    def once(self, rules: Ruleset, work: Callable[[Ruleset, "Party"], T]) -> T:
        """`work(rules, self)`, which is kept, since a party outlasts many commands unchanged."""
        result: T
        token, result = vars(self).get(work.__name__, (None, None))
        if token is not rules.token:
            vars(self)[work.__name__] = rules.token, (result := work(rules, self))
        return result

    def conveyance(self, rules: Ruleset) -> Conveyance:
        return self.once(rules, _conveyance_of)

    def outfitted(self, rules: Ruleset, pointer: str, mount: str | None = None) -> "Party":
        """This party checked against `rules`, each mount named and given its numbers.

        `mount` gives every rider an animal of that kind. Refuses unknown kinds, repeated ids,
        and loads or camp orders that the rules cannot play.
        """
        try:
            if len({member.id for member in self.members}) < len(self.members):
                raise Invalid("Two members have the same id.", "/members")
            for place, member in enumerate(self.members):
                member.check(rules, f"/members/{place}")
            navigator = self.navigator and self.member(self.navigator, "/navigator").id
            camp = self.camp and self.checked_orders(rules, self.camp)
            self.conveyance(rules)
            if mount:
                look_up(rules.mounts, mount, "mount", "/mount")
            mounts = [Mount(kind=mount) for _ in self.riders] if mount else self.mounts
            mounts = list(_filled_in(rules, mounts))
        except Invalid as error:
            raise error.under(pointer) from None
        mounted = self.mounted or bool(mounts)
        return replace(self, mounts=mounts, mounted=mounted, camp=camp, navigator=navigator)


def _conveyance_of(rules: Ruleset, party: Party) -> Conveyance:
    riding = party.mounted and not party.walkers
    return Conveyance.of(rules, party.mounted or party.pack_animals > 0, party.vehicle, riding)


def member_index(members: Sequence[Member], name: str, pointer: str) -> int:
    """Where the member of this id, or else of this name, is listed. Refuses none, or several."""
    places = [place for place, it in enumerate(members) if it.id == name]
    places = places or [place for place, it in enumerate(members) if it.name == name]
    if not places:
        raise Invalid(unknown("member", name, (it.id or it.name for it in members)), pointer)
    if len(places) > 1:
        ids = ", ".join(members[place].key for place in places[:5])
        detail = f"{len(places)} members are called {name}. Give an id, such as one of: {ids}."
        raise Invalid(detail, pointer)
    return places[0]


def with_ids(members: list[Member], avoiding: Iterable[str] = ()) -> list[Member]:
    """`members`, with a unique id made from the name for each one that has none."""
    taken, named = {*avoiding, *(member.id for member in members)}, []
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


def unlisted_mount(rider: str) -> str:
    """What stands for the name of a mount that is not listed, from its rider's id."""
    return f"mount of {rider}"
