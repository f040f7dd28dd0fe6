"""Tokens, service keys, and who may create a session. Remote callers are only pretended."""

import pytest

from hexmarch import limits
from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.parties import Expedition, bearer, walkers
from tests.support.routes import ROUTES, method_of, path_of

KEYS = "bot=bot-secret,foundry=foundry-secret,bot=bots-next-secret"
BOT, FOUNDRY = bearer("bot-secret"), bearer("foundry-secret")
REMOTE = "203.0.113.9"
IN_CAMPAIGN = [route for route in ROUTES if "{campaign_id}" in route.path]
IN_SESSION = [route for route in ROUTES if "{session_id}" in route.path]


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("keyed"), REMOTE, api_keys=KEYS) as api:
        yield api


def create(api, headers=None, **body):
    return api.post("/sessions", json={"party": walkers(), **body}, headers=headers)


def status(api, route, id, headers=None, **query):
    path = path_of(route, id, id)
    return api.request(method_of(route), path, headers=headers, params=query).status_code


@pytest.mark.parametrize("route", IN_SESSION, ids=lambda route: route.name)
def test_every_operation_on_a_session_is_guarded(keyed, route):
    party, other = (Expedition(keyed, create(keyed, BOT).json()) for _ in range(2))
    assert status(keyed, route, party.id) == 401
    assert status(keyed, route, party.id, other.referee) == 401
    assert status(keyed, route, party.id, other.player) == 401
    assert status(keyed, route, "0" * 16, party.referee) == 401
    assert status(keyed, route, party.id, FOUNDRY) == 404
    assert status(keyed, route, party.id, token=party.created["referee_token"]) == 401
    assert status(keyed, route, party.id, token="bot-secret") == 401
    if "/player" not in route.path:
        assert status(keyed, route, party.id, party.player) == 403
        assert status(keyed, route, party.id, token=party.created["player_token"]) in (401, 403)
    assert party.view == party.created["session"]


@pytest.mark.parametrize("route", IN_CAMPAIGN, ids=lambda route: route.name)
def test_every_operation_on_a_campaign_is_guarded(keyed, route):
    party, other = (Expedition(keyed, create(keyed, BOT).json()) for _ in range(2))
    for headers in {}, other.referee, other.player:
        assert status(keyed, route, party.campaign_id, headers) == 401
    assert status(keyed, route, "0" * 16, party.referee) == 401
    assert status(keyed, route, party.campaign_id, FOUNDRY) == 404
    assert status(keyed, route, party.campaign_id, token=party.created["referee_token"]) == 401
    if "/player" not in route.path:
        assert status(keyed, route, party.campaign_id, party.player) == 403
    assert party.view == party.created["session"]


@pytest.mark.parametrize("id", ["0" * 16, "nothing", "%00", "é", "x" * 3000], ids=lambda s: s[:7])
def test_an_unknown_session_looks_like_a_wrong_token(api, id):
    party = Expedition(api)
    wrong, unknown = (api.get(url, headers=bearer("x")) for url in (party.url, f"/sessions/{id}"))
    assert (unknown.status_code, unknown.content) == (401, wrong.content)
    assert unknown.headers["www-authenticate"] == "Bearer"


def test_tokens_owe_nothing_to_the_seed(api):
    made = [Expedition(api, seed="same").created for _ in range(2)]
    assert len({it[token] for it in made for token in ("referee_token", "player_token")}) == 4


@pytest.mark.parametrize("role", ["referee", "player"])
def test_replacing_a_token_ends_the_old_one_and_no_other(api, role):
    party = Expedition(api)
    new = party.do("tokens", False, role=role)["token"]

    def works(token):
        return api.get(f"{party.url}/player", headers=bearer(token)).status_code == 200

    assert works(new)
    for whose in "referee", "player":
        assert works(party.created[f"{whose}_token"]) == (whose != role)
    assert api.get(party.url, headers=bearer(new)).is_success == (role == "referee")


