"""The morning's weather."""

from hexmarch import limits
from hexmarch.atlas.drawing import Drawn
from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.dice.rolls import Dice
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.weather import Weather
from hexmarch.travel.navigation import FAIR_WEATHER


def roll_weather(
    rules: Ruleset, tables: TableSet, scene: Scene, dice: Dice
) -> tuple[Weather, Drawn | None]:
    """Roll on the referee's table, returning the draw too, or if none applies on the ruleset's."""
    drawn = tables.draw("weather", scene, dice, "weather")
    if drawn is None:
        table = rules.weather.get(scene.season)
        return table.roll(dice, "weather") if table else FAIR_WEATHER, None
    weather = Weather(
        description=drawn.text[: limits.TEXT_LENGTH],
        impeded=any(row.impeded for row in drawn.rows),
        poor_visibility=any(row.poor_visibility for row in drawn.rows),
        wet=any(row.wet for row in drawn.rows),
        severe=any(row.severe for row in drawn.rows),
        effects=drawn.effects,
    )
    return weather, drawn
