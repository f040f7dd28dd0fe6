"""What a ruleset says of getting lost."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from hexmarch.dice.notation import Chance
from hexmarch.fields import INPUT, Flag, Id, Input, Output, Whole
from hexmarch.rules.lookup import Lookup

Shift = Annotated[int, Whole(-100, 100)]


@dataclass(frozen=True, slots=True)
class Consequence(Output):
    """What comes of a failed lost check."""

    __pydantic_config__ = Output.__pydantic_config__ | INPUT

    kind: Literal["veer", "circles", "slowed", "encounter", "mishap"]
    side: Literal["left", "right"] | None = None
    """The side that a veer turns to. Null for an about-turn, and for other kinds."""
    degrees: Annotated[int, Whole(1, 180)] | None = None

    @property
    def leads_astray(self) -> bool:
        """Whether the party ends up somewhere other than it thinks."""
        return self.kind in ("veer", "circles")


def _whole_consequence(row: Consequence) -> Consequence:
    if row.kind != "veer":
        # A patch that changes a veer's kind should not have to delete its side too.
        return Consequence(row.kind)
    if row.degrees is None or (row.side is None and row.degrees != 180):
        raise ValueError("A veer needs a side and degrees.")
    return row


ConsequenceRow = Annotated[Consequence, AfterValidator(_whole_consequence)]


class StrayDirection(Input):
    """Which way a lost party turns."""

    turn: Lookup[ConsequenceRow]
    degrees: Lookup[Annotated[int, Whole(1, 180)]] | None = None
    """A second roll, for how many degrees the party turns."""


class LostModifiers(Input):
    """Pips added to the chance of getting lost."""

    poor_visibility: Shift
    darkness: Shift
    vantage: Shift
    severe_weather: Shift


class LostRules(Input):
    """Getting lost, and finding the way again."""

    chance_by: Literal["class", "kind"]
    terrain: Literal["entered", "departed", "average"]
    """Whose chance is rolled in a session: the next hex's, the present one's, or the course's."""
    modifiers: LostModifiers
    guides: dict[Literal["guide", "river", "landmark", "own_map"], Flag]
    """Which kinds of guidance spare the check."""
    pathfinder: Chance
    method: Literal["consequences", "directions"]
    consequences: Lookup[ConsequenceRow]
    directions: dict[Id, StrayDirection] = Field(max_length=20)
    veer_faces: dict[
        Annotated[str, StringConstraints(pattern=r"^[0-9]{1,3}$")],
        Annotated[list[Annotated[int, Whole(0, 3)]], Field(min_length=1, max_length=12)],
    ]
    """For each angle in degrees: how many hex faces successive steps are turned by."""
    slowed_multiplier: Annotated[int, Whole(1, 10)]
    bearings_at_mapped_hex: Flag
    bearings_at_landmark: Flag
    bearings_at_settlement: Flag = True
    bearings_at_road: Flag = False
    """A lost party that enters a hex with a road knows where it is."""
    bearings_with_guide: Flag = False
    """A reliable guide sets a lost party right without a roll."""
