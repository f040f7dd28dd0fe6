"""Whatever is done to a file, a reader gives something usable or a refusal."""

import json
from collections.abc import Callable
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch.atlas.maps import Map
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Table
from hexmarch.dice.rolls import SeededDice
from hexmarch.errors import Invalid, Refusal
from tests.imports.files import (
    RULES,
    read_map,
    read_tables,
    with_part,
    workbook,
    world_xml,
    wxx,
    zipped,
)

KEY = workbook(Key=[["Hex", "Terrain"], [101, "bog"], ["07.82", "Woods"]])
TABLE = workbook(Woods=[["d4", "What"], ["1-3", "Owl"], [4, "Elk"]])
NOTE = "# Hex 0101: [[Ashby]] %%a%%\n- **Terrain:** bog\n> [!secret]\n> Feature: Pit\n"
SHEET = "xl/worksheets/sheet1.xml"
THINGS = '<features><feature type="Town"><location x="150" y="150"/></feature></features>'
RESULTS = [
    {"type": 0, "text": "<b>[[/r 1d4]]</b> @UUID[a]{owls}", "range": [1, 2], "weight": 2},
    {"type": "document", "name": "Birds", "documentUuid": "RollTable.b", "range": [3, 3]},
]

SPLINTERS = st.one_of(
    st.binary(max_size=3),
    st.sampled_from(
        [
            *(bytes([mark]) for mark in b'"\n\t,;|-.0 9[]{}<>#^`=%d'),
            *(b"00", b"999999999999", b"1e999", b"null", b"[]", b"{}", b"\\ud800", b"\\u0000"),
            *(text.encode() for text in ("\u2013", "\u0663", "\u00b2", "\u0130", "\u00a0")),
        ]
    ),
)
EDITS = st.lists(
    st.tuples(st.integers(0, 9_999), st.sampled_from([0, 0, 1, 1, 2, 5, 40]), SPLINTERS),
    min_size=1,
    max_size=4,
)
Edits = list[tuple[int, int, bytes]]


def mangle(data: bytes, edits: Edits) -> bytes:
    for place, length, splinter in edits:
        start = place % (len(data) + 1)
        data = data[:start] + splinter + data[start + length :]
    return data


def whole(file: str | bytes) -> Callable[[Edits], bytes]:
    return lambda edits: mangle(file.encode() if isinstance(file, str) else file, edits)


MAPS = {
    "text mapper": whole(
        '0101 green hill "A" 9\n-01-01 town\n0101-0305-3.7 road\noption horizontal'
    ),
    "csv": whole('Title\nx,y,Hex,Terrain,Name\n1,1,101,"Woods, Road",A\n7,82,07.82,sea,B\n'),
    "headings": whole(NOTE + "## 0102, 0103 - Tor (hills)\n**Features:**\n- Well[^1]\n\n[^1]: Dry"),
    "note": whole(f"---\nhex: 0101\ntags: [a, b]\n---\n{NOTE}"),
    "yaml": whole("hexes:\n  1_1: &a {name: A, features: [{name: B, hidden: no}]}\n  1_2: *a\n"),
    "json list": whole('[{"at": 1, "position": {"q": 1, "r": -2}, "terrain": {"type": "bog"}}]'),
    "zip": whole(zipped({"a/0101.md": NOTE, "a/0102.yml": "name: B"})),
    "zip inside": lambda edits: zipped({"0101.md": mangle(NOTE.encode(), edits), "b.md": NOTE}),
    "xlsx": whole(KEY),
    "xlsx inside": lambda edits: with_part(KEY, SHEET, lambda xml: mangle(xml, edits)),
    "wxx": whole(wxx(world_xml(THINGS))),
    "wxx inside": whole(world_xml(THINGS)),
    "json": whole(
        '{"hexes": {"0101": {"terrain": "bog", "name": "A", "features": [{"name": "B"}]}},'
        '"routes": [{"kind": "road", "hexes": ["0101", "0102"]}]}'
    ),
}
TABLES = {
    "foundry": whole(json.dumps({"name": "Woods", "formula": "1d4", "results": RESULTS})),
    "markdown": whole("# A\n|d10|Day|Night|\n|-|-|-|\n|<=1|`dice: 1d4`|*b*|\n|2-0|c|[[e]]|\n^e\n"),
    "csv": whole('Woods\nRoll,What,d66,Where\n1-3,"Owl, old",11-36,Up\n4+,Elk,41-66,Down\n'),
    "weights": whole("What;Weight\nOwl;1,5\nElk;25%\n"),
    "ranges": whole("Who,Forest,Bog\nOwl,01-40,-\nElk,41-00,1\nEel,,2-00\n"),
    "groups": whole("Region,Chance,Who\nFens,.5,2d6 owls\nFens,1,Elk\nFells,2,Eel\n"),
    "note": whole("# Bog (d2)\n1. Owl %%a%%\n2. [[A#^b]]\n\n**Weather**\n\n|d1|\n|-|\n|Fog (V)|\n"),
    "list": whole("Woods\n1-2 Owl\n3 Elk\n4 Ant\n"),
    "xlsx inside": lambda edits: with_part(TABLE, SHEET, lambda xml: mangle(xml, edits)),
    "json": whole('{"tables": [{"name": "A", "rows": [{"text": "b", "weight": 2}, {}]}]}'),
}
SEEDED = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def reply_to(read: Callable, file: bytes) -> dict | None:
    try:
        return json.loads(read(file).to_json())
    except Refusal as refusal:
        assert refusal.code in ("invalid_input", "too_large")
        assert 0 < len(refusal.detail.encode()) < 2_000
        return None


@pytest.mark.parametrize("format", MAPS)
@SEEDED
@given(edits=EDITS)
def test_mangled_maps(format, edits):
    if reply := reply_to(read_map, MAPS[format](edits)):
        map = Map.model_validate(reply["map"])
        map.check(RULES)
        assert map.hexes.keys() == reply["map"]["hexes"].keys()


@pytest.mark.parametrize("format", TABLES)
@SEEDED
@given(edits=EDITS)
def test_mangled_tables(format, edits):
    if reply := reply_to(read_tables, TABLES[format](edits)):
        tables = TableSet([Table.model_validate(table) for table in reply["tables"]])
        tables.check(None)
        for table in tables.tables:
            # A table may roll on itself without end.
            with suppress(Invalid):
                assert tables.roll(table, SeededDice("seed")).rows


def test_the_files_are_sound_before_they_are_mangled():
    assert all(reply_to(read_map, file([])) for file in MAPS.values())
    assert all(reply_to(read_tables, file([])) for file in TABLES.values())
