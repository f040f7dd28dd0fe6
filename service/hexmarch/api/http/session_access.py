"""How an endpoint reaches its session: to read it, or to play a command on it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from fastapi import Response
from pydantic_core import from_json

from hexmarch.api.http.context import RequestContext, route_path
from hexmarch.api.http.policy import Access
from hexmarch.api.http.responses import RawResponse
from hexmarch.expedition.turn import Turn
from hexmarch.store.queue import Work
from hexmarch.store.sessions.access import digest
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.commands import play_command
from hexmarch.store.sessions.retries import Reply, Sender, change_once
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

T = TypeVar("T")
C = TypeVar("C")
SESSION = "/sessions/{session_id}"


async def require_access(request: RequestContext, access: Access) -> None:
    """Refuse a caller who lacks it. The store checks a token again, as it does the work."""
    if access == "referee" or access == "player":
        await read(request, access, lambda _, session: None)
    elif access != "anyone":
        keyless = access == "creator" and not request.app_state.owners
        request.owner(or_local=keyless or access == "operator")


def read(
    request: RequestContext, role: Audience, look: Callable[[Transaction, Session], T]
) -> Awaitable[T]:
    """Call `look` on the reader's thread. Refuses a caller who may not act as `role`."""
    return request.app_state.store.reader.submit(request.session_id, opened(request, role, look))


def read_here(
    request: RequestContext, role: Audience, look: Callable[[Transaction, Session], T]
) -> T:
    """As `read`, for a long job, whose worker process has no event loop to keep free."""
    return request.app_state.store.reader.now(request.session_id, opened(request, role, look))


def opened(
    request: RequestContext, role: Audience, use: Callable[[Transaction, Session], T]
) -> Work[T]:
    """Work for a queue: open the request's session as `role`, and `use` it."""
    id, caller = request.session_id, request.caller
    return lambda transaction: use(transaction, transaction.open(id, caller, role))


def play(
    request: RequestContext, handler: Callable[[Turn, C], None], command: C
) -> Awaitable[Response]:
    """Play `command` by `handler`, and reply with its `Report` once that is on disk."""
    return report(write_once(request, play_command, handler, command))


async def report(saving: Awaitable[Reply]) -> Response:
    """The HTTP reply to a command, once it is saved."""
    reply = await saving
    headers = [(b"idempotent-replayed", b"true")] if reply.replayed else []
    return RawResponse(reply.body, *headers).tagged(reply.revision)


def write_once(
    request: RequestContext, change: Callable[..., Reply], *arguments: Any, alike: str = ""
) -> Awaitable[Reply]:
    """Queue `change_once` for the writer. To count as a repeat, a request must match in `alike`."""
    id, key = request.session_id, request.raw_headers.get(b"idempotency-key")
    hashes = (digest(key), request_hash(request) + alike) if key else (None, "")
    sender = Sender(id, request.caller, request.header(b"if-match"), *hashes)
    writer = request.app_state.store.writer
    return writer.submit(
        id, lambda transaction: change_once(transaction, sender, change, *arguments)
    )


def request_hash(request: RequestContext, content: bytes | None = None) -> str:
    """The same for two requests that differ only in spacing or in the order of fields."""
    body = json.dumps(from_json(content or request.content or b"{}"), sort_keys=True)
    return digest(f"{request.method} {route_path(request.scope)} {body}")
