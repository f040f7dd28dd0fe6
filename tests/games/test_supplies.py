"""Supplies other than food, and members who are carried or need none."""

import pytest

from tests.support.campaigns import TOWN, merge, split
from tests.support.core import Game, ask
from tests.support.games import BASE, BX, FIFTH, WATCHES, every_ruleset
from tests.support.parties import Expedition, events, walkers
from tests.support.rules import DH, after, band, each, house, land, left, northward

FAMILIAR = {"speed": 5, "carried": True, "needs_no_food": True}


def supplies(report):
    return after(report)["party"]["supplies"]


@every_ruleset
def test_people_drink_and_animals_eat_and_other_supplies_are_only_counted(ruleset):
    stores = dict.fromkeys(["water", "fodder", "torches", "rope"], 10)
    party = band({}, {}, followers=1, mounted=True, pack_animals=2, supplies=stores)
    assert supplies(Game(ruleset=ruleset, party=party).do("end-day")) == stores | {
        "water": 7,
        "fodder": 6,
    }


def test_the_referee_may_say_who_uses_how_much():
    use = {"water": {"each_person": 2, "each_animal": 3}, "torches": {"party": 4}}
    party = band({}, {}, pack_animals=1, supplies={"water": 20, "torches": 9}, supply_use=use)
    assert supplies(Game(party=party).do("end-day")) == {"water": 13, "torches": 5}


def test_a_supply_that_is_not_given_is_not_tracked():
    game = Game(ruleset=FIFTH)
    assert after(game.do("rest", days=9))["party"]["exhaustion"] == 0
    game.do("party", supplies={"water": 0})
    assert after(game.do("rest"))["party"]["exhaustion"] == 1
    game.do("party", supplies={"water": None})
    assert (supplies(game.do("rest")), game.view["party"]["exhaustion"]) == ({}, 0)


def test_more_cannot_be_taken_away_than_the_party_has():
    game = Game(party=walkers(supplies={"water": 3}))
    assert supplies(game.do("party", add_supplies={"water": -2, "oil": 1})) == {
        "water": 1,
        "oil": 1,
    }
    assert game.refusal("party", add_supplies={"water": -2}).faults[0][0] == "/add_supplies/water"


@pytest.mark.parametrize(
    ("map", "refills"),
    [
        (land(), False),
        (land(hexes={"0504": TOWN}), True),
        (land(hexes={"0504": "small_watercourse"}), True),
        (land(hexes={"0503": "water"}), True),
        (land(routes=[{"kind": "river", "hexes": ["0504", "0404"]}]), True),
    ],
)
def test_water_is_refilled_to_what_the_party_set_out_with_in_passing(map, refills):
    game = Game(ruleset=BX, map=map, party=walkers(supplies={"water": 5, "fodder": 5}))
    game.do("party", add_supplies={"water": -4, "fodder": -4})
    report = game.do("move", path=["0504", "0604"])
    assert supplies(report) == {"water": 5 if refills else 1, "fodder": 1}
    assert ("refills its water" in report["player"]["summary"]) == refills


def test_a_party_that_camps_by_water_drinks_its_fill_with_nothing_to_carry_it_in():
    game = Game(
        ruleset=FIFTH, map=land(routes=[northward("river")]), party=walkers(supplies={"water": 0})
    )
    assert after(game.do("rest", days=3))["party"]["exhaustion"] == 0


def test_too_little_water_goes_to_the_thirstiest():
    game = Game(ruleset=FIFTH, party=band({}, {}, supplies={"water": 1}))
    assert each(after(game.do("end-day")), "exhaustion") == [0, 1]
    game.do("party", add_supplies={"water": 1})
    report = game.do("end-day")
    assert each(after(report), "exhaustion") == [1, 0]
    assert report["player"]["summary"].endswith(
        "The party has run out of water. For want of provisions, Ada is at -2 from exhaustion."
    )


def test_a_journey_stops_once_for_a_supply_that_runs_low():
    game = Game(ruleset=BASE, party=walkers(supplies={"water": 2}), start="0550")
    report = game.do("travel", goal="0510")
    assert (report["referee"]["stopped_by"], after(report)["day"]) == ("low_supplies", 3)
    assert game.do("travel")["referee"]["arrived"]


