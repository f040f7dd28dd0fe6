"""The route class of Hexmarch's routers."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any, get_args, get_origin

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic.dataclasses import is_pydantic_dataclass
from starlette.types import Receive, Scope

from hexmarch.api.http.bodies import RawBody, as_file, as_json
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import compute
from hexmarch.api.http.markup import wants_discord, with_discord_markup
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import as_response
from hexmarch.api.http.session_access import require_access
from hexmarch.errors import Refusal

LARGE_BODY = 64 * 1024


class ServiceRoute(APIRoute):
    """FastAPI routes the request, and solves its dependencies and parameters. This adds:

    - the endpoint's `Policy`, applied before the body is read;
    - the body, which FastAPI is not shown, since it would parse a large one on the event loop;
    - `compute` for a plain `def` endpoint, in place of FastAPI's thread pool.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        self.function, self.options = endpoint, options
        self.policy: Policy = getattr(endpoint, "policy", Policy())
        self._is_async = inspect.iscoroutinefunction(endpoint)
        parameters = list(inspect.signature(endpoint, eval_str=True).parameters.values())
        body = next((it for it in parameters if _is_body(it)), None)
        self.body_name = body.name if body else ""
        self._stays_raw = body is not None and get_origin(body.annotation) is RawBody
        self.body_type = body and (get_args(body.annotation) or [body.annotation])[0]

        async def call(_exchange: tuple[Any, Response], **arguments: Any) -> Response:
            request, from_dependencies = _exchange
            response = await self.run(request, arguments)
            response.status_code = from_dependencies.status_code or response.status_code
            response.raw_headers += from_dependencies.raw_headers
            return response

        shown = [it.replace(kind=it.KEYWORD_ONLY) for it in parameters if it is not body]
        vars(call)["__signature__"] = inspect.Signature([*shown, _EXCHANGE])
        # Replies are written by their own type, and building every reply's schema is slow.
        options = options | {"name": options.get("name") or endpoint.__name__}
        options["response_model"] = None
        super().__init__(path, call, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(plain: Request) -> Response:
            request = self.context(plain.scope, plain.receive)
            try:
                return await handler(request)
            except RequestValidationError:
                # Who may call is answered before what is wrong with the call.
                await require_access(request, self.policy.access)
                raise

        return handle

    def context(self, scope: Scope, receive: Receive) -> RequestContext:
        request = RequestContext(scope, receive, scope["app"].state.hexmarch)
        request.token_in_url = self.policy.token_in_url
        return request

    async def run(self, request: RequestContext, arguments: dict[str, Any]) -> Response:
        """Admit the request, read its body, and call the endpoint with that and `arguments`."""
        access, limit = self.policy.access, self.policy.body_limit
        if access in ("creator", "key", "operator"):
            await require_access(request, access)
        try:
            discord = bool(request.scope["query_string"]) and wants_discord(request)
            # Before the body is read, so that a refusal costs no memory.
            if self.policy.long_job or request.declared_length > LARGE_BODY:
                await self._admit_long_job(request)
            if self.body_name:
                arguments[self.body_name] = self._body(request, await request.read_body(limit))
            stalling = request.app_state.rate_limits.keeps_stalling(request.address)
            if not request.long_job and (stalling or len(request.content) > LARGE_BODY):
                await self._admit_long_job(request)
            if self._is_async and not self._stays_raw:
                _parse(arguments, self.body_name)
        except Refusal:
            if not request.long_job:
                await require_access(request, access)
            raise
        status = self.status_code or 200
        if self._is_async:
            response = as_response(await self.function(**arguments), status)
        else:
            response = await compute(
                request, _call, self.function, arguments, self.body_name, status
            )
        return with_discord_markup(response) if discord else response

    async def _admit_long_job(self, request: RequestContext) -> None:
        request.long_job = True
        await require_access(request, self.policy.access)
        request.count_expensive()

    def _body(self, request: RequestContext, body: bytes) -> Any:
        if self.body_type is bytes:
            return as_file(request, body)
        request.content = as_json(request, body, self.policy.value_limit)
        return RawBody(self.body_type, request.content)


def service_router(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=ServiceRoute)


async def _exchange(request: Request, response: Response) -> tuple[Request, Response]:
    return request, response


_EXCHANGE = inspect.Parameter(
    "_exchange", inspect.Parameter.KEYWORD_ONLY, default=Depends(_exchange)
)


def _is_body(parameter: inspect.Parameter) -> bool:
    kind = get_origin(parameter.annotation) or parameter.annotation
    is_model = isinstance(kind, type) and issubclass(kind, BaseModel | RawBody | bytes)
    return parameter.default is parameter.empty and (is_model or is_pydantic_dataclass(kind))


def _parse(arguments: dict[str, Any], name: str) -> None:
    if type(body := arguments.get(name)) is RawBody:
        arguments[name] = body.parse()


def _call(
    function: Callable[..., Any], arguments: dict[str, Any], body: str, status: int
) -> Response:
    # A copy, so that after an `Overrun` it is still bytes that go to the worker.
    _parse(arguments := arguments.copy(), body)
    return as_response(function(**arguments), status)
