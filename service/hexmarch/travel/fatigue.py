"""Exhaustion from forced marches, from going too long without rest, and from bad nights."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Literal

from hexmarch.dice.checks import AnyCheck, aided
from hexmarch.fields import Count, Id, Whole, spelled
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.characters import is_dead, penalty_of

_DayKind = Literal["travel", "forced_march", "rest"]
DayKind = Annotated[
    _DayKind, spelled("day", _DayKind, {"normal": "travel", "forced": "forced_march"})
]
_Levels = Annotated[int, Whole(-(10**9), 10**9)]


@dataclass(frozen=True, slots=True)
class Fatigue:
    """One member's or mount's tiredness, from the days since their last rest."""

    days: Count = 0
    marches: Count = 0
    repeated_marches: Count = 0
    marched_yesterday: bool = False
    adjustment: _Levels = 0
    """Levels that the referee has added or taken away."""
    in_a_row: Count = 0
    """How many forced marches running, up to yesterday."""

    def march_levels(self, rules: Ruleset, today: DayKind | None) -> int:
        if rules.exhaustion.forced_march == "unrested":
            return self.marches
        if rules.exhaustion.forced_march != "consecutive":
            return 0
        return self.repeated_marches + (today == "forced_march" and self.marched_yesterday)

    def overdue_levels(self, rules: Ruleset, today: DayKind | None) -> int:
        if not (tiring := rules.exhaustion).days_before_rest:
            return 0
        late = self.days + (today is not None) - tiring.days_before_rest
        return tiring.overdue_levels * (late if tiring.overdue_grows else 1) if late > 0 else 0

    def earned(self, rules: Ruleset, today: DayKind | None) -> int:
        return self.march_levels(rules, today) + self.overdue_levels(rules, today)

    def level(self, rules: Ruleset, today: DayKind | None, others: int = 0) -> int:
        """A member's level, with `others`, on a day of this kind; None is one not yet begun."""
        level = others
        if today != "rest":
            level += max(self.earned(rules, today) + self.adjustment, 0)
        return level if (cap := rules.exhaustion.cap) is None or level < cap else cap

    def after(self, today: DayKind) -> "Fatigue":
        if today == "rest":
            return RESTED
        marched = today == "forced_march"
        repeated = self.repeated_marches + (marched and self.marched_yesterday)
        return Fatigue(
            days=self.days + 1,
            marches=self.marches + marched,
            repeated_marches=repeated,
            marched_yesterday=marched,
            adjustment=self.adjustment,
            in_a_row=self.in_a_row + 1 if marched else 0,
        )

    def rest_due(self, rules: Ruleset, today: DayKind) -> bool:
        """Whether to rest: the week's rest is due, or a run of forced marches has ended."""
        unrested = today == "travel" and rules.exhaustion.forced_march == "unrested"
        return self.overdue_levels(rules, today) > 0 or (unrested and self.marches > 0)


RESTED = Fatigue()


