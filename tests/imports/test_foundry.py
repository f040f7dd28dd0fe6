import json

import pytest

from hexmarch.atlas.rolling import TableSet
from hexmarch.dice.rolls import Rolling, SeededDice
from hexmarch.errors import Invalid
from tests.imports.files import read_tables, rows_of, warned


def export(*results: dict, name: str = "Woods", **more) -> str:
    ranged = [{"range": [n, n]} | result for n, result in enumerate(results, 1)]
    return json.dumps({"name": name, "formula": f"1d{len(results)}", "results": ranged} | more)


def rolled(tables, *faces: int) -> str:
    dice = SeededDice("seed", Rolling(entered_rolls={"table": list(faces)}))
    return TableSet(tables).roll(tables[0], dice).text


@pytest.mark.parametrize(
    "result",
    [
        {"type": 0, "text": "An owl"},
        {"type": "text", "text": "An owl"},
        {"type": "text", "name": "", "description": "<p>An <em>owl</em></p>"},
        {"type": "text", "name": "An owl", "description": ""},
        {"type": "document", "name": "An owl", "documentUuid": "Actor.abc"},
        {"type": 2, "text": "An owl", "collection": "world.birds"},
    ],
)
def test_every_version_keeps_its_words_somewhere(result):
    assert rows_of(read_tables(export(result))) == [(1, 1, "An owl")]


@pytest.mark.parametrize(
    "pointer",
    [
        {"type": 1, "text": "Birds", "collection": "RollTable"},
        {"type": "document", "text": "Birds", "documentCollection": "RollTable"},
        {"type": "pack", "text": "Old name", "documentCollection": "a.b", "documentId": "b1"},
        {"type": "document", "name": "Birds", "documentUuid": "Compendium.a.b.RollTable.x"},
    ],
)
def test_a_row_points_at_a_table_whether_its_type_is_a_number_or_a_string(pointer):
    both = [export(pointer), export({"text": "A jay"}, name="Birds", _id="b1")]
    assert rolled(read_tables("\n".join(both)).tables) == "A jay"
    assert rolled(read_tables(f"[{','.join(both)}]").tables) == "A jay"


def test_a_table_in_another_file_is_rolled_once_it_is_supplied():
    woods = read_tables(export({"type": 1, "text": "Birds", "collection": "RollTable"}))
    birds = read_tables(export({"text": "A jay"}, name="Birds"))
    assert warned(woods, "'Birds'", "this file lacks")
    assert rolled(woods.tables) == "[[Birds]]"
    assert rolled(woods.tables + birds.tables) == "A jay"


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("[[1d4]] owls, [[/r d8]] jays", "[[1d4]] owls, [[1d8]] jays"),
        ("[[/gmr 2d6[cold] # frost]]{2d6 damage}", "[[2d6]] damage"),
        ("[[/roll (1d4+1)*10]] feet", "[[1d4+1*10]] feet"),
        ("[[/r 4d6kh3]] strength", "4d6kh3 strength"),
        ("@UUID[Compendium.a.b.Actor.c]{Owl} &amp; chick", "Owl & chick"),
        ("<p>One</p><p>two<br>if hp < 3</p>", "One two if hp < 3"),
        ("Bad\x00 \ud800bytes", "Bad bytes"),
    ],
    ids=range(7),
)
def test_markup(written, text):
    assert rows_of(read_tables(export({"text": written}))) == [(1, 1, text)]


def test_a_die_one_too_large_is_reported_and_rolled_again():
    imported = read_tables(export({"text": "Owl"}, {"text": "Elk"}, formula="1d3"))
    assert warned(imported, "1d3 can roll 3")
    assert rolled(imported.tables, 3, 2) == "Elk"


def test_overlapping_ranges_give_every_row():
    imported = read_tables(export({"text": "Owl", "range": [1, 2]}, {"text": "Elk"}))
    assert rolled(imported.tables, 2) == "Owl; Elk"


def test_weights_stand_in_for_missing_ranges():
    file = export({"text": "Owl", "weight": 3, "range": []}, {"text": "Elk", "range": None})
    assert rows_of(read_tables(file)) == [(1, 3, "Owl"), (4, 4, "Elk")]


@pytest.mark.parametrize("formula", ["", "1d2 + @skills.sur.mod"])
def test_a_formula_that_cannot_be_used_whole_is_reported(formula):
    imported = read_tables(export({"text": "Owl"}, {"text": "Elk"}, formula=formula))
    assert imported.tables[0].dice == "1d2"
    assert warned(imported, "1d2")


