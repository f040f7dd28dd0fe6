"""Guides, rivers and landmarks spare the party its lost check, whoever gives the order."""

import pytest

from tests.support.campaigns import merge, split
from tests.support.core import Game
from tests.support.parties import Expedition, walkers
from tests.support.rules import band, land, northward, purposes


def was_checked(party):
    return any(it["type"] == "lost_checked" for it in party.get("/events")["events"])


def test_a_standing_guide_holds_for_every_order_and_forecast(api):
    party = Expedition(api, party=walkers(guide=True), players_may_order=True)
    assert party.player_view["party"]["guide"]
    assert party.do("forecast", False, goal="0520", trials=50)["lost_probability"] == 0
    party.order("move", direction="n").raise_for_status()
    party.do("travel", goal="0510", stop_for=[])
    assert not was_checked(party)
    party.do("party", method="PATCH", guide=False)
    party.do("travel", goal="0515", stop_for=[])
    assert was_checked(party)


@pytest.mark.parametrize("goes", [False, True])
def test_a_guide_goes_with_one_half_of_a_split(api, goes):
    party = Expedition(api, party=band({}, {}, guide=True))
    scouts = split(party, "bo", guide=goes)
    assert [it.view["party"]["guide"] for it in (party, scouts)] == [not goes, goes]
    merge(party, scouts)
    assert party.view["party"]["guide"]


@pytest.mark.parametrize(("order", "checks"), [({}, False), ({"route": "wild"}, True)])
def test_a_step_between_hexes_that_a_river_joins_follows_it_unless_told_not_to(order, checks):
    report = Game(map=land(routes=[northward("river")])).do("move", direction="n", **order)
    assert ("lost" in purposes(report)) == checks
    assert ("follows the river" in report["player"]["summary"]) != checks


@pytest.mark.parametrize(
    ("goal", "is_mapped", "weather", "checks"),
    [
        ("0502", True, {}, False),
        ("0501", True, {}, True),
        ("0502", False, {}, True),
        ("0502", True, {"poor_visibility": True}, True),
    ],
    ids=["near", "far", "not on their map", "in fog"],
)
def test_players_steer_by_a_landmark_that_is_their_goal(api, goal, is_mapped, weather, checks):
    tower = {"terrain": "meadow", "landmark": True}
    party = Expedition(api, map=land(hexes={goal: tower}), players_may_order=True)
    if is_mapped:
        party.do("reveal", hex=goal)
    party.do("start-day", weather=weather)
    path = [id for id in ("0504", "0503", "0502", "0501") if id >= goal]
    party.order("move", path=path).raise_for_status()
    assert was_checked(party) == checks


def test_players_who_take_up_a_journey_keep_the_referees_orders(api):
    party = Expedition(api, players_may_order=True, party=walkers(10))
    for row in range(6, 12):
        party.do("reveal", hex=f"05{row:02}")
    orders = {"guided_by": "guide", "forced_march": True, "max_days": 1, "stop_for": []}
    party.do("travel", goal="0511", **orders)
    party.order("travel").raise_for_status()
    assert party.view["journey"].items() >= orders.items()
    assert (party.view["day"], was_checked(party)) == (3, False)


def test_players_who_take_up_a_journey_stop_at_an_encounter_whatever_its_orders(api):
    party = Expedition(api, players_may_order=True, party=walkers(10))
    for row in range(6, 40):
        party.do("reveal", hex=f"05{row:02}")
    party.do("travel", goal="0539", guided_by="guide", max_days=1, stop_for=[])
    report = party.order("travel", max_days=30).json()
    assert [it["type"] for it in report["events"]].count("encounter") == 1
    assert report["session"]["waiting_for_referee"]
