"""Exhaustion from forced marches, from going too long without rest, and from bad nights."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Literal

from hexmarch.fields import Count, Whole, spelled
from hexmarch.rules.ruleset import Ruleset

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

    def march_levels(self, rules: Ruleset, today: DayKind | None) -> int:
        if rules.exhaustion.forced_march == "unrested":
            return self.marches
        return self.repeated_marches + (today == "forced_march" and self.marched_yesterday)

    def overdue_levels(self, rules: Ruleset, today: DayKind | None) -> int:
        tiring = rules.exhaustion
        late = self.days + (today is not None) - tiring.days_before_rest
        return tiring.overdue_levels * (late if tiring.overdue_grows else 1) if late > 0 else 0

    def earned(self, rules: Ruleset, today: DayKind | None) -> int:
        return self.march_levels(rules, today) + self.overdue_levels(rules, today)

    def level(self, rules: Ruleset, today: DayKind | None, bad_nights: int = 0) -> int:
        """A member's level during a day of this kind; None is a day that has not begun."""
        level = bad_nights
        if today != "rest":
            level += max(self.earned(rules, today) + self.adjustment, 0)
        return level if (cap := rules.exhaustion.cap) is None or level < cap else cap

    def after(self, today: DayKind) -> "Fatigue":
        if today == "rest":
            return RESTED
        marched = today == "forced_march"
        repeated = self.repeated_marches + (marched and self.marched_yesterday)
        return Fatigue(self.days + 1, self.marches + marched, repeated, marched, self.adjustment)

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

    def level(self, rules: Ruleset, today: DayKind | None) -> int:
        """The member's exhaustion while the party's day is of this kind."""
        return self.fatigue.level(rules, self.so_far or today, self.bad_nights)

    def at_level(self, rules: Ruleset, today: DayKind | None, level: int) -> "Condition":
        """Changed to give this level of exhaustion, keeping as many bad nights as fit."""
        if level == self.level(rules, today):
            return self
        if today == "rest":
            # Only bad nights count on a day of rest.
            return replace(self, bad_nights=level, so_far=None)
        nights = min(self.bad_nights, level)
        adjustment = level - nights - self.fatigue.earned(rules, today)
        return Condition(self.days_unfed, nights, replace(self.fatigue, adjustment=adjustment))

    def after(self, today: DayKind, had_camp: bool) -> "Condition":
        """On the next morning. A night with no camp orders ends a run of bad nights."""
        fatigue = self.fatigue.after(self.so_far or today)
        return Condition(self.days_unfed, self.bad_nights if had_camp else 0, fatigue)


WELL = Condition()
# These records are slow to make, and the same few come night after night.
condition_of = lru_cache(maxsize=1024)(Condition)
condition_after = lru_cache(maxsize=1024)(Condition.after)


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
    """As a member's."""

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
