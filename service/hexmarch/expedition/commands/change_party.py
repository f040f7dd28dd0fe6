"""Changing who is in the party, and what it has."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid, unknown
from hexmarch.expedition.procedures.party_changes import become
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id, Name, Whole
from hexmarch.travel import words
from hexmarch.travel.party import PARTY_FIELDS, HeadCount, Member, Members, Mounts, Rate, Rations


class MemberChange(Rate):
    """Changes to one member. What is left out stays as it is, and a rate replaces the old one."""

    id: Name
    name: Name | None = None
    on_foot: Flag | None = None
    pathfinder: Flag | None = None
    survival: Annotated[int, Whole(1, 6)] | None = None


class ChangeParty(Rolling):
    """Changes to the party. What is left out stays as it is."""

    name: Name | None = None
    members: Members | None = None
    """Replaces the whole list."""
    join: list[Member] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    """New members; one with the id or name of a present member takes that member's place."""
    leave: list[Name] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    """Ids or names."""
    change: list[MemberChange] = Field(default=[], max_length=limits.PARTY_MEMBERS)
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
    add_rations: Annotated[int, Whole(-limits.RATIONS, limits.RATIONS)] = 0
    """Bought or found; or, if negative, lost."""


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
    if command.add_rations:
        _add_rations(turn, command.add_rations)
    new = replace(party, **changes).outfitted(turn.rules, "", command.mount)
    become(
        turn,
        new,
        command.mount is not None,
        turn.known.rations if given & {"rations", "add_rations"} else None,
    )


def _add_rations(turn: Turn, more: int) -> None:
    held = turn.known.rations or 0
    if not 0 <= held + more <= limits.RATIONS:
        detail = (
            f"The party has {words.counted(held, 'ration')}, and may have 0 to {limits.RATIONS:,}."
        )
        raise Invalid(detail, "/add_rations")
    turn.known.rations = held + more


def _members(members: list[Member], command: ChangeParty) -> list[Member]:
    for index, leaver in enumerate(command.leave):
        if not any(leaver in (it.id, it.name) for it in members):
            raise Invalid(unknown("member", leaver, (it.name for it in members)), f"/leave/{index}")
    members = [it for it in members if it.id not in command.leave and it.name not in command.leave]
    by_id = {member.id: place for place, member in enumerate(members) if member.id}
    by_name = {member.name: place for place, member in enumerate(members)}
    for member in command.join:
        named = by_name.get(member.name) if "name" in member.model_fields_set else None
        if (place := by_id.get(member.id) if member.id else named) is None:
            members.append(member)
        else:
            members[place] = member.model_copy(update={"id": members[place].id})
    for index, change in enumerate(command.change):
        if change.id not in by_id:
            raise Invalid(unknown("member id", change.id, by_id), f"/change/{index}/id")
        members[by_id[change.id]] = _changed(members[by_id[change.id]], change)
    if not 1 <= len(members) <= limits.PARTY_MEMBERS:
        raise Invalid(f"A party has from 1 to {limits.PARTY_MEMBERS} members.", "/members")
    return members


def _changed(member: Member, change: MemberChange) -> Member:
    rate = dict.fromkeys(Rate.model_fields) if change.feet is not None else {}
    given = change.model_dump(exclude_unset=True)
    news = {name: value for name, value in given.items() if value is not None or name == "survival"}
    return member.model_copy(update=rate | news)
