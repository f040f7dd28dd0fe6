"""The orders for a journey, which a session keeps while it is paused."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch.fields import Days, Flag, Id, spelled
from hexmarch.rules.weather import Weather
from hexmarch.travel.navigation import Circumstances

_Interruption = Literal["encounter", "discovery", "low_rations", "timer"]
Interruption = Annotated[
    _Interruption,
    spelled("stop", _Interruption, {"encounters": "encounter", "discoveries": "discovery"}),
]


class Marching(Circumstances):
    """How a journey of many days is made."""

    forced_march: Flag = False
    """Make a forced march on every day of travel."""
    pace: Id | None = None
    """One of the ruleset's `paces`, for every day of travel."""
    rest: Flag = True
    """Take rest days when they fall due."""
    safest: Flag = False
    """Take the way with least risk of encounters and of getting lost, not the cheapest."""
    weather: Weather | None = None
    """The weather on every day. If left out, it is rolled each morning. `{}` is fair weather."""


class JourneyOrders(Marching):
    """How a journey is made, and what it stops for."""

    stop_for: list[Interruption] = Field(
        default=["encounter", "discovery", "low_rations"], max_length=4
    )
    """`low_rations` stops for any other supply too."""
    low_rations_days: Days = 1
    """Rations or a supply are low when they will not last this many more days."""
    max_days: Days = 60
