"""Changes to the party on the way: who is in it, and what becomes of its animals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hexmarch.errors import Invalid
from hexmarch.expedition.events.march import Slowing
from hexmarch.expedition.events.records import PartyChanged
from hexmarch.expedition.model.left_behind import Burden
from hexmarch.expedition.model.party_view import members_now
from hexmarch.expedition.procedures.day.time import slow_to
from hexmarch.expedition.procedures.party.conditions import set_party, usual_points, with_own_day
from hexmarch.expedition.procedures.party.leaving import (
    WITHOUT,
    burdens_of,
    give_up,
    leave_here,
    restore,
    take_up,
)
from hexmarch.expedition.turn import Turn
from hexmarch.travel import words
from hexmarch.travel.fatigue import FRESH
from hexmarch.travel.party import Party
from hexmarch.travel.terrain import Passage


def exchange_burdens(turn: Turn, leave: Sequence[Burden], take: Sequence[str]) -> None:
    """Go on without `leave`, if the party has them, and with `take`. Refused with `not_here`."""
    changes = {name: value for burden in leave for name, value in WITHOUT[burden].items()}
    party = replace(turn.known.party, members=members_now(turn.rules, turn.known))
    if take or replace(party, **changes) != party:
        replace_party(turn, replace(party, **changes), take)


def replace_party(
    turn: Turn,
    new: Party,
    take: Sequence[str] = (),
    *,
    remounted: bool = False,
    rations: int | None = None,
    supplies: Mapping[str, int] | None = None,
    lost: Sequence[int] = (),
    renamed: bool = False,
) -> None:
    """Make `new` the party, tell of the changes, and slow today's pace if need be.

    It leaves what it no longer has, takes up `take`, and gives up the things numbered in `lost`.
    `renamed` is as for `set_party`.
    """
    known, rules, old = turn.known, turn.rules, turn.known.party
    old_points, kept, taken = known.normal_points(rules), burdens_of(new), []
    given_up, herd = give_up(turn, lost), known.mounts_conditions()
    gained = new.vehicle if new.vehicle != old.vehicle else None
    for name in take:
        new, left = take_up(turn, new, name)
        taken.append(left)
    vehicles = [it.vehicle for it in taken if it.vehicle]
    if vehicles[1:] or (vehicles and gained not in (None, *vehicles)):
        raise Invalid("A party has one vehicle at a time.", "/take_up")
    gone = [
        leave_here(turn, what)
        for what in burdens_of(old)
        if what not in kept or (what == "vehicle" and (gained or vehicles))
    ]
    set_party(turn, new.outfitted(rules, "") if taken else new, renamed=renamed)

    before, after = ({it.id: it.name for it in party.members} for party in (old, new))
    changed = PartyChanged(
        joined=[name for id, name in after.items() if id not in before],
        left=[name for id, name in before.items() if id not in after],
        left_behind=[words.spaced(it.name) for it in gone],
        hex=known.position,
        rations=rations,
        supplies=dict(supplies or {}),
        taken_up=[words.spaced(it.name) for it in taken],
        given_up=given_up + give_up(turn, ()),
        camp_changed=new.camp != old.camp,
    )
    turn.announce(changed)
    if new.vehicle != old.vehicle:
        known.landed_from = None
    if remounted:
        herd = {}
    elif old.mounted and not old.mounts and herd.keys().isdisjoint(known.party.mount_names):
        # Mounts that are listed for the first time, or change riders, are those that the party had.
        herd = dict(zip(known.party.mount_names, herd.values(), strict=False))
    known.herd = {
        name: herd.get(name) or with_own_day(turn, FRESH, "rest")
        for name in known.party.mount_names
    }
    for left in taken:
        restore(turn, left)
    known.change_herd(lambda own: own)
    today = known.today
    slow_down(
        turn,
        old_points,
        bool(today and today.galloping and (remounted or _breaks_gallop(old, new))),
    )


def slow_down(turn: Turn, old_points: int, reined_in: bool = False) -> None:
    """Rescale what is left of today's march, if the party is now slower or must stop galloping."""
    if (today := turn.known.today) and not turn.known.in_camp:
        pace = turn.known.normal_points(turn.rules)
        if reined_in or pace < old_points:
            today.galloping = False
            slow_to(turn, pace, "party_changed")


def _herd(party: Party) -> set[tuple[str, str | None]]:
    return {(mount.kind, mount.name) for mount in party.mounts}


def _breaks_gallop(old: Party, new: Party) -> bool:
    """A pushed pace holds only for the horses that saved for it, with nobody new lacking one."""

    def unhorsed(party: Party) -> int:
        return party.walkers + max(len(party.riders) - len(party.mounts), 0)

    return bool(new.vehicle) or unhorsed(new) > unhorsed(old) or not _herd(new) <= _herd(old)


def slowing_for(turn: Turn, way: Passage) -> tuple[int, Slowing] | None:
    """If a step cannot be ridden or galloped: a day's points at the slower rate, and why."""
    party, today = turn.known.party, turn.known.today
    if way.must_lead and party.mounted and turn.rules.points.leading_slows:
        return usual_points(turn, walking=True), "leading"
    if today and today.galloping and not way.gallop:
        return usual_points(turn), "rough_going"
    return None
