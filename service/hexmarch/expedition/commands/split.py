"""Dividing a party in two."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import Field

from hexmarch import budget, limits
from hexmarch.errors import Invalid, Refusal, unknown
from hexmarch.expedition.events.company import Split
from hexmarch.expedition.model.day import PaceLost
from hexmarch.expedition.model.layer_table import PRIVATE
from hexmarch.expedition.model.state import Joint, State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.company.whereabouts import publish_whereabouts
from hexmarch.expedition.procedures.party.changes import slow_down
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Input, Name
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.joining import lineup_after_split
from hexmarch.travel.mounts import all_ride
from hexmarch.travel.party import HeadCount, Party, Rations, Supplies, member_index
from hexmarch.travel.supplies import Stock, divided


class SplitOrder(Input):
    """Who and what goes with the new party. The rest stays with the old."""

    members: Annotated[list[Name], Field(min_length=1, max_length=limits.PARTY_MEMBERS)]
    """The members who go, each by id or by a name that only one member has."""
    name: Name | None = None
    """The new party's name. By default it is called after its first member."""
    rations: Rations | None = None
    """The rations that go. By default they are shared in proportion to those who eat."""
    supplies: Supplies = Field(default={})
    """How much of each supply goes. By default each is shared in proportion to its daily use."""
    mounts: Annotated[list[Name], Field(max_length=limits.PARTY_MEMBERS)] | None = None
    """The names of the mounts that go. By default each rider takes their own: the first rider has
    the first mount, and so on."""
    pack_animals: HeadCount = 0
    followers: HeadCount = 0
    vehicle: Flag = False
    guide: Flag = False
    """The party's guide goes, and does not stay."""
    external_ref: Name | None = None
    """Your own name for the new session."""


class Half(NamedTuple):
    """One side of a split."""

    party: Party
    rations: int | None
    supplies: dict[str, Stock]


class Division(NamedTuple):
    """A split that has been worked out, for the handlers of both sides."""

    stays: Half
    goes: Half
    old: World
    old_id: str
    new_id: str
    new_number: int

    def told(self, other: str) -> Split:
        party = self.goes.party
        return Split(party.name, [member.name for member in party.members], other)


def divide(rules: Ruleset, state: State, order: SplitOrder) -> tuple[Half, Half]:
    """What stays and what goes. Refuses more than the party has, or all of its members."""
    party, held = state.known.party, state.known.rations
    going = {member_index(party.members, it, f"/members/{n}") for n, it in enumerate(order.members)}
    if len(going) == len(party.members):
        raise Invalid("At least one member must stay.", "/members")
    has = party.pack_animals, party.followers, bool(party.vehicle), party.guide, held or 0
    names = "pack_animals", "followers", "vehicle", "guide", "rations"
    for name, most in zip(names, has, strict=True):
        if (getattr(order, name) or 0) > most:
            raise Invalid(
                f"The party has only {most:,}." if most else "The party has none.", f"/{name}"
            )
    herd = _mounts_going(party, order, going)

    def half(goes: bool) -> Party:
        members = [it for place, it in enumerate(party.members) if (place in going) == goes]
        mounts = [it for place, it in enumerate(party.mounts) if (place in herd) == goes]
        ids, rides = {it.id for it in members}, any(it.rides for it in members)
        # Unlisted mounts go with their riders, or else stay.
        has_unlisted = party.mounted and (bool(herd) if goes else rides or not herd)
        return replace(
            party,
            members=members,
            mounts=mounts,
            mounted=bool(mounts) if party.mounts else has_unlisted,
            pack_animals=order.pack_animals if goes else party.pack_animals - order.pack_animals,
            followers=order.followers if goes else party.followers - order.followers,
            vehicle=party.vehicle if order.vehicle == goes else None,
            guide=party.guide and order.guide == goes,
            camp=party.camp and party.camp.for_only(ids),
            navigator=party.navigator if party.navigator in ids else None,
        )

    stays, goes = half(False), half(True)
    goes = replace(goes, name=order.name or f"{goes.members[0].name[:190]}'s party")
    kept, taken = divided(rules, state.known.supplies, stays, goes, order.supplies)
    if held is None:
        return Half(stays, None, kept), Half(goes, None, taken)
    share = held * goes.mouths // (party.mouths or 1) if order.rations is None else order.rations
    return Half(stays, held - share, kept), Half(goes, share, taken)


def _mounts_going(party: Party, order: SplitOrder, going: set[int]) -> set[int]:
    if order.mounts is None:
        riders = [place for place, member in enumerate(party.members) if member.rides]
        return {mount for mount, rider in enumerate(riders) if rider in going}
    herd: set[int] = set()
    for index, name in enumerate(order.mounts):
        named = (n for n, it in enumerate(party.mounts) if it.name == name and n not in herd)
        if (place := next(named, None)) is None:
            names = (mount.name or "" for mount in party.mounts)
            raise Invalid(unknown("mount", name, names), f"/mounts/{index}")
        herd.add(place)
    return herd


def handle_stay(turn: Turn, division: Division) -> None:
    """Play a split for the old party, which keeps what it left behind. Refused on open water."""
    if turn.here()[1].needs_boat and turn.conveyance().boat:
        raise Refusal(
            "terrain_barred", "The party has only one boat. It must land before it splits."
        )
    turn.truth.joint = Joint("split", division.new_number)
    turn.announce(division.told(division.new_id))
    _make_half(turn, division.stays)


def handle_go(turn: Turn, division: Division) -> None:
    """Play a split for the new party, which starts from the old one's state in a new world."""
    known, truth = turn.known, turn.truth
    turn.is_own_doing, truth.number, truth.joint = False, division.new_number, None
    for name in sorted(PRIVATE - {"met", "rolled"}):
        for key, value in division.old.layers[name].all().items():
            budget.spend()
            turn.world.layers[name].add(key, value)
    known.left_behind = truth.misplaced = truth.trouble = ()
    known.goal = truth.journey = truth.schedule = truth.open_hex = None
    truth.encounters = truth.rolled = 0
    turn.announce(division.told(division.old_id))
    _make_half(turn, division.goes)


def _make_half(turn: Turn, half: Half) -> None:
    known = turn.known
    old_points = known.normal_points(turn.rules)
    own = known.conditions_by_id()
    known.lineup = lineup_after_split(known.party, known.lineup, half.party)
    known.party, known.rations, known.supplies = half
    known.set_conditions([own[member.key] for member in half.party.members])
    if not half.party.vehicle:
        known.landed_from = None
    known.change_herd(lambda mount: mount)
    today, before = known.today, known.today and replace(known.today)
    if today and today.camp and today.phase in ("march", "evening"):
        today.camp = today.camp.for_only({member.id for member in half.party.members})
    slow_down(
        turn, old_points, reined_in=bool(today and today.galloping and not all_ride(half.party))
    )
    if today and before and today != before:
        was = before.pace_lost or before
        today.before_split = PaceLost(was.pace, was.remaining, was.galloping, today.remaining)
    publish_whereabouts(turn)
