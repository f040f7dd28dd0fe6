from itertools import permutations

import pytest

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from tests.imports.files import names, read_tables, rows_of, section, table, warned


@pytest.mark.parametrize(
    ("heading", "dice"),
    [
        ("d100", "1d100"),
        ("**D6**", "1d6"),
        ("dice: 1d%", "1d100"),
        ("d00", "1d100"),
        ("Roll (2d6)", "2d6"),
        ("d6+Terrain modifier", "1d6"),
        ("d4 + d8", "1d4+1d8"),
        ("Roll", "1d6"),
    ],
)
def test_the_die_is_the_first_header_cell(heading, dice):
    assert read_tables(table(f"{heading}|What", "1-3|Owl", "4-6|Elk")).tables[0].dice == dice


@pytest.mark.parametrize(
    ("key", "spans"),
    [
        ("01\u201302", [(1, 2)]),
        ("97-00", [(97, 100)]),
        ("00", [(100, 100)]),
        ("**7**", [(7, 7)]),
        ("<=3", [(1, 3)]),
        ("3 or less", [(1, 3)]),
        (">=90", [(90, 100)]),
        ("90+", [(90, 100)]),
        ("-7 - -1", [(-7, -1)]),
        ("\u22122", [(-2, -2)]),
        ("-3-2", [(-3, 2)]),
        ("2, 4 to 5", [(2, 2), (4, 5)]),
    ],
)
def test_keys_keep_their_dashes_and_signs(key, spans):
    rows = rows_of(read_tables(table("d100|What", "40-60|Owl", f"{key}|Elk")))
    assert [row[:2] for row in rows[1:]] == spans


def test_percentile_rows_that_count_from_zero():
    imported = read_tables(table("d100|What", "00-49|Owl", "50-99|Elk"))
    assert (imported.tables[0].dice, rows_of(imported)[0]) == ("1d100-1", (0, 49, "Owl"))


def test_a_d66_holds_only_what_two_dice_can_show():
    rows = rows_of(read_tables(table("d66|What", "11-22|Owl", "23-26|Elk")))
    assert rows == [(11, 16, "Owl"), (21, 22, "Owl"), (23, 26, "Elk")]


def test_a_gap_in_a_d66_is_reported():
    assert warned(read_tables(table("d66|What", "11-36|Owl", "42-66|Elk")), "can roll 41,")


def test_an_overlap_in_a_d66_is_reported():
    assert warned(read_tables(table("d66|What", "11-41|Owl", "41-66|Elk")), "overlap at 41")


def test_a_range_that_ends_in_00_is_percentile():
    assert rows_of(read_tables(table("Roll|What", "01-00|Owl"))) == [(1, 100, "Owl")]


def test_gaps_overlaps_and_unreadable_rows_are_reported():
    imported = read_tables(table("d10|What", "1-4|Owl", "4-6|Elk", "else|Ant"))
    assert warned(imported, "can roll 7 to 10")
    assert warned(imported, "overlap at 4")
    assert warned(imported, "Line 5", "'else'")


def test_tables_are_found_and_named_among_prose():
    one = table("d1|Beast", "1|Owl")
    imported = read_tables(
        f"{one}\n## The *Deep* Woods\nRoll, then run.\n\n{one}\n{one}\n{one}^near\n\n"
        f"{one}\n^far\n\n{table('Level|Title', '1|Squire')}\n```\n{one}```\n"
    )
    assert names(imported) == ["Beast", "The Deep Woods", "The Deep Woods 2", "near", "far"]
    assert warned(imported, "'Level' is not a die")


