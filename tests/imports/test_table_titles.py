"""Which words above a table are its title, and which of them say when it is rolled."""

import json

import pytest

from tests.imports.files import WAITS, read_tables, rows_of, section, ties, warned

FOREST = {"terrains": ["forest"]}


def untitled(*rows, column="Result"):
    return section("", column, rows or ("Owl", "Elk")).partition("\n\n")[2]


def pack(*names):
    return json.dumps([{"name": name, "results": [{"text": "Owl"}]} for name in names])


@pytest.mark.parametrize(
    ("heading", "tie"),
    [
        ("Encounters (1-in-6 per day)", {}),
        ("Encounters - roll once a day", {}),
        ("Encounters (check twice daily)", {}),
        ("Encounters each night", {"time": "night"}),
        ("Night encounters (while camping)", {"time": "night"}),
        ("Road / Safe Territory", {"routes": ["road"]}),
        ("ForestEncounters", FOREST),
        ("Forest (The Wolfwood)", FOREST),
        ("Wilderness by day", {"time": "day"}),
        ("Encounters each winter", {"seasons": ["winter"]}),
        ("Temperate weather", {"use": "weather"}),
        ("Wilderness events", WAITS),
        ("Fishing - River", WAITS),
        ("Forest: Dragon", WAITS),
        ("Time of encounter", WAITS),
        ("Chance of random encounter", WAITS),
    ],
)
def test_a_heading_beside_another_table(heading, tie):
    assert ties(pack(heading, "Omens")) == [tie, WAITS]


def test_a_remark_in_a_heading_is_no_region():
    file = pack("Encounters (check hourly)", "Night encounters (while camping)")
    assert ties(file) == [{}, {"time": "night"}]


def test_a_heading_that_says_nothing_is_known_by_the_one_above():
    names = [("Ash Fells", "Levels 1-4"), ("Reed Flats", "Levels 5-8")]
    regions = (f"# {name}\n{section(levels, 'Encounter')}" for name, levels in names)
    file = "---\ntitle: Travel\n---\n" + "".join(regions)
    assert ties(file) == [{"regions": ["Ash Fells"]}, {"regions": ["Reed Flats"]}]


@pytest.mark.parametrize("form", ["{}:", "*{}*", "**{}**", "> [!note] {}"])
def test_tables_under_one_heading_are_named_and_tied_by_their_captions(form):
    captions = ["Forest", "Weather", "Treasure"]
    file = "# Encounter tables\n\n" + "".join(
        f"{form.format(it)}\n\n{untitled()}" for it in captions
    )
    assert [table.name for table in read_tables(file).tables] == captions
    assert ties(file) == [FOREST, {"use": "weather"}, WAITS]


@pytest.mark.parametrize(
    "line",
    [
        "Roll below:",
        "{{wide",
        "\\page",
        "on this table:",
        "It is dark.",
        "Adapted from Knave",
        "`dice: [[Swamp]]`",
    ],
)
def test_an_instruction_or_a_layout_mark_is_no_caption(line):
    file = f"# Forest\n\n{line}\n\n{untitled()}{untitled()}"
    assert [table.name for table in read_tables(file).tables] == ["Forest", "Forest 2"]


def test_a_note_may_open_with_a_layout_mark():
    assert ties("{{wide\n" + section("Forest")) == [FOREST]


def test_the_steps_of_a_rule_are_not_met_as_encounters():
    steps = "# Random encounters\n1. Roll a die.\n2. Determine surprise.\n3. Begin.\n"
    imported = read_tables(steps + section("Omens"))
    assert [table.name for table in imported.tables] == ["Omens"]
    assert warned(imported, "Line 2", "list was skipped")


def test_a_list_with_no_die_yields_to_a_table_for_the_same_use():
    file = "# Good encounters\n- Pedlar\n- Monk\n- Elf\n" + section("Encounters")
    assert ties(file) == [WAITS, {}]


