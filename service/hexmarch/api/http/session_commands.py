"""How an endpoint changes its session: in the writer, or in a worker and then the writer."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from fastapi import Response

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.idempotency import REPLAYED, sender_of
from hexmarch.api.http.responses import RawResponse
from hexmarch.expedition.turn import Turn
from hexmarch.store.sessions import commands
from hexmarch.store.sessions.changes import Changes
from hexmarch.store.sessions.drafts import Draft, make_draft, save_draft
from hexmarch.store.sessions.retries import Reply, Sender, change_once
from hexmarch.store.sessions.transaction import Transaction

C = TypeVar("C")


def play(
    request: RequestContext, handler: Callable[[Turn, C], None], command: C
) -> Awaitable[Response]:
    """Play `command` by `handler`, and reply with its `Report` once that is on disk."""
    return run_command(request, sender_of(request), commands.play, handler, command)


async def run_command(
    request: RequestContext,
    sender: Sender,
    command: Callable[..., Changes],
    *arguments: Any,
    respond: Callable[[Reply], Response] | None = None,
) -> Response:
    """Work out a command's changes and save them. In a worker, the saving is left to the server."""
    respond = respond or as_report
    if not request.in_worker:
        return respond(
            await write_once(request, sender, commands.play_and_save, command, *arguments)
        )
    reply, draft = request.app_state.store.reader.now(
        sender.session_id, lambda transaction: make_draft(transaction, sender, command, *arguments)
    )
    return Unsaved(draft, respond(reply)) if draft else respond(reply)


class Unsaved(Response):
    """What a command's endpoint returns in a worker: a draft to save, and the reply to follow."""

    def __init__(self, draft: Draft, once_saved: Response) -> None:
        self._draft, self.once_saved = draft, once_saved

    async def save(self, request: RequestContext) -> Response:
        """Save the draft and return its reply. Raises `Stale` if what it read has changed."""
        save = partial(save_draft, draft=self._draft)
        await request.app_state.store.writer.submit(request.lane, save)
        request.is_admitted = True
        return self.once_saved


def as_report(reply: Reply) -> RawResponse:
    headers = [REPLAYED] if reply.replayed else []
    return RawResponse(reply.body, *headers).tagged(reply.revision)


def write_once(
    request: RequestContext, sender: Sender, change: Callable[..., Reply], *arguments: Any
) -> Awaitable[Reply]:
    """Queue `change_once` for the writer."""

    def work(transaction: Transaction) -> Reply:
        reply = change_once(transaction, sender, change, *arguments)
        request.is_admitted = True
        return reply

    return request.app_state.store.writer.submit(request.lane, work, sender.key_hash or "")
