"""Drawing a sketch as a whole SVG page: title, map and legend."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hexmarch import limits
from hexmarch.pictures import land, legend, places, trails, ways
from hexmarch.pictures import svg_elements as svg
from hexmarch.pictures.motifs import Stamps
from hexmarch.pictures.sketch import Marker, Sketch
from hexmarch.pictures.view import View
from hexmarch.travel.words import counted

_MARGIN = 30
_NARROWEST = 430
_COMFORTABLE = 1100
"""If the map is wider than this, the title and legend are scaled up to stay legible."""


class Page(NamedTuple):
    svg: str
    width: int
    height: int


def draw_svg(sketch: Sketch, radius: int | None = None) -> str:
    """Draw the map, cropped to `radius` columns and rows round the party if that is given.

    A map of more than `limits.PICTURE_SPAN` columns or rows, counting its rim of fog, is cropped
    anyway, and no radius counts for more than `limits.PICTURE_RADIUS`.

    The SVG is safe to inline in a page. Each hex is a `polygon` with its id in `data-hex`, and
    nothing drawn over the hexes takes pointer events.
    """
    return draw_page(sketch, radius).svg


def draw_page(sketch: Sketch, radius: int | None) -> Page:
    view, stamp = View(sketch, radius), Stamps()
    drawing, marks = _draw_map(view, stamp)
    title = svg.clean(sketch.title, 120) or "Map"
    caption = [svg.clean(sketch.date, 60), *_caption(view)] if sketch.date else list(_caption(view))

    # The title, legend and frame are laid out `inner` wide, then scaled by `zoom`.
    zoom = max(view.size.real / _COMFORTABLE, view.size.imag / _COMFORTABLE / 1.3, 1)
    inner = max(view.size.real / zoom, _NARROWEST)
    heading, top = _draw_heading(title, caption, inner)
    key, key_height = _draw_legend(list(legend.terrain_entries(view, stamp)), marks, inner)
    key_top = top + view.size.imag / zoom + 16
    size = complex(inner + 2 * _MARGIN, key_top + key_height + 22)
    width, height = math.ceil(size.real * zoom), math.ceil(size.imag * zoom)

    frame = _draw_frame(size) + svg.moved(heading, _MARGIN) + svg.moved(key, _MARGIN + key_top * 1j)
    document = svg.tag(
        "svg",
        svg.tooltip([title])
        + svg.tag("defs", "".join(stamp.definitions()))
        + svg.tag("rect", width=width, height=height, fill=svg.PAPER)
        + svg.moved(frame, 0, zoom)
        + svg.moved(drawing, complex((width - view.size.real) / 2, top * zoom)),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        aria_label=f"{title}. {' '.join(caption)}",
        font_family=svg.FONTS,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return Page(document, width, height)


def _draw_map(view: View, stamp: Stamps) -> tuple[str, list[legend.Entry]]:
    """The map's SVG, and the legend's entries for the routes, icons, pins and trails on it."""
    routes = ways.trace_ways(view)
    walks = trails.steps_in_view(view)
    icons = places.icons_in_view(view)
    layers = [
        *land.draw_terrain(view, stamp),
        land.draw_borders(view),
        *(svg.tag("g", ways.draw_way(it, path), data_way=it.label) for it, path in routes.items()),
        trails.draw_rings(view),
        *(svg.tag("g", trails.draw_steps(it, walks[it]), data_trail=it) for it in walks),
        places.draw_places(view, icons, stamp),
        trails.draw_pins(view, stamp),
    ]
    motifs = {icon.motif for icon in icons}
    marks = legend.mark_entries(view, reversed(routes), motifs, walks, stamp)
    return land.draw_hexes(view) + svg.group(layers, pointer_events="none"), list(marks)


def _caption(view: View) -> Iterator[str]:
    sketch = view.sketch
    if sketch.parties is not None:
        yield from _count_parties(view, sketch.parties)
    elif sketch.believed_party in (None, sketch.party):
        yield f"The party is at {sketch.party}."
    else:
        unseen = "" if sketch.believed_party in view.tiles else ", out of view"
        belief = f"thinks it is at {sketch.believed_party}{unseen}"
        yield f"The party is at {sketch.party}, but {belief}."
    if crop := view.crop:
        middle = "the party" if sketch.parties is None else sketch.party
        middle = "the parties" if crop.round_all else middle
        reach = f"{counted(crop.radius, 'hex', 'hexes')} round {middle}"
        if crop.forced:
            yield f"Over {limits.PICTURE_SPAN} hexes across, so cropped to {reach}."
        else:
            yield f"Cropped to {reach}."


def _count_parties(view: View, parties: Sequence[Marker]) -> Iterator[str]:
    unseen = sum(party.hex not in view.tiles for party in parties)
    if parties:
        out_of_view = f", {unseen} out of view" if unseen else ""
        yield f"{counted(len(parties), 'party', 'parties')}{out_of_view}."


def _draw_heading(title: str, caption: list[str], width: float) -> tuple[str, float]:
    """The SVG for the title, caption and compass, and the height that they take."""
    room = width - 44
    size = min(max(room / svg.width_of(title, 1), 17), 27)
    parts = [svg.text(svg.fit_width(title, size, room + 1), 52j, font_size=size, fill=svg.INK)]
    if svg.width_of(one_line := " ".join(caption), 13) < room:
        caption = [one_line]
    for row, line in enumerate(caption):
        at = (72 + 16 * row) * 1j
        parts.append(svg.text(svg.fit_width(line, 13, width), at, font_size=13, fill=svg.FADED))
    compass = (
        svg.tag(
            "path", d="M0,-17L4,-4 14,0 4,4 0,15 -4,4 -14,0 -4,-4Z", fill="#fffaf0", stroke=svg.INK
        )
        + svg.tag("path", d="M0,0V-17L4,-4ZH14L4,4ZV15L-4,4ZH-14L-4,-4Z", fill=svg.INK)
        + svg.text("N", -20j, font_size=11, text_anchor="middle", fill=svg.INK)
    )
    parts.append(svg.moved(compass, width - 16 + 57j))
    return "".join(parts), 70 + 16 * len(caption)


def _draw_legend(
    terrains: list[legend.Entry], marks: list[legend.Entry], width: float
) -> tuple[str, float]:
    parts, height = [], 0.0
    for entries, row_height in ((terrains, 47), (marks, 27)):
        block, block_height = legend.draw_entries(entries, width, row_height)
        parts.append(svg.stroke(f"M0,{height:.1f}h{width:.1f}", "#c9bda2", 0.8))
        parts.append(svg.moved(block, (height + 5) * 1j))
        height += block_height + 10
    return "".join(parts), height - 6


def _draw_frame(size: complex) -> str:
    """The SVG for the double line round the page."""
    rules = []
    for inset, weight in (8, 2), (12, 0.6):
        near, far = inset * (1 + 1j), size - inset * (1 + 1j)
        corners = near, complex(far.real, near.imag), far, complex(near.real, far.imag), near
        # Each side is its own subpath, since the PNG painter's cost grows with a subpath's area.
        sides = "".join(f"M{svg.xy(start)}L{svg.xy(end)}" for start, end in pairwise(corners))
        rules.append(svg.stroke(sides, svg.INK, weight))
    return "".join(rules)
