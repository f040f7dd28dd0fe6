import cmath
import math
import re
import struct
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import limits
from hexmarch.atlas.grid import DIRECTIONS, col_row, hex_id, neighbours
from hexmarch.atlas.maps import Hex, Map
from hexmarch.pictures.drawing import draw_svg
from hexmarch.pictures.png import draw_png
from hexmarch.pictures.sketch import Line, Site, Sketch, Tile
from hexmarch.rules.rulebook import HouseRules, Rulebook

RULEBOOK = Rulebook()
RULES = RULEBOOK.resolve("dolmenwood")
MEADOW = Tile(RULES.ground("meadow"))
EXAMPLE = Path(__file__).parents[2] / "examples" / "map.json"
SAFE_ELEMENTS = {"svg", "title", "defs", "g", "use", "rect", "path", "polygon", "text"}


def meadows(cols: int, rows: int) -> dict[str, Tile]:
    return {hex_id(col + 1, row + 1): MEADOW for col in range(cols) for row in range(rows)}


def sketch(**changes) -> Sketch:
    return replace(Sketch("The Vale", "even_q", meadows(9, 9), [], "0505", []), **changes)


def drawn(radius: int | None = None, **changes) -> Element:
    root = fromstring(draw_svg(sketch(**changes), radius).encode())
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
    return root


