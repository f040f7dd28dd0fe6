"""The route class of Hexmarch's routers."""

import inspect
import weakref
from collections.abc import Callable, Coroutine
from typing import Any, get_args, get_origin

from fastapi import APIRouter, Depends, Request, Response
from fastapi.datastructures import DefaultPlaceholder
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic.dataclasses import is_pydantic_dataclass
from starlette.types import Receive, Scope

from hexmarch.api.http.bodies import RawBody, check_media_type
from hexmarch.api.http.calls import Call, respond, respond_async
from hexmarch.api.http.context import LARGE_BODY, RequestContext
from hexmarch.api.http.jobs import compute
from hexmarch.api.http.markup import wants_discord
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import SpooledResponse
from hexmarch.api.http.session_access import CAMPAIGN, SESSION, require_access
from hexmarch.api.http.state import AppState
from hexmarch.errors import Refusal

_SMALL_BODY = 1024
"""A body of fewer bytes than this is parsed at once, with no budget."""


class ServiceRoute(APIRoute):
    """FastAPI routes the request, and solves its dependencies and parameters. This adds:

    - the endpoint's `Policy`, applied before the body is read;
    - the reply, which must be of the declared type, or else a `Response`;
    - the body, which FastAPI is not shown, since it would parse a large one on the event loop;
    - `compute` for a plain `def` endpoint, in place of FastAPI's thread pool;
    - a second run in a worker process, for an `async def` one that overruns its budget.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        self.function, self.options = endpoint, options
        self.policy = _policy_of(endpoint, path)
        self._is_async = inspect.iscoroutinefunction(endpoint)
        signature = inspect.signature(endpoint, eval_str=True)
        parameters = list(signature.parameters.values())
        self.reply_type = _reply_type(endpoint, signature, options.get("response_model"))
        body = next((it for it in parameters if _is_body(it)), None)
        self.body_name = body.name if body else ""
        stays_raw = body is not None and get_origin(body.annotation) is RawBody
        self._parses_first = self._is_async and not stays_raw
        # An endpoint that takes a `RawBody` hands its own work to `compute`.
        self._runs_whole = self.policy.command or (self.policy.long_job and not stays_raw)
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
        # Reads and commands check their token as they open their session, which saves a query.
        self._admits_first = self.policy.access != "anyone" and not (
            self.policy.access in ("referee", "player")
            and (self.policy.command or self.methods == {"GET"})
        )

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(plain: Request) -> Response:
            request = self.context(plain.scope, plain.receive, plain.app.state.hexmarch)
            try:
                return await handler(request)
            except RequestValidationError:
                # A 401 or 403 takes precedence over a 422.
                await require_access(request)
                raise

        return handle

    def context(self, scope: Scope, receive: Receive, app_state: AppState) -> RequestContext:
        request = RequestContext(scope, receive, app_state)
        request.operation, request.policy = self.name, self.policy
        return request

    async def run(self, request: RequestContext, arguments: dict[str, Any]) -> Response:
        """Admit the request, read its body, and call the endpoint with that and `arguments`."""
        policy, status = self.policy, self.status_code or 200
        if self._admits_first:
            await require_access(request)
        try:
            try:
                discord = bool(request.scope["query_string"]) and wants_discord(request)
                if policy.long_job or request.declared_length > LARGE_BODY:
                    await self._admit_long_job(request)
                if self.body_name:
                    await request.read_body(policy.body_limit, self._admit_long_job)
                    if request.raw_headers.get(b"content-type") != b"application/json":
                        check_media_type(request, self.body_type is bytes)
                    arguments[self.body_name] = RawBody(self.body_type, request, policy.value_limit)
                    if self._parses_first and not (request.long_job and self._runs_whole):
                        await self._parse(request, arguments)
            except Refusal:
                if not request.is_admitted:
                    await require_access(request)
                raise
            call = Call(
                self.function, arguments, self.body_name, self.reply_type, status, request, discord
            )
            if self._is_async:
                response = await respond_async(call, request.long_job and self._runs_whole)
            else:
                response = await compute(request, respond, call)
            if policy.access != "anyone":
                # An endpoint that never opened its session has not had its caller checked.
                if not request.is_admitted:
                    await require_access(request)
                if policy.access != "operator":
                    request.app_state.workers.keep_warm()
        except BaseException as error:
            request.end_long_job()
            if policy.access == "player" and isinstance(error, Refusal):
                error.referee_detail = None
            raise
        if type(response) is SpooledResponse:
            response.when_sent = weakref.finalize(response, request.end_long_job)
        elif request.long_job:
            request.end_long_job()
        return response

    async def _admit_long_job(self, request: RequestContext) -> None:
        if not request.is_admitted:
            await require_access(request)
        request.begin_long_job()

    async def _parse(self, request: RequestContext, arguments: dict[str, Any]) -> None:
        body, received = arguments[self.body_name], request.received
        is_small = type(received) is bytes and len(received) < _SMALL_BODY
        arguments[self.body_name] = body.parse() if is_small else await compute(request, body.parse)


def service_router(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=ServiceRoute)


async def _exchange(request: Request, response: Response) -> tuple[Request, Response]:
    return request, response


_EXCHANGE = inspect.Parameter(
    "_exchange", inspect.Parameter.KEYWORD_ONLY, default=Depends(_exchange)
)


def _policy_of(endpoint: Callable[..., Any], path: str) -> Policy:
    if not isinstance(policy := getattr(endpoint, "policy", None), Policy):
        raise TypeError(f"{endpoint.__name__} needs a Policy, beneath the router's decorator.")
    if policy.access in ("referee", "player") and not path.startswith((SESSION, CAMPAIGN)):
        raise TypeError(f"{endpoint.__name__} takes a token, so its path must say for what.")
    return policy


def _reply_type(endpoint: Callable[..., Any], signature: inspect.Signature, model: Any) -> type:
    """The route's `response_model`, or else what the endpoint says that it returns."""
    declared = signature.return_annotation if isinstance(model, DefaultPlaceholder) else model
    if not isinstance(declared, type) or declared in (signature.empty, dict, list, object):
        raise TypeError(f"{endpoint.__name__} must declare the class of its reply.")
    return declared


def _is_body(parameter: inspect.Parameter) -> bool:
    kind = get_origin(parameter.annotation) or parameter.annotation
    is_model = isinstance(kind, type) and issubclass(kind, BaseModel | RawBody | bytes)
    return parameter.default is parameter.empty and (is_model or is_pydantic_dataclass(kind))
