"""Many stateless questions in one request."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from time import monotonic
from typing import Annotated, Any, NotRequired, TypeVar

from fastapi import Response
from pydantic import Field, ValidationError, with_config
from typing_extensions import TypedDict

from hexmarch import budget, limits
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import ANYONE
from hexmarch.api.http.problems import problem
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import ServiceRoute, service_router
from hexmarch.api.routes import stateless
from hexmarch.errors import Invalid, Refusal, unknown
from hexmarch.fields import INPUT, Input, Name, Output, adapter, dump, refusal_of

T = TypeVar("T")
_STEP_SECONDS = 0.0002
router = service_router("Stateless rules")
BATCHABLE = {
    route.path: route
    for route in stateless.router.routes
    if isinstance(route, ServiceRoute) and not route.policy.long_job
}


@with_config(INPUT)
class BatchItem(TypedDict):
    """One question."""

    path: Name
    body: NotRequired[Any]
    """What would be posted to that path."""


class Batch(Input):
    """Questions that each succeed or fail alone."""

    requests: Annotated[list[BatchItem], Field(max_length=limits.BATCH_REQUESTS)]


@dataclass(slots=True)
class BatchResult(Output):
    """The answer to one question."""

    status: int
    body: Any
    """That path's reply, or a Problem."""


@dataclass(slots=True)
class BatchResults(Output):
    """The answers, in order."""

    results: list[BatchResult]


@router.post("/batch", response_model=BatchResults)
@ANYONE
def batch(request: RequestContext, ask: Batch) -> Response:
    """Answer up to 1,000 stateless questions at once."""
    results, room, deadline = [], limits.REPLY_BYTES, monotonic() + limits.BATCH_SECONDS
    # Validating every question first is quicker than alternating between Pydantic and the rules.
    questions = list(map(_read, count(), _spending(ask.requests)))
    for endpoint, question in _spending(questions):
        try:
            if room < 0 or monotonic() > deadline:
                cause = "The batch's reply is full" if room < 0 else "The batch ran out of time"
                raise Refusal("overloaded", f"{cause}. Send the rest again.")
            result = b'{"status":200,"body":%b}' % dump(endpoint(request, question))
        except budget.Overrun:
            raise
        except Exception as error:
            refused = problem(error)
            result = b'{"status":%d,"body":%b}' % (refused.status_code, bytes(refused.body))
        results.append(result)
        room -= len(result)
    return RawResponse(b'{"results":[%b]}' % b",".join(results))


def _spending(items: list[T]) -> Iterator[T]:
    """Yield the items, spending the budget only now and then, since its clock is slow to read."""
    step_ends = 0.0
    for item in items:
        if (now := monotonic()) >= step_ends:
            budget.spend()
            step_ends = now + _STEP_SECONDS
        yield item


def _read(index: int, item: BatchItem) -> tuple[Callable[..., Any], Any]:
    """The endpoint and its question; for a faulty item, `_refuse` and the fault."""
    path, body = item["path"], item.get("body")
    if (route := BATCHABLE.get(path)) is None:
        return _refuse, Invalid(unknown("path", path, BATCHABLE), f"/requests/{index}/path")
    try:
        return route.function, _validator(path)({} if body is None else body)
    except budget.Overrun:
        raise
    except Exception as error:
        return _refuse, refusal_of(error) if isinstance(error, ValidationError) else error


def _refuse(_: RequestContext, error: Exception) -> None:
    raise error


@cache
def _validator(path: str) -> Callable[[Any], Any]:
    return adapter(BATCHABLE[path].body_type).validator.validate_python
