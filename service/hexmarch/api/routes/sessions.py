"""Making, finding, moving and deleting sessions, and their tokens."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import Query, Response
from pydantic import Field

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel, RawBody
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import compute
from hexmarch.api.http.policy import COMMAND, Policy
from hexmarch.api.http.responses import RawResponse, SpooledResponse
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import (
    SESSION,
    on_reader,
    opened,
    read,
    read_here,
    request_hash,
    write_once,
)
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.model.state import Secrecy
from hexmarch.expedition.model.views import RefereeView
from hexmarch.expedition.referee.edit import warn_of_unused_tables
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.fields import Input, Name, Output, dump, spelled
from hexmarch.questions.base import new_seed
from hexmarch.store.archive.export import Archive, write_archive
from hexmarch.store.archive.importing import rows_of_archive
from hexmarch.store.sessions import registry, removal
from hexmarch.store.sessions.access import digest, make_token
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.new_session import SessionRows, rows_of_setup
from hexmarch.store.sessions.registry import CreatedSession, ListedSession, Retry
from hexmarch.store.sessions.retries import Reply, require_revision
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction
from hexmarch.store.spool import Spool

router = service_router("Sessions")
_CREATION = Policy(
    "creator", takes=("Idempotency-Key",), gives=("ETag", "Location"), refuses=(409,)
)


class NewSession(Setup):
    """A new expedition. Only `party` is required."""

    secrecy: Secrecy = "secret"
    """In `open` play the players are told when they stray, and what they meet."""
    seed: Name | None = None
    external_ref: Name | None = None
    """Your own name for the session, such as a channel's id. Unique to its owner."""


@router.post("/sessions", status_code=201, response_model=CreatedSession)
@replace(_CREATION, body_limit=limits.MAP_BYTES)
async def create_session(request: RequestContext, new: RawBody[NewSession]) -> Response:
    """Start an expedition.

    This needs a service key once the server has any; until then, only callers on its own machine
    may create. A retry with the same `Idempotency-Key` gets the same session and tokens.
    """
    return await _register(request, *await compute(request, _prepare_new, request, new))


@router.post("/sessions/import", status_code=201, response_model=CreatedSession)
@replace(_CREATION, body_limit=limits.EXPORT_BYTES, value_limit=limits.EXPORT_VALUES)
async def import_session(request: RequestContext, export: RawBody[Archive]) -> Response:
    """Make a new session from an export.

    It has a new id and new tokens, and rolls the same dice.
    """
    return await _register(request, *await compute(request, _prepare_import, request, export))


def _prepare_new(
    request: RequestContext, body: RawBody[NewSession]
) -> tuple[SessionRows, Retry | None]:
    new = body.parse()
    turn = set_up(request.app_state.rulebook, new, new.secrecy)
    warn_of_unused_tables(turn)
    rows = rows_of_setup(turn, new.seed or new_seed(), new.external_ref, request.folder)
    return rows, _retry(request)


def _prepare_import(
    request: RequestContext, body: RawBody[Archive]
) -> tuple[SessionRows, Retry | None]:
    content = body.json()
    return rows_of_archive(content, request.folder), _retry(request, digest(content))


def _retry(request: RequestContext, body: str | None = None) -> Retry | None:
    key = request.header(b"idempotency-key")
    service_key = request.bearer if request.caller.owner else ""
    return Retry(key, service_key, request_hash(request, body)) if key else None


async def _register(request: RequestContext, rows: SessionRows, retry: Retry | None) -> Response:
    creation = registry.Creation(rows, request.caller.owner or "", retry)
    while not (created := await request.app_state.store.writer.submit(request.lane, creation.step)):
        pass
    location = quote(f"{request.scope.get('root_path', '')}/sessions/{created.id}").encode()
    response = RawResponse(dump(created), (b"location", location), status=201)
    return response.tagged(created.session.revision)


class SessionQuery(QueryModel):
    external_ref: Name | None = None
    after: Name | None = None
    """The last id of the page before."""
    limit: int = Field(default=100, ge=1, le=limits.EVENTS_PAGE)


@dataclass(slots=True)
class Sessions(Output):
    """A service key's sessions, in order of id."""

    sessions: list[ListedSession]


@router.get("/sessions")
@Policy("key", refuses=(503,))
async def list_sessions(
    request: RequestContext, query: Annotated[SessionQuery, Query()]
) -> Sessions:
    """Find the sessions that a service key has made."""
    if request.query_params.get("external_ref") == "":
        # Read as left out, it would give a bot every other channel's session.
        raise Invalid("external_ref is empty.", "/external_ref")
    find = partial(
        registry.list_sessions,
        owner=request.owner(),
        external_ref=query.external_ref,
        after=query.after or "",
        limit=query.limit,
    )
    return Sessions(await on_reader(request, find))


@router.get(SESSION, response_model=RefereeView)
@Policy("referee", gives=("ETag",))
async def get_session(request: RequestContext) -> Response:
    """Read a session as its referee."""
    view = await read(request, "referee", lambda _, session: session.referee_view())
    return RawResponse(dump(view)).tagged(view.revision)


@router.delete(SESSION, status_code=204, response_description="It is done.")
@Policy("referee", takes=("If-Match",), refuses=(412,))
async def delete_session(request: RequestContext) -> Response:
    """Delete a session and all that is stored of it."""

    def delete(transaction: Transaction, session: Session) -> None:
        require_revision(session, request.header(b"if-match"))
        removal.hide(transaction, session)

    writer, purge = request.app_state.store.writer, partial(removal.purge, id=request.session_id)
    await writer.submit(request.lane, opened(request, "referee", delete))
    # It is gone now. If the database fails, the sweep will take away what is left.
    with suppress(Refusal):
        while not await writer.submit(request.lane, purge):
            pass
    return Response(status_code=204)


class ExportQuery(QueryModel):
    undo: bool = True
    """False leaves out the undo history, which is much of a long session's size."""


@router.get(f"{SESSION}/export", response_model=Archive)
@Policy("referee", long_job=True, gives=("ETag",))
def export_session(request: RequestContext, query: Annotated[ExportQuery, Query()]) -> Response:
    """Export a whole session.

    It holds every secret and the seed, but no token.
    """

    def export(transaction: Transaction, session: Session) -> Response:
        spool = Spool(request.folder)
        for piece in write_archive(transaction, session, query.undo):
            spool.write(piece.encode())
        return SpooledResponse(spool, RawResponse(b"")).tagged(session.revision)

    return read_here(request, "referee", export)


class WhoseToken(Input):
    """Which token to replace."""

    role: Annotated[Audience, spelled("role", Audience)]


@dataclass(slots=True)
class NewToken(Output):
    """A token that has replaced the last."""

    role: Audience
    token: str


@router.post(f"{SESSION}/tokens")
@replace(COMMAND, command=False, gives=(), refuses=(412,))
async def replace_token(request: RequestContext, whose: WhoseToken) -> NewToken:
    """Replace a token.

    The old one stops working at once, and streams opened with it end. So a retry with the same
    `Idempotency-Key` gets the same token, unless it is sent with the very token that was replaced.
    """
    secret = f"{request.bearer} {request.header(b'idempotency-key')}".encode()

    def swap(transaction: Transaction, session: Session) -> Reply:
        # A receipt keeps only the salt, which is no use without the caller's own credential.
        salt = new_seed()
        registry.replace_token(
            transaction, session, whose.role, make_token(whose.role, secret, salt)
        )
        return Reply(salt.encode(), session.revision)

    reply = await write_once(request, swap, alike=digest(secret))
    return NewToken(whose.role, make_token(whose.role, secret, reply.body.decode()))
