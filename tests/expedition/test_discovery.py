"""What is seen on the way, what a search finds, and what comes onto the players' map."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import after, both, land, left, northward, purposes, x_in

FEATURES = [
    {"name": "Inn", "roadside": True},
    {"name": "Tower"},
    {"name": "Cave", "hidden": True},
    {"name": "Cache", "hidden": True, "roadside": True},
]


def near_features(ruleset, features=FEATURES, routes=(), **session):
    map = land(hexes={"0504": {"terrain": "forest", "features": features}}, routes=routes)
    return Game(ruleset=ruleset, map=map, **session)


def found(report):
    return events(report, "searched")[0]["features"]


@both
def test_entering_a_hex_shows_its_unhidden_features_free(ruleset):
    report = near_features(ruleset).do("move", direction="n")
    assert events(report, "entered", "player")[0]["features"] == ["Inn", "Tower"]
    assert left(after(report)) == 5
    assert "Tower" in report["player"]["summary"]


@both
@pytest.mark.parametrize("kind", ["road", "path", "track"])
def test_from_a_route_only_roadside_features_are_seen(ruleset, kind):
    party = near_features(ruleset, routes=[northward(kind)])
    party.move("n", {"lost": [6]})
    assert party.chart["hexes"]["0504"]["features"] == ["Inn"]


@both
def test_a_search_costs_the_terrains_points_on_a_road_too_and_shows_the_rest(ruleset):
    party = near_features(ruleset, routes=[northward()])
    party.move()
    report = party.do("search")
    assert (found(report), left(after(report))) == (["Tower", "Cave", "Cache"], 3)
    assert "Cave" in report["referee"]["summary"]
    assert "lost" not in purposes(report)


@both
def test_a_features_own_chance_is_rolled_at_each_paid_search(ruleset):
    barrow = [{"name": "Barrow", "hidden": True, "chance": x_in(2, 6)}]
    party = near_features(ruleset, barrow, start="0504")
    missed, hit = (party.do("search", {"search": [face]}) for face in (3, 2))
    assert (found(missed), found(hit), left(after(hit))) == ([], ["Barrow"], 2)


@both
def test_what_has_been_found_stays_found(ruleset):
    party = near_features(ruleset, routes=[northward()], start="0504")
    party.do("search")
    party.move("s")
    back = party.do("move", direction="n")
    assert events(back, "moved")[0]["features"] == ["Inn", "Tower", "Cave", "Cache"]


@both
def test_a_part_paid_search_carries_over(ruleset):
    party = near_features(ruleset, start="0504", party=walkers(10))
    begun = party.do("search")
    assert (found(begun), after(begun)["search_paid"]) == ([], 2)
    assert party.refused("search") == "no_points_left"
    party.do("end-day")
    done = party.do("search")
    assert (found(done), left(after(done))) == (["Cave", "Cache"], 1)


def test_a_part_paid_search_is_given_up_on_leaving_the_hex():
    party = near_features("dolmenwood", start="0504", party=walkers(10))
    party.do("search")
    party.do("end-day")
    assert party.move("s")["search_paid"] == 0


@both
@pytest.mark.parametrize(("supplies", "mapped"), [(True, {"0505", "0504", "0503"}), (False, set())])
def test_with_supplies_the_party_maps_its_start_and_each_hex_it_passes(ruleset, supplies, mapped):
    party = Game(ruleset=ruleset, party=walkers(mapping_supplies=supplies))
    party.do("move", path=["0504", "0503"])
    assert party.chart["hexes"].keys() == mapped
