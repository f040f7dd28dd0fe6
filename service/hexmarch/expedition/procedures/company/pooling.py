"""Making one state of two, which comes out the same whichever party takes the other in.

Where only one half's way can stand it is the elder's: that of the party which set out first.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, count, repeat
from typing import Any

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.expedition.model.day import PaceLost, SecretDay, Today
from hexmarch.expedition.model.left_behind import LeftBehind
from hexmarch.expedition.model.state import Knowledge, Schedule, State
from hexmarch.expedition.procedures.day.clock import Countdowns, still_running
from hexmarch.expedition.procedures.march.charting import leave_footstep, note_arrival
from hexmarch.expedition.procedures.party.conditions import (
    set_for_everyone,
    usual_points,
    with_own_day,
)
from hexmarch.expedition.procedures.party.leaving import give_up
from hexmarch.expedition.turn import Turn
from hexmarch.travel.fatigue import FRESH, DayKind, MountCondition
from hexmarch.travel.joining import Side, one_party
from hexmarch.travel.mounts import all_ride
from hexmarch.travel.party import Party, unlisted_mount
from hexmarch.travel.points import allowance
from hexmarch.travel.supplies import pooled

_POOLED: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(["pace", "remaining", "galloping", "resting"], min),
    **dict.fromkeys(["spent", "minutes", "travelled", "set_out", "forced_march"], max),
    **dict.fromkeys(["foraged", "worked", "staying", "no_rest", "mixed", "in_darkness"], max),
    **dict.fromkeys(["weather", "phase", "camp", "camp_settled", "fire", "cheer"], lambda a, _: a),
    **dict.fromkeys(["pushed", "chosen_pace"], lambda elders, youngers: elders or youngers),
    "fell_after": lambda *falls: min((it for it in falls if it is not None), default=None),
    "before_split": lambda *_: None,
}
"""How each field of `Today` is made from those of the two halves, the elder's first."""


def pool_states(turn: Turn, ours: State, theirs: State) -> None:
    """Set the turn's state from the two as they stood. Refused with `limit_reached`."""
    elder, younger = sorted((ours, theirs), key=lambda it: it.truth.number)
    _pool_bearings(turn, elder, younger)
    _pool_the_day(turn, elder.known, younger.known)
    _pool_members(turn, elder.known, younger.known)
    _pool_supplies(turn, elder.known, younger.known)
    _give_back_pace(turn, elder.known, younger.known)
    _pool_things_left(turn, elder, younger)
    _pool_plans(turn, elder, younger)


def _pool_bearings(turn: Turn, elder: State, younger: State) -> None:
    """They have their bearings if either had, and the lesser of their credit toward one hex."""
    known, truth = turn.known, turn.truth
    leader, other = sorted((elder, younger), key=lambda it: it.truth.lost)
    if known.position != leader.known.position:
        known.position = leader.known.position
        leave_footstep(turn)
    truth.false_exits, truth.way = leader.truth.false_exits, leader.truth.way
    truth.in_the_wilds, known.on_road = leader.truth.in_the_wilds, leader.known.on_road
    known.tasks_paid = dict(Counter(elder.known.tasks_paid) | Counter(younger.known.tasks_paid))
    known.sight = max(elder.known.sight, younger.known.sight)
    truth.vantage = elder.truth.vantage or younger.truth.vantage
    known.route_surplus = min(elder.known.route_surplus, younger.known.route_surplus)

    agree = (leader.truth.lost, leader.known.position) == (other.truth.lost, other.known.position)
    one, another = leader.known.progress, other.known.progress
    known.progress, truth.toward, truth.committed = None, None, False
    if agree and one and another and one.toward == another.toward:
        known.progress = one if one.paid <= another.paid else another
        truth.toward, truth.committed = leader.truth.toward, leader.truth.committed

    days = leader.truth.today, other.truth.today
    course = days[0] if days[0].course_checked or not agree else days[1]
    slow_tasks = Counter(days[0].slow_tasks) | Counter(days[1].slow_tasks)
    truth.today = SecretDay(
        course_checked=course.course_checked,
        effect=course.effect,
        veered_steps=course.veered_steps,
        slow_progress=min(course.slow_progress, known.progress.paid if known.progress else 0),
        slow_tasks=dict(slow_tasks & Counter(known.tasks_paid)),
        own_weather=elder.truth.today.own_weather or younger.truth.today.own_weather,
        halfway_checked=any(it.halfway_checked for it in days),
        checks_due=tuple((Counter(days[0].checks_due) | Counter(days[1].checks_due)).elements()),
        # The dice are the session's own.
        thrown=truth.today.thrown,
    )


