"""Each member's own hunger and exhaustion."""

from dataclasses import replace
from typing import Any, TypeVar

from hexmarch.errors import Invalid
from hexmarch.expedition.turn import Turn
from hexmarch.travel.characters import after_short_rations
from hexmarch.travel.fatigue import WELL, Condition, DayKind, MountCondition, condition_of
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
        newcomer = Condition(known.days_unfed, fatigue=weariest.fatigue)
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


def usual_pace(turn: Turn, *, walking: bool = False) -> int:
    """The points of an ordinary day, allowing for hunger; if `walking`, with mounts led."""
    if walking or turn.known.days_unfed:
        return turn.known.normal_points(turn.rules, walking=walking)
    return turn.fed_pace()


def daily_rations(turn: Turn) -> int:
    """What the whole party eats in a day."""
    return turn.known.party.people * turn.rules.foraging.rations_a_day


def rations_for_the_night(turn: Turn, camped: bool) -> int:
    """What a night in camp, or else in a settlement, takes from the party's own rations."""
    return daily_rations(turn) if camped or turn.rules.foraging.rations_in_settlements else 0


def eat(turn: Turn, camped: bool) -> int:
    """Hand out the night's rations. If they run short, say how many members were fed."""
    known, needed, held = turn.known, rations_for_the_night(turn, camped), turn.known.rations
    known.rations = held and max(held - needed, 0)
    if known.warned_below and (known.rations or 0) >= known.warned_below:
        known.warned_below = 0
    if held is None or held >= needed:
        if known.days_unfed:
            set_for_everyone(turn, days_unfed=0)
        return 0
    turn.rations_lacking += needed - held
    conditions = known.members_conditions()
    unfed = after_short_rations(turn.rules, [own.days_unfed for own in conditions], held)
    pairs = zip(conditions, unfed, strict=True)
    known.set_conditions(
        [condition_of(days, own.bad_nights, own.fatigue, own.so_far) for own, days in pairs]
    )
    return unfed.count(0)
