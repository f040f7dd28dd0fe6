"""The PNG shows what a general renderer makes of the SVG."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter

from hexmarch.atlas.grid import neighbours
from hexmarch.pictures import land, motifs
from hexmarch.pictures.drawing import draw_svg
from hexmarch.pictures.png import draw_png
from hexmarch.pictures.raster import masks, painter
from hexmarch.pictures.raster.polylines import dashes, flatten
from hexmarch.pictures.sessions import referee_sketch
from hexmarch.pictures.sketch import Line, Sketch, Tile
from hexmarch.pictures.svg_elements import FONT_FILE
from tests.support.core import RULEBOOK, Game
from tests.support.maps import random_map

GROUNDS = RULEBOOK.resolve("dolmenwood").grounds


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def busy_sketch(layout):
    """Every kind of route, a lost party, seen country, and a few of everything else."""
    game = Game(map=random_map(Random(layout), layout, range(3, 8)), terrain="bog")
    around = neighbours(layout, "0505")
    styles = [(kind, weeds) for kind in ("road", "path", "track", "river") for weeds in (0, 1)]
    lines = [
        Line(kind, id, neighbours(layout, id)[number % 6], bool(weeds))
        for number, (kind, weeds) in enumerate(styles)
        for id in [around[number % 6] if number < 6 else "0505"]
    ]
    tiles = referee_sketch(game.world, game.state, None).tiles
    for number, id in enumerate(sorted(tiles)[:12]):
        tiles[id] = replace(tiles[id], explored=False, seen=True, hazy=number > 3)
    tiles["0905"] = Tile(None, landmark=True, explored=False, seen=True, hazy=True)
    trails = {"trail": [around[3], "0505"], "believed_trail": [around[3], around[2]]}
    return Sketch("The Vale", layout, tiles, lines, "0505", believed_party=around[2], **trails)


@pytest.mark.parametrize("layout", ["even_q", "odd_r"])
def test_the_png_is_resvgs_picture_in_half_the_bytes(layout):
    sketch = busy_sketch(layout)
    png = draw_png(sketch)
    fonts = {"skip_system_fonts": True, "font_files": [str(FONT_FILE)]}
    theirs = resvg_py.svg_to_bytes(svg_string=draw_svg(sketch), zoom=2, **fonts)
    assert len(png) < len(theirs) / 2
    # Blurred, since an edge may fall on the next pixel. The heading differs, for want of kerning.
    pair = (opened(it).filter(ImageFilter.BoxBlur(6)) for it in (png, theirs))
    difference = ImageChops.difference(*pair).convert("L")
    assert difference.crop((0, 160, *difference.size)).getextrema()[1] < 30


def test_the_palette_keeps_every_terrains_colour():
    tiles = {f"{n // 6:02}{n % 6:02}": Tile(it) for n, it in enumerate(GROUNDS.values())}
    shown = opened(draw_png(Sketch("", "even_q", tiles, [], "0000", []))).getcolors()
    wide = [colour for count, colour in shown if count > 5_000]
    for tile in tiles.values():
        wanted = bytes.fromhex(land.colour_of(tile)[1:])
        apart = (max(abs(a - b) for a, b in zip(wanted, it, strict=True)) for it in wide)
        assert min(apart) <= 5, tile.ground.terrain


def test_a_picture_owes_nothing_to_those_before_it():
    plain = Sketch("Moths", "even_q", {"0505": Tile(GROUNDS["bog"], "Oxcombe")}, [], "0505", [])
    for kept in painter._sprite, masks._glyph, masks._font:
        kept.cache_clear()
    first = draw_png(plain)
    draw_png(busy_sketch("even_q"))
    assert draw_png(plain) == first


def test_no_motif_is_cut_off_by_its_sprite():
    for motif in motifs._MOTIFS.values():
        image, left, top = painter._sprite(motif, 1)
        assert 0 < max(-left, -top, left + image.width, top + image.height) < painter._MOTIF_REACH


@pytest.mark.parametrize("words", ["", " ", "\u0301", "漢字", "🐉", "W" * 120])
def test_any_name_can_be_painted(words):
    tiles = {"0505": Tile(GROUNDS["bog"], words)}
    assert opened(draw_png(Sketch(words, "even_q", tiles, [], "0505", []), 0)).width > 300


def test_joiners_soft_hyphens_and_other_unseen_letters_leave_no_mark():
    plain, marked = "Oxcombe", "\u200eOx\u00adcom\u200dbe\ufe0f"
    assert masks.text_mask(marked, 0, 20, True, 0) == masks.text_mask(plain, 0, 20, True, 0)


def test_path_data_becomes_lines():
    square, curve = flatten("M0,0H4V2h-4ZM0,0Q3,6 6,0")
    assert square == (0, 4, 4 + 2j, 2j, 0)
    assert (curve[0], curve[len(curve) // 2], curve[-1]) == (0, 3 + 3j, 6)


def test_dashes_run_on_round_a_corner():
    assert list(dashes((0, 4, 4 + 4j), (2, 1))) == [(0, 2), (3, 4, 4 + 1j), (4 + 2j, 4 + 4j)]


@pytest.mark.parametrize(
    "markup", ["<circle/>", '<path d="M0,0C1,1 2,2 3,3"/>', '<g transform="rotate(9)"/>']
)
def test_what_the_painter_does_not_know_is_an_error(markup):
    with pytest.raises(ValueError, match="cannot be painted"):
        painter.paint(f'<svg width="9" height="9">{markup}</svg>', 1)
