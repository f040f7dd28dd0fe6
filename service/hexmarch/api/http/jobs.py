"""Where computing is done: on the event loop while it is quick, or else in a worker process."""

import asyncio
import pickle
from collections.abc import Callable
from functools import partial
from time import perf_counter, thread_time
from typing import Any, TypeVar, cast

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.pacing import SLOW_SECONDS
from hexmarch.budget import Overrun, within_budget
from hexmarch.errors import Refusal

T = TypeVar("T")
EXPENSIVE_SECONDS = 0.05
"""This much of the event loop's time, in slow calls, counts as one expensive call."""


async def compute(request: RequestContext, job: Callable[..., T], *arguments: Any) -> T:
    """Call `job` on the event loop, or again in a worker if it overruns its budget.

    The job must change nothing, and it and its arguments must be picklable.
    """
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
        # The wall clock is the cheaper to read. It also counts waiting, so `_metered` checks it.
        if perf_counter() - began > SLOW_SECONDS:
            request.app_state.pacer.note_slow(request.operation)


def _metered(request: RequestContext, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    """Run a job, and judge it by CPU time, so that a busy machine does not make it seem slow."""
    began = thread_time()
    try:
        return within_budget(thread_time, job, *arguments)
    finally:
        if (seconds := thread_time() - began) > SLOW_SECONDS:
            request.app_state.pacer.note_slow(request.operation)
            request.app_state.rate_limits.count(
                request.limited_address, seconds / EXPENSIVE_SECONDS
            )


async def in_worker(request: RequestContext, job: Callable[..., T], *arguments: Any) -> T:
    """Call `job` in a worker process, unless the caller hangs up first."""
    request.begin_long_job()
    pickled = pickle.dumps(partial(job, *arguments))
    work = asyncio.create_task(request.app_state.workers.run(request.lane, pickled))
    hang_up = asyncio.create_task(request.wait_for_hang_up())
    try:
        await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
    finally:
        hang_up.cancel()
        abandoned = work.cancel()
    if abandoned:
        # The job uses the request's files until it has stopped.
        await asyncio.gather(work, return_exceptions=True)
        raise _hung_up()
    raised, value = work.result()
    if raised:
        error = raised.__new__(raised)
        vars(error).update(value)
        raise error
    return cast(T, value)


def _hung_up() -> Refusal:
    return Refusal("unreadable_json", "The caller hung up.")
