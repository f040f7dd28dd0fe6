"""Writing backups and exports, so that a file under its proper name is always whole."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """Yield a private file to write, then rename it to `target`, which must not exist yet."""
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
    """The bytes of a SQLite file and its write-ahead log together."""
    return sum(it.stat().st_size for it in (file, Path(f"{file}-wal")) if it.exists())
