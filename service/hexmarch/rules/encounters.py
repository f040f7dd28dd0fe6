"""What a ruleset says of encounters."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hexmarch import limits
from hexmarch.dice.notation import Chance
from hexmarch.fields import Flag, Id, Input, Whole
from hexmarch.rules.lookup import Lookup, RuleDice
from hexmarch.rules.terrain import Pips


class EncounterTime(Input):
    """A time of day at which a check may be due."""

    order: Pips
    at: Literal["start", "half", "end"]
    """When the check falls due: at the day's start, at half of its travel points, or at its end."""
    night: Flag = False
    wilds_only: Flag = True
    """The check is skipped on a day spent wholly in a settlement, and on a night in one."""
    usual: Flag = True
    """`/encounter` makes this check when the request names no times."""


class DistanceRules(Input):
    """How far off an encounter begins."""

    dice: RuleDice
    both_surprised_dice: RuleDice | None = None
    multiplier: Annotated[int, Whole(1, 1000)]
    unit: Literal["feet", "inches"]
    feet_per_unit: Annotated[int, Whole(1, 1000)]
    halved_in_poor_visibility: Flag
    by_kind: Flag
    """Each die counts as the terrain kind's `distance_faces` says."""
    surprise_segments: Flag
    """Surprise shortens the distance and gives free segments."""
    confrontation_within: Pips | None = None


class EncounterRules(Input):
    """When encounters happen, and how they begin."""

    chance_by: Literal["class", "population"]
    populations: dict[Id, Chance] = Field(max_length=limits.RULE_ENTRIES)
    default_population: Id
    times: dict[Id, EncounterTime] = Field(min_length=1, max_length=12)
    due: Literal["always", "by_kind"]
    large_party: Annotated[int, Whole(1, 1_000_000)]
    """A party of more creatures than this is checked at every time."""
    on_rest_days: Flag
    border_camps: Flag
    """A camp that has paid points toward the next hex may meet that hex's creatures too."""
    settlement_day: Chance = Chance(2, 6)
    """The chance on a day spent wholly in a settlement, if there is a table for settlements."""
    settlement_night: Chance = Chance(1, 6)
    namesake_tables: Literal["first", "most_specific"] = "first"
    """Which of several tables of one name is rolled, when a row or the referee names it."""
    surprise: Chance
    stated_surprise_value: Annotated[int, Whole(1, 8)]
    """Stands in for the die when the referee states that a side is surprised."""
    distance: DistanceRules
    reaction: Lookup[Id]

    @model_validator(mode="after")
    def _surprise_die_is_small(self) -> Self:
        if self.surprise.sides > 8:
            raise ValueError("The surprise die has at most 8 sides.")
        return self