def test_columns_that_the_rows_of_an_earlier_table_name_are_tables():
    kinds = "|d1|Animal|Human|Fairy|\n|-|-|-|-|\n|1|Elk|Monk|Imp|"
    imported = read_tables(section("Encounters", rows=("Animals", "Human", "Fairy")) + kinds)
    targets = [f"[[{table.name}]]" for table in imported.tables[1:]]
    assert [text for *_, text in rows_of(imported)] == targets
    assert [table.rows[0].text for table in imported.tables[1:]] == ["Elk", "Monk", "Imp"]


def test_a_remark_above_a_table_does_not_change_its_use():
    assert ties(f"# Forest encounters\n\nRegardless of weather\n\n{untitled()}") == [FOREST]


def test_a_table_for_a_condition_that_is_not_understood_waits():
    assert ties(pack("Encounters (if the alarm is raised)", "Encounters")) == [WAITS, {}]


def test_rows_that_give_a_condition_or_roll_again_are_not_steps():
    file = "# Encounters\n1. If it is night, a ghost\n2. Roll again\n3. Roll twice\n4. Elk"
    assert len(rows_of(read_tables(file))) == 4


def test_columns_for_levels_are_not_met_together():
    imported = read_tables("Encounters\nd1,Levels 1-4,Levels 5+\n1,Rats,Ogre")
    assert [table.rows[0].text for table in imported.tables] == ["Rats", "Ogre"]


def test_a_result_that_names_a_table_rolls_on_it_whatever_columns_follow():
    file = "# Encounters\n|d1|Who|Mood|Notes|\n|-|-|-|-|\n|1|Outlaws|Sly|Armed|\n\n"
    (row,) = read_tables(file + section("Outlaws")).tables[0].rows
    assert (row.text, row.secret) == ("[[Outlaws]]; Mood: Sly", "Notes: Armed")


def test_a_column_of_weather_is_not_met_as_encounters():
    assert ties(section("Your first encounter", "Weather", ("Stormy", "Sunny"))) == [
        {"use": "weather"}
    ]


@pytest.mark.parametrize("caption", ["**Swamp**", '=== "Swamp"', "<summary>Swamp</summary>"])
def test_a_caption_counts_as_a_heading(caption):
    assert ties(section("Encounters").replace("\n\n", f"\n\n{caption}\n\n", 1)) == [
        {"terrains": ["swamp", "marsh"]}
    ]


def test_an_instruction_above_a_list_is_not_its_heading():
    file = "## Hill encounters\nRoll d2 when the party makes camp:\n1. Owl\n2. Elk\n"
    assert ties(file + section("Omens")) == [{"terrains": ["hills"]}, WAITS]


@pytest.mark.parametrize("caption", ['=== "Bog encounters"', "> [!tip] Bog encounters"])
def test_a_tab_or_a_callout_names_its_table(caption):
    file = section("Chapter 2").replace("\n\n", f"\n\n{caption}\n\n", 1)
    assert [table.name for table in read_tables(file).tables] == ["Bog encounters"]


def test_a_later_table_under_one_heading_is_known_by_its_own_column():
    file = section("Encounters", "Threat") + untitled(column="Complication")
    assert ties(file) == [{}, WAITS]


def test_later_tables_under_one_heading_may_be_for_places():
    later = untitled(column="Salt marsh")
    assert "marsh" in ties(section("Encounters", "Forest") + later)[1]["terrains"]


def test_a_remark_under_a_table_does_not_change_its_heading():
    file = f"{section('Forest').rstrip()}\n: Roll twice at night\n\n{section('Omens')}"
    assert ties(file) == [FOREST, WAITS]


@pytest.mark.parametrize("caption", [":Weather\n", "Table: Weather\n"])
def test_a_caption_may_be_under_its_table(caption):
    file = f"{section('Travel').rstrip()}\n{caption}\n{untitled('Elk')}"
    assert ties(file) == [{"use": "weather"}, WAITS]
    assert not warned(read_tables(file), "skipped")


def test_tables_typed_with_tabs_in_a_note_go_by_its_headings():
    parts = (f"\td2\t\t{part}\n\t1\tLow\n\t2\tHigh\n\n" for part in ("Temperature", "Wind"))
    file = f"# Travel\n\n## Weather\n\n{''.join(parts)}## Thirst\n\nDrink, or tire.\n"
    assert [(it.part, it.rows[-1].text) for it in read_tables(file).tables] == [
        ("Temperature", "High"),
        ("Wind", "High"),
    ]


