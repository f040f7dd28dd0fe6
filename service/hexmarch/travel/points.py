"""Travel points: how many a day brings."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from hexmarch.fields import look_up
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.characters import Walker, feet_under_load, feet_when_hungry
from hexmarch.travel.party import FEET_PER_SPEED, Party


class Slowest(NamedTuple):
    feet: int
    who: str
    lost_to_hunger: int = 0
    """How many feet hunger has taken off the rate."""


def slowest(
    rules: Ruleset, walkers: Iterable[tuple[Walker, int]], mounted: bool, vehicle: str | None
) -> Slowest | None:
    """Who sets the pace, of walkers given with their days unfed.

    Mounts and vehicles carry everyone who is not marked `on_foot`.
    """
    rates = []
    afloat = False
    if vehicle:
        carrier = look_up(rules.vehicles, vehicle, "vehicle", "/vehicle")
        rates.append(Slowest(carrier.speed * FEET_PER_SPEED, "The " + vehicle.replace("_", " ")))
        afloat = carrier.boat
    if afloat:
        return rates[0]
    if mounted:
        rates.append(Slowest(rules.points.mounted_speed * FEET_PER_SPEED, "A mounted party"))
    carried = bool(rates)
    for walker, days_unfed in walkers:
        if not carried or walker.on_foot:
            feet = walker.feet if walker.load is None else feet_under_load(rules, walker)
            if feet is not None:
                hungry = feet_when_hungry(rules, feet, days_unfed) if days_unfed else feet
                rates.append(Slowest(hungry, walker.name, feet - hungry))
    return min(rates, default=None)


def points_at(rules: Ruleset, feet: int) -> int:
    """The points of an ordinary day at this rate, rounded down."""
    return feet // (FEET_PER_SPEED * rules.points.speed_per_point)


def normal_points(
    rules: Ruleset, party: Party, days_unfed: Sequence[int] = (), *, walking: bool = False
) -> int:
    """The party's points on an ordinary day; if `walking`, with its mounts led."""
    walkers = zip(party.members, days_unfed or repeat(0), strict=False)
    pace = slowest(rules, walkers, party.mounted and not walking, party.vehicle)
    return points_at(rules, pace.feet) if pace else 0


def marched(rules: Ruleset, normal: int) -> int:
    """`normal` points with a forced march's bonus, rounded down."""
    return normal + normal * rules.points.forced_march_bonus_percent // 100


def allowance(rules: Ruleset, normal: int, forced_march: bool, impeded: bool) -> int:
    """The day's points: the forced-march bonus first, then the weather."""
    points = marched(rules, normal) if forced_march else normal
    return max(points - rules.points.impeded_penalty, 0) if impeded else points


def rescaled(remaining: int, old_pace: int, new_pace: int) -> int:
    """What is left of the day at a new pace: rounded down, and never more."""
    return remaining * new_pace // old_pace if new_pace < old_pace else remaining
