"""A sketch as a PNG, for chat."""

from pathlib import Path

import resvg_py

from hexmarch import limits
from hexmarch.pictures.drawing import draw_page
from hexmarch.pictures.sketch import Sketch

_FONT = Path(__file__).parent / "font" / "Vollkorn-Medium.ttf"
_SHARPEST = 2


def draw_png(sketch: Sketch, radius: int | None = None) -> bytes:
    """What `draw_svg` draws, at most `limits.PICTURE_PIXELS` on its longer side.

    resvg holds the GIL while it draws, for seconds on the largest maps, so a server should call
    this in another process: a thread would still stall its event loop.
    """
    page = draw_page(sketch, radius)
    zoom = min(_SHARPEST, limits.PICTURE_PIXELS / max(page.width, page.height))
    # With only its own font, the picture is the same on every machine, even one that has none.
    return resvg_py.svg_to_bytes(
        svg_string=page.svg, zoom=zoom, skip_system_fonts=True, font_files=[str(_FONT)]
    )
