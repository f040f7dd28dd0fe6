"""Living with a SQLite database whose disk is nearly full.

SQLite needs room even to delete, so a reserve file holds some back. Once the disk is low, the
reserve is lent to each transaction, and only one that deletes may grow the database into it.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import ceil
from pathlib import Path
from time import monotonic

from sqlalchemy import Connection

from hexmarch.errors import Refusal, megabytes

AMPLE_BYTES = 64 * 1024 * 1024
"""With this much free, the largest command fits in the write-ahead log and then in the file."""
RESERVE_BYTES = 2 * 1024 * 1024
_RECHECK_SECONDS = 0.1
_NO_PAGE_LIMIT = 2**30
_DELETED_ROW_BYTES = 32 * 1024
"""The log space allowed for deleting a row, which may rewrite pages of a table and its indexes."""
_BLOCK = 256 * 1024


class Disk:
    """The disk under one database file. Call its methods only while holding the writer's lock."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._log, self._reserve = Path(f"{file}-wal"), Path(f"{file}-reserve")
        self._ample_until = 0.0
        self.is_low = False

    @property
    def free(self) -> int:
        return shutil.disk_usage(self._file.parent).free

    @contextmanager
    def guard(self, connection: Connection) -> Iterator[None]:
        """Wrap one write transaction. On a low disk, lend it the reserve and cap its growth."""
        if monotonic() > self._ample_until:
            self._check()
        if not self.is_low:
            yield
            return
        self.release_reserve()
        # Some builds overwrite whatever is deleted, which takes as much room again in the log.
        erases = _pragma(connection, "secure_delete")
        _pragma(connection, "secure_delete = FAST")
        try:
            _checkpoint(connection)
            pages, size = _pragma(connection, "page_count"), _pragma(connection, "page_size")
            # A long reader can hold pages back in the log, and they too must fit in the file.
            spare = self.free - RESERVE_BYTES - max(pages * size - _size(self._file), 0)
            # Each new page is written twice: to the log, and then to the file.
            _pragma(connection, f"max_page_count = {pages + max(spare, 0) // (2 * size)}")
            yield
        finally:
            _pragma(connection, f"max_page_count = {_NO_PAGE_LIMIT}")
            _pragma(connection, f"secure_delete = {erases}")
            _checkpoint(connection)
            self._fill_reserve()

    def rows_to_delete(self, connection: Connection) -> int:
        """Let a transaction on a low disk use the reserve, and say how many rows that covers."""
        _pragma(connection, f"max_page_count = {_NO_PAGE_LIMIT}")
        return max(self.free // _DELETED_ROW_BYTES, 1)

    def _check(self) -> None:
        self.is_low = (free := self.free) < AMPLE_BYTES
        if not self.is_low:
            self._fill_reserve()
        # Reading the free space costs a tenth of a small command, so on a roomy disk do it rarely.
        self._ample_until = monotonic() + _RECHECK_SECONDS if free > 4 * AMPLE_BYTES else 0

    def release_reserve(self) -> None:
        self._reserve.unlink(missing_ok=True)

    def _fill_reserve(self) -> None:
        """Hold back enough room to move the whole log into the file, and then to delete."""
        needed, held = _size(self._log) + RESERVE_BYTES, _size(self._reserve)
        with suppress(OSError):
            if held > needed + RESERVE_BYTES:
                os.truncate(self._reserve, needed)
            elif (lacking := min(needed - held, self.free)) > 0:
                with self._reserve.open("ab") as file:
                    # Random, since some file systems compress.
                    file.writelines([os.urandom(_BLOCK)] * ceil(lacking / _BLOCK))

    def require_room(self, connection: Connection, size: int) -> None:
        """Refuse with `database_unavailable` unless the database could store `size` more bytes."""
        reusable = _pragma(connection, "freelist_count") * _pragma(connection, "page_size")
        growth = size - reusable
        if growth > 0 and (lacking := growth + RESERVE_BYTES - self.free) > 0:
            raise disk_full(lacking)

    def refusal(self) -> Refusal:
        """The refusal of a write that has failed for want of room."""
        self._ample_until = 0
        return disk_full(max(AMPLE_BYTES - self.free, RESERVE_BYTES))


def disk_full(lacking: int) -> Refusal:
    detail = f"The server's disk is full. Free {megabytes(lacking)} on it, or delete a campaign."
    return Refusal("database_unavailable", detail)


def _checkpoint(connection: Connection) -> None:
    """Move the log into the file and give its space back, as far as readers and the disk allow."""
    timeout = _pragma(connection, "busy_timeout")
    _pragma(connection, "busy_timeout = 20")
    with suppress(connection.dialect.loaded_dbapi.OperationalError):
        _pragma(connection, "wal_checkpoint(TRUNCATE)")
    _pragma(connection, f"busy_timeout = {timeout}")


def _pragma(connection: Connection, text: str) -> int:
    # Use the driver's connection, since SQLAlchemy would begin a transaction of its own.
    cursor = connection.connection.cursor()
    cursor.execute(f"PRAGMA {text}")
    return int(cursor.fetchall()[0][0])


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0
