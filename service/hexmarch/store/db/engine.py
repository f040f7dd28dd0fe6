"""Connecting to SQLite or PostgreSQL, and beginning transactions in each."""

import socket
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from sqlalchemy import Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError

from hexmarch.store.db.disk import Disk
from hexmarch.store.db.locks import sole_writer
from hexmarch.store.db.statements import Prepared

# With the wait in the queue, this stays inside the three seconds that a chat bot has to answer.
LOCK_WAIT_SECONDS = 1.5
ABANDONED_SECONDS = 5
"""PostgreSQL ends a writer's transaction, and frees its locks, after this long a silence."""
_CONNECTIONS: WeakKeyDictionary[Engine, WeakSet[Any]] = WeakKeyDictionary()
# Set in each transaction, since poolers refuse start-up options. An operator's own settings win.
_TIMEOUTS = f"""
SELECT set_config(name, setting, true) FROM (VALUES
    ('lock_timeout', '{LOCK_WAIT_SECONDS}s'),
    ('idle_in_transaction_session_timeout', '{ABANDONED_SECONDS}s')
) AS wanted (name, setting) WHERE current_setting(name) = '0'
"""

_BEGIN_WRITING, _BEGIN_READING = Prepared(text("BEGIN IMMEDIATE")), Prepared(text("BEGIN"))


class SetupError(Exception):
    """The database cannot be used as it is set up. The message says what to do."""


def connect(url: str, lock_seconds: float = LOCK_WAIT_SECONDS) -> Engine:
    """Make an engine. `lock_seconds` is how long SQLite waits for a lock."""
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        raise SetupError("HEXMARCH_DATABASE_URL is not a database URL.") from None
    backend = address.get_backend_name()
    if backend == "sqlite" and address.database not in (None, "", ":memory:"):
        # No isolation level: transactions are begun by hand, to choose when the lock is taken.
        arguments = {"timeout": lock_seconds, "isolation_level": None}
        engine = create_engine(address, connect_args=arguments, hide_parameters=True)
        event.listen(engine, "connect", _tune_sqlite)
        return engine
    if backend not in ("postgres", "postgresql"):
        raise SetupError("HEXMARCH_DATABASE_URL must name a SQLite file or a PostgreSQL database.")
    timeouts = {"connect_timeout": "2", "tcp_user_timeout": "2000"}
    try:
        engine = create_engine(
            address.set(drivername="postgresql+psycopg", query=timeouts | dict(address.query)),
            # No prepared statements: behind PgBouncer, each transaction may get another connection.
            connect_args={"prepare_threshold": None},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise SetupError("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from None
    connections = _CONNECTIONS[engine] = WeakSet()
    event.listen(engine, "connect", lambda connection, _: connections.add(connection))
    return engine


def abort_connections(engine: Engine) -> None:
    """Wake every thread that is waiting on a PostgreSQL server, with an error."""
    for connection in list(_CONNECTIONS.get(engine, ())):
        with suppress(OSError, engine.dialect.loaded_dbapi.Error):
            number = connection.fileno()
            with socket.socket(fileno=socket.dup(number)) as same:
                same.shutdown(socket.SHUT_RDWR)


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    # On macOS a plain fsync stops at the drive's cache. Other systems ignore this.
    connection.execute("PRAGMA fullfsync=ON")
    connection.execute("PRAGMA foreign_keys=ON")
    # Each party in play rewrites the same few pages, so keep them, and copy them back less often.
    connection.execute("PRAGMA cache_size=-4000")
    connection.execute("PRAGMA wal_autocheckpoint=4000")


def sqlite_file(engine: Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None


@contextmanager
def begin(engine: Engine, writing: bool, disk: Disk | None = None) -> Iterator[Connection]:
    """Readers see one moment throughout. A SQLite writer takes the lock before it reads."""
    with (
        sole_writer(engine, LOCK_WAIT_SECONDS) if writing else nullcontext(),
        engine.connect() as connection,
        disk.guard(connection) if disk else nullcontext(),
        connection.begin(),
    ):
        if engine.dialect.name == "sqlite":
            (_BEGIN_WRITING if writing else _BEGIN_READING)(connection, {})
        elif writing:
            connection.exec_driver_sql(_TIMEOUTS)
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield connection


def is_disk_full(error: BaseException) -> bool:
    """Whether SQLite or PostgreSQL has failed for want of space."""
    cause = getattr(error, "orig", error)
    is_sqlites = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return is_sqlites or getattr(cause, "sqlstate", None) == "53100"


def release_snapshot(connection: Connection) -> None:
    """Let a long reader see later commits, since SQLite's log grows until it does."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("COMMIT")
