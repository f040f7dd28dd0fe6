"""A lost party's players are given no tell, and its referee is never misled."""

import pytest

from tests.support.core import Game
from tests.support.parties import CIRCLES, VEER_LEFT, events, walkers
from tests.support.rules import (
    LEFT_45,
    SLOW,
    after,
    failing,
    land,
    northward,
    x_in,
)

TOWN = {"terrain": "farmland", "name": "Oxcombe", "settlement": True}


def types(report, side="player"):
    return [event["type"] for event in report[side]["events"]]


def astray(**session):
    """Truly at 0404, and believing that it is at 0504, on the morning of day 2."""
    party = Game(**session)
    party.move("n", VEER_LEFT)
    party.do("end-day")
    return party


def test_with_no_map_an_unknown_hex_takes_the_terrain_of_the_one_it_is_taken_for():
    party = Game(map=None, terrain="hills")
    party.move("n", terrain="forest")
    party.do("end-day")
    report = party.do("move", VEER_LEFT, direction="s")
    assert report["player"]["summary"].endswith(
        "It heads south into hills at 0505. That leaves 6 travel points."
    )
    assert [party.get("/hexes/0604")[it] for it in ("terrain", "assumed")] == ["hills", True]


def test_a_cart_that_veers_on_a_forest_track_keeps_to_it_and_has_travelled():
    party = Game(party=walkers(vehicle="cart"), map=land("forest", routes=[northward("track")]))
    report = party.do("move", VEER_LEFT, path=["0504", "0503"])
    assert (after(report)["position"], after(report)["lost"]) == ("0503", False)
    assert types(report, "referee").count("course_held") == 1
    assert not events(party.do("end-day"), "day_ended")[0]["rested"]


@pytest.mark.parametrize("dice", [VEER_LEFT, CIRCLES])
def test_a_false_trail_costs_what_the_track_does_and_is_on_their_map_until_they_find_out(dice):
    party = Game(party=walkers(20, mounted=True), map=land("forest", routes=[northward("track")]))
    report = party.do("move", dice, direction="n")
    assert [(it["route"], it["cost"]) for it in events(report, "entered", "player")] == [
        ("track", 2)
    ]
    assert "pace_slowed" not in types(report)
    assert ("track", "s") in [
        (it["kind"], it["direction"]) for it in party.chart["hexes"]["0504"]["exits"]
    ]
    party.do("adjust", reason="A shepherd", lost=False)
    assert "0504" not in party.chart["hexes"]


def test_a_party_that_circles_from_a_town_camps_in_the_wilds():
    party = Game(map=land("farmland", {"0505": TOWN}))
    party.do("move", CIRCLES, path=["0504", "0503", "0502", "0501"])
    night = party.do("end-day")
    assert night["player"]["summary"] == "The party makes camp."
    assert [it["time"] for it in events(night, "encounter_checked")] == ["night"]


def test_an_order_is_judged_by_what_truly_lies_ahead():
    party = astray(party=walkers(mounted=True), map=land(hexes={"0503": "swamp", "0304": "water"}))
    assert (
        party.refusal("move", direction="nw").detail == "The party needs a boat to go on by water."
    )
    assert party.move("n", failing(SLOW))["position"] == "0403"


def test_no_terrain_is_asked_for_or_stored_for_a_hex_that_is_only_believed_to_be_ahead():
    party = astray(map=land(hexes={"0503": {"terrain": None}, "0402": {"terrain": None}}))
    party.move("n", failing(SLOW), terrain="bog")
    assert party.get("/hexes/0503")["terrain"] is None
    refusal = party.refusal("move", direction="n")
    assert (refusal.code, "0402" in refusal.detail) == ("terrain_needed", False)
    assert refusal.referee_detail == "The hex ahead is 0402, which the party takes for 0502."


def test_a_path_is_never_cut_short_by_a_veer():
    party = Game(map=land(hexes={"0403": "water", "0304": "water"}))
    report = party.do("move", VEER_LEFT, path=["0504", "0503"])
    assert (report["referee"]["arrived"], after(report)["believed_position"]) == (True, "0503")


def test_a_step_that_was_part_paid_costs_what_was_owed():
    party = Game(party=walkers(10), map=land("forest", {"0404": "swamp"}))
    assert events(party.do("move", direction="n"), "advanced", "player")[0]["owed"] == 1
    party.do("end-day")
    assert events(party.do("move", VEER_LEFT, direction="n"), "entered", "player")[0]["cost"] == 1


def test_in_travel_a_lost_party_goes_round_what_truly_bars_it_and_knows_that_it_did():
    party = astray(map=land(hexes={"0403": "water"}))
    report = party.do("travel", failing(SLOW), goal="0501", max_days=1)
    first = events(report, "entered", "player")[0]
    assert first["direction"] in ("ne", "nw")
    assert first["direction"] == events(report, "moved")[0]["direction"]


