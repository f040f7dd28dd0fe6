"""Mounts and vehicles stay where they are left."""

import pytest

from hexmarch import limits
from tests.support.core import Game
from tests.support.parties import CIRCLES, VEER_LEFT, walkers
from tests.support.rules import DH, after, house, land


def change(party, **body):
    return after(party.do("party", method="PATCH", **body))


def places(view):
    return [(it["what"], it["hex"]) for it in view["left_behind"]]


@pytest.mark.parametrize(
    ("what", "sheet"),
    [
        ("mounts", {"mounts": [{"kind": "light_horse", "name": "Moth", "hp": 3}]}),
        ("pack_animals", {"pack_animals": 2}),
        ("vehicle", {"vehicle": "cart"}),
    ],
)
def test_what_is_left_stays_in_its_hex_and_is_taken_up_as_it_was(what, sheet):
    party = Game(party=walkers(**sheet))
    before = party.view["party"]
    assert places(party.move("n", leave_behind=[what])) == [(what, "0505")]
    refusal = party.refusal("party", method="PATCH", take_up=[what])
    assert (refusal.code, party.get("/options")["can_take_up"]) == ("not_here", [])
    party.move("s")
    assert party.get("/options")["can_take_up"] == [sheet.get("vehicle", what)]
    view = party.move("s", take_up=[what])
    assert (view["party"], view["left_behind"]) == (before, [])


@pytest.mark.parametrize(
    "cart",
    [{"vehicle": "cart"}, {"take_up": ["cart"]}, {"vehicle": "cart", "take_up": ["vehicle"]}],
)
def test_to_have_the_same_again_where_it_was_left_is_to_take_it_up(cart):
    party = Game(party=walkers(mount="light_horse", vehicle="cart"))
    before = party.view["party"]
    assert len(change(party, mounted=False, vehicle=None)["left_behind"]) == 2
    view = change(party, mounted=True, **cart)
    assert (view["party"], view["left_behind"]) == (before, [])


def test_a_party_that_takes_up_one_vehicle_leaves_its_other():
    party = Game(party=walkers(vehicle="canoe"))
    assert [it["vehicle"] for it in change(party, vehicle="cart")["left_behind"]] == ["canoe"]
    assert (
        party.refused("party", method="PATCH", vehicle="wagon", take_up=["canoe"])
        == "invalid_input"
    )
    report = party.do("party", method="PATCH", take_up=["canoe"])
    assert report["player"]["summary"] == (
        "The party takes up its canoe again. The party leaves its cart at 0505."
    )
    assert [it["vehicle"] for it in after(report)["left_behind"]] == ["cart"]


def test_a_lost_party_misremembers_the_place_until_it_has_its_bearings():
    party = Game(party=walkers(vehicle="cart"))
    party.move("n", VEER_LEFT)
    assert places(change(party, vehicle=None)) == [("vehicle", "0404")]
    assert places(party.player_view) == [("vehicle", "0504")]
    party.do("adjust", reason="A milestone", lost=False)
    assert places(party.player_view) == [("vehicle", "0404")]
    assert change(party, take_up=["cart"])["party"]["vehicle"] == "cart"


def test_going_in_circles_does_not_bring_the_party_back_to_its_cart():
    lost, sure = (Game(party=walkers(vehicle="cart")) for _ in range(2))
    lost.move("n", CIRCLES, leave_behind=["vehicle"])
    sure.move("n", leave_behind=["vehicle"])
    refusals = [it.refusal("party", method="PATCH", take_up=["cart"]) for it in (lost, sure)]
    assert refusals[0].detail == refusals[1].detail
    assert lost.player_view == sure.player_view


@pytest.mark.parametrize(("nights", "exhaustion"), [(0, 1), (1, 1), (2, 0)])
def test_pushed_mounts_need_a_whole_day_to_rest_where_they_are_left(nights, exhaustion):
    party = Game(ruleset=DH, party=walkers(mount="light_horse"))
    party.do("start-day", {"mount_save": [20]}, pace="hurried")
    change(party, mounted=False)
    for _ in range(nights):
        party.do("end-day")
    assert change(party, take_up=["mounts"])["party"]["mount_exhaustion"] == exhaustion


def test_a_boat_still_lies_by_the_water_that_it_landed_from():
    party = Game(map=land("water", {"0504": "hills"}), party=walkers(vehicle="canoe"))
    party.move("n")
    change(party, vehicle=None)
    change(party, take_up=["boat"])
    assert party.refused("move", direction="n") == "terrain_barred"
    assert party.move("s")["position"] == "0505"


def test_what_is_sold_or_stolen_is_given_up_and_so_is_the_oldest_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "LEFT_BEHIND", 2)
    party = Game(party=walkers(vehicle="cart", pack_animals=1, mounted=True))
    change(party, vehicle=None)
    report = party.do("party", method="PATCH", mounted=False, pack_animals=0)
    assert report["player"]["summary"].startswith(
        "The party gives up the cart that it left behind."
    )
    assert places(change(party, give_up=[2])) == [("pack_animals", "0505")]
    assert party.refusal("party", method="PATCH", give_up=[2]).faults[0][0] == "/give_up/0"
    change(party, give_up=[3], vehicle="cart")
    assert [it["number"] for it in change(party, vehicle=None)["left_behind"]] == [4]


def test_a_cart_is_no_boat_and_the_rules_must_still_have_it():
    party = Game(party=walkers(vehicle="cart"))
    change(party, vehicle=None)
    assert party.refused("party", method="PATCH", take_up=["boat"]) == "not_here"
    no_carts = house(vehicles={"cart": None})
    assert party.refused("ruleset", method="PUT", ruleset=no_carts) == "invalid_input"
