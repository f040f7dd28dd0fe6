"""Exhaustion from forced marches, from going too long without rest, and from bad nights."""

from dataclasses import dataclass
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
class Condition:
    """One member's own hunger and exhaustion, as opposed to the whole party's `Fatigue`."""

    days_unfed: Count = 0
    bad_nights: Count = 0
    """How many nights in a row the member has slept badly."""
    adjustment: _Levels = 0
    """Levels from marching that the member has more, or fewer, than the party."""


WELL = Condition()
condition_of = lru_cache(maxsize=1024)(Condition)
"""A cached `Condition(...)`: it is slow to make, and the same few come night after night."""


@dataclass(frozen=True, slots=True)
class Fatigue:
    """The whole party's tiredness, from the days since its last rest."""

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

    def level(self, rules: Ruleset, today: DayKind | None, own: Condition = WELL) -> int:
        """A member's level during a day of this kind; None is a day that has not begun."""
        level = own.bad_nights
        if today != "rest":
            level += max(self.earned(rules, today) + self.adjustment + own.adjustment, 0)
        return level if rules.exhaustion.cap is None else min(level, rules.exhaustion.cap)

    def at_level(
        self, rules: Ruleset, today: DayKind | None, own: Condition, level: int
    ) -> Condition:
        """`own`, changed to give this level of exhaustion, keeping as many bad nights as fit."""
        if level == self.level(rules, today, own):
            return own
        nights = min(own.bad_nights, level)
        marched = self.earned(rules, today) + self.adjustment
        return Condition(own.days_unfed, nights, level - nights - marched)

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
