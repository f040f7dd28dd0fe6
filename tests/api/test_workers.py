"""Worker processes are stopped when a job is abandoned or takes too much, and are replaced."""

import asyncio
import json
import os
import pickle
import socket
import time
from functools import partial
from threading import Lock

import psutil
import pytest

from hexmarch.api.http import workers
from hexmarch.api.http.workers import WorkerPool
from hexmarch.errors import Refusal
from hexmarch.store.fairness import Lane
from tests.support import workers as support
from tests.support.faults import eventually
from tests.support.parties import Expedition, usual_session
from tests.support.servers import Server
from tests.support.workers import without_workers


def with_a_pool(scene):
    async def play():
        pool = WorkerPool()

        async def run(*job):
            raised, result = await pool.run(Lane(), pickle.dumps(partial(*job)))
            assert not raised
            return result

        try:
            return await scene(run)
        finally:
            await pool.close()

    return asyncio.run(play())


def is_dead(pid):
    try:
        process = psutil.Process(pid)
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


def test_the_first_job_after_a_worker_has_died_gets_a_new_one():
    async def scene(run):
        first = await run(os.getpid)
        assert await run(os.getpid) == first
        psutil.Process(first).kill()
        eventually(lambda: is_dead(first))
        assert await run(os.getpid) != first

    with_a_pool(scene)


def test_a_job_whose_worker_dies_is_refused_and_the_next_is_done():
    async def scene(run):
        with pytest.raises(Refusal) as refused:
            await run(os._exit, 1)
        assert refused.value.code == "overloaded"
        assert await run(abs, -1) == 1

    with_a_pool(scene)


def test_a_job_whose_worker_cannot_start_is_refused_and_the_next_is_done(monkeypatch, tmp_path):
    async def scene(run):
        with monkeypatch.context() as patch, pytest.raises(Refusal) as refused:
            patch.setattr("sys.executable", str(tmp_path / "python"))
            await run(abs, -1)
        assert refused.value.code == "overloaded"
        assert await run(abs, -1) == 1

    with_a_pool(scene)


def test_an_abandoned_job_is_stopped(monkeypatch):
    monkeypatch.setattr(workers, "_GRACE_SECONDS", 0)

    async def scene(run):
        pid = await run(os.getpid)
        job = asyncio.create_task(run(time.sleep, 600))
        await asyncio.sleep(0)
        job.cancel()
        await asyncio.gather(job, return_exceptions=True)
        eventually(lambda: is_dead(pid))
        assert await run(abs, -1) == 1

    with_a_pool(scene)


@pytest.mark.parametrize(
    ("limit", "code"), [("JOB_SECONDS", "overloaded"), ("MEMORY_BYTES", "too_large")]
)
def test_a_job_that_takes_too_much_is_refused(monkeypatch, limit, code):
    async def scene(run):
        with monkeypatch.context() as patch, pytest.raises(Refusal) as refused:
            patch.setattr(workers, limit, 0)
            await run(time.sleep, 600)
        assert refused.value.code == code
        assert await run(abs, -1) == 1

    with_a_pool(scene)


def test_a_worker_that_has_grown_large_is_replaced(monkeypatch):
    monkeypatch.setattr(workers, "_IDLE_BYTES", 0)

    async def scene(run):
        assert await run(os.getpid) != await run(os.getpid)

    with_a_pool(scene)


