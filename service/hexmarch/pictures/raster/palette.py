"""Saving a picture as a palette PNG, which is a third of the size and quicker to write."""

from heapq import nlargest
from io import BytesIO
from itertools import chain
from typing import Any

from PIL import Image

_SAMPLE_STEP = 5
_KEPT_COLOURS = 64
_OTHER_COLOURS = 96


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    _in_few_colours(image).save(file, "PNG", compress_level=4)
    return file.getvalue()


def _in_few_colours(image: Image.Image) -> Image.Image:
    """Reduce to a palette. The commonest colours stay exact, so similar terrains stay distinct."""
    size = image.width // _SAMPLE_STEP, image.height // _SAMPLE_STEP
    sample = image.resize(size, Image.Resampling.NEAREST)
    counted: list[Any] = sample.getcolors(sample.width * sample.height) or []
    common = [colour for _, colour in nlargest(_KEPT_COLOURS, counted)]
    others = sample.quantize(_OTHER_COLOURS, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*chain.from_iterable(common), *others])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)
