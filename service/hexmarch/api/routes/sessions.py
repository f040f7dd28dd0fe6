"""Making, finding, moving and deleting sessions."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Response

from hexmarch.api.http.bodies import RawBody
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import compute
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, Opened, opened, read
from hexmarch.api.routes.registry import (
    CREATION,
    IMPORT,
    ExportQuery,
    ListQuery,
    created_at,
    listed,
    register,
    remove,
    retry_of,
    spooled,
)
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.model.state import Secrecy
from hexmarch.expedition.model.views import RefereeView
from hexmarch.expedition.referee.edit import warn_of_unused_tables
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.fields import Flag, Input, Name, Output, Text, dump
from hexmarch.questions.base import new_seed
from hexmarch.store.archive.export import Archive, write_archive
from hexmarch.store.archive.importing import rows_of_archive
from hexmarch.store.sessions import registry, removal
from hexmarch.store.sessions.access import digest
from hexmarch.store.sessions.creation import CreatedSession, Retry
from hexmarch.store.sessions.new_rows import NewRows, rows_of_setup
from hexmarch.store.sessions.registry import ListedSession
from hexmarch.store.sessions.retries import require_revision

router = service_router("Sessions")


class NewSession(Setup):
    """A new expedition. Only `party` is required."""

    secrecy: Secrecy = "secret"
    """In `open` play the players are told when they stray, and what they meet."""
    seed: Name | None = None
    external_ref: Name | None = None
    """Your own name for the session, such as a channel's id. Unique to its owner."""
    players_may_order: Flag = False
    """The player token may give the orders under `/player`."""


@router.post("/sessions", status_code=201, response_model=CreatedSession)
@CREATION
async def create_session(request: RequestContext, new: RawBody[NewSession]) -> Response:
    """Start an expedition.

    This needs a service key once the server has any; until then, only callers on its own machine
    may create. A retry with the same `Idempotency-Key` gets the same session and tokens.
    """
    return await _register(request, *await compute(request, _prepare_new, request, new))


@router.post("/sessions/import", status_code=201, response_model=CreatedSession)
@IMPORT
async def import_session(request: RequestContext, export: RawBody[Archive]) -> Response:
    """Make a new session from an export.

    It has a new id and new tokens, and rolls the same dice.
    """
    return await _register(request, *await compute(request, _prepare_import, request, export))


def _prepare_new(
    request: RequestContext, body: RawBody[NewSession]
) -> tuple[NewRows, Retry | None]:
    new = body.parse()
    turn = set_up(request.app_state.rulebook, new, new.secrecy)
    warn_of_unused_tables(turn)
    turn.known.players_may_order = new.players_may_order
    seed = new.seed or new_seed()
    rows = rows_of_setup(turn, seed, new.external_ref, request.folder, request.user)
    return rows, retry_of(request)


def _prepare_import(
    request: RequestContext, body: RawBody[Archive]
) -> tuple[NewRows, Retry | None]:
    content = body.json()
    return rows_of_archive(content, request.folder), retry_of(request, digest(content))


async def _register(request: RequestContext, rows: NewRows, retry: Retry | None) -> Response:
    created = (await register(request, rows, retry)).as_session()
    response = created_at(request, f"/sessions/{created.id}", dump(created))
    return response.tagged(created.session.revision)


@dataclass(slots=True)
class Sessions(Output):
    """A service key's sessions, in order of id."""

    sessions: list[ListedSession]


@router.get("/sessions")
@Policy("key", refuses=(503,))
async def list_sessions(request: RequestContext, query: Annotated[ListQuery, Query()]) -> Sessions:
    """Find the sessions that a service key has made."""
    return Sessions(await listed(request, query, registry.list_sessions))


@router.get(SESSION, response_model=RefereeView)
@Policy("referee", gives=("ETag",))
async def get_session(request: RequestContext) -> Response:
    """Read a session as its referee."""
    view = await read(request, lambda it: it.session.referee_view())
    return RawResponse(dump(view)).tagged(view.revision)


@router.delete(SESSION, status_code=204, response_description="It is done.")
@Policy("referee", takes=("If-Match",), refuses=(412,))
async def delete_session(request: RequestContext) -> Response:
    """Delete a session and all that is stored of it.

    The land stays for any other session of its campaign, or if that was made as a campaign.
    """

    def hide(it: Opened) -> str:
        require_revision(it.session, request.header(b"if-match"))
        return removal.hide_session(it.transaction, it.session)

    return await remove(request, hide)


class NewRef(Input):
    """What a service key is to find a session by."""

    external_ref: Name | None
    """Null takes the present one away."""
    service_key: Text | None = None
    """With a referee's token: the secret of the key that is to own the whole campaign."""


@router.put(f"{SESSION}/external-ref", status_code=204, response_description="It is done.")
@Policy("referee", refuses=(409,))
async def put_external_ref(request: RequestContext, new: NewRef) -> Response:
    """Set a session's `external_ref`, and perhaps give its campaign to a service key.

    Tokens go on working. A key that owned the campaign loses it, so that is refused while the key
    has an `external_ref` on any of it.
    """

    def put(it: Opened) -> None:
        owner = request.caller.owner
        if new.service_key is not None:
            owner = request.app_state.owners.get(digest(new.service_key))
            if owner is None:
                raise Invalid("The server has no such service key.", "/service_key")
        if owner is None and it.session.owner:
            raise Refusal("forbidden", "A service key owns this session. Send service_key too.")
        registry.put_ref(it.transaction, it.session, owner or "", new.external_ref)

    await request.app_state.store.writer.submit(request.lane, opened(request, put))
    return Response(status_code=204)


@router.get(f"{SESSION}/export", response_model=Archive)
@Policy("referee", long_job=True, gives=("ETag",))
async def export_session(
    request: RequestContext, query: Annotated[ExportQuery, Query()]
) -> Response:
    """Export a whole session.

    It holds every secret and the seed, but no token. One party of several has no undo history.
    """

    def export(it: Opened) -> Response:
        pieces = write_archive(it.transaction, it.session, query.undo)
        return spooled(request, pieces).tagged(it.session.revision)

    return await read(request, export)
