"""Where computing is done: on the event loop while it is quick, or else in a worker process."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.problems import as_refusal

T = TypeVar("T")


class Overrun(Exception):
    """Work on the event loop has gone on too long, and should start again in a worker."""


async def compute(request: RequestContext, job: Callable[..., T], *arguments: Any) -> T:
    """Call `job`, which changes nothing. For a long job, it and its arguments must be picklable."""
    if not request.long_job:
        request.working_since = perf_counter()
        try:
            return job(*arguments)
        except Overrun:
            request.count_expensive()
        finally:
            # A small body can still ask for much work, so the caller's slow calls are counted.
            if request.is_overdue():
                request.app_state.rate_limits.count_stall(request.limited_address)
    raised, outcome = await request.app_state.workers.run(_in_worker, job, arguments)
    if raised:
        error = raised.__new__(raised)
        vars(error).update(outcome)
        raise error
    result: T = outcome
    return result


def _in_worker(
    job: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[type[Exception] | None, Any]:
    try:
        return None, job(*arguments)
    except Exception as error:
        # Pickle would call the exception's class with the wrong arguments.
        raised = error if isinstance(error, HTTPException) else as_refusal(error)
        return type(raised), vars(raised)
