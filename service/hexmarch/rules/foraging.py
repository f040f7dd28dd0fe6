"""What a ruleset says of finding food, and of eating it."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.checks import AnyCheck
from hexmarch.dice.notation import RuleDice
from hexmarch.fields import Flag, Id, Input, Season, Whole
from hexmarch.rules.terrain import Pips

ActivityName = Literal["forage", "fish", "hunt"]


class ForagingRules(Input):
    """Living off the land. An activity with no dice for its yield or its quarry is off."""

    check: AnyCheck | None = None
    """The check for finding food in any terrain that has none of its own."""
    skill: Id | None = None
    """The bonus that the best member adds to it."""
    default_target: Annotated[int, Whole(1, 6)] | None = None
    """With no check: the d6 target of a member who has no `survival`."""
    all_day_bonus: Pips = 0
    cost: Annotated[int, Whole(0, limits.COST)] = 0
    """The points that a try takes. One that is free is allowed once a day."""
    forage: dict[Season, RuleDice] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """The dice for the rations foraged, by season. A season with no entry uses spring's."""
    supplies: dict[Id, RuleDice] = Field(default={}, max_length=limits.SUPPLIES)
    """The dice for what else foraging brings."""
    fish: RuleDice | None = None
    game_distance: RuleDice | None = None
    game_distance_feet: Annotated[int, Whole(1, 1000)] = 30
    hunt_takes_the_day: Flag = False
    rations_a_day: Annotated[int, Whole(0, 10)] = 1
    rations_in_settlements: Flag = True
    """A party that spends the night in a settlement still eats its own rations."""
    short_rations: Literal["shared", "hungriest_first"] = "shared"
    """With too few rations, either everyone goes unfed or only the hungriest eat."""

    @property
    def activities(self) -> list[ActivityName]:
        """The ways of finding food that these rules have."""
        found: list[ActivityName] = ["forage"] if self.forage else []
        found += ["fish"] if self.fish else []
        found += ["hunt"] if self.game_distance else []
        return found
