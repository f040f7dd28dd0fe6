"""What holds for every call: how input is read, and how it is refused."""

import json
import mimetypes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import limits
from tests.support.clients import in_process
from tests.support.parties import Expedition, walkers
from tests.support.routes import ROUTES, method_of, path_of

JSON = {"Content-Type": "application/json"}
ORIGIN = {"Origin": "https://vtt.example"}
TAKE_JSON = [route for route in ROUTES if route.body_type not in (None, bytes)]
DEEP = 5_000
UNREADABLE = [
    b"{",
    b"{} {}",
    b"\xff\xfe{\x00}\x00",
    b'{"seed": "\xff"}',
    b'{"seed": "\x00"}',
    b'{"seed": "\\ud800"}',
    b"[" * DEEP + b"]" * DEEP,
    b'{"a":' * DEEP + b"1" + b"}" * DEEP,
]
NOT_OBJECTS = [b"[]", b"7", b'"text"', b"null", b"NaN"]


def problem(reply, status, code=None):
    """The problem document, having checked its form, and that a page elsewhere can read it."""
    assert reply.status_code == status, reply.text
    assert reply.headers["content-type"] == "application/problem+json"
    if "origin" in reply.request.headers:
        assert reply.headers["access-control-allow-origin"] == "*"
    assert "access-control-allow-credentials" not in reply.headers
    document = reply.json()
    assert document["status"] == status
    assert all(document[part] for part in ("type", "title", "code", "detail"))
    assert code in (None, document["code"])
    return document


def pointers(reply):
    return [error["pointer"] for error in problem(reply, 422, "invalid_input")["errors"]]


@pytest.mark.parametrize("route", TAKE_JSON, ids=lambda route: route.name)
def test_every_call_refuses_a_bad_body_and_changes_nothing(api, route):
    party = Expedition(api)
    path = path_of(route, party.id, party.campaign_id)

    def send(body, headers=JSON):
        headers = party.referee | {"Origin": "http://localhost:3000"} | headers
        return api.request(method_of(route), path, content=body, headers=headers)

    for body in UNREADABLE:
        problem(send(body), 400, "unreadable_json")
    for body in NOT_OBJECTS:
        assert problem(send(body), 422)["errors"]
    assert "/no_such_field" in pointers(send(b'{"no_such_field": 1}'))
    for headers in {}, {"Content-Type": "application/x-www-form-urlencoded"}:
        detail = problem(send(b"{}", headers), 415, "unsupported_media_type")["detail"]
        assert "Content-Type: application/json" in detail
    assert party.view == party.created["session"]


def test_every_other_refusal_has_the_same_form(api):
    party = Expedition(api)
    problem(api.get(party.url, headers=ORIGIN), 401, "unauthorized")
    problem(api.get(party.url, headers=party.player | ORIGIN), 403, "forbidden")
    problem(api.get("/nowhere", headers=ORIGIN), 404, "not_found")
    problem(api.get("/page/nothing.js", headers=ORIGIN), 404, "not_found")
    problem(api.get("/lost-check", headers=ORIGIN), 405, "method_not_allowed")
    problem(party.send("undo", headers=ORIGIN), 409, "nothing_to_undo")
    problem(party.send("rest", headers=ORIGIN | {"If-Match": '"0"'}), 412, "stale_revision")
    assert api.put(party.url).headers["allow"] == "DELETE, GET"


def test_a_body_too_large_is_refused_whether_or_not_its_length_is_declared(server):
    body = b" " * limits.BODY_BYTES + b"{}"
    for content in body, iter([body]):
        reply = server.api.post("/travel-points", content=content, headers=JSON | ORIGIN)
        problem(reply, 413, "too_large")


def test_a_misspelt_name_is_refused_with_the_nearest(api):
    reply = api.post("/hex-cost", json={"terrain": "swmap"})
    assert pointers(reply) == ["/terrain"]
    assert "swamp" in reply.json()["detail"]


def test_names_may_be_spelled_as_people_do(api):
    def cost(**question):
        return api.post("/hex-cost", json=question).raise_for_status().json()

    assert cost(terrain="Tangled Forest") == cost(terrain="tangled_forest")
    assert Expedition(api, ruleset="dungeon-hours").view["ruleset"] == "dungeon_hours"
    assert {Expedition(api).move(way)["position"] for way in ("NE", "north-east")} == {"0604"}


