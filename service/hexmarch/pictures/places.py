"""Drawing settlements, landmarks and features, and placing their names where there is room."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from hexmarch import limits
from hexmarch.pictures import svg_elements as svg
from hexmarch.pictures.land import colour_of
from hexmarch.pictures.motifs import Stamps
from hexmarch.pictures.sketch import Tile
from hexmarch.pictures.trails import pin_point, pins_in_view
from hexmarch.pictures.view import SIDE, Point, View

_PARTIES_SHOWN = 3
_SITES_SHOWN = 2
_ID_SIZE = 8.5
_ID_PLACE = -27j
_LINE_WIDTH = 2 * SIDE - 4
_CELL = 64


class Icon(NamedTuple):
    motif: str
    at: Point
    half: Point
    """Half the icon's width and height."""


class _Label(NamedTuple):
    rank: int
    words: str
    size: float
    colour: str
    hex: str


class _Box(NamedTuple):
    centre: Point
    half: Point

    def overlaps(self, other: "_Box") -> bool:
        gap, reach = self.centre - other.centre, self.half + other.half
        return abs(gap.real) < reach.real and abs(gap.imag) < reach.imag

    def cells(self) -> Iterator[tuple[int, int]]:
        low, high = (self.centre - self.half) / _CELL, (self.centre + self.half) / _CELL
        return product(
            range(int(low.real), int(high.real) + 1), range(int(low.imag), int(high.imag) + 1)
        )


class _Occupied:
    """The boxes already drawn on, indexed by grid cell so that an overlap check is quick."""

    def __init__(self) -> None:
        self._boxes: dict[tuple[int, int], list[_Box]] = defaultdict(list)

    def add(self, box: _Box) -> None:
        for cell in box.cells():
            self._boxes[cell].append(box)

    def overlaps(self, box: _Box) -> bool:
        return any(box.overlaps(other) for cell in box.cells() for other in self._boxes[cell])


def icons_in_view(view: View) -> list[Icon]:
    pinned = {id for _, id in pins_in_view(view)}
    return [
        icon
        for id, tile in view.tiles.items()
        if tile
        for icon in _icons(tile, view.centre(id), id in pinned)
    ]


def _icons(tile: Tile, centre: Point, pinned: bool) -> Iterator[Icon]:
    if tile.settlement:
        yield Icon("settlement", centre - 3j, 18 + 11j)
    if tile.landmark:
        yield Icon("landmark", centre + (-22 - 10j if tile.settlement else -3j), 9 + 11j)
    # A hex gets at most two feature icons: one for those found, and one for those not found.
    motifs = sorted({"site" if site.found else "unfound" for site in tile.sites})
    aside = tile.settlement or tile.landmark or pinned
    for place, motif in enumerate(motifs):
        offset = 27 - 14j * place if aside else 15 * place - 7.5 * (len(motifs) - 1) - 4j
        yield Icon(motif, centre + offset, 6 + 7j)


def draw_places(view: View, icons: list[Icon], stamp: Stamps) -> str:
    """Draw icons, names and hex ids. A name that does not fit appears only in the tooltip."""
    taken = _Occupied()
    for icon in icons:
        taken.add(_Box(icon.at, icon.half))
    for id, tile in view.tiles.items():
        if tile and tile.ground and tile.ground.impassable:
            taken.add(_Box(view.centre(id) - 3j, 13 + 13j))
    for _, id in pins_in_view(view):
        taken.add(_Box(pin_point(view, id) - 14j, 9 + 13j))

    party = view.centre(view.sketch.party)
    labels = sorted(_labels(view), key=lambda it: (it.rank, abs(view.centre(it.hex) - party)))
    names = [_place_label(label, view, taken) for label in labels[: limits.PICTURE_LABELS]]
    return (
        svg.group(_ids(view, taken), font_size=_ID_SIZE, text_anchor="middle")
        + "".join(stamp(icon.motif, icon.at) for icon in icons)
        + svg.group(
            names, text_anchor="middle", stroke=svg.PAPER, stroke_width=3, paint_order="stroke"
        )
    )


