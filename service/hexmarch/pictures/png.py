"""Drawing a sketch as a PNG, for chat programs that do not show SVG."""

from hexmarch import limits
from hexmarch.pictures.drawing import draw_page
from hexmarch.pictures.sketch import Sketch

_SHARPEST = 2


def draw_png(sketch: Sketch, radius: int | None = None) -> bytes:
    """The picture of `draw_svg` as a PNG, at most `limits.PICTURE_PIXELS` on its longer side."""
    # Imported here so that only the worker that paints loads Pillow and resvg, not the server.
    from hexmarch.pictures.raster.painter import paint
    from hexmarch.pictures.raster.palette import as_png

    page = draw_page(sketch, radius)
    zoom = min(_SHARPEST, limits.PICTURE_PIXELS / max(page.width, page.height))
    return as_png(paint(page.svg, zoom))
