"""Hex ids, directions and distances. Rows count southward."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import atan2, pi, sqrt
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.fields import Input, Whole, spelled

_Layout = Literal["even_q", "odd_q", "even_r", "odd_r"]
Layout = Annotated[_Layout, spelled("layout", _Layout)]

COMPASS = {
    "n": "north",
    "ne": "north-east",
    "e": "east",
    "se": "south-east",
    "s": "south",
    "sw": "south-west",
    "w": "west",
    "nw": "north-west",
}
_Direction = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
Direction = Annotated[
    _Direction,
    spelled("direction", _Direction, {word.replace("-", ""): id for id, word in COMPASS.items()}),
]

_FLAT_TOPPED: tuple[Direction, ...] = ("n", "ne", "se", "s", "sw", "nw")
_POINTED: tuple[Direction, ...] = ("ne", "e", "se", "sw", "w", "nw")
DIRECTIONS: dict[Layout, tuple[Direction, ...]] = {
    "even_q": _FLAT_TOPPED,
    "odd_q": _FLAT_TOPPED,
    "even_r": _POINTED,
    "odd_r": _POINTED,
}
"""Each layout's six directions, clockwise. A *face* is an index into one of these tuples."""

_AXIAL_STEPS = {
    "q": ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),
    "r": ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)),
}
PLACES_ACROSS = 32_003
"""The multiplier in `grid_place`: wider than the grid, and odd so that places hash well. Stored
terrain indexes depend on it."""
_MIDDLE = PLACES_ACROSS // 2
_ID = re.compile(r"(\d\d)(\d\d)|(-?\d{1,9})\.(-?\d{1,9})", re.ASCII)


def hex_id(col: int, row: int) -> str:
    return f"{col:02}{row:02}" if 0 <= col < 100 and 0 <= row < 100 else f"{col}.{row}"


def col_row(id: str) -> tuple[int, int]:
    """The column and row of a well-formed hex id."""
    col, dot, row = id.partition(".")
    return (int(col), int(row)) if dot else (int(id[:2]), int(id[2:]))


def on_grid(id: str) -> bool:
    return len(id) < 7 or max(map(abs, col_row(id))) <= limits.COORDINATE


class ColRow(Input):
    """A hex by its numbers."""

    col: Annotated[int, Whole(-limits.COORDINATE, limits.COORDINATE)]
    row: Annotated[int, Whole(-limits.COORDINATE, limits.COORDINATE)]


def read_hex(written: Any) -> str:
    """The canonical id of a hex, however it is written. Raises ValueError for a bad one."""
    if isinstance(written, dict):
        numbers = ColRow.model_validate(written)
        return hex_id(numbers.col, numbers.row)
    if not isinstance(written, str) or not (match := _ID.fullmatch(written)):
        raise ValueError('A hex is column then row: "0505", "120.7" or {"col": 5, "row": 5}.')
    if match[1]:
        return written
    if not on_grid(id := hex_id(*col_row(written))):
        raise ValueError(f"Columns and rows run from -{limits.COORDINATE} to {limits.COORDINATE}.")
    return id


HexId = Annotated[str, BeforeValidator(read_hex, json_schema_input_type=str | ColRow)]
HexKey = Annotated[str, BeforeValidator(read_hex)]
"""A hex id where only a string can stand: in a URL, or as the key of an object."""


def to_axial(layout: Layout, col: int, row: int) -> tuple[int, int]:
    """Coordinates in which a direction is the same step from every hex."""
    even = layout[0] == "e"
    if layout[-1] == "q":
        return col, row - (col + even) // 2
    return col - (row + even) // 2, row


def from_axial(layout: Layout, q: int, r: int) -> tuple[int, int]:
    even = layout[0] == "e"
    if layout[-1] == "q":
        return q, r + (q + even) // 2
    return q + (r + even) // 2, r


def grid_place(layout: Layout, col: int, row: int) -> int:
    """A hex's axial coordinates in one integer, so that a neighbour is one addition away."""
    q, r = to_axial(layout, col, row)
    return (q + _MIDDLE) * PLACES_ACROSS + r + _MIDDLE


