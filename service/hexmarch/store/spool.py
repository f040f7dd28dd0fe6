"""Bytes that may be too many to keep in memory."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from threading import Thread
from time import time

from hexmarch.errors import Refusal, megabytes

PIECE = 256 * 1024


def new_folder() -> Path:
    """Choose a temporary folder's name. The first spool that needs the folder makes it."""
    return Path(gettempdir(), f"hexmarch-spool-{token_hex(16)}")


def remove_folder(folder: Path) -> None:
    """Remove a folder in a thread, since freeing a large file would hold up the event loop."""
    if folder.exists():
        Thread(target=shutil.rmtree, args=(folder, True)).start()


def remove_old_folders() -> None:
    """Remove folders that a crash left over a day ago. A newer one may be another server's."""
    for folder in Path(gettempdir()).glob("hexmarch-spool-*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time() - 24 * 60 * 60:
                shutil.rmtree(folder)


class Spool:
    """A buffer that moves to a file in `folder` once it passes `PIECE`. The caller removes that.

    With no folder it stays in memory. It holds no open file, so it can go to another process.
    """

    def __init__(self, folder: Path | None, expected_size: int = 0) -> None:
        self._expected_size = expected_size
        self._file = folder and folder / token_hex(8)
        self._unwritten = bytearray()
        self.size = 0

    def write(self, data: bytes) -> None:
        """Append `data`. Refused with `overloaded` if the disk has no room."""
        self._unwritten += data
        self.size += len(data)
        if self._file and self.size > PIECE and len(self._unwritten) > PIECE // 4:
            self._flush(self._file)

    def _flush(self, path: Path) -> None:
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with path.open("ab") as file:
                file.write(self._unwritten)
        except OSError:
            needed = megabytes(max(self.size, self._expected_size))
            detail = f"The server's temporary folder has no room. This needs at least {needed}."
            raise Refusal("overloaded", detail) from None
        self._unwritten = bytearray()

    def read(self, start: int = 0, stop: int | None = None) -> bytes:
        stop, written = self.size if stop is None else stop, self.size - len(self._unwritten)
        rest = bytes(self._unwritten[max(start - written, 0) : max(stop - written, 0)])
        if start >= written or not self._file:
            return rest
        with self._file.open("rb") as file:
            file.seek(start)
            return file.read(min(stop, written) - start) + rest

    def whole(self) -> bytes:
        """All the bytes, in one read, since joining two parts would take twice the memory."""
        if self._file and self.size > PIECE:
            self._flush(self._file)
        return self.read()

    def pieces(self) -> Iterator[bytes]:
        return (self.read(start, start + PIECE) for start in range(0, self.size, PIECE))
