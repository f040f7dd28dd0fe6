"""What making, finding, exporting and deleting have in common, for sessions and for campaigns."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar
from urllib.parse import quote

from fastapi import Response
from pydantic import Field

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.idempotency import request_hash
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import RawResponse, SpooledResponse
from hexmarch.api.http.session_access import Opened, opened, run_on_reader
from hexmarch.errors import Invalid
from hexmarch.fields import Name
from hexmarch.store.sessions.creation import CreatedCampaign, Retry
from hexmarch.store.sessions.new_rows import NewRows
from hexmarch.store.spool import Spool

T = TypeVar("T")
CREATION = Policy(
    "creator",
    body_limit=limits.MAP_BYTES,
    takes=("Idempotency-Key",),
    gives=("ETag", "Location"),
    refuses=(409,),
)
IMPORT = replace(CREATION, body_limit=limits.EXPORT_BYTES, value_limit=limits.EXPORT_VALUES)


class ListQuery(QueryModel):
    external_ref: Name | None = None
    after: Name | None = None
    """The last id of the page before."""
    limit: int = Field(default=100, ge=1, le=limits.EVENTS_PAGE)


class ExportQuery(QueryModel):
    undo: bool = True
    """False leaves out the undo history, which is much of a long export's size."""


def retry_of(request: RequestContext, body: str | None = None) -> Retry | None:
    key = request.header(b"idempotency-key")
    service_key = request.bearer if request.caller.owner else ""
    return Retry(key, service_key, request_hash(request, body)) if key else None


async def register(request: RequestContext, rows: NewRows, retry: Retry | None) -> CreatedCampaign:
    owner = request.caller.owner or ""
    return await request.app_state.store.create(rows, owner, retry, request.lane)


def created_at(request: RequestContext, path: str, body: bytes) -> RawResponse:
    location = quote(f"{request.scope.get('root_path', '')}{path}").encode()
    return RawResponse(body, (b"location", location), status=201)


async def listed(request: RequestContext, query: ListQuery, find: Callable[..., T]) -> T:
    """Call `find` for the caller's service key."""
    if request.query_params.get("external_ref") == "":
        # If an empty ref were ignored, a bot would get every other channel's session.
        raise Invalid("external_ref is empty.", "/external_ref")
    page = {"external_ref": query.external_ref, "after": query.after or "", "limit": query.limit}
    return await run_on_reader(request, partial(find, owner=request.owner(), **page))


async def remove(request: RequestContext, hide: Callable[[Opened], str]) -> Response:
    """Delete the rows that `hide` hides. `hide` returns their campaign's id."""
    await request.app_state.store.remove(request.lane, opened(request, hide))
    return Response(status_code=204)


def spooled(request: RequestContext, pieces: Iterable[str]) -> SpooledResponse:
    spool = Spool(request.folder)
    for piece in pieces:
        spool.write(piece.encode())
    return SpooledResponse(spool, RawResponse(b""))
