"""The innermost middleware: a short cut past FastAPI's router for the commonest calls."""

from functools import lru_cache
from inspect import signature
from typing import Any

from fastapi import FastAPI
from fastapi.routing import RouteContext, iter_route_contexts
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from hexmarch.api.http.context import route_path
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import ServiceRoute

_LONGEST_PATH = 100


class FastPath:
    """Serves routes with no dependency or parameter to resolve, and passes on all the rest."""

    def __init__(self, app: ASGIApp, fastapi: FastAPI) -> None:
        self._app, self._fastapi = app, fastapi
        self._app_state = fastapi.state.hexmarch
        self._routes = list(iter_route_contexts(fastapi.routes))
        self._find = lru_cache(maxsize=4096)(self._match)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = None
        # FastAPI's telemetry traces the steps that this leaves out.
        if scope["type"] == "http" and "fastapi.telemetry" not in scope:
            path = route_path(scope) if scope.get("root_path") else scope["path"]
            found = self._find(scope["method"], path) if len(path) <= _LONGEST_PATH else None
        if found is None:
            return await self._app(scope, receive, send)
        route, request_name, path_params = found
        scope["route"], scope["endpoint"] = route, route.endpoint
        scope.setdefault("path_params", {}).update(path_params)
        request = route.context(scope, receive, self._app_state)
        try:
            response = await route.run(request, {request_name: request} if request_name else {})
        except Exception as error:
            return await self._handle(error, scope, receive, send)
        if type(response) is not RawResponse:
            return await response(scope, receive, send)
        status, headers = response.status_code, response.raw_headers
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": response.body})

    def _match(self, method: str, path: str) -> tuple[ServiceRoute, str, dict[str, str]] | None:
        for route in self._routes:
            if (pattern := getattr(route, "path_regex", None)) is None:
                return None
            if (match := pattern.match(path)) and method in (route.methods or [method]):
                if isinstance(original := route.original_route, ServiceRoute) and _is_plain(route):
                    return original, route.dependant.request_param_name, match.groupdict()
                return None
        return None

    async def _handle(self, error: Exception, scope: Scope, receive: Receive, send: Send) -> None:
        """Give `error` to the application's exception handlers."""

        async def fail(*_: Any) -> None:
            raise error

        handlers = self._fastapi.exception_handlers.items()
        inner = {kind: handler for kind, handler in handlers if kind not in (500, Exception)}
        await ExceptionMiddleware(fail, inner)(scope, receive, send)


def _is_plain(route: RouteContext) -> bool:
    """Whether the endpoint takes only the request and its body, with no dependency of its own."""
    asked = set(signature(route.dependant.call).parameters) - {route.dependant.request_param_name}
    has_convertor = route.path != route.path_format
    return asked == {"_exchange"} and not (
        route.dependencies or route.max_body_size is not None or has_convertor
    )
