"""What a ruleset says of searching, and of climbing for a view."""

from typing import Annotated

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.checks import AnyCheck
from hexmarch.fields import Id, Input, Whole

Sight = Annotated[int, Whole(0, limits.SIGHT)]
"""A range in hexes."""


class SearchRules(Input):
    """Whether a search can fail."""

    check: AnyCheck | None = None
    """The check in any terrain that has none of its own. With none, a search does not fail."""
    skill: Id | None = None
    """The bonus that the best member adds to it."""


class LookRules(Input):
    """How far a party sees when it climbs for a view."""

    further: Sight = 1
    """How many hexes beyond its sight."""
    further_from: dict[Id, Sight] = Field(default={"mountains": 2}, max_length=limits.RULE_ENTRIES)
    """The kinds of terrain that have their own `further`."""
    landmarks: Sight = 3
    """How many hexes off it sees a landmark. Players can steer by one from as far."""