def test_the_real_header_may_lie_under_an_empty_one():
    imported = read_tables(table(" | ", "**d2**|**Beast**", "1-2|Owl"))
    assert (names(imported), rows_of(imported)) == (["Beast"], [(1, 2, "Owl")])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("**Owl**, see [birds](b.md)<br>or not", "Owl, see birds or not"),
        ("`dice: 2d4` owls", "[[2d4]] owls"),
        ("`dice: [[Notes#^birds]]`", "[[birds]]"),
        ("[[Bestiary\\|An owl]]", "An owl"),
        ("2d6*10 gp or 1d4*5", "[[2d6\u00d710]] gp or [[1d4\u00d75]]"),
        ("[[Beasts/Troll|A troll]] mending nets", "A troll mending nets"),
        ("`dice: 1d4|nodice` owls", "[[1d4]] owls"),
        ("`dice:3d8\\|noform\\|avg` (`3d8`) owls", "[[3d8]] owls"),
        ("`encounter: 1d6: Owl` (white)", "[[1d6]] Owl (white)"),
    ],
)
def test_cells(cell, text):
    assert rows_of(read_tables(table("d1|What", f"1|{cell}"))) == [(1, 1, text)]


def test_seasons_are_alternatives():
    file = "# Weather\n" + table("d1|Spring|Fall", "1|Mud|Fog")
    imported = read_tables(file)
    assert names(imported) == ["Weather (Spring)", "Weather (Fall)"]
    fall = imported.tables[1]
    assert (fall.when.seasons, fall.use, fall.rows[0].text) == (["autumn"], "weather", "Fog")
    assert rows_of(read_tables(file, results="join")) == [(1, 1, "Mud; Fall: Fog")]


def test_other_columns_are_parts_of_one_result():
    file = table("d2|Beast|Number", "1|Owl|1d4", "2|Elk|3")
    assert rows_of(read_tables(file)) == [(1, 1, "Owl; Number: [[1d4]]"), (2, 2, "Elk; Number: 3")]
    assert names(read_tables(file, results="split")) == ["Beast", "Number"]


@pytest.mark.parametrize(
    "header", ["d4|What|d4|What", "d4|Met|D4|met", "d4|Met|1d4|Met (cont.)", "d4|Met||"]
)
@pytest.mark.parametrize("rows", [("1|Ant|3|Cat", "2|Bat|4|Dog"), ("1|Ant|2|Bat", "3|Cat|4|Dog")])
def test_a_table_folded_into_two_halves_is_one(header, rows):
    imported = read_tables(table(header, *rows))
    assert sorted(rows_of(imported)) == [(1, 1, "Ant"), (2, 2, "Bat"), (3, 3, "Cat"), (4, 4, "Dog")]


def test_tables_side_by_side_that_share_a_total_are_two():
    file = table("Roll|Bird|Roll|Beast", "1-3|Owl|2-7|Elk", "4-6|Jay|8-12|Fox")
    assert [table.dice for table in read_tables(file).tables] == ["1d6", "2d6"]


def test_a_row_with_no_total_goes_on_from_the_row_above():
    imported = read_tables(table("d2|What", "1|**A mule.**", " |It is lame.", "2|A bee"))
    assert rows_of(imported) == [(1, 1, "A mule. It is lame."), (2, 2, "A bee")]
    assert warned(imported, "Line 4", "row above")


def test_a_reference_link_becomes_its_words():
    file = table("d1|What", "1|[Wolves], a [hermit][h] [sic]") + "\n[wolves]: a.png\n[h]: b.png"
    assert rows_of(read_tables(file)) == [(1, 1, "Wolves, a hermit [sic]")]


def test_a_single_column_under_a_die_is_its_faces():
    assert rows_of(read_tables(table("d2", "Owl", "Elk"))) == [(1, 1, "Owl"), (2, 2, "Elk")]


@pytest.mark.parametrize("header", ["No.|Beast", "#|Beast", " |Beast", " | "])
def test_totals_under_a_heading_that_names_no_die(header):
    imported = read_tables(table(header, "**1**|Owl", "2|Elk", "3-4|Ant"))
    assert imported.tables[0].dice == "1d4"
    assert rows_of(imported) == [(1, 1, "Owl"), (2, 2, "Elk"), (3, 4, "Ant")]


