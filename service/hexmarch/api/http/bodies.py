"""Reading a request's body and query, within their limits."""

from codecs import BOM_UTF8
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from pydantic import ConfigDict, ValidationError, model_validator

from hexmarch import budget
from hexmarch.api.http.context import RequestContext
from hexmarch.errors import Refusal
from hexmarch.fields import Input, adapter, refusal_of

T = TypeVar("T")
_UNCHECKED_BYTES = 10_000


@dataclass(slots=True)
class RawBody(Generic[T]):
    """A body that is yet to be parsed, so that a worker process can do it if it is large."""

    model: Any
    request: RequestContext
    most_values: int

    def json(self) -> bytes:
        """The body's bytes, or `{}` if it is empty. Refused with `too_large`."""
        body = self.request.content
        budget.check_parse_size(budget.estimate_bytes(body))
        # Values are counted too, since each takes far more memory once parsed than as text.
        if len(body) > self.most_values and budget.count_values(body) > self.most_values:
            detail = f"The body of this call holds at most {self.most_values:,} JSON values."
            raise Refusal("too_large", detail)
        return body.removeprefix(BOM_UTF8) or b"{}"

    def parse(self) -> T:
        """Refused with `too_large`, `unreadable_json` or `invalid_input`."""
        if self.model is bytes:
            return cast(T, self.request.content)
        body = self.request.received
        if not (type(body) is bytes and len(body) < _UNCHECKED_BYTES and body[:1] == b"{"):
            body = self.json()
        try:
            parsed: T = adapter(self.model).validator.validate_json(body)
        except ValidationError as error:
            raise refusal_of(error) from None
        return parsed


class QueryModel(Input):
    """Query parameters. Empty ones are ignored, as are `token` and `markup`."""

    # With a deferred build, Pydantic warns about how FastAPI uses the model.
    model_config = ConfigDict(defer_build=False)

    @model_validator(mode="before")
    @classmethod
    def _drop_ignored(cls, sent: dict[str, Any]) -> dict[str, Any]:
        return {
            name: [item for item in value if item] if isinstance(value, list) else value
            for name, value in sent.items()
            if value != "" and name not in ("token", "markup")
        }


def check_media_type(request: RequestContext, is_file: bool) -> None:
    """Refuse a form for a file, and anything else but JSON, with `unsupported_media_type`."""
    media_type = request.raw_headers.get(b"content-type", b"").partition(b";")[0].strip().lower()
    if is_file:
        if media_type.startswith(b"multipart/"):
            raise _wrong_type("the file's own bytes, not a form,", "application/octet-stream")
    elif (
        media_type != b"application/json" and request.received and not media_type.endswith(b"+json")
    ):
        raise _wrong_type("JSON", "application/json")


def _wrong_type(what: str, media_type: str) -> Refusal:
    return Refusal("unsupported_media_type", f"Send {what} with Content-Type: {media_type}.")
