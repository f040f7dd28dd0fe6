"""Many stateless questions in one request."""

from dataclasses import dataclass
from time import monotonic
from typing import Annotated, Any, NotRequired

from fastapi import Response
from pydantic import Field, ValidationError, with_config
from typing_extensions import TypedDict

from hexmarch import budget, limits
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.problems import problem
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import ServiceRoute, service_router
from hexmarch.api.routes import stateless
from hexmarch.errors import Invalid, Refusal, unknown
from hexmarch.fields import INPUT, Input, Name, Output, adapter, dump, refusal_of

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
def batch(request: RequestContext, ask: Batch) -> Response:
    """Answer up to 1,000 stateless questions at once."""
    results, room, deadline = [], limits.REPLY_BYTES, monotonic() + limits.BATCH_SECONDS
    for index, item in enumerate(ask.requests):
        budget.spend()
        try:
            if room < 0 or monotonic() > deadline:
                cause = "The batch's reply is full" if room < 0 else "The batch ran out of time"
                raise Refusal("overloaded", f"{cause}. Send the rest again.")
            results.append(b'{"status":200,"body":%b}' % _answer(request, index, item))
        except budget.Overrun:
            raise
        except Exception as error:
            refused = problem(error)
            results.append(b'{"status":%d,"body":%b}' % (refused.status_code, bytes(refused.body)))
        room -= len(results[-1])
    return RawResponse(b'{"results":[%b]}' % b",".join(results))


def _answer(request: RequestContext, index: int, item: BatchItem) -> bytes:
    path, body = item["path"], item.get("body")
    if (route := BATCHABLE.get(path)) is None:
        raise Invalid(unknown("path", path, BATCHABLE), f"/requests/{index}/path")
    try:
        ask = adapter(route.body_type).validator.validate_python({} if body is None else body)
    except ValidationError as error:
        raise refusal_of(error) from None
    return dump(route.function(request, ask))