@pytest.mark.sqlite
def test_the_database_files_hold_no_token_or_key(tmp_path):
    with in_process(tmp_path, api_keys=KEYS) as api:
        party = Expedition(api, create(api, BOT | {"Idempotency-Key": "retry-key"}).json())
        new = party.do("tokens", False, role="player", headers={"Idempotency-Key": "k"})["token"]
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir()).decode("latin-1")
    assert party.id in stored
    tokens = party.created["referee_token"], party.created["player_token"], new
    assert not [secret for secret in (*tokens, "bot-secret", "retry-key") if secret in stored]


def test_a_keys_name_is_referee_of_its_own_sessions(keyed):
    party = Expedition(keyed, create(keyed, BOT).json())
    party.do("end-day", headers=BOT)
    assert keyed.get(party.url, headers=bearer("bots-next-secret")).json()["day"] == 2


def test_a_ref_finds_a_session_and_is_unique_to_its_owner(keyed):
    def found(key, ref="discord:1:2"):
        listed = keyed.get("/sessions", params={"external_ref": ref}, headers=key).json()
        return [session["id"] for session in listed["sessions"]]

    bots, foundrys = (create(keyed, k, external_ref="discord:1:2").json() for k in (BOT, FOUNDRY))
    assert (found(BOT), found(FOUNDRY), found(BOT, "other")) == ([bots["id"]], [foundrys["id"]], [])
    taken = create(keyed, BOT, external_ref="discord:1:2")
    assert (taken.status_code, taken.json()["code"]) == (409, "ref_taken")
    keyed.delete(f"/sessions/{bots['id']}", headers=BOT)
    assert create(keyed, BOT, external_ref="discord:1:2").status_code == 201


def put_ref(party, ref, headers=None, **body):
    reply = party.send("external-ref", False, "PUT", headers, external_ref=ref, **body)
    return reply.json()["code"] if reply.content else reply.status_code


def refs(api, key, *ids):
    listed = api.get("/sessions?limit=1000", headers=key).json()["sessions"]
    return {it["id"]: it["external_ref"] for it in listed if it["id"] in ids}


def test_only_its_owner_changes_a_sessions_ref(keyed):
    party, other = (Expedition(keyed, create(keyed, BOT).json()) for _ in range(2))
    assert [put_ref(it, "room", BOT) for it in (party, party, other)] == [204, 204, "ref_taken"]
    assert put_ref(party, "hall") == "forbidden"
    assert put_ref(party, "hall", service_key="bot") == "invalid_input"
    assert refs(keyed, BOT, party.id, other.id) == {party.id: "room", other.id: None}
    assert [put_ref(party, None, BOT), put_ref(other, "room", BOT)] == [204, 204]


def test_a_referee_gives_a_campaign_to_a_key_once_its_owner_has_no_ref_in_it(keyed):
    two = {"members": [{"name": name, "speed": 40} for name in ("Ada", "Bo")]}
    party = Expedition(keyed, create(keyed, FOUNDRY, party=two).json())
    scouts = party.send("split", False, members=["bo"], external_ref="scene").json()["id"]
    assert put_ref(party, "den", service_key="bot-secret") == "ref_taken"
    keyed.put(f"/sessions/{scouts}/external-ref", json={"external_ref": None}, headers=FOUNDRY)
    assert put_ref(party, "den", party.player, service_key="bot-secret") == "forbidden"
    assert put_ref(party, "den", service_key="bot-secret") == 204
    assert refs(keyed, BOT, party.id, scouts) == {party.id: "den", scouts: None}
    holders = BOT, party.referee, FOUNDRY
    assert [party.send("end-day", headers=it).status_code for it in holders] == [200, 200, 404]


def test_a_campaign_made_before_there_were_keys_can_be_given_to_one(tmp_path):
    url = new_database(tmp_path)
    with in_process(tmp_path, database_url=url) as api:
        created = create(api, external_ref="old").json()
    with in_process(tmp_path, database_url=url, api_keys=KEYS) as api:
        assert put_ref(Expedition(api, created), "new", service_key="bot-secret") == 204
        assert refs(api, BOT, created["id"]) == {created["id"]: "new"}


def test_an_empty_ref_does_not_find_every_session(keyed):
    create(keyed, BOT)
    assert keyed.get("/sessions?external_ref=", headers=BOT).status_code == 422


