"""Markers are planted in every secret field, and must turn up nowhere that players can look."""

import json

import pytest

from tests.support.games import every_ruleset
from tests.support.parties import CIRCLES, VEER_LEFT, Expedition, walkers
from tests.support.routes import ROUTES, method_of, path_of

MARKER = "zqx"
HIT = {"encounter": [1] + [6] * 40}
MISHAP = {"lost": [1], "lost_consequence": [1, 1, 1]}


def secret(what):
    return f"{MARKER}{what}"


def hex_with_secrets(**more):
    features = [
        {"name": secret("hidden"), "hidden": True, "chance": {"x": 1, "sides": 6}},
        {"name": "Well", "roadside": True, "description": secret("description")},
    ]
    usual = {"notes": secret("notes"), "region": secret("region"), "features": features}
    usual |= {"data": {secret("plugin"): secret("scene")}, "description": "Long grass."}
    return {"terrain": "meadow", **usual, **more}


def table(use, text, **more):
    return {"name": secret(use), "use": use, "rows": [{"min": 1, "text": text}], **more}


def planted(api, ruleset, sight=0):
    hexes = {f"{col:02}{row:02}": hex_with_secrets() for col in range(12) for row in range(12)}
    hexes["0505"]["features"].append({"name": secret("offroad"), "hidden": True, "roadside": True})
    hexes["0504"]["features"].append({"name": secret("unseen_from_the_road")})
    hexes["1111"] = hex_with_secrets(name=secret("far"), settlement=True, landmark=True)
    hexes["0405"] = hex_with_secrets(
        name=secret("near"), description=secret("unread"), impassable=True, landmark=True
    )
    road = {"id": secret("id"), "name": secret("road"), "kind": "road"}
    return Expedition(
        api,
        ruleset={"extends": ruleset, "patch": {"description": secret("rules")}},
        map={"hexes": hexes, "routes": [road | {"hexes": ["0505", "0504", "0503"]}]},
        tables=[
            table("encounter", secret("foe") + " [[" + secret("nested") + "]]"),
            table("nested", secret("inner")),
            table("mishap", secret("mishap")),
            table("game", secret("stag")),
            table("weather", "Drizzle", dice="2d6", when={"regions": [secret("region")]}),
        ],
        party=walkers(rations=30),
        seed=secret("seed"),
        external_ref=secret(f"{ruleset}{sight}"),
        sight=sight,
    )


SECRET_CHANGES = [
    ("POST", "timers", {"name": secret("curse"), "days": 2}),
    ("POST", "timers", {"name": secret("doom"), "days": 99}),
    ("POST", "timers", {"name": secret("ward"), "hours": 1, "repeat": True}),
    ("POST", "encounter", {"entered_rolls": {"encounter": [6]}}),
    ("POST", "schedule", {"days": 1}),
    ("PUT", "hexes/0505", hex_with_secrets(name=secret("renamed"))),
    ("PUT", "hexes/2020", hex_with_secrets(name=secret("new"))),
    ("PUT", f"routes/{secret('way')}", {"kind": "track", "hexes": ["0505", "0605"]}),
    ("DELETE", f"routes/{secret('way')}", {}),
    ("PUT", "tables", {"tables": [table("encounter", secret("other"))]}),
    ("POST", "adjust", {"reason": secret("reason"), "allow_hex": "1111"}),
    ("POST", "adjust", {"reason": secret("reason"), "lost": True}),
    ("POST", "adjust", {"reason": secret("reason"), "position": "1111"}),
]


def play(party):
    """Every kind of command and of refusal, as raw replies."""
    send, fair = party.send, {"encounter": [6] * 40}
    yield send("timers", name=secret("curse"), days=2)
    yield send("timers", name=secret("doom"), days=99)
    yield send("timers", name=secret("ward"), hours=3, repeat=True)
    yield send("move", to="0405")
    yield send("move", to="1111")
    yield send("travel", goal="0405")
    yield send("reveal", hex="0505", feature="hiden")
    yield send("reveal", hex="0505", feature=MARKER[:2] + "hidden")
    yield send(f"routes/{MARKER[:2]}id", method="DELETE")
    yield send("ruleset", method="PUT", ruleset={"patch": {"terrains": {"meadow": None}}})
    yield send("move", HIT, path=["0504", "0503"])
    yield send("move", to="0503")
    yield send("forage", {"forage": [6]}, activity="hunt")
    yield send("end-day", HIT)
    yield send("move", False, direction="ne", roll_mode="ask")
    yield send("move", MISHAP, direction="ne")
    yield send("search", {"search": [6]})
    yield send("end-day")
    yield send("move", VEER_LEFT, direction="se")
    yield send("move", direction="se", headers={"If-Match": '"1"'})
    yield send("end-day")
    for _ in range(2):
        yield send("move", CIRCLES, direction="s", headers={"Idempotency-Key": secret("key")})
    yield send("adjust", reason=secret("reason"), rations=20)
    yield send("undo")
    yield send("schedule", {"encounter": [1, 1]}, days=2)
    yield send("rest", fair, days=2)
    yield send("travel", VEER_LEFT, goal="0906", max_days=1)
    yield send("end-day", fair, stop_for=[])
    yield send("look")
    yield send("encounter", force=True)
    yield send("reveal", whole_map=True, terrain_only=True)
    yield send("party", method="PATCH", leave=["Nobody"])


@pytest.fixture(scope="module", params=[("dolmenwood", 0), ("dungeon_hours", 0), ("dolmenwood", 1)])
def played(api, request):
    party = planted(api, *request.param)
    return party, list(play(party))


