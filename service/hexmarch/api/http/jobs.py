"""Where computing is done: on the event loop while it is quick, or else in a worker process."""

import asyncio
from collections.abc import Callable
from time import perf_counter, thread_time
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.pacing import SLOW_SECONDS
from hexmarch.api.http.problems import as_refusal
from hexmarch.budget import Overrun, within_budget
from hexmarch.errors import Refusal
from hexmarch.store.sessions.drafts import Stale

T = TypeVar("T")
EXPENSIVE_SECONDS = 0.05
"""This much of the event loop's time, in slow calls, counts as one expensive call."""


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
            return await pacer.in_turn(request.lane, _metered, request, job, arguments)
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
    request.begin_long_job()
    work = asyncio.create_task(request.app_state.workers.run(request.lane, _try, job, arguments))
    hang_up = asyncio.create_task(request.wait_for_hang_up())
    try:
        await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
    finally:
        hang_up.cancel()
        abandoned = work.cancel()
    if abandoned:
        # Its files are still in use until it has stopped.
        await asyncio.gather(work, return_exceptions=True)
        raise Refusal("unreadable_json", "The caller hung up.")
    raised, outcome = work.result()
    if raised:
        error = raised.__new__(raised)
        vars(error).update(outcome)
        raise error
    result: T = outcome
    return result


def _try(job: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[type[Exception] | None, Any]:
    try:
        return None, job(*arguments)
    except Exception as error:
        # Pickle would call the exception's class with the wrong arguments.
        raised = error if isinstance(error, HTTPException | Stale) else as_refusal(error)
        return type(raised), vars(raised)
