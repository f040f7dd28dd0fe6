"""Paying for hexes, by the wild and by routes, and what carries over."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import DH, DW, after, both, house, land, left, northward

ON_TRACK = {"lost": [6]}


def short_of_the_forest(ruleset, **hexes):
    """Three meadows, then 2 points paid toward a 3-point forest at 0501."""
    party = Game(ruleset=ruleset, map=land(hexes={"0501": "forest", **hexes}))
    party.report = party.do("move", path=["0504", "0503", "0502", "0501"])
    return party


@both
@pytest.mark.parametrize(("terrain", "cost"), [("meadow", 2), ("forest", 3), ("swamp", 4)])
def test_a_hex_costs_what_its_class_does(ruleset, terrain, cost):
    view = Game(ruleset=ruleset, map=land(hexes={"0504": terrain})).move()
    assert (view["position"], left(view)) == ("0504", 8 - cost)


@pytest.mark.parametrize(
    ("layout", "start", "around"),
    [
        ("even_q", "0505", "n 0504 ne 0604 se 0605 s 0506 sw 0405 nw 0404"),
        ("even_q", "0605", "n 0604 ne 0705 se 0706 s 0606 sw 0506 nw 0505"),
        ("odd_q", "0505", "n 0504 ne 0605 se 0606 s 0506 sw 0406 nw 0405"),
        ("odd_q", "0605", "n 0604 ne 0704 se 0705 s 0606 sw 0505 nw 0504"),
        ("even_r", "0505", "ne 0504 e 0605 se 0506 sw 0406 w 0405 nw 0404"),
        ("even_r", "0506", "ne 0605 e 0606 se 0607 sw 0507 w 0406 nw 0505"),
        ("odd_r", "0505", "ne 0604 e 0605 se 0606 sw 0506 w 0405 nw 0504"),
        ("odd_r", "0506", "ne 0505 e 0606 se 0507 sw 0407 w 0406 nw 0405"),
    ],
)
def test_neighbours_depend_on_which_columns_or_rows_are_offset(layout, start, around):
    party, words = Game(map=land(layout=layout), start=start), around.split()
    for direction, hex in zip(words[::2], words[1::2], strict=True):
        view = party.move(direction)
        assert (view["position"], left(view)) == (hex, 6)
        party.do("undo")


@both
@pytest.mark.parametrize(
    "order", [{"to": "0503"}, {"to": "0606"}, {"to": "0505"}, {"path": ["0504", "0502"]}]
)
def test_a_move_to_a_hex_that_is_not_adjacent_is_refused(ruleset, order):
    assert Game(ruleset=ruleset).refused("move", **order) == "not_adjacent"


def test_a_path_may_cross_into_negative_hexes():
    party = Game(start="0000")
    assert after(party.do("move", path=["0.-1", {"col": 0, "row": -2}]))["position"] == "0.-2"


def test_without_a_map_a_move_gives_its_terrain_which_is_remembered():
    party = Game(map=None, start=None)
    assert party.refused("move", direction="n") == "terrain_needed"
    assert party.move(terrain="bog")["position"] == "5049"
    assert left(party.move("s")) == 3
    assert left(party.move(terrain="meadow")) == 0


@both
def test_short_of_points_the_party_pays_what_it_has_and_owes_the_rest(ruleset):
    party = short_of_the_forest(ruleset)
    report = party.report["referee"]
    assert (report["arrived"], report["stopped_by"]) == (False, "no_points_left")
    assert (party.view["position"], left(party.view)) == ("0502", 0)
    assert after(party.do("end-day"))["progress"] == {"toward": "0501", "paid": 2}
    view = party.move()
    assert (view["position"], left(view), view["progress"]) == ("0501", 7, None)


@both
def test_credit_builds_over_days_and_survives_rest(ruleset):
    party = Game(ruleset=ruleset, party=walkers(5), map=land("swamp"))
    for paid in 1, 2, 3:
        assert party.move()["progress"] == {"toward": "0504", "paid": paid}
        party.do("rest")
    assert party.move()["position"] == "0504"


def test_a_house_rule_lets_credit_lapse_on_a_rest_day():
    party = short_of_the_forest(house(points={"credit_survives_rest": False}))
    assert after(party.do("end-day"))["progress"]["paid"] == 2
    assert after(party.do("rest"))["progress"] is None


def test_in_dolmenwood_credit_toward_one_hex_does_not_buy_another():
    party = short_of_the_forest(DW, **{"0601": "forest"})
    party.do("end-day")
    assert left(party.move("ne")) == 5
    assert left(party.move("nw")) == 2


def test_in_dungeon_hours_credit_goes_toward_whichever_hex_is_next():
    party = short_of_the_forest(DH, **{"0601": "swamp"})
    party.do("end-day")
    assert left(party.move("ne")) == 6


@pytest.mark.parametrize(("ruleset", "banked"), [(DW, 0), (DH, 2)])
def test_in_dungeon_hours_points_too_few_for_any_neighbour_are_credit(ruleset, banked):
    party = Game(ruleset=ruleset, map=land("forest"))
    party.do("move", path=["0504", "0503"])
    party.do("end-day")
    assert left(party.move("se")) == 5 + banked


def test_points_that_could_have_bought_a_neighbour_are_not_credit():
    party = Game(ruleset=DH, map=land("forest", {"0502": "meadow"}))
    party.do("move", path=["0504", "0503"])
    assert after(party.do("end-day"))["progress"] is None


@pytest.mark.parametrize(
    ("ruleset", "kind", "cost"),
    [
        (DW, "road", 2),
        (DW, "path", 2),
        (DW, "track", 2),
        (DH, "road", 2),
        (DH, "path", 2),
        (DH, "track", 3),
    ],
)
def test_a_move_takes_the_maps_route_in_either_direction(ruleset, kind, cost):
    party = Game(ruleset=ruleset, map=land("swamp", routes=[northward(kind)]))
    assert left(party.move("n", ON_TRACK)) == 8 - cost
    assert left(party.move("s", ON_TRACK)) == 8 - 2 * cost


def test_a_track_is_taken_even_where_the_wild_is_cheaper_unless_the_wild_is_asked_for():
    party = Game(ruleset=DH, map=land("open_forest", routes=[northward("track")]))
    report = party.do("move", {"lost": [6]}, direction="n")
    assert [(it["route"], it["cost"]) for it in events(report, "moved")] == [("track", 3)]
    assert events(report, "lost_checked")[0]["chance"] == {"x": 1, "sides": 6}
    assert left(party.move(route="wild")) == 3
    party = Game(map=land("swamp", routes=[northward()]))
    assert left(party.move(route="wild")) == 4


@both
def test_a_route_costs_by_its_miles_or_if_overgrown_as_the_wild(ruleset):
    measured = land("swamp", routes=[northward(hexes=2, miles=[2, 10])])
    party = Game(ruleset=ruleset, map=measured)
    assert [left(party.move()), left(party.move())] == [7, 4]
    overgrown = land("swamp", routes=[northward(overgrown=True)])
    assert left(Game(ruleset=ruleset, map=overgrown).move()) == 4


@both
@pytest.mark.parametrize(
    ("burden", "name", "terrain", "why"),
    [
        ({"mounted": True}, "mounts", "swamp", "Animals"),
        ({"pack_animals": 1}, "pack_animals", "swamp", "Animals"),
        ({"vehicle": "cart"}, "vehicle", "forest", "Vehicles"),
    ],
)
def test_barred_terrain_is_refused_with_the_reason_until_the_burden_is_left(
    ruleset, burden, name, terrain, why
):
    party = Game(ruleset=ruleset, party=walkers(**burden), map=land(terrain))
    assert party.refused("move", direction="n") == "terrain_barred"
    assert why in party.refusal("move", direction="n").detail
    assert party.move(leave_behind=[name])["position"] == "0504"


@both
def test_mounts_and_vehicles_go_anywhere_by_road(ruleset):
    sheet = walkers(mounted=True, vehicle="cart")
    party = Game(ruleset=ruleset, party=sheet, map=land("swamp", routes=[northward()]))
    assert left(party.move()) == 4


@both
def test_the_first_led_step_rescales_the_day_before_it_is_paid_for(ruleset):
    map = land(hexes={"0503": "forest", "0502": "forest"})
    party = Game(ruleset=ruleset, party=walkers(35, mounted=True), map=map)
    party.do("start-day", forced_march=True)
    assert left(party.move()) == 10
    assert left(party.move()) == 10 * 7 // 8 - 3
    assert left(party.move()) == 2
    assert left(party.move()) == 0
    party.do("end-day")
    assert left(after(party.do("start-day"))) == 8


@both
@pytest.mark.parametrize("sheet", [walkers(60, mounted=True), walkers(40, pack_animals=3)])
def test_leading_never_speeds_a_party_up_nor_slows_one_already_walking(ruleset, sheet):
    assert left(Game(ruleset=ruleset, party=sheet, map=land("forest")).move()) == 5


def test_a_house_rule_lets_led_mounts_keep_their_pace():
    rules, sheet = house(points={"leading_slows": False}), walkers(20, mounted=True)
    assert left(Game(ruleset=rules, party=sheet, map=land("forest")).move()) == 5


@both
def test_a_hex_may_give_its_own_cost_chances_and_limits(ruleset):
    own = {"terrain": "hills", "cost": 5, "lost_chance": 4, "encounter_chance": 5}
    hexes = {
        "0505": own,
        "0504": own,
        "0604": {"terrain": "hills", "mounts": "barred"},
        "0404": {"impassable": True},
    }
    party = Game(ruleset=ruleset, party=walkers(mounted=True), map=land(hexes=hexes))
    assert party.refused("move", direction="ne") == "terrain_barred"
    assert party.refused("move", direction="nw") == "terrain_barred"
    report = party.do("move", direction="n")
    assert left(after(report)) == 3
    assert events(report, "lost_checked")[0]["chance"]["x"] == 4
    assert events(report, "encounter_checked")[0]["chance"]["x"] == 5


@both
def test_water_needs_a_boat_which_may_land_but_not_go_overland(ruleset):
    party = Game(ruleset=ruleset, map=land(hexes={"0504": "water"}))
    assert party.refused("move", direction="n") == "terrain_barred"
    party.do("party", method="PATCH", vehicle="canoe")
    assert [left(party.move()), left(party.move())] == [10, 8]
    assert party.refused("move", direction="n") == "terrain_barred"
    assert party.move(leave_behind=["boat"])["position"] == "0502"


@both
def test_a_boat_pays_2_down_a_river_and_3_up_it_and_cannot_get_lost(ruleset):
    map = land("swamp", routes=[northward("river")])
    party = Game(ruleset=ruleset, party=walkers(vehicle="rowing_boat"), map=map)
    down, up = (party.move(way, {"lost": [1]}) for way in "ns")
    assert (left(down), left(up), up["lost"]) == (6, 3, False)


@both
def test_a_party_on_foot_pays_for_the_land_beside_a_river(ruleset):
    party = Game(ruleset=ruleset, map=land("swamp", routes=[northward("river")]))
    assert left(party.move()) == 4


def test_a_path_barred_further_on_does_not_tell_the_players_what_lies_there():
    land = {"default_terrain": "meadow", "hexes": {"0503": {"terrain": "swamp"}}}
    riders = Game(map=land, party=walkers(mounted=True))
    refusal = riders.refusal("move", path=["0504", "0503"])
    assert refusal.code == "terrain_barred"
    assert "swamp" not in refusal.detail
    assert "0503: Animals cannot enter swamp" in refusal.referee_detail
