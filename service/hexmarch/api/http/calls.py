"""Calling an endpoint wherever its work is done: on the event loop, or in a worker process."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fastapi import Response
from fastapi.responses import StreamingResponse

from hexmarch.api.http.bodies import RawBody
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import compute, in_worker
from hexmarch.api.http.markup import with_discord_markup
from hexmarch.api.http.responses import SpooledResponse, as_response
from hexmarch.api.http.session_commands import Unsaved
from hexmarch.budget import Overrun
from hexmarch.errors import Refusal, Stale
from hexmarch.store.spool import PIECE, Spool

_ATTEMPTS = 3
_QUICK_MARKUP_BYTES = 128 * 1024
"""To mark up more than this could use a whole budget on the event loop, and in vain."""


@dataclass(slots=True)
class Call:
    """An endpoint with its arguments, which can be sent to a worker process."""

    endpoint: Callable[..., Any]
    arguments: dict[str, Any]
    body_name: str
    reply_type: Any
    status: int
    request: RequestContext
    discord: bool

    def start(self) -> Any:
        arguments = self.arguments
        if type(body := arguments.get(self.body_name)) is RawBody:
            # A copy, so that after an `Overrun` it is still bytes that go to the worker.
            arguments = arguments | {self.body_name: body.parse()}
        return self.endpoint(**arguments)


def respond(call: Call) -> Response:
    """Call a plain `def` endpoint."""
    return _ready_to_send(call, call.start())


async def respond_async(call: Call, in_a_worker: bool) -> Response:
    """Call an `async def` endpoint, in a worker if `in_a_worker` or if it overruns its budget."""
    request = call.request
    if not in_a_worker:
        try:
            result = await call.endpoint(**call.arguments)
        except Overrun:
            pass
        else:
            # A stream marks up each message as it sends it.
            if isinstance(result, StreamingResponse if call.discord else Response):
                return result
            if call.discord and request.method == "GET" and not request.long_job:
                is_large = isinstance(result, Response) and len(result.body) > _QUICK_MARKUP_BYTES
                return await (in_worker if is_large else compute)(
                    request, _ready_to_send, call, result
                )
            # A change may have been saved, so this must not refuse. The reply has a bounded size.
            async with request.app_state.pacer.turn(request.lane):
                return _ready_to_send(call, result)
    if not request.policy.command:
        return await in_worker(request, _run_in_worker, call)
    request.begin_long_job()
    # Of two commands drafted at once on one session, the first saved would make the other stale.
    one_at_a_time = request.lane.session_id or request.lane.caller
    async with request.app_state.drafting.setdefault(one_at_a_time, asyncio.Lock()):
        for _ in range(_ATTEMPTS):
            with suppress(Stale):
                response = await in_worker(request, _run_in_worker, call)
                return await response.save(request) if isinstance(response, Unsaved) else response
    raise Refusal("overloaded", "Other commands kept changing the session. Try again.")


def _run_in_worker(call: Call) -> Response:
    response = asyncio.run(call.start())
    if not isinstance(response, Unsaved):
        return _ready_to_send(call, response)
    response.once_saved = _ready_to_send(call, response.once_saved)
    return response


def _ready_to_send(call: Call, result: Any) -> Response:
    response = as_response(result, call.reply_type, call.status)
    if call.discord:
        response = with_discord_markup(response)
    if call.request.in_worker and len(response.body) > PIECE:
        spool = Spool(call.request.folder)
        spool.write(bytes(response.body))
        return SpooledResponse(spool, response)
    return response
