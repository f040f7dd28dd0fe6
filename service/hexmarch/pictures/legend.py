"""The legend under a map, which lists only what is in view."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexmarch.pictures import land, trails
from hexmarch.pictures import svg_elements as svg
from hexmarch.pictures.motifs import Stamps
from hexmarch.pictures.view import View
from hexmarch.pictures.ways import Style, draw_way

_TERRAINS_SHOWN = 36
_COLUMN = 140
_SWATCH = 48
_SIZE = 12
_ICONS = {
    "settlement": ("settlement", 0.75),
    "landmark": ("landmark", 0.8),
    "site": ("feature", 1),
    "unfound": ("(not yet found)", 1),
}
_PINS = {"party": "the party", "believed": "thinks it is here"}


class Entry(NamedTuple):
    swatch: str
    """The SVG of the entry's sample, centred on the origin."""
    words: str
    note: str = ""


def terrain_entries(view: View, stamp: Stamps) -> Iterator[Entry]:
    looks = sorted(
        {land.look_of(tile) for tile in view.tiles.values()},
        key=lambda it: (
            not it.cost,
            it.impassable,
            it.density,
            it.label,
            it.price,
            it.colour,
            it.motifs,
        ),
    )
    for look in looks[:_TERRAINS_SHOWN]:
        hex = svg.polygon(view.corners, fill=look.colour, stroke=svg.FADED, stroke_width=1.5)
        swatch = svg.moved(hex + land.draw_look(look, 0, view, stamp), 0, 0.5)
        note = "impassable" if look.impassable else look.price
        if look.badge not in ("", look.cost):
            note += f" ({look.badge})"
        yield Entry(swatch, look.label, note)
    if len(looks) > _TERRAINS_SHOWN:
        yield Entry("", f"and {len(looks) - _TERRAINS_SHOWN} more")


def mark_entries(
    view: View,
    styles: Iterable[Style],
    icons: set[str],
    walks: Iterable[trails.Walk],
    stamp: Stamps,
) -> Iterator[Entry]:
    for style in styles:
        yield Entry(draw_way(style, "M-16,2Q-8,-4 0,0 8,4 16,-2"), style.label)
    for motif, (words, scale) in _ICONS.items():
        if motif in icons:
            yield Entry(svg.moved(stamp(motif, 0), 0, scale), words)
    yield from _outline_entries(view)
    for motif in reversed(dict(trails.pins_in_view(view))):
        yield Entry(svg.moved(stamp(motif, 0), 10j, 0.75), _PINS[motif])
    for walk in walks:
        yield Entry(trails.draw_steps(walk, [(-17 - 3j, 17 - 3j)]), f"trail {walk}")


def _outline_entries(view: View) -> Iterator[Entry]:
    def swatch(fill: str, **line: str) -> str:
        corners = (corner * 0.24 for corner in view.corners)
        return svg.polygon(corners, fill=fill, stroke=land.WALKED, stroke_width=2, **line)

    if seen := land.first_seen(view):
        yield Entry(swatch(land.look_of(seen).colour), "walked")
        yield Entry(swatch(land.colour_of(seen), stroke_dasharray="1 4.3"), "seen or told of")
    elif land.has_unwalked(view):
        yield Entry(swatch("none"), "seen so far")


def draw_entries(entries: list[Entry], width: float, row_height: float) -> tuple[str, float]:
    """The SVG of the entries, in as many columns as fit, and the height that they take."""
    columns = max(int(width // _COLUMN), 1)
    column_width = width / columns
    parts = []
    for place, entry in enumerate(entries):
        row, column = divmod(place, columns)
        at = complex(column * column_width, (row + 0.5) * row_height)
        words = svg.fit_width(entry.words, _SIZE, column_width - _SWATCH - 1)
        parts.append(svg.moved(entry.swatch, at + _SWATCH / 2 - 2))
        parts.append(svg.text(words, at + _SWATCH + (-1j if entry.note else 4j)))
        if entry.note:
            parts.append(svg.text(entry.note, at + _SWATCH + 11j, font_size=10, fill=svg.FADED))
    height = math.ceil(len(entries) / columns) * row_height
    return svg.group(parts, font_size=_SIZE, fill=svg.INK), height
