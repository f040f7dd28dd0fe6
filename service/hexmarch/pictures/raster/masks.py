"""Masks that say how much of each pixel a shape or text covers. All lengths are in pixels.

Pillow draws hard edges, so each mask is drawn larger and then reduced.
"""

import cmath
import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category, normalize

from PIL import Image, ImageDraw, ImageFont

from hexmarch.pictures.raster.polylines import Polyline, dashes
from hexmarch.pictures.svg_elements import FONT_FILE

_OVERSAMPLE = 4
"""How many times larger than its final size a mask is drawn."""


class Mask(NamedTuple):
    image: Image.Image
    left: int
    top: int


class Pen(NamedTuple):
    width: float
    opacity: float
    round_ends: bool
    dash_pattern: tuple[float, ...]


class _Canvas:
    """An enlarged image to draw on, covering `line` and a margin, aligned to whole pixels."""

    def __init__(self, line: Polyline, margin: float) -> None:
        xs, ys = [at.real for at in line], [at.imag for at in line]
        self._left, self._top = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
        right, bottom = math.ceil(max(xs) + margin), math.ceil(max(ys) + margin)
        width, height = right - self._left, bottom - self._top
        self._image = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, corners: Iterable[complex], ink: int) -> None:
        self._draw.polygon(self._enlarged(corners), ink)

    def disc(self, centre: complex, radius: float, ink: int) -> None:
        corner = radius * (1 + 1j)
        self._draw.ellipse(self._enlarged([centre - corner, centre + corner]), ink)

    def mask(self) -> Mask:
        return Mask(self._image.reduce(_OVERSAMPLE), self._left, self._top)

    def _enlarged(self, points: Iterable[complex]) -> list[tuple[float, float]]:
        left, top = self._left, self._top
        return [((at.real - left) * _OVERSAMPLE, (at.imag - top) * _OVERSAMPLE) for at in points]


def fill_mask(line: Polyline) -> Mask:
    canvas = _Canvas(line, 1)
    canvas.polygon(line, 255)
    return canvas.mask()


def stroke_mask(line: Polyline, pen: Pen) -> Mask:
    canvas, ink = _Canvas(line, pen.width / 2 + 1), round(255 * pen.opacity)
    # Pillow includes the pixels on both edges of a shape, so narrow the line by one to match.
    radius = max(pen.width - 1 / _OVERSAMPLE, 0) / 2
    for run in dashes(line, pen.dash_pattern) if pen.dash_pattern else [line]:
        left: list[complex] = []
        right: list[complex] = []
        for start, end in pairwise(run):
            side = cmath.rect(radius, cmath.phase(end - start)) * 1j
            left += start + side, end + side
            right += start - side, end - side
        if pen.round_ends:
            for first in range(0, len(left), 2):
                canvas.polygon([*left[first : first + 2], right[first + 1], right[first]], ink)
            for joint in run:
                canvas.disc(joint, radius, ink)
        else:
            # Only smooth curves are drawn with square ends, so there are no joints to round.
            canvas.polygon(left + right[::-1], ink)
    return canvas.mask()


def text_mask(words: str, at: complex, size: float, centred: bool, outline: float) -> Mask:
    """A mask of text whose baseline starts or is `centred` at `at`, thickened by `outline`."""
    fine_size, fine_outline = round(size * _OVERSAMPLE), round(outline * _OVERSAMPLE)
    letters = filter(_is_visible, normalize("NFC", words))
    glyphs = [_glyph(letter, fine_size, fine_outline) for letter in letters]
    width = sum([advance for _, advance in glyphs]) / _OVERSAMPLE
    start = at - width / 2 if centred else at
    margin = size / 3 + outline
    left, top = math.floor(start.real - margin), math.floor(start.imag - size - outline)
    right, bottom = math.ceil(start.real + width + margin), math.ceil(start.imag + margin)
    image = Image.new("L", ((right - left) * _OVERSAMPLE, (bottom - top) * _OVERSAMPLE))
    draw = ImageDraw.Draw(image)
    x, y = (start.real - left) * _OVERSAMPLE, round((start.imag - top) * _OVERSAMPLE)
    for glyph, advance in glyphs:
        draw.bitmap((round(x) + glyph.left, y + glyph.top), glyph.image, 255)
        x += advance
    return Mask(image.reduce(_OVERSAMPLE), left, top)


def _is_visible(letter: str) -> bool:
    """False for joiners, direction marks and variation selectors, which Pillow draws as boxes."""
    return not (category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f")


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: int, outline: int) -> tuple[Mask, float]:
    """The mask of one letter, and the distance from its start to the next letter's."""
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(letter, stroke_width=outline, anchor="ls"))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), letter, 255, font, "ls", stroke_width=outline)
    return Mask(image, left, top), font.getlength(letter)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The bundled font and Pillow's basic layout make the picture the same on every machine.
    return ImageFont.FreeTypeFont(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
