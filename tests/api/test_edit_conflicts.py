"""An edit that says what it `was` is stopped if it would overwrite another's."""

import pytest

from tests.support.parties import Expedition

LAND = {
    "default_terrain": "meadow",
    "hexes": {"0505": {"terrain": "meadow", "features": [{"name": "Well"}]}},
    "routes": [{"kind": "road", "hexes": ["0505", "0504"]}],
}
TRACK = {"id": "1", "kind": "track", "hexes": ["0505", "0506"]}


def tables(text):
    return {"tables": [{"name": "Talk", "rows": [{"text": text}]}]}


def rules(miles):
    return {"ruleset": {"extends": "dolmenwood", "patch": {"points": {"hex_miles": miles}}}}


EDITS = {
    "hex": ("PATCH", "hexes/0505", {"notes": "Theirs"}, {"notes": "Mine"}),
    "whole hex": ("PUT", "hexes/0505", {"notes": "Theirs"}, {"notes": "Mine"}),
    "features": ("PATCH", "hexes/0505", {"features": []}, {"features": [{"name": "Pit"}]}),
    "map": ("PATCH", "map", *({"hexes": {"0505": {"terrain": it}}} for it in ("hills", "bog"))),
    "routes": ("PATCH", "map", {"routes": [TRACK]}, {"remove_routes": ["1"]}),
    "tables": ("PUT", "tables", tables("Theirs"), tables("Mine")),
    "rules": ("PUT", "ruleset", rules(3), rules(12)),
}


def edit(party, method, path, status=200, **body):
    reply = party.api.request(method, f"{party.url}/{path}", json=body, headers=party.referee)
    assert reply.status_code == status, reply.text
    return reply.json()


@pytest.fixture
def ours(api):
    return Expedition(api, map=LAND, start="0505", tables=tables("Old")["tables"])


@pytest.mark.parametrize(("method", "path", "theirs", "mine"), EDITS.values(), ids=EDITS)
def test_an_edit_over_another_party_s_is_stopped_until_it_is_read(
    api, ours, method, path, theirs, mine
):
    ours.do("party", method="PATCH", join=[{"name": "Scout", "speed": 40}])
    other = Expedition(api, ours.created | edit(ours, "POST", "split", 201, members=["Scout"]))
    was = ours.get(f"/{path}")
    ours.do("end-day")
    edit(other, method, path, was=was, **theirs)
    now = ours.get(f"/{path}")
    assert edit(ours, method, path, 409, was=was, **mine)["code"] == "edit_conflict"
    assert ours.get(f"/{path}") == now
    edit(ours, method, path, was=now, **mine)
    assert ours.get(f"/{path}") != now


def test_only_what_was_read_is_compared_and_the_refusal_names_it(ours):
    edit(ours, "PATCH", "hexes/0505", name="Oxcombe")
    edit(ours, "PATCH", "hexes/0505", notes="Inn", was={"notes": None})
    was = {"hexes": {"0505": {"terrain": "meadow", "notes": None}, "0909": None}}
    reply = edit(ours, "PATCH", "map", 409, hexes={"0909": {"terrain": "bog"}}, was=was)
    assert reply["referee_detail"] == "Changed: /hexes/0505/notes."


def test_what_another_has_added_to_a_part_that_would_be_replaced_is_a_change(ours):
    was = ours.get("/ruleset")
    edit(ours, "PUT", "ruleset", ruleset={"patch": {"terrains": {"glacier": {"cost": 6}}}})
    reply = edit(ours, "PUT", "ruleset", 409, was=was, **rules(3))
    assert reply["referee_detail"] == "Changed: /terrains/glacier."
    edit(ours, "PATCH", "hexes/0505", data={"mine": 1, "theirs": 2})
    edit(ours, "PATCH", "hexes/0505", 409, data={"mine": 3}, was={"data": {"mine": 1}})


def test_a_route_is_compared_alone(ours):
    [road] = ours.get("/map")["routes"]
    edit(ours, "PUT", "routes/2", was={}, **TRACK)
    edit(ours, "PUT", "routes/2", 409, was={}, **TRACK)
    edit(ours, "PUT", "routes/1", was=road, **road, name="The King's Way")
    edit(ours, "PUT", "routes/1", 409, was=road, **TRACK)
    reply = edit(ours, "PATCH", "map", 409, remove_routes=["1"], was={"routes": {"1": road}})
    assert reply["referee_detail"] == "Changed: /routes/1/name."
    was = {"routes": {"2": TRACK | {"id": "2"}, "3": None}}
    edit(ours, "PATCH", "map", remove_routes=["2"], was=was)
    assert ours.get("/map")["routes"] == [road | {"name": "The King's Way"}]


def test_an_undo_is_a_change_too(ours):
    edit(ours, "PATCH", "hexes/0505", notes="Inn")
    ours.do("undo")
    stale = {"notes": "Inn, mules", "was": {"notes": "Inn"}}
    assert edit(ours, "PATCH", "hexes/0505", 409, **stale)["code"] == "edit_conflict"


@pytest.mark.parametrize("hexes", [{"nowhere": {"name": "X"}}, ["0505"], 7])
def test_a_was_that_the_map_never_gave_is_refused(ours, hexes):
    edit(ours, "PATCH", "map", 422, remove_routes=["1"], was={"hexes": hexes})
