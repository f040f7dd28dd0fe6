"""What a table keeps for the referee goes to a row's `secret`, and never stays in its `text`."""

import json

import pytest

from tests.imports.files import delimited, read_tables, with_hidden


def parted(file: str | bytes) -> list[tuple[str, str | None]]:
    return [(row.text, row.secret) for row in read_tables(file).tables[0].rows]


@pytest.mark.parametrize(
    ("cell", "text", "secret"),
    [
        ("A monk (secret: a spy), singing", "A monk, singing", "secret: a spy"),
        ("A monk. GM: a vampire (old). Run", "A monk.", "GM: a vampire (old). Run"),
        ("A monk [GM only: [[1d4]] knives] sings", "A monk sings", "GM only: [[1d4]] knives"),
        ("A monk (Keeper: a spy)", "A monk", "Keeper: a spy"),
        ("A monk (DM note - a spy", "A monk", "(DM note - a spy"),
        ("A monk (secretly a spy)", "A monk", "secretly a spy"),
        ("A monk [Spoiler] a spy", "A monk", "[Spoiler] a spy"),
        ("A lich (GM only)", "", "A lich (GM only)"),
        ("A monk ||a spy||", "A monk", "a spy"),
        ("Goblins (hidden)", None, None),
        ("Lighthouse keeper: lonely", None, None),
        ("A judge with a secret", None, None),
    ],
)
def test_what_a_cell_says_is_secret(cell, text, secret):
    foundry = json.dumps({"results": [{"text": cell}]})
    for file in foundry, delimited([["d1", "Who"], ["1", cell]]):
        assert parted(file) == [(cell if text is None else text, secret)]


@pytest.mark.parametrize(
    ("cell", "below", "text", "secret"),
    [
        ("A monk^[a spy], singing", "", "A monk, singing", "a spy"),
        ("A monk ^[serves [[Lich|the lich]] now] sings", "", "A monk sings", "serves the lich now"),
        ("A monk ^[a spy", "", "A monk", "a spy"),
        (
            "A monk[^1] sings",
            "[^1]: a spy | thief\n  of note",
            "A monk sings",
            "a spy | thief of note",
        ),
        ("A monk[^a]", "[^a]: a] spy [of note", "A monk", "a) spy (of note"),
    ],
)
def test_a_footnote_is_the_referees(cell, below, text, secret):
    assert parted(f"|d1|Who|\n|-|-|\n|1|{cell}|\n\n{below}") == [(text, secret)]


def test_a_label_reaches_to_the_end_of_its_cell():
    file = "|d1|Who|Mood|\n|-|-|-|\n|1|A nun **Secret:** a spy|Calm|"
    assert parted(file) == [("A nun; Mood: Calm", "Secret: a spy")]


@pytest.mark.parametrize("heading", ["Spoiler", "Judge notes", "Keeper's notes", "Notes", "Twist"])
@pytest.mark.parametrize("file", ["d1,Who,{}\n1,A monk,a spy", "Who,{}\nA monk,a spy"])
def test_columns_that_are_the_referees(heading, file):
    assert parted(file.format(heading)) == [("A monk", f"{heading}: a spy")]


def test_details_that_are_summed_up_as_the_referees():
    file = "|d1|What|\n|-|-|\n|1|A cart <details><summary>GM: </summary>poison</details>|"
    assert parted(file) == [("A cart", "GM: poison")]


def test_a_column_may_mark_a_whole_row():
    assert [text for text, _ in parted("d2,Who,GM only\n1,A monk,no\n2,A lich,x")] == ["A monk", ""]


def test_what_a_workbook_hides():
    rows = [["d2", "Who", "Plan"], [1, "A monk", "Theft"], [2, "A lich"]]
    assert parted(with_hidden(rows, "C", 3)) == [("A monk", "Hidden Plan: Theft"), ("", "A lich")]


@pytest.mark.parametrize(
    ("title", "column", "row"),
    [
        ("Motives (GM only)", "Motive", ("A monk", "[[sec]]")),
        ("Motives", "Secret", ("A monk", "[[sec]]")),
        ("Motives", "Motive", ("A monk [[sec]]", None)),
    ],
)
def test_a_link_to_a_secret_table(title, column, row):
    file = "# GM tables\n## Encounters\n|d1|Who|\n|-|-|\n|1|A monk `dice: [[#^sec]]`|\n"
    file += f"## {title}\n|d1|{column}|\n|-|-|\n|1|lich|\n^sec"
    assert parted(file) == [row]
    assert read_tables(file).usage[1].use == "nested"