@pytest.mark.parametrize(
    "speed", ["true", '"30"', "30.5", "NaN", "Infinity", "-Infinity", "1e999", "1e30", "9" * 400]
)
def test_nothing_is_taken_for_a_number_that_is_not_one(api, speed):
    for field in "speed", "movement_inches":
        body = f'{{"{field}": {speed}}}'
        assert pointers(api.post("/travel-points", content=body, headers=JSON)) == [f"/{field}"]


@pytest.mark.parametrize("flag", [1, "true", "yes"])
def test_nothing_is_taken_for_true(api, flag):
    reply = api.post("/travel-points", json={"speed": 30, "forced_march": flag})
    assert pointers(reply) == ["/forced_march"]


@pytest.mark.parametrize("body", ['{"speed": 30.0}', '{"speed": 3e1}', '\ufeff{"speed": 30}'])
def test_thirty_may_be_written_in_other_ways(api, body):
    headers = {"Content-Type": "Application/JSON; charset=utf-8"}
    assert api.post("/travel-points", content=body, headers=headers).json()["travel_points"] == 6


def test_a_command_with_nothing_to_say_needs_no_body(api):
    party = Expedition(api)
    assert api.post(f"{party.url}/end-day", headers=party.referee).status_code == 200


def test_a_fault_deep_in_a_body_is_pointed_at(api):
    body = {"party": {"members": [{"name": "Ada", "speed": 30}, {"name": "Bo", "speed": "slow"}]}}
    assert pointers(api.post("/sessions", json=body)) == ["/party/members/1/speed"]


def test_nul_is_refused_wherever_text_is_stored(api):
    party, nul = Expedition(api), "a\0b"
    for field in "seed", "external_ref":
        assert pointers(api.post("/sessions", json={"party": walkers(), field: nul})) == [
            f"/{field}"
        ]
    assert party.refused("party", method="PATCH", name=nul) == "invalid_input"
    assert party.refused("adjust", reason=nul) == "invalid_input"
    assert party.refused("hexes/0505", method="PUT", notes=nul) == "invalid_input"
    road = {"kind": "road", "hexes": ["0505", "0504"]}
    assert party.refused("routes/a%00b", method="PUT", **road) == "invalid_input"


@settings(max_examples=40)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=50))
def test_any_other_text_is_stored_as_it_was_sent(api, name):
    party = Expedition(api, party=walkers(name=name), seed=name)
    assert party.view["party"]["name"] == name
    assert party.get("/events")["events"]


def test_house_rules_nested_deeply_are_refused(api):
    patch = json.loads('{"terrains":' * 150 + "1" + "}" * 150)
    ruleset = {"extends": "dolmenwood", "patch": patch}
    assert pointers(api.post("/travel-points", json={"speed": 30, "ruleset": ruleset}))


@pytest.mark.parametrize("query", ["after=-1", "after=x", "after=1e99", "limit=0", "afetr=1"])
def test_a_bad_parameter_is_named(api, query):
    party = Expedition(api)
    reply = api.get(f"{party.url}/events?{query}", headers=party.referee)
    assert pointers(reply) == ["/" + query.partition("=")[0]]


def test_a_page_elsewhere_may_send_and_read_the_headers(api):
    party, wanted = Expedition(api), "authorization, content-type, idempotency-key, if-match"
    asking = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": wanted}
    allowed = api.options(f"{party.url}/party", headers=ORIGIN | asking).raise_for_status().headers
    assert allowed["access-control-allow-origin"] == "*"
    assert allowed["access-control-allow-headers"] == wanted
    assert "PATCH" in allowed["access-control-allow-methods"]
    exposed = party.send("end-day", headers=ORIGIN).headers["access-control-expose-headers"]
    assert {"ETag", "Retry-After"} <= set(exposed.split(", "))


@pytest.mark.parametrize("tag", ['W/"1"', '"1-gzip"', 'W/"1-zstd"', '"7", "1-br"'])
def test_if_match_takes_a_tag_as_a_compressing_proxy_has_changed_it(api, tag):
    party = Expedition(api)
    statuses = [party.send("end-day", headers={"If-Match": tag}).status_code for _ in range(2)]
    assert statuses == [200, 412]


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with in_process(tmp_path) as api:
        assert api.get("/page/main.js").headers["content-type"].startswith("text/javascript")
