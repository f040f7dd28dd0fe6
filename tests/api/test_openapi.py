"""The committed OpenAPI document is up to date, fit for generators, and true of the server."""

import json
import re
import subprocess
import sys

import jsonschema_rs
import pytest

from hexmarch.settings import shipped
from tests.support.campaigns import split
from tests.support.parties import Expedition
from tests.support.rules import band

FILE = shipped("openapi") / "openapi.json"
SPEC = json.loads(FILE.read_bytes())
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    described["operationId"]: described | {"method": method, "path": path}
    for path, methods in SPEC["paths"].items()
    for method, described in methods.items()
}
# One type serves for sending and receiving these, and replies leave out their defaults.
SENT_BACK = {
    "CampaignArchive",
    "Archive",
    "Feature",
    "Hex",
    "Map",
    "MapPatch",
    "HexPatch",
    "Route",
    "Row",
    "SessionTables",
    "Table",
    "When",
    "FacesByPurpose",
}


def resolved(node):
    if "$ref" not in node:
        return node
    kind, name = node["$ref"].split("/")[-2:]
    return SPEC["components"][kind][name]


def nodes(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from nodes(item)


def parameters(operation):
    return {resolved(parameter)["name"] for parameter in operation["parameters"]}


def success(operation):
    return next(iter(operation["responses"].values()))


def example(holder):
    (content,) = holder["content"].values()
    return resolved(content["examples"]["recorded"])["value"]


def send(party, operation, **how):
    """The operation's example, on a session that has one command behind it."""
    own = [resolved(parameter) for parameter in operation["parameters"]]
    values = {each["name"]: each["example"] for each in own if "example" in each}
    path = operation["path"].format(session_id=party.id, campaign_id=party.campaign_id, **values)
    query = {
        each["name"]: each["example"] for each in own if each["in"] == "query" and "example" in each
    }
    if "requestBody" in operation:
        body = example(operation["requestBody"])
        if operation["operationId"] == "merge_party":
            body = {"session": getattr(party, "scouts", party.id)}
        how = {"content" if isinstance(body, str) else "json": body} | how
    headers = party.referee | how.pop("headers", {})
    return party.api.request(operation["method"], path, params=query, headers=headers, **how)


@pytest.fixture
def party(api):
    route = {"id": "south-road", "kind": "track", "hexes": ["0505", "0504"]}
    woods = {"name": "Woods", "rows": [{"text": "An owl"}]}
    map = {"default_terrain": "meadow", "routes": [route]}
    party = Expedition(api, map=map, tables=[woods], party=band({}, {}, {}), players_may_order=True)
    party.scouts = split(party, "cy").id
    party.do("tokens", False, role="referee", name="sam")
    party.do("party", method="PATCH", rations=10)
    return party


# Streams never end, and listing needs a service key; both have tests of their own.
EACH_CALL = pytest.mark.parametrize(
    "operation",
    [
        pytest.param(operation, id=name)
        for name, operation in OPERATIONS.items()
        if not name.startswith(("stream_", "list_sessions", "list_campaigns"))
    ],
)


@pytest.mark.slow
def test_the_committed_document_is_what_the_generator_writes(tmp_path):
    fresh = tmp_path / "openapi.json"
    command = [sys.executable, FILE.with_name("generate.py"), fresh]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    is_current = fresh.read_text() == FILE.read_text()
    assert is_current, "Run `make openapi`, and commit openapi/openapi.json."


def test_the_server_serves_the_committed_document(api):
    assert api.get("/openapi.json").json() == SPEC


def test_everything_is_described():
    tags = {tag["name"] for tag in SPEC["tags"] if tag["description"]}
    assert tags == {tag for operation in OPERATIONS.values() for tag in operation["tags"]}
    assert [name for name, it in (SCHEMAS | OPERATIONS).items() if not it.get("description")] == []


def test_a_question_that_can_ask_for_a_roll_declares_its_409(api):
    asked = {"ruleset": "fifth_edition", "days": ["forced_march"], "roll_mode": "ask"}
    assert api.post("/exhaustion", json=asked).json()["code"] == "roll_needed"
    for name, operation in OPERATIONS.items():
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        if body and "roll_mode" in resolved(body["schema"]).get("properties", ()):
            assert "409" in operation["responses"], name


def test_schemas_have_plain_names():
    assert [name for name in SCHEMAS if not re.fullmatch("([A-Z][a-z]+)+", name)] == []


def test_nothing_is_untyped_but_patches_and_the_inside_of_an_export():
    def is_bare(schema):
        if schema.get("type") == "object":
            values = schema.get("additionalProperties")
            return "properties" not in schema and (not isinstance(values, dict) or is_bare(values))
        if schema.get("type") == "array":
            return any(map(is_bare, schema.get("prefixItems") or [schema.get("items", {})]))
        choices = schema.get("anyOf") or schema.get("oneOf")
        return any(map(is_bare, choices)) if choices else not {"type", "$ref"} & schema.keys()

    bare = {
        name
        for name, schema in SCHEMAS.items()
        if any(map(is_bare, [schema, *schema.get("properties", {}).values()]))
    }
    assert bare == {"Archive", "CampaignArchive", "JsonValue"}


def test_no_field_has_a_default_that_a_generator_would_take_for_required():
    fields = [it for schema in SCHEMAS.values() for it in schema.get("properties", {}).values()]
    assert [field for field in fields if "default" in field] == []
    assert "`false`" in SCHEMAS["StartDay"]["properties"]["forced_march"]["description"]


def test_a_replys_fields_are_required_unless_they_may_be_left_out():
    waiting, seen = [each["responses"] for each in OPERATIONS.values()], {}
    while waiting:
        for ref in {node["$ref"] for node in nodes(waiting.pop()) if "$ref" in node} - seen.keys():
            seen[ref] = resolved({"$ref": ref})
            waiting.append(seen[ref])
    loose = {
        ref.rpartition("/")[2]: optional
        for ref, schema in seen.items()
        # Only a session that has a date puts it on each event.
        if (optional := schema.get("properties", {}).keys() - {*schema.get("required", ()), "date"})
    }
    with_a_believed_hex = {"Advanced", "DayEnded", "JourneyEnded", "PartyChanged"}
    of_camp_or_campaign = {"DayStarted", "EncounterBegan", "Encountered", "Sighting"}
    of_exploring = {"Moved", "Entered", "SetOut", "Searched", "TableRolled", "WorldEdited"}
    of_timers = {"Timer", "TimerSet", "TimerEnded"}
    of_some_games = {"Check", "EncounterChecked", "LostChecked", "LostResult", "SearchChecked"}
    of_some_games |= {"Exhaustion", "Foraged", "HazardRolled", "HexCost", "Progress", "Tired"}
    of_some_games |= {"Effects", "TravelPoints", "Unit", "Weather", "WeatherResult"}
    assert loose.keys() - SENT_BACK == (
        {"Problem", "Encounter", "Met", "Surprise", "Revealed", "RecordChanged"}
        | with_a_believed_hex
        | of_camp_or_campaign
        | of_exploring
        | of_timers
        | of_some_games
    )


@pytest.mark.parametrize("union", ["RefereeEvent", "PlayerEvent", "BatchItem"])
def test_unions_are_discriminated(union):
    discriminator, choices = SCHEMAS[union]["discriminator"], SCHEMAS[union]["oneOf"]
    field = discriminator["propertyName"]
    assert all(field in resolved(choice)["required"] for choice in choices)
    assert discriminator["mapping"] == {
        resolved(choice)["properties"][field]["const"]: choice["$ref"] for choice in choices
    }


def test_every_request_and_reply_but_pictures_has_an_example_that_fits_its_schema():
    holders = [
        it for each in OPERATIONS.values() for it in (each.get("requestBody"), success(each))
    ]
    holders += [it for name, it in SPEC["components"]["responses"].items() if name != "Unavailable"]
    for holder in filter(None, holders):
        for media_type, content in holder.get("content", {}).items():
            if not media_type.startswith("image/"):
                schema = content["schema"] | {"components": {"schemas": SCHEMAS}}
                jsonschema_rs.validate(schema, example(holder))


@EACH_CALL
def test_headers_are_described_on_exactly_the_operations_that_heed_them(party, operation):
    taken, given = parameters(operation), success(operation).get("headers", {}).keys()
    key = {"Idempotency-Key": party.id}
    stale = send(party, operation, headers={"If-Match": '"99"'})
    assert (stale.status_code == 412) == ("If-Match" in taken) == ("412" in operation["responses"])
    if operation["operationId"] == "replace_token" or stale.status_code == 204:
        assert not given
        return

    first, again = (send(party, operation, headers=key) for _ in range(2))
    assert first.is_success, first.text
    sent = {*first.headers, *(again.headers if again.is_success else ())}
    assert {it for it in SPEC["components"]["headers"] if it.lower() in sent} == given
    replayed = "idempotent-replayed" in sent or again.status_code == 201
    assert ("Idempotency-Key" in taken) == (replayed and first.content == again.content)


@EACH_CALL
def test_errors_are_described_on_exactly_the_operations_that_give_them(party, operation):
    json_type, text_type = {"Content-Type": "application/json"}, {"Content-Type": "multipart/x"}
    party.do("adjust", reason="Not today", players_may_order=False)
    attempts = {
        "403": {"headers": party.player},
        "400": {"json": None, "content": b"{", "headers": json_type},
        "415": {"json": None, "content": b"{}", "headers": text_type},
    }
    for status, how in attempts.items():
        reply = send(party, operation, **how)
        assert (reply.status_code == int(status)) == (status in operation["responses"]), status


def test_a_body_is_required_exactly_where_an_empty_one_is_refused(api):
    for name, operation in OPERATIONS.items():
        if body := operation.get("requestBody"):
            reply = send(Expedition(api), operation, json=None, content=b"")
            assert (reply.status_code == 422) == body["required"], name


def test_markup_is_described_on_exactly_the_operations_that_have_summaries():
    for name, operation in OPERATIONS.items():
        contents = success(operation).get("content", {}).values()
        told = any("examples" in it for it in contents) and str(example(success(operation)))
        has_summary = bool(told and re.search("""['"]summary['"]""", told))
        assert ("markup" in parameters(operation)) == (
            has_summary and not name.startswith("export_")
        )


def test_the_players_stream_and_pictures_alone_take_a_token_in_the_url():
    assert {name for name, each in OPERATIONS.items() if "token" in parameters(each)} == {
        "stream_player_events",
        "get_player_map_svg",
        "get_player_map_png",
        "get_common_map_svg",
        "get_common_map_png",
    }