def test_columns_of_different_lengths_are_a_list_each():
    file = "Weather,Time of day,Folk\nSun,Dawn,Monk\nRain,Noon,Smith\n,Dusk,Thief\n,,Cook"
    assert [len(it.rows) for it in read_tables(file).tables] == [2, 3, 4]
    assert ties(file) == [{"use": "weather"}, WAITS, WAITS]


def test_rows_that_lack_their_last_cells_are_one_list():
    file = "Monster,Lair,Tactics\n" + "Owl,Oak,Dives\n" * 3 + "Monk,Cell,\nStorm,,"
    assert [len(it.rows) for it in read_tables(file).tables] == [5]


def test_of_two_dice_the_rows_show_which_is_meant():
    (table,) = read_tables("|d4/6|Result|\n|-|-|\n|1-4|Owl|\n|5-6|Elk|").tables
    assert table.dice == "1d6"
    assert read_tables("|2d2 or d4|Result|\n|-|-|\n|2-3|Owl|\n|4|Elk|").tables[0].dice == "2d2"


def test_a_row_rolls_on_an_encounter_subtable():
    file = section("Events", rows=("Roll on the Encounter Sub-Table",))
    assert "[[" in rows_of(read_tables(file + section("Encounter Sub-Table")))[0][2]


def test_the_ground_of_a_fight_is_not_met():
    file = "# Terrain in wilderness encounters\n" + section("Woods") + section("Hills")
    assert ties(file) == [WAITS, WAITS]


@pytest.mark.parametrize("heading", ["[[Forest]] encounters", "\N{EVERGREEN TREE} Forest"])
def test_a_notes_heading_may_open_with_a_link_or_a_picture(heading):
    imported = read_tables(f"## {heading}\n\n1. **Owl**\n2. **Elk**")
    assert "#" not in imported.tables[0].name
    assert rows_of(imported) == [(1, 1, "Owl"), (2, 2, "Elk")]


def test_an_order_to_roll_for_something_names_its_table():
    file = (
        "Roll for Temperature (add 1 in summer)\n1. Low\n2. High\n\nRoll for Sky\n1. Grey\n2. Blue"
    )
    assert [it.part for it in read_tables(file).tables] == ["Temperature", "Sky"]


def test_an_empty_last_row_leaves_the_next_table_its_title():
    file = "Forest\n1. Owl\n2. Elk\n3.\n\nHills\n1. Goat\n2. Hawk"
    assert [it.name for it in read_tables(file).tables] == ["Forest", "Hills"]


def test_a_table_inside_code_is_reported():
    file = f"{section('Forest')}```\nAn example\n{untitled()}```"
    assert warned(read_tables(file), "Line 8", "inside code")


def test_each_fenced_list_is_read_whether_its_die_is_inside_or_above():
    file = "## Omens (d2)\n```\n1: Owl\n2: Elk\n```\n## Rumours\n```\nd2\n1: Gold\n2: War\n```"
    assert [len(it.rows) for it in read_tables(file).tables] == [2, 2]


@pytest.mark.parametrize(("prose", "dice"), [("Roll d2+d3.", "1d2+1d3"), ("Flee on a d6.", "1d5")])
def test_dice_in_the_prose_above_a_table_count_if_they_suit_its_rows(prose, dice):
    file = f"# Omens\n\n{prose}\n\n|Roll|Omen|\n|-|-|\n|2-3|Owl|\n|4-5|Elk|"
    assert read_tables(file).tables[0].dice == dice


def test_a_wrapped_sentence_is_no_title():
    file = "## Omens\n\nThese are signs, and never a\nfight. Roll d2:\n\n1. Owl\n2. Elk"
    assert read_tables(file).tables[0].name == "Omens"


@pytest.mark.parametrize("row", ["The DM rolls on the Outlaws table.", "Outlaws"])
def test_a_row_names_a_table_without_its_sections_number(row):
    file = section("Encounters", rows=(row,)) + section("2. Outlaws")
    assert "[[2. Outlaws]]" in read_tables(file).tables[0].rows[0].text


