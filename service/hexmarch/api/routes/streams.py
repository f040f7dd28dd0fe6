"""The event logs: by the page, or live as server-sent events."""

import weakref
from collections.abc import AsyncIterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Query, Response
from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic import Field

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.markup import wants_discord, with_discord_summaries
from hexmarch.api.http.policy import PLAYER, REFEREE, Policy
from hexmarch.api.http.responses import RawResponse, not_json
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import CAMPAIGN, SESSION, Opened, read, require_access
from hexmarch.errors import Invalid
from hexmarch.expedition.report import PlayerEvent, RefereeEvent
from hexmarch.fields import Output
from hexmarch.store.feeds import Feed, Listener, Numbered
from hexmarch.store.sessions.accounts import Account, last_accounts
from hexmarch.store.sessions.logs import (
    last_campaign_number,
    last_number,
    read_campaign_log,
    read_log,
)

router = service_router("Events")
_STREAM = not_json(
    "text/event-stream", "Server-sent events, until the token, session or server goes."
)
_QUICK_BYTES = 8 * 1024
_LIVE = Policy("referee", token_in_url=True, takes=("Last-Event-ID", "markup"), refuses=(429,))


class StreamQuery(QueryModel):
    after: int = Field(default=0, ge=0, le=10**9)
    """The number of the last event that you have."""


class LogQuery(StreamQuery):
    limit: int = Field(default=limits.EVENTS_PAGE, ge=1, le=limits.EVENTS_PAGE)


@dataclass(slots=True)
class RefereeLog(Output):
    """A page of the referee's log."""

    events: list[RefereeEvent]
    last_event: int
    """The number of the newest event in the whole log. Until a page reaches it, there is more."""


@dataclass(slots=True)
class PlayerLog(Output):
    """A page of the players' log."""

    events: list[PlayerEvent]
    last_event: int
    """The number of the newest event in the whole log. Until a page reaches it, there is more."""


@router.get(f"{SESSION}/events", response_model=RefereeLog)
@REFEREE
async def list_events(request: RequestContext, query: Annotated[LogQuery, Query()]) -> Response:
    """Read the referee's log."""
    return await _page(request, query)


@router.get(f"{SESSION}/player/events", response_model=PlayerLog)
@PLAYER
async def list_player_events(
    request: RequestContext, query: Annotated[LogQuery, Query()]
) -> Response:
    """Read the players' log, which is numbered on its own."""
    return await _page(request, query)


class AccountsQuery(StreamQuery):
    limit: int = Field(default=1, ge=1, le=limits.ACCOUNTS)
    """How many commands to go back."""


@dataclass(slots=True)
class Accounts(Output):
    """The last commands, oldest first."""

    accounts: list[Account]


@router.get(f"{SESSION}/accounts")
@REFEREE
async def list_accounts(
    request: RequestContext, query: Annotated[AccountsQuery, Query()]
) -> Accounts:
    """Read the summaries of the last commands again, whoever gave them.

    They are the commands that undo would take back, so none of them is an undo or is undone.
    """
    return Accounts(
        await read(
            request, lambda it: last_accounts(it.transaction, it.session, query.after, query.limit)
        )
    )


@router.get(f"{SESSION}/stream", **_STREAM)
@_LIVE
async def stream_events(
    request: RequestContext, query: Annotated[StreamQuery, Query()]
) -> EventSourceResponse:
    """Follow the referee's log live.

    Each message's `id` is the event's number and its `data` is the event. It resumes after
    `Last-Event-ID`, or else `after`.
    """
    return await _stream(request, query)


@router.get(f"{SESSION}/player/stream", **_STREAM)
@replace(_LIVE, access="player")
async def stream_player_events(
    request: RequestContext, query: Annotated[StreamQuery, Query()]
) -> EventSourceResponse:
    """Follow the players' log live.

    A browser's `EventSource` cannot send a header, so the player token also works as `?token=`.
    """
    return await _stream(request, query)


@dataclass(slots=True)
class CampaignLog(Output):
    """A page of every party's referee's log. Each event also has `session_id`, and its place here
    as `campaign_number`."""

    events: list[RefereeEvent]
    last_event: int
    """The newest `campaign_number`. A deleted session leaves gaps: read until a page is empty."""


@router.get(f"{CAMPAIGN}/events", response_model=CampaignLog)
@REFEREE
async def list_campaign_events(
    request: RequestContext, query: Annotated[LogQuery, Query()]
) -> Response:
    """Read the referee's logs of all of a campaign's parties, in the order of play."""

    def page(it: Opened) -> Response:
        events = read_campaign_log(it.transaction, it.campaign, query.after, query.limit)
        last = last_campaign_number(it.transaction, it.campaign)
        return _log([event for _, event in events], last)

    return await read(request, page)


@router.get(f"{CAMPAIGN}/stream", **_STREAM)
@_LIVE
async def stream_campaign_events(
    request: RequestContext, query: Annotated[StreamQuery, Query()]
) -> EventSourceResponse:
    """Follow all of a campaign's parties live.

    Each message's `id` is the event's `campaign_number`, and its `session_id` says whose it is.
    """
    return await _stream(request, query)


def _log(events: list[str], last: int) -> Response:
    return RawResponse(f'{{"events":[{",".join(events)}],"last_event":{last}}}'.encode())


async def _page(request: RequestContext, query: LogQuery) -> Response:
    def page(it: Opened) -> Response:
        events = read_log(it.transaction, it.session, request.policy.role, query.after, query.limit)
        return _log(events, last_number(it.session, request.policy.role))

    return await read(request, page)


async def _stream(request: RequestContext, query: StreamQuery) -> EventSourceResponse:
    # Check access before the stream starts, while a refusal can still set the status.
    await require_access(request)
    last_seen = request.header(b"last-event-id") or str(query.after)
    if not (last_seen.isascii() and last_seen.isdigit() and len(last_seen) <= 10):
        raise Invalid("Last-Event-ID is the number of an event.", "/Last-Event-ID")
    id = request.campaign_id or request.session_id
    feed = Feed(id, request.caller, request.policy.role, bool(request.campaign_id))
    feeds = request.app_state.store.feeds
    listener, discord = Listener(feed, int(last_seen)), wants_discord(request)
    feeds.open(feed)
    # Use a finalizer, since a reply that is never sent never starts its generator.
    close = weakref.finalize(listener, feeds.close, feed)

    async def messages() -> AsyncIterator[bytes]:
        try:
            yield format_sse_event(retry=1000)
            while (events := await feeds.next_events(listener, request.lane)) is not None:
                is_slow = discord or sum(len(event) for _, event in events) > _QUICK_BYTES
                async with request.app_state.pacer.turn(request.lane) if is_slow else nullcontext():
                    written = _written(events, discord)
                # A comment now and then keeps proxies from closing a quiet stream.
                yield written or format_sse_event(comment="quiet")
        finally:
            close()

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return EventSourceResponse(messages(), headers=headers)


def _written(events: Numbered, discord: bool) -> bytes:
    if discord:
        events = [(n, with_discord_summaries(event.encode()).decode()) for n, event in events]
    return b"".join([_message(number, event) for number, event in events])


def _message(number: int, event: str) -> bytes:
    """One message, its id first for clients that read by line. FastAPI would put the id last."""
    return format_sse_event(id=str(number)).removesuffix(b"\n") + format_sse_event(data_str=event)
