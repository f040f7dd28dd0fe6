"""Combining two parties' members, animals and vehicles into one party."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.fields import Name, Text
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.party import MOST_HEADS, Member, Mount, Party, with_ids


@dataclass(frozen=True, slots=True)
class Lineup:
    """How a party stood before it split, which each half remembers."""

    members: tuple[Name, ...]
    """Their ids, in order."""
    mounts: tuple[Text, ...]
    """Their names, in order."""
    camp: CampOrders | None
    unhorsed: tuple[Name, ...] = ()
    """The riders of this half whose mounts stayed with the other."""

    def fits(self, party: Party) -> bool:
        """Whether `party` is a part of this one, with its own share of the camp's jobs."""
        ids = set(party.ids)
        return ids <= set(self.members) and party.camp == (self.camp and self.camp.for_only(ids))


def lineup_after_split(whole: Party, earlier: Lineup | None, half: Party) -> Lineup:
    """What `half` is to remember. Through a second split, that is still the first whole."""
    if not (earlier and earlier.fits(whole)):
        earlier = Lineup(tuple(whole.ids), tuple(whole.mount_names), whole.camp)
    unhorsed = earlier.unhorsed
    if whole.mounted and not half.mounted:
        unhorsed += tuple(member.key for member in half.riders if member.key not in unhorsed)
    return replace(earlier, unhorsed=tuple(id for id in unhorsed if id in half.ids))


class Side(NamedTuple):
    party: Party
    lineup: Lineup | None


class Joined(NamedTuple):
    party: Party
    lineup: Lineup | None
    """None unless some of those who split off are still away."""
    ids: list[str]
    """What the second side's members are now known by, in their own order."""


def one_party(rules: Ruleset, first: Side, second: Side) -> Joined:
    """The two as one, with the first's name and vehicle. Refused with `limit_reached`.

    Riders and mounts are listed in the same order, so that a split gives each their own.
    """
    sides = [first, second._replace(party=_with_ids_apart(second.party, first.party))]
    parties = [it.party for it in sides]
    if rules.mounts and any(it.mounts or (it.vehicle and not it.mounted) for it in parties):
        # Halves that come together again with the unlisted mounts that they had leave them so.
        had = {it.lineup and (it.lineup.members, it.lineup.mounts) for it in sides}
        is_reunion = len(had) == 1 and None not in had and not any(it.mounts for it in parties)
        parties = [it if is_reunion else _with_mounts_listed(rules, it) for it in parties]
    one, other = parties
    members = [*_seated(sides[0], other), *_seated(sides[1], one)]
    ridden = [mount for it in parties for mount in it.mounts[: len(it.riders)]]
    mounts = ridden + [mount for it in parties for mount in it.mounts[len(it.riders) :]]
    if other.mounted and not one.mounted and one.vehicle:
        # Those who came by cart are listed after the riders, so that they take no one's mount.
        members = members[len(one.members) :] + members[: len(one.members)]
    heads = one.pack_animals + other.pack_animals, one.followers + other.followers
    if max(len(members), len(mounts)) > limits.PARTY_MEMBERS or max(heads) > MOST_HEADS:
        raise Refusal("limit_reached", "Together they would be too large a party.")

    camp, ids = _one_camp(one.camp, other.camp), {member.key for member in members}
    lineup = next((it.lineup for it in sides if it.lineup and ids <= set(it.lineup.members)), None)
    if lineup:
        members, mounts = _in_line(lineup, members, mounts)
        if all(map(lineup.fits, parties)):
            camp = lineup.camp and lineup.camp.for_only(ids)
    party = replace(
        one,
        members=members,
        mounted=one.mounted or other.mounted,
        mounts=mounts,
        pack_animals=heads[0],
        followers=heads[1],
        vehicle=one.vehicle or other.vehicle,
        mapping_supplies=one.mapping_supplies or other.mapping_supplies,
        pathfinder=one.pathfinder or other.pathfinder,
        guide=one.guide or other.guide,
        camp=camp,
        navigator=one.navigator or other.navigator,
        supply_use=other.supply_use | one.supply_use,
    )
    lineup = lineup or first.lineup or second.lineup
    if lineup and not ids >= set(lineup.members):
        seated = {it.key for it in party.riders if party.mounted}
        unhorsed = (id for it in sides if it.lineup for id in it.lineup.unhorsed)
        lineup = replace(lineup, unhorsed=tuple(id for id in unhorsed if id not in seated))
        return Joined(party, lineup, other.ids)
    return Joined(party, None, other.ids)


def _with_ids_apart(party: Party, other: Party) -> Party:
    """`party`, with new ids for the members whose own are taken in `other`."""
    taken = set(other.ids)
    unnamed = [it.model_copy(update={"id": None}) if it.id in taken else it for it in party.members]
    members = with_ids(unnamed, taken)
    ids = dict(zip(party.ids, (it.key for it in members), strict=True))
    camp = party.camp and party.camp.resolved(lambda id, _: ids[id])
    return replace(party, members=members, camp=camp, navigator=ids.get(party.navigator or ""))


def _seated(side: Side, other: Party) -> list[Member]:
    """Walkers who join riders go on walking, unless they come back to their own mounts."""
    party = side.party
    if not other.mounted or (party.vehicle and not party.mounted):
        return party.members
    owners: tuple[str, ...] = ()
    if side.lineup and not set(side.lineup.members).isdisjoint(other.ids):
        # Listed mounts may have died, or be with a third party.
        lost = set(side.lineup.mounts) - {*party.mount_names, *other.mount_names}
        spare = max(len(other.mounts) - len(other.riders), 0)
        owners = side.lineup.unhorsed[: spare if lost and other.mounts else None]
    return [
        it.model_copy(update={"on_foot": it.id not in owners})
        if it.id in owners or not (party.mounted or it.carried)
        else it
        for it in party.members
    ]


def _in_line(
    lineup: Lineup, members: list[Member], mounts: list[Mount]
) -> tuple[list[Member], list[Mount]]:
    places = {name: place for place, name in enumerate(lineup.mounts)}
    return (
        sorted(members, key=lambda it: lineup.members.index(it.key)),
        sorted(mounts, key=lambda it: places.get(it.name or "", len(places))),
    )


def _one_camp(one: CampOrders | None, other: CampOrders | None) -> CampOrders | None:
    """Everyone keeps their job, but for a second cook or entertainer."""
    if not (one and other):
        return one or other
    modifier = other.firewood_modifier if one.firewood_modifier is None else one.firewood_modifier
    return CampOrders(
        firewood=one.firewood + other.firewood,
        firewood_modifier=modifier,
        fuel=one.fuel or other.fuel,
        cook=one.cook or other.cook,
        entertainer=one.entertainer or other.entertainer,
        watches=(one.watches + other.watches)[: limits.WATCHES],
    )


def _with_mounts_listed(rules: Ruleset, party: Party) -> Party:
    """The party with a mount for each rider, if it is `mounted` but lists no mounts."""
    if party.mounts or not party.mounted:
        return party
    return party.outfitted(rules, "", next(iter(rules.mounts)))
