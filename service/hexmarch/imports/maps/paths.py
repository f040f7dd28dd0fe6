"""The hexes that a Text Mapper path passes between its waypoints."""

from collections.abc import Iterator, Sequence

from hexmarch.atlas.grid import Layout, axial_steps, from_axial, to_axial

Point = tuple[int, int]


def walk(layout: Layout, waypoints: Sequence[Point]) -> Iterator[Point]:
    """Yield each hex from the first waypoint to the last, as Text Mapper draws the path.

    Each step goes to the neighbour whose column and row are nearest the next waypoint's. That is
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
    # Text Mapper breaks ties clockwise from the north-west.
    *others, north_west = axial_steps(layout)
    around = [from_axial(layout, q + dq, r + dr) for dq, dr in (north_west, *others)]
    return min(around, key=lambda hex: (hex[0] - goal[0]) ** 2 + (hex[1] - goal[1]) ** 2)
