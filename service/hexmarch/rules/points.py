"""What a ruleset says of pace: travel points, vehicles and rivers."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hexmarch import limits
from hexmarch.fields import Flag, Id, Input, Whole
from hexmarch.rules.characters import Threshold
from hexmarch.rules.terrain import Cost, Pips

Speed = Annotated[int, Whole(1, 100)]
_Points = Annotated[int, Whole(0, limits.COST)]
Hours = Annotated[int, Whole(1, 24)]


class PointRules(Input):
    """Travel points and the length of the day."""

    by_speed: dict[Threshold, _Points] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """A day's points, keyed by the lowest Speed that has them. Of `by_speed`, `feet_per_point`,
    `speed_per_point` and `a_day`, the first that is given decides."""
    feet_per_point: Speed | None = None
    speed_per_point: Speed | None = None
    a_day: Cost | None = None
    """A day's points for any party that can move at all."""
    speed_in_feet: Flag = False
    """Speed is a number of feet, so `movement_feet` is the same as `speed`."""
    mounted_speed: Speed
    forced_march_bonus_percent: Annotated[int, Whole(0, 200)]
    forced_march_most: Cost | None = None
    """The most points that a forced march adds."""
    forced_march_only_travels: Flag = False
    """On a forced march the party can do nothing but travel."""
    impeded_penalty: _Points
    hex_miles: Speed
    cost_miles: Speed | None = None
    """The width of hex that costs are given for. They are scaled from that to `hex_miles`. Null
    leaves them as they stand."""
    riders_percent: Annotated[int, Whole(1, 100)] = 100
    """The share of a cost that riders pay wherever mounts can `gallop`, rounded up."""
    search_cost: Cost | None = None
    """What a search or a climb for a view costs. Null is what it costs to enter."""
    watch: Cost | None = None
    """The points in a watch, for checks that fall in each."""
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

    @cached_property
    def bands(self) -> list[tuple[int, int]]:
        """`by_speed` as pairs of a Speed and its points, fastest first."""
        return sorted(((int(speed), it) for speed, it in self.by_speed.items()), reverse=True)

    @cached_property
    def is_fixed(self) -> bool:
        """Whether Speed has no part in a day's points."""
        return not (self.by_speed or self.feet_per_point or self.speed_per_point)

    @cached_property
    def basis(self) -> int:
        """The miles that a cost is for."""
        return self.cost_miles or self.hex_miles

    @model_validator(mode="after")
    def _has_an_allowance(self) -> Self:
        if self.is_fixed and not self.a_day:
            raise ValueError("Give one of by_speed, feet_per_point, speed_per_point and a_day.")
        return self


class Pace(Input):
    """A pace that the party may choose for the day."""

    cost: Cost
    """The least that a hex costs at this pace. Terrain that costs more holds the party back."""
    least_speed: Pips = 0
    """A party with anyone slower than this keeps to a slower pace."""
    advantage: list[Id] = Field(default=[], max_length=20)
    """The skills that have advantage at this pace."""
    disadvantage: list[Id] = Field(default=[], max_length=20)


class Vehicle(Input):
    """A cart, wagon or boat."""

    speed: Speed = 30
    boat: Flag = False
    costs: dict[Literal["water", "downstream", "upstream"], Cost] = Field(default={})
    """What a hex costs in this boat, in place of the water's or the river's own."""
    miles_a_day: dict[Id, Pips] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """Miles a day by terrain class. For reference only: no rule reads it."""


class RiverRules(Input):
    """Travel points for a stretch of river by boat."""

    downstream: Cost
    upstream: Cost
