"""Sharing the event loop among calls that are too quick for a worker, but too slow to ignore."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter, thread_time

from hexmarch.api.http.semaphore import FairSemaphore
from hexmarch.store.fairness import Lane

SLOW_SECONDS = 0.003
_QUICK_CALLS_TO_RECOVER = 20
_TURNS_OF_THE_LOOP = 8
"""About how many turns a command needs, from its socket to the writer and back."""
_REST_FACTOR = 2
_LONGEST_REST_SECONDS = 0.1


class Pacer:
    """While an operation has been slow, its calls go one at a time, and others get in between."""

    def __init__(self) -> None:
        self.slow: dict[str, int] = {}
        """For each slow operation, how many quick calls it must make before it is paced no more."""
        self._gate = FairSemaphore(1)

    def note_slow(self, operation: str) -> None:
        self.slow[operation] = _QUICK_CALLS_TO_RECOVER

    @asynccontextmanager
    async def turn(self, lane: Lane) -> AsyncIterator[None]:
        """Wait for `lane`'s turn. After a slow one, let the loop serve others before the next."""
        async with self._gate.enter(lane):
            began, cpu_began = perf_counter(), thread_time()
            try:
                yield
            finally:
                if thread_time() - cpu_began > SLOW_SECONDS:
                    if self._gate.has_waiters:
                        took = perf_counter() - began
                        # Slow calls in a row would starve the writer and the workers of the core.
                        await asyncio.sleep(min(took * _REST_FACTOR, _LONGEST_REST_SECONDS))
                    for _ in range(_TURNS_OF_THE_LOOP):
                        await asyncio.sleep(0)
                elif (left := self.slow.pop(lane.operation, 0)) > 1:
                    self.slow[lane.operation] = left - 1