def test_any_numbered_table_is_read_if_the_caller_gives_dice():
    assert read_tables(table("Wurf|Tier", "1|Eule", "2|Elch"), dice="d2").tables[0].dice == "1d2"


def test_a_single_column_is_a_list():
    imported = read_tables(table("Birds", "Kite", "Owl", "Wren") + "^birds")
    assert (names(imported), imported.tables[0].dice) == (["birds"], "1d3")
    assert rows_of(read_tables(table("2d2", "Ant", "Bat", "Cat")))[0] == (2, 2, "Ant")


def test_fate_dice():
    imported = read_tables(table("4dF|Ground", "-4 - -2|Bog", "-1 - 1|Heath", "2-4|Crag"))
    assert (imported.tables[0].dice, imported.warnings) == ("4d3-8", [])


def test_one_mistyped_range_costs_one_table():
    imported = read_tables(table("d6|Good", "1-6|Owl") + "\n" + table("d20|Bad", "16-10|Elk"))
    assert names(imported) == ["Good"]
    warning, _ = imported.warning_details
    assert (warning.code, warning.place.line, warning.place.column) == ("tables_skipped", 7, 1)


def test_cells_past_the_header_are_reported():
    assert warned(read_tables(table("d1|What", "1|Owl|or elk")), "Line 3", "more cells")


def test_comments_and_secret_columns_are_the_referees():
    file = table("d2|Who|GM notes", "1|A monk %%a spy%%|Armed", "2|A cook <!-- a thief -->|")
    rows = read_tables(file + "\n%%\n" + table("d1|Draft", "1|Elk") + "%%").tables[-1].rows
    assert [(row.text, row.secret) for row in rows] == [
        ("A monk", "a spy GM notes: Armed"),
        ("A cook", "a thief"),
    ]


def test_prose_alone_is_refused():
    with pytest.raises(Invalid, match="no table to roll on"):
        read_tables("# Diary\nIt rained.\nIt rained again.")


def test_short_rows_cannot_be_padded_without_bound(monkeypatch):
    monkeypatch.setattr(limits, "MARKDOWN_TOKENS", 3_000)
    with pytest.raises(Refusal, match="at most 1,000 cells"):
        read_tables(table("d6" + "|a" * 100, *"123456" * 5))


@pytest.mark.parametrize("rows", ["|2|Elk|", "|d1|Who|Where|\n|-|-|\n|1|Elk|Here|"])
def test_rows_that_are_in_no_table_are_reported(rows):
    assert warned(read_tables(table("d2|What", "1|Owl") + f"\n{rows}"), "Line 5", "were skipped")


def test_a_dash_in_a_single_column_is_a_result():
    assert rows_of(read_tables(table("d3", "Owl", "-", "Elk")))[1:] == [(2, 2, "-"), (3, 3, "Elk")]


def test_columns_of_places_with_no_die_are_lists_and_that_is_reported():
    imported = read_tables(table("Forest|Swamp", "Owl|Eel", "Elk|Toad"))
    assert names(imported) == ["Forest", "Swamp"]
    assert warned(imported, "Line 1", "each column was read as a list")


def test_details_that_lists_of_columns_cannot_keep_are_reported():
    details = "Notes|GM notes|Secret|Source|Page|Comment"
    rows = [f"{pair}|a|b|c|d|e|f" for pair in ("Owl|Eel", "Elk|Toad")]
    assert warned(read_tables(table(f"Forest|Swamp|{details}", *rows)), "only 5 were kept")


@pytest.mark.parametrize("between", ["\n\\page\n\n", "\n## Woods (cont.)\n"])
def test_a_table_that_goes_on_over_a_page_is_one(between):
    imported = read_tables(
        "## Woods\n" + table("d2|What", "1|Owl") + between + table("d2|What", "2|Elk")
    )
    assert (names(imported), rows_of(imported)) == (["Woods"], [(1, 1, "Owl"), (2, 2, "Elk")])


