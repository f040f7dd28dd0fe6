"""Changing who is in the party, and what it has."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid, unknown
from hexmarch.expedition.model.party_view import members_now
from hexmarch.expedition.procedures.party.changes import replace_party
from hexmarch.expedition.procedures.party.leaving import find_left
from hexmarch.expedition.procedures.party.provisions import set_rations, stop_tracking
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Count, Flag, Id, Name, Whole, pointer_to
from hexmarch.rules.characters import Score
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel import words
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.offers import refuse_idle_fields, refuse_idle_fields_of_each
from hexmarch.travel.party import (
    PARTY_FIELDS,
    Bonuses,
    Coins,
    HeadCount,
    Member,
    Members,
    Mounts,
    Party,
    Rate,
    Rations,
    SupplyUse,
    Tally,
    member_index,
    with_ids,
)
from hexmarch.travel.supplies import restocked

_Change = Annotated[int, Whole(-limits.RATIONS, limits.RATIONS)]


class MemberChange(Rate):
    """Changes to one member. What is left out stays as it is, and a rate replaces the old one."""

    id: Name
    name: Name | None = None
    on_foot: Flag | None = None
    pathfinder: Flag | None = None
    survival: Annotated[int, Whole(1, 6)] | None = None
    """The d6 target for finding food. Null removes it, and null removes a `load` too."""
    load: Coins | None = None
    constitution: Score | None = None
    wisdom: Score | None = None
    charisma: Score | None = None
    bedroll: Flag | None = None
    tent: Flag | None = None
    exhaustion: Tally | None = None
    days_unfed: Tally | None = None
    bonuses: Bonuses | None = None
    """Replaces all of the member's bonuses."""
    carried: Flag | None = None
    needs_no_food: Flag | None = None


class ChangeParty(Rolling):
    """Changes to the party. What is left out stays as it is."""

    name: Name | None = None
    members: Members | None = None
    """Replaces the whole list of members."""
    join: list[Member] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    """New members; one with the id or name of a present member takes that member's place."""
    leave: list[Name] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    """The members who leave, each by id or by a name that only one member has."""
    change: list[MemberChange] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    mounted: Flag | None = None
    """False leaves the mounts behind."""
    mount: Id | None = None
    """Gives every rider a fresh mount of this kind."""
    mounts: Mounts | None = None
    pack_animals: HeadCount | None = None
    vehicle: Id | None = None
    """The party's new vehicle, or null for none. Any old one is left behind."""
    followers: HeadCount | None = None
    mapping_supplies: Flag | None = None
    pathfinder: Flag | None = None
    guide: Flag | None = None
    rations: Rations | None = None
    """How many rations the party now has. Null stops tracking them."""
    add_rations: _Change = 0
    """Rations that were bought or found; or, if negative, lost."""
    supplies: dict[Id, Rations | None] = Field(default={}, max_length=limits.SUPPLIES)
    """How much the party now has of each supply that is named. Null stops tracking one."""
    add_supplies: dict[Id, _Change] = Field(default={}, max_length=limits.SUPPLIES)
    supply_use: SupplyUse | None = None
    """Replaces all that has been said of how much of each supply is used a day."""
    navigator: Name | None = None
    """The member who keeps the course. Null is whoever is best at it."""
    camp: CampOrders | None = None
    """Standing orders for every night. Null drops them."""
    take_up: list[Id] = Field(default=[], max_length=10)
    """What was left in this hex: `mounts`, `pack_animals`, `vehicle`, or a vehicle's kind."""
    give_up: list[Count] = Field(default=[], max_length=limits.LEFT_BEHIND)
    """The numbers of things in `left_behind` that are sold, stolen or lost."""


def handle_change_party(turn: Turn, command: ChangeParty) -> None:
    """Apply the changes. Refuses an unknown member, mount or vehicle, and an empty party."""
    known, party, given = turn.known, turn.known.party, command.model_fields_set
    refuse_idle_fields(turn.rules, command)
    for name in "members", "join", "change":
        refuse_idle_fields_of_each(turn.rules, getattr(command, name) or (), f"/{name}")
    changes = {
        name: value
        for name in given.intersection(PARTY_FIELDS)
        if (value := getattr(command, name)) is not None or name in ("vehicle", "camp", "navigator")
    }
    if command.mounted is False or command.mounts == []:
        changes = {"mounted": False, "mounts": []} | changes
    if "rations" in given:
        set_rations(turn, command.rations)
    if command.add_rations:
        _add_rations(turn, command.add_rations)
    supplies = _change_supplies(turn, command)
    listed = _matched(command.members, party) if command.members else None
    renamed = bool(listed) and not {it.id for it in listed or ()} & {it.id for it in party.members}
    changes["members"] = _members(turn.rules, listed or members_now(turn.rules, known), command)
    new = replace(party, **changes)
    if "navigator" not in given and new.navigator not in new.ids:
        new = replace(new, navigator=None)
    if "camp" not in given:
        new = replace(new, camp=_for_those_who_stay(party.camp, new))
    if (today := known.today) and today.phase in ("march", "evening"):
        today.camp = _for_those_who_stay(today.camp, new)
    replace_party(
        turn,
        new.outfitted(turn.rules, "", command.mount),
        [*command.take_up, *_implied_take_up(turn, command)],
        remounted=command.mount is not None,
        rations=known.rations if given & {"rations", "add_rations"} else None,
        supplies=supplies,
        lost=command.give_up,
        renamed=renamed,
    )


