"""What a ruleset says of supplies other than food."""

from typing import Annotated

from hexmarch.fields import Days, Flag, Input, Whole

_ADay = Annotated[int, Whole(0, 1000)]


class DailyUse(Input):
    """How much of a supply is used each night."""

    each_person: _ADay = 0
    """By each follower, and each member who needs food."""
    each_animal: _ADay = 0
    party: _ADay = 0
    """By the party as a whole, as torches are."""


class Supply(DailyUse):
    """Something that a party may carry and use up, such as water, fodder or torches."""

    refills: Flag = False
    """It is refilled in a settlement, and wherever the party could fish."""
    exhausts_from_day: Days | None = None
    """A member gains a level of exhaustion on this day without it, and on each day after."""