def test_a_listing_is_paged(keyed):
    for _ in range(3):
        create(keyed, FOUNDRY)
    everything = keyed.get("/sessions", headers=FOUNDRY).json()["sessions"]
    page = keyed.get(
        "/sessions", params={"after": everything[0]["id"], "limit": 1}, headers=FOUNDRY
    )
    assert page.json()["sessions"] == everything[1:2]


def test_one_owners_retry_never_gets_anothers_session(keyed):
    ids = [create(keyed, k | {"Idempotency-Key": "1"}).json()["id"] for k in (BOT, FOUNDRY, BOT)]
    assert ids[0] == ids[2] != ids[1]


def test_listing_always_needs_a_key(api):
    assert api.get("/sessions").status_code == 401
    assert api.get("/sessions", headers=Expedition(api).referee).status_code == 401


def test_once_a_key_is_set_even_this_machine_needs_it(tmp_path):
    with in_process(tmp_path, api_keys=KEYS) as api:
        assert [create(api, key).status_code for key in ({}, bearer("bot"), BOT)] == [401, 401, 201]


@pytest.mark.parametrize(
    ("address", "expected"),
    [("127.8.8.8", 201), ("::1", 201), ("::ffff:127.0.0.1", 201), (REMOTE, 401), ("10.0.0.2", 401)],
)
def test_with_no_key_set_only_a_loopback_address_may_create(tmp_path, address, expected):
    with in_process(tmp_path, address) as api:
        assert create(api).status_code == expected
        assert (api.post("/sessions/import", json={}).status_code == 401) == (expected == 401)
        assert api.get("/metrics").is_success == (expected == 201)


@pytest.mark.parametrize(
    "headers",
    [
        {"Forwarded": f"for={REMOTE}"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Real-IP": REMOTE},
        {"Via": "1.1 proxy"},
        {"Origin": "https://vtt.example"},
        {"Origin": "http://localhost.example"},
        {"Origin": "null"},
        {"Host": "rebound.example:8000"},
        {"Host": "localhost.example"},
        {"Host": "[broken"},
        {"Origin": "http://[broken"},
    ],
    ids=str,
)
def test_a_proxy_or_a_page_from_elsewhere_is_not_this_machine(api, headers):
    reply = create(api, headers)
    assert reply.status_code == 401
    assert "HEXMARCH_API_KEYS" in reply.json()["detail"]


@pytest.mark.parametrize(
    "origin", ["http://localhost:30000", "http://127.0.0.1", "http://[::1]:80"]
)
def test_a_page_from_this_machine_may_create(api, origin):
    assert create(api, {"Origin": origin}).status_code == 201


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "[::1]:8000", "0.0.0.0", "hex.localhost"])
def test_this_machine_may_be_called_by_any_of_its_own_names(api, host):
    assert create(api, {"Host": host}).status_code == 201


@pytest.mark.slow
def test_sessions_without_a_key_are_capped(tmp_path):
    with in_process(tmp_path) as api:
        for _ in range(limits.KEYLESS_SESSIONS):
            last = Expedition(api)
        refused = create(api)
        assert refused.status_code == 401
        assert "HEXMARCH_API_KEYS" in refused.json()["detail"]
        api.delete(last.url, headers=last.referee)
        assert create(api).status_code == 201


def test_only_expensive_calls_from_remote_callers_without_a_key_are_rate_limited(tmp_path):
    def roll(api, headers=None):
        return api.post("/tables/import", content="d2,Result\n1,Owl\n2,Fox\n", headers=headers)

    with in_process(tmp_path, api_keys=KEYS, rate_limit=2) as api:
        proxied = {"X-Forwarded-For": REMOTE}
        assert [roll(api, proxied).status_code for _ in range(3)] == [200, 200, 429]
        limited = roll(api, proxied | bearer("no-such-key"))
        assert (limited.json()["code"], limited.headers["retry-after"]) == ("rate_limited", "60")
        assert api.post("/travel-points", json={"speed": 30}, headers=proxied).status_code == 200
        assert roll(api, proxied | BOT).status_code == 200
        assert roll(api).status_code == 200