@pytest.mark.parametrize(
    ("title", "use"),
    [
        ("Foraging & Encounters: Forest", "encounter"),
        ("Encounters and treasure", "encounter"),
        ("Encounters: Treasure", "nested"),
    ],
)
def test_a_table_of_encounters_and_something_else_is_met(title, use):
    assert read_tables(section(title) + section("Drive")).usage[0].use == use


def test_a_natural_roll_is_a_total():
    rows = read_tables("|d20|Met|\n|-|-|\n|Nat 1|Owl|\n|2-19|Elk|\n|Natural 20|Fox|").tables[0].rows
    assert [(it.min, it.max) for it in rows] == [(1, 1), (2, 19), (20, 20)]


def test_a_tables_links_to_other_notes_get_one_warning():
    (warning,) = read_tables(section("Forest", rows=[f"[[Beast {n}x]]" for n in range(9)])).warnings
    assert "'Beast 4x' and 4 more" in warning


@pytest.mark.parametrize("fence", ["", "```\n"])
@pytest.mark.parametrize("lines", ["1 hex = 6 miles\n2 checks a day", "1. Twice a day\n2. At dusk"])
def test_numbered_lines_beside_a_table_do_not_take_its_heading(fence, lines):
    file = f"# Forest encounters\n\n{fence}{lines}\n{fence}\n|d2|Met|\n|-|-|\n|1|Owl|\n|2|Elk|\n"
    (table,) = read_tables(file).tables
    assert (table.name, table.rows[0].text) == ("Forest encounters", "Owl")


def test_what_rolls_on_a_road_is_not_a_roll_on_its_table():
    rows = ("A cart rolls on the road", "The referee rolls on the Road table")
    imported = read_tables(section("Hills", rows=rows) + section("Road"))
    assert [row.text for row in imported.tables[0].rows] == [rows[0], "The referee [[Road]]"]


def test_a_row_that_names_a_table_before_a_remark_rolls_on_it():
    rows = ("Outlaws (from the fens)", "Forest (dense)")
    imported = read_tables(section("Met", rows=rows) + section("Outlaws:") + section("Forest"))
    texts = [row.text for row in imported.tables[0].rows]
    assert texts == ["[[Outlaws]] (from the fens)", "Forest (dense)"]


def test_a_caption_names_its_table_though_it_goes_on_to_say_what_to_roll():
    table = "\n\n|Roll|Result|\n|-|-|\n|1|Owl|\n|2|Elk|\n\n"
    imported = read_tables(f"# Rules\n\n**Omens** - Roll 1d2{table}Finds: roll a d2.{table}")
    assert [it.name for it in imported.tables] == ["Omens", "Finds"]


@pytest.mark.parametrize(
    "file",
    [
        "## Forest encounters (d2)\n{list}\n{table}",
        "## Forest encounters\n{list}\nReaction:\n\n{table}",
        "## Forest encounters\n{table}\nAt night:\n{list}",
    ],
)
def test_a_list_beside_a_table_is_read_only_with_a_die_of_its_own(file):
    table = "|d2|Met|\n|-|-|\n|1|Owl|\n|2|Elk|\n"
    steps = read_tables(file.format(list="1. Surprise\n2. Distance\n", table=table))
    assert [it.rows[0].text for it in steps.tables] == ["Owl"]
    assert any("a numbered list was skipped" in warning for warning in steps.warnings)
    both = read_tables(file.format(list="d2\n1. Bat\n2. Rat\n", table=table))
    assert {it.rows[0].text for it in both.tables} == {"Bat", "Owl"}


@pytest.mark.parametrize(("die", "column"), [("(d3)", "Result"), ("", "Activity"), ("", "Mood")])
def test_a_list_keeps_a_heading_that_the_table_beside_it_does_not_suit(die, column):
    table = f"|d2|{column}|\n|-|-|\n|1|Sleeping|\n|2|Eating|\n"
    file = f"## Forest encounters {die}\n1. Bat\n2. Rat\n3. Wolf\n\n{table}"
    uses = [(it.rows[0].text, it.use) for it in read_tables(file).tables]
    assert uses[0] == ("Bat", None)
    assert uses[1] == ("Sleeping", None if column == "Result" else "nested")
