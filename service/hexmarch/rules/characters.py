"""What a ruleset says of characters: their scores, what they carry, and hunger."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from hexmarch import limits
from hexmarch.fields import Days, Id, Input, Whole

SCORES = range(1, 31)
Score = Annotated[int, Whole(SCORES[0], SCORES[-1])]
Ability = Literal["constitution", "wisdom", "charisma"]
Modifier = Annotated[int, Whole(-100, 100)]
_Amount = Annotated[int, Whole(0, 100)]
Threshold = Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]{0,6})$")]
_ByDay = Annotated[list[_Amount], Field(min_length=1, max_length=limits.DAYS)]


class CharacterRules(Input):
    """Ability checks, and Speed under a load."""

    modifiers: dict[Threshold, Modifier] = Field(max_length=limits.RULE_ENTRIES)
    """Ability modifiers, each keyed by the lowest score that has it."""
    highest_score: Annotated[int, Whole(18, SCORES[-1])] = 18
    abilities: dict[Id, Ability] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """For each skill, the ability whose modifier stands in for a bonus that is not given."""
    check_target: Modifier = 4
    """The total that a d6 and its modifiers must reach to pass an ability check."""
    speed_by_load: dict[Threshold, _Amount] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """Speeds, each keyed by the heaviest load in coins that allows it. Any more is Speed 0."""

    @cached_property
    def modifier_of(self) -> dict[int, int]:
        """The modifier for each ability score."""
        steps = {int(score): modifier for score, modifier in self.modifiers.items()}
        scores = range(max(min(steps), SCORES[0]), self.highest_score + 1)
        return {score: steps[max(low for low in steps if low <= score)] for score in scores}

    @cached_property
    def loads(self) -> list[tuple[int, int]]:
        """Pairs of a load in coins and the Speed that it allows, lightest first."""
        return sorted((int(coins), speed) for coins, speed in self.speed_by_load.items())

    @model_validator(mode="after")
    def _covers_every_score(self) -> Self:
        if not any(int(score) <= 3 for score in self.modifiers):
            raise ValueError("A score of 3 needs a modifier.")
        return self


class HungerRules(Input):
    """What days without food do. Each list starts at day one, and its last entry then repeats."""

    attack_penalty: _ByDay
    speed_penalty: _ByDay
    least_speed: _Amount
    """Hunger slows no walker below this Speed."""
    constitution_from_day: Days
    """A point of Constitution is lost on this day without food, and on each day after it."""
