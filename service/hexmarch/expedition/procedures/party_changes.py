"""Changes to the party on the way: who is in it, and what becomes of its animals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from hexmarch.expedition.events.march import Mishap, Slowing
from hexmarch.expedition.events.records import PartyChanged
from hexmarch.expedition.procedures.points import slow_to, spend
from hexmarch.expedition.turn import Turn
from hexmarch.fields import spelled
from hexmarch.travel import mounts, words
from hexmarch.travel.party import Party
from hexmarch.travel.points import normal_points
from hexmarch.travel.terrain import Passage

_Burden = Literal["mounts", "pack_animals", "vehicle"]
Burden = Annotated[_Burden, spelled("thing to leave", _Burden, {"boat": "vehicle"})]
_WITHOUT: dict[Burden, dict[str, Any]] = {
    "mounts": {"mounted": False, "mounts": []},
    "pack_animals": {"pack_animals": 0},
    "vehicle": {"vehicle": None},
}


def leave_behind(turn: Turn, burdens: Sequence[Burden]) -> None:
    """Go on without these, if the party has them."""
    changes = {name: value for burden in burdens for name, value in _WITHOUT[burden].items()}
    if (party := replace(turn.known.party, **changes)) != turn.known.party:
        become(turn, party)


def become(turn: Turn, new: Party, remounted: bool = False, rations: int | None = None) -> None:
    """Make `new` the party, tell of the changes, and slow today's pace if need be."""
    known, rules = turn.known, turn.rules
    old, known.party = known.party, new
    before, after = ({it.id: it.name for it in party.members} for party in (old, new))
    gone = {
        "mounts": old.mounted and not new.mounted,
        "pack animals": old.pack_animals and not new.pack_animals,
        words.spaced(old.vehicle or ""): old.vehicle and not new.vehicle,
    }
    joined = [name for id, name in after.items() if id not in before]
    left = [name for id, name in before.items() if id not in after]
    turn.announce(
        PartyChanged(joined, left, [what for what in gone if gone[what]], known.position, rations)
    )
    if new.vehicle != old.vehicle:
        known.landed_from = None
    # The herd's exhaustion lasts for as long as any animal that earned it is still ridden.
    if remounted or (_herd(old) and _herd(old).isdisjoint(_herd(new))):
        known.mount_strain, known.pushed_yesterday = 0, False
    if (today := known.today) and not known.in_camp:
        pace = normal_points(rules, new)
        reined_in = today.galloping and (remounted or _breaks_gallop(old, new))
        if reined_in or pace < normal_points(rules, old):
            today.galloping = False
            slow_to(turn, pace, "party_changed")


def _herd(party: Party) -> set[tuple[str, str | None]]:
    return {(mount.kind, mount.name) for mount in party.mounts}


def _breaks_gallop(old: Party, new: Party) -> bool:
    """A pushed pace holds only for the horses that saved for it, with nobody new lacking one."""

    def unhorsed(party: Party) -> int:
        return len(party.members) - min(len(party.riders), len(party.mounts))

    return bool(new.vehicle) or unhorsed(new) > unhorsed(old) or not _herd(new) <= _herd(old)


def pace_for(turn: Turn, way: Passage) -> tuple[int, Slowing] | None:
    """The pace that a step which cannot be ridden or galloped brings the party down to, and why."""
    party, today = turn.known.party, turn.known.today
    if way.must_lead and party.mounted and turn.rules.points.leading_slows:
        return normal_points(turn.rules, party, walking=True), "leading"
    if today and today.galloping and not way.gallop:
        return normal_points(turn.rules, party), "rough_going"
    return None


def brave_the_ground(turn: Turn) -> None:
    """The risk of having led animals into a hex that bars them."""
    for mishap in mounts.lead_recklessly(turn.rules, turn.dice):
        hurt = None
        if mishap.mount_damage and (herd := turn.known.party.mounts):
            index = turn.dice.roll("mishap", f"1d{len(herd)}") - 1 if len(herd) > 1 else 0
            hurt = mounts.wound(herd[index], turn.dice.roll("mount_damage", mishap.mount_damage))
            hit_points = [mount.hp or 0 for mount in herd]
            hit_points[index] = hurt.hp
            turn.known.party = mounts.with_hit_points(turn.known.party, hit_points)
        turn.announce(Mishap(mishap.text, spend(turn, mishap.points_lost), hurt))
        turn.interruptions.append("mishap")
