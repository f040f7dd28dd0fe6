"""Live event streams, on real servers."""

import asyncio
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from hexmarch import limits
from hexmarch.store.fairness import Lane
from hexmarch.store.feeds import Feed, Feeds, Listener
from hexmarch.store.sessions.access import Caller, digest
from hexmarch.store.store import Store
from tests.support.faults import eventually
from tests.support.parties import Expedition, bearer, walkers
from tests.support.servers import Server

BOTH = pytest.mark.parametrize("side", ["", "/player"], ids=["referee", "player"])


class Stream:
    def __init__(self, reply):
        assert reply.status_code == 200, reply.read()
        self.headers, self._lines = reply.headers, reply.iter_lines()
        assert self.message() == {"retry": "1000"}

    def message(self):
        """The next message's fields, a comment's name being empty; None at the stream's end."""
        fields = {}
        for line in self._lines:
            if not line:
                return fields
            name, _, value = line.partition(": ")
            fields[name] = value
        assert not fields
        return None

    def until(self, last):
        events = []
        while not events or events[-1]["number"] < last:
            if "data" in (message := self.message()):
                events.append(json.loads(message["data"]))
                assert message["id"] == str(events[-1]["number"])
        return events


@contextmanager
def listen(party, side="", headers=None, api=None, **query):
    """Each stream has a connection of its own, so with several workers it may reach any."""
    token = {} if "token" in query else party.player if side else party.referee
    url = (api or party.api).base_url.join(f"{party.url}{side}/stream")
    headers = token | (headers or {})
    with (
        httpx.Client(timeout=60, trust_env=False) as client,
        client.stream("GET", url, params=query, headers=headers) as reply,
    ):
        yield Stream(reply)


def log(party, side=""):
    events = []
    while page := party.get(f"{side}/events?after={len(events)}")["events"]:
        events += page
    return events


@pytest.fixture
def party(server):
    return Expedition(server.api)


@BOTH
def test_a_stream_gives_the_log_so_far_and_then_what_happens(party, side):
    with listen(party, side) as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        assert stream.headers["cache-control"] == "no-store"
        first = stream.until(1)
        party.move()
        party.do("end-day")
        whole = log(party, side)
        assert first + stream.until(len(whole)) == whole


@BOTH
def test_a_stream_resumes_after_any_event_with_no_gap_or_repeat(party, side):
    party.move()
    party.do("end-day")
    whole = log(party, side)
    for seen in range(len(whole)):
        with listen(party, side, after=seen) as stream:
            assert stream.until(len(whole)) == whole[seen:]
        # A browser that reconnects keeps the URL that it began with, and adds the header.
        with listen(party, side, {"Last-Event-ID": str(seen)}, after=1) as stream:
            assert stream.until(len(whole)) == whole[seen:]


def test_a_backlog_of_more_than_a_page_comes_whole(party):
    party.do("rest", days=limits.DAYS, stop_for=[])
    whole = log(party)
    assert len(whole) > limits.EVENTS_PAGE
    with listen(party) as stream:
        assert stream.until(len(whole)) == whole


def test_undo_adds_to_a_stream_and_takes_nothing_back(party):
    moved = party.move()["last_event"]
    with listen(party, after=moved) as stream:
        party.do("undo")
        assert [(it["number"], it["type"]) for it in stream.until(0)] == [(moved + 1, "undone")]


def test_a_secret_change_sends_the_players_nothing_at_all(party):
    with listen(party, "/player", after=1) as players, listen(party, after=1) as referee:
        party.do("adjust", reason="Fairy mischief", position="0909", lost=True)
        party.do("timers", name="Curse", days=3)
        party.do("hexes/0101", method="PUT", terrain="bog")
        party.do("undo")
        # Once the referee has heard, the server has had its chance to wake the players.
        referee.until(party.view["last_event"])
        (event,) = party.do("timers", name="Fair", days=3, public=True)["player"]["events"]
        message = players.message()
        assert (message.get("id"), json.loads(message["data"])) == ("2", event)


@pytest.mark.parametrize(("role", "side"), [("referee", ""), ("player", "/player")])
def test_replacing_a_token_ends_its_streams_and_no_others(party, role, side):
    other_side = "" if side else "/player"
    with listen(party, side, after=1) as old, listen(party, other_side, after=1) as other:
        setattr(party, role, bearer(party.do("tokens", False, role=role)["token"]))
        party.do("start-day")
        assert old.message() is None
        assert other.until(2)[0]["type"] == "day_started"


