"""What a ruleset says of exhaustion."""

from typing import Annotated, Literal

from hexmarch.dice.checks import AnyCheck
from hexmarch.fields import Days, Flag, Id, Input, Name, Whole
from hexmarch.rules.terrain import Pips


class ExhaustionRules(Input):
    """How tiredness builds."""

    forced_march: Literal["unrested", "consecutive", "endurance", "saves"] | None = None
    """Which forced marches add a level: each since the last rest; each that follows one; each past
    as many in a row as the member's `skill`, and at least one; or each hour that fails a save."""
    march_save: AnyCheck | None = None
    """The save for the first full hour past an ordinary day's."""
    march_save_rise: Pips = 1
    """How much harder the save is each hour."""
    skill: Id | None = None
    """The bonus for `saves` and `endurance`."""
    days_before_rest: Annotated[int, Whole(1, 1000)] | None = None
    overdue_levels: Pips = 1
    overdue_grows: Flag = False
    """`overdue_levels` are added for each day that the rest is overdue, not just once."""
    cap: Pips | None = None
    hinders_checks: Flag = True
    """Exhaustion counts against the checks that Hexmarch rolls, as well as attack and damage."""
    penalty: Annotated[int, Whole(1, 100)] = 1
    """What each level takes off a roll."""
    speed_penalty: Pips = 0
    """What each level takes off Speed."""
    fatal: Flag = False
    """A member who reaches the `cap` dies."""
    bars_forced_march: Flag = False
    """A party with anyone exhausted cannot force the march."""
    night_recovers: Pips = 0
    """How many of the levels from saves, want and effects each night removes. With 0, they last
    until a day of rest."""
    unfed_from_day: Days | None = None
    """A member gains a level on this day without food, and on each day after it."""
    called: Name | None = None
    """What an exhausted member is said to be, such as `fatigued`."""
