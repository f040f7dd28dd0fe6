"""Writing backups and exports, so that a file under its proper name is always whole."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """A private file to write, which then becomes `target`. Never replaces an existing one."""
    if target.exists():
        raise FileExistsError(f"{target} exists already.")
    partial = Path(f"{target}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        yield partial
        with partial.open("ab") as file:
            os.fsync(file.fileno())
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up(source: Path, target: Path) -> None:
    """Copy a SQLite database as of one moment, even while it is being written."""
    with (
        whole_file(target) as partial,
        closing(sqlite3.connect(source)) as live,
        closing(sqlite3.connect(partial)) as copy,
    ):
        # A copy that fails is thrown away, so it needs no journal.
        copy.execute("PRAGMA journal_mode=OFF")
        live.backup(copy)


def database_size(file: Path) -> int:
    """With its write-ahead log."""
    return sum(it.stat().st_size for it in (file, Path(f"{file}-wal")) if it.exists())
