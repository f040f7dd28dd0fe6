import pytest

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from tests.imports.files import read_tables, rows_of, warned


def table(*lines: str) -> str:
    header, *rows = lines
    rule = "|".join(["---"] * (header.count("|") + 1))
    return "".join(f"|{line}|\n" for line in (header, rule, *rows))


def names(imported) -> list[str]:
    return [table.name for table in imported.tables]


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
        ("2d6*10 gp or 1d4*5", "2d6\u00d710 gp or 1d4\u00d75"),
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
    assert rows_of(read_tables(file)) == [(1, 1, "Owl; Number: 1d4"), (2, 2, "Elk; Number: 3")]
    assert names(read_tables(file, results="split")) == ["Beast", "Number"]


def test_a_table_folded_into_two_halves_is_one():
    imported = read_tables(table("d4|What|d4|What", "1|Ant|3|Cat", "2|Bat|4|Dog"))
    assert [text for *_, text in rows_of(imported)] == ["Ant", "Bat", "Cat", "Dog"]


def test_a_single_column_under_a_die_is_its_faces():
    assert rows_of(read_tables(table("d2", "Owl", "Elk"))) == [(1, 1, "Owl"), (2, 2, "Elk")]


def test_prose_alone_is_refused():
    with pytest.raises(Invalid, match="no table to roll on"):
        read_tables("# Diary\nIt rained.\nIt rained again.")


def test_short_rows_cannot_be_padded_without_bound(monkeypatch):
    monkeypatch.setattr(limits, "MARKDOWN_TOKENS", 3_000)
    with pytest.raises(Refusal, match="at most 1,000 cells"):
        read_tables(table("d6" + "|a" * 100, *"123456" * 5))
