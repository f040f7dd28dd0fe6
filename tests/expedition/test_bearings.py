"""Being lost from one day to the next, and finding out."""

import pytest

from tests.support.core import Game
from tests.support.parties import CIRCLES, VEER_LEFT, events, walkers
from tests.support.rules import (
    DH,
    DW,
    LEFT_45,
    RIGHT_45,
    SLOW,
    after,
    both,
    failing,
    house,
    land,
    left,
    northward,
    purposes,
    x_in,
)


def strayed(ruleset, **session):
    """Truly at 0404, and believing in 0504, on the morning of the second day."""
    party = Game(ruleset=ruleset, **session)
    party.move("n", failing(LEFT_45), route="wild")
    party.do("end-day")
    return party


def where(view):
    return view["position"], view["believed_position"], view["lost"]


@both
def test_a_lost_party_pays_for_sees_and_searches_the_true_hex(ruleset):
    features = [{"name": "Tower"}, {"name": "Cave", "hidden": True}]
    map = land(hexes={"0404": {"terrain": "forest", "features": features}})
    party = Game(ruleset=ruleset, map=map)
    assert left(party.move("n", failing(LEFT_45))) == 5
    assert left(after(party.do("search"))) == 2
    drawn = party.chart["hexes"]["0504"]
    assert (drawn["terrain"], drawn["features"]) == ("forest", ["Tower", "Cave"])
    assert party.player_view["position"] == "0504"


@both
def test_orders_are_reckoned_from_the_believed_position(ruleset):
    party = strayed(ruleset)
    assert party.refused("move", to="0304") == "not_adjacent"
    assert where(after(party.do("move", failing(LEFT_45), to="0503"))) == ("0304", "0503", True)


@both
def test_another_failure_brings_a_new_consequence(ruleset):
    assert where(strayed(ruleset).move("n", failing(RIGHT_45))) == ("0504", "0503", True)
    assert where(strayed(ruleset).move("n", failing(SLOW))) == ("0403", "0503", True)


@both
def test_on_a_pass_the_party_learns_its_hex_before_it_moves(ruleset):
    report = strayed(ruleset).do("move", to="0503")
    told = [event["type"] for event in report["player"]["events"]]
    assert told.index("bearings_regained") < told.index("entered")
    found = events(report, "bearings_regained", "player")[0]
    assert (found["hex"], found["believed_hex"]) == ("0404", "0504")
    assert where(after(report)) == ("0403", "0403", False)


@both
def test_with_its_bearings_the_partys_map_is_corrected(ruleset):
    party = strayed(ruleset, map=land(hexes={"0404": "hills"}))
    assert party.chart["hexes"]["0504"]["terrain"] == "hills"
    party.move()
    terrains = {id: hex["terrain"] for id, hex in party.chart["hexes"].items()}
    assert terrains == {"0505": "meadow", "0404": "hills", "0403": "meadow"}
    assert party.chart["trail"] == ["0505", "0404", "0403"]


def test_a_path_stops_once_it_turns_out_to_start_from_the_wrong_hex():
    report = strayed(DW).do("move", path=["0503", "0502"])
    assert (report["referee"]["stopped_by"], after(report)["position"]) == (
        "bearings_regained",
        "0403",
    )


@both
def test_a_lost_party_checks_only_on_days_that_it_moves(ruleset):
    party = strayed(ruleset)
    assert "lost" not in purposes(party.do("search")) + purposes(party.do("rest"))
    assert party.view["lost"]


@pytest.mark.parametrize(("ruleset", "chance"), [(DW, x_in(2, 6)), (DH, x_in(7, 10))])
@pytest.mark.parametrize("order", [{}, {"route": "road"}, {"guided_by": "own_map"}])
def test_it_checks_at_the_true_wild_chance_whatever_it_thinks_it_follows(ruleset, chance, order):
    map = land(hexes={"0404": "forest", "0403": "forest"}, routes=[northward()])
    report = strayed(ruleset, map=map).do("move", direction="n", **order)
    assert events(report, "lost_checked")[0]["chance"] == chance


@both
def test_a_pathfinder_may_set_a_lost_party_right(ruleset):
    dice = failing(LEFT_45) | {"pathfinder": [3]}
    assert not strayed(ruleset).move("n", dice, pathfinder=True)["lost"]


