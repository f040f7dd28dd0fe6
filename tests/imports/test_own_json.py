import json

import pytest

from hexmarch.errors import Invalid
from tests.imports.files import read_map, read_tables, rows_of, terrains


def test_a_reply_leaves_out_defaults_but_not_a_null_terrain():
    reply = json.loads(read_map("Hex,Terrain\n0101,void\n0102,bog", format="TSV").to_json())
    assert reply["map"] == {
        "layout": "even_q",
        "hexes": {"0101": {"terrain": None}, "0102": {"terrain": "bog"}},
        "routes": [],
    }
    assert (reply["format"], reply["unknown_terrain"]) == ("csv", {"void": 1})


def test_a_reply_can_be_imported_again():
    first = read_map('0101 hill town "Ashby"\n0101-0303 road', default_terrain="Open Forest")
    assert first.map.default_terrain == "open_forest"
    assert read_map(first.to_json()).map == first.map
    tables = read_tables("d2,Spring,Winter\n1,Mud,Ice\n2,Buds,")
    assert read_tables(tables.to_json()).tables == tables.tables


def test_terrain_from_other_house_rules_is_read_like_any_other():
    file = '{"hexes": {"0101": {"terrain": "glass_flats"}}}'
    assert read_map(file).unknown_terrain == {"glass flats": 1}
    assert terrains(read_map(file, terrain=["glass_flats=desert"])) == {"0101": "desert"}


def test_weights_come_back_as_ranges():
    file = '{"name": "Woods", "rows": [{"text": "Owl", "weight": 3}, {"text": "Elk"}]}'
    assert rows_of(read_tables(file)) == [(1, 3, "Owl"), (4, 4, "Elk")]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ('{"hexes": {\n"0101": }}', "Line 2, column 9"),
        ('{"hexes": {"0101": {} "0102": {}}}', "a comma or a closing bracket is missing"),
        ('{"name": "Woods"}', "not a Hexmarch map"),
        ('{"hexes":' * 200_000, "nested too deeply"),
        ('{"hexes": ' + "9" * 5_000 + "}", "too long"),
    ],
    ids=["syntax", "comma", "other", "deep", "number"],
)
def test_refusals(file, cause):
    with pytest.raises(Invalid, match=cause):
        read_map(file)


@pytest.mark.parametrize(
    ("written", "pointer", "detail"),
    [
        (
            {"hexes": {"0101": {"colour": 1}}},
            "/hexes/0101/colour",
            "Hex 0101: Unknown field 'colour'.",
        ),
        (
            {"map": {"hexes": {"0101": {"cost": 0}}}},
            "/map/hexes/0101/cost",
            "Hex 0101: 'cost' must be at least 1.",
        ),
        (
            {
                "layout": "odd_q",
                "hexes": {"0101": {"features": [{"name": "Pit", "hidden": "yes"}]}},
            },
            "/hexes/0101/features/0/hidden",
            "Hex 0101, feature 1: 'hidden' must be true or false, with no quotation marks.",
        ),
        (
            {"hexes": {}, "routes": [{"kind": "road", "name": "Drove", "hexes": ["0101", "0505"]}]},
            "/routes/0/hexes/1",
            "Route 1 ('Drove'): 0505 does not touch 0101 in the even_q layout.",
        ),
        (
            {"hexes": {}, "routes": ["road"]},
            "/routes/0",
            "Route 1: it must be a set of fields in curly brackets.",
        ),
        ({"hexes": {}, "routes": {}}, "/routes", "'routes' must be a list in square brackets."),
    ],
)
def test_a_mistake_is_told_in_plain_words_with_its_hex_or_route(written, pointer, detail):
    with pytest.raises(Invalid) as refused:
        read_map(json.dumps(written))
    assert refused.value.detail.partition(" If it is another")[0] == detail
    assert refused.value.faults[0][0] == pointer
