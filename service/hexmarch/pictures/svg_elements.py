"""The shared colours, and helpers that write SVG elements and measure text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from pathlib import Path
from zlib import crc32

from hexmarch.pictures.view import Point

PAPER = "#f7efdc"
INK = "#33291d"
FADED = "#6f6350"
PARTY = "#b3261e"
BELIEF = "#4a3a9e"
SECRET = "#6b2d5c"
FONTS = "Vollkorn, Georgia, 'Times New Roman', serif"
FONT_FILE = Path(__file__).parent / "font" / "Vollkorn-Medium.ttf"

_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EMS = (
    dict.fromkeys(" .,:;'\u2019!|", 0.25)
    | dict.fromkeys("ijlftI()-", 0.35)
    | dict.fromkeys("rs", 0.44)
    | dict.fromkeys("acegovxyz", 0.52)
    | dict.fromkeys("mwM@%…", 0.92)
    | dict.fromkeys("W—", 1.0)
)


def clean(words: str, length: int) -> str:
    """Put a user's text on one line, cut to `length`, without characters that XML forbids."""
    words = _UNWRITABLE.sub("", " ".join(words.split())).strip()
    return words if len(words) <= length else words[: length - 1].rstrip() + "…"


def width_of(words: str, size: float) -> float:
    """Estimate the width of text. It cannot be exact, since a browser may use another font."""
    return size * sum(_EMS.get(letter) or _ems(letter) for letter in words)


def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.75 if letter.isupper() else 0.6


def fit_width(words: str, size: float, room: float) -> str:
    """Shorten cleaned text, with an ellipsis, until it is no wider than `room`."""
    while len(words) > 1 and width_of(words, size) > room:
        words = clean(words, len(words) - 1)
    return words


def xy(point: Point) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _attributes(values: dict[str, str | float]) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{escape(v) if isinstance(v, str) else f"{round(v, 3):g}"}"'
        for name, v in values.items()
    )


def tag(name: str, inside: str = "", /, **attributes: str | float) -> str:
    """Write an element. Attributes are escaped but `inside` is not: use `text` for user input."""
    opening = name + _attributes(attributes)
    return f"<{opening}>{inside}</{name}>" if inside else f"<{opening}/>"


def group(parts: Iterable[str], /, **attributes: str | float) -> str:
    inside = "".join(parts)
    return tag("g", inside, **attributes) if inside else ""


def moved(markup: str, to: Point, scale: float = 1) -> str:
    scaling = "" if scale == 1 else f" scale({scale:.3g})"
    return group([markup], transform=f"translate({xy(to)}){scaling}")


def text(words: str, at: Point, /, **attributes: str | float) -> str:
    return tag("text", escape(words), x=round(at.real, 1), y=round(at.imag, 1), **attributes)


def tooltip(lines: Iterable[str]) -> str:
    return tag("title", escape("\n".join(lines)))


def polygon(points: Iterable[Point], inside: str = "", /, **attributes: str | float) -> str:
    return tag("polygon", inside, points=" ".join(map(xy, points)), **attributes)


def stroke(path: str, colour: str, width: float, /, **attributes: str | float) -> str:
    if not path:
        return ""
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **attributes)


def plate(centre: Point, half_length: float, height: float, colour: str) -> str:
    """A bar with round ends, drawn behind text to keep it legible."""
    return stroke(f"M{xy(centre - half_length)}h{2 * half_length:.1f}", colour, height)


@lru_cache(maxsize=256)
def blend(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` mixed in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def jitter(key: str) -> Point:
    """An offset of up to 1 on each axis, fixed for each key, to make the map look hand-drawn."""
    # Multiply to scatter the bits: a CRC is linear, so similar keys would get similar offsets.
    bits = crc32(key.encode()) * 2654435761 >> 16
    return complex((bits & 255) / 127.5 - 1, (bits >> 8 & 255) / 127.5 - 1)
