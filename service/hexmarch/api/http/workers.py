"""Worker processes for long jobs, so that forecasts, imports and pictures stall nothing."""

import asyncio
import os
import pickle
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from time import monotonic

import psutil

from hexmarch.api.http import worker_process
from hexmarch.api.http.semaphore import FairSemaphore
from hexmarch.api.http.worker_process import JobReply, send
from hexmarch.errors import Refusal
from hexmarch.store.fairness import Lane

WORKERS = 4
MEMORY_BYTES = 640 * 1024 * 1024
"""The most memory for all the workers together."""
JOB_SECONDS = 120
_IDLE_BYTES = 200 * 1024 * 1024
_IDLE_SECONDS = 600
_WATCH_SECONDS = 0.03
_MOST_SHARES = min(os.cpu_count() or 1, WORKERS - 2)
"""The most workers that share one job, since `FairSemaphore` keeps two places for others."""
_GRACE_SECONDS = 1
"""How long an abandoned job may run on: about what starting a new worker would take."""


class _Worker:
    """One worker process. `call` and `reap` block, so run them in a thread."""

    def __init__(self, preload: Sequence[str], threads: ThreadPoolExecutor) -> None:
        # `multiprocessing` would make the worker import the server's main module first.
        command = [sys.executable, "-P", "-m", worker_process.__name__, *preload]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, env=environment)
        self._status: psutil.Process | None = None
        self.loading = threads.submit(self._wait_until_loaded)

    def _wait_until_loaded(self) -> None:
        assert self.process.stdout
        # On Windows, the process that was started may be only a launcher.
        self._status = psutil.Process(pickle.load(self.process.stdout))

    def call(self, job: bytes) -> JobReply:
        assert self.process.stdin and self.process.stdout
        self.loading.result()
        send(self.process.stdin, job)
        reply: JobReply = pickle.load(self.process.stdout)
        return reply

    def memory(self) -> int:
        try:
            return self._status.memory_info().rss if self._status else 0
        except psutil.Error:
            return 0

    def reap(self) -> None:
        """Close the pipes of a worker that has been killed, and wait for its end."""
        with suppress(OSError), self.process:
            pass


class WorkerPool:
    """Workers start when they are wanted. All but one that is kept warm stop when idle."""

    def __init__(self, *preload: str) -> None:
        """Each worker imports the modules in `preload` before its first job."""
        self.may_start_early = False
        """Whether a worker may start before it has a job, as it may in a running server."""
        self._preload, self._keeps_one = preload, False
        self._places = FairSemaphore(WORKERS)
        self._threads = ThreadPoolExecutor(3 * WORKERS, "hexmarch-worker")
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._busy: set[_Worker] = set()

    async def run(self, lane: Lane, job: bytes) -> JobReply:
        """Have a worker `attempt` the job in `lane`'s turn.

        Refused if it takes too much time or memory, or its worker cannot start or dies.
        Cancelling this call stops the job.
        """
        async with self._places.enter(lane):
            worker = self._acquire()
            try:
                reply = await self._watch(worker, job)
            except BaseException:
                self._stop(worker)
                raise
            finally:
                self._busy.remove(worker)
            self._release(worker)
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
        return reply

    def keep_warm(self) -> None:
        """From now on keep a worker ready, since loading one takes about a second."""
        self._keeps_one = True
        if not (self._idle or self._busy):
            self._start_early()

    def idle_for_shares(self) -> int:
        """How many workers could share a job now. If too few run, one starts for next time."""
        if 0 < len(self._idle) + len(self._busy) < _MOST_SHARES:
            self._start_early()
        return max(min(sum(it.loading.done() for it in self._idle), _MOST_SHARES), 1)

    def _start_early(self) -> None:
        if self.may_start_early:
            with suppress(OSError):
                self._release(_Worker(self._preload, self._threads))

    async def close(self) -> None:
        """Stop the idle workers, and wait until they have exited."""
        stopping = [worker.process for worker in self._idle]
        self._stop_all_idle()
        for process in stopping:
            await asyncio.to_thread(process.wait)

    def _stop_all_idle(self) -> None:
        for worker in list(self._idle):
            self._stop_idle(worker)

    def _acquire(self) -> _Worker:
        """Take the worker that finished last, whose cache is warmest, or else start one."""
        for dead in [worker for worker in self._idle if worker.process.poll() is not None]:
            self._stop_idle(dead)
        if self._idle:
            worker = max(reversed(self._idle), key=lambda it: it.loading.done())
            self._idle.pop(worker).cancel()
        else:
            try:
                worker = _Worker(self._preload, self._threads)
            except OSError as error:
                raise Refusal("overloaded", "No worker could be started. Try again.") from error
        self._busy.add(worker)
        return worker

    def _release(self, worker: _Worker) -> None:
        loop = asyncio.get_running_loop()
        self._idle[worker] = loop.call_later(_IDLE_SECONDS, self._on_idle_timeout, worker)
        if worker.memory() > _IDLE_BYTES:
            self._stop_idle(worker)

    def _on_idle_timeout(self, worker: _Worker) -> None:
        if not (self._keeps_one and len(self._idle) == 1):
            self._stop_idle(worker)

    def _stop_idle(self, worker: _Worker) -> None:
        self._idle.pop(worker).cancel()
        self._stop(worker)

    def _stop(self, worker: _Worker) -> None:
        worker.process.kill()
        self._threads.submit(worker.reap)

    async def _watch(self, worker: _Worker, job: bytes) -> JobReply:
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
        except (EOFError, OSError, pickle.UnpicklingError, psutil.Error):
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
            self._stop_all_idle()
        elif len(sizes) == 1:
            raise Refusal("too_large", f"This needs more than {MEMORY_BYTES >> 20} MB of memory.")
        elif sizes[worker] == max(sizes.values()):
            raise Refusal("overloaded", "The server has no memory to spare. Try again shortly.")
