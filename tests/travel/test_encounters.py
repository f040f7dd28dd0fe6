import pytest

from hexmarch.travel.own_tables import OWN_TABLES
from tests.support.core import ask, fault, ruleset_data
from tests.support.rules import DH, DW, both, house, one_row, purposes, x_in

ALL_SIX = ["morning", "noon", "evening", "night", "midnight", "pre_dawn"]
ALERT = {"surprise_party": [6], "surprise_foes": [6]}


def checks(ruleset, terrain, **question):
    quiet = {"encounter": [6] * 6}
    return ask("encounter", quiet, ruleset=ruleset, terrain=terrain, **question)["checks"]


def met(ruleset, dice=None, terrain="meadow", **question):
    question = {"ruleset": ruleset, "terrain": terrain, "force": True, "seed": "a"} | question
    # The first row of each of Hexmarch's own tables is a creature.
    (encounter,) = ask("encounter", ALERT | {"table": [1]} | (dice or {}), **question)["encounters"]
    return encounter


def surprised(party, foes, distance):
    return {"surprise_party": [party], "surprise_foes": [foes], "distance": distance}


def test_dolmenwood_has_one_check_by_day_and_one_more_at_night():
    assert [check["time"] for check in checks(DW, "bog")] == ["day"]
    found = checks(DW, "bog", times=["night", "day"])
    assert [(c["time"], c["chance"]) for c in found] == [("day", x_in(2, 6)), ("night", x_in(2, 6))]


@pytest.mark.parametrize(
    ("population", "sides"), [("dense", 20), ("patrolled", 12), ("wilderness", 10), (None, 10)]
)
def test_a_dungeon_hours_check_goes_by_population(population, sides):
    assert checks(DH, "swamp", population=population)[0]["chance"] == x_in(1, sides)


@pytest.mark.parametrize(
    ("terrain", "row"),
    [
        ("plain", "x-x-x-"),
        ("scrub", "x-xx-x"),
        ("forest", "xxxxxx"),
        ("marsh", "xxxxxx"),
        ("desert", "x--x-x"),
        ("hills", "-x-x-x"),
        ("rough", "-x-x-x"),
        ("mountains", "x--x--"),
    ],
)
def test_dungeon_hours_checks_fall_at_the_times_for_the_kind(terrain, row):
    due = [time for time, mark in zip(ALL_SIX, row, strict=True) if mark == "x"]
    assert [check["time"] for check in checks(DH, terrain)] == due


def test_more_than_100_creatures_are_checked_all_six_times():
    assert len(checks(DH, "mountains", party_size=100)) == 2
    assert [c["time"] for c in checks(DH, "mountains", party_size=101)] == ALL_SIX


def test_each_check_takes_one_face_in_time_order():
    reply = ask("encounter", {"encounter": [2, 1, 1]}, ruleset=DH, terrain="plain", seed="a")
    assert [check["encounter"] for check in reply["checks"]] == [False, True, True]
    assert [found["time"] for found in reply["encounters"]] == ["evening", "midnight"]


@both
@pytest.mark.parametrize(("party", "foes"), [(1, 3), (3, 2), (2, 1), (3, 6)])
def test_each_side_is_surprised_on_1_or_2(ruleset, party, foes):
    surprise = met(ruleset, surprised(party, foes, []))["surprise"]
    assert (surprise["party"], surprise["foes"]) == (party <= 2, foes <= 2)


@both
def test_the_referee_may_state_surprise_instead(ruleset):
    question = {"terrain": "meadow", "force": True, "surprise": {"party": True, "foes": False}}
    reply = ask("encounter", {"table": [1]}, ruleset=ruleset, seed="a", **question)
    surprise = reply["encounters"][0]["surprise"]
    assert (surprise["party"], surprise["foes"]) == (True, False)
    assert not {"surprise_party", "surprise_foes"} & set(purposes(reply))


@pytest.mark.parametrize(
    ("party", "foes", "feet"), [(6, 6, 270), (1, 6, 270), (6, 1, 270), (1, 2, 120)]
)
def test_dolmenwood_distance_is_2d6_x_30_or_1d4_x_30_if_both_are_surprised(party, foes, feet):
    distance = met(DW, surprised(party, foes, [4, 5]))["distance"]
    assert distance == {"value": feet, "unit": "feet", "feet": feet}


def test_poor_visibility_halves_the_distance_only_in_dolmenwood():
    assert met(DW, {"distance": [3, 4]}, poor_visibility=True)["distance"]["feet"] == 105
    assert met(DH, {"distance": [4] * 6}, poor_visibility=True)["distance"]["value"] == 24


@pytest.mark.parametrize(
    ("terrains", "inches"),
    [("plain desert hills mountains rough", 17), ("scrub", 13), ("marsh", 12), ("forest", 11)],
)
def test_dungeon_hours_distance_is_6d4_inches_with_each_die_changed(terrains, inches):
    for terrain in terrains.split():
        distance = met(DH, {"distance": [1, 2, 3, 4, 3, 4]}, terrain)["distance"]
        assert distance == {"value": inches, "unit": "inches", "feet": inches * 30}