def test_a_party_that_has_only_part_paid_a_step_is_not_lost():
    party = Game(
        party=walkers(10),
        map=land("forest", {"0505": TOWN}, [{"kind": "road", "hexes": ["0505", "0506"]}]),
    )
    assert not party.move("n", VEER_LEFT)["lost"]
    party.do("end-day")
    report = party.do("move", VEER_LEFT, direction="s", guided_by="guide")
    assert (after(report)["position"], types(report)) == ("0506", ["day_started", "entered"])


def test_entering_a_settlement_restores_bearings_and_the_party_knows_that_it_has_not_arrived():
    report = Game(map=land(hexes={"0404": TOWN})).do("move", VEER_LEFT, to="0504")
    assert (after(report)["believed_position"], report["referee"]["arrived"]) == ("0404", False)
    assert report["referee"]["stopped_by"] == "bearings_regained"


def test_the_referee_is_given_the_true_hex_with_the_believed_beside_it():
    party = Game(party=walkers(15, pack_animals=1))
    reports = [
        party.do("move", VEER_LEFT, path=["0504", "0503"]),
        party.do("party", method="PATCH", pack_animals=0),
        party.do("end-day"),
    ]
    for report, type, field, true, believed in zip(
        reports,
        ["advanced", "party_changed", "day_ended"],
        ["toward", "hex", "hex"],
        ["0304", "0404", "0404"],
        ["0503", "0504", "0504"],
        strict=True,
    ):
        (told,), (shown,) = events(report, type), events(report, type, "player")
        assert (told[field], told["believed_hex"]) == (true, believed)
        assert f"{true}, which it takes for {believed}" in told["summary"]
        assert shown[field] == believed
        assert "believed_hex" not in shown


def test_a_journey_that_ends_in_the_wrong_place_says_so_and_can_be_played_on():
    party = Game()
    report = party.do("travel", VEER_LEFT, goal="0503")
    assert report["referee"]["summary"].endswith(
        "believes that it has reached 0503, but it is at 0304."
    )
    assert report["player"]["summary"].endswith("The journey ends at 0503, on day 1.")
    again = party.do("travel", {"lost": [1, 6], "lost_consequence": LEFT_45}, goal="0503")
    assert [after(again)[it] for it in ("position", "lost", "day")] == ["0503", False, 3]
    assert again["referee"]["arrived"]


@pytest.mark.parametrize(
    "chances",
    [[], [x_in(2, 6)], [x_in(2, 6), x_in(2, 6)], [x_in(5, 20)], [x_in(5, 20), x_in(2, 6)]],
)
def test_a_search_in_ask_mode_asks_for_one_d6_whatever_is_hidden(chances):
    hidden = [{"name": str(n), "hidden": True, "chance": it} for n, it in enumerate(chances)]
    party = Game(map=land(hexes={"0505": {"terrain": "meadow", "features": hidden}}))
    needed = party.refusal("search", roll_mode="ask")
    assert (needed.purpose, needed.dice) == ("search", "1d6")
    found = events(party.do("search", {"search": [2]}, roll_mode="ask"), "searched")[0]["features"]
    assert x_in(2, 6) not in chances or str(chances.index(x_in(2, 6))) in found


@pytest.mark.parametrize("mapping", [True, False])
@pytest.mark.parametrize("goal", ["0504", "0505"])
def test_a_lost_party_plans_by_what_it_has_seen_and_not_by_a_lake_that_it_has_not(goal, mapping):
    def journey(hexes, dice):
        party = Game(
            map={"default_terrain": "meadow", "hexes": hexes},
            start="0506",
            party=walkers(60, mapping_supplies=mapping),
        )
        party.move("n", dice), party.move("n"), party.move("n")
        return party.do("travel", goal=goal)["player"]

    assert journey({"0504": {"terrain": "water"}}, VEER_LEFT) == journey({}, None)


def test_a_party_that_has_circled_back_to_its_goal_waits_for_its_bearings():
    town = {"0505": {"terrain": "farmland", "settlement": True}}
    party = Game(map={"default_terrain": "farmland", "hexes": town})
    circled = party.do("move", CIRCLES, path=["0504", "0505"])["referee"]
    assert "circles in the wilds of 0505" in circled["summary"]
    party.do("end-day")
    report = party.do("travel", VEER_LEFT | {"lost": [1, 6]}, goal="0505")["referee"]
    assert (report["arrived"], report["session"]["lost"], report["session"]["day"]) == (
        True,
        False,
        3,
    )
    assert "casts about" in report["summary"]
