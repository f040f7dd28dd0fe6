"""Travel points: how many a day brings."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from hexmarch.fields import look_up
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.characters import Walker, feet_under_load, feet_when_hungry, feet_when_tired
from hexmarch.travel.party import FEET_PER_SPEED, Party


class Slowest(NamedTuple):
    feet: int
    who: str
    lost_to_hunger: int = 0
    """How many feet hunger has taken off the rate."""


Walking = tuple[Walker, int, int]
"""A walker, with their days unfed and their exhaustion."""
_UNSTATED = 30 * FEET_PER_SPEED
"""The rate of one who gives none, which rules with a fixed day allow. Exhaustion can slow it."""


def slowest(
    rules: Ruleset, walkers: Iterable[Walking], mounts: Iterable[str | None], vehicle: str | None
) -> Slowest | None:
    """Who sets the pace. `mounts` are the kinds ridden, with None for one that is not listed.

    Mounts and vehicles carry everyone who is not marked `on_foot`.
    """
    rates = []
    if vehicle:
        carrier = look_up(rules.vehicles, vehicle, "vehicle", "/vehicle")
        rates.append(Slowest(carrier.speed * FEET_PER_SPEED, "The " + vehicle.replace("_", " ")))
        if carrier.boat:
            return rates[0]
    for kind in mounts:
        speed = (kind and rules.mounts[kind].speed) or rules.points.mounted_speed
        rates.append(Slowest(speed * FEET_PER_SPEED, "A mounted party"))
    carried = bool(rates)
    for walker, days_unfed, exhaustion in walkers:
        if (not carried or walker.on_foot) and not walker.carried:
            feet = feet_under_load(rules, walker)
            if feet is None and rules.points.is_fixed:
                feet = _UNSTATED
            if feet is not None:
                feet = feet_when_tired(rules, feet, exhaustion) if exhaustion else feet
                hungry = feet_when_hungry(rules, feet, days_unfed) if days_unfed else feet
                rates.append(Slowest(hungry, walker.name, feet - hungry))
    return min(rates, default=None)


def points_at(rules: Ruleset, feet: int) -> int:
    """The points of an ordinary day at this rate, rounded down."""
    day = rules.points
    if day.by_speed:
        return next((points for speed, points in day.bands if feet >= speed * FEET_PER_SPEED), 0)
    if step := day.feet_per_point or FEET_PER_SPEED * (day.speed_per_point or 0):
        return feet // step
    return (day.a_day or 0) if feet else 0


def party_feet(
    rules: Ruleset,
    party: Party,
    figures: Sequence[tuple[int, int]] = (),
    *,
    walking: bool = False,
) -> int:
    """The party's rate, given each member's days unfed and exhaustion; if `walking`, on foot."""
    pairs = zip(party.members, figures or repeat((0, 0)), strict=False)
    ridden = ({it.kind for it in party.mounts} or [None]) if party.mounted and not walking else []
    pace = slowest(
        rules, [(it, unfed, level) for it, (unfed, level) in pairs], ridden, party.vehicle
    )
    return pace.feet if pace else 0


def marched(rules: Ruleset, normal: int) -> int:
    """`normal` points with a forced march's bonus, rounded down."""
    bonus = normal * rules.points.forced_march_bonus_percent // 100
    return normal + min(bonus, rules.points.forced_march_most or bonus)


def allowance(rules: Ruleset, normal: int, forced_march: bool, impeded: bool) -> int:
    """The day's points: the forced-march bonus first, then the weather."""
    points = marched(rules, normal) if forced_march else normal
    return max(points - rules.points.impeded_penalty, 0) if impeded else points


def rescaled(remaining: int, old_pace: int, new_pace: int) -> int:
    """What is left of the day at a new pace: rounded down, and never more."""
    return remaining * new_pace // old_pace if new_pace < old_pace else remaining