@dataclass(frozen=True, slots=True)
class Condition:
    """All that is one member's own, and goes with them from one party to another."""

    days_unfed: Count = 0
    bad_nights: Count = 0
    """How many nights in a row the member has slept badly."""
    fatigue: Fatigue = RESTED
    so_far: DayKind | None = None
    """The member's kind of day so far, if it is not the party's, as after joining at noon."""
    gained: Count = 0
    """Levels of exhaustion from failed saves, from want and from effects."""
    days_without: tuple[tuple[Id, Count], ...] = ()
    """Each supply that the member has gone without, and for how many days in a row."""

    def level(self, rules: Ruleset, today: DayKind | None) -> int:
        """The member's exhaustion while the party's day is of this kind."""
        return self.fatigue.level(rules, self.so_far or today, self.bad_nights + self.gained)

    def at_level(self, rules: Ruleset, today: DayKind | None, level: int) -> "Condition":
        """Changed to give this level of exhaustion, keeping as many bad nights as fit."""
        if level == self.level(rules, today):
            return self
        if rules.exhaustion.night_recovers:
            gained = max(self.gained + level - self.level(rules, today), 0)
            return replace(self, gained=gained)._made_up_to(rules, today, level)
        return replace(self, gained=min(self.gained, level))._made_up_to(rules, today, level)

    def _made_up_to(self, rules: Ruleset, today: DayKind | None, level: int) -> "Condition":
        """With whatever `gained` leaves of `level` made up of bad nights and of marching."""
        level -= self.gained
        if today == "rest":
            # Marching does not count on a day of rest.
            return replace(self, bad_nights=level, so_far=None)
        nights = min(self.bad_nights, level)
        adjustment = level - nights - self.fatigue.earned(rules, today)
        fatigue = replace(self.fatigue, adjustment=adjustment)
        return replace(self, bad_nights=nights, fatigue=fatigue, so_far=None)

    def gaining(self, rules: Ruleset, levels: int) -> "Condition":
        gained, cap = self.gained + levels, rules.exhaustion.cap
        return replace(self, gained=gained if cap is None else min(gained, cap))

    def wants(self, rules: Ruleset) -> list[int]:
        """For food and each supply whose lack now tires the member, the levels it has brought."""
        runs = [(self.days_unfed, rules.exhaustion.unfed_from_day)]
        runs += [
            (days, rules.supplies[name].exhausts_from_day)
            for name, days in self.days_without
            if name in rules.supplies
        ]
        return [days - first + 1 for days, first in runs if first and days >= first]

    def recovered(self, rules: Ruleset, today: DayKind) -> "Condition":
        """Less the `gained` levels that the night or a rest removes. Those from want remain."""
        if is_dead(rules, self.level(rules, today)):
            return self
        rested = (self.so_far or today) == "rest"
        levels = rules.exhaustion.night_recovers or (self.gained if rested else 0)
        kept = min(sum(self.wants(rules)), self.gained)
        return replace(self, gained=max(self.gained - levels, kept))

    def rest_due(self, rules: Ruleset, today: DayKind) -> bool:
        """Whether to rest in place of a day of this kind."""
        if self.gained and not rules.exhaustion.night_recovers:
            return self.gained > sum(self.wants(rules)) or self.fatigue.rest_due(rules, today)
        return self.fatigue.rest_due(rules, today)

    def after(self, today: DayKind, had_camp: bool) -> "Condition":
        """On the next morning. A night with no camp orders ends a run of bad nights."""
        fatigue = self.fatigue.after(self.so_far or today)
        nights = self.bad_nights if had_camp else 0
        return replace(self, bad_nights=nights, fatigue=fatigue, so_far=None)


WELL = Condition()
# These records are slow to make, and the same few come night after night.
condition_with: Callable[..., Condition] = lru_cache(maxsize=1024)(replace)
condition_after = lru_cache(maxsize=1024)(Condition.after)


def is_past_bearing(rules: Ruleset, own: Condition, bonus: int) -> bool:
    """Whether a forced march today is one more than a member with this bonus can bear."""
    return rules.exhaustion.forced_march == "endurance" and own.fatigue.in_a_row >= max(bonus, 1)


def hours_with_saves(rules: Ruleset) -> range:
    """The hours of a forced march at whose end each member makes a save."""
    day, has_saves = rules.points, rules.exhaustion.forced_march == "saves"
    return range(day.moving_hours + 1, day.forced_moving_hours + 1 if has_saves else 0)


def march_save(rules: Ruleset, hour: int, bonus: int, exhaustion: int) -> AnyCheck:
    """The save at the end of this hour of the march, for one member."""
    tiring = rules.exhaustion
    assert tiring.march_save, "only these rules have hours with saves"
    check = tiring.march_save.shifted(
        (rules.points.moving_hours + 1 - hour) * tiring.march_save_rise
    )
    return aided(check, bonus - penalty_of(rules, exhaustion), 0, True)


@dataclass(frozen=True, slots=True)
class MountCondition:
    """All that is one mount's own."""

    strain: Count = 0
    """Levels of exhaustion from being pushed."""
    pushed_today: bool = False
    pushed_yesterday: bool = False
    fatigue: Fatigue = RESTED
    """Only forced marches tire a mount, so its days are not counted."""
    so_far: DayKind | None = None
    """The mount's kind of day so far, if it is not the party's."""

    def march_levels(self, rules: Ruleset, today: DayKind | None) -> int:
        return self.fatigue.march_levels(rules, self.so_far or today)

    def level(self, rules: Ruleset, today: DayKind | None) -> int:
        return self.strain + self.march_levels(rules, today)

    def after(self, rules: Ruleset, today: DayKind) -> "MountCondition":
        """On the next morning."""
        if (today := self.so_far or today) == "rest":
            return FRESH
        return MountCondition(
            strain=self.strain if self.pushed_today or rules.pushing.needs_rest else 0,
            pushed_yesterday=self.pushed_today,
            fatigue=replace(self.fatigue.after(today), days=0),
        )


FRESH = MountCondition()
