"""Many clients, workers and servers on one database."""

import re
from contextlib import ExitStack

import httpx
import pytest

from tests.support.databases import new_database
from tests.support.faults import at_once, eventually, retry_until_answered
from tests.support.parties import Expedition, bearer, walkers
from tests.support.servers import Server

CLIENTS = 32
KEY = bearer("racing-secret")


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Two servers, started at the same moment on an empty database."""
    folder = tmp_path_factory.mktemp("pair")
    url = new_database(folder)
    with ExitStack() as stack:
        servers = [Server(folder, url, HEXMARCH_API_KEYS="bot=racing-secret") for _ in range(2)]
        for server in servers:
            server.launch()
            stack.push(server)
        yield [server.wait_until_ready().api for server in servers]


@pytest.fixture(params=[1, 2], ids=["one server", "two servers"])
def apis(request, pair):
    return pair[: request.param]


def seen_from(apis):
    """One new session, through each server."""
    new = {"party": walkers(rations=100), "map": {"default_terrain": "meadow"}, "start": "0505"}
    created = apis[0].post("/sessions", json=new, headers=KEY).json()
    return [Expedition(api, created) for api in apis]


def race(parties, command, **how):
    return at_once(
        CLIENTS,
        lambda n: retry_until_answered(lambda: parties[n % len(parties)].send(command, **how)),
    )


def assert_played_in_some_order(party, replies):
    views = [reply.raise_for_status().json()["referee"]["session"] for reply in replies]
    assert sorted((view["revision"], view["day"], view["party"]["rations"]) for view in views) == [
        (1 + days, 1 + days, 100 - days) for days in range(1, CLIENTS + 1)
    ]
    told = [event for reply in replies for event in reply.json()["referee"]["events"]]
    log = party.get("/events")["events"]
    assert [event["number"] for event in log] == list(range(1, len(log) + 1))
    assert log[-len(told) :] == sorted(told, key=lambda event: event["number"])


def test_32_clients_on_one_party_all_succeed_in_some_order(apis):
    parties = seen_from(apis)
    assert_played_in_some_order(parties[0], race(parties, "end-day"))
    assert {reply.status_code for reply in race(parties, "undo")} == {200}
    assert (parties[-1].view["day"], parties[-1].view["party"]["rations"]) == (1, 100)


def test_a_key_sent_by_32_clients_acts_once(apis):
    parties = seen_from(apis)
    replies = race(parties, "end-day", headers={"Idempotency-Key": "once"})
    assert len({reply.raise_for_status().content for reply in replies}) == 1
    assert sum("idempotent-replayed" not in reply.headers for reply in replies) == 1
    assert parties[-1].view["day"] == 2


def test_old_and_new_keys_that_come_together_are_told_apart(apis):
    parties = seen_from(apis)

    def send(number):
        party, key = parties[number % len(parties)], {"Idempotency-Key": f"key-{number}"}
        return retry_until_answered(lambda: party.send("end-day", headers=key)).raise_for_status()

    first = [send(number).content for number in range(0, CLIENTS, 2)]
    replies = at_once(CLIENTS, send)
    assert [reply.content for reply in replies[::2]] == first
    assert parties[0].view["day"] == 1 + CLIENTS


def test_one_of_32_clients_with_the_same_tag_wins(apis):
    replies = race(seen_from(apis), "end-day", headers={"If-Match": '"1"'})
    assert sorted(reply.status_code for reply in replies) == [200] + [412] * (CLIENTS - 1)


def test_racing_creations_make_one_session(apis):
    def create(ref, headers):
        new = {"party": walkers(), "external_ref": f"{ref} of {len(apis)}"}
        return at_once(
            8,
            lambda n: retry_until_answered(
                lambda: apis[n % len(apis)].post("/sessions", json=new, headers=KEY | headers)
            ),
        )

    assert sorted(reply.status_code for reply in create("rivals", {})) == [201] + [409] * 7
    retries = create("retries", {"Idempotency-Key": str(len(apis))})
    assert len({reply.raise_for_status().content for reply in retries}) == 1


def test_what_one_server_changes_the_other_plays_by(pair):
    here, there = seen_from(pair)
    there.move()
    here.do("hexes/0503", method="PUT", terrain="bog")
    assert there.move()["travel_points"]["remaining"] == 8 - 2 - 3
    here.do("ruleset", method="PUT", ruleset="dungeon_hours")
    assert there.view["ruleset"] == "dungeon_hours"
    here.do("undo")
    assert there.view["ruleset"] == "dolmenwood"
    here.do("tokens", False, role="referee")
    assert there.send("end-day").status_code == 401
    assert pair[0].delete(here.url, headers=KEY).status_code == 204
    assert there.send("end-day", headers=KEY).status_code == 404


@pytest.mark.slow
def test_workers_share_a_session_and_pool_their_metrics(tmp_path):
    with (
        Server(tmp_path, workers=2) as server,
        httpx.Client(
            base_url=server.url, headers={"Connection": "close"}, timeout=60, trust_env=False
        ) as api,
    ):
        eventually(lambda: server.log.read_text().count("Application startup complete") == 2)
        party = Expedition(api, party=walkers(rations=100))
        assert_played_in_some_order(party, race([party], "end-day"))
        counted = r'hexmarch_request_seconds_count\{operation="end_day",status="200"\} (\S+)'
        # A worker counts a request just after it has replied.
        eventually(lambda: re.findall(counted, api.get("/metrics").text) == [f"{CLIENTS}.0"])
    assert "Traceback" not in server.log.read_text()
