"""Crowds of callers, and things that go wrong under a server."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Barrier

from sqlalchemy import make_url


def at_once(count, act):
    """The results of `act(0)` to `act(count - 1)`, each on a thread of its own."""
    ready = Barrier(count)

    def when_ready(number):
        ready.wait()
        return act(number)

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(when_ready, range(count)))


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


def retry_until_answered(send):
    """As a good client does: a 503 changes nothing, so it is sent again."""
    for _ in range(30):
        if (reply := send()).status_code != 503:
            break
    return reply


def is_unavailable(reply):
    return reply.status_code == 503 and int(reply.headers["retry-after"]) > 0


def file_of(url):
    return make_url(url).database


@contextmanager
def connected(url):
    """A connection of the test's own, on which each statement commits."""
    if url.startswith("sqlite"):
        connection = sqlite3.connect(file_of(url), isolation_level=None)
    else:
        import psycopg

        connection = psycopg.connect(url, autocommit=True)
    with closing(connection):
        yield connection


@contextmanager
def locked(url):
    """Another program holds the database against writers."""
    with connected(url) as connection:
        sqlite = url.startswith("sqlite")
        connection.execute("BEGIN IMMEDIATE" if sqlite else "BEGIN; LOCK session IN EXCLUSIVE MODE")
        yield
        connection.execute("ROLLBACK")
