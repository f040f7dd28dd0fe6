"""A session's life: creation, revisions, retries and deletion."""

import signal

import pytest

from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.faults import connected
from tests.support.parties import Expedition, bearer, walkers
from tests.support.servers import Server


def keyed(key, **headers):
    return {"Idempotency-Key": key, **headers}


def test_credit_toward_a_bog_survives_the_night_and_a_crash(tmp_path):
    with Server(tmp_path) as server:
        party = Expedition(server.api, map=None, terrain="farmland")
        for _ in range(3):
            party.move(terrain="farmland")
        view = party.move(terrain="bog")
        assert (view["position"], view["progress"]) == ("0502", {"toward": "0501", "paid": 2})
        party.do("end-day")
        server.stop(signal.SIGKILL)
        server.start()
        view = party.move()
        assert (view["day"], view["position"]) == (2, "0501")
        assert view["travel_points"] == {"total": 8, "remaining": 7}


def test_only_a_party_is_needed(api):
    reply = api.post("/sessions", json={"party": walkers()})
    party = Expedition(api, reply.json())
    assert (reply.status_code, reply.headers["location"]) == (201, party.url)
    view = party.view
    assert view == reply.json()["session"]
    assert (view["day"], view["position"], view["travel_points"]) == (1, "5050", None)


def test_deletion_leaves_no_row_of_the_session_and_spares_the_others(tmp_path):
    url = new_database(tmp_path)
    with in_process(tmp_path, database_url=url) as api, connected(url) as database:
        gone, kept = Expedition(api), Expedition(api)
        for party in gone, kept:
            party.do("move", direction="n", headers=keyed("first"))
        assert api.delete(gone.url, headers=gone.referee).status_code == 204
        assert api.get(gone.url, headers=gone.referee).status_code == 401
        for table in "document", "land_entry", "published_entry", "session":
            owners = database.execute(f"SELECT DISTINCT campaign_id FROM {table}").fetchall()
            assert owners == [(kept.campaign_id,)], table
        assert database.execute("SELECT id FROM campaign").fetchall() == [(kept.campaign_id,)]
        for table in "entry", "undo_step", "log_page", "receipt":
            owners = database.execute(f"SELECT DISTINCT session_id FROM {table}").fetchall()
            assert owners == [(kept.id,)], table


def test_the_etag_is_the_quoted_revision(api):
    party = Expedition(api)
    assert api.get(party.url, headers=party.referee).headers["etag"] == '"1"'
    moved = party.send("move", direction="n")
    assert (moved.headers["etag"], moved.json()["referee"]["session"]["revision"]) == ('"2"', 2)
    assert party.send("undo").headers["etag"] == '"3"'


@pytest.mark.parametrize("tag", ['"1"', 'W/"1"', '"7", "1"', "*"])
def test_a_command_goes_ahead_if_its_tag_matches(api, tag):
    assert Expedition(api).send("end-day", headers={"If-Match": tag}).status_code == 200


@pytest.mark.parametrize("tag", ['"1"', '"3"', '"22"', "nonsense", ""])
def test_a_stale_tag_stops_commands_and_deletion(api, tag):
    party, stale = Expedition(api), {"If-Match": tag}
    party.move()
    assert party.refused("end-day", headers=stale) == "stale_revision"
    assert api.delete(party.url, headers=party.referee | stale).status_code == 412
    assert party.view["revision"] == 2


def test_a_repeated_key_replays_the_first_reply_however_late(api):
    party = Expedition(api)
    first = party.send("move", direction="n", headers=keyed("k"))
    party.do("undo")
    again = party.send("move", direction="n", headers=keyed("k"))
    assert (again.content, again.headers["etag"]) == (first.content, first.headers["etag"])
    assert "idempotent-replayed" in again.headers
    assert "idempotent-replayed" not in first.headers
    assert (party.view["position"], party.view["revision"]) == ("0505", 3)


def test_a_retry_may_differ_in_spacing_and_order(api):
    party = Expedition(api)
    headers = party.referee | keyed("k") | {"Content-Type": "application/json"}
    first, again = (
        api.post(f"{party.url}/rest", content=body, headers=headers)
        for body in ('{"days":2,"weather":{}}', '{ "weather": {}, "days": 2 }')
    )
    assert (again.status_code, again.content) == (200, first.content)


def test_a_key_is_refused_with_another_body_or_command(api):
    party = Expedition(api)
    party.do("rest", headers=keyed("k"))
    assert party.refused("rest", days=2, headers=keyed("k")) == "idempotency_key_reused"
    assert party.refused("search", headers=keyed("k")) == "idempotency_key_reused"


