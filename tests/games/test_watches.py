"""Watches: three a day, each with a lost check and a hazard die."""

from functools import partial

import pytest

from tests.support import core
from tests.support.games import HIDDEN_CAVE, WATCHES
from tests.support.parties import events, walkers
from tests.support.rules import after, land, northward, one_row, purposes, x_in

ask = partial(core.ask, ruleset=WATCHES)
Game = partial(core.Game, ruleset=WATCHES, tables=[one_row("Orcs")])


def watches_left(view):
    return view["travel_points"]["remaining"] / view["unit"]["points"]


def hazards(*faces):
    return {"hazard": [*faces, *[5] * 9]}


def told(report):
    return [it["type"] for it in report["player"]["events"]][1:]


def test_a_party_spends_three_watches_of_four_hours_or_four_on_a_forced_march():
    game = Game(party=walkers(10))
    assert watches_left(after(game.do("start-day"))) == 3
    assert [game.do("search")["player"]["elapsed_seconds"] for _ in range(3)] == [4 * 3600] * 3
    assert watches_left(after(game.do("forced-march"))) == 1
    assert game.do("search")["player"]["elapsed_seconds"] == 4 * 3600
    assert after(game.do("end-day"))["party"]["exhaustion"] == 1


@pytest.mark.parametrize(
    ("terrain", "watches", "riding"), [("meadow", 1, 0.5), ("forest", 2, 2), ("swamp", 3, 3)]
)
def test_terrain_costs_one_to_three_watches_and_riders_pay_half_in_the_open(
    terrain, watches, riding
):
    for routes, on_foot, mounted in ([], watches, riding), ([northward()], 1, 0.5):
        map = land(terrain, routes=routes)
        assert watches_left(Game(map=map).move()) == 3 - on_foot
        assert watches_left(Game(map=map, party=walkers(mounted=True)).move()) == 3 - mounted
    assert ask("hex-cost", terrain=terrain, route="track")["cost"] == 2 * watches
    assert ask("lost-check/odds", terrain=terrain)["chance"] == x_in(watches, 6)


@pytest.mark.parametrize("command", ["search", "forage"])
def test_a_search_or_a_forage_costs_one_watch_anywhere(command):
    game = Game(map=land("swamp"), party=walkers(mounted=True))
    for still in 2, 1, 0:
        report = game.do(command)
        assert (watches_left(after(report)), purposes(report).count("hazard")) == (still, 1)
    assert game.refused(command) == "no_points_left"


@pytest.mark.parametrize(
    ("session", "checks"),
    [
        ({}, 3),
        ({"map": land("swamp")}, 3),
        ({"party": walkers(mounted=True)}, 3),
        ({"map": land(routes=[northward()])}, 0),
        ({"map": land(routes=[northward("track")])}, 0),
    ],
)
def test_each_watch_off_the_road_has_its_own_lost_check(session, checks):
    path = [f"05{row:02}" for row in (4, 3, 2, 1, 0, 1)]
    report = Game(**session).do("move", path=path)
    assert (purposes(report).count("lost"), purposes(report).count("hazard")) == (checks, 3)


def test_failure_veers_60_degrees_for_that_watch():
    game = Game()
    assert game.move(dice={"lost": [1], "lost_direction": [1]})["position"] == "0404"
    assert game.move(dice={"lost": [1], "lost_direction": [6]})["position"] == "0504"
    view = game.move()
    assert (view["position"], view["lost"]) == ("0503", False)


@pytest.mark.parametrize(("faces", "hex"), [([1, 6], "0504"), ([6, 1], "0404")])
def test_the_last_watch_of_a_step_decides_its_veer(faces, hex):
    dice = {"lost": faces, "lost_direction": [1]}
    assert Game(map=land("forest")).move(dice=dice)["position"] == hex


def test_a_step_of_several_watches_gives_its_whole_cost():
    report = Game(map=land("swamp")).do("move", direction="n")
    assert events(report, "moved")[0]["cost"] == events(report, "entered", "player")[0]["cost"] == 6


