"""Walks an SVG document, and paints each element in turn."""

import math
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, tostring

import resvg_py
from PIL import Image, ImageDraw

from hexmarch.pictures.raster import masks, polylines
from hexmarch.pictures.raster.masks import Mask, Pen
from hexmarch.pictures.raster.polylines import Polyline

Style = Mapping[str, str]
"""An element's attributes, merged over those that it inherits."""

_NAMESPACE = "http://www.w3.org/2000/svg"
_TRANSFORM = re.compile(r"translate\((.*?),(.*?)\)(?: scale\((.*?)\))?")
_MOTIF_REACH = 32
"""No motif extends further than this from its origin."""


class _Frame(NamedTuple):
    """The offset and scale that convert an element's coordinates to pixels."""

    origin: complex
    scale: float

    def place(self, element: Element) -> complex:
        at = complex(float(element.attrib["x"]), float(element.attrib["y"]))
        return self.origin + at * self.scale

    def moved(self, transform: str) -> "_Frame":
        if not (match := _TRANSFORM.fullmatch(transform)):
            raise ValueError(f"The transform {transform} cannot be painted.")
        x, y, scale = map(float, match.groups("1"))
        return _Frame(self.origin + complex(x, y) * self.scale, self.scale * scale)


def paint(document: str, zoom: float) -> Image.Image:
    """Paint an SVG from `drawing`. Raises ValueError for an unknown element or command."""
    # Remove the namespace, so that ElementTree gives tags their plain names.
    root = fromstring(document.replace(f' xmlns="{_NAMESPACE}"', "", 1))
    painter = _Painter(root, zoom)
    painter.paint_children(root, root.attrib, _Frame(0, zoom))
    return painter.image


class _Painter:
    def __init__(self, root: Element, zoom: float) -> None:
        width, height = (round(float(root.attrib[side]) * zoom) for side in ("width", "height"))
        self.image = Image.new("RGB", (width, height))
        self._draw = ImageDraw.Draw(self.image)
        self._motifs = {
            f"#{it.attrib['id']}": tostring(it, "unicode") for it in root.iterfind("defs/*")
        }
        # These caches last for one picture, since another map has other shapes.
        self._filled, self._stroked = cache(masks.fill_mask), cache(masks.stroke_mask)

    def paint_children(self, parent: Element, inherited: Style, frame: _Frame) -> None:
        for element in parent:
            if element.tag == "use":
                self._stamp(element, frame)
                continue
            style = {**inherited, **element.attrib}
            match element.tag:
                case "g":
                    transform = element.get("transform")
                    inner = frame.moved(transform) if transform else frame
                    self.paint_children(element, style, inner)
                case "text":
                    self._write(element, style, frame)
                case "polygon":
                    first, *rest = polylines.points(style["points"])
                    # Snap the corners, so that all hexes have one shape and can share a mask.
                    corners = [first + _round_to(at - first, 2) for at in rest]
                    self._shape([(first, *corners, first)], style, frame)
                case "path":
                    self._shape(polylines.flatten(style["d"]), style, frame)
                case "rect":
                    # The only rectangle in a picture is its background.
                    self.image.paste(style["fill"], (0, 0, *self.image.size))
                case "title" | "defs":
                    pass
                case other:
                    raise ValueError(f"The element {other} cannot be painted.")

    def _stamp(self, use: Element, frame: _Frame) -> None:
        at = frame.place(use)
        image, left, top = _sprite(self._motifs[use.attrib["href"]], round(frame.scale * 20) / 20)
        self.image.paste(image, (round(at.real) + left, round(at.imag) + top), image)

    def _write(self, text: Element, style: Style, frame: _Frame) -> None:
        words = text.text or "", frame.place(text), float(style["font-size"]) * frame.scale
        centred = style.get("text-anchor") == "middle"
        if "stroke" in style:
            outline = float(style["stroke-width"]) * frame.scale / 2
            self._ink(masks.text_mask(*words, centred, outline), style["stroke"])
        self._ink(masks.text_mask(*words, centred, 0), style["fill"])

    def _shape(self, lines: list[Polyline], style: Style, frame: _Frame) -> None:
        placed = [_relative_to_pixel(line, frame) for line in lines]
        if style["fill"] != "none":
            for line, pixel in placed:
                self._ink(self._filled(line), style["fill"], pixel)
        if "stroke" in style:
            pen = _pen(style, frame.scale)
            for line, pixel in placed:
                self._ink(self._stroked(line, pen), style["stroke"], pixel)

    def _ink(self, mask: Mask, colour: str, pixel: complex = 0) -> None:
        corner = int(pixel.real) + mask.left, int(pixel.imag) + mask.top
        self._draw.bitmap(corner, mask.image, colour)


def _round_to(point: complex, parts: int) -> complex:
    """Round a point to the nearest multiple of 1 / `parts`."""
    return complex(round(point.real * parts), round(point.imag * parts)) / parts


def _relative_to_pixel(line: Polyline, frame: _Frame) -> tuple[Polyline, complex]:
    """A line relative to its first pixel, and that pixel. Lines of one shape then share a mask."""
    first, scale = line[0], frame.scale
    start = _round_to(frame.origin + first * scale, 2)
    pixel = complex(math.floor(start.real), math.floor(start.imag))
    return tuple([start - pixel + _round_to((at - first) * scale, 4) for at in line]), pixel


def _pen(style: Style, scale: float) -> Pen:
    pattern = polylines.numbers(style.get("stroke-dasharray", "").removeprefix("none"))
    return Pen(
        width=float(style.get("stroke-width", 1)) * scale,
        opacity=float(style.get("stroke-opacity", 1)),
        round_ends=style["stroke-linecap"] == "round",
        dash_pattern=tuple([length * scale for length in pattern]),
    )


@lru_cache(maxsize=512)
def _sprite(motif: str, scale: float) -> Mask:
    """Render a motif in colour with resvg. Motifs are the same on every map, so are cached."""
    reach = math.ceil(_MOTIF_REACH * scale)
    document = (
        f'<svg xmlns="{_NAMESPACE}" width="{2 * reach}" height="{2 * reach}"'
        ' stroke-linecap="round" stroke-linejoin="round">'
        f'<g transform="translate({reach},{reach}) scale({scale})">{motif}</g></svg>'
    )
    png = resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True)
    image = Image.open(BytesIO(png), formats=["PNG"])
    box = image.getbbox() or (0, 0, 0, 0)
    return Mask(image.crop(box), box[0] - reach, box[1] - reach)
