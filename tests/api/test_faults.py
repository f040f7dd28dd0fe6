"""When the database fails, callers get a 503, and the server recovers by itself."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

import pytest
from fastapi import Request

from hexmarch import __version__
from hexmarch.store import queue
from hexmarch.store.fairness import Lane
from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.faults import at_once, connected, file_of, is_unavailable, locked
from tests.support.parties import Expedition, bearer, walkers
from tests.support.postgres import Cluster
from tests.support.servers import Server

linux = pytest.mark.skipif(sys.platform != "linux", reason="limits a process as only Linux can")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the one that other tests share, since these break it."""
    with Server(tmp_path_factory.mktemp("faults")) as running:
        yield running


@contextmanager
def disk_full_at(size, server):
    import resource

    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def assert_out_of_service(party):
    refused = party.send("end-day", headers={"Idempotency-Key": "outage"})
    assert is_unavailable(refused)
    assert refused.json()["code"] == "database_unavailable"
    assert party.api.post("/travel-points", json={"speed": 30}).status_code == 200


def assert_recovered(party, day):
    """The refused command left no trace, and did not use up its key."""
    assert party.api.get("/health").json() == {"status": "ok", "version": __version__}
    assert party.view["day"] == day
    party.do("end-day", headers={"Idempotency-Key": "outage"})
    assert party.view["day"] == party.view["revision"] == day + 1


@linux
@pytest.mark.sqlite
def test_a_full_disk(server):
    party = Expedition(server.api)
    with disk_full_at(0, server):
        assert is_unavailable(server.api.get("/health"))
        assert_out_of_service(party)
    assert_recovered(party, day=1)


@linux
@pytest.mark.sqlite
def test_a_disk_that_fills_in_the_middle_of_a_write_keeps_what_was_acknowledged(server):
    party, file = Expedition(server.api), Path(file_of(server.database_url))
    with disk_full_at(max(it.stat().st_size for it in file.parent.iterdir()) + 100_001, server):
        replies = [party.send("end-day") for _ in range(300)]
    assert {reply.status_code for reply in replies} == {200, 503}
    assert_recovered(party, day=1 + sum(reply.is_success for reply in replies))
    with connected(server.database_url) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@linux
@pytest.mark.sqlite
def test_a_read_only_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    with in_process(disk) as api:
        created = Expedition(api).created
    server = Server(tmp_path, new_database(disk))
    if os.geteuid() == 0:
        # Root writes to read-only files unless it gives up the right to.
        server.command[:0] = "setpriv", "--inh-caps=-all", "--bounding-set=-all"
    with server:
        party = Expedition(server.api, created)
        for path in disk, *disk.iterdir():
            path.chmod(0o500)
        # Permissions are checked only on opening, and a failed write makes the server open again.
        with disk_full_at(0, server):
            assert_out_of_service(party)
        assert_out_of_service(party)
        assert is_unavailable(server.api.get("/health"))
        for path in disk, *disk.iterdir():
            path.chmod(0o700)
        assert_recovered(party, day=1)


def test_a_locked_database_is_not_waited_for_and_can_still_be_read(server):
    party = Expedition(server.api)
    with locked(server.database_url):
        assert_out_of_service(party)
        assert is_unavailable(server.api.get("/health"))
        assert party.view["day"] == 1
    assert_recovered(party, day=1)


@pytest.mark.postgres
def test_a_restarted_postgresql(tmp_path):
    with Cluster() as cluster, Server(tmp_path, cluster.url) as server:
        party = Expedition(server.api)
        party.do("end-day")
        cluster.stop()
        assert_out_of_service(party)
        assert is_unavailable(server.api.get("/health"))
        assert is_unavailable(server.api.get(party.url, headers=party.referee))
        cluster.start()
        assert_recovered(party, day=2)
        # A restart between two requests is not even noticed.
        cluster.stop()
        cluster.start()
        assert party.do("end-day")["referee"]["session"]["day"] == 4


@pytest.mark.postgres
def test_a_read_only_postgresql(tmp_path):
    with Cluster() as cluster, Server(tmp_path, cluster.url) as server:
        party = Expedition(server.api)

        def set_read_only(value):
            with connected(cluster.url) as database:
                database.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            cluster.stop()
            cluster.start()

        set_read_only("on")
        assert is_unavailable(server.api.get("/health"))
        assert_out_of_service(party)
        assert party.view["day"] == 1
        set_read_only("off")
        assert_recovered(party, day=1)


@pytest.mark.parametrize("full", [False, True], ids=["too long a wait", "too long a queue"])
def test_commands_that_would_queue_too_long_are_turned_away(tmp_path, monkeypatch, full):
    busy, released = Event(), Event()

    async def hold_the_writer(request: Request):
        await request.app.state.hexmarch.store.writer.submit(
            Lane(), lambda _: busy.set() or released.wait()
        )

    with in_process(tmp_path, extend=lambda app: app.post("/hold")(hold_the_writer)) as api:
        party, holder = Expedition(api), Thread(target=api.post, args=["/hold"])
        holder.start()
        busy.wait()
        with monkeypatch.context() as patch:
            patch.setattr(queue, "QUEUE_LENGTH" if full else "QUEUE_SECONDS", 0)
            replies = at_once(40, lambda _: party.send("end-day"))
        released.set()
        holder.join()
        assert all(map(is_unavailable, replies))
        assert {reply.json()["code"] for reply in replies} == {"overloaded"}
        assert_recovered(party, day=1)


@pytest.mark.slow
def test_too_many_long_jobs_are_turned_away_and_the_rest_finish(server):
    party = Expedition(server.api)

    def forecast(_):
        return party.send("forecast", False, goal="0907", trials=20, seed="crowd")

    replies = at_once(60, forecast)
    assert all(reply.is_success or is_unavailable(reply) for reply in replies)
    assert {reply.status_code for reply in replies} == {200, 503}
    assert forecast(0).status_code == 200


def test_the_log_holds_no_token_seed_or_secret_even_when_things_go_wrong(tmp_path):
    key = bearer("hush-key")
    with Server(tmp_path, HEXMARCH_API_KEYS="bot=hush-key") as server:
        api, new = server.api, {"party": walkers(), "seed": "hush-seed", "external_ref": "hush-ref"}
        party = Expedition(api, api.post("/sessions", json=new, headers=key).json())
        tokens = party.created["referee_token"], party.created["player_token"]
        party.do("hexes/5050", method="PUT", notes="hush-notes")
        party.do("timers", name="hush-timer", days=3)
        party.refused("adjust", reason="hush-reason", position="hush-nowhere")
        for token in tokens:
            with api.stream("GET", f"{party.url}/player/stream?token={token}"):
                pass
        with connected(server.database_url) as database:
            database.execute("ALTER TABLE undo_step RENAME TO mislaid")
            assert is_unavailable(party.send("end-day"))
            database.execute("UPDATE session SET snapshot = snapshot || 'hush', revision = 99")
            assert api.get(party.url, headers=key).json()["code"] == "internal_error"
        metrics = api.get("/metrics").text
    log = server.log.read_text()
    assert "The database failed" in log
    assert "Unexpected" in log
    assert not [secret for secret in ("hush", *tokens) if secret in log + metrics]


def test_metrics_count_requests_by_operation_and_status(server):
    for day in "rest", "travel", "picnic":
        server.api.post("/exhaustion", json={"days": [day]})
    metrics = server.api.get("/metrics").text
    assert 'hexmarch_request_seconds_count{operation="exhaustion",status="200"} 2.0' in metrics
    assert 'hexmarch_request_seconds_count{operation="exhaustion",status="422"} 1.0' in metrics
