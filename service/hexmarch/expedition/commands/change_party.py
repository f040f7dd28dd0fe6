"""Changing who is in the party, and what it has."""

from dataclasses import replace

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid, unknown
from hexmarch.expedition.procedures.party_changes import become
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id, Name
from hexmarch.travel.party import PARTY_FIELDS, HeadCount, Member, Members, Mounts, Rations


class ChangeParty(Rolling):
    """Changes to the party. What is left out stays as it is."""

    name: Name | None = None
    members: Members | None = None
    """Replaces the whole list."""
    join: list[Member] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    """New members; one with the name of a present member takes that member's place."""
    leave: list[Name] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    mounted: Flag | None = None
    """False leaves the mounts behind."""
    mount: Id | None = None
    """Gives every rider a fresh mount of this kind."""
    mounts: Mounts | None = None
    pack_animals: HeadCount | None = None
    vehicle: Id | None = None
    """Null leaves it behind."""
    followers: HeadCount | None = None
    mapping_supplies: Flag | None = None
    pathfinder: Flag | None = None
    rations: Rations | None = None
    """Null stops tracking them."""


def handle_change_party(turn: Turn, command: ChangeParty) -> None:
    """Apply the changes. Refuses an unknown member, mount or vehicle, and an empty party."""
    party, given = turn.known.party, command.model_fields_set
    changes = {
        name: value
        for name in given.intersection(PARTY_FIELDS)
        if (value := getattr(command, name)) is not None or name == "vehicle"
    }
    if command.mounted is False or command.mounts == []:
        changes = {"mounted": False, "mounts": []} | changes
    changes["members"] = _members(command.members or party.members, command)
    if "rations" in given:
        turn.known.rations = command.rations
        if command.rations is None:
            turn.known.days_unfed = 0
    new = replace(party, **changes).outfitted(turn.rules, "", command.mount)
    become(turn, new, remounted=command.mount is not None)


def _members(members: list[Member], command: ChangeParty) -> list[Member]:
    names = [member.name for member in members]
    for index, name in enumerate(command.leave):
        if name not in names:
            raise Invalid(unknown("member", name, names), f"/leave/{index}")
    members = [member for member in members if member.name not in command.leave]
    present = {member.name: place for place, member in enumerate(members)}
    for member in command.join:
        if "name" in member.model_fields_set and member.name in present:
            members[present[member.name]] = member
        else:
            members.append(member)
    if not 1 <= len(members) <= limits.PARTY_MEMBERS:
        raise Invalid(f"A party has from 1 to {limits.PARTY_MEMBERS} members.", "/members")
    return members
