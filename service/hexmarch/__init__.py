"""Overland hex-crawl travel: a service, and its stateless calls as functions.

>>> import hexmarch
>>> hexmarch.travel_points(speed=30, forced_march=True).travel_points
9
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"
__all__ = [
    "Refusal",
    "encounter",
    "encounter_odds",
    "encounter_schedule",
    "exhaustion",
    "forecast",
    "hex_cost",
    "lost_check",
    "lost_check_odds",
    "push_mount",
    "roll_table",
    "route",
    "sleep_check",
    "sleep_check_odds",
    "travel_points",
    "weather",
]

if TYPE_CHECKING:
    from hexmarch.library import (
        Refusal,
        encounter,
        encounter_odds,
        encounter_schedule,
        exhaustion,
        forecast,
        hex_cost,
        lost_check,
        lost_check_odds,
        push_mount,
        roll_table,
        route,
        sleep_check,
        sleep_check_odds,
        travel_points,
        weather,
    )
else:

    def __getattr__(name: str) -> object:
        # The rules load on first use, since the command line and the Discord bot need none.
        if name not in __all__:
            raise AttributeError(f"module 'hexmarch' has no attribute {name!r}")
        globals()[name] = found = getattr(import_module("hexmarch.library"), name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
