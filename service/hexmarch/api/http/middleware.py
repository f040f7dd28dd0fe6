"""CORS and metrics as one middleware, since each layer adds 2% to a small call."""

from collections.abc import Awaitable
from time import perf_counter

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexmarch.api.http import metrics
from hexmarch.api.http.problems import problem

_EXPOSED = "ETag", "Location", "Retry-After", "Idempotent-Replayed"


class CorsAndMetrics:
    """Also answers unexpected errors, so that uvicorn never logs a message that holds secrets."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._cors = cors = CORSMiddleware(
            app, ["*"], ["*"], ["*"], allow_private_network=True, expose_headers=_EXPOSED
        )
        self._headers = [(k.lower().encode(), v.encode()) for k, v in cors.simple_headers.items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] == "OPTIONS":
            return await self._cors(scope, receive, send)
        began, answered = perf_counter(), False
        # A cache may give a GET's reply to any page, so a GET always gets the CORS headers.
        cross_origin = scope["method"] == "GET" or b"origin" in dict(scope["headers"])

        def observe(message: Message) -> Awaitable[None]:
            nonlocal answered
            if not answered:
                answered = True
                if cross_origin:
                    message["headers"] = [*message.get("headers", ()), *self._headers]
                if route := scope.get("route"):
                    metrics.count(route.name or "files", message["status"], perf_counter() - began)
            return send(message)

        try:
            return await self._app(scope, receive, observe)
        except Exception as error:
            if answered:
                raise
            return await problem(error)(scope, receive, observe)
