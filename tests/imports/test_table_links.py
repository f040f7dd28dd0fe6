"""A row that links to another table, or names it, rolls on it."""

import pytest

from tests.imports.files import SWAMP, names, read_tables, rows_of, section, table, ties, warned


def linking(*targets: str, id: str = "main") -> str:
    rows = (f"{n}|`dice: {target}`" for n, target in enumerate(targets, 1))
    return table(f"d{len(targets)}|What", *rows) + f"^{id}\n\n"


@pytest.mark.parametrize("id", ["main", "other"])
def test_the_same_block_id_in_two_notes_is_two_tables(id):
    imported = read_tables(linking("[[A#^main]]", "[[B#^main]]", id=id))
    assert [text for *_, text in rows_of(imported)] == ["[[A#main]]", "[[B#main]]"]
    assert warned(imported, "note=A")
    assert names(read_tables(linking("1d4"), note="A")) == ["A#main"]


@pytest.mark.parametrize("link", ["[[#^birds]]", "[[Wilds#^birds]]", "[](The%20Wilds.md#^birds)"])
def test_a_link_within_the_note(link):
    file = linking(link) + linking("1d4", id="birds")
    assert rows_of(read_tables(file)) == [(1, 1, "[[birds]]")]


def test_a_note_that_is_named_keeps_its_tables_apart_from_anothers():
    file = linking("[[Wilds#^birds]]", "[[Coast#^birds]]") + linking("1d4", id="birds")
    texts = [text for *_, text in rows_of(read_tables(file, note="Wilds"))]
    assert texts == ["[[Wilds#birds]]", "[[Coast#birds]]"]
    texts = [text for *_, text in rows_of(read_tables(f"# Wilds\n{file}"))]
    assert texts == ["[[birds]]", "[[Coast#birds]]"]


def test_if_either_of_two_notes_could_be_this_one_neither_is_assumed():
    file = linking("[[A#^birds]]", "[[A#^beasts]]", "[[B#^birds]]")
    imported = read_tables(file + linking("1d4", id="birds") + linking("1d4", id="beasts"))
    assert rows_of(imported)[0] == (1, 1, "[[A#birds]]")
    assert warned(imported, "note=A")


def test_an_embedded_picture_is_no_link():
    assert rows_of(read_tables(table("d1|What", "1|![[owl.png]] Owl"))) == [(1, 1, "Owl")]


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("Outlaws", "[[Outlaws]]"),
        ("**Outlaw**", "[[Outlaws]]"),
        ("[Outlaws](#outlaws)", "[[Outlaws]]"),
        ("Roll on the Outlaws table", "[[Outlaws]]"),
        ("An ambush (roll d2 on Outlaws), at dusk", "An ambush ([[Outlaws]]), at dusk"),
        ("Roll on Forest.", "[[Forest]]."),
        ("Forest", None),
        ("Outlaws in a cart", None),
        ("3 outlaws", None),
        ("You see outlaws", None),
        ("Roll on the Fairy table", None),
    ],
)
def test_a_row_that_names_another_table_rolls_on_it(row, text):
    file = section("Encounters", rows=(row,)) + section("Outlaws") + section("Forest")
    assert read_tables(file).tables[0].rows[0].text == (text or row)


def test_of_tables_with_one_heading_a_row_means_the_next():
    file = (section("Encounters", rows=("Beasts",)) + section("Beasts")) * 2
    assert [t.rows[0].text for t in read_tables(file).tables[::2]] == ["[[Beasts]]", "[[Beasts 2]]"]


def test_a_table_that_is_rolled_on_is_tied_only_if_it_stands_alone():
    file = section("Swamp", rows=("[[Forest]]", "[[Hill beasts]]"))
    file += section("Forest") + section("Hill beasts")
    assert ties(file) == [{"terrains": SWAMP}, {"terrains": ["forest"]}, {"use": "nested"}]
    assert ties(file, use="game", when=["any"]) == [*[{"use": "game"}] * 2, {"use": "nested"}]