def _pool_the_day(turn: Turn, elder: Knowledge, younger: Knowledge) -> None:
    """A field of `Today` that has no rule in `_POOLED` is a KeyError."""
    if begun := elder.today or younger.today:
        one, other = (_day_of(turn, side, begun) for side in (elder, younger))
        values = (_POOLED[it](getattr(one, it), getattr(other, it)) for it in Today.__match_args__)
        turn.known.today = Today(*values)


def _day_of(turn: Turn, side: Knowledge, begun: Today) -> Today:
    """A half's own day. If it has not started one, it is fresh, in the other half's weather."""
    if (today := side.today) is None:
        pace = side.normal_points(turn.rules)
        points = allowance(turn.rules, pace, forced_march=False, impeded=begun.weather.impeded)
        return replace(begun, pace=pace, remaining=points, galloping=False)
    return today


def _give_back_pace(turn: Turn, *sides: Knowledge) -> None:
    """Undo what a split took from a half that has not moved since, if its mounts are back."""
    if not (today := turn.known.today):
        return
    days = [_day_of(turn, side, today) for side in sides]
    paces = [it.pace_lost or PaceLost(it.pace, it.remaining, it.galloping, 0) for it in days]
    pace, remaining = min(it.pace for it in paces), min(it.remaining for it in paces)
    galloping = all(it.galloping for it in paces)
    is_whole_again = not turn.known.lineup and all(side.lineup for side in sides)
    can_keep_up = pace <= usual_points(turn) and (all_ride(turn.known.party) or not galloping)
    if is_whole_again or can_keep_up:
        today.pace, today.remaining, today.galloping = pace, remaining, galloping
    elif (pace, remaining) != (today.pace, today.remaining):
        today.before_split = PaceLost(pace, remaining, galloping, left_with=today.remaining)


def _pool_members(turn: Turn, elder: Knowledge, younger: Knowledge) -> None:
    """Each member and mount keeps their own condition, and the kind of day that they have had."""
    known, herd = turn.known, _herd_of(turn, elder)
    second, their_herd = _with_mounts_apart(younger.party, _herd_of(turn, younger), herd)
    joined = one_party(turn.rules, Side(elder.party, elder.lineup), Side(second, younger.lineup))
    conditions = {
        id: with_own_day(turn, own, own.so_far or _kind_so_far(side))
        for side, ids in ((elder, elder.party.ids), (younger, joined.ids))
        for id, own in zip(ids, side.members_conditions(), strict=True)
    }
    known.party, known.lineup = replace(joined.party, name=known.party.name), joined.lineup
    known.set_conditions([conditions[id] for id in known.party.ids])
    new_keys = {
        unlisted_mount(old): unlisted_mount(new)
        for old, new in zip(younger.party.ids, joined.ids, strict=True)
    }
    herd |= {new_keys.get(name, name): own for name, own in their_herd.items()}
    # A merge may list mounts that were not, or seat a rider on one that the other half had led.
    led = next(iter(herd.values()), FRESH)
    riders = [unlisted_mount(it.key) for it in known.party.riders]
    known.herd = {
        name: herd.get(name) or herd.get(rider, led)
        for name, rider in zip(known.party.mount_names, chain(riders, repeat("")), strict=False)
    }
    known.change_herd(lambda own: own)


def _kind_so_far(side: Knowledge) -> DayKind:
    return side.today.kind_as_ended if side.today else "rest"


def _herd_of(turn: Turn, side: Knowledge) -> dict[str, MountCondition]:
    return {
        name: with_own_day(turn, own, own.so_far or _kind_so_far(side))
        for name, own in side.mounts_conditions().items()
    }


