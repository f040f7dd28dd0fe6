"""Combining two parties' members, animals and vehicles into one party."""

from dataclasses import replace

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.party import MOST_HEADS, Member, Party, with_ids


def one_party(rules: Ruleset, ours: Party, theirs: Party) -> tuple[Party, bool]:
    """The two as one, and whether our members are listed first. Refused with `limit_reached`.

    Riders and mounts are listed in the same order, so that a split gives each their own.
    """
    sides = [ours, theirs]
    if rules.mounts and any(it.mounts or (it.vehicle and not it.mounted) for it in sides):
        sides = [_with_mounts_listed(rules, side) for side in sides]
    mounted = ours.mounted or theirs.mounted
    spare = [mount for side in sides for mount in side.mounts[len(side.riders) :]]

    def members_of(side: Party) -> list[Member]:
        walks = mounted and not (side.mounted or side.vehicle) and len(spare) < len(side.riders)
        return [it.model_copy(update={"on_foot": True}) if walks else it for it in side.members]

    own, taken = members_of(ours), {member.id for member in ours.members}
    joining = [
        it.model_copy(update={"id": None}) if it.id in taken else it for it in members_of(theirs)
    ]
    ours_first = ours.mounted or not theirs.mounted or all(it.on_foot for it in own)
    members = with_ids([*own, *joining] if ours_first else [*joining, *own])
    mounts = [mount for side in sides for mount in side.mounts[: len(side.riders)]] + spare
    heads = ours.pack_animals + theirs.pack_animals, ours.followers + theirs.followers
    if max(len(members), len(mounts)) > limits.PARTY_MEMBERS or max(heads) > MOST_HEADS:
        raise Refusal("limit_reached", "Together they would be too large a party.")
    party = replace(
        ours,
        members=members,
        mounted=mounted,
        mounts=mounts,
        pack_animals=heads[0],
        followers=heads[1],
        vehicle=ours.vehicle or theirs.vehicle,
        mapping_supplies=ours.mapping_supplies or theirs.mapping_supplies,
        pathfinder=ours.pathfinder or theirs.pathfinder,
    )
    return party, ours_first


def _with_mounts_listed(rules: Ruleset, party: Party) -> Party:
    """The party with a mount for each rider, if it is `mounted` but lists no mounts."""
    if party.mounts or not party.mounted:
        return party
    return party.outfitted(rules, "", next(iter(rules.mounts)))
