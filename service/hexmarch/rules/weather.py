"""What a ruleset says of a day's weather."""

from typing import Annotated, Any, cast

from pydantic import Field, model_validator

from hexmarch.fields import ONLY_IF_SET, Flag, Input, Text
from hexmarch.rules.effects import Effects


class Weather(Input):
    """A day's weather."""

    # With no fixed default it is always stored, so it reads back as it was.
    description: Text = Field(default=cast(str, None))
    """Default: `Fair weather`."""
    impeded: Flag = False
    """The weather takes travel points off the day."""
    poor_visibility: Flag = False
    wet: Flag = False
    severe: Flag = False
    """The weather adds to the chance of getting lost."""
    effects: Annotated[Effects | None, ONLY_IF_SET] = None
    """What it does to a party, as the day starts."""

    @model_validator(mode="before")
    @classmethod
    def _default_description(cls, stated: Any) -> Any:
        if isinstance(stated, dict) and "description" not in stated:
            foul = True in stated.values()
            return stated | {"description": "Foul weather" if foul else "Fair weather"}
        return stated