def test_a_refusal_does_not_use_a_key_up(api):
    party, key = Expedition(api), keyed("k")
    assert party.refused("move", to="0909", headers=key) == "not_adjacent"
    assert party.refused("move", direction="up", headers=key) == "invalid_input"
    assert party.refused("move", False, to="0504", roll_mode="ask", headers=key) == "roll_needed"
    assert party.refused("end-day", headers=key | {"If-Match": '"9"'}) == "stale_revision"
    assert party.move(headers=key)["position"] == "0504"


def test_replay_is_checked_before_if_match(api):
    party, headers = Expedition(api), keyed("k") | {"If-Match": '"1"'}
    assert party.do("end-day", headers=headers) == party.do("end-day", headers=headers)
    assert party.view["day"] == 2


@pytest.mark.parametrize("key", ["k", "é🎲 /".encode(), "k" * 5000], ids=["short", "odd", "long"])
def test_any_string_is_a_key_and_belongs_to_one_session(api, key):
    for party in Expedition(api), Expedition(api):
        for _ in range(2):
            party.do("end-day", headers=keyed(key))
        assert party.view["day"] == 2


def test_a_player_cannot_replay_the_referees_reply(api):
    party = Expedition(api)
    party.do("end-day", headers=keyed("k"))
    assert party.refused("end-day", headers=keyed("k") | party.player) == "forbidden"


def test_a_retried_creation_gives_the_same_session_and_tokens(api):
    def create(**body):
        return api.post("/sessions", json={"party": walkers(), **body}, headers=keyed("creation"))

    assert create(terrain="swmap").status_code == 422
    first = create(external_ref="retried").json()
    Expedition(api, first).do("end-day")
    assert create(external_ref="retried").json() == first
    assert create(season="winter").json()["code"] == "idempotency_key_reused"


def test_a_retried_change_of_token_gets_the_same_token(api):
    party = Expedition(api)
    ask = {"dice": False, "role": "player", "headers": {"Idempotency-Key": "new players"}}
    first, again = (party.do("tokens", **ask)["token"] for _ in range(2))
    assert first == again != party.created["player_token"]
    assert api.get(f"{party.url}/player", headers=bearer(first)).status_code == 200
    assert party.do("tokens", False, role="player")["token"] != first


def test_a_change_of_token_minds_if_match(api):
    party = Expedition(api)
    stale = {"If-Match": '"99"'}
    assert party.refused("tokens", False, role="referee", headers=stale) == "stale_revision"


def test_an_export_without_its_undo_history_still_plays_on(api):
    party = Expedition(api)
    party.move("n")
    copy = Expedition(
        api, api.post("/sessions/import", json=party.get("/export?undo=false")).json()
    )
    assert copy.refused("undo") == "nothing_to_undo"
    assert copy.move("n")["position"] == "0503"


@pytest.mark.parametrize("imported", [False, True])
def test_undo_marks_its_events_in_both_logs_and_takes_away_the_words_of_a_reveal(api, imported):
    party = Expedition(api)
    party.move()
    party.do("reveal", hex="0909", note="The abbot lies")
    party.do("rest", days=30, dice={"weather": [3, 4] * 30})
    if imported:
        party = Expedition(api, api.post("/sessions/import", json=party.get("/export")).json())
    for _ in range(2):
        party.do("undo")
    for side, standing in ("", 4), ("/player", 3):
        *log, _, undone = party.get(f"{side}/events")["events"]
        assert [it["undone"] for it in log] == [False] * standing + [True] * (len(log) - standing)
        assert (undone["first_event"], undone["last_event"]) == (standing + 1, standing + 1)
        assert ("abbot" in str(log)) == (not side)


def test_a_patch_changes_only_the_fields_of_a_hex_that_it_gives(api):
    party = Expedition(api)
    party.do("hexes/0101", method="PUT", terrain="bog", name="Fen", notes="Eels", landmark=True)
    party.do("hexes/0101", False, method="PATCH", notes=None, region="Vale")
    hex = party.get("/hexes/0101")
    assert [hex[it] for it in ("terrain", "name", "landmark", "notes", "region")] == [
        "bog",
        "Fen",
        True,
        None,
        "Vale",
    ]
    assert party.refused("hexes/0101", False, method="PATCH", terrain="lava") == "invalid_input"


def test_a_roll_on_a_table_is_for_the_referees_log_alone(api):
    party = Expedition(api, tables=[{"name": "Rumours", "rows": [{"text": "the abbot lies"}]}])
    report = party.do("roll", table="rumours")
    assert (report["referee"]["summary"], report["player"]["events"]) == (
        "Rumours: the abbot lies.",
        [],
    )
    assert "rumours" not in party.send("roll", table="Rumors").json()["detail"].lower()
