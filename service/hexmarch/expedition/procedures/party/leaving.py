"""Leaving animals and vehicles in a hex, and taking them up again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.model.left_behind import BurdenKind, LeftBehind
from hexmarch.expedition.procedures.party.conditions import with_own_day
from hexmarch.expedition.turn import Turn
from hexmarch.travel import words
from hexmarch.travel.party import MOST_HEADS, Party

WITHOUT: dict[BurdenKind, dict[str, Any]] = {
    "mounts": {"mounted": False, "mounts": []},
    "pack_animals": {"pack_animals": 0},
    "vehicle": {"vehicle": None},
}


def burdens_of(party: Party) -> list[BurdenKind]:
    has = party.mounted, party.pack_animals, party.vehicle
    return [what for what, held in zip(WITHOUT, has, strict=True) if held]


def leave_here(turn: Turn, what: BurdenKind) -> LeftBehind:
    """Record that the party's `what` stays in this hex. The caller removes it from the party."""
    known, truth, party = turn.known, turn.truth, turn.known.party
    number = known.things_left = known.things_left + 1
    left = LeftBehind(number, what, known.position, known.days_out)
    if what == "mounts":
        day = known.today
        today = "rest" if not day else day.kind if day.pushed else day.kind_as_ended
        herd = known.mounts_conditions().items()
        herd_as_left = {name: replace(it, so_far=it.so_far or today) for name, it in herd}
        left = replace(left, mounts=party.mounts, herd=herd_as_left)
    elif what == "vehicle":
        left = replace(left, vehicle=party.vehicle, landed_from=known.landed_from)
    else:
        left = replace(left, pack_animals=party.pack_animals)
    known.left_behind += (left,)
    if truth.lost:
        truth.misplaced += ((number, truth.position),)
    return left


def within_reach(turn: Turn) -> list[LeftBehind]:
    """The things left both truly here and where the party believes it is, the newest first."""
    known, true_hexes = turn.known, dict(turn.truth.misplaced)
    return [
        it
        for it in reversed(known.left_behind)
        if it.hex == known.position and true_hexes.get(it.number, it.hex) == turn.truth.position
    ]


def find_left(turn: Turn, name: str) -> LeftBehind | None:
    """The thing left behind that is within reach and goes by this name, if there is one."""
    return next((it for it in within_reach(turn) if _goes_by(turn, it, name)), None)


def _goes_by(turn: Turn, left: LeftBehind, name: str) -> bool:
    is_boat = left.vehicle is not None and turn.rules.vehicles[left.vehicle].boat
    return name in (left.name, left.what) or (name == "boat" and is_boat)


def _not_here(turn: Turn, name: str) -> Refusal:
    known, truth, true_hexes = turn.known, turn.truth, dict(turn.truth.misplaced)
    refusal = Refusal("not_here", f"The party finds no {words.spaced(name)} that it left here.")
    if sought := [it for it in known.left_behind if _goes_by(turn, it, name)]:
        places = words.listed([true_hexes.get(it.number, it.hex) for it in sought[-5:]])
        astray = f", lost, and takes that for {known.position}" if truth.lost else ""
        refusal.referee_detail = f"Left at {places}. The party is at {truth.position}{astray}."
    return refusal


def take_up(turn: Turn, party: Party, name: str) -> tuple[Party, LeftBehind]:
    """`party` with something that it left here. Refused with `not_here`."""
    if not (left := find_left(turn, name)):
        raise _not_here(turn, name)
    _strike_off(turn, left)
    mounts = [*party.mounts, *left.mounts]
    pack_animals = party.pack_animals + left.pack_animals
    if len(mounts) > limits.PARTY_MEMBERS or pack_animals > MOST_HEADS:
        raise Refusal("limit_reached", "That would be more animals than a party may have.")
    taken = replace(
        party,
        mounted=party.mounted or left.what == "mounts",
        mounts=mounts,
        pack_animals=pack_animals,
        vehicle=left.vehicle or party.vehicle,
    )
    return taken, left


def restore(turn: Turn, left: LeftBehind) -> None:
    """Restore a collected boat's landing place, or the strain of mounts not yet rested."""
    known = turn.known
    if left.vehicle:
        known.landed_from = left.landed_from
    elif left.what == "mounts" and (nights := known.days_out - left.left_on) <= 1:
        today = known.today.kind_as_ended if known.today else "rest"
        for name, own in left.herd.items():
            own = replace(own.after(turn.rules, "rest"), so_far="rest") if nights else own
            known.herd = known.herd | {name: with_own_day(turn, own, own.so_far or today)}


def give_up(turn: Turn, numbers: Sequence[int]) -> list[str]:
    """Drop and name these things, and the oldest past the limit. Refuses an unknown number."""
    by_number = {it.number: it for it in turn.known.left_behind}
    for place, number in enumerate(numbers):
        if number not in by_number:
            raise Invalid(f"Nothing left behind has the number {number}.", f"/give_up/{place}")
    lost = [by_number.pop(number) for number in dict.fromkeys(numbers)]
    while sum(len(it.mounts) or 1 for it in by_number.values()) > limits.LEFT_BEHIND:
        lost.append(by_number.pop(next(iter(by_number))))
    for left in lost:
        _strike_off(turn, left)
    return [words.spaced(it.name) for it in lost]


def _strike_off(turn: Turn, left: LeftBehind) -> None:
    known, truth = turn.known, turn.truth
    known.left_behind = tuple(it for it in known.left_behind if it.number != left.number)
    truth.misplaced = tuple(it for it in truth.misplaced if it[0] != left.number)
