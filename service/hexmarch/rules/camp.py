"""What a ruleset says of a night in camp."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.notation import Chance
from hexmarch.fields import Input, Season
from hexmarch.rules.characters import Modifier
from hexmarch.rules.lookup import RuleDice
from hexmarch.rules.points import Hours
from hexmarch.rules.terrain import Pips

Difficulty = Literal["easy", "moderate", "difficult", "impossible"]


class ByFire(Input):
    """How hard it is to sleep, with a fire and without."""

    fire: Difficulty
    no_fire: Difficulty


class ByBedding(Input):
    """For a sleeper with neither a bedroll nor a tent, one of them, or both."""

    neither: ByFire
    one: ByFire
    both: ByFire


class CampRules(Input):
    """Wood, fire, supper, song, watches and sleep."""

    firewood: RuleDice
    """The hours of it that each gatherer brings."""
    wet_firewood: Modifier
    fire_hours: Hours
    wet_fire: Chance
    """That the fire lights after a wet day."""
    cooking_bonus: Pips
    entertaining_bonus: Pips
    night_hours: Hours
    sleep_hours: Hours
    """Anyone whose watch leaves fewer has a bad night."""
    sleep: Annotated[dict[Season, ByBedding], Field(max_length=limits.RULE_ENTRIES)]
    """A season that house rules add has spring's, unless it is here."""
    difficult_modifier: Modifier
    healing: Pips
    """Hit points, for a good night."""
