"""Many hexes and routes changed by one command."""

from dataclasses import fields

import pytest

from hexmarch import limits
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.patches import HexPatch
from tests.support.campaigns import MARCHES, Campaign, undo
from tests.support.laying import CHAPEL, LAID, has
from tests.support.parties import VEER_LEFT, Expedition, events

ROAD = {"kind": "road", "hexes": ["0505", "0504"]}
TRACK = {"kind": "track", "hexes": ["0505", "0506"]}


@pytest.fixture
def party(api):
    return Expedition(api, map=MARCHES | {"routes": [ROAD, TRACK]})


def patch(party, **body):
    return party.do("map", False, method="PATCH", **body)


def block(columns, rows, **hex):
    return {f"{col}.{row}": hex for col in range(100, 100 + columns) for row in range(rows)}


def test_every_field_of_a_hex_can_be_patched():
    assert list(HexPatch.model_fields) == [it.name for it in fields(Hex)]


def test_only_the_fields_given_change_and_null_clears_any(party):
    hexes = {
        "0505": {"name": None, "settlement": None, "notes": "Burnt"},
        "0504": {"features": None},
        "0506": {"name": "Eel Mere"},
    }
    patch(party, hexes=hexes)
    assert party.get("/map")["hexes"] == {
        "0505": {"terrain": "farmland", "notes": "Burnt"},
        "0504": {"terrain": "hills"},
        "0506": {"terrain": "meadow", "name": "Eel Mere"},
    }


def test_a_patch_is_one_event_and_one_undo_and_the_players_learn_nothing(party):
    before, chart = party.get("/map"), party.chart
    hexes = {"0504": {"terrain": "bog"}, "0909": {"terrain": "swamp"}}
    report = patch(party, hexes=hexes, routes=[TRACK | {"id": "1"}], remove_routes=["2"])
    assert [it["summary"] for it in report["referee"]["events"]] == [
        "The referee changes 2 hexes and 2 routes."
    ]
    assert (report["player"]["events"], party.chart) == ([], chart)
    assert party.get("/map")["routes"] == [TRACK | {"id": "1"}]
    assert (undo(party), party.get("/map")) == (None, before)


def test_a_new_route_is_given_a_number_that_no_other_has_had(party):
    report = patch(party, routes=[TRACK, ROAD | {"id": "3"}, TRACK], remove_routes=["2"])
    assert events(report, "world_edited")[0]["new_ids"] == ["4", "5"]
    patch(party, remove_routes=["5"])
    patch(party, routes=[ROAD])
    assert [it["id"] for it in party.get("/map")["routes"]] == ["1", "3", "4", "6"]


@pytest.mark.parametrize(
    ("fault", "pointer"),
    [
        ({"hexes": {"0101": {"name": "A"}, "0102": {"terrain": "lava"}}}, "/hexes/0102/terrain"),
        ({"hexes": {"0102": {"colour": None}}}, "/hexes/0102/colour"),
        ({"hexes": {"0102": {}, "1.2": {}}}, "/hexes"),
        ({"routes": [ROAD, ROAD | {"hexes": ["0101", "0909"]}]}, "/routes/1/hexes/1"),
        ({"routes": [ROAD | {"id": "a"}, TRACK | {"id": "a"}]}, "/routes/1/id"),
        ({"remove_routes": ["1", "ferry"]}, "/remove_routes/1"),
        ({"hexes": {}}, ""),
    ],
)
def test_one_fault_refuses_the_whole_patch_and_is_pointed_at(party, fault, pointer):
    before = party.get("/map")
    reply = party.send("map", False, "PATCH", **{"hexes": {"0505": {"name": "New"}}} | fault)
    assert (reply.status_code, reply.json()["errors"][0]["pointer"]) == (422, pointer)
    assert party.get("/map") == before


def test_a_found_feature_stays_found_when_a_patch_lists_it_again(party):
    party.move("n")
    party.do("search")
    features = [{"name": "Cache", "hidden": True}, {"name": "Old mine", "hidden": True}]
    patch(party, hexes={"0504": {"features": features}})
    party.do("end-day")
    assert events(party.do("search"), "searched", "player")[0]["features"] == ["Cache"]


def test_a_found_feature_stays_found_when_a_key_mends_its_name_and_describes_it(party):
    patch(party, hexes={"0506": {"features": [{"name": "old mill"}]}})
    party.move("s")
    party.move("n")
    mill = {"name": "The Old Mill", "description": "Damp."}
    patch(party, hexes={"0506": {"features": [mill]}}, merge=True)
    assert party.get("/map")["hexes"]["0506"]["features"] == [mill | {"id": "old mill"}]


def test_a_lost_party_meets_the_patched_hex_that_it_truly_enters(party):
    true = party.move("s", VEER_LEFT)["position"]
    before = party.player_view, party.chart
    patch(party, hexes={f"{c:02}{r:02}": {"terrain": "bog"} for c in range(9) for r in range(9)})
    assert (party.player_view, party.chart) == before
    assert true != "0506"
    assert events(party.do("move", direction="s"), "moved")[0]["terrain"] == "bog"


