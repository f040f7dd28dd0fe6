"""Each member's own hunger and exhaustion."""

from dataclasses import replace
from typing import Any, TypeVar

from hexmarch.errors import Invalid
from hexmarch.expedition.turn import Turn
from hexmarch.travel.fatigue import WELL, Condition, DayKind, MountCondition
from hexmarch.travel.party import Member, Party

Own = TypeVar("Own", Condition, MountCondition)
_FIGURES = {"exhaustion": 0, "days_unfed": 0}


def set_party(turn: Turn, party: Party, pointer: str = "", *, renamed: bool = False) -> None:
    """Make `party` the session's, with the exhaustion and days unfed that its members state.

    A figure is stated if it is in the member's `model_fields_set`, as those of `members_now` are.
    Members keep what they do not state. Newcomers are fresh, unless they are the old party
    `renamed`; where the rules have no characters they share its hunger.
    Refuses exhaustion past the ruleset's cap.
    """
    known = turn.known
    before = known.conditions_by_id()
    newcomer = WELL if before.keys() >= set(party.ids) else with_own_day(turn, WELL, "rest")
    if renamed:
        weariest = max(before.values(), key=lambda it: it.fatigue.earned(turn.rules, "travel"))
        newcomer = Condition(known.days_unfed, fatigue=weariest.fatigue, gained=weariest.gained)
    elif not turn.rules.characters:
        newcomer = replace(newcomer, days_unfed=known.days_unfed)
    conditions = [
        _as_stated(turn, member, before.get(member.key, newcomer), f"{pointer}/members/{place}")
        for place, member in enumerate(party.members)
    ]
    members = [
        it.model_copy(update=_FIGURES) if it.exhaustion or it.days_unfed else it
        for it in party.members
    ]
    known.party = replace(party, members=members)
    known.set_conditions(conditions)


def with_own_day(turn: Turn, own: Own, so_far: DayKind) -> Own:
    """The condition of one who joins the party now, having had this kind of day until now."""
    today = turn.known.today
    if today is None or today.kind_as_ended == so_far:
        return replace(own, so_far=None)
    today.mixed = True
    return replace(own, so_far=so_far)


def _as_stated(turn: Turn, member: Member, own: Condition, pointer: str) -> Condition:
    if "days_unfed" in member.model_fields_set:
        own = replace(own, days_unfed=member.days_unfed)
    if "exhaustion" in member.model_fields_set:
        _require_under_cap(turn, member.exhaustion, pointer)
        own = own.at_level(turn.rules, turn.known.day_kind, member.exhaustion)
    return own


def set_exhaustion(turn: Turn, level: int) -> None:
    """Put every member at this level. Refuses one past the ruleset's cap."""
    _require_under_cap(turn, level, "")
    turn.known.change_conditions(lambda own: own.at_level(turn.rules, turn.known.day_kind, level))


def _require_under_cap(turn: Turn, level: int, pointer: str) -> None:
    if (cap := turn.rules.exhaustion.cap) is not None and level > cap:
        raise Invalid(f"{turn.rules.name} caps exhaustion at {cap}.", f"{pointer}/exhaustion")


def set_for_everyone(turn: Turn, **figures: Any) -> None:
    """Give every member's `Condition` these values."""
    turn.known.change_conditions(lambda own: replace(own, **figures))


def usual_points(turn: Turn, *, walking: bool = False) -> int:
    """The points of an ordinary day, as the members now are; if `walking`, with mounts led."""
    if walking or turn.known.is_hindered(turn.rules):
        return turn.known.normal_points(turn.rules, walking=walking)
    return turn.fed_points()
