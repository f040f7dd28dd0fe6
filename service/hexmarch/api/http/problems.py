"""Errors as RFC 9457 problem documents."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from pydantic import Field
from starlette.exceptions import HTTPException

from hexmarch.api.http.context import route_path
from hexmarch.api.http.responses import RawResponse
from hexmarch.dice.checks import Chance
from hexmarch.dice.purposes import RollNeeded
from hexmarch.errors import STATUS_BY_CODE, Invalid, OptionNeeded, Refusal, as_refusal
from hexmarch.fields import ONLY_IF_SET, Output, dump, invalid, snake

MEDIA_TYPE = "application/problem+json"
_HEADERS = {
    401: (b"www-authenticate", b"Bearer"),
    429: (b"retry-after", b"60"),
    503: (b"retry-after", b"1"),
}
# RFC 9110 renamed two statuses, and Python follows it only from 3.13.
_TITLES = {status.value: status.phrase for status in HTTPStatus} | {
    413: "Content Too Large",
    422: "Unprocessable Content",
}


@dataclass(slots=True)
class Fault(Output):
    """One thing wrong with the input."""

    pointer: str
    """A JSON Pointer into the body, or the name of a parameter after a slash."""
    detail: str


@dataclass(slots=True)
class Problem(Output):
    """Why a request was refused. Nothing has changed."""

    type: str
    title: str
    status: int
    code: Annotated[str, Field(json_schema_extra={"enum": [*STATUS_BY_CODE]})]
    detail: str
    """Fit to show to players."""
    referee_detail: Annotated[str | None, ONLY_IF_SET] = None
    errors: Annotated[list[Fault] | None, ONLY_IF_SET] = None
    purpose: Annotated[str | None, ONLY_IF_SET] = None
    """With `roll_needed`: the key of `entered_rolls` to add faces to."""
    dice: Annotated[str | None, ONLY_IF_SET] = None
    """With `roll_needed`: what to roll."""
    subject: Annotated[str | None, ONLY_IF_SET] = None
    """With `roll_needed`: the character, animal, table or time of day that it concerns."""
    chance: Annotated[Chance | None, ONLY_IF_SET] = None
    """With `roll_needed` for a check: its chance. For the referee alone."""
    target: Annotated[int | None, ONLY_IF_SET] = None
    """With `roll_needed` for a skill or a save: the lowest face that succeeds."""
    day: Annotated[int | None, ONLY_IF_SET] = None
    """With `roll_needed` in a session: the day on which the roll falls."""
    hex: Annotated[str | None, ONLY_IF_SET] = None
    """With `roll_needed` in a session: where the party truly is. For the referee alone."""
    option: Annotated[str | None, ONLY_IF_SET] = None
    """From an import: the query parameter without which the file cannot be read."""
    value: Annotated[str | None, ONLY_IF_SET] = None
    """What to send as `option`, where the file suggests it."""


def problem(error: Exception, status: int | None = None) -> RawResponse:
    """The reply to a refusal, or to an unexpected error, which is logged."""
    refusal = as_refusal(error)
    status = status or STATUS_BY_CODE[refusal.code]
    document = Problem(
        type="about:blank",
        title=_TITLES.get(status, "Error"),
        status=status,
        code=refusal.code,
        detail=refusal.detail,
        referee_detail=refusal.referee_detail,
    )
    if isinstance(refusal, Invalid):
        document.errors = [Fault(*fault) for fault in refusal.faults]
    if isinstance(refusal, OptionNeeded):
        document.option, document.value = refusal.option, refusal.value
    elif isinstance(refusal, RollNeeded):
        for fact in ("purpose", "dice", "subject", "chance", "target", "day", "hex"):
            setattr(document, fact, getattr(refusal, fact))
    headers = [_HEADERS[status]] if status in _HEADERS else []
    return RawResponse(dump(document), *headers, status=status, content_type=MEDIA_TYPE.encode())


async def handle_refusal(request: Request, error: Exception) -> Response:
    """The application's handler for a `Refusal`, and for FastAPI's own kinds of error."""
    if isinstance(error, RequestValidationError):
        faults = [fault | {"loc": fault["loc"][1:]} for fault in error.errors()]
        return problem(invalid(faults))
    if not isinstance(error, HTTPException):
        return problem(error)
    status, headers, detail = error.status_code, dict(error.headers or {}), str(error.detail)
    if status < 400:
        return await http_exception_handler(request, error)
    if detail == "Not Found":
        detail = "There is nothing at this path. /docs lists what there is."
    elif status == 405:
        detail, headers["Allow"] = f"This path does not take {request.method}.", _allowed(request)
    codes = [code for code, its in STATUS_BY_CODE.items() if its == status]
    code = codes[0] if len(codes) == 1 else snake(_TITLES.get(status, "Error"))
    response = problem(Refusal(code, detail), status)
    response.headers.update(headers)
    return response


def _allowed(request: Request) -> str:
    path, routes = route_path(request.scope), iter_route_contexts(request.app.routes)
    methods = {it for r in routes for it in r.methods or () if r.path_regex.match(path)}
    return ", ".join(sorted(methods)) or "GET"