@pytest.mark.parametrize(("patched", "code"), [("0504", "built_on"), ("0909", None)])
def test_a_patch_can_be_undone_until_another_party_has_used_any_of_it(api, patched, code):
    campaign = Campaign(api)
    a, b = campaign.set_out("A"), campaign.set_out("B")
    patch(a, hexes={"0808": {"terrain": "bog"}, patched: {"terrain": "bog"}})
    b.move("n")
    assert undo(a) == code


def test_a_whole_key_has_a_small_reply_and_survives_export(api, party):
    before = party.get("/map")
    reply = party.send("map", False, "PATCH", hexes=block(30, 40, notes="n" * 1000), routes=[ROAD])
    assert (reply.status_code, len(reply.content) < 5000) == (200, True)
    copy = Expedition(api, api.post("/sessions/import", json=party.get("/export")).json())
    assert copy.get("/map") == party.get("/map")
    assert len(copy.get("/map")["hexes"]) == 1202
    assert (undo(copy), copy.get("/map")) == (None, before)


def test_a_patch_may_not_take_a_map_past_its_limit(party):
    full = block(250, limits.MAP_HEXES // 250)
    assert party.refused("map", False, method="PATCH", hexes=full) == "limit_reached"


def test_an_imported_key_is_laid_on_the_map_without_replacing_what_it_does_not_give(api, party):
    file = "Hex,Terrain,Name,Notes\n0505,Town,,Rats\n0504,Devastation,Tor,\n0506,Bog,,"
    key = api.post("/maps/import", content=file).json()["key"]
    assert key["hexes"] == {
        "0505": {"notes": "Rats", "settlement": True},
        "0504": {"name": "Tor"},
        "0506": {"terrain": "bog"},
    }
    patch(party, **key)
    assert party.get("/map")["hexes"] == {
        "0505": MARCHES["hexes"]["0505"] | {"notes": "Rats"},
        "0504": MARCHES["hexes"]["0504"] | {"name": "Tor"},
        "0506": {"terrain": "bog"},
    }
    assert api.post("/maps/import", content="0101 forest").json()["key"] is None


@pytest.mark.parametrize("case", LAID)
def test_a_merge_adds_to_features_and_hides_what_either_side_hides(api, case):
    old, given, wanted = LAID[case]
    party = Expedition(api, map=MARCHES | {"hexes": {"0909": old}})
    patch(party, hexes={"0909": given}, merge=True)
    hex = party.get("/map")["hexes"]["0909"]
    for feature in hex.get("features", []):
        feature.pop("id", None)
    assert hex == {"terrain": None} | wanted


@pytest.mark.parametrize(
    "files",
    [
        ["Hex,Name,Feature\n0506,Wood,Chapel of Rooks"],
        ["Hex,Feature\n0506,Chapel of Rooks"],
        ["Hex,Name,Feature,Hidden\n0506,Rooks Town,Rooks Inn," + it for it in ("", "yes", "")],
    ],
)
def test_an_imported_key_tells_the_players_nothing_that_has_been_hidden(api, files):
    party = Expedition(api, map=MARCHES | {"hexes": {"0506": has(CHAPEL, terrain="meadow")}})
    for file in files:
        patch(party, **api.post("/maps/import", content=file).json()["key"])
    assert "Rooks" not in str(party.do("move", direction="s")["player"])
    assert party.get("/map")["hexes"]["0506"]["features"][0] == CHAPEL


def test_a_merge_may_not_give_a_hex_too_many_features(party):
    full = has(*({"name": f"Hut {n}"} for n in range(limits.HEX_FEATURES)))
    reply = party.send("map", False, "PATCH", hexes={"0504": full}, merge=True)
    assert reply.json()["errors"][0]["pointer"] == "/hexes/0504/features"


def test_a_key_imported_for_a_session_has_its_house_rules_terrains(api):
    party = Expedition(api, ruleset={"patch": {"terrains": {"ashland": {"cost": 3}}}})
    url, file = f"{party.url}/map/import", "Hex,Terrain\n0506,Ashland"
    key = api.post(url, content=file, headers=party.referee).json()["key"]
    assert key["hexes"] == {"0506": {"terrain": "ashland"}}
    assert api.post(url, content=file, headers=party.player).status_code == 403


@pytest.mark.parametrize(("answer", "mark"), [("no", False), ("", True)])
def test_a_key_that_says_no_takes_off_a_settlements_mark(api, party, answer, mark):
    file = f"Hex,Notes,Settlement\n0505,Rats,{answer}"
    patch(party, **api.post("/maps/import", content=file).json()["key"])
    assert party.get("/hexes/0505")["settlement"] is mark
