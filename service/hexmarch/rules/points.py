"""What a ruleset says of pace: travel points, vehicles and rivers."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.fields import Flag, Id, Input, Whole
from hexmarch.rules.terrain import Cost, Pips

Speed = Annotated[int, Whole(1, 100)]
Hours = Annotated[int, Whole(1, 24)]


class PointRules(Input):
    """Travel points and the length of the day."""

    speed_per_point: Speed
    mounted_speed: Speed
    forced_march_bonus_percent: Annotated[int, Whole(0, 200)]
    impeded_penalty: Pips
    hex_miles: Speed
    day_hours: Hours
    moving_hours: Hours
    forced_day_hours: Hours
    forced_moving_hours: Hours
    credit: Literal["same_hex", "any_hex"]
    """Whether points paid toward a hex lapse on a change of course."""
    bank_leftovers: Flag
    """Points too few for any neighbour become credit at day's end."""
    leading_slows: Flag
    """Led mounts bring the party down to its pace on foot."""
    late_forced_march: Flag = True
    """A forced march may be declared after points have been spent."""
    credit_survives_rest: Flag = True


class Vehicle(Input):
    """A cart, wagon or boat."""

    speed: Speed
    boat: Flag = False
    miles_a_day: dict[Id, Pips] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """Miles a day by terrain class. For reference only: no rule reads it."""


class RiverRules(Input):
    """Travel points for a stretch of river by boat."""

    downstream: Cost
    upstream: Cost