def test_deleting_a_session_ends_its_streams(party):
    with listen(party, after=1) as referee, listen(party, "/player", after=1) as players:
        assert party.api.delete(party.url, headers=party.referee).status_code == 204
        assert (referee.message(), players.message()) == (None, None)


def test_only_the_player_token_works_in_the_url(party):
    player, referee = party.created["player_token"], party.created["referee_token"]
    with listen(party, "/player", token=player) as stream:
        assert stream.until(1)[0]["type"] == "set_out"
    for side, token, status in ("/player", referee, 401), ("", referee, 401), ("", player, 403):
        reply = party.api.get(f"{party.url}{side}/stream", params={"token": token})
        assert reply.status_code == status


@pytest.mark.parametrize(
    ("query", "last_seen"),
    [("after=-1", ""), ("after=x", ""), ("afer=1", ""), ("markup=x", "")]
    + [("", text) for text in ("x", "-1", "1.5", "9" * 5000)],
    ids=lambda text: text[:10],
)
def test_bad_input_is_refused_before_the_stream_starts(party, query, last_seen):
    headers = party.referee | {"Last-Event-ID": last_seen}
    reply = party.api.get(f"{party.url}/stream?{query}", headers=headers)
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_input")


@BOTH
def test_markup_reaches_a_streams_summaries_and_a_name_cannot_forge_a_message(server, side):
    name = "@here *Owls*\n\nid: 9\ndata: {}"
    with listen(Expedition(server.api, party=walkers(name=name)), side, markup="discord") as stream:
        (event,) = stream.until(1)
    assert (event["number"], event["party"]) == (1, name)
    assert "@\u200bhere \\*Owls\\*" in event["summary"]


@pytest.mark.slow
def test_streams_follow_commands_that_other_workers_and_servers_take(server, party, tmp_path):
    with Server(tmp_path, server.database_url, workers=2) as other, ExitStack() as stack:
        apis = [server.api, *[other.api] * 5]
        streams = [stack.enter_context(listen(party, api=api)) for api in apis]
        elsewhere = Expedition(other.api, party.created)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda either: either.do("end-day"), [party, elsewhere] * 10))
        whole = log(party)
        for stream in streams:
            assert stream.until(len(whole)) == whole

        # Nor does an open stream hold up any worker: one that was cut off would not end cleanly.
        other.process.send_signal(signal.SIGTERM)
        assert [stream.message() for stream in streams[1:]] == [None] * 5


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_open_streams_do_not_hold_up_shutdown(tmp_path, how):
    with Server(tmp_path) as server, listen(Expedition(server.api), after=1) as stream:
        server.stop(how)
        assert stream.message() is None
    assert "timeout graceful shutdown exceeded" not in server.log.read_text()


def test_a_stream_that_is_behind_catches_up_without_waiting_for_a_poll(server, party, monkeypatch):
    monkeypatch.delattr(Feeds, "_wait_for_poll")
    party.do("rest", days=limits.DAYS, stop_for=[])
    caller = Caller(digest(party.referee["Authorization"].removeprefix("Bearer ")))
    listener, last = Listener(Feed(party.id, caller, "referee"), 0), party.view["last_event"]

    async def deliveries():
        store, sizes = Store(server.database_url), []
        while listener.after < last:
            sizes.append(len(await store.feeds.next_events(listener, Lane())))
        await store.close()
        return sizes

    sizes = asyncio.run(deliveries())
    assert (sum(sizes), len(sizes) > 2) == (last, True)


def test_a_token_has_only_so_many_streams_and_gets_each_back_when_it_hangs_up(party):
    def status():
        with party.api.stream("GET", f"{party.url}/player/stream", headers=party.player) as reply:
            return reply.status_code

    limitless = httpx.Limits(max_connections=None)
    with httpx.Client(base_url=party.api.base_url, limits=limitless, trust_env=False) as client:
        request = client.build_request("GET", f"{party.url}/player/stream", headers=party.player)
        streams = [client.send(request, stream=True) for _ in range(limits.STREAMS)]
        assert ({it.status_code for it in streams}, status()) == ({200}, 429)
        in_url = {"token": party.created["player_token"]}
        with party.api.stream("GET", f"{party.url}/player/stream", params=in_url) as reply:
            assert reply.status_code == 429
        with listen(party) as referees:
            assert referees.until(1)
        streams[0].close()
        eventually(lambda: status() == 200)
