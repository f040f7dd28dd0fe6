"""Bullets and numbered lines: which are tables, and where each row's total ends."""

import pytest

from tests.imports.files import names, read_tables, rows_of, table, warned


def test_rows_that_run_on_in_one_line_are_parted():
    assert len(rows_of(read_tables("# Town\nd1. A thief. d2. A cook.\nd3. A nun."))) == 3


@pytest.mark.parametrize(
    "lines",
    [
        "1. An owl\n2. An elk\n3. An ant",
        "1. An\n   owl\n1. An elk\n\n1. An ant\n\nThat is all.",
        "**1.** An owl  \n**2.** An elk  \n**3.** An ant",
        "- 1: An owl\n- 2: An elk\n- 3: An ant",
        "d1. An owl\nd2. An elk\nd3. An ant",
        "1. An owl <br> 2: An elk<br>3: An ant",
        "Always roll: d2 by day, d3 at night.\n1. An owl\n2. An elk\n3. An ant",
        "**Roll 1d6 a day. On a 6, roll 1d3:**\n\n1. An owl\n2. An elk\n3. An ant",
        "Roll once each watch:\n1. An owl\n2. An elk\n3. An ant",
        "Roll a d3:\n- An owl\n- An *elk*\n- An ant",
    ],
)
def test_lists(lines):
    imported = read_tables(f"## Beasts\n\n{lines}\n")
    assert (names(imported), imported.tables[0].dice) == (["Beasts"], "1d3")
    assert [text for *_, text in rows_of(imported)] == ["An owl", "An elk", "An ant"]


def test_beside_tables_a_list_needs_a_die():
    steps = "# Rules\n1. Wake\n2. Walk\n# Birds (d2)\n1. Jay\n2. Kite\n# Beasts\n"
    imported = read_tables(steps + table("d1|What", "1|Elk"))
    assert names(imported) == ["Birds (d2)", "Beasts"]
    assert warned(imported, "Line 2", "list was skipped")


def test_bullets_take_the_totals_of_their_dice_and_keep_their_wrapped_lines():
    file = "# Beasts\nRoll 2d2:\n- Owl\n- Elk\n- An ant\n  that\n  bites\n\nThat is all."
    assert rows_of(read_tables(file)) == [(2, 2, "Owl"), (3, 3, "Elk"), (4, 4, "An ant that bites")]


@pytest.mark.parametrize("above", ["# Beasts (d6)\n", "# Encounters\nThese are met.\n"])
def test_bullets_that_may_be_a_table_are_skipped_with_advice_that_works(above):
    other, bullets = table("d1|What", "1|Jay"), "- Owl\n- Elk\n- Ant"
    assert warned(read_tables(other + above + bullets), "list was skipped", "put d3")
    assert rows_of(read_tables(f"{other}{above}d3\n{bullets}"), 1)[-1] == (3, 3, "Ant")


def test_bullets_take_the_die_of_any_heading_above_and_the_others_are_reported():
    bullets = "- Owl\n- Elk\n- Eel\n"
    imported = read_tables(f"# Omens (d3)\n## Dawn\n{bullets}# Gifts\n{bullets}")
    assert names(imported) == ["Dawn"]
    assert warned(imported, "Line 7: a list was skipped")


def test_a_pasted_table_of_one_row_is_kept():
    imported = read_tables("Fen\nd6\n1-3 Eels\n4-6 Toads\n\nMoor\nd6\n1-6 Crows\n")
    assert rows_of(imported, 1) == [(1, 6, "Crows")]


def test_ranges_of_one_unit_are_not_a_table():
    bands = "- 1-3 miles: farms\n- 4-9 miles: woods\n- 10-27 miles: wilds\n"
    imported = read_tables(f"# Encounters\n\n{bands}\n1. Owl\n2. Elk\n3. Eel\n")
    assert [len(it.rows) for it in imported.tables] == [3]
    assert rows_of(imported)[0] == (1, 1, "Owl")


