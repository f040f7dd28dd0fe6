from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import limits
from hexmarch.atlas.grid import DIRECTIONS, distance, hex_id
from hexmarch.errors import Invalid
from hexmarch.imports.maps.paths import walk
from tests.imports.files import read_map, terrains, warned


def route(line: str, **options) -> list[str]:
    return read_map(f"0101 grass\n{line}", **options).map.routes[0].hexes


@pytest.mark.parametrize(
    ("layers", "terrain"),
    [
        ("dark-grey town hill tower", "hills"),
        ("light-green fir-forest", "forest"),
        ("forest-hill green", "hilly_forest"),
        ("water swamp2", "swamp"),
        ("blue water", "water"),
        ("firs cliff3", "open_forest"),
        ("light-green", None),
        ("village", "farmland"),
        ("soil town", "farmland"),
        ("light-soil large_town", "farmland"),
        ("water town", "water"),
        ("glorp town", None),
    ],
)
def test_terrain_is_picked_from_the_layers(layers, terrain):
    assert terrains(read_map(f"0101 {layers}")) == {"0101": terrain}


def test_a_colour_means_what_the_caller_says_unless_something_is_drawn_on_it():
    file = "0101 light-green\n0102 light-green swamp"
    assert read_map(file).unknown_terrain == {"light-green": 1}
    told = read_map(file, terrain=["light-green=meadow"])
    assert terrains(told) == {"0101": "meadow", "0102": "swamp"}


@pytest.mark.parametrize(
    "label", ['"Inn #3" 30', "\u201cInn #3\u201d", '"Inn #3" # lake', '"Places/Inn|Inn #3"']
)
def test_labels(label):
    hex = read_map(f"0101 hill {label}").map.hexes["0101"]
    assert (hex.name, hex.terrain) == ("Inn #3", "hills")


def test_a_repeated_hex_adds_to_the_earlier_one():
    hex = read_map('0101 green forest\n0101 village "Ashby"').map.hexes["0101"]
    assert (hex.terrain, hex.name, hex.settlement) == ("forest", "Ashby", True)
    assert [feature.name for feature in hex.features] == ["Village"]


@pytest.mark.parametrize("tag", ["large_town", "small-town", "capital_city"])
def test_a_tag_may_have_either_dash(tag):
    assert read_map(f"0101 hill {tag}").map.hexes["0101"].settlement


def test_side_text_is_a_note_and_not_the_label():
    hexes = read_map('0101 hill note="A lair" "Tor"\n0102 hill name="Ash" key="x"').map.hexes
    assert [(hex.name, hex.notes) for hex in hexes.values()] == [
        ("Tor", "note: A lair"),
        ("Ash", "key: x"),
    ]


def test_ties_on_a_horizontal_map_go_clockwise_from_the_north_west():
    assert route("0404-0305 road\noption horizontal") == ["0404", "0405", "0305"]


def test_negative_and_dotted_ids():
    file = "-01-01 hill\n02-03 hill\n-0400 hill\n100.100 hill\n3.4 hill"
    assert list(terrains(read_map(file))) == ["-1.-1", "2.-3", "-4.0", "100.100", "0304"]


def test_negative_ids_in_a_path():
    assert route("-0100--01-01 road") == ["-1.0", "-1.-1"]
    assert route("01-01-0101 road") == ["1.-1", "0100", "0101"]
    assert route("-1.-2--1.-3 road") == ["-1.-2", "-1.-3"]


def test_gaps_are_filled_as_text_mapper_draws_them_which_differs_by_direction():
    assert route("0203-0704 trail") == ["0203", "0304", "0404", "0504", "0604", "0704"]
    assert route("0704-0203 trail") == ["0704", "0603", "0503", "0403", "0303", "0203"]


POINTS = st.tuples(st.integers(-15, 15), st.integers(-15, 15))


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(list(DIRECTIONS)), st.lists(POINTS, min_size=2, max_size=4))
def test_a_path_passes_every_waypoint_by_single_steps(layout, waypoints):
    points = list(walk(layout, waypoints))
    assert set(waypoints) <= set(points)
    assert all(distance(layout, hex_id(*a), hex_id(*b)) == 1 for a, b in pairwise(points))


