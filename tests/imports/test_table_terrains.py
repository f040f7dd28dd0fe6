"""The terrains that a heading's table covers: its own, and its kin."""

import pytest

from hexmarch.atlas.rolling import Scene, TableSet
from tests.imports.files import RULES, read_tables, section, ties


def rolled_in(terrain: str, *files: str, night: bool = False) -> str | None:
    tables = TableSet([table for file in files for table in read_tables(file).tables])
    table = tables.choose("encounter", Scene(RULES.ground(terrain), "spring", night))
    return table and table.name


@pytest.mark.parametrize(
    ("headings", "rolled"),
    [
        (
            ["Grassland", "Arctic", "Swamp", "River"],
            {"meadow": "Grassland", "deep_snow": "Arctic", "bog": "Swamp", "marsh": "Swamp"}
            | {"broad_watercourse": "River", "small_watercourse": "River", "water": None},
        ),
        (["Swamp", "Bog", "Marsh"], {"swamp": "Swamp", "light_bog": "Bog", "marsh": "Marsh"}),
        (
            ["Plains", "Sea", "River", "Stream"],
            {"water": "Sea", "broad_watercourse": "River", "small_watercourse": "Stream"},
        ),
        (
            ["Plains", "Encounters"],
            {"meadow": "Plains", "water": "Encounters", "deep_snow": "Encounters"},
        ),
        (["Forest (except jungle)"], {"open_forest": "Forest (except jungle)", "jungle": None}),
        (["Non-water"], {"plain": "Non-water", "light": "Non-water", "water": None}),
        (["Sea", "Jungle"], {"small_watercourse": None, "open_forest": None}),
        (["Swamp by day", "Marsh"], {"swamp": "Swamp by day", "marsh": "Marsh"}),
        (["Swamp", "Marsh at night"], {"marsh": "Swamp"}),
        (
            ["Non-forest", "Hills"],
            {"forest": None, "open_forest": None, "bog": "Non-forest", "steep_hills": "Hills"},
        ),
    ],
)
def test_a_heading_covers_its_family_unless_another_is_closer(headings, rolled):
    for order in headings, headings[::-1]:
        file = "".join(map(section, order))
        assert {terrain: rolled_in(terrain, file) for terrain in rolled} == rolled


def test_the_callers_terrains_replace_the_headings_exceptions_too():
    assert ties(section("Plains"), when=["terrain=light"]) == [{"terrains": ["light"]}]
    assert ties(section("Plains"), when=["terrain=marsh,except_terrain=bog"]) == [
        {"terrains": ["marsh"], "except_terrains": ["bog"]}
    ]


def test_a_closer_table_from_another_file_wins():
    assert rolled_in("bog", section("Swamp"), section("Bog")) == "Bog"
    assert rolled_in("farmland", section("Plains"), section("Farmland")) == "Farmland"


def test_the_reply_says_how_far_a_table_reaches():
    file = "".join(map(section, ["Grassland", "Arctic", "Swamp", "Bog", "River"]))
    assert [usage.summary for usage in read_tables(file).usage][:3] == [
        "Rolled for encounters in plain, farmland, meadow or coast.",
        "Rolled for encounters in snow or deep snow.",
        "Rolled for encounters in swamp or marsh.",
    ]
    assert read_tables(section("Grassland")).usage[0].summary.endswith("meadow or coast.")
    assert "any terrain but desert." in read_tables(section("Non-desert")).usage[0].summary
