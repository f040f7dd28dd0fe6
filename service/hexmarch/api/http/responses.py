"""Responses that cost little to build."""

from collections.abc import Callable
from typing import Any, Self

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from hexmarch.fields import dump
from hexmarch.store.spool import Spool


class RawResponse(Response):
    """A body and headers that are already bytes."""

    def __init__(
        self,
        body: bytes,
        *headers: tuple[bytes, bytes],
        status: int = 200,
        content_type: bytes = b"application/json",
    ) -> None:
        self.body, self.status_code, self.background = body, status, None
        length = b"content-length", b"%d" % len(body)
        self.raw_headers = [(b"content-type", content_type), length, *headers]

    def tagged(self, number: int) -> Self:
        """Add `number` as the `ETag`, and forbid caching."""
        self.raw_headers += (b"etag", b'"%d"' % number), (b"cache-control", b"no-store")
        return self


class SpooledResponse(RawResponse):
    """A large reply from a worker process, sent from its file as fast as the caller reads it."""

    def __init__(self, spool: Spool, like: Response) -> None:
        super().__init__(b"", status=like.status_code)
        self._spool = spool
        headers = [header for header in like.raw_headers if header[0] != b"content-length"]
        self.raw_headers = [*headers, (b"content-length", b"%d" % spool.size)]
        self.when_sent: Callable[[], object] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        stream = StreamingResponse(self._spool.pieces(), self.status_code)
        stream.raw_headers = self.raw_headers
        try:
            await stream(scope, receive, send)
        finally:
            if self.when_sent:
                self.when_sent()


def as_response(result: Any, reply_type: Any, status: int) -> Response:
    """What an endpoint returned, as JSON unless it is a response already.

    Any type but the declared one is a TypeError, since it could have fields that are secret.
    """
    if isinstance(result, Response):
        return result
    if type(result) is reply_type:
        return RawResponse(dump(result), status=status)
    raise TypeError(f"The endpoint declares {reply_type}, but gave {type(result)}.")


def not_json(media_type: str, description: str, **schema: str) -> dict[str, Any]:
    """The options of a route whose reply is not JSON."""
    content = {media_type: {"schema": {"type": "string", **schema}}}
    responses = {200: {"description": description, "content": content}}
    return {"response_class": Response, "responses": responses}
