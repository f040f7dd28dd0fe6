"""The one way in which an operation is served.

An `async def` endpoint runs on the event loop. So does a plain `def` one, unless it is a long job:
`heavy`, or sent a large body. Those go to a worker process, and are rate-limited.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from hexmarch.api import metrics
from hexmarch.api.answer import Answer
from hexmarch.api.bodies import declared_length, read_body
from hexmarch.api.call import Call
from hexmarch.api.desk import Desk
from hexmarch.api.http.markup import with_discord_summaries
from hexmarch.api.operation import OPERATIONS, Operation, Overrun, wants_discord
from hexmarch.api.problems import problem
from hexmarch.api.sittings import require_token
from hexmarch.errors import Refusal
from hexmarch.settings import Settings

EXPOSED_HEADERS = ("ETag", "Location", "Retry-After", "Idempotent-Replayed")
LARGE_BODY = 64 * 1024
_CORS = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", ", ".join(EXPOSED_HEADERS).encode()),
]


async def serve(
    operation: Operation, desk: Desk, scope: Scope, receive: Receive, send: Send
) -> None:
    call = Call(scope, desk, operation.token_in_url)
    try:
        answer = await _answer(operation, call, receive)
    except Exception as error:
        answer = problem(error)
    if not isinstance(answer, Answer):
        answer.raw_headers += _CORS
        return await answer(scope, receive, send)
    headers = _CORS + answer.headers
    if answer.status != 204:
        headers += (
            (b"content-type", answer.media_type),
            (b"content-length", b"%d" % len(answer.body)),
        )
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    await send({"type": "http.response.body", "body": answer.body})
    return metrics.count(operation.name, answer.status, perf_counter() - call.started)


async def _answer(operation: Operation, call: Call, receive: Receive) -> Answer | Response:
    if operation.access in ("creator", "key", "operator"):
        keyless = operation.access == "creator" and not call.desk.owners
        call.owner(or_local=keyless or operation.access == "operator")
    long_job = False
    try:
        discord = bool(call.scope["query_string"]) and wants_discord(call)
        # Admitted before the body is read, so that a refusal costs no memory.
        long_job = operation.heavy or declared_length(call) > LARGE_BODY
        if long_job:
            await _admit_long_job(operation, call)
        if operation.takes_body:
            call.body = await read_body(operation, call, receive)
        if not long_job and (len(call.body) > LARGE_BODY or call.keeps_stalling()):
            long_job = True
            await _admit_long_job(operation, call)
        arguments = operation.arguments(call) if operation.is_async or not long_job else {}
    except Refusal:
        # Who may call is answered before what is wrong with the call. A long job was checked.
        if not long_job:
            await _require_token(operation, call)
        raise

    if operation.is_async:
        result = await operation.endpoint(**arguments)
    elif long_job:
        result = await _send_to_worker(operation, call)
    else:
        try:
            result = call.on_the_loop(operation.endpoint, arguments)
        except Overrun:
            call.count_expensive()
            result = await _send_to_worker(operation, call)
    if operation.then and not isinstance(result, Answer):
        result = await operation.then(call, result)
    if isinstance(result, Response):
        return result
    answer = Answer.of(result)
    if discord and answer.media_type == b"application/json" and b'"summary"' in answer.body:
        answer.body = with_discord_summaries(answer.body)
    return answer


async def _admit_long_job(operation: Operation, call: Call) -> None:
    await _require_token(operation, call)
    call.count_expensive()


async def _require_token(operation: Operation, call: Call) -> None:
    if (role := operation.access) == "referee" or role == "player":
        await require_token(call, role)


async def _send_to_worker(operation: Operation, call: Call) -> Any:
    wanted = ("method", "path", "headers", "query_string", "path_params")
    scope, desk = {key: call.scope.get(key) for key in wanted}, call.desk
    return await desk.workshop.run(_in_worker, desk.settings, operation.endpoint, scope, call.body)


_worker_desks: list[Desk] = []
"""A worker process's own, made at its first job."""


def _in_worker(settings: Settings, endpoint: Callable[..., Any], scope: Scope, body: bytes) -> Any:
    # Unpickling the endpoint has imported its module, which registered its operation.
    operation = OPERATIONS[endpoint.__name__]
    if not _worker_desks:
        _worker_desks.append(Desk(settings))
    call = Call(scope, _worker_desks[0], operation.token_in_url)
    call.body, call.in_worker = body, True
    try:
        result = endpoint(**operation.arguments(call))
        return result if operation.then else Answer.of(result)
    except Exception as error:
        return problem(error)
