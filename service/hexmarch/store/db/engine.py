"""Connecting to SQLite or PostgreSQL, and beginning transactions in each."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError

# With the wait in the queue, this stays inside the three seconds that a chat bot has to answer.
LOCK_WAIT_SECONDS = 1.5
_ADVISORY_LOCK = int.from_bytes(b"hexmarch")


class SetupError(Exception):
    """The database cannot be used as it is set up. The message says what to do."""


def connect(url: str, patient: bool = False) -> Engine:
    """A `patient` engine waits for locks, as a migration should and a request should not."""
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        raise SetupError("HEXMARCH_DATABASE_URL is not a database URL.") from None
    wait = 120 if patient else LOCK_WAIT_SECONDS
    backend = address.get_backend_name()
    if backend == "sqlite" and address.database not in (None, "", ":memory:"):
        # No isolation level: transactions are begun by hand, to choose when the lock is taken.
        arguments = {"timeout": wait, "isolation_level": None}
        engine = create_engine(address, connect_args=arguments, hide_parameters=True)
        event.listen(engine, "connect", _tune_sqlite)
        return engine
    if backend not in ("postgres", "postgresql"):
        raise SetupError("HEXMARCH_DATABASE_URL must name a SQLite file or a PostgreSQL database.")
    options = f"-c lock_timeout={int(wait * 1000)} {address.query.get('options', '')}"
    try:
        return create_engine(
            address.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 2, "tcp_user_timeout": 2000, "options": options},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise SetupError("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from None


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")


def sqlite_file(engine: Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None


@contextmanager
def begin(engine: Engine, writing: bool) -> Iterator[Connection]:
    """Readers see one moment throughout. A SQLite writer takes the lock before it reads."""
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        elif not writing:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield connection


def exclude_other_servers(connection: Connection) -> None:
    """Until this transaction ends. A SQLite writer is alone already."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))


def back_up(source: Path, target: Path) -> None:
    """Copy a SQLite database as of one moment, even while it is being written."""
    target.touch(mode=0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
    except BaseException:
        target.unlink()
        raise
