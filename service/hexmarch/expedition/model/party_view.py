"""The party as both views show it."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexmarch.expedition.model.left_behind import BurdenKind
from hexmarch.expedition.model.state import Knowledge
from hexmarch.fields import Output
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.supplies import DailyUse
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.characters import Hunger, feet_on_foot, hunger_of, is_dead
from hexmarch.travel.party import FEET_PER_SPEED, Member, Mount


@dataclass(slots=True)
class PartyView(Output):
    """The party as it is now."""

    name: str
    members: list[Member]
    mounted: bool
    mounts: list[Mount]
    pack_animals: int
    vehicle: str | None
    followers: int
    mapping_supplies: bool
    pathfinder: bool
    guide: bool
    navigator: str | None
    """The id of the member who keeps the course. Null is whoever is best at it."""
    rations: int | None
    supplies: dict[str, int]
    """What is left of each supply that is tracked."""
    supply_use: dict[str, DailyUse]
    """The referee's word on how much of each is used a day, in place of the ruleset's."""
    days_unfed: int
    """How many days in a row the hungriest member has gone without food."""
    exhaustion: int
    """The highest level of any member."""
    mount_exhaustion: int
    days_since_rest: int
    hunger: list[Hunger]
    """The effects of hunger on each member who is unfed."""
    camp: CampOrders | None
    """The standing orders for camp."""


@dataclass(slots=True)
class LeftView(Output):
    """Mounts, pack animals or a vehicle that can be taken up again."""

    number: int
    what: BurdenKind
    hex: str
    """Where it was left: the true hex for the referee, and the believed one for the players."""
    believed_hex: str
    mounts: list[Mount]
    pack_animals: int
    vehicle: str | None


@dataclass(slots=True)
class MemberFigures(Output):
    """What load, hunger and exhaustion have made of one member."""

    id: str
    speed: float | None
    """The Speed on foot as it is now. Null for a member who has stated none."""
    sets_pace: bool
    """The party goes at this member's Speed. False for everyone if all walk alike."""
    penalty: int
    """What exhaustion takes off the member's rolls."""
    bad_nights: int
    """How many nights in a row the member has slept badly."""
    dead: bool


def member_figures(rules: Ruleset, known: Knowledge) -> list[MemberFigures]:
    party, pace, figures = known.party, known.feet(rules), []
    is_borne = party.mounted or party.vehicle is not None
    is_afloat = party.conveyance(rules).boat
    for member, own in zip(party.members, known.members_conditions(), strict=True):
        level = own.level(rules, known.day_kind)
        feet = feet_on_foot(rules, member, own.days_unfed, level)
        walks = not (member.carried or is_afloat) and (member.on_foot or not is_borne)
        figures.append(
            MemberFigures(
                id=member.key,
                speed=None if feet is None else feet / FEET_PER_SPEED,
                sets_pace=walks and feet == pace,
                penalty=level * rules.exhaustion.penalty,
                bad_nights=own.bad_nights,
                dead=is_dead(rules, level),
            )
        )
    if all(it.sets_pace for it in figures):
        for it in figures:
            it.sets_pace = False
    return figures


def party_view(rules: Ruleset, known: Knowledge) -> PartyView:
    party, unfed = known.party, known.days_unfed
    exhaustion = known.exhaustion(rules, known.day_kind)
    return PartyView(
        name=party.name,
        members=members_now(rules, known) if exhaustion or unfed else party.members,
        mounted=party.mounted,
        mounts=party.mounts,
        pack_animals=party.pack_animals,
        vehicle=party.vehicle,
        followers=party.followers,
        mapping_supplies=party.mapping_supplies,
        pathfinder=party.pathfinder,
        guide=party.guide,
        navigator=party.navigator,
        rations=known.rations,
        supplies=known.supplies_left if known.supplies else {},
        supply_use=party.supply_use,
        days_unfed=unfed,
        exhaustion=exhaustion,
        mount_exhaustion=known.mount_exhaustion(rules) if party.mounted else 0,
        days_since_rest=known.days_since_rest,
        hunger=the_hungry(rules, known) if unfed else [],
        camp=party.camp,
    )


def members_now(rules: Ruleset, known: Knowledge) -> list[Member]:
    """The members with their exhaustion and days unfed filled in."""
    today, each = known.day_kind, known.unlike_conditions()
    figures = [(own.level(rules, today), own.days_unfed) for own in each]
    return known.party.members_with(figures * (len(known.party.members) // len(each)))


def the_hungry(rules: Ruleset, known: Knowledge) -> list[Hunger]:
    pairs = zip(known.party.members, known.members_conditions(), strict=True)
    return [hunger_of(rules, member, own.days_unfed) for member, own in pairs if own.days_unfed]


def left_views(known: Knowledge, true_hexes: Mapping[int, str]) -> list[LeftView]:
    """What the party has left behind. `true_hexes` gives, by number, where misplaced ones are."""
    return [
        LeftView(
            number=it.number,
            what=it.what,
            hex=true_hexes.get(it.number, it.hex),
            believed_hex=it.hex,
            mounts=it.mounts,
            pack_animals=it.pack_animals,
            vehicle=it.vehicle,
        )
        for it in known.left_behind
    ]