def id_at(layout: Layout, place: int) -> str:
    q, r = divmod(place, PLACES_ACROSS)
    return hex_id(*from_axial(layout, q - _MIDDLE, r - _MIDDLE))


def axial_steps(layout: Layout) -> tuple[tuple[int, int], ...]:
    return _AXIAL_STEPS[layout[-1]]


@lru_cache(maxsize=2048)
def neighbours(layout: Layout, id: str) -> tuple[str, ...]:
    """The ids of the six hexes next to this one, in order of face."""
    q, r = to_axial(layout, *col_row(id))
    return tuple([hex_id(*from_axial(layout, q + dq, r + dr)) for dq, dr in axial_steps(layout)])


def face_toward(layout: Layout, start: str, end: str) -> int | None:
    """The face by which a step from `start` enters `end`; None if they do not touch."""
    around = neighbours(layout, start)
    return around.index(end) if end in around else None


def face_of(layout: Layout, direction: Direction) -> int:
    """The face that `direction` leaves by. Refuses one that the layout lacks."""
    directions = DIRECTIONS[layout]
    if direction not in directions:
        detail = f"In the {layout} layout the directions are {', '.join(directions)}."
        raise Invalid(detail, "/direction")
    return directions.index(direction)


def steps_apart(dq: int, dr: int) -> int:
    """The steps between two hexes whose axial coordinates differ by this much."""
    return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1


def distance(layout: Layout, start: str, end: str) -> int:
    q1, r1 = to_axial(layout, *col_row(start))
    q2, r2 = to_axial(layout, *col_row(end))
    return steps_apart(q1 - q2, r1 - r2)


def ring(layout: Layout, middle: str, radius: int) -> tuple[str, ...]:
    """The hexes at this distance, in the same order round any hex. Some may be off the grid."""
    if radius < 2:
        return neighbours(layout, middle) if radius else (middle,)
    (q, r), steps = to_axial(layout, *col_row(middle)), axial_steps(layout)
    return tuple(
        hex_id(*from_axial(layout, q + dq * radius + along_q * n, r + dr * radius + along_r * n))
        for (dq, dr), (along_q, along_r) in zip(steps, steps[2:] + steps[:2], strict=True)
        for n in range(radius)
    )


def within(layout: Layout, middle: str, radius: int) -> list[str]:
    """`middle` and the hexes round it, nearest first."""
    return [id for n in range(radius + 1) for id in ring(layout, middle, n) if on_grid(id)]


def bearing(layout: Layout, start: str, end: str) -> Direction:
    """The point of the compass that is nearest to the line from `start` to `end`."""
    (q1, r1), (q2, r2) = (to_axial(layout, *col_row(id)) for id in (start, end))
    q, r = q2 - q1, r2 - r1
    east, south = (q * sqrt(3), 2 * r + q) if layout[-1] == "q" else (2 * q + r, r * sqrt(3))
    points: tuple[Direction, ...] = get_args(_Direction)
    return points[round(atan2(east, -south) * 4 / pi) % 8]


class Window(NamedTuple):
    """A rectangle of hexes: a range of columns and of rows, both ends included."""

    west: int
    north: int
    east: int
    south: int

    @classmethod
    def round(cls, ids: Iterable[str], margin: int) -> "Window":
        cols, rows = zip(*map(col_row, ids), strict=True)
        return cls(min(cols) - margin, min(rows) - margin, max(cols) + margin, max(rows) + margin)

    @property
    def span(self) -> int:
        return max(self.east - self.west, self.south - self.north) + 1

    @property
    def corners(self) -> tuple[str, str]:
        return hex_id(self.west, self.north), hex_id(self.east, self.south)

    def holds(self, id: str) -> bool:
        col, row = col_row(id)
        return self.west <= col <= self.east and self.north <= row <= self.south

    def __or__(self, other: "Window") -> "Window":
        return Window(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def __and__(self, other: "Window") -> "Window":
        return Window(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def ids(self) -> Iterator[str]:
        """The ids of the window's hexes, row by row, without any that are off the grid."""
        rows, cols = range(self.north, self.south + 1), range(self.west, self.east + 1)
        return filter(on_grid, (hex_id(col, row) for row in rows for col in cols))
