"""Worker processes for long jobs, so that forecasts, imports and pictures stall nothing."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from hexmarch.errors import Refusal

T = TypeVar("T")

WORKERS = 4
JOBS = 16
_IDLE_SECONDS = 600


class WorkerPool:
    """Workers start when first needed and stop when idle, so a quiet server stays small."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """Call `job` in a worker. Refused with `overloaded` if too many wait or the worker dies."""
        if self._jobs >= JOBS:
            raise Refusal("overloaded", "The server has too many long jobs. Try again shortly.")
        loop = asyncio.get_running_loop()
        if self._idle:
            self._idle.cancel()
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                WORKERS, multiprocessing.get_context("spawn"), _start_worker
            )
        pool = self._pool
        self._jobs += 1
        try:
            result = loop.run_in_executor(pool, job, *arguments)
            _yield_the_processor()
            return await result
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise Refusal("overloaded", "A worker stopped before it finished. Try again.") from None
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._idle = loop.call_later(_IDLE_SECONDS, self.close)

    def close(self, wait: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait=wait)
            self._pool = None


def _yield_the_processor() -> None:
    """Done from here, since a worker spends its first seconds on imports. Not on Windows."""
    if sys.platform != "win32":
        for pid in filter(None, (worker.pid for worker in multiprocessing.active_children())):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, pid, 10)


def _start_worker() -> None:
    # Ctrl-C reaches the whole process group, and the server wants its jobs finished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
