from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import limits
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.atlas.tables import Table
from hexmarch.atlas.unused_tables import unused_tables
from hexmarch.dice.rolls import CalmDice
from hexmarch.fields import SEASONS
from hexmarch.rules.rulebook import Rulebook

RULES = Rulebook().resolve("dolmenwood")
HEXES = {
    "0101": Hex(terrain="bog", region="Reed Flats"),
    "0102": Hex(terrain="swamp", settlement=True),
    "0103": Hex(terrain="forest", region="Reed Flats"),
}


def table(name: str, text: str = "An owl", use: str | None = None, **when) -> Table:
    return Table(name=name, rows=[{"text": text}], use=use, when=when or None)


def unused(*tables: Table, hexes=HEXES, default: str | None = None) -> dict[str, str]:
    return {found.table: found.code for found in unused_tables(tables, RULES, hexes, default)}


def test_of_equals_only_the_first_is_drawn():
    (found,) = unused_tables([table("A"), table("B"), table("C", use="game")], RULES, HEXES, None)
    assert (found.table, found.code, found.outranked_by) == ("B", "outranked", "A")


def test_closer_tables_may_together_leave_no_room():
    day, night = table("Day", time="day"), table("Night", time="night")
    assert unused(table("Any"), day) == {}
    assert unused(table("Any"), day, night) == {"Any": "outranked"}


@pytest.mark.parametrize(
    "when",
    [
        {"terrains": ["desert"]},
        {"regions": ["Ash Fells"]},
        {"hexes": ["0909"]},
        {"regions": ["Reed Flats"], "terrains": ["swamp"]},
        {"use": "weather", "time": "night"},
    ],
)
def test_a_table_for_what_the_map_lacks(when):
    assert unused(table("A", **when)) == {"A": "fits_nowhere"}


def test_hexes_that_the_map_leaves_open():
    sands = table("Sands", terrains=["desert"])
    assert unused(sands, table("Far", hexes=["0909"]), default="desert") == {}
    assert unused(sands, hexes={}) == {}
    assert unused(sands, hexes={"0101": Hex()}) == {}
    assert unused(sands, hexes={}, default="bog") == {"Sands": "fits_nowhere"}


def test_a_table_is_drawn_through_those_that_roll_on_it():
    far = table("Far", terrains=["desert"])
    assert unused(table("A", "[[far]]"), far, table("Rumours", use="nested")) == {}
    assert set(unused(table("A", "[[B]]"), table("B", "[[A]]")).values()) == {"never_rolled_on"}


def test_the_search_is_given_up_when_too_many_hexes_differ(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_PLACES", 1)
    assert unused(table("A", hexes=["0101"]), table("B", hexes=["0909"])) == {}


def some(*values: str):
    return st.lists(st.sampled_from(values), max_size=2)


WHENS = st.fixed_dictionaries(
    {},
    optional={
        "hexes": some("0101", "0102", "0909"),
        "regions": some("reed flats", "Ash Fells"),
        "terrains": some("bog", "marsh", "moderate", "forest", "desert"),
        "except_terrains": some("bog", "swamp", "forest"),
        "seasons": some(*SEASONS),
        "time": st.sampled_from(["day", "night"]),
        "settlement": st.booleans(),
    },
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(WHENS, max_size=8))
def test_it_agrees_with_drawing_in_every_scene(whens):
    tables = [table(str(number), **when) for number, when in enumerate(whens)]
    chooser, drawn = TableSet(tables), set()
    for (id, hex), season, night, in_town in product(HEXES.items(), SEASONS, *[(False, True)] * 2):
        in_town &= hex.settlement
        scene = Scene(RULES.ground(hex.terrain), season, night, id, hex.region, in_town)
        if result := chooser.draw("encounter", scene, CalmDice()):
            drawn.add(result.table)
    assert unused(*tables).keys() == {table.name for table in tables} - drawn