def test_the_die_is_rolled_after_each_watch_that_is_begun_and_once_in_the_night():
    def times(game):
        return [it["time"] for it in events(game.do("end-day"), "hazard_rolled")]

    game = Game(party=walkers(mounted=True))
    assert times(game) == ["night"]
    assert "hazard" not in purposes(game.do("move", direction="n"))
    assert times(game) == ["watch", "night"]


def test_a_hex_with_no_chance_of_an_encounter_has_no_hazards():
    game = Game(map=land(hexes={"0504": {"terrain": "meadow", "encounter_chance": 0}}))
    assert "hazard" not in purposes(game.do("move", direction="n")) + purposes(game.do("end-day"))


def test_a_1_is_an_encounter_which_can_stop_the_party_partway_across_a_hex():
    game = Game(map=land("swamp"))
    report = game.do("move", hazards(1), direction="n")
    assert (report["referee"]["stopped_by"], watches_left(after(report))) == ("encounter", 2)
    assert (game.view["position"], game.move()["position"]) == ("0505", "0504")
    assert ask("encounter/odds", terrain="swamp")["encounter"]["exact"] == "1/6"


def test_a_2_is_signs_which_are_drawn_for_the_referee_and_pause_nothing():
    game = Game()
    report = game.do("move", hazards(2), path=["0504", "0503"])
    signs = events(report, "hazard_rolled")[0]
    assert (report["referee"]["arrived"], signs["signs"]["text"]) == (True, "Orcs")
    assert "signs" in report["player"]["summary"] and "Orcs" not in str(report["player"])
    assert "Orcs" in game.do("reveal", roll=signs["roll_number"])["player"]["summary"]


def test_on_a_3_a_ration_spoils():
    report = Game(party=walkers(rations=4)).do("move", hazards(3), direction="n")
    assert after(report)["party"]["rations"] == 3
    assert report["player"]["summary"].endswith("Some food spoils. The party loses 1 ration.")


def test_on_a_4_a_delay_takes_the_next_watch_with_no_roll():
    report = Game().do("move", hazards(4), path=["0504", "0503", "0502"])
    assert (after(report)["position"], purposes(report).count("hazard")) == ("0503", 2)
    assert "There is a delay. The party loses 1 watch." in report["player"]["summary"]


def test_a_delay_in_the_last_watch_or_the_night_takes_nothing():
    game = Game(map=land("swamp"))
    assert told(game.do("move", hazards(5, 5, 4), direction="n")) == ["entered"]
    game.do("end-day", hazards(4))
    assert watches_left(after(game.do("start-day"))) == 3


def test_on_a_5_nothing_happens():
    assert told(Game().do("move", hazards(5), direction="n")) == ["entered"]


def test_on_a_6_a_hidden_feature_is_found_and_players_learn_nothing_if_there_is_none():
    game = Game(map=land(hexes={"0504": HIDDEN_CAVE | {"terrain": "meadow"}}))
    assert (
        "The party finds a cave." in game.do("move", hazards(6), direction="n")["player"]["summary"]
    )
    assert game.chart["hexes"]["0504"]["features"] == ["a cave"]
    assert told(Game().do("move", hazards(6), direction="n")) == ["entered"]


@pytest.mark.parametrize("face", range(1, 7))
def test_the_stateless_call_rolls_the_same_die(face):
    answer = ask("encounter", {"hazard": [face]}, terrain="hills", table=one_row("Orcs"))
    (check,) = answer["checks"]
    assert (answer["encounter"], "signs" in check) == (face == 1, face == 2)
    assert bool(check["hazard"]["effects"]) == (face in (3, 4, 6))


def test_a_forecast_allows_for_delays_and_spoiled_food_and_a_route_for_neither():
    game = Game(party=walkers(guide=True), start="0520")
    route, likely = game.route("0508"), game.forecast("0508", weather={}, trials=200)
    assert (route["days"], route["rations"]) == (4, 4)
    assert likely["days"]["mean"] > 4.5
    # Of twelve watches and some four nights, a sixth spoil a ration.
    assert likely["rations"]["mean"] - likely["days"]["mean"] == pytest.approx(2.5, abs=0.3)
