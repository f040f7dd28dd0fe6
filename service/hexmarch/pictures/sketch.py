"""A sketch is the data to draw. The players' sketch holds only what is on their own map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hexmarch.atlas.grid import Layout
from hexmarch.rules.terrain import Ground, RouteKind


# These dataclasses have no slots, which are slow to pickle when a sketch is sent to a worker.
@dataclass(frozen=True)
class Site:
    name: str
    found: bool = True
    """False for a feature that the party has not found, which only the referee's sketch holds."""


@dataclass(frozen=True)
class Tile:
    ground: Ground | None
    """None where the terrain is not known."""
    name: str | None = None
    sites: Sequence[Site] = ()
    settlement: bool = False
    landmark: bool = False
    explored: bool = True
    """False for a hex that the party has not walked."""
    seen: bool = False
    """The party has not walked it, but has seen it from afar or been told of it."""
    hazy: bool = False
    """A `seen` hex of the players' sketch. It is drawn faint, and as fog if it has no ground."""


@dataclass(frozen=True)
class Line:
    """A stretch of a route between two hexes that touch. Either may lie in the fog."""

    kind: RouteKind
    start: str
    end: str
    overgrown: bool = False


@dataclass(frozen=True)
class Marker:
    """A party's position, and where it believes that it is."""

    name: str
    hex: str
    believed_hex: str


@dataclass(frozen=True)
class Sketch:
    title: str
    layout: Layout
    tiles: Mapping[str, Tile]
    """The hexes by id. Any other hex is fog, or has the terrain `backdrop` if that is set."""
    lines: Sequence[Line]
    party: str
    trail: Sequence[str]
    """The hexes walked, in order. No arrow is drawn between two that do not touch."""
    believed_party: str | None = None
    """On the referee's sketch, where the party thinks it is, if that is somewhere else."""
    believed_trail: Sequence[str] = ()
    backdrop: Ground | None = None
    date: str | None = None
    parties: Sequence[Marker] | None = None
    """A campaign's parties; None for a lone session. If set, `party` only centres a crop."""
    extent: Sequence[str] = ()
    """The corner hexes of the whole map, for when `tiles` holds only the hexes in view."""

    @property
    def markers(self) -> Sequence[Marker]:
        alone = Marker("", self.party, self.believed_party or self.party)
        return [alone] if self.parties is None else self.parties
