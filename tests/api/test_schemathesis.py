"""Generated requests, valid and not, get no 500 and no reply off its schema from a real server."""

import json
import os
from collections import Counter
from copy import deepcopy

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from hexmarch import limits
from hexmarch.settings import shipped
from tests.support.parties import Expedition, bearer
from tests.support.servers import Server

pytestmark = pytest.mark.slow

SPEC = json.loads((shipped("openapi") / "openapi.json").read_bytes())
OPERATIONS = {
    described["operationId"]: described
    for methods in SPEC["paths"].values()
    for described in methods.values()
}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
KEY = bearer("fuzz-secret")
RECORDED = SPEC["components"]["examples"]
NEW_SESSION = RECORDED["create_session_request"]["value"] | RECORDED["put_tables_request"]["value"]
UNNAMED = {"role": "referee", "token": "", "name": None}
NO_SHRINKING = [Phase.generate]
# For each operation. Raise it for a longer hunt.
EXAMPLES = int(os.environ.get("HEXMARCH_TEST_EXAMPLES", "8"))


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fuzz"), HEXMARCH_API_KEYS="fuzz=fuzz-secret") as running:
        yield running


def load(server, spec):
    for path in (it for it in spec["paths"] if it.endswith("/stream")):
        log = "PlayerEvent" if "/player" in path else "RefereeEvent"
        # OpenAPI 3.1 cannot say what each message of a stream holds, but this tool can be told.
        event = {"$ref": f"#/components/schemas/{log}"}
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": event}
        reply = spec["paths"][path]["get"]["responses"]["200"]
        message = {"type": "object", "properties": {"data": data}, "required": ["id", "data"]}
        reply["content"]["text/event-stream"] = {"itemSchema": message}
    config = {
        "base-url": server.url,
        "generation": {"with-security-parameters": False},
        "request-timeout": 120,
        # Streams never end, and every log has a first event.
        "max-stream-events": 1,
    }
    return schemathesis.openapi.from_dict(spec, config=schemathesis.Config.from_dict(config))


@pytest.fixture(scope="module")
def schema(keyed):
    return load(keyed, deepcopy(SPEC))


def keep_short(case):
    """A stream must have something to say, and a forecast must not play for centuries."""
    if case.path.endswith("/stream"):
        case.query = dict(case.query or {}) | {"after": 0}
        case.headers = {k: v for k, v in (case.headers or {}).items() if k != "Last-Event-ID"}
    elif case.path.endswith("/forecast") and isinstance(case.body, dict):
        trials = case.body.get("trials", 1000)
        if type(trials) in (int, float) and 2 < trials <= limits.FORECAST_TRIALS:
            case.body = case.body | {"trials": 2}


def graft_on_example(case, described):
    """Random terrains and ids are refused at the door, so take those from the recorded call."""
    case.headers = {k: v for k, v in (case.headers or {}).items() if k != "If-Match"}
    for parameter in described["parameters"]:
        if "example" in parameter:
            values = case.path_parameters if parameter["in"] == "path" else case.query
            values[parameter["name"]] = parameter["example"]
    for media_type, content in described.get("requestBody", {}).get("content", {}).items():
        body = RECORDED[content["examples"]["recorded"]["$ref"].rpartition("/")[2]]["value"]
        generated = case.body if isinstance(case.body, dict) else {}
        case.media_type = media_type
        case.body = body.encode() if isinstance(body, str) else generated | body


@pytest.mark.parametrize("name", OPERATIONS)
def test_generated_requests_get_replies_that_fit_the_document(keyed, schema, name):
    operation, statuses = schema.find_operation_by_id(name), []

    def call(case):
        if len(statuses) % 2 == 0 and case.meta.generation.mode.is_positive:
            graft_on_example(case, operation.definition.raw)
        keep_short(case)
        headers = KEY
        if holder := next((it for it in ("session_id", "campaign_id") if it in case.path), None):
            new = NEW_SESSION | {"players_may_order": True}
            party = Expedition(keyed.api, keyed.api.post("/sessions", json=new, headers=KEY).json())
            party.do("timers", name="Curse", days=3)
            party.do("tokens", False, role="referee", name="sam")
            if name == "merge_party" and case.meta.generation.mode.is_positive:
                case.body = {"session": party.send("split", False, members=["bo"]).json()["id"]}
            id = party.id if holder == "session_id" else party.campaign_id
            case.path_parameters = dict(case.path_parameters or {}) | {holder: id}
            headers = party.player if "/player" in case.path else party.referee
            if name == "put_external_ref":
                # A token alone may not set the ref of a session that a key owns.
                headers = KEY
        statuses.append(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    counts = {GenerationMode.POSITIVE: 1}
    if operation.body or operation.query or "{hex}" in operation.path or "{name}" in operation.path:
        counts = {GenerationMode.POSITIVE: EXAMPLES, GenerationMode.NEGATIVE: EXAMPLES // 2}
    for mode, count in counts.items():
        cases = operation.as_strategy(generation_mode=mode)
        settings(max_examples=count, phases=NO_SHRINKING)(given(cases)(call))()
    assert min(statuses) < 300
    assert not {401, 403} & set(statuses)


def test_generated_sequences_of_commands_get_replies_that_fit_the_document(keyed):
    """Each follows links from one new session, with that session's own tokens."""
    spec = deepcopy(SPEC)
    creation = spec["paths"]["/sessions"]["post"]
    # Random worlds are nearly all refused, and the test above sends those.
    creation["requestBody"]["content"]["application/json"]["schema"] = {"enum": [NEW_SESSION]}
    creation["parameters"] = []
    # Every command, and the reads that show most of what commands have done.
    followed = ["get_session", "get_options", "get_player_map", "export_session", "replace_token"]
    followed += [name for name, each in OPERATIONS.items() if each["tags"] == ["Commands"]]
    followed += ["adjust", "reveal", "set_timer", "roll_schedule", "put_hex", "put_ruleset"]
    creation["responses"]["201"]["links"] = {
        name: {"operationId": name, "parameters": {"session_id": "$response.body#/id"}}
        for name in followed
    }
    schema = load(keyed, spec).include(operation_id=["create_session", *followed])
    schema.config.generation.update(modes=[GenerationMode.POSITIVE])
    succeeded, tokens = Counter(), {}

    class Campaign(schema.as_state_machine()):
        def before_call(self, case):
            if case.path_parameters:
                graft_on_example(case, case.operation.definition.raw)

        def get_call_kwargs(self, case):
            id = (case.path_parameters or {}).get("session_id")
            return {"headers": bearer(tokens[id]) if id in tokens else KEY}

        def validate_response(self, response, case, **_):
            case.validate_response(response, checks=CHECKS)
            if response.status_code >= 300:
                return
            succeeded[case.operation.label] += 1
            if response.status_code == 201:
                tokens[response.json()["id"]] = response.json()["referee_token"]
            elif case.path.endswith("/tokens") and response.json() | {"token": ""} == UNNAMED:
                tokens[case.path_parameters["session_id"]] = response.json()["token"]

    Campaign.run(
        settings=settings(max_examples=EXAMPLES * 3, stateful_step_count=25, phases=NO_SHRINKING)
    )
    assert sum(label.startswith("POST /sessions/{") for label in succeeded) >= 8
