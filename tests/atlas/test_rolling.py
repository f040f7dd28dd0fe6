import pytest
from pydantic import ValidationError

from hexmarch import limits
from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.atlas.tables import Table
from hexmarch.dice.rolls import Rolling, SeededDice
from hexmarch.errors import Invalid
from hexmarch.rules.rulebook import HouseRules, Rulebook

RULES = Rulebook().resolve("dolmenwood")


def table(name: str, *rows: str | dict, **more) -> Table:
    written = [{"text": row} if isinstance(row, str) else row for row in rows]
    return Table.model_validate({"name": name, "rows": written, **more})


def span(low: int | None, high: int | None, text: str) -> dict:
    return {"min": low, "max": high, "text": text}


def roll(*tables: Table, faces: tuple[int, ...] = (), modifier: int = 0) -> str:
    dice = SeededDice("seed", Rolling(entered_rolls={"table": list(faces)}))
    return TableSet(tables).roll(tables[0], dice, modifier).text


def test_ranges_are_inclusive_and_overlaps_give_every_row():
    woods = table("Woods", span(1, 3, "Owl"), span(3, 6, "Elk"))
    assert [roll(woods, faces=(face,)) for face in (1, 3, 6)] == ["Owl", "Owl; Elk", "Elk"]


def test_a_gap_is_rolled_again():
    assert roll(table("Woods", span(1, 2, "Owl"), dice="1d6"), faces=(5, 6, 2)) == "Owl"


def test_weights_share_out_one_die():
    woods = table("Woods", {"text": "Owl", "weight": 2}, {"text": "Ant", "weight": 0}, "Elk")
    assert woods.die == "1d3"
    assert [roll(woods, faces=(face,)) for face in (1, 2, 3)] == ["Owl", "Owl", "Elk"]


def test_plain_rows_start_at_the_least_that_the_dice_can_roll():
    assert roll(table("Woods", "Owl", "Elk", "Ant", dice="2d2"), faces=(1, 1)) == "Owl"


def test_negative_totals_keep_their_sign():
    mood = table("Mood", span(-7, -1, "Sour"), span(0, 7, "Sweet"))
    assert mood.die == "1d15-8"
    assert [roll(mood, faces=(face,)) for face in (7, 8)] == ["Sour", "Sweet"]


@pytest.mark.parametrize(("modifier", "text"), [(0, "Elk"), (-1, "Owl"), (-9, "Owl"), (9, "Ant")])
def test_modifiers_add_up_and_stop_at_the_tables_ends(modifier, text):
    assert (
        roll(table("Woods", "Owl", "Elk", "Ant", modifier=1), faces=(1,), modifier=modifier) == text
    )


def test_open_ranges():
    woods = table("Woods", span(None, 1, "Owl"), span(2, None, "Elk"), dice="1d6")
    assert (roll(woods, faces=(6,)), roll(woods, faces=(1,), modifier=-5)) == ("Elk", "Owl")


def test_inline_dice_are_rolled_and_other_brackets_are_left():
    woods = table("Woods", "[[2d6+1]] owls of [[Nowhere]]")
    assert roll(woods, faces=(1, 3, 4)) == "8 owls of [[Nowhere]]"


def test_tables_roll_on_one_another_by_name():
    woods = table("Woods", {"text": "[[small birds]] and", "table": "Small Birds"})
    assert roll(woods, table("Small Birds", "Jay", "Wren"), faces=(1, 1, 2)) == "Jay and: Wren"


def test_a_row_may_not_name_a_missing_table():
    with pytest.raises(Invalid, match="Did you mean birds"):
        TableSet([table("Birds", {"table": "Bird"})]).check(None)


def test_a_table_that_rolls_on_itself_for_ever_is_stopped():
    with pytest.raises(Invalid, match="more than 20 deep"):
        roll(table("Echo", "[[Echo]]"))


def test_the_depth_limit_does_not_count_siblings():
    many = 3 * limits.TABLE_DEPTH
    assert roll(table("Flock", "[[Bird]]" * many), table("Bird", "v")) == "v" * many


def test_wide_nesting_and_long_results_are_bounded():
    flock, bird = table("Flock", "[[Bird]]" * 40), table("Bird", "[[1d6]]" * 40)
    with pytest.raises(Invalid, match="more than 1,000 rolls"):
        roll(flock, bird)
    with pytest.raises(Invalid, match="runs past"):
        roll(flock, table("Bird", "v" * 2_000))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([span(3, 1, "Owl")], "runs backward"),
        ([span(1, 2, "Owl"), "Elk"], "Row 2 has no range"),
        ([span(7, 9, "Owl")], "No row"),
    ],
)
def test_tables_that_cannot_be_rolled(rows, cause):
    with pytest.raises(ValidationError, match=cause):
        table("Woods", *rows, dice="1d6")


def test_the_most_specific_table_wins():
    broadest_first = {
        "anywhere": None,
        "time": {"time": "night"},
        "season": {"seasons": ["winter"]},
        "class": {"terrains": ["moderate"]},
        "kind": {"terrains": ["marsh"]},
        "terrain": {"terrains": ["bog"]},
        "region": {"regions": ["The Fens"]},
        "hex": {"hexes": ["0101"]},
    }
    scene = Scene(RULES.ground("bog"), "winter", night=True, hex="0101", region="the fens")
    tables = [table("elsewhere", "x", when={"hexes": ["0101"], "time": "day"})]
    for name, when in broadest_first.items():
        tables.append(table(name, "x", when=when))
        assert TableSet(tables).draw("encounter", scene, SeededDice("seed")).table == name


@pytest.mark.parametrize(
    ("terrains", "is_rolled"),
    [(["marsh"], False), (["moderate"], False), (["marsh", "bog"], True)],
)
def test_an_exception_narrows_only_a_kind_or_a_class(terrains, is_rolled):
    fen = table("Fen", "Heron", when={"terrains": terrains, "except_terrains": ["bog"]})
    tables = TableSet([fen])
    assert bool(tables.choose("encounter", Scene(RULES.ground("bog"), "spring"))) == is_rolled
    assert tables.choose("encounter", Scene(RULES.ground("light_bog"), "spring")) is fen


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ({"terrains": ["marsh"], "except_terrains": ["bgo"]}, "bgo"),
        ({"except_terrains": ["bog"]}, "give those too"),
    ],
)
def test_an_exception_that_could_do_nothing_is_refused(when, cause):
    fen = table("Fen", "Heron", when=when)
    with pytest.raises(Invalid, match=cause):
        TableSet([fen]).check(RULES)


def test_a_table_may_except_a_terrain_that_house_rules_have_removed():
    rules = Rulebook().resolve(HouseRules(patch={"terrains": {"snow": None}}))
    moor = table("Moor", "Elk", when={"terrains": ["plain"], "except_terrains": ["snow", "water"]})
    tables = TableSet([moor])
    tables.check(rules)
    assert tables.choose("encounter", Scene(rules.ground("meadow"), "spring")) is moor
    assert tables.choose("encounter", Scene(rules.ground("water"), "spring")) is None


def test_a_nested_table_is_not_chosen_for_itself_and_other_uses_fall_back():
    ours = TableSet([table("Ours", "Lame horse", use="mishap")])
    tables = TableSet([table("Birds", "Jay"), table("Woods", "[[Birds]]")], fall_back=ours)
    scene, dice = Scene(None, "spring"), SeededDice("seed")
    assert tables.draw("encounter", scene, dice).table == "Woods"
    assert tables.draw("mishap", scene, dice).table == "Ours"
    assert tables.draw("weather", scene, dice) is None