def _with_mounts_apart(
    party: Party, herd: dict[str, MountCondition], others: dict[str, MountCondition]
) -> tuple[Party, dict[str, MountCondition]]:
    """Rename each mount that has the name of one of `others`, but not its condition."""
    names = {name: name for name in herd}
    for name, own in herd.items():
        if party.mounts and others.get(name, own) != own:
            numbered = (f"{name[:190]} ({n})" for n in count(2))
            names[name] = next(it for it in numbered if it not in herd and it not in others)
    mounts = [it.model_copy(update={"name": names[it.name or ""]}) for it in party.mounts]
    return replace(party, mounts=mounts), {names[name]: own for name, own in herd.items()}


def _pool_supplies(turn: Turn, elder: Knowledge, younger: Knowledge) -> None:
    """Rations are tracked only if both halves tracked theirs."""
    known = turn.known
    if elder.rations is None or younger.rations is None:
        known.rations = None
        if (elder.rations, younger.rations) != (None, None):
            set_for_everyone(turn, days_unfed=0)
    elif (rations := elder.rations + younger.rations) > limits.RATIONS:
        raise Refusal("limit_reached", "Together they would have too many rations.")
    else:
        known.rations = rations
    known.supplies = pooled(elder.supplies, younger.supplies)
    known.warned_below = min(elder.warned_below, younger.warned_below)
    known.landed_from = (elder if elder.party.vehicle else younger).landed_from


def _pool_things_left(turn: Turn, elder: State, younger: State) -> None:
    """The elder's things keep their numbers. A second vehicle is left where the parties meet."""
    known, truth = turn.known, turn.truth
    things, number = [], elder.known.things_left
    for side in elder, younger:
        true_hexes, days = dict(side.truth.misplaced), known.days_out - side.known.days_out
        for left in side.known.left_behind:
            number += side is younger
            own = number if side is younger else left.number
            moved = replace(left, number=own, left_on=left.left_on + days)
            things.append((moved, true_hexes.get(left.number, left.hex)))
    if elder.known.party.vehicle and (spare := younger.known.party.vehicle):
        left = LeftBehind(number := number + 1, "vehicle", known.position, known.days_out)
        left = replace(left, vehicle=spare, landed_from=younger.known.landed_from)
        things.append((left, truth.position))
    known.things_left = number
    known.left_behind = tuple(it if truth.lost else replace(it, hex=true) for it, true in things)
    truth.misplaced = tuple(
        (it.number, true) for it, true in things if truth.lost and it.hex != true
    )
    give_up(turn, ())


def _pool_plans(turn: Turn, elder: State, younger: State) -> None:
    known, truth, whose = turn.known, turn.truth, younger.known.party.name
    # The half whose clock was behind has caught up with the other.
    public = [still_running(turn, it.known.timers, public=True) for it in (elder, younger)]
    secret = [still_running(turn, it.truth.timers, public=False) for it in (elder, younger)]
    known.timers = _timers(public[0], public[1], whose)
    truth.timers = _timers(secret[0], secret[1], whose)
    if len(known.timers) + len(truth.timers) > limits.TIMERS:
        raise Refusal("limit_reached", "Together they would have too many timers.")
    travelling = elder if elder.known.goal else younger
    known.goal, truth.journey = travelling.known.goal, travelling.truth.journey
    note_arrival(turn)
    one, other = elder.truth.schedule, younger.truth.schedule
    truth.schedule = one or other
    if one and other:
        first, last = min(one.first_day, other.first_day), max(one.last_day, other.last_day)
        truth.schedule = Schedule(first, last, tuple(sorted({*one.hits, *other.hits})))
    truth.open_hex = elder.truth.open_hex or younger.truth.open_hex
    truth.trouble = elder.truth.trouble + younger.truth.trouble
    known.waiting = known.players_may_order and (elder.known.waiting or younger.known.waiting)


def _timers(elders: Countdowns, others: Countdowns, whose: str) -> Countdowns:
    """Both parties' timers. Identical ones, as a split makes, are kept only once."""
    names = {timer.name for timer in elders}
    return elders + tuple(
        replace(it, name=f"{it.name[:130]} ({whose[:60]})") if it.name in names else it
        for it in others
        if it not in elders
    )
