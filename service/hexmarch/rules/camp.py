"""What a ruleset says of a night in camp."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.checks import Chance
from hexmarch.dice.notation import RuleDice
from hexmarch.fields import Input, Season
from hexmarch.rules.characters import Modifier
from hexmarch.rules.points import Hours
from hexmarch.rules.terrain import Pips

Difficulty = Literal["easy", "moderate", "difficult", "impossible"]


class ByFire(Input):
    """How hard it is to sleep, with a fire and without."""

    fire: Difficulty
    no_fire: Difficulty


class ByBedding(Input):
    """How hard it is to sleep with neither a bedroll nor a tent, with one of them, or with both."""

    neither: ByFire
    one: ByFire
    both: ByFire


class CampRules(Input):
    """Wood, fire, supper, song, watches and sleep."""

    firewood: RuleDice
    """The dice for how many hours of firewood each gatherer brings."""
    wet_firewood: Modifier
    fire_hours: Hours
    wet_fire: Chance
    """The chance that the fire lights after a wet day."""
    cooking_bonus: Pips
    entertaining_bonus: Pips
    night_hours: Hours
    sleep_hours: Hours
    """The hours of sleep that a member needs. Anyone whose watch leaves fewer has a bad night."""
    sleep: Annotated[dict[Season, ByBedding], Field(max_length=limits.RULE_ENTRIES)]
    """How hard it is to sleep, by season. A season with no entry uses spring's."""
    difficult_modifier: Modifier
    healing: Pips
    """The hit points regained by a good night's sleep."""