@pytest.mark.parametrize("title", ["## Hills\n", "\nHills:\n\n"])
def test_a_table_under_another_title_is_not_the_rest_of_the_last(title):
    file = "## Woods\n" + table("d2|What", "1|Owl") + title + table("d2|What", "2|Elk")
    assert names(read_tables(file)) == ["Woods", "Hills"]


def test_words_beside_a_total_lead_its_result():
    imported = read_tables(table("Roll|Effect", "1-3: Fair|None", "4 (Foul)|Slow"))
    assert rows_of(imported) == [(1, 3, "Fair; Effect: None"), (4, 4, "(Foul); Effect: Slow")]


def test_a_table_in_html_is_reported():
    file = table("d1|What", "1|Jay") + "\n<table>\n<tr><td>1</td></tr>\n</table>"
    assert warned(read_tables(file), "Line 5", "in HTML")


def test_a_note_whose_tables_are_all_html_is_not_a_list_of_its_lines():
    with pytest.raises(Invalid, match="Line 2: tables in HTML"):
        read_tables("It is wet.\nRoll here.<table>\n<tr><td>1</td><td>Rain</td></tr>\n</table>")


def test_two_single_columns_under_one_die_are_two_tables():
    imported = read_tables(table("d2", "Owl", "Elk") + "\n" + table("d2", "Ant", "Bat"))
    assert rows_of(imported, 1) == [(1, 1, "Ant"), (2, 2, "Bat")]


@pytest.mark.parametrize("header", ["|Roll Min|Roll Max|Who|", "# Forest d6\n|Min|Max|Encounter|"])
def test_a_note_may_give_ranges_in_two_columns(header):
    file = f"{header}\n|-|-|-|\n|1|2|Owl|\n|3|6|Elk|\n"
    assert rows_of(read_tables(file)) == [(1, 2, "Owl"), (3, 6, "Elk")]


@pytest.mark.parametrize("header", ["Min|Max|Title", "Start|End|Event", "Low|High|Weather"])
def test_a_notes_other_pairs_of_numbers_are_no_totals(header):
    other = f"|{header}|\n|-|-|-|\n|1|2|Rain|\n|3|6|Snow|\n\n"
    assert [it.name for it in read_tables(other + section("Hills")).tables] == ["Hills"]


@pytest.mark.parametrize(
    "file",
    [
        "|d6|Encounter|Min|Max|\n|-|-|-|-|\n|1-5|Bear|1|2|\n|6|Wolf|3|6|",
        "d6,Encounter,Min,Max\n1-5,Bear,1,2\n6,Wolf,3,6",
        "Min,Max,Encounter,d6\n1,2,Bear,1-5\n3,6,Wolf,6",
    ],
)
def test_min_and_max_beside_the_odds_say_how_many_are_met(file):
    rows = [(1, 5, "Bear; Min: 1; Max: 2"), (6, 6, "Wolf; Min: 3; Max: 6")]
    assert rows_of(read_tables(file)) == rows


@pytest.mark.parametrize("order", list(permutations(range(4))))
@pytest.mark.parametrize(
    ("file", "ranges"),
    [
        ("Encounter,Frequency,Min,Max Bear,Common,1,4 Wolf,Rare,5,6", [(1, 4), (5, 6)]),
        ("Encounter,Weight,Min,Max Bear,1,1,4 Wolf,1,5,6", [(1, 4), (5, 6)]),
        ("Encounter,Weight,Min,Max Bear,3,1,3 Wolf,1,5,6", [(1, 3), (5, 6)]),
        ("Encounter,HD(d8),Min,Max Bear,4,1,4 Wolf,2,5,6", [(1, 4), (5, 6)]),
        ("Encounter,Weight,Min,Max Bear,5,1,2 Wolf,1,2,8", [(1, 5), (6, 6)]),
    ],
)
def test_min_and_max_outrank_other_odds_if_their_ranges_rise(file, ranges, order):
    lines = [",".join(line.split(",")[at] for at in order) for line in file.split()]
    assert [row[:2] for row in rows_of(read_tables("\n".join(lines)))] == ranges