def _ids(view: View, taken: _Occupied) -> Iterator[str]:
    sketch = view.sketch
    stretches = [(line.start, line.end) for line in sketch.lines]
    crossed = set(chain(sketch.trail, sketch.believed_trail, *stretches))
    # A road through the top of a flat-topped hex would cover its id, so such an id is moved.
    under_road = {
        id
        for line in sketch.lines
        if view.flat_topped and line.kind != "river"
        for id, other in ((line.start, line.end), (line.end, line.start))
        if id in view.tiles and other == view.around(id)[0]
    }
    for id, tile in view.tiles.items():
        at = view.centre(id) + _ID_PLACE - (14 - 1j if id in under_road else 0)
        if taken.overlaps(_Box(at - 3j, 10 + 2j)):
            continue
        if id in crossed:
            half = svg.width_of(id, _ID_SIZE) / 2 - 3
            yield svg.plate(at - 3j, half, 8.5, colour_of(tile))
        yield svg.text(id, at, fill="#4d4231" if tile else "#94886f")


def _labels(view: View) -> Iterator[_Label]:
    by_hex: dict[str, list[str]] = defaultdict(list)
    for marker in view.sketch.parties or ():
        by_hex[marker.hex].append(marker.name)
    for id, parties in by_hex.items():
        if id in view.tiles:
            names = ", ".join(svg.clean(name, 30) for name in parties[:_PARTIES_SHOWN])
            if more := parties[_PARTIES_SHOWN:]:
                names += f", and {len(more)} more"
            yield _Label(1, names, 12, svg.PARTY, id)
    for id, tile in view.tiles.items():
        if tile is None:
            continue
        if name := svg.clean(tile.name or "", 36):
            rank, size = (0, 14.5) if tile.settlement else (1 if tile.landmark else 2, 12)
            yield _Label(rank, name, size, svg.INK, id)
        sites = sorted(tile.sites, key=lambda site: not site.found)
        for place, site in enumerate(sites[:_SITES_SHOWN], 1):
            words = svg.clean(site.name, 30)
            words = words if site.found else f"({words})"
            if place == _SITES_SHOWN < len(sites):
                words += f" +{len(sites) - place}"
            yield _Label(2 + place, words, 10, svg.INK if site.found else svg.SECRET, id)


def _place_label(label: _Label, view: View, taken: _Occupied) -> str:
    lines = _wrap(label.words, label.size)
    leading = label.size * 1.02
    width = max(svg.width_of(line, label.size) for line in lines)
    half = complex(width / 2 + 1.5, leading * len(lines) / 2)
    centre = view.centre(label.hex)
    # Try under the icon, then lower, then above it, always starting inside the label's hex.
    drops = [top + half.imag for top in range(4, 39, 2)]
    drops += [bottom - half.imag for bottom in (-12, -16, -26)]
    for sidestep, drop in product((0, 12, -12), drops):
        x = min(max(centre.real + sidestep, half.real - 8), view.size.real - half.real + 8)
        box = _Box(complex(x, centre.imag + drop), half)
        if box.centre.imag + half.imag < view.size.imag + 8 and not taken.overlaps(box):
            taken.add(box)
            return _draw_lines(label, lines, box.centre - (half.imag - leading / 2) * 1j, leading)
    return ""


def _draw_lines(label: _Label, lines: list[str], first: Point, leading: float) -> str:
    plates, words = [], []
    for row, line in enumerate(lines):
        at, size = first + leading * row * 1j, label.size
        # Back each line with a bar, since an outline alone lets terrain show between letters.
        plates.append(svg.plate(at, svg.width_of(line, size) / 2 - size / 4, size, svg.PAPER))
        words.append(svg.text(line, at + size * 0.28j, font_size=size, fill=label.colour))
    return "".join(plates + words)


def _wrap(words: str, size: float) -> list[str]:
    """Wrap a label as one line or, if it is too wide, as the two most even lines."""
    lines = [words]
    if svg.width_of(words, size) > _LINE_WIDTH and " " in words:
        splits = ([words[:at], words[at + 1 :]] for at, gap in enumerate(words) if gap == " ")
        lines = min(splits, key=lambda pair: max(svg.width_of(line, size) for line in pair))
    return [svg.fit_width(line, size, _LINE_WIDTH * 1.5) for line in lines]
