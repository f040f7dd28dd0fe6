"""Systems that are not shipped, written as a referee would write them, and played exactly."""

from tests.support.core import Game, ask
from tests.support.games import BASE, BX, FIFTH
from tests.support.parties import events, walkers
from tests.support.rules import after, band, each, house, land, left, northward, one_row, purposes

ORCS = [one_row("Orcs")]


def hexes(report):
    return [it["hex"] for it in events(report, "moved")]


def test_ten_mile_hexes_of_jungle_with_a_check_for_each_hex_and_three_d20_checks_a_day():
    """A hex a day, or two by canoe. The lost go any way, and everyone drinks two gallons."""
    turns = {"1": {"kind": "circles"}, "4": {"kind": "veer", "degrees": 180}}
    for face, side, degrees in (
        (2, "right", 60),
        (3, "right", 120),
        (5, "left", 120),
        (6, "left", 60),
    ):
        turns[str(face)] = {"kind": "veer", "side": side, "degrees": degrees}
    rules = house(
        FIFTH,
        points={"hex_miles": 10, "cost_miles": 10},
        paces={"fast": {"cost": 320}, "normal": {"cost": 480}, "slow": {"cost": 960}},
        vehicles={"canoe": {"boat": True, "costs": {"upstream": 240, "downstream": 240}}},
        lost={
            "at": "hex",
            "directions": {"slight": {"turn": {"rows": {"1-3": None, "4-6": None} | turns}}},
        },
        encounters={
            "check": {"at_least": 16},
            "times": {
                "day": None,
                "morning": {"order": 0, "at": "hour", "hour": 2},
                "afternoon": {"order": 1, "at": "hour", "hour": 6},
            },
        },
        supplies={"water": {"each_person": 2}},
    )
    party = band({"bonuses": {"survival": 4}}, {}, supplies={"water": 9})
    game = Game(ruleset=rules, map=land("jungle"), party=party, tables=ORCS)
    dice = {"lost": [11, 10], "lost_direction": [3], "encounter": [15] * 4 + [16]}
    report = game.do("travel", dice, goal="0501")
    assert (hexes(report), after(report)["day"]) == (["0504", "0604"], 2)
    assert [(it["time"], it["encounter"]) for it in events(report, "encounter_checked")] == [
        *[(it, False) for it in ("morning", "afternoon", "night", "morning")],
        ("afternoon", True),
    ]
    assert after(report)["party"]["supplies"] == {"water": 5}
    times = ["morning", "afternoon", "night"]
    odds = ask("encounter/odds", ruleset=rules, terrain="jungle", times=times)
    assert odds["encounter"]["exact"] == "37/64"
    afloat = Game(
        ruleset=rules,
        map=land("jungle", routes=[northward("river")]),
        party=walkers(vehicle="canoe"),
    )
    assert afloat.route("0501")["days"] == 2


def test_a_2d6_game_in_leagues_in_which_a_miss_costs_time_or_brings_trouble():
    rules = house(
        BASE,
        unit={"name": "league", "points": 3},
        lost={
            "check": {"dice": "2d6", "under": 7},
            "skill": "scout",
            "method": "consequences",
            "consequences": {
                "dice": "1d6",
                "rows": {"1-4": {"kind": "slowed"}, "5-6": {"kind": "mishap"}},
            },
        },
        encounters={"check": {"dice": "2d6", "at_least": 11}, "times": {"day": {"at": "half"}}},
        foraging={
            "check": {"dice": "2d6", "at_least": 8},
            "skill": "scout",
            "forage": dict.fromkeys(["spring", "summer", "autumn", "winter"], "1d4"),
        },
    )
    assert (
        ask("lost-check/odds", ruleset=rules, terrain="hills", bonus=1)["lost"]["exact"] == "5/18"
    )
    assert ask("encounter/odds", ruleset=rules, terrain="hills")["encounter"]["exact"] == "1/12"
    game = Game(ruleset=rules, party=band({"bonuses": {"scout": 1}}, rations=3))
    report = game.do("move", {"lost": [3, 3]}, direction="n")
    assert report["player"]["summary"].endswith("That leaves 6 leagues.")
    assert (
        after(game.do("forage", {"forage": [3, 4], "forage_yield": [2]}))["party"]["rations"] == 5
    )
    game.do("end-day", {"encounter": [5, 5]})
    dice = {"lost": [2, 3], "lost_consequence": [1], "encounter": [5, 5]}
    assert left(game.move(dice=dice)) == 12
    game.do("end-day")
    dice |= {"lost_consequence": [6]}
    assert game.do("travel", dice, goal="0520")["referee"]["stopped_by"] == "mishap"


