"""What a ruleset says of exhaustion."""

from typing import Annotated, Literal

from hexmarch.fields import Flag, Input, Whole
from hexmarch.rules.terrain import Pips


class ExhaustionRules(Input):
    """How tiredness builds."""

    forced_march: Literal["unrested", "consecutive"]
    """Which forced marches add a level: each since the last rest, or each that follows one."""
    days_before_rest: Annotated[int, Whole(1, 1000)]
    overdue_levels: Pips
    overdue_grows: Flag = False
    """`overdue_levels` are added for each day that the rest is overdue, not just once."""
    cap: Pips | None = None
    hinders_checks: Flag = True
    """Exhaustion counts against finding food and checks in camp, as well as attack and damage."""
