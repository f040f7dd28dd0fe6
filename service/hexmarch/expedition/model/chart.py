"""What the party has seen of a hex, and what is kept aside while it is lost."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, model_validator

from hexmarch import limits
from hexmarch.atlas.atlas import Stretch
from hexmarch.atlas.grid import Direction, HexKey
from hexmarch.atlas.maps import Hex
from hexmarch.fields import IF_ANY, Count, Id, Name, Output, Text, Whole
from hexmarch.rules.terrain import Cost, MountLimit, RouteKind


@dataclass(frozen=True, slots=True)
class Exit(Output):
    """A route seen to leave a hex."""

    kind: RouteKind
    direction: Direction
    miles: Count | None = None
    overgrown: bool = False
    upstream: bool = False

    def as_stretch(self) -> Stretch:
        return Stretch(self.kind, self.miles, self.overgrown, self.upstream)

    def reversed(self, direction: Direction) -> "Exit":
        """The same stretch from its other end, which it leaves in `direction`."""
        return replace(
            self, direction=direction, upstream=self.kind == "river" and not self.upstream
        )


@dataclass(frozen=True, slots=True)
class Sighting(Output):
    """A hex as it stands on the players' map."""

    terrain: Id | None
    name: Name | None = None
    features: tuple[Name, ...] = ()
    exits: tuple[Exit, ...] = ()
    settlement: bool = False
    landmark: bool = False
    cost: Cost | None = None
    """`cost`, `mounts`, `vehicles` and `impassable` are null unless the hex has its own."""
    mounts: MountLimit | None = None
    vehicles: bool | None = None
    impassable: bool | None = None
    visited: bool = True
    """False for a hex that the party has only seen from afar, or been told of."""
    copied: Annotated[bool, IF_ANY] = False
    """Copied from the map of a party that has been there, so `own_map` can guide the party here."""
    description: Annotated[Text | None, IF_ANY] = None
    """The words that were read to the party that entered the hex."""

    @property
    def is_walked(self) -> bool:
        """Whether this party has been there, or one whose map it has copied."""
        return self.visited or self.copied

    def as_hex(self) -> Hex:
        """A hex with the terrain, cost and limits that the players know of."""
        return Hex(
            terrain=self.terrain,
            cost=self.cost,
            mounts=self.mounts,
            vehicles=self.vehicles,
            impassable=self.impassable,
        )


@dataclass(frozen=True, slots=True)
class Correction:
    """What belongs on the players' map at a hex that a lost party has touched."""

    sighting: Sighting | None
    mapped_before: bool
    """The party had walked the hex before it strayed."""
    before: Sighting | None
    """`sighting`, without what the party has seen for itself since it strayed."""

    @model_validator(mode="before")
    @classmethod
    def _from_format_2(cls, stored: Any) -> Any:
        """Formats 1 and 2 did not keep the two apart."""
        return {"before": stored.get("sighting")} | stored if isinstance(stored, dict) else stored


@dataclass(frozen=True, slots=True)
class Footstep:
    true: HexKey
    believed: HexKey
    saw: Annotated[int, Whole(0, 2 * limits.SIGHT)] = 0
    """How many hexes off the party has mapped from here."""


HeardOf = Annotated[
    tuple[HexKey, ...],
    # Format 2 stored each hex apart.
    BeforeValidator(lambda stored: [stored] if isinstance(stored, str) else stored),
]


Role = Literal["referee", "player"]


@dataclass(frozen=True, slots=True)
class Note(Output):
    """What one person has written at a hex of the players' map."""

    text: Text
    role: Role = "referee"
    by: Name | None = None
    """The name of the author's token, or the user that a service key named."""

    @property
    def author(self) -> tuple[Role, str | None]:
        return self.role, self.by


Notes = Annotated[
    tuple[Note, ...],
    # Formats 1 and 2 stored one text for each hex.
    BeforeValidator(lambda stored: [{"text": stored}] if isinstance(stored, str) else stored),
]


@dataclass(frozen=True, slots=True)
class StrayNote:
    """The author of a note that a lost party has on a wrong hex, and the hex that it is about."""

    role: Role
    by: Name | None
    true: HexKey