def points(data: str) -> list[complex]:
    return [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", data)]


def hexes(root: Element) -> dict[str, Element]:
    return {hex.get("data-hex"): hex for hex in root.iterfind(".//polygon[@data-hex]")}


def centres(root: Element) -> dict[str, complex]:
    return {id: sum(points(hex.get("points"))) / 6 for id, hex in hexes(root).items()}


def hex_under(root: Element, point: complex) -> str:
    return min(centres(root).items(), key=lambda item: abs(item[1] - point))[0]


def place(element: Element) -> complex:
    return complex(float(element.get("x")), float(element.get("y")))


def words(root: Element) -> list[str]:
    return [text.text for text in root.iter("text")]


def overlay(root: Element) -> Element:
    return root.find(".//g[@pointer-events='none']")


def curves(root: Element, marked: str) -> list[list[complex]]:
    path = root.find(f".//g[@{marked}]/path").get("d")
    return [points(curve) for curve in path.split("M")[1:]]


def without_colour(tile: Tile) -> tuple:
    layers = overlay(drawn(0, tiles={"0505": tile}))
    return (
        *(use.get("href") for use in layers.iter("use")),
        *words(layers),
        len(list(layers.iter())),
    )


def png_size(png: bytes) -> tuple[int, int]:
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


@pytest.mark.parametrize("layout", DIRECTIONS)
@pytest.mark.parametrize("id", ["0505", "0606", "0000", "-3.120"])
def test_each_neighbour_shares_a_side_and_lies_in_its_direction(layout, id):
    root = drawn(layout=layout, tiles={id: MEADOW}, party=id)
    corners = {id: points(hex.get("points")) for id, hex in hexes(root).items()}
    first_bearing = 0 if layout.endswith("q") else 30
    for face, other in enumerate(neighbours(layout, id)):
        step = centres(root)[other] - centres(root)[id]
        clockwise_from_north = cmath.rect(1, math.radians(first_bearing + 60 * face - 90))
        assert step / abs(step) == pytest.approx(clockwise_from_north, abs=0.01)
        assert sum(abs(a - b) < 0.2 for a in corners[id] for b in corners[other]) == 2


def test_the_whole_map_has_a_rim_of_fog():
    shown = hexes(drawn())
    assert set(shown) == {hex_id(col, row) for col in range(11) for row in range(11)}
    assert shown["0005"].findtext("title") == "0005: fog"
    assert shown["0105"].findtext("title") == "0105: meadow, cost 2"


def test_the_rim_stops_at_the_edge_of_the_grid():
    corner = hex_id(limits.COORDINATE, limits.COORDINATE)
    assert len(hexes(drawn(tiles={}, party=corner))) == 4


def test_a_backdrop_replaces_fog_and_is_unseen_until_walked():
    shown = hexes(drawn(3, tiles={}, backdrop=RULES.ground("bog")))
    assert len(shown) == 49
    assert shown["0505"].findtext("title") == "0505: bog, cost 3"
    assert shown["0202"].findtext("title") == "0202: bog, cost 3, not yet seen"


def test_nothing_above_the_hexes_takes_a_click():
    root = drawn(lines=[Line("road", "0505", "0504")], trail=["0504", "0505"])
    land, above = root[-1]
    assert list(land) == list(hexes(root).values())
    assert above is overlay(root)
    assert root.get("role") == "img"
    assert root.get("aria-label") == "The Vale. The party is at 0505."
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"


@settings(deadline=None, max_examples=50)
@given(
    st.text(st.characters(exclude_categories=()), max_size=200)
    | st.sampled_from(
        ['"/><script>alert(1)</script>', '" onload="x', "]]>&amp;<!--", "\0\ud800\uffff", " "]
    )
)
def test_any_name_stays_text(name):
    ground = replace(MEADOW.ground, terrain=name)
    tile = Tile(ground, name, [Site(name), Site(name, found=False)], settlement=True)
    root = drawn(title=name, tiles={"0505": tile})
    ids = {f"#{element.get('id')}" for element in root.iterfind(".//*[@id]")}
    assert all(id.startswith("#hexmarch-") for id in ids)
    for element in root.iter():
        assert element.tag in SAFE_ELEMENTS
        assert not [key for key in element.attrib if key.startswith(("on", "style"))]
        assert element.get("href") in {None, *ids}


def test_markup_in_a_name_is_shown_and_a_long_name_is_cut():
    tiles = {"0505": replace(MEADOW, name="<b>R&\0D"), "0202": replace(MEADOW, name="x" * 200)}
    shown = words(drawn(tiles=tiles))
    assert "<b>R&D" in shown
    assert any(re.fullmatch("x{10,35}…", line) for line in shown)


def test_every_shipped_terrain_differs_without_colour():
    looks = {without_colour(Tile(ground)) for ground in RULES.grounds.values()}
    assert len(looks | {without_colour(Tile(None))}) == len(RULES.grounds) + 1


def test_house_terrains_look_like_their_kind_but_differ_by_name_and_cost():
    woods = {f"wood_{cost}x": {"kind": "forest", "cost": cost} for cost in range(1, 8)}
    woods["elfwood"] = {"kind": "forest", "class": "moderate"}
    woods["elfwall"] = {"kind": "forest", "class": "moderate", "impassable": True}
    house = RULEBOOK.resolve(HouseRules(patch={"terrains": woods}))
    looks = {without_colour(Tile(house.ground(name))) for name in [*woods, "forest"]}
    assert len(looks) == len(woods) + 1
    assert all("#hexmarch-tree" in look for look in looks)


def test_the_legend_gives_a_high_cost_once():
    steep = RULES.ground("hills").with_own(Hex(cost=9))
    assert ">cost 9<" in draw_svg(Sketch("", "even_q", {"0505": Tile(steep)}, [], "0505", []))


def test_every_route_differs_without_colour():
    patterns = set()
    for kind in ("road", "path", "track", "river"):
        for overgrown in (False, True):
            way = drawn(lines=[Line(kind, "0505", "0504", overgrown)]).find(".//g[@data-way]")
            patterns.add(tuple((it.get("stroke-width"), it.get("stroke-dasharray")) for it in way))
    assert len(patterns) == 8


@pytest.mark.parametrize("layout", DIRECTIONS)
@pytest.mark.parametrize("kind", ["road", "river"])
def test_a_route_bends_without_a_gap_or_a_kink(layout, kind):
    around = neighbours(layout, "0505")
    root = drawn(layout=layout, lines=[Line(kind, around[end], "0505") for end in (0, 2)])
    one, other = (
        curve if hex_under(root, curve[0]) == "0505" else curve[::-1]
        for curve in curves(root, "data-way")
    )
    assert one[0] == other[0]
    assert cmath.phase((one[1] - one[0]) / (other[0] - other[1])) == pytest.approx(0, abs=0.05)
    assert {hex_under(root, one[-1]), hex_under(root, other[-1])} == {around[0], around[2]}


def test_a_trail_is_not_drawn_across_a_jump():
    root = drawn(trail=["0101", "0102", "0504", "0505"])
    steps = [[hex_under(root, at) for at in arc[::2]] for arc in curves(root, "data-trail")]
    assert steps == [["0101", "0102"], ["0504", "0505"]]


def test_a_lost_party_has_two_markers_and_trails_that_part():
    root = drawn(
        trail=["0507", "0506", "0505"],
        believed_party="0605",
        believed_trail=["0507", "0506", "0605"],
    )
    for marker, id in (("party", "0505"), ("believed", "0605")):
        assert hex_under(root, place(root.find(f".//g[@data-marker='{marker}']/use"))) == id
    assert len(curves(root, "data-trail='walked'")) == 2
    [astray] = curves(root, "data-trail='believed'")
    assert hex_under(root, astray[-1]) == "0605"


def test_a_picture_with_no_secrets_has_no_word_of_them():
    svg = draw_svg(sketch(tiles={"0505": replace(MEADOW, sites=[Site("Inn")])}, trail=["0505"]))
    assert not re.search("believe|thinks|found|seen", svg)


def test_seen_country_differs_from_walked_and_from_unknown_without_colour():
    seen = replace(MEADOW, explored=False, seen=True)
    tiles = [MEADOW, seen, replace(seen, hazy=True), replace(MEADOW, explored=False)]
    layers = [overlay(drawn(tiles={"0505": MEADOW, "0504": tile})) for tile in tiles]
    marks = {
        tuple((it.get("href"), it.get("stroke-dasharray")) for it in each.iter()) for each in layers
    }
    assert len(marks) == len(tiles)


@pytest.mark.parametrize("hazy", [False, True])
def test_seen_country_is_in_the_legend_and_the_tooltip(hazy):
    seen = replace(MEADOW, explored=False, seen=True, hazy=hazy)
    root = drawn(tiles={"0505": MEADOW, "0504": seen})
    assert {"walked", "seen or told of"} <= set(words(root))
    assert "seen so far" not in words(root)
    assert hexes(root)["0504"].findtext("title") == "0504: meadow, cost 2, seen or told of"


def test_a_far_landmark_stands_in_the_fog():
    far = Tile(None, landmark=True, explored=False, seen=True, hazy=True)
    root = drawn(tiles={"0505": MEADOW, "0502": far})
    assert hexes(root)["0502"].get("fill") == hexes(root)["0503"].get("fill")
    assert hex_under(root, place(overlay(root).find("use[@href='#hexmarch-landmark']"))) == "0502"
    assert "landmark" in words(root)
    assert not {"unknown terrain", "seen so far"} & set(words(root))


def test_an_unfound_feature_is_marked_as_such():
    sites = [Site("Mine", found=False), Site("Inn"), *[Site("Well", found=False)] * 8]
    root = drawn(tiles={"0404": replace(MEADOW, sites=sites)})
    assert {"Inn", "(Mine) +8", "(not yet found)"} <= set(words(root))
    told = hexes(root)["0404"].findtext("title").splitlines()
    assert (told[1], told[2], told[-1]) == ("Mine (not found)", "Inn", "and 4 more")


def test_crowded_names_give_way_and_do_not_overlap():
    tiles = {id: replace(MEADOW, name="Wollongammon", settlement=True) for id in meadows(6, 6)}
    root = drawn(layout="odd_r", tiles=tiles)
    names = [place(text) for text in root.iter("text") if text.text == "Wollongammon"]
    assert len(names) > 12
    for one, other in combinations(names, 2):
        assert abs((one - other).real) > 100 or abs((one - other).imag) > 14


def test_a_crop_shows_and_lists_only_what_is_near():
    far = Tile(RULES.ground("swamp"), "Farhaven", settlement=True)
    near = {"tiles": meadows(9, 9) | {"0909": far}, "lines": [Line("river", "0908", "0909")]}
    root = drawn(2, **near)
    assert set(hexes(root)) == {hex_id(col, row) for col in range(3, 8) for row in range(3, 8)}
    assert "Cropped to 2 hexes" in root.get("aria-label")
    assert "meadow" in words(root)
    assert not re.search("Farhaven|swamp|river|settlement", draw_svg(sketch(**near), 2))


def test_a_crop_stretches_to_a_near_belief_but_not_to_a_far_one():
    assert {"0505", "0905"} <= set(hexes(drawn(1, believed_party="0905")))
    root = drawn(1, believed_party="5005")
    assert len(hexes(root)) == 9
    assert "thinks it is at 5005, out of view" in root.get("aria-label")


def test_a_radius_is_bounded_by_the_map_and_by_the_limit():
    assert draw_svg(sketch(), 15) == draw_svg(sketch())
    endless = drawn(10**6, backdrop=MEADOW.ground)
    assert len(hexes(endless)) == (2 * limits.PICTURE_RADIUS + 1) ** 2


@pytest.mark.parametrize(
    "changes",
    [
        {"tiles": meadows(200, 200), "party": "9999"},
        {"tiles": {"0505": MEADOW, "9005.5": MEADOW}},
        {"trail": [hex_id(5, row) for row in range(-9_999, 10_000)]},
    ],
    ids=["wide", "far apart", "long trail"],
)
def test_a_map_too_large_is_cropped_and_says_so(changes):
    root = drawn(**changes)
    assert changes.get("party", "0505") in hexes(root)
    assert len(hexes(root)) <= (2 * limits.PICTURE_FALLBACK_RADIUS + 1) ** 2
    assert f"Over {limits.PICTURE_SPAN} hexes across, so cropped" in " ".join(words(root))


def test_pacing_to_and_fro_adds_nothing():
    there_and_back = draw_svg(sketch(trail=["0504", "0505"] * 2))
    assert draw_svg(sketch(trail=["0504", "0505"] * 10_000)) == there_and_back


def test_the_order_of_hexes_and_routes_changes_nothing():
    lines = [Line("road", "0505", other) for other in neighbours("even_q", "0505")]
    lines.append(Line("track", "0504", "0505"))
    backwards = dict(reversed(meadows(9, 9).items()))
    assert draw_svg(sketch(lines=lines)) == draw_svg(sketch(tiles=backwards, lines=lines[::-1]))


def test_the_png_has_text_from_its_own_font():
    # With no font, or none that had these letters, each pair of titles would look the same.
    pictures = [draw_png(sketch(title=title), 0) for title in ("Ox", "Xo", "Юг", "Гю", "Ox")]
    assert len(set(pictures)) == 4
    assert pictures[0] == pictures[-1]


@pytest.mark.parametrize("size", [(1, 1), (46, 1), (1, 46)])
def test_the_png_suits_chat(size):
    width, height = png_size(draw_png(sketch(tiles=meadows(*size), party="0101")))
    assert 300 < min(width, height) <= max(width, height) <= limits.PICTURE_PIXELS


@pytest.mark.parametrize("rules", RULEBOOK.rulesets.values(), ids=list(RULEBOOK.rulesets))
def test_the_example_map_is_playable_and_every_name_on_it_fits(rules):
    example = Map.model_validate_json(EXAMPLE.read_bytes())
    example.check(rules)
    assert set(map(col_row, example.hexes)) == set(map(col_row, meadows(12, 9)))
    tiles = {
        id: Tile(
            rules.ground(hex.terrain).with_own(hex),
            hex.name,
            [Site(feature.name, feature.roadside) for feature in hex.features],
            hex.settlement,
            hex.landmark,
        )
        for id, hex in example.hexes.items()
    }
    lines = [
        Line(route.kind, *stretch, route.overgrown)
        for route in example.routes
        for stretch in pairwise(route.hexes)
    ]
    shown = " ".join(words(drawn(tiles=tiles, lines=lines)))
    for tile in tiles.values():
        assert all(name in shown for name in [tile.name or "", *(it.name for it in tile.sites)])
