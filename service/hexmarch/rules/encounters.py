"""What a ruleset says of encounters."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hexmarch import limits
from hexmarch.dice.checks import AnyCheck, Chance
from hexmarch.dice.notation import RuleDice
from hexmarch.fields import Flag, Id, Input, Text, Whole
from hexmarch.rules.effects import Effects
from hexmarch.rules.lookup import Lookup
from hexmarch.rules.navigation import Shift
from hexmarch.rules.points import Hours
from hexmarch.rules.terrain import Pips

Moment = Literal["start", "half", "end", "hour", "watch", "hex"]
DistanceUnit = Literal["feet", "inches", "yards"]


class EncounterTime(Input):
    """A time of day at which a check may be due."""

    order: Pips = 0
    at: Moment
    """When the check falls due: at the day's start, at half of its travel points, at its end, at
    an `hour`, at the end of each watch that is spent, or on entering each hex."""
    hour: Hours | None = None
    """Hours since the day's start. If the party halts sooner, the check falls due then."""
    night: Flag = False
    wilds_only: Flag = True
    """The check is skipped on a day spent wholly in a settlement, and on a night in one."""
    usual: Flag = True
    """`/encounter` makes this check when the request names no times."""

    @model_validator(mode="after")
    def _has_its_hour(self) -> Self:
        if (self.at == "hour") != (self.hour is not None):
            raise ValueError('Give an hour if, and only if, at is "hour".')
        return self


class Hazard(Input):
    """One result of a hazard die."""

    text: Text
    kind: Literal["encounter", "signs", "nothing"] | None = None
    """`signs` draws an encounter for the referee and pauses nothing. Players hear of no row of the
    kind `nothing`."""
    effects: Effects | None = None


class DistanceRules(Input):
    """How far off an encounter begins."""

    dice: RuleDice = "2d6"
    """The dice in any terrain that has no `distance` of its own."""
    both_surprised_dice: RuleDice | None = None
    either_surprised_dice: RuleDice | None = None
    multiplier: Annotated[int, Whole(1, 1000)] = 1
    unit: DistanceUnit = "feet"
    feet_per_unit: Annotated[int, Whole(1, 1000)] = 1
    halved_in_poor_visibility: Flag = False
    by_kind: Flag = False
    """Each die counts as the terrain kind's `distance_faces` says."""
    surprise_segments: Flag = False
    """Surprise shortens the distance and gives free segments."""
    confrontation_within: Pips | None = None


class EncounterRules(Input):
    """When encounters happen, and how they begin."""

    check: AnyCheck | None = None
    """The check in any terrain that has none of its own."""
    hazards: Lookup[Hazard] | None = None
    """A hazard die, which is rolled in place of each check."""
    chance_by: Literal["class", "population"] = "class"
    """`class` is the terrain's check, whether its class, its kind or the terrain gives that."""
    populations: dict[Id, AnyCheck] = Field(default={}, max_length=limits.RULE_ENTRIES)
    default_population: Id | None = None
    on_routes: dict[Literal["road", "path", "track", "river"], Shift] = Field(default={})
    """Pips added to the chance on each kind of route."""
    two_on_highest: Flag = False
    """The highest roll, such as a natural 20, brings two encounters."""
    times: dict[Id, EncounterTime] = Field(min_length=1, max_length=12)
    due: Literal["always", "by_kind"] = "always"
    large_party: Annotated[int, Whole(1, 1_000_000)] = 100
    """A party of more creatures than this is checked at every time."""
    on_rest_days: Flag = True
    border_camps: Flag = False
    """A camp that has paid points toward the next hex may meet that hex's creatures too."""
    settlement_day: AnyCheck = Chance(2, 6)
    """The chance on a day spent wholly in a settlement, if there is a table for settlements. A
    chance of 0 is no check."""
    settlement_night: AnyCheck = Chance(1, 6)
    namesake_tables: Literal["first", "most_specific"] = "first"
    """Which of several tables of one name is rolled, when a row or the referee names it."""
    surprise: Chance | None = None
    """Each of `surprise`, `distance` and `reaction` can be null, and is then not rolled."""
    stated_surprise_value: Annotated[int, Whole(1, 8)] = 1
    """Stands in for the die when the referee states that a side is surprised."""
    distance: DistanceRules | None = None
    reaction: Lookup[Id] | None = None

    @model_validator(mode="after")
    def _surprise_die_is_small(self) -> Self:
        if self.surprise and self.surprise.sides > 8:
            raise ValueError("The surprise die has at most 8 sides.")
        return self
