"""What a ruleset says of getting lost."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, StringConstraints

from hexmarch.dice.checks import AnyCheck
from hexmarch.fields import INPUT, Flag, Id, Input, Output, Whole
from hexmarch.rules.lookup import Lookup
from hexmarch.rules.points import Hours

Shift = Annotated[int, Whole(-100, 100)]
ConsequenceKind = Literal["veer", "circles", "slowed", "encounter", "mishap"]


@dataclass(frozen=True, slots=True)
class Consequence(Output):
    """What comes of a failed lost check."""

    __pydantic_config__ = Output.__pydantic_config__ | INPUT

    kind: ConsequenceKind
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

    poor_visibility: Shift = 0
    darkness: Shift = 0
    vantage: Shift = 0
    severe_weather: Shift = 0


Guidance = Literal["guide", "river", "landmark", "own_map"]
_LEFT_OR_RIGHT = {"1-3": Consequence("veer", "left", 60), "4-6": Consequence("veer", "right", 60)}


class LostRules(Input):
    """Getting lost, and finding the way again."""

    at: Literal["day", "hour", "watch", "hex"] = "day"
    """How often a check is made: once a day, afresh after each of `hours`, in each watch, or for
    each hex entered. What comes of a failure lasts until the next."""
    hours: list[Hours] = Field(default=[], max_length=24)
    """Hours since the day's start."""
    check: AnyCheck | None = None
    """The check in any terrain that has none of its own."""
    skill: Id | None = None
    """The bonus that the navigator, or else the best member, adds."""
    chance_by: Literal["class", "kind"] = "kind"
    terrain: Literal["entered", "departed", "average"] = "entered"
    """Whose chance is rolled in a session: the next hex's, the present one's, or the course's."""
    modifiers: LostModifiers = LostModifiers()
    guides: dict[Guidance, Flag] = dict.fromkeys(get_args(Guidance), True)
    """Which kinds of guidance spare the check."""
    pathfinder: AnyCheck | None = None
    method: Literal["consequences", "directions"] = "directions"
    consequences: Lookup[ConsequenceRow] | None = None
    directions: dict[Id, StrayDirection] = Field(
        default_factory=lambda: {
            "slight": StrayDirection.model_validate(
                {"turn": {"dice": "1d6", "rows": _LEFT_OR_RIGHT}}
            )
        },
        max_length=20,
    )
    veer_faces: dict[
        Annotated[str, StringConstraints(pattern=r"^[0-9]{1,3}$")],
        Annotated[list[Annotated[int, Whole(0, 3)]], Field(min_length=1, max_length=12)],
    ] = Field(default={"45": [1], "60": [1], "90": [2, 1], "120": [2], "180": [3]})
    """For each angle in degrees: how many hex faces successive steps are turned by."""
    slowed_multiplier: Annotated[int, Whole(1, 10)] = 2
    bearings_at_mapped_hex: Flag = True
    bearings_at_landmark: Flag = True
    bearings_at_settlement: Flag = True
    bearings_at_road: Flag = False
    """A lost party that enters a hex with a road knows where it is."""
    bearings_with_guide: Flag = False
    """A reliable guide sets a lost party right without a roll."""