@both
def test_a_hex_mapped_before_straying_ends_it_and_the_days_veer_too(ruleset):
    party = Game(ruleset=ruleset)
    party.move("n", failing(LEFT_45))
    assert where(party.move("s")) == ("0505", "0505", False)
    assert where(party.move("n")) == ("0504", "0504", False)


@both
def test_a_hex_mapped_while_lost_does_not(ruleset):
    party = Game(ruleset=ruleset)
    party.do("move", failing(LEFT_45), path=["0504", "0503"])
    assert where(party.move("s")) == ("0404", "0504", True)


@both
def test_a_party_without_mapping_supplies_knows_no_hex_again(ruleset):
    party = Game(ruleset=ruleset, party=walkers(mapping_supplies=False))
    party.move("n", failing(LEFT_45))
    assert party.move("s")["lost"]


@both
@pytest.mark.parametrize("helps", [True, False])
def test_a_landmark_hex_ends_it(ruleset, helps):
    rules = house(ruleset, lost={"bearings_at_landmark": helps})
    map = land(hexes={"0404": {"terrain": "meadow", "landmark": True}})
    assert Game(ruleset=rules, map=map).move("n", failing(LEFT_45))["lost"] is not helps


@pytest.mark.parametrize("helps", [True, False])
def test_a_road_ends_it_only_by_a_house_rule(helps):
    rules = house(lost={"bearings_at_road": True}) if helps else DW
    map = land(routes=[{"kind": "road", "hexes": ["0404", "0403"]}])
    assert Game(ruleset=rules, map=map).move("n", failing(LEFT_45))["lost"] is not helps


@pytest.mark.parametrize("helps", [True, False])
def test_a_guide_ends_it_without_a_roll_only_by_a_house_rule(helps):
    party = strayed(house(lost={"bearings_with_guide": True}) if helps else DW)
    assert party.move("n", failing(LEFT_45), guided_by="guide")["lost"] is not helps


@pytest.mark.parametrize("lost_before", [False, True])
def test_credit_paid_on_a_veer_survives_if_the_same_direction_is_ordered(lost_before):
    party = Game(party=walkers(10), map=land("forest"))
    if lost_before:
        party.do("adjust", reason="Fog", believed_position="0909")
    assert party.move("n", failing(LEFT_45))["progress"] == {"toward": "0404", "paid": 2}
    assert party.player_view["progress"] == {"toward": "0908" if lost_before else "0504", "paid": 2}
    party.do("end-day")
    view = party.move("n")
    assert (view["position"], left(view)) == ("0504", 1)


@both
def test_in_secret_play_no_lost_roll_is_shown_to_the_players(ruleset):
    sides = []
    for dice in failing(LEFT_45), None:
        party = Game(ruleset=ruleset)
        told = party.do("move", dice, direction="n")["player"]
        sides.append((told["summary"], [event | {"at": ""} for event in told["events"]]))
        assert "rolls" not in told
        assert party.player_view["off_course"] is None
    assert sides[0] == sides[1]


@both
def test_in_open_play_the_players_are_told_and_the_characters_march_on(ruleset):
    party = Game(ruleset=ruleset, secrecy="open")
    report = party.do("move", failing(LEFT_45), direction="n")
    assert events(report, "strayed", "player")[0]["consequence"]["side"] == "left"
    assert (party.player_view["off_course"], party.player_view["position"]) == (True, "0504")
    assert party.move()["position"] == "0304"


def test_credit_paid_while_walking_in_circles_is_gone_when_the_party_finds_out():
    party = Game(map={"default_terrain": "swamp"}, party=walkers(15))
    party.do("adjust", reason="Fog", lost=True)
    party.move("n", CIRCLES)
    assert party.player_view["progress"] == {"toward": "0504", "paid": 3}
    party.do("end-day")
    view = party.move("n")
    assert (view["position"], view["progress"]) == ("0505", {"toward": "0504", "paid": 3})


def test_a_party_that_finds_its_bearings_beside_an_unknown_hex_is_not_told_it_is_blocked():
    party = Game(map=None)
    party.move("n", VEER_LEFT, terrain="bog")
    party.do("end-day")
    report = party.do("move", direction="s")
    assert report["referee"]["stopped_by"] == "bearings_regained"
    assert events(report, "way_blocked", "player") == []
    assert party.refused("move", direction="s") == "terrain_needed"
