"""Bringing a database up to this version's schema."""

import pickle
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, Engine, func, inspect, select, text

from hexmarch.errors import megabytes
from hexmarch.settings import shipped
from hexmarch.store.db.backup import back_up, database_size
from hexmarch.store.db.disk import RESERVE_BYTES, Disk
from hexmarch.store.db.engine import SetupError, begin, connect, is_disk_full, sqlite_file
from hexmarch.store.db.locks import ADVISORY_LOCK, sole_writer

MIGRATIONS = shipped("migrations")
REVISIONS = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(url: str, in_subprocess: bool = False) -> None:
    """Upgrade the database, or refuse a newer one. Any number of servers may call this at once.

    `in_subprocess` keeps Alembic out of a server, whose memory it would enlarge by a tenth.
    """
    engine = connect(url, lock_seconds=120)
    try:
        if file := sqlite_file(engine):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.exists():
                file.touch(mode=0o600)
            if (disk := Disk(file)).free < RESERVE_BYTES:
                # Even to read, SQLite must make an index of its log.
                disk.release_reserve()
        with begin(engine, writing=False) as connection:
            revision = _revision(connection)
        if file:
            _use_write_ahead_log(file)
        if revision == REVISIONS[-1]:
            if file:
                _keep_backup(file)
        elif in_subprocess:
            command = [sys.executable, "-P", "-m", __name__]
            child = subprocess.run(command, input=url.encode(), stdout=subprocess.PIPE, check=True)
            if child.stdout:
                raise pickle.loads(child.stdout)
        elif file:
            _upgrade_file(engine, file)
        else:
            with engine.begin() as connection:
                connection.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))
                _upgrade(connection)
    finally:
        engine.dispose()


def _upgrade_file(engine: Engine, file: Path) -> None:
    """Back up and upgrade a SQLite file. The backup is named `.bak` only after the commit."""
    backup, size = _pending_backup(file), database_size(file)
    with sole_writer(engine, 120), engine.connect() as connection:
        # Alembic alters a SQLite table by copying it, and the drop would cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        if (revision := _revision(connection)) == REVISIONS[-1]:
            return
        backup.unlink(missing_ok=True)
        try:
            if revision:
                back_up(file, backup)
            _upgrade(connection)
            connection.commit()
        except BaseException as error:
            backup.unlink(missing_ok=True)
            if is_disk_full(error):
                raise SetupError(
                    f"The disk is too full to upgrade {file}, which is unchanged. Its backup and "
                    f"the upgrade need up to {megabytes(3 * size)} free."
                ) from None
            raise
    _keep_backup(file)


def _pending_backup(file: Path) -> Path:
    return Path(f"{file}.before-{REVISIONS[-1]}")


def _keep_backup(file: Path) -> None:
    with suppress(FileNotFoundError):
        _pending_backup(file).rename(f"{file}.{datetime.now(UTC):%Y%m%dT%H%M%S%f}.bak")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in REVISIONS:
        raise SetupError(
            f"The database is from a newer version of Hexmarch (schema {revision}). "
            "Upgrade Hexmarch, or restore a backup."
        )
    return revision


def _use_write_ahead_log(file: Path) -> None:
    with closing(sqlite3.connect(file, timeout=30)) as connection:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError as error:
            # SQLite does not wait for this lock. Whoever holds it is making the same change.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise


def _upgrade(connection: Connection) -> None:
    # Imported here because most starts have nothing to migrate, and Alembic is large.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


if __name__ == "__main__":
    try:
        migrate(sys.stdin.buffer.read().decode())
    except Exception as error:
        pickle.dump(error, sys.stdout.buffer)
