"""Worker processes for long jobs, so that forecasts, imports and pictures stall nothing."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any, TypeVar

import psutil

from hexmarch.api.http.semaphore import FairSemaphore
from hexmarch.errors import Refusal
from hexmarch.store.fairness import Lane

T = TypeVar("T")

WORKERS = 4
MEMORY_BYTES = 640 * 1024 * 1024
"""For all of them together."""
JOB_SECONDS = 120
_IDLE_BYTES = 200 * 1024 * 1024
_IDLE_SECONDS = 600
_WATCH_SECONDS = 0.03
_GRACE_SECONDS = 1
"""An abandoned job may finish in this time, which is less than a new worker takes to start."""
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
"""Windows has classes of priority, and other systems niceness."""


class _Worker:
    """One process. `call` blocks, and is for a thread."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self._status = psutil.Process(self.process.pid)
        # Done from here, since a worker spends its first seconds on imports.
        with suppress(psutil.Error):
            self._status.nice(_LOW_PRIORITY)

    def call(self, job: bytes) -> Any:
        self._pipe.send_bytes(job)
        return self._pipe.recv()

    def memory(self) -> int:
        try:
            return self._status.memory_info().rss
        except psutil.Error:
            return 0


class WorkerPool:
    """Workers start when first needed and stop when idle, so a quiet server stays small."""

    def __init__(self) -> None:
        self._places = FairSemaphore(WORKERS)
        self._threads = ThreadPoolExecutor(2 * WORKERS, "hexmarch-worker")
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._busy: set[_Worker] = set()

    async def run(self, lane: Lane, job: Callable[..., T], *arguments: Any) -> T:
        """Call `job`, which must not raise, in a worker when it is `lane`'s turn.

        Refused if it takes too much time or memory, or its worker dies. Cancelling it stops it.
        """
        async with self._places.enter(lane):
            worker = self._hire()
            try:
                result: T = await self._watch(worker, pickle.dumps((job, arguments)))
            except BaseException:
                worker.process.kill()
                raise
            finally:
                self._busy.remove(worker)
            self._release(worker)
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
        return result

    def close(self) -> None:
        for worker in list(self._idle):
            self._dismiss(worker)

    def _hire(self) -> _Worker:
        """The last to finish, which is the likeliest to have the session in memory."""
        for dead in [worker for worker in self._idle if not worker.process.is_alive()]:
            self._dismiss(dead)
        if self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
        else:
            worker = _Worker()
        self._busy.add(worker)
        return worker

    def _release(self, worker: _Worker) -> None:
        loop = asyncio.get_running_loop()
        self._idle[worker] = loop.call_later(_IDLE_SECONDS, self._dismiss, worker)
        if worker.memory() > _IDLE_BYTES:
            self._dismiss(worker)

    def _dismiss(self, worker: _Worker) -> None:
        self._idle.pop(worker).cancel()
        worker.process.kill()

    async def _watch(self, worker: _Worker, job: bytes) -> Any:
        call = asyncio.get_running_loop().run_in_executor(self._threads, worker.call, job)
        deadline = monotonic() + JOB_SECONDS
        try:
            while not call.done():
                try:
                    await asyncio.wait([call], timeout=_WATCH_SECONDS)
                except asyncio.CancelledError:
                    deadline = min(deadline, monotonic() + _GRACE_SECONDS)
                if not call.done():
                    self._check(worker, deadline)
            return call.result()
        except (EOFError, OSError):
            raise Refusal("overloaded", "A worker stopped before it finished. Try again.") from None
        finally:
            call.cancel()

    def _check(self, worker: _Worker, deadline: float) -> None:
        if monotonic() > deadline:
            raise Refusal("overloaded", "The job ran out of time. Try again, or ask for less.")
        sizes = {each: each.memory() for each in (*self._busy, *self._idle)}
        if sum(sizes.values()) <= MEMORY_BYTES:
            return
        if self._idle:
            self.close()
        elif len(sizes) == 1:
            raise Refusal("too_large", f"This needs more than {MEMORY_BYTES >> 20} MB of memory.")
        elif sizes[worker] == max(sizes.values()):
            raise Refusal("overloaded", "The server has no memory to spare. Try again shortly.")


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group, and the server wants its jobs finished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError):
        while True:
            _do_one_job(pipe)


def _do_one_job(pipe: Connection) -> None:
    job, arguments = pickle.loads(pipe.recv_bytes())
    pipe.send(job(*arguments))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