def _matched(members: list[Member], party: Party) -> list[Member]:
    """`members` with ids. One with no id takes that of a present member of the same name."""
    stated, matched = {member.id for member in members}, []
    free = [it for it in party.members if it.id not in stated]
    for member in members:
        if not member.id and (same := next((it for it in free if it.name == member.name), None)):
            free.remove(same)
            member = member.model_copy(update={"id": same.id})
        matched.append(member)
    return with_ids(matched)


def _for_those_who_stay(orders: CampOrders | None, party: Party) -> CampOrders | None:
    return orders and orders.for_only({member.id for member in party.members})


def _implied_take_up(turn: Turn, command: ChangeParty) -> list[str]:
    """The things left in this hex that the command asks for without naming them in `take_up`."""
    party, names = turn.known.party, []
    if command.mounted and not (party.mounted or command.mount or command.mounts):
        names.append("mounts")
    if command.vehicle and command.vehicle != party.vehicle:
        names.append(command.vehicle)
    spoken_for = [find_left(turn, name) for name in command.take_up]
    found = (find_left(turn, name) for name in names)
    return [
        it.name for it in found if it and it not in spoken_for and it.number not in command.give_up
    ]


def _add_rations(turn: Turn, more: int) -> None:
    held = turn.known.rations or 0
    if not 0 <= held + more <= limits.RATIONS:
        detail = (
            f"The party has {words.counted(held, 'ration')}, and may have 0 to {limits.RATIONS:,}."
        )
        raise Invalid(detail, "/add_rations")
    turn.known.rations = held + more


def _change_supplies(turn: Turn, command: ChangeParty) -> dict[str, int]:
    """Returns how much the party now has of each supply that was changed."""
    known = turn.known
    if dropped := {name for name, it in command.supplies.items() if it is None}:
        stop_tracking(turn, dropped)
    left = {name: it for name, it in command.supplies.items() if it is not None}
    for name, more in command.add_supplies.items():
        held = (known.supplies_left | left).get(name, 0)
        if not 0 <= held + more <= limits.RATIONS:
            detail = f"The party has {held:,} of that, and may have 0 to {limits.RATIONS:,}."
            raise Invalid(detail, pointer_to("add_supplies", name))
        left[name] = held + more
    changed = {name: restocked(known.supplies.get(name), it) for name, it in left.items()}
    known.supplies = known.supplies | changed
    if len(known.supplies) > limits.SUPPLIES:
        raise Invalid(f"A party tracks at most {limits.SUPPLIES} supplies.", "/supplies")
    return left


def _members(rules: Ruleset, members: list[Member], command: ChangeParty) -> list[Member]:
    leavers = {
        member_index(members, name, f"/leave/{index}") for index, name in enumerate(command.leave)
    }
    gone = [members[place].key for place in leavers]
    members = [member for place, member in enumerate(members) if place not in leavers]
    by_id = {member.key: place for place, member in enumerate(members)}
    present = list(members)
    for index, member in enumerate(command.join):
        place = by_id.get(member.key)
        is_named = not member.id and "name" in member.model_fields_set
        if is_named and any(it.name == member.name for it in present):
            place = member_index(present, member.name, f"/join/{index}/name")
        if place is None:
            members.append(member)
        else:
            members[place] = member.model_copy(update={"id": members[place].id})
    for index, change in enumerate(command.change):
        if change.id not in by_id:
            raise Invalid(unknown("member id", change.id, by_id), f"/change/{index}/id")
        members[by_id[change.id]] = member = _changed(members[by_id[change.id]], change)
        member.check(rules, f"/change/{index}", rate="/load")
    if not 1 <= len(members) <= limits.PARTY_MEMBERS:
        raise Invalid(f"A party has from 1 to {limits.PARTY_MEMBERS} members.", "/members")
    return with_ids(members, gone)


def _changed(member: Member, change: MemberChange) -> Member:
    rate = dict.fromkeys(Rate.model_fields) if change.feet is not None else {}
    given = change.model_dump(exclude_unset=True)
    news = {
        name: value
        for name, value in given.items()
        if value is not None or name in ("survival", "load")
    }
    return member.model_copy(update=rate | news)
