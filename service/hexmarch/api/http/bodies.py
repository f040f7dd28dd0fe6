"""Reading a request's body and query, within their limits."""

from codecs import BOM_UTF8
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, ValidationError, model_validator

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.problems import refusal_of
from hexmarch.errors import Refusal
from hexmarch.fields import Input, adapter

T = TypeVar("T")


@dataclass(slots=True)
class RawBody(Generic[T]):
    """JSON that is yet to be parsed, so that a worker process can do it if it is large."""

    model: Any
    content: bytes

    def parse(self) -> T:
        """Refused with `unreadable_json` or `invalid_input`. An empty body is `{}`."""
        try:
            parsed: T = adapter(self.model).validator.validate_json(self.content or b"{}")
        except ValidationError as error:
            raise refusal_of(error) from None
        return parsed


class QueryModel(Input):
    """Query parameters. Those left empty, and those that any call may have, are passed over."""

    # Pydantic warns of FastAPI's own use of a model that is built late.
    model_config = ConfigDict(defer_build=False)

    @model_validator(mode="before")
    @classmethod
    def _as_browsers_send_them(cls, sent: dict[str, Any]) -> dict[str, Any]:
        return {
            name: [item for item in value if item] if isinstance(value, list) else value
            for name, value in sent.items()
            if value != "" and name not in ("token", "markup")
        }


def as_file(request: RequestContext, body: bytes) -> bytes:
    """Refuses a form with `unsupported_media_type`."""
    if _media_type(request).startswith(b"multipart/"):
        raise _wrong_type("the file's own bytes, not a form,", "application/octet-stream")
    return body


def as_json(request: RequestContext, body: bytes, most_values: int) -> bytes:
    """Refused with `unsupported_media_type`, or `too_large` past `most_values`."""
    media_type = _media_type(request)
    if body and media_type != b"application/json" and not media_type.endswith(b"+json"):
        raise _wrong_type("JSON", "application/json")
    # A value takes far more memory than its bytes. Each follows one of these three characters.
    if len(body) > most_values and sum(map(body.count, b",[{")) > most_values:
        detail = f"The body of this call holds at most {most_values:,} JSON values."
        raise Refusal("too_large", detail)
    return body.removeprefix(BOM_UTF8)


def _media_type(request: RequestContext) -> bytes:
    return request.raw_headers.get(b"content-type", b"").partition(b";")[0].strip().lower()


def _wrong_type(what: str, media_type: str) -> Refusal:
    return Refusal("unsupported_media_type", f"Send {what} with Content-Type: {media_type}.")
