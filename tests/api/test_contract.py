"""Every operation, called on a real server, answers as the OpenAPI document says."""

import json

import jsonschema_rs
import pytest

from hexmarch.settings import shipped
from tests.support.parties import Expedition, bearer, walkers
from tests.support.rules import band
from tests.support.servers import Server

SPEC = json.loads((shipped("openapi") / "openapi.json").read_bytes())
OPERATIONS = {
    described["operationId"]: (method, path, described)
    for path, methods in SPEC["paths"].items()
    for method, described in methods.items()
}
KEY = bearer("contract-secret")
ROAD = {"kind": "road", "hexes": ["0505", "0605"]}
TABLES = [{"name": "Woods", "rows": [{"text": "An owl"}, {"text": "[[1d4]] foxes"}]}]
WORLD = {"party": walkers(rations=20), "map": {"default_terrain": "meadow"}, "start": "0505"}
BOG = {"terrain": "bog", "poor_visibility": True}
# An operation that is not here needs no body.
BODIES = {
    "travel_points": {"speed": 30, "forced_march": True},
    "hex_cost": {"terrain": "bog", "mounted": True},
    "lost_check": BOG | {"entered_rolls": {"lost": [3], "lost_consequence": [2, 3, 3]}},
    "lost_check_odds": BOG,
    "encounter": BOG | {"force": True, "seed": "contract"},
    "encounter_odds": BOG,
    "encounter_schedule": {"terrain": "bog", "days": 10, "seed": "contract"},
    "exhaustion": {"days": ["forced_march", "travel", "rest"]},
    "push_mount": {
        "ruleset": "dungeon_hours",
        "mount": "light_horse",
        "pace": "breakneck",
        "seed": "contract",
    },
    "weather": {"season": "winter", "seed": "contract"},
    "batch": {"requests": [{"path": "/lost-check/odds", "body": BOG}, {"path": "/nowhere"}]},
    "merge_map": {"map": WORLD["map"], "hexes": {"0505": {"terrain": "bog", "name": "Fen"}}},
    "preview_map": {"map": WORLD["map"]},
    "create_session": WORLD,
    "create_campaign": {"map": WORLD["map"]},
    "add_party": {"party": walkers(), "start": "0505"},
    "split_party": {"members": ["bo"]},
    "player_move": {"direction": "n"},
    "player_travel": {"goal": "0504"},
    "player_note": {"hex": "0504", "note": "Owls"},
    "replace_campaign_token": {"role": "referee", "name": "kit"},
    "put_external_ref": {"external_ref": None},
    "replace_token": {"role": "player"},
    "move": {"direction": "n"},
    "spend": {"travel_points": 2},
    "roll_on_table": {"table": "Woods"},
    "travel": {"goal": "0901"},
    "change_party": {"rations": 3},
    "adjust": {"reason": "A portal", "position": "0909"},
    "reveal": {"hex": "0808"},
    "set_timer": {"name": "Curse", "days": 3},
    "roll_schedule": {"days": 10},
    "put_hex": {"terrain": "bog", "name": "The Sump"},
    "patch_map": {"hexes": {"0504": {"name": None}}, "remove_routes": ["road"]},
    "put_route": {"kind": "track", "hexes": ["0505", "0504"]},
    "put_tables": {"tables": TABLES},
    "put_ruleset": {"ruleset": "dungeon_hours"},
    "find_route": WORLD | {"goal": "0907"},
    "forecast_journey": WORLD | {"goal": "0907", "trials": 10, "seed": "contract"},
    "find_session_route": {"goal": "0907"},
    "forecast_session_journey": {"goal": "0907", "trials": 10, "seed": "contract"},
    "roll_table": {"tables": TABLES, "seed": "contract"},
}
FILES = {
    **dict.fromkeys(["import_map", "import_session_map"], "Hex,Terrain\n0101,bog\n"),
    **dict.fromkeys(["import_tables", "import_session_tables"], "d2,Result\n1,Owl\n2,Fox\n"),
}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("contract"), HEXMARCH_API_KEYS="bot=contract-secret") as it:
        yield it.api


def call(api, name, body=None, goal="0504"):
    """The status of the operation on a party's second day, having checked the reply's shape."""
    method, path, described = OPERATIONS[name]
    session = {
        "seed": "contract",
        "tables": TABLES,
        "party": band({}, {}),
        "players_may_order": True,
    }
    party = Expedition(api, api.post("/sessions", json=WORLD | session, headers=KEY).json())
    campaign = party.view["campaign"]
    party.do("tokens", False, role="referee", name="sam")
    party.do("routes/road", method="PUT", **ROAD)
    party.do("reveal", hex="0504")
    party.do("end-day", stop_for=[])
    made_now = {
        "import_session": lambda: party.get("/export"),
        "import_campaign": lambda: api.get(f"/campaigns/{campaign}/export", headers=KEY).json(),
        "merge_party": lambda: {"session": party.send("split", False, members=["bo"]).json()["id"]},
    }
    if body is None:
        body = made_now[name]() if name in made_now else BODIES.get(name)
    names = {"hex": "0504", "route_id": "road", "ruleset_id": "dolmenwood", "name": "sam"}
    with api.stream(
        method,
        path.format(session_id=party.id, campaign_id=campaign, **names),
        params={"goal": goal} if name == "find_player_route" else None,
        content=FILES.get(name),
        json=body,
        headers=KEY,
    ) as reply:
        check_shape(reply, described["responses"][str(reply.status_code)])
    return reply.status_code


def check_shape(reply, promised):
    if "$ref" in promised:
        promised = SPEC["components"]["responses"][promised["$ref"].rpartition("/")[2]]
    if "content" not in promised:
        assert not reply.read()
        return
    media_type = reply.headers["content-type"].partition(";")[0]
    content = promised["content"][media_type]
    if media_type == "text/event-stream":
        first = next(line for line in reply.iter_lines() if line.startswith("data:"))
        assert json.loads(first.removeprefix("data:"))["number"] == 1
    elif media_type.endswith("json"):
        schema = content["schema"] | {"components": SPEC["components"]}
        jsonschema_rs.Draft202012Validator(schema).validate(json.loads(reply.read()))
    else:
        assert reply.read()


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_good_call_succeeds_as_described(api, name):
    assert call(api, name) in (200, 201, 204)


@pytest.mark.parametrize("name", BODIES)
def test_a_bad_call_is_refused_as_described(api, name):
    assert call(api, name, {"no_such_field": 1}) == 422


def test_a_goal_that_the_players_cannot_reach_is_refused_as_described(api):
    assert call(api, "find_player_route", goal="2020") == 409


def test_the_server_serves_the_committed_document(api):
    assert api.get("/openapi.json").json() == SPEC
