"""Keeping other processes that share the database from writing at the same time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from filelock import lock_descriptor, unlock_descriptor
from sqlalchemy import Connection, Engine, func, select

from hexmarch.errors import Refusal

ADVISORY_LOCK = int.from_bytes(b"hexmarch")


class Busy(Refusal):
    """Another server holds a lock. Nothing has been done, and the work can be tried again."""

    def __init__(self) -> None:
        super().__init__("database_unavailable", "Another server is at work on that. Try again.")


@contextmanager
def sole_writer(engine: Engine, seconds: float) -> Iterator[None]:
    """Keep other processes from writing to a SQLite file. Raises OSError after `seconds`.

    SQLite's own lock is not held while a commit checkpoints, and before 3.51.3 a write in that
    moment can corrupt the file. SQLite also polls for its lock slowly, at up to 100 ms.
    """
    if engine.dialect.name != "sqlite":
        yield
        return
    lock = os.open(f"{engine.url.database}-lock", os.O_CREAT, 0o644)
    deadline = monotonic() + seconds
    try:
        while not lock_descriptor(lock, blocking=False):
            if monotonic() > deadline:
                raise TimeoutError("Another process is writing.")
            sleep(0.001)
        try:
            yield
        finally:
            unlock_descriptor(lock)
    finally:
        os.close(lock)


def exclude_other_servers(connection: Connection) -> None:
    """Take PostgreSQL's advisory lock for this transaction, or raise `Busy`. SQLite needs none."""
    lock = select(func.pg_try_advisory_xact_lock(ADVISORY_LOCK))
    if connection.dialect.name == "postgresql" and not connection.scalar(lock):
        raise Busy
