"""What a hazard or any table's row does to the party."""

import pytest

from tests.support.core import Game, ask, fault
from tests.support.games import BASE, FIFTH, HIDDEN_CAVE, every_ruleset
from tests.support.parties import events, walkers
from tests.support.rules import DW, MISHAP, after, band, each, failing, house, land, left

ALL = {
    "rations": -2,
    "supplies": {"water": "-1d4", "rope": -1},
    "travel_points": -2,
    "exhaustion": 1,
    "find_feature": True,
}
CAVES = land(hexes={id: HIDDEN_CAVE | {"terrain": "meadow"} for id in ("0505", "0504", "0503")})


def table(use="encounter", effects=ALL, **row):
    return {"name": "Luck", "use": use, "rows": [{"text": "Weevils", "effects": effects, **row}]}


def with_stores(**session):
    party = band({}, {}, rations=5, supplies={"water": 9})
    return Game(**{"party": party, "map": CAVES} | session)


HAZARDS = {"dice": "1d6", "rows": {"1-6": {"text": "Weevils", "effects": ALL}}}
TWO_HEXES = {"path": ["0504", "0503"]}
# The session, and the command that brings the row up, with its dice and its body.
SOURCES = {
    "encounter": ({"tables": [table()]}, "move", {"encounter": [1]}, TWO_HEXES),
    "nothing": ({"tables": [table(kind="nothing")]}, "move", {"encounter": [1]}, TWO_HEXES),
    "mishap": ({"tables": [table("mishap")]}, "move", failing(MISHAP), TWO_HEXES),
    "game": ({"tables": [table("game")]}, "forage", {"forage": [6]}, {"activity": "hunt"}),
    "weather": ({"tables": [table("weather")]}, "start-day", {"weather": [1]}, {}),
    "stated weather": ({}, "start-day", {}, {"weather": {"effects": ALL}}),
    "adjusted weather": ({}, "adjust", {}, {"reason": "A storm", "weather": {"effects": ALL}}),
    "the referee's roll": ({"tables": [table("nested")]}, "roll", {}, {"table": "Luck"}),
    "a forced encounter": ({"tables": [table()]}, "encounter", {}, {"force": True}),
    "hazard": ({"ruleset": house(encounters={"hazards": HAZARDS})}, "move", {}, TWO_HEXES),
}


@pytest.mark.parametrize("source", SOURCES)
def test_every_kind_of_row_has_its_effects_and_both_sides_are_told(source):
    session, command, dice, body = SOURCES[source]
    game = with_stores(**session)
    if command != "start-day":
        game.do("start-day")
    before, report = game.view, game.do(command, dice | {"effect": [3]}, **body)
    now = after(report)
    assert (now["party"]["rations"], now["party"]["supplies"]) == (3, {"water": 6})
    assert (each(now, "exhaustion"), left(now)) == ([1, 1], 6 - 4 * (command == "move"))
    for side in "referee", "player":
        said = "loses 2 rations, 3 of its water and 2 travel points, and finds a cave."
        assert f"{said} Everyone is at -1 from exhaustion." in report[side]["summary"]
    assert ("Weevils" in str(report["player"])) == (source in ("weather", "hazard"))
    assert after(game.do("undo"))["party"] == before["party"]


def test_the_same_weather_stated_again_has_no_more_effect():
    game = with_stores()
    game.do("start-day", weather={"effects": {"rations": -2}})
    game.do("adjust", reason="Rain too", weather={"wet": True, "effects": {"rations": -2}})
    assert game.view["party"]["rations"] == 3


@every_ruleset
def test_effects_work_in_every_ruleset(ruleset):
    game = with_stores(ruleset=ruleset, tables=[table()])
    allowance = left(after(game.do("start-day")))
    now = after(game.do("roll", {"effect": [4]}, table="Luck"))
    assert (now["party"]["supplies"], now["party"]["exhaustion"]) == ({"water": 5}, 1)
    assert left(now) == allowance - 2


def test_only_what_really_changed_is_told():
    game = Game(party=walkers(rations=1), tables=[table()])
    (done,) = events(game.do("roll", table="Luck"), "affected")
    assert (done["rations"], done["supplies"], done["points_lost"], done["features"]) == (
        -1,
        {},
        0,
        [],
    )


def test_the_effects_of_nested_rows_add_up():
    outer = {"name": "Outer", "rows": [{"text": "[[Luck]] [[Luck]]", "effects": {"rations": 1}}]}
    game = with_stores(tables=[outer, table("nested", {"rations": "-1d4"})])
    assert after(game.do("roll", {"effect": [1, 3]}, table="Outer"))["party"]["rations"] == 2


def test_a_mount_can_be_hurt():
    game = Game(party=walkers(mount="light_horse"), tables=[table(effects={"mount_damage": "1d6"})])
    assert (
        after(game.do("roll", {"mount_damage": [4]}, table="Luck"))["party"]["mounts"][0]["hp"] == 5
    )


@pytest.mark.parametrize(
    ("use", "command", "body"),
    [
        ("nested", "roll", {"table": "Luck"}),
        ("encounter", "encounter", {"force": True}),
        ("encounter", "travel", {"goal": "0520", "stop_for": []}),
        ("weather", "rest", {"days": 5, "stop_for": []}),
    ],
)
def test_a_death_from_any_row_stops_the_command(use, command, body):
    game = Game(ruleset=FIFTH, tables=[table(use, {"exhaustion": 6})])
    report = game.do(command, {"encounter": [20], "weather": [1]}, **body)
    assert (report["referee"]["stopped_by"], after(report)["day"]) == ("death", 1)


def test_open_play_does_not_show_players_the_effects_as_written():
    report = with_stores(tables=[table()], secrecy="open").do("encounter", force=True)
    assert "rope" not in str(report["player"])


def test_a_stateless_call_gives_the_effects_as_written():
    (met,) = ask("encounter", terrain="bog", force=True, table=table())["encounters"]
    assert met["what"]["effects"] == ALL == ask("weather", tables=[table("weather")])["effects"]


@pytest.mark.parametrize(
    "effects", [{"travel_points": 2}, {"exhaustion": -1}, {"hit_points": -1}, {"rations": "some"}]
)
def test_an_effect_that_is_not_on_the_list_is_refused(effects):
    refused = fault("encounter", ruleset=DW, terrain="bog", table=table(effects=effects))
    assert refused["pointer"].startswith("/table/rows/0/effects")


def test_a_route_and_a_forecast_allow_for_what_the_rulesets_own_rows_always_do():
    toll = {"text": "A toll", "effects": {"rations": -1, "travel_points": -6}}
    hazards = {"dice": "1d2", "rows": {"1-2": toll}}
    rules = house(BASE, encounters={"hazards": hazards, "times": {"dawn": {"at": "start"}}})
    game = Game(ruleset=rules, start="0520")
    route, likely = game.route("0508"), game.forecast("0508", trials=3)
    assert (
        (route["days"], route["rations"])
        == (likely["days"]["mean"], likely["rations"]["mean"])
        == (4, 8)
    )