def test_large_bodies_and_replies_pass_through_files_that_are_then_removed(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    head = b"POST /encounter HTTP/1.1\r\nHost: localhost\r\nContent-Length: 8000000\r\n\r\n"
    with Server(tmp_path, TMPDIR=str(scratch)) as server:
        with socket.create_connection(("127.0.0.1", server.port)) as caller:
            caller.sendall(head + b" " * 2**20)
            eventually(lambda: any(scratch.glob("hexmarch-*/*")))
        eventually(lambda: not any(scratch.glob("hexmarch-*")))

        notes = {f"01{row:02}": {"notes": "é" * 20_000} for row in range(50)}
        party = Expedition(server.api, map={"hexes": notes})
        assert party.get("/map")["hexes"]["0149"]["notes"] == "é" * 20_000
        copy = server.api.post("/sessions/import", json=party.get("/export"))
        assert Expedition(server.api, copy.json()).get("/hexes/0149")["notes"] == "é" * 20_000
        eventually(lambda: not any(scratch.glob("hexmarch-*")))


def test_a_command_whose_sender_hangs_up_frees_its_worker_and_changes_nothing(tmp_path):
    tables = [{"name": "A", "use": "encounter", "rows": [{"text": "[[1d1]]" * 900}]}]
    with Server(tmp_path) as server:
        party = Expedition(server.api, tables=tables)
        body = b'{"days": 365, "stop_for": []}'
        head = (
            f"POST {party.url}/rest HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
        )
        head += f"Content-Type: application/json\r\nAuthorization: {party.referee['Authorization']}"
        children = psutil.Process(server.process.pid).children
        with socket.create_connection(("127.0.0.1", server.port)) as caller:
            caller.sendall(head.encode() + b"\r\n\r\n" + body)
            eventually(lambda: any(child.nice() for child in children()))
            (worker,) = [child for child in children() if child.nice()]
            worker.suspend()
        eventually(lambda: is_dead(worker.pid))
        assert party.view["day"] == 1


def test_one_worker_is_kept_warm_from_the_first_use_of_a_session(tmp_path):
    with Server(tmp_path) as server:
        children = psutil.Process(server.process.pid).children
        server.api.post("/travel-points", json={"speed": 30}).raise_for_status()
        assert children() == []
        party = Expedition(server.api)
        (worker,) = children()
        server.api.get(f"{party.url}/map.svg", headers=party.referee).raise_for_status()
        assert children() == [worker]


@pytest.mark.sqlite
def test_a_server_that_stops_leaves_everything_in_the_database_file(tmp_path):
    with Server(tmp_path) as server:
        party = Expedition(server.api)
        server.api.get(f"{party.url}/map.svg", headers=party.referee).raise_for_status()
    assert not (tmp_path / "hexmarch.db-wal").exists()


def test_idle_workers_stop_but_for_the_warm_one(monkeypatch):
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 0)

    async def play():
        pool, job = WorkerPool(), pickle.dumps(os.getpid)
        pool.keep_warm()
        pids = [pid for _, pid in await asyncio.gather(*(pool.run(Lane(), job) for _ in "ab"))]
        while not any(map(is_dead, pids)):
            await asyncio.sleep(0.01)
        _, survivor = await pool.run(Lane(), job)
        await pool.close()
        return survivor, pids

    survivor, pids = asyncio.run(play())
    assert survivor in pids


@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_a_shared_forecast_is_that_of_one_worker_at_one_moment(
    tmp_path, monkeypatch, plays_meanwhile
):
    ask, attempt, lock = {"goal": "0512", "trials": 40, "seed": "owl"}, support.attempt, Lock()
    with without_workers(tmp_path) as api:
        party = Expedition(api)

        def one_after_another(job):
            with lock:
                reply = attempt(job)
                if plays_meanwhile and party.view["day"] == 1:
                    party.do("rest", days=2)
                return reply

        with monkeypatch.context() as patch:
            patch.setattr(WorkerPool, "idle_for_shares", lambda _: 2)
            patch.setattr(support, "attempt", one_after_another)
            shared = party.do("forecast", False, **ask)
        assert len(api.jobs) == 3 + plays_meanwhile
        assert party.do("forecast", False, **ask) == shared


def test_what_a_job_prints_does_not_spoil_its_reply():
    async def scene(run):
        assert await run(os.write, 1, b"Hoot") == 4

    with_a_pool(scene)


def test_a_busy_worker_does_not_outlive_a_server_that_is_killed(tmp_path):
    ask = usual_session(goal="5050", trials=10_000)
    with Server(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)) as caller:
        body = json.dumps(ask).encode()
        head = "POST /forecast HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        caller.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        children = psutil.Process(server.process.pid).children
        eventually(lambda: any(child.nice() for child in children()))
        (worker,) = children()
        server.process.kill()
        eventually(lambda: is_dead(worker.pid))
