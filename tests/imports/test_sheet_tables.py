from datetime import datetime

import pytest

from hexmarch import limits
from hexmarch.errors import Invalid
from tests.imports.files import UNTIDY, delimited, read_tables, rows_of, warned, workbook

TABLE = [
    ["d12", "Encounter"],
    ["1\u20132", "Wolves, hungry; lean"],
    ["3", "A café\u2019s cook"],
    ["4-12", "[[2d6]] \u201cpilgrims\u201d"],
]
OWL_AND_ELK = [(1, 3, "Owl"), (4, 4, "Elk")]


def test_an_en_dash_is_a_range_and_a_quoted_comma_is_text():
    assert rows_of(read_tables(delimited(TABLE)))[0] == (1, 2, "Wolves, hungry; lean")


@pytest.mark.parametrize("form", UNTIDY)
def test_untidy_forms_give_the_same_table(form):
    assert read_tables(UNTIDY[form](TABLE)).tables == read_tables(delimited(TABLE)).tables


@pytest.mark.parametrize(
    "file",
    [
        "D4,RESULT\n1-3,Owl\n4,Elk",
        "Result,Roll\nOwl,1-3\nElk,4",
        "Min,Max,Result\n1,3,Owl\n4,,Elk",
        "Wurf;Tier\n1-3;Owl\n4;Elk",
        "1-3,Owl\n4,Elk",
        "Woods\n1-3. Owl\n4. Elk",
        "Result,Weight\nOwl,3\nAnt,0\nElk,1\nTotal,4",
        "```csv\nResult,Weight\nOwl,3\nElk,1\n```",
        "Chance;Result\n0,75;Owl\n0,25;Elk",
    ],
)
def test_ways_to_give_the_odds(file):
    imported = read_tables(file)
    assert (imported.tables[0].dice, rows_of(imported)) == ("1d4", OWL_AND_ELK)


def test_a_plain_list_is_equally_likely():
    imported = read_tables("Encounter\n2 owls, asleep\nElk")
    assert rows_of(imported) == [(1, 1, "2 owls, asleep"), (2, 2, "Elk")]
    assert len(rows_of(read_tables("2d6 owls\nElk"))) == 2


def test_each_column_may_be_a_list():
    imported = read_tables("Birds,Beasts\nOwl,Elk\nJay,", results="split")
    assert [(t.name, t.dice) for t in imported.tables] == [("Birds", "1d2"), ("Beasts", "1d1")]


def test_dice_that_are_not_given_come_from_the_title_the_caller_or_the_totals():
    file = "Roll,Beast\n2-7,Owl\n8-12,Elk"
    assert warned(read_tables(file), "2d6 was assumed")
    assert read_tables(file, dice="d4+d8").tables[0].dice == "1d4+1d8"
    assert read_tables(f"Woods (d12)\n{file}").tables[0].dice == "1d12"


def test_stacked_tables_are_named_by_their_titles_and_others_by_their_sheets():
    rows = [["d4", "What"], ["1-3", "Owl"], [4, "Elk"]]
    imported = read_tables(workbook(Land=[["Woods"], *rows, [], ["Hills"], *rows], Sea=rows))
    assert [table.name for table in imported.tables] == ["Woods", "Hills", "Sea"]
    assert [rows_of(imported, index) for index in range(3)] == [OWL_AND_ELK] * 3


def test_the_caller_may_name_a_table():
    assert read_tables(delimited(TABLE), name="Woods").tables[0].name == "Woods"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (
            workbook(Woods=[["d2", "What"], [datetime(2020, 1, 2), "Owl"]]),
            "Cell A2 of 'Woods'.*date",
        ),
        ("d4,What\n2-Jan,Owl\n3-4,Elk", "Line 2, column 1: '2-Jan' is a date"),
        ("d6,What\n1,Owl\n6-2,Elk", "Line 3, column 1: the range runs backward"),
        ("What,Weight\nOwl,lots", "Line 2, column 2: 'lots' is not a weight"),
        ("What;Weight\nOwl;1.200", "1.200 is ambiguous"),
        ("3,Owl\n1,Elk", "Line 2: the numbers do not count upward"),
        ("d6,What\n1-99999999,Owl", "Line 2, column 1: .* at most 1,000,000"),
        ("d6,What\n" + "1,Owl\n" * (limits.TABLE_ROWS + 1), "Line 10002.*at most 10,000 rows"),
        ("d1,What\n1,Owl\n" * (limits.TABLES + 1), "Line 1001: a file has at most 500 tables"),
    ],
    ids=range(9),
)
def test_refusals(file, cause):
    with pytest.raises(Invalid, match=cause):
        read_tables(file)
