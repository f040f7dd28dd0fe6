"""Where computing is done: on the event loop while it is quick, or else in a worker process."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from time import perf_counter, thread_time
from typing import Any, TypeVar

from hexmarch import budget
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.pacing import SLOW_SECONDS
from hexmarch.api.http.session_access import opened_either
from hexmarch.budget import Overrun, within_budget
from hexmarch.errors import Refusal
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.transaction import Transaction
from hexmarch.store.spool import Spool

T = TypeVar("T")
Job = Callable[[], T]
"""A function with its arguments bound, all of which can be pickled."""
EXPENSIVE_SECONDS = 0.05
"""This much of the event loop's time, in slow calls, counts as one expensive call."""
_TRIES_IN_A_SESSION = 3
"""A try that overruns leaves the rules and tiles that it has read in memory for the next."""


async def compute(request: RequestContext, job: Callable[..., T], *arguments: Any) -> T:
    """Call `job`, which changes nothing. It and its arguments must be picklable."""
    if request.in_worker:
        return job(*arguments)
    if not request.long_job:
        pacer = request.app_state.pacer
        try:
            if request.operation not in pacer.slow:
                return _on_the_loop(request, job, arguments)
            if not request.is_counted:
                request.app_state.rate_limits.admit(request.limited_address, 0)
            async with pacer.turn(request.lane):
                if await request.is_disconnected():
                    raise _hung_up()
                return _metered(request, job, arguments)
        except Overrun:
            pass
    return await in_worker(request, job, *arguments)


def _on_the_loop(request: RequestContext, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    began = perf_counter()
    try:
        return within_budget(thread_time, job, *arguments)
    finally:
        if perf_counter() - began > SLOW_SECONDS:
            request.app_state.pacer.note_slow(request.operation)


def _metered(request: RequestContext, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    """By processor time, so that no caller pays for waiting on another."""
    began = thread_time()
    try:
        return _on_the_loop(request, job, arguments)
    finally:
        if (seconds := thread_time() - began) > SLOW_SECONDS:
            request.app_state.rate_limits.count(
                request.limited_address, seconds / EXPENSIVE_SECONDS
            )


async def in_worker(request: RequestContext, job: Callable[..., T], *arguments: Any) -> T:
    """Call `job` in a worker process, unless the caller hangs up first."""
    result: T = await _run(request, pickle.dumps(partial(job, *arguments)))
    return result


async def prepare_then_compute(request: RequestContext, prepare: Job[Job[T]]) -> T:
    """Have a worker do the job that `prepare` gives.

    A new worker takes most of a second to import FastAPI and SQLAlchemy. So unless one that has
    them is waiting, `prepare` is tried here first, and then the worker needs only the game.
    """
    if isinstance(request.received, Spool):
        return await in_worker(request, _prepare_and_do, prepare)

    async def pack_here() -> bytes:
        async with request.app_state.pacer.turn(request.lane):
            return within_budget(thread_time, lambda: _pack(prepare()))

    return await _hand_over(request, pack_here, 1, prepare)


async def read_then_compute(
    request: RequestContext, role: Audience, prepare: Callable[[Transaction, Any], Job[T]]
) -> T:
    """As `prepare_then_compute`, where `prepare` reads the request's session or campaign."""
    work = opened_either(request, role, lambda transaction, it: _pack(prepare(transaction, it)))
    pack_here = partial(request.app_state.store.reader.submit, request.lane, work)
    read_there = partial(_read_here, request, role, prepare)
    return await _hand_over(request, pack_here, _TRIES_IN_A_SESSION, read_there)


def _read_here(
    request: RequestContext, role: Audience, prepare: Callable[[Transaction, Any], Job[T]]
) -> Job[T]:
    # SQLite's log cannot be emptied while a reader is open, so the job is done after the read.
    return request.app_state.store.reader.now("", opened_either(request, role, prepare))


async def _hand_over(
    request: RequestContext,
    pack_here: Callable[[], Awaitable[bytes]],
    tries: int,
    prepare: Job[Job[T]],
) -> T:
    for _ in range(0 if request.app_state.workers.next_is_loaded else tries):
        with suppress(Overrun):
            result: T = await _run(request, await pack_here(), is_light=True)
            return result
    return await in_worker(request, _prepare_and_do, prepare)


def _prepare_and_do(prepare: Job[Job[T]]) -> T:
    return prepare()()


class _BudgetedPickler(pickle.Pickler):
    def reducer_override(self, _: Any) -> Any:
        budget.spend()
        return NotImplemented


def _pack(job: Job[Any]) -> bytes:
    """May raise `Overrun`."""
    _BudgetedPickler(file := BytesIO()).dump(job)
    return file.getvalue()


async def _run(request: RequestContext, job: bytes, is_light: bool = False) -> Any:
    request.begin_long_job()
    work = asyncio.create_task(request.app_state.workers.run(request.lane, job, is_light))
    hang_up = asyncio.create_task(request.wait_for_hang_up())
    try:
        await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
    finally:
        hang_up.cancel()
        abandoned = work.cancel()
    if abandoned:
        # Its files are still in use until it has stopped.
        await asyncio.gather(work, return_exceptions=True)
        raise _hung_up()
    raised, value = work.result()
    if raised:
        error = raised.__new__(raised)
        vars(error).update(value)
        raise error
    return value


def _hung_up() -> Refusal:
    return Refusal("unreadable_json", "The caller hung up.")
