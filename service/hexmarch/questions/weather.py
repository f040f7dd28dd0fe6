"""The day's weather."""

from dataclasses import dataclass
from typing import Annotated

from hexmarch.atlas.rolling import Scene
from hexmarch.atlas.tables import Tables
from hexmarch.errors import Invalid
from hexmarch.fields import ONLY_IF_SET, Name, Season
from hexmarch.questions.base import Question, RolledResolution, Seeded, describe_roll, dice_for
from hexmarch.rules.effects import Effects
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel import words
from hexmarch.travel.own_tables import checked_tables
from hexmarch.travel.weather import roll_weather


class WeatherQuestion(Seeded, Question):
    """The season, and the dice."""

    season: Season = "spring"
    tables: Tables | None = None
    """Tables whose `use` is `weather` replace the ruleset's own weather."""
    terrain: Name | None = None
    region: Name | None = None


@dataclass(slots=True)
class WeatherResult(RolledResolution):
    """A day's weather."""

    description: str
    impeded: bool
    poor_visibility: bool
    wet: bool
    severe: bool
    effects: Annotated[Effects | None, ONLY_IF_SET] = None
    """What the weather does to a party, as its rows have it."""


def days_weather(rules: Ruleset, ask: WeatherQuestion) -> WeatherResult:
    """Roll the weather and say what it does. Refuses an unknown terrain."""
    dice = dice_for(ask)
    tables = checked_tables(rules, ask.tables)
    ground = rules.ground(ask.terrain) if ask.terrain else None
    if not (rules.weather or ask.tables):
        raise Invalid(f"{rules.name} has no weather. Send tables of your own.", "/ruleset")
    sky, _ = roll_weather(
        rules, tables, Scene(ground, rules.season(ask.season), region=ask.region), dice
    )
    shown = describe_roll(dice.rolls[0]) if dice.rolls else "no table applies"
    steps = [words.sentence(f"For {ask.season}, {shown}: {sky.description}")]
    pips = rules.navigation.modifiers
    if sky.impeded:
        steps.append(f"It takes {rules.unit.tell(rules.points.impeded_penalty)} off the day.")
    if sky.poor_visibility and pips.poor_visibility:
        steps.append(f"It adds {pips.poor_visibility} to the chance of getting lost.")
    if sky.severe and pips.severe_weather:
        steps.append(f"Being severe, it adds {pips.severe_weather} to the lost check.")
    return WeatherResult(
        description=sky.description,
        impeded=sky.impeded,
        poor_visibility=sky.poor_visibility,
        wet=sky.wet,
        severe=sky.severe,
        effects=sky.effects,
        summary=words.tell_weather(sky),
        explanation=steps,
    ).rolled_with(dice)