@pytest.mark.parametrize("formula", ["1d6*10+1d6", "10*1d6+1d6", "(1d6 * 10) + 1d6", "d66"])
def test_a_d66_has_one_die_for_each_digit(formula):
    results = {"text": "Owl", "range": [11, 22]}, {"text": "Elk", "range": [23, 66]}
    imported = read_tables(export(*results, formula=formula))
    assert (imported.tables[0].dice, imported.warnings) == ("1d66", [])
    assert sum(high - low + 1 for low, high, _ in rows_of(imported)) == 36


@pytest.mark.parametrize(
    ("written", "text", "secret"),
    [
        ('<p>A monk</p><section class="secret"><p>A spy</p></section>', "A monk", "A spy"),
        ("<section id=a class='big secret'>Spy</section>A monk", "A monk", "Spy"),
        ('A<section class="secret">b<section>c</section>d</section>e', "A e", "bcd"),
        ('A monk<SECTION CLASS="secret">never closed', "A monk", "never closed"),
        ('A monk <span data-visibility="gm">[[/r d4]] knives</span>', "A monk", "[[1d4]] knives"),
        ('A monk<section class="secret">a\x02 spy</section>', "A monk", "a spy"),
        ('<section class="plain">A secret door</section>', "A secret door", None),
    ],
    ids=range(7),
)
def test_a_secret_section_is_kept_out_of_the_text(written, text, secret):
    (row,) = read_tables(export({"description": written})).tables[0].rows
    assert (row.text, row.secret) == (text, secret)


def test_a_later_line_of_a_pack_replaces_or_deletes_the_one_with_its_id():
    lines = [
        export({"text": "Draft"}, _id="a"),
        export({"text": "Jay"}, name="Birds", _id="b"),
        '{"$$deleted": true, "_id": "b"}',
        export({"text": "Owl"}, _id="a"),
    ]
    imported = read_tables("\n".join(lines))
    assert [(table.name, table.rows[0].text) for table in imported.tables] == [("Woods", "Owl")]
    assert warned(imported, "'Birds' is deleted")
    assert warned(imported, "'Woods' is replaced")


def test_a_packs_source_in_yaml():
    file = "name: Fen\nformula: 1d4\nreplacement: false\nresults:\n"
    file += "  - range: [1, 3]\n    text: no\n"
    file += "  - range: [4, 4]\n    name: null\n    description: A punt"
    imported = read_tables(file)
    assert rows_of(imported) == [(1, 3, "no"), (4, 4, "A punt")]
    assert warned(imported, "can repeat")
    with pytest.raises(Invalid, match=r"Line 5: .*not valid YAML"):
        read_tables(file.replace("  ", "\t"))


def test_one_bad_table_does_not_cost_the_others():
    imported = read_tables(export({"range": [5, 3]}) + export({"text": "Jay"}, name="Birds"))
    assert [table.name for table in imported.tables] == ["Birds"]
    assert warned(imported, "Result 1 of 'Woods'", "skipped")


def test_drawing_without_repeats_is_reported():
    assert warned(read_tables(export({"text": "Owl"}, replacement=False)), "can repeat")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (export({"range": [1]}), "Result 1 of 'Woods': it needs a range"),
        (export({}, {"range": [2, "many"]}), "Result 2 of 'Woods': its range holds 'many'"),
        (export({"range": [5, 3]}), "Result 1 of 'Woods': the range runs backward"),
        (export({}, formula="999d6"), "from 1 to 100 dice"),
        (export({}, formula="1d100000"), "seldom or never"),
        (export(), "has no results"),
        ('{"name": "Goblin", "type": "npc"}', "not a Foundry RollTable"),
    ],
    ids=range(7),
)
def test_refusals(file, cause):
    with pytest.raises(Invalid, match=cause):
        read_tables(file)


def test_a_pack_source_that_lists_its_results_by_id_is_read_from_those_embedded():
    owl, elk = {"_id": "a", "name": "Owl", "range": [1, 1]}, {"name": "Elk", "range": [2, 2]}
    source = {"name": "Moor", "formula": "1d2", "results": ["a", "b"], "embedded": [owl, elk]}
    assert rows_of(read_tables(json.dumps(source))) == [(1, 1, "Owl"), (2, 2, "Elk")]
