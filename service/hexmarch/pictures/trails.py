"""Drawing the party's trail and position, both the true ones and those that it believes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from hexmarch.pictures import svg_elements as svg
from hexmarch.pictures.motifs import Stamps
from hexmarch.pictures.view import Point, View

Step = tuple[Point, Point]
Walk = Literal["walked", "believed"]


def steps_in_view(view: View) -> dict[Walk, list[Step]]:
    """The steps walked, and those only believed. A step taken several times is listed once."""
    walked = _count_steps(view, view.sketch.trail)
    believed = _count_steps(view, view.sketch.believed_trail) - walked
    walks: dict[Walk, list[Step]] = {
        "walked": _placed(view, walked),
        "believed": _placed(view, believed),
    }
    return {walk: steps for walk, steps in walks.items() if steps}


def _count_steps(view: View, trail: Sequence[str]) -> Counter[tuple[str, str]]:
    return Counter(step for step in pairwise(trail) if not view.tiles.keys().isdisjoint(step))


def _placed(view: View, steps: Iterable[tuple[str, str]]) -> list[Step]:
    placed = []
    for start, end in steps:
        if end in view.around(start):
            here, there = view.centre(start), view.centre(end)
            edge, shown = (here + there) / 2, view.tiles
            placed.append((here if start in shown else edge, there if end in shown else edge))
    return placed


def draw_steps(walk: Walk, steps: Sequence[Step]) -> str:
    """Draw steps as arrows that curve to the right, clear of the road and of the way back."""
    believed = walk == "believed"
    arcs, heads = [], []
    for start, end in steps:
        middle, along = (start + end) / 2, end - start
        bow = along * (0.42j if believed else 0.26j)
        arcs.append(f"M{svg.xy(start)}Q{svg.xy(middle + bow)} {svg.xy(end)}")
        head = (middle + bow / 2 + along / abs(along) * to for to in (6, -4 + 4.5j, -4 - 4.5j))
        heads.append(f"M{' '.join(map(svg.xy, head))}Z")
    path = "".join(arcs)
    colour = svg.BELIEF if believed else svg.PARTY
    fill = "#fff" if believed else colour
    return (
        svg.stroke(path, svg.PAPER, 5, stroke_opacity=0.75)
        + svg.stroke(path, colour, 2.3, stroke_dasharray="3 4.5" if believed else "none")
        + svg.tag("path", d="".join(heads), fill=fill, stroke=colour, stroke_width=1.4)
    )


def pins_in_view(view: View) -> list[tuple[str, str]]:
    """The motif and hex of each pin. True positions come last, so that they are drawn on top."""
    markers = view.sketch.markers
    believed = [("believed", it.believed_hex) for it in markers if it.believed_hex != it.hex]
    pins = dict.fromkeys([*believed, *(("party", it.hex) for it in markers)])
    return [pin for pin in pins if pin[1] in view.tiles]


def pin_point(view: View, id: str) -> Point:
    """Where a pin stands: in the middle of its hex, or beside a settlement or landmark."""
    tile = view.tiles[id]
    beside = tile and (tile.settlement or tile.landmark)
    return view.centre(id) + (-26 + 9j if beside else 2j)


def draw_rings(view: View) -> str:
    """Draw a coloured border inside each hex that has a pin."""
    return "".join(
        svg.polygon(
            (view.centre(id) + corner * 0.96 for corner in view.corners),
            fill="none",
            stroke=svg.PARTY if motif == "party" else svg.BELIEF,
            stroke_width=2.6,
            stroke_dasharray="none" if motif == "party" else "5 5.5",
        )
        for motif, id in pins_in_view(view)
    )


def draw_pins(view: View, stamp: Stamps) -> str:
    return "".join(
        svg.tag("g", stamp(motif, pin_point(view, id)), data_marker=motif)
        for motif, id in pins_in_view(view)
    )
