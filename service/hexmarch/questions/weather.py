"""The day's weather."""

from dataclasses import dataclass

from hexmarch.atlas.rolling import Scene
from hexmarch.atlas.tables import Tables
from hexmarch.fields import Name, Season
from hexmarch.questions.base import Question, RolledResolution, Seeded, describe_roll, dice_for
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


def days_weather(rules: Ruleset, ask: WeatherQuestion) -> WeatherResult:
    """Roll the weather and say what it does. Refuses an unknown terrain."""
    dice = dice_for(ask)
    tables = checked_tables(rules, ask.tables)
    ground = rules.ground(ask.terrain) if ask.terrain else None
    sky, _ = roll_weather(
        rules, tables, Scene(ground, rules.season(ask.season), region=ask.region), dice
    )
    steps = [words.sentence(f"For {ask.season}, {describe_roll(dice.rolls[0])}: {sky.description}")]
    pips = rules.lost.modifiers
    if sky.impeded:
        steps.append(f"It takes {words.points(rules.points.impeded_penalty)} off the day.")
    if sky.poor_visibility:
        steps.append(f"It adds {pips.poor_visibility} to the chance of getting lost.")
    if sky.severe:
        steps.append(f"Being severe, it adds {pips.severe_weather} to the lost check.")
    return WeatherResult(
        description=sky.description,
        impeded=sky.impeded,
        poor_visibility=sky.poor_visibility,
        wet=sky.wet,
        severe=sky.severe,
        summary=words.tell_weather(sky),
        explanation=steps,
    ).rolled_with(dice)