@pytest.mark.parametrize(
    ("party", "foes", "inches", "segments", "side"),
    [
        (3, 3, 12, 0, None),
        (5, 2, 10, 2, "party"),
        (1, 4, 11, 1, "foes"),
        (1, 2, 10, 1, "party"),
        (2, 1, 10, 1, "foes"),
        (2, 2, 10, 0, None),
    ],
)
def test_surprise_shortens_the_distance_and_gives_free_segments(
    party, foes, inches, segments, side
):
    found = met(DH, surprised(party, foes, [2] * 6))
    assert found["distance"]["value"] == inches
    assert found["surprise"]["free_segments"] == segments
    assert found["surprise"].get("free_side") == side


@pytest.mark.parametrize(
    ("faces", "foes", "inches"), [([1, 1], 2, 0), ([2, 1], 6, 1), ([2, 2], 6, 2), ([2, 2], 1, 1)]
)
def test_an_inch_or_less_is_a_confrontation_and_none_is_below_0(faces, foes, inches):
    found = met(DH, surprised(6, foes, [*faces, 1, 1, 1, 1]), "forest")
    assert (found["distance"]["value"], found["confrontation"]) == (inches, inches <= 1)


def test_the_reply_says_how_the_distance_came_about_and_what_the_sides_may_do():
    dice = surprised(6, 2, [2] * 6)
    question = {"terrain": "forest", "force": True, "table": one_row("Orcs")}
    reply = ask("encounter", dice, ruleset=DH, **question)
    told = " ".join(reply["explanation"])
    for words in "for forest", "less the surprise", "slip away", "avoid contact", "parley":
        assert words in told


@both
@pytest.mark.parametrize(
    ("totals", "attitude"),
    [
        ((2,), "attacks"),
        ((3, 4, 5), "hostile"),
        ((6, 7, 8), "uncertain"),
        ((9, 10, 11), "indifferent"),
        ((12,), "friendly"),
    ],
)
def test_reaction_is_2d6(ruleset, totals, attitude):
    for total in totals:
        reaction = met(ruleset, {"reaction": [total // 2, total - total // 2]})["reaction"]
        assert reaction == {"total": total, "attitude": attitude}


@both
def test_every_terrain_has_a_table_labelled_as_the_projects_own(ruleset):
    for terrain in ruleset_data(ruleset)["terrains"]:
        what = met(ruleset, terrain=terrain)["what"]
        assert what["table"].startswith("Hexmarch ")
        assert what["text"]
        assert "[[" not in what["text"]


def test_the_own_tables_hold_creatures_people_events_and_hazards():
    tables = [table for table in OWN_TABLES.tables if table.use is None]
    assert tables
    for table in tables:
        assert {row.kind for row in table.rows} == {"creature", "people", "event", "hazard"}


@both
def test_what_is_met_varies_by_terrain_and_by_night(ruleset):
    scenes = [("meadow", None), ("tangled_forest", None), ("bog", None), ("meadow", ["night"])]
    tables = {met(ruleset, terrain=t, times=times)["what"]["table"] for t, times in scenes}
    assert len(tables) == 4


@both
def test_the_most_specific_table_wins(ruleset):
    tables = [
        one_row("anywhere"),
        one_row("night", when={"time": "night"}),
        one_row("season", when={"seasons": ["winter"]}),
        one_row("class", when={"terrains": ["difficult"]}),
        one_row("kind", when={"terrains": ["marsh"]}),
        one_row("terrain", when={"terrains": ["swamp"]}),
        one_row("region", when={"regions": ["The Fens"]}),
        one_row("hex", when={"hexes": ["0101"]}),
    ]
    scene = {"season": "winter", "region": "the fens", "hex": "0101", "times": ["night"]}
    while tables:
        found = met(ruleset, terrain="swamp", tables=tables, **scene)
        assert found["what"]["text"] == tables.pop()["name"]


def test_a_table_for_elsewhere_leaves_the_own_tables_in_place():
    tables = [one_row("night", when={"time": "night"}), one_row("fen", when={"terrains": ["bog"]})]
    assert met(DW, tables=tables)["what"]["table"].startswith("Hexmarch ")


def test_a_table_may_be_given_or_named():
    assert met(DW, table=one_row("Owls"))["what"]["text"] == "Owls"
    assert met(DW, table="bats", tables=[one_row("Owls"), one_row("Bats")])["what"] == {
        "text": "Bats",
        "kind": None,
        "table": "Bats",
    }


def test_a_fault_in_a_given_table_is_pointed_at():
    table = {"name": "Owls", "rows": [{"table": "Nowhere"}]}
    found = fault("encounter", terrain="bog", table=table, tables=[one_row("Bats")])
    assert found["pointer"] == "/table/rows/0/table"


def test_rules_without_a_terrain_that_the_own_tables_name_still_have_encounters():
    rules = house(terrains={"small_watercourse": None})
    reply = ask("encounter/schedule", {"encounter": [1]}, ruleset=rules, terrains=["bog"])
    assert len(reply["schedule"]) == 1
    assert met(rules, table="Hexmarch woods")["what"]["table"] == "Hexmarch woods"


@both
def test_a_schedule_is_one_check_a_day_at_the_dolmenwood_chance(ruleset):
    terrains = ["meadow", "meadow", "forest", "forest", "swamp", "swamp"]
    dice = {"encounter": [1, 2, 2, 3, 3, 4]}
    reply = ask("encounter/schedule", dice, ruleset=ruleset, terrains=terrains, seed="a")
    assert [entry["day"] for entry in reply["schedule"]] == [1, 3, 5]
    assert [r["dice"] for r in reply["rolls"] if r["purpose"] == "encounter"] == ["1d6"] * 6