def test_path_types():
    file = '0101 hill\n0101-0102 trail "Goat Way"\n0101-0201 river\n0101-0100 canyon'
    imported = read_map(file)
    kinds = [(route.kind, route.name) for route in imported.map.routes]
    assert kinds == [("track", "Goat Way"), ("river", None)]
    assert warned(imported, "route=canyon=track")
    assert read_map(file, route=["canyon=path"]).map.routes[2].kind == "path"


def test_styling_is_skipped_in_silence_and_junk_by_line():
    imported = read_map(
        '# a, b\n0101 swamp\nswamp attributes fill="#123"\nroad path attributes stroke="red"\n'
        '<svg id="a"/>\ntext font-size="9"\nlicense <text>Mine</text>\n101 hill'
    )
    assert imported.warnings == ["Line 8: '101 hill' is neither a hex nor a path. It was skipped."]


def test_an_include_is_never_opened(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("0909 hill")
    imported = read_map(f"0101 hill\ninclude {other}")
    assert list(terrains(imported)) == ["0101"]
    assert warned(imported, "Line 2", "not opened")


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ("", "even_q"),
        ("option swap-even-odd", "odd_q"),
        ("option horizontal", "even_r"),
        ("option horizontal\noption swap-even-odd", "odd_r"),
    ],
)
def test_obsidian_blocks(options, layout):
    note = f"Far, far off\n1200 gold\n```text-mapper\n0101 hill\n0101-0405 road\n{options}\n```\n"
    imported = read_map(note)
    assert (imported.map.layout, list(terrains(imported))) == (layout, ["0101"])


def test_one_of_several_blocks_is_chosen_by_number():
    note = "```text-mapper\n0101 hill\n```\n~~~text-mapper\n0202 hill\n~~~"
    assert warned(read_map(note), "2 maps")
    assert list(terrains(read_map(note, sheet="2"))) == ["0202"]


def test_levels_are_kept_apart():
    file = "010100 hill\n010101 water\n010101-010201 river"
    assert terrains(read_map(file)) == {"0101": "hills"}
    assert warned(read_map(file), "levels 0, 1")
    below = read_map(file, level="1")
    assert (terrains(below), len(below.map.routes)) == ({"0101": "water"}, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0.0-999999999.0 road", "Line 2: a path has at most 5,000"),
        ("-".join(["0101"] * (limits.ROUTE_HEXES + 1)) + " road", "Line 2: a path has at most"),
        ("10000.1 hill", "Line 2: 10000.1 is off the grid"),
        ("0.0-0.4000 road\n" * 30, "Line 27: paths have at most 100,000"),
    ],
    ids=["long", "many waypoints", "far", "long in all"],
)
def test_limits(line, cause):
    with pytest.raises(Invalid, match=cause):
        read_map(f"0101 hill\n{line}")


@pytest.mark.parametrize(
    ("lines", "public", "hidden"),
    [
        ('0101 forest secret village "Lair"', None, ["Lair"]),
        ("0101 forest secret-cave", None, ["Cave"]),
        ('0101 forest "Lair (secret)"', None, ["Lair"]),
        ('0101 forest village "Lair"\n0101 secret', None, ["Lair"]),
        ('0101 forest "Ashby^[a cult]"\n0101 cave secret', "Ashby", ["Cave"]),
    ],
)
def test_a_secret_place_must_be_searched_for(lines, public, hidden):
    hex = read_map(lines).map.hexes["0101"]
    assert (hex.terrain, hex.name, hex.settlement) == ("forest", public, False)
    assert [(it.name, it.hidden) for it in hex.features] == [(name, True) for name in hidden]


def test_a_secret_path_is_not_drawn():
    imported = read_map("0101 forest\n0102 forest\n0101-0102 secret trail")
    assert imported.map.routes == []
    assert warned(imported, "Line 3", "secret path")
