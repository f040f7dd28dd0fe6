"""Which hexes a picture shows, and where each lies on the page."""

import math
from dataclasses import dataclass
from itertools import chain

from hexmarch import limits
from hexmarch.atlas.grid import Window, col_row, neighbours, to_axial
from hexmarch.pictures.sketch import Sketch, Tile

Point = complex
"""A point as x + yj, with y down the page. Complex arithmetic moves, scales and rotates it."""

SIDE = 44
"""The length of a hex's side, and so the distance from its centre to a corner."""
ACROSS = SIDE * math.sqrt(3)
"""The distance between the centres of hexes that touch."""
_BELIEF_REACH = 6
"""How far past its radius a crop stretches to show where the party thinks it is."""
_COMPANY_MARGIN = 4


@dataclass(frozen=True, slots=True)
class Crop:
    radius: int
    forced: bool
    """Whether the map was cropped because it was too large to draw whole."""
    round_all: bool = False
    """Whether the crop is round all the parties of a campaign, and not round one hex."""


class View:
    """The part of a sketch that is drawn. The top left of its hexes is at the origin."""

    def __init__(self, sketch: Sketch, radius: int | None) -> None:
        self.sketch = sketch
        self.flat_topped = sketch.layout.endswith("q")
        window, self.crop = choose_window(sketch, radius)
        walked = {*sketch.trail, *(marker.hex for marker in sketch.markers)}
        self.tiles = {id: _tile(sketch, id, id in walked) for id in window.ids()}
        """The tile of every hex in view, row by row. None is fog."""

        first_corner = SIDE if self.flat_topped else SIDE * 1j
        self.corners = [first_corner * 1j ** (sixth * 2 / 3) for sixth in range(6)]
        """The offsets of a hex's six corners from its centre."""
        half = complex(SIDE, ACROSS / 2) if self.flat_topped else complex(ACROSS / 2, SIDE)
        places = [self._on_plane(id) for id in self.tiles]
        xs, ys = [place.real for place in places], [place.imag for place in places]
        self._origin = complex(min(xs), min(ys)) - half
        self.size = complex(max(xs), max(ys)) + half - self._origin
        self._centres = {id: at - self._origin for id, at in zip(self.tiles, places, strict=True)}

    def centre(self, id: str) -> Point:
        """The position on the page of a hex's centre, whether or not the hex is in view."""
        return self._centres.get(id) or self._on_plane(id) - self._origin

    def around(self, id: str) -> tuple[str, ...]:
        return neighbours(self.sketch.layout, id)

    def edge(self, id: str, neighbour: str) -> tuple[Point, Point]:
        """The ends of the side that two hexes share."""
        here, there = self.centre(id), self.centre(neighbour)
        along = (there - here) * 1j * SIDE / ACROSS / 2
        return (here + there) / 2 - along, (here + there) / 2 + along

    def _on_plane(self, id: str) -> Point:
        q, r = to_axial(self.sketch.layout, *col_row(id))
        if self.flat_topped:
            return complex(1.5 * SIDE * q, ACROSS * (r + q / 2))
        return complex(ACROSS * (q + r / 2), 1.5 * SIDE * r)


def _tile(sketch: Sketch, id: str, walked: bool) -> Tile | None:
    if id in sketch.tiles or sketch.backdrop is None:
        return sketch.tiles.get(id)
    return Tile(sketch.backdrop, explored=walked)


def choose_window(sketch: Sketch, radius: int | None) -> tuple[Window, Crop | None]:
    """Choose the hexes to show. Returns their window, and a `Crop` unless it is the whole map."""
    believed = sketch.believed_party or sketch.party
    ends = chain.from_iterable((line.start, line.end) for line in sketch.lines)
    known = {sketch.party, believed, *sketch.trail, *sketch.believed_trail}
    known.update(sketch.extent or sketch.tiles)
    known.update(id for marker in sketch.markers for id in (marker.hex, marker.believed_hex))
    # Known hexes get a rim of fog. A route's end in the fog is shown too, but gets no rim.
    whole = Window.round(known, 1) | Window.round({sketch.party, *ends}, 0)
    if radius is None and whole.span <= limits.PICTURE_SPAN:
        return whole, None

    if radius is None and sketch.parties:
        everyone = Window.round([marker.hex for marker in sketch.parties], _COMPANY_MARGIN) & whole
        if limits.PICTURE_FALLBACK_RADIUS < everyone.span <= limits.PICTURE_SPAN:
            return everyone, Crop(_COMPANY_MARGIN, forced=True, round_all=True)

    reach = limits.PICTURE_FALLBACK_RADIUS if radius is None else radius
    reach = min(max(reach, 0), limits.PICTURE_RADIUS)
    window = Window.round([sketch.party], reach)
    if not window.holds(believed):
        stretched = window | Window.round([believed], 1)
        near = Window.round([sketch.party], reach + _BELIEF_REACH).holds(believed)
        if near and stretched.span <= limits.PICTURE_SPAN:
            window = stretched
    crop = Crop(reach, forced=radius is None)
    if sketch.backdrop:
        return window, crop
    # Trim the window to the map and its rim, since there is only more fog beyond.
    window &= whole
    return window, None if window == whole else crop
