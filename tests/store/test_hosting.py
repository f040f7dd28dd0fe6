"""Poolers, other servers, frozen databases, and SQLite shared between processes."""

import pytest

from hexmarch.store import queue
from hexmarch.store.db import engine
from hexmarch.store.db.engine import begin, connect
from hexmarch.store.db.locks import ADVISORY_LOCK, sole_writer
from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.faults import (
    at_once,
    connected,
    eventually,
    is_unavailable,
    retry_until_answered,
)
from tests.support.parties import Expedition, bearer, usual_session
from tests.support.postgres import Cluster, pgbouncer


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as running:
        yield running


@pytest.mark.postgres
def test_it_starts_and_plays_behind_pgbouncer_in_transaction_mode(tmp_path):
    with Cluster() as fresh, pgbouncer(fresh) as url, in_process(tmp_path, database_url=url) as api:
        parties = [Expedition(api) for _ in range(4)]

        def play(number):
            for _ in range(12):
                assert (
                    retry_until_answered(lambda: parties[number].send("end-day")).status_code == 200
                )
                assert parties[number].get("/events")["events"]

        at_once(4, play)
        copy = api.post("/sessions/import", json=parties[0].get("/export")).json()
        assert copy["session"]["day"] == 13


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("query", "connecting", "locking"),
    [("", "2", "1500ms"), ("?connect_timeout=9&options=-c%20lock_timeout%3D4s", "9", "4s")],
)
def test_the_urls_own_timeouts_stand(cluster, query, connecting, locking):
    database = connect(cluster.url + query)
    with begin(database, writing=True) as connection:
        assert (
            connection.connection.driver_connection.info.get_parameters()["connect_timeout"]
            == connecting
        )
        assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == locking
    database.dispose()


@pytest.mark.postgres
def test_a_frozen_servers_locks_stop_only_its_own_session_and_not_for_ever(cluster, tmp_path):
    with in_process(tmp_path, database_url=cluster.url) as api:
        theirs, ours = Expedition(api), Expedition(api)
        lock = f"SELECT 1 FROM session WHERE id = '{theirs.id}' FOR UPDATE"
        with connected(cluster.url) as frozen:
            frozen.execute(f"BEGIN; {lock}; SELECT pg_advisory_xact_lock({ADVISORY_LOCK})")
            acts = [
                lambda: theirs.send("end-day"),
                lambda: theirs.send("end-day", headers=bearer("wrong")),
                lambda: api.post("/sessions", json=usual_session()),
                lambda: ours.send("end-day"),
            ]
            assert [it.status_code for it in at_once(4, lambda n: acts[n]())] == [
                503,
                401,
                503,
                200,
            ]

        other_server = connect(cluster.url)
        with (
            pytest.raises(Exception, match=r"idle-in-transaction|closed"),
            begin(other_server, True) as stuck,
        ):
            stuck.exec_driver_sql(lock)
            eventually(lambda: theirs.send("end-day").status_code == 200)
        assert theirs.view["day"] == 2


@pytest.mark.postgres
def test_a_frozen_database_gets_an_answer_and_is_used_again_when_it_thaws(
    cluster, tmp_path, monkeypatch
):
    monkeypatch.setattr(queue, "SILENCE_SECONDS", 1)
    with in_process(tmp_path, database_url=cluster.url) as api:
        party = Expedition(api)
        with cluster.frozen():
            assert is_unavailable(party.send("end-day"))
            assert is_unavailable(api.get(party.url, headers=party.referee))
        assert (
            retry_until_answered(lambda: party.send("end-day")).json()["referee"]["session"]["day"]
            == 2
        )


@pytest.mark.sqlite
def test_sqlite_syncs_to_the_drive_itself(tmp_path):
    with begin(connect(new_database(tmp_path)), writing=True) as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {it}").scalar()
            for it in ("synchronous", "fullfsync")
        ]
    assert pragmas == [2, 1]


@pytest.mark.sqlite
def test_no_one_writes_to_sqlite_until_another_has_finished_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "LOCK_WAIT_SECONDS", 0.01)
    url = new_database(tmp_path)
    with in_process(tmp_path, database_url=url) as api:
        party = Expedition(api)
        with sole_writer(connect(url), 1):
            assert party.send("end-day").json()["code"] == "database_unavailable"
        assert party.send("end-day").status_code == 200
