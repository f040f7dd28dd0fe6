"""Routes, forecasts, pictures and new rules need only a stored map's index and a few tiles."""

from random import Random

import pytest

from hexmarch import limits
from hexmarch.atlas.grid import col_row, hex_id
from hexmarch.store.sessions.entries import LandSource
from tests.support.campaigns import Campaign, undo
from tests.support.maps import random_map, random_route
from tests.support.parties import Expedition, usual_session
from tests.support.workers import without_workers

ENDS = {"start": "0505", "goal": "5250"}
ELFWOOD = {"patch": {"terrains": {"elfwood": {"class": "light"}}}}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


@pytest.fixture(scope="module")
def land():
    random = Random(3)
    land = random_map(random, "even_q", range(55))
    land["routes"] = [random_route(random, "even_q", hex_id(n, n)) for n in range(2, 55, 3)]
    land["hexes"] |= {id: {"terrain": "meadow"} for id in ENDS.values()}
    return land


@pytest.fixture
def party(client, land, monkeypatch):
    party, read = Expedition(client, map=land), LandSource.read

    def read_all_but_the_map(source, layer, key):
        assert layer != "map"
        return read(source, layer, key)

    monkeypatch.setattr(LandSource, "read", read_all_but_the_map)
    return party


def on_a_map(api, path, land, **body):
    setup = {"party": usual_session()["party"]}
    return api.post(path, json=setup | ENDS | {"map": land} | body).raise_for_status().json()


def test_a_far_route_follows_the_edits_to_its_map(client, party, land):
    first = party.do("route", False, goal=ENDS["goal"])
    assert first["path"] == on_a_map(client, "/route", land)["path"]
    wall, lane = first["path"][30], {"kind": "road", "hexes": first["path"][5:12]}
    party.do(f"hexes/{wall}", False, method="PUT", terrain="bog", impassable=True)
    party.do("routes/lane", False, method="PUT", **lane)
    hexes = land["hexes"] | {wall: {"terrain": "bog", "impassable": True}}
    edited = land | {"hexes": hexes, "routes": [*land["routes"], lane]}
    second = party.do("route", False, goal=ENDS["goal"])
    assert second["path"] == on_a_map(client, "/route", edited)["path"]
    assert wall not in second["path"]
    party.do("undo", False)
    party.do("undo", False)
    assert party.do("route", False, goal=ENDS["goal"]) == first


@pytest.mark.parametrize("seconds", [0, 60], ids=["read in a worker", "read in the server"])
def test_a_forecast_is_that_of_the_whole_map(client, party, land, monkeypatch, seconds):
    monkeypatch.setattr(limits, "QUICK_SECONDS", seconds)
    ask = {"goal": ENDS["goal"], "trials": 5, "seed": "owl"}
    assert party.do("forecast", False, **ask) == on_a_map(client, "/forecast", land, **ask)


@pytest.mark.parametrize("seconds", [0, 60], ids=["read in a worker", "read in the server"])
def test_a_crop_ends_a_hex_past_the_map_and_its_edits(client, party, monkeypatch, seconds):
    monkeypatch.setattr(limits, "QUICK_SECONDS", seconds)
    party.do("hexes/-3.5", False, method="PUT", terrain="bog", name="The Sump")
    svg = client.get(f"{party.url}/map.svg", headers=party.referee).raise_for_status().text
    shown = [col_row(it.partition('"')[0]) for it in svg.split('data-hex="')[1:]]
    assert (min(shown), max(shown)) == ((-4, -1), (17, 17))
    assert "-3.5 The Sump: bog" in svg
    assert "-3.6: fog" in svg


def test_new_rules_are_checked_without_the_whole_map(party):
    party.do("ruleset", False, method="PUT", ruleset="dungeon_hours")
    assert party.get("/ruleset")["id"] == "dungeon_hours"


def test_new_rules_need_a_terrain_only_while_a_hex_has_it(client):
    hexes = {"0505": {"terrain": "bog"}, "4040": {"terrain": "elfwood"}}
    party = Expedition(client, ruleset=ELFWOOD, map={"hexes": hexes})
    refused = party.send("ruleset", False, "PUT", ruleset="dolmenwood").json()
    assert refused["referee_detail"].startswith("/map/hexes/4040/terrain")
    party.do("hexes/4040", False, method="PUT", terrain="bog")
    party.do("ruleset", False, method="PUT", ruleset="dolmenwood")


def test_undo_does_not_uncover_a_terrain_that_another_partys_rules_lack(client):
    hexes = {"0505": {"terrain": "bog"}, "0506": {"terrain": "elfwood"}}
    campaign = Campaign(client, ruleset=ELFWOOD, map={"hexes": hexes})
    owls, lanterns = campaign.set_out("Owls"), campaign.set_out("Lanterns")
    owls.do("hexes/0506", False, method="PUT", terrain="bog")
    lanterns.do("ruleset", False, method="PUT", ruleset="dolmenwood")
    assert undo(owls) == "built_on"
    assert owls.do("route", False, goal="0506")["travel_points"] == 3
    assert [undo(lanterns), undo(owls)] == [None, None]
    assert owls.do("route", False, goal="0506")["travel_points"] == 2
