"""A session's maps as pictures."""

import json
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.parties import VEER_LEFT, Expedition, walkers

EXAMPLE = json.loads((Path(__file__).parents[2] / "examples/map.json").read_text())
HOSTILE = '<script>alert(1)</script>"&]]>\x01\ufffe'


@pytest.fixture(scope="module")
def lost(api):
    party = Expedition(api, map=EXAMPLE)
    party.move("sw", VEER_LEFT)
    assert party.view["lost"]
    return party


def picture(party, path, **query):
    reply = party.api.get(party.url + path, params=query, headers=party.referee)
    assert reply.status_code == 200, reply.text
    return reply


def words(party, path, **query):
    return " ".join(ElementTree.fromstring(picture(party, path, **query).content).itertext())


def test_the_players_picture_shows_only_what_they_have_seen(lost):
    referees, players = words(lost, "/map.svg"), words(lost, "/player/map.svg")
    assert "Oxcombe" in referees
    assert "Oxcombe" in players
    assert "Eelwick" in referees
    assert "Eelwick" not in players


def test_the_players_picture_is_the_same_whoever_asks(api, lost):
    token = lost.created["player_token"]
    by_url = api.get(f"{lost.url}/player/map.svg", params={"token": token, "cache_buster": "7"})
    assert by_url.content == picture(lost, "/player/map.svg").content
    assert by_url.headers["cache-control"] == "no-store"
    assert by_url.headers["content-type"] == "image/svg+xml"
    assert "default-src 'none'" in by_url.headers["content-security-policy"]


@pytest.mark.parametrize("path", ["/map.svg", "/map.png", "/player/map.svg", "/player/map.png"])
def test_the_referees_token_does_not_work_in_a_url(api, lost, path):
    reply = api.get(lost.url + path, params={"token": lost.created["referee_token"]})
    assert reply.status_code == 401


@pytest.mark.parametrize("path", ["/map.png", "/player/map.png"])
def test_a_png_is_large_enough_to_read(lost, path):
    reply = picture(lost, path, radius=1)
    assert reply.headers["content-type"] == "image/png"
    assert reply.content.startswith(b"\x89PNG")
    assert min(struct.unpack(">II", reply.content[16:24])) > 300


def test_a_crop_leaves_out_what_is_far_from_the_party(lost):
    near = words(lost, "/map.svg", radius=1)
    assert "Oxcombe" in near
    assert "Eelwick" not in near


@pytest.mark.parametrize("radius", ["0", "21", "near"])
def test_a_crop_has_bounds(api, lost, radius):
    reply = api.get(f"{lost.url}/map.svg", params={"radius": radius}, headers=lost.referee)
    assert reply.status_code == 422


@pytest.mark.parametrize("whose", ["", "/player"])
def test_hostile_names_stay_text(api, whose):
    hex = {"terrain": "bog", "name": HOSTILE, "features": [{"name": HOSTILE}]}
    party = Expedition(api, map={"hexes": {"0505": hex}}, party=walkers(name=HOSTILE))
    drawing = ElementTree.fromstring(picture(party, f"{whose}/map.svg").content)
    assert "<script>" in "".join(drawing.itertext())
    assert not [node for node in drawing.iter() if node.tag.endswith("script")]
    assert picture(party, f"{whose}/map.png").content.startswith(b"\x89PNG")


def test_a_party_with_no_map_and_no_mapping_supplies_has_pictures(api):
    party = Expedition(api, map=None, party=walkers(name="Moths", mapping_supplies=False))
    party.move("n", VEER_LEFT, terrain="bog")
    assert "Moths" in words(party, "/map.svg")
    assert "Moths" in words(party, "/player/map.svg")


def tooltips(party, url):
    reply = party.api.get(url, headers=party.referee).raise_for_status()
    hexes = ElementTree.fromstring(reply.content).iterfind(".//*[@data-hex]")
    return {hex.get("data-hex"): "".join(hex.itertext()) for hex in hexes}


def seen_on(party, url):
    return {id for id, told in tooltips(party, url).items() if "seen or told of" in told}


def unvisited(party):
    return {id for id, hex in party.chart["hexes"].items() if not hex["visited"]}


def test_every_picture_marks_what_a_climb_showed_until_it_is_undone(api):
    party = Expedition(api, map=EXAMPLE, start="0604")
    owners = party.url, f"/campaigns/{party.campaign_id}"
    urls = [f"{owner}{whose}/map.svg" for owner in owners for whose in ("", "/player")]
    party.do("look")
    party.do("share")
    assert len(seen := unvisited(party)) == 7
    assert [seen_on(party, url) for url in urls] == [seen] * 4
    assert tooltips(party, urls[1])["0601"] == "0601: fog, landmark, seen or told of"
    party.do("undo", False)
    party.do("undo", False)
    assert [seen_on(party, url) for url in urls] == [set()] * 4


def test_the_referee_has_what_a_lost_party_saw_at_its_true_place(api):
    party = Expedition(api, sight=1)
    party.move("n", VEER_LEFT)
    assert party.move("n")["lost"]
    assert seen_on(party, f"{party.url}/player/map.svg") == unvisited(party)
    truly = seen_on(party, f"{party.url}/map.svg")
    assert truly == seen_on(party, f"/campaigns/{party.campaign_id}/map.svg") != unvisited(party)
    party.do("adjust", lost=False, reason="A shepherd")
    assert truly == unvisited(party)


def test_a_party_that_splits_off_keeps_what_was_walked_and_sees_for_itself(api):
    members = [{"id": name, "name": name, "speed": 40} for name in ("ada", "bo")]
    party = Expedition(api, sight=1, party={"members": members})
    party.move("n")
    made = party.send("split", False, members=["bo"]).raise_for_status().json()
    scouts = Expedition(api, party.created | made | {"id": made["session"]["id"]})
    scouts.move("n")
    assert tooltips(scouts, f"{scouts.url}/map.svg")["0505"] == "0505: meadow, cost 2"
    assert "0502" in seen_on(scouts, f"{scouts.url}/map.svg")
    assert "0502" not in seen_on(party, f"{party.url}/map.svg?radius=3")
    assert "0502" in seen_on(party, f"/campaigns/{party.campaign_id}/map.svg")


def test_seen_country_does_not_widen_the_referees_picture(api):
    blind, keen = (Expedition(api, sight=sight) for sight in (0, 6))
    assert (
        tooltips(blind, f"{blind.url}/map.svg").keys()
        == tooltips(keen, f"{keen.url}/map.svg").keys()
    )
