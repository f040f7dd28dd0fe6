"""What a ruleset says of finding food, and of eating it."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.fields import Flag, Input, Season, Whole
from hexmarch.rules.lookup import RuleDice
from hexmarch.rules.terrain import Pips


class ForagingRules(Input):
    """Living off the land."""

    default_target: Annotated[int, Whole(1, 6)]
    all_day_bonus: Pips
    forage: dict[Season, RuleDice] = Field(max_length=limits.RULE_ENTRIES)
    """The dice for the rations foraged, by season. A season with no entry uses spring's."""
    fish: RuleDice
    game_distance: RuleDice
    game_distance_feet: Annotated[int, Whole(1, 1000)]
    rations_a_day: Annotated[int, Whole(0, 10)]
    rations_in_settlements: Flag = True
    """A party that spends the night in a settlement still eats its own rations."""
    short_rations: Literal["shared", "hungriest_first"] = "shared"
    """With too few rations, either everyone goes unfed or only the hungriest eat."""
