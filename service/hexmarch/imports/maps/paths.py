"""The hexes that a Text Mapper path passes between its waypoints."""

from collections.abc import Iterator, Sequence

from hexmarch.atlas.grid import Layout, from_axial, to_axial

Point = tuple[int, int]

# Axial steps, in the order in which ties are broken.
_STEPS = {
    "q": ((-1, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1)),  # NW, N, NE, SE, S, SW
    "r": ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),  # NW, NE, E, SE, SW, W
}


def walk(layout: Layout, waypoints: Sequence[Point]) -> Iterator[Point]:
    """Each hex from the first waypoint to the last, as Text Mapper draws the path.

    It steps to the neighbour whose column and row numbers are nearest the next waypoint's. That is
    not the straight hex line, and the way back may differ from the way there.
    """
    here = waypoints[0]
    yield here
    for goal in waypoints:
        while here != goal:
            here = _step(layout, here, goal)
            yield here


def _step(layout: Layout, here: Point, goal: Point) -> Point:
    q, r = to_axial(layout, *here)
    around = [from_axial(layout, q + dq, r + dr) for dq, dr in _STEPS[layout[-1]]]
    return min(around, key=lambda hex: (hex[0] - goal[0]) ** 2 + (hex[1] - goal[1]) ** 2)
