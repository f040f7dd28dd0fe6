"""Responses that cost little to build."""

from typing import Any, Self

from starlette.responses import Response

from hexmarch.fields import dump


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
        """With `number` as its `ETag`."""
        self.raw_headers += (b"etag", b'"%d"' % number), (b"cache-control", b"no-store")
        return self


def as_response(result: Any, status: int = 200) -> Response:
    """What an endpoint returned, as JSON unless it is a response already."""
    return result if isinstance(result, Response) else RawResponse(dump(result), status=status)


def not_json(media_type: str, description: str, **schema: str) -> dict[str, Any]:
    """A route's options for a reply of another type."""
    content = {media_type: {"schema": {"type": "string", **schema}}}
    responses = {200: {"description": description, "content": content}}
    return {"response_class": Response, "responses": responses}