def test_in_a_game_with_no_encounter_check_to_wait_for_a_mishap_comes_at_once():
    trouble = {"dice": "1d2", "rows": {"1-2": {"kind": "mishap"}}}
    lost = {
        "check": {"x": 6, "sides": 6},
        "at": "hex",
        "method": "consequences",
        "consequences": trouble,
    }
    game = Game(ruleset=house(BASE, lost=lost), start="0520")
    report = game.do("travel", False, goal="0508", stop_for=[])
    assert len(events(report, "lost_checked")) == len(events(report, "mishap_suffered")) == 12


def test_24_mile_hexes_take_days_and_keep_a_check_for_each_day():
    game = Game(ruleset=house(BX, points={"hex_miles": 24}), map=land("forest"))
    report = game.do("travel", goal="0503")
    assert [(it["day"], it["hex"]) for it in events(report, "moved")] == [(2, "0504"), (3, "0503")]
    assert purposes(report).count("lost") == purposes(report).count("encounter") == 3


def test_quarter_days_of_two_hexes_in_the_open_or_one_in_the_rough():
    rules = house(
        BASE,
        unit={"name": "quarter", "points": 6},
        points={"a_day": 12, "watch": 6, "riders_percent": 66, "moving_hours": 12},
        classes={"light": {"cost": 3}},
        lost={"at": "hex", "check": {"x": 1, "sides": 6}, "guides": {"own_map": True}},
        encounters={"check": {"x": 1, "sides": 6}, "times": {"quarter": {"at": "watch"}}},
    )
    for session, a_day in (
        ({}, 4),
        ({"map": land("forest")}, 2),
        ({"party": walkers(mounted=True)}, 6),
    ):
        report = Game(ruleset=rules, start="0520", **session).do("travel", goal="0501", max_days=1)
        rolled = purposes(report)
        assert (len(hexes(report)), rolled.count("lost"), rolled.count("encounter")) == (
            a_day,
            a_day,
            2,
        )


def test_dolmenwood_with_a_hazard_die_for_each_hex_that_burns_torches_and_fodder():
    rows = {
        "1": {"kind": "encounter", "text": "Company"},
        "2": {"text": "The light gutters", "effects": {"supplies": {"torches": "-1d2"}}},
        "3": {"text": "Blisters", "effects": {"exhaustion": 1}},
        "4-8": {"kind": "nothing", "text": "Nothing"},
    }
    rules = house(
        encounters={
            "hazards": {"dice": "1d8", "rows": rows},
            "times": {"day": None, "night": None, "hex": {"at": "hex"}},
        },
        supplies={"torches": {"party": 1}, "fodder": {"each_animal": 2}},
    )
    party = band({}, {}, pack_animals=1, supplies={"torches": 6, "fodder": 3})
    game = Game(ruleset=rules, party=party, tables=ORCS)
    report = game.do("travel", {"hazard": [2, 8, 3, 1], "effect": [2]}, goal="0500")
    assert (report["referee"]["stopped_by"], len(hexes(report))) == ("encounter", 4)
    assert "The light gutters. The party loses 2 of its torches." in report["player"]["summary"]
    now = after(game.do("end-day"))
    assert (now["party"]["supplies"], each(now, "exhaustion")) == (
        {"torches": 3, "fodder": 1},
        [1, 1],
    )
    assert "run out of fodder" in game.do("rest")["player"]["summary"]
    assert each(game.view, "exhaustion") == [0, 0]
