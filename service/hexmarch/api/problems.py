"""Errors as RFC 9457 problem documents."""

import logging
import traceback
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from hexmarch.api.answer import Answer
from hexmarch.errors import STATUS_BY_CODE, Invalid, OptionNeeded, Refusal, RollNeeded
from hexmarch.fields import ONLY_IF_SET, Output, as_invalid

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
_log = logging.getLogger("hexmarch")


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
    option: Annotated[str | None, ONLY_IF_SET] = None
    """From an import: the query parameter without which the file cannot be read."""
    value: Annotated[str | None, ONLY_IF_SET] = None
    """What to send as `option`, where the file suggests it."""


_PROBLEM = TypeAdapter(Problem)


def problem(error: Exception) -> Answer:
    refusal = _as_refusal(error)
    status = STATUS_BY_CODE[refusal.code]
    document = Problem(
        type="about:blank",
        title=_TITLES[status],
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
        document.purpose, document.dice = refusal.purpose, refusal.dice
    headers = [_HEADERS[status]] if status in _HEADERS else []
    return Answer(_PROBLEM.dump_json(document), status, MEDIA_TYPE.encode(), headers)


def refusal_of(error: ValidationError) -> Refusal:
    """What is wrong with the caller's own input."""
    if error.error_count() == 1 and (first := error.errors()[0])["type"] == "json_invalid":
        return Refusal("unreadable_json", f"The body is not JSON: {first['ctx']['error']}.")
    return as_invalid(error)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    # The message is left out of the log, since it may quote a token, a seed or a secret.
    trace = "".join(traceback.format_tb(error.__traceback__))
    _log.error("Unexpected %s\n%s", type(error).__name__, trace)
    return Refusal("internal_error", "Something went wrong in the server.")