def test_a_route_and_a_forecast_say_that_a_supply_runs_out_unless_there_is_water_on_the_way():
    for hexes, warned in ({}, [("supply_runs_out", 3)]), ({"0513": "small_watercourse"}, []):
        party = walkers(supplies={"water": 2})
        game = Game(ruleset=BASE, map=land(hexes=hexes), party=party, start="0520")
        assert [(it["code"], it["day"]) for it in game.route("0504")["warnings"]] == warned
        assert game.forecast("0504", trials=2)["short_supplies_probability"] == len(warned)


def test_a_route_on_which_the_party_would_die_of_thirst_says_so():
    game = Game(ruleset=FIFTH, party=walkers(30, supplies={"water": 1}), start="0590")
    route = game.route("0510")
    assert [it["code"] for it in route["warnings"]] == ["supply_runs_out", "stranded"]
    assert (route["days"], game.forecast("0510", trials=2)["unfinished_probability"]) == (20, 1)


def test_a_split_shares_supplies_by_use_or_as_stated_and_a_merge_pools_them(api):
    stores = {"water": 12, "fodder": 8, "rope": 3, "oil": 6}
    party = Expedition(api, party=band({}, {}, {}, pack_animals=2, supplies=stores))
    assert party.refused("split", False, members=["Bo"], supplies={"oil": 7}) == "invalid_input"
    scouts = split(party, "Bo", supplies={"oil": 5})
    assert scouts.view["party"]["supplies"] == {"water": 4, "fodder": 0, "rope": 1, "oil": 5}
    assert party.view["party"]["supplies"] == {"water": 8, "fodder": 8, "rope": 2, "oil": 1}
    for half in party, scouts:
        half.do("end-day")
    assert supplies(merge(party, scouts)) == stores | {"water": 9, "fodder": 6}
    assert supplies(party.do("move", direction="n", route="wild")) == stores | {
        "water": 9,
        "fodder": 6,
    }
    party.do("hexes/0503", method="PUT", **TOWN)
    assert supplies(party.do("move", direction="n"))["water"] == 12


@every_ruleset
def test_a_familiar_sets_no_pace_and_needs_nothing(ruleset):
    alone, together = (
        Game(ruleset=ruleset, party=band(*members, rations=1, supplies={"water": 1}))
        for members in ([{}], [{}, FAMILIAR])
    )
    assert left(together.move()) == left(alone.move())
    (night,) = events(together.do("end-day"), "day_ended")
    assert (night["rations"], night["days_unfed"], night.get("short_of")) == (0, 0, None)
    assert each(after(together.do("end-day")), "days_unfed") == [1, 0]


def test_a_member_who_is_carried_needs_no_rate():
    members = [{"speed": 30}, {"carried": True}]
    assert ask("travel-points", members=members)["travel_points"] == 6
    assert left(after(Game(party={"members": members}).do("start-day"))) == 6


@pytest.mark.parametrize("ruleset", [DH, WATCHES])
def test_a_member_who_is_carried_needs_no_mount_and_does_not_hold_riders_back(ruleset):
    how = {"mount": "light_horse"} if ruleset == DH else {"mounted": True}
    game = Game(ruleset=ruleset, party=band(FAMILIAR, {}, supplies={"fodder": 5}, **how))
    game.do("start-day", {"mount_save": [20]}, pace="hurried" if ruleset == DH else None)
    assert left(game.move()) == (14 if ruleset == DH else 5)
    assert supplies(game.do("end-day")) == {"fodder": 4}


def test_a_rider_keeps_their_mount_when_one_who_is_carried_splits_off(api):
    party = Expedition(api, ruleset=house(BX), party=band(FAMILIAR, {}, {}, mount="mule"))
    before, scouts = party.view["party"], split(party, "Ada", "Bo")
    assert [len(it.view["party"]["mounts"]) for it in (party, scouts)] == [1, 1]
    assert after(merge(party, scouts))["party"] == before
