"""Files in, and play with what comes out."""

import pytest

from hexmarch import limits
from tests.support.parties import Expedition, events

HEX_KEY = b"hex,terrain,name\n0505,meadow,Home\n0504,bog,\n0503,glorp,\n"
TEXT_MAPPER = b'0505 grass "Home"\n0504 swamp\n0503 forest\n0505-0503 road\n'
TABLE = b"## Meadows\n\n| d2 | Encounter |\n|---|---|\n| 1 | An owl |\n| 2 | Two owls |\n"


def imported(api, what, content, **query):
    reply = api.post(f"/{what}/import", content=content, params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()


@pytest.mark.parametrize(("content", "format"), [(HEX_KEY, "csv"), (TEXT_MAPPER, "text_mapper")])
def test_an_imported_map_is_played_on_as_it_is(api, content, format):
    reply = imported(api, "maps", content)
    assert reply["format"] == format
    party = Expedition(api, map=reply["map"])
    assert party.do("travel", goal="0504")["referee"]["arrived"]
    assert party.chart["hexes"]["0505"]["name"] == "Home"


def test_an_unknown_terrain_is_reported_and_can_be_named_in_the_query(api):
    reply = imported(api, "maps", HEX_KEY)
    assert reply["unknown_terrain"] == {"glorp": 1}
    assert reply["map"]["hexes"]["0503"]["terrain"] is None
    told = imported(api, "maps", HEX_KEY, terrain=["glorp=swamp", "bog=hills"], layout="odd-q")
    assert told["map"]["layout"] == "odd_q"
    assert [told["map"]["hexes"][id]["terrain"] for id in ("0503", "0504")] == ["swamp", "hills"]


def test_a_sessions_map_can_be_imported_again(api):
    party = Expedition(api, map=imported(api, "maps", TEXT_MAPPER)["map"])
    saved = api.get(f"{party.url}/map", headers=party.referee)
    assert imported(api, "maps", saved.content)["map"] == saved.json()


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "application/json"])
def test_the_content_type_of_a_file_does_not_matter(api, content_type):
    reply = api.post("/maps/import", content=HEX_KEY, headers={"Content-Type": content_type})
    assert reply.json()["format"] == "csv"


def test_imported_tables_are_rolled_on_alone_and_in_a_session(api):
    tables = imported(api, "tables", TABLE)["tables"]
    question = {"tables": tables, "name": tables[0]["name"], "entered_rolls": {"table": [2]}}
    assert api.post("/tables/roll", json=question).json()["text"] == "Two owls"
    night = Expedition(api, tables=tables).do("end-day", {"encounter": [6, 1], "table": [1]})
    assert events(night, "encountered")[0]["encounter"]["what"]["text"] == "An owl"


def test_imported_weather_slows_the_party(api):
    file = b'd2,Weather\n1,Fair\n2,"Heavy snow (I, V, W)"\n'
    reply = imported(api, "tables", file)
    assert reply["usage"][0]["use"] == "weather"
    ask = {"tables": reply["tables"], "season": "winter", "entered_rolls": {"weather": [2]}}
    assert api.post("/weather", json=ask).json()["impeded"]


def test_the_caller_says_what_a_table_is_for(api):
    query = {"use": "game", "when": ["terrain=bog", "season=fall"]}
    (table,) = imported(api, "tables", TABLE, **query)["tables"]
    assert (table["use"], table["when"]) == ("game", {"terrains": ["bog"], "seasons": ["autumn"]})


def test_a_hidden_feature_is_not_announced(api):
    key = b"hex,terrain,feature,hidden\n0505,meadow,,\n0504,meadow,Barrow,yes\n"
    party = Expedition(api, map=imported(api, "maps", key)["map"])
    assert "Barrow" not in str(party.do("move", to="0504")["player"]) + str(party.chart)


def test_warnings_and_the_columns_to_send_come_as_data(api):
    reply = imported(api, "maps", HEX_KEY + b"soon,bog,\n")
    skipped, layout, *_ = details = reply["warning_details"]
    assert skipped["code"] == "rows_skipped"
    assert skipped["place"] == {"line": 5, "column": 1, "sheet": None, "item": None}
    assert (layout["option"], layout["value"]) == ("layout", "odd_q")
    assert reply["warnings"] == [f"{d['detail']} {d['advice'] or ''}".strip() for d in details]
    problem = api.post("/maps/import", content=b"0101,bog\n0102,bog").json()
    assert (problem["option"], problem["value"]) == ("columns", "hex=1,terrain=2")


def test_an_unknown_table_suggests_the_nearest(api):
    tables = [{"name": "Woods", "rows": [{"text": "An owl"}]}]
    reply = api.post("/tables/roll", json={"tables": tables, "name": "Wods"})
    assert reply.status_code == 422
    assert "woods" in reply.json()["detail"].lower()


@pytest.mark.parametrize("path", ["/maps/import", "/tables/import"])
def test_what_cannot_be_read_is_refused(api, path):
    assert api.post(path, content=b"").status_code == 422
    assert api.post(path, content=b"\x1f\x8b\x00broken").status_code == 422
    assert api.post(path, content=HEX_KEY, params={"format": "papyrus"}).status_code == 422
    assert api.post(path, content=HEX_KEY, params={"colour": "red"}).status_code == 422
    assert api.post(path, files={"file": HEX_KEY}).status_code == 415
    assert api.post(path, content=bytes(limits.FILE_BYTES + 1)).status_code == 413