def test_typed_rows_with_commas_are_not_a_spreadsheet():
    rows = "1 - Owls, hooting, near\n2 - Elk, grazing, far\n3 - Eels, d4, wet\n4\n5\n6\n"
    imported = read_tables(f"# Ambush\n{rows}\n# Stock\n{rows[:-6]}")
    assert (imported.format, names(imported)) == ("markdown", ["Ambush", "Stock"])


def test_rows_that_open_with_one_word_are_still_a_table():
    imported = read_tables("# Weather\n\n1-3 light rain\n4-6 light snow\n")
    assert rows_of(imported) == [(1, 3, "light rain"), (4, 6, "light snow")]


def test_a_code_fence_is_no_part_of_the_row_above():
    file = "# Woods\n1. Owl\n```\nHD 2, bite 1d6, a spy\n```\n2. Elk\n3. Eel"
    assert rows_of(read_tables(file))[0] == (1, 1, "Owl")


def test_numbered_lines_in_a_code_fence_are_read():
    imported = read_tables("# Woods\n```\nd2\n1 Owl\n2 Elk\n```\n" + table("d1|What", "1|Jay"))
    assert rows_of(imported) == [(1, 1, "Owl"), (2, 2, "Elk")]


@pytest.mark.parametrize(
    "results",
    [
        ["Bear", "2d4 wolves", "2 elks", "6 orcs"],
        ["3 bears", "2 wolves", "1-4 elks", "1d6+1 orcs"],
        ["3 bears", "5 wolves", "4 elks", "6 orcs"],
        ["Owl", "Elk", "Bear", "5 orcs"],
        ["2d4 wolves", "1d6 bats", "1d4 elks", "6 Orcs"],
    ],
)
@pytest.mark.parametrize("dash", "-\u2013")
def test_a_dash_before_a_result_that_opens_with_a_number_makes_no_range(results, dash):
    file = "d4\n" + "".join(f"{n} {dash} {text}\n" for n, text in enumerate(results, 1))
    rows = [(n, n, text) for n, text in enumerate(results, 1)]
    assert rows_of(read_tables(file, bare_dice="keep")) == rows


@pytest.mark.parametrize(
    "lines", ["1 - 2 Bear\n3 Elk\n4 - 6 Owl", "1 - 2 - Bear\n3 - Elk\n4 - 6 - Owl"]
)
def test_a_range_may_have_spaces_round_its_dash(lines):
    assert rows_of(read_tables(f"d6\n{lines}")) == [(1, 2, "Bear"), (3, 3, "Elk"), (4, 6, "Owl")]


@pytest.mark.parametrize(
    ("die", "last", "row"),
    [
        ("d6", "3 - 6 bandits", (3, 6, "bandits")),
        ("## Forest (d6)", "3 - 6 bandits", (3, 6, "bandits")),
        ("d3", "3 - 6 bandits", (3, 3, "6 bandits")),
        ("Forest", "3 - 6 bandits", (3, 3, "6 bandits")),
        ("d3", "3 - 6 Nothing", (3, 6, "Nothing")),
        ("Forest", "3 - 6 nothing happens", (3, 6, "nothing happens")),
    ],
)
def test_the_die_or_else_the_words_show_whether_a_last_row_is_a_range(die, last, row):
    assert rows_of(read_tables(f"{die}\n1 - Ogre\n2 - Bear\n{last}"))[-1] == row


def test_each_list_shows_for_itself_what_its_dashes_mean():
    imported = read_tables(
        "Forest\nd2\n1 - Bear\n2 - 6 orcs\n\nHills\nd6\n1 - 3 goat\n4 - 6 ogre\n\n"
        "Swamp\nd6\n1 - Eel\n2 - 6 Nothing"
    )
    assert [rows_of(imported, index)[-1] for index in range(3)] == [
        (2, 2, "6 orcs"),
        (4, 6, "ogre"),
        (2, 6, "Nothing"),
    ]