def is_clean(text):
    return MARKER not in text.lower()


def test_the_markers_were_really_in_play(played):
    party, replies = played
    log = json.dumps(party.get("/events"))
    for what in (
        "foe",
        "inner",
        "mishap",
        "stag",
        "curse",
        "reason",
        "notes",
        "description",
        "scene",
    ):
        assert secret(what) in log
    assert party.view["lost"]
    assert {reply.status_code for reply in replies} == {200, 404, 409, 412, 422}


def test_the_players_half_of_a_reply_and_the_detail_of_an_error_hold_no_secret(played):
    for reply in played[1]:
        body = reply.json()
        shown = body["player"] if reply.is_success else [body["detail"], body.get("errors")]
        assert is_clean(json.dumps(shown) + str(reply.headers)), reply.request.url


@every_ruleset
def test_no_ruleset_lets_a_secret_into_what_players_read(api, ruleset):
    party = planted(api, ruleset, sight=2)
    signs = {"hazard": [2], "lost": [1]}
    replies = [party.send("move", signs, direction="s"), party.send("encounter", force=True)]
    signs = {"hazard": [2, 3, 4, 1] * 3}
    replies += [party.send("travel", signs, goal="0909", max_days=2), party.send("rest", signs)]
    assert all(reply.is_success for reply in replies) and secret("foe") in replies[1].text
    halves = [reply.json()["player"] for reply in replies]
    assert is_clean(json.dumps(halves) + str(all_that_players_see(party)))


@pytest.mark.parametrize("in_url", [False, True])
def test_no_operation_tells_a_player_token_a_secret(api, played, in_url):
    party, opened = played[0], set()
    before = party.view
    orders = {"player_move": {"direction": "n"}, "player_note": {"hex": "0505", "note": "Ours"}}
    for operation in ROUTES:
        name = operation.name
        if name == "stream_player_events":
            continue
        url = path_of(operation, party.id, party.campaign_id)
        query = {"goal": "0505"} if name == "find_player_route" else {}
        query |= {"token": party.created["player_token"]} if in_url else {}
        body = None if method_of(operation) == "GET" else orders.get(name, {})
        headers = {} if in_url else party.player
        reply = api.request(method_of(operation), url, params=query, json=body, headers=headers)
        assert reply.status_code < 500
        if not reply.headers["content-type"].startswith("image/png"):
            assert is_clean(reply.text + str(reply.headers)), name
        if "{session_id}" in operation.path and reply.status_code not in (401, 403):
            assert reply.status_code == 200, reply.text
            opened.add(url.removeprefix(party.url))
    pictures = {"/player/map.svg", "/player/map.png"}
    readings = {"/player", "/player/map", "/player/events", "/player/route"}
    assert opened == (pictures if in_url else pictures | readings)
    assert party.view == before


def test_the_players_stream_holds_no_secret(server):
    party = planted(server.api, "dolmenwood")
    list(play(party))
    token, log = party.created["player_token"], party.get("/player/events", as_player=True)
    with server.api.stream("GET", f"{party.url}/player/stream?token={token}") as stream:
        data = (line[6:] for line in stream.iter_lines() if line.startswith("data: "))
        streamed = [json.loads(next(data)) for _ in range(log["last_event"])]
    assert streamed == log["events"]
    assert is_clean(json.dumps(streamed))


def all_that_players_see(party):
    paths = ("", "/map", "/events", "/map.svg", "/route?goal=0605")
    replies = (party.api.get(f"{party.url}/player{path}", headers=party.player) for path in paths)
    return [(reply.status_code, reply.headers, reply.text) for reply in replies]


def test_a_secret_change_and_its_undoing_move_nothing_that_players_see(api):
    party = Expedition(api)
    party.do("start-day")
    before = all_that_players_see(party)
    undos = [("POST", "undo", {})] * len(SECRET_CHANGES)
    for method, path, body in SECRET_CHANGES + undos:
        report = party.do(path, False, method=method, **body)
        assert report["player"] == {"summary": "", "events": [], "elapsed_seconds": 0}, path
        assert all_that_players_see(party) == before, path


def test_a_secret_change_does_not_wake_the_players_stream(server):
    party = Expedition(server.api)
    url = f"{party.url}/player/stream?after=1"
    with server.api.stream("GET", url, headers=party.player) as stream:
        lines = filter(None, stream.iter_lines())
        assert next(lines).startswith("retry:")
        for method, path, body in SECRET_CHANGES:
            party.do(path, False, method=method, **body)
        party.do("start-day")
        assert next(lines) == "id: 2"


def test_a_search_that_misses_looks_like_one_with_nothing_to_find(api):
    barrow = {"name": "Barrow", "hidden": True, "chance": {"x": 1, "sides": 6}}
    halves = []
    for features in [barrow], []:
        party = Expedition(api, map={"hexes": {"0505": {"terrain": "bog", "features": features}}})
        told = party.do("search", {"search": [6]})["player"]
        halves.append(([event | {"at": ""} for event in told["events"]], party.chart))
    assert halves[0] == halves[1]


def test_a_mishap_looks_like_an_encounter(api):
    mishap, encounter = (
        Expedition(api).do("travel", {"lost": [1], "lost_consequence": faces}, goal="0501")
        for faces in ([1, 1, 1], [1, 1, 2])
    )
    assert mishap["referee"]["stopped_by"] == "mishap"
    assert encounter["referee"]["stopped_by"] == "encounter"
    assert mishap["player"]["summary"] == encounter["player"]["summary"]
