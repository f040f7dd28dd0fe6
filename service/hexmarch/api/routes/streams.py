"""The event logs: by the page, or live as server-sent events."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query
from fastapi.sse import EventSourceResponse
from pydantic import Field

from hexmarch import limits
from hexmarch.api.answer import Answer
from hexmarch.api.call import Call
from hexmarch.api.http.markup import with_discord_summaries
from hexmarch.api.operation import operation, wants_discord
from hexmarch.api.sittings import SESSION, read, require_token
from hexmarch.errors import Invalid
from hexmarch.expedition.report import PlayerEvent, RefereeEvent
from hexmarch.fields import Input, Output
from hexmarch.store.codec import Audience
from hexmarch.store.feeds import Listener
from hexmarch.store.logs import last_number, read_log
from hexmarch.store.session import Session
from hexmarch.store.transaction import Transaction

TAG = "Events"
_STREAM = {"token_in_url": True, "response_model": None, "response_class": EventSourceResponse}


class StreamQuery(Input):
    after: int = Field(default=0, ge=0, le=10**9)
    """The number of the last event that you have."""


class LogQuery(StreamQuery):
    limit: int = Field(default=limits.EVENTS_PAGE, ge=1, le=limits.EVENTS_PAGE)


@dataclass(slots=True)
class RefereeLog(Output):
    """A page of the referee's log."""

    events: list[RefereeEvent]
    last_event: int
    """The newest in the whole log; until a page reaches it, there is more."""


@dataclass(slots=True)
class PlayerLog(Output):
    """A page of the players' log."""

    events: list[PlayerEvent]
    last_event: int
    """The newest in the whole log; until a page reaches it, there is more."""


@operation("GET", f"{SESSION}/events", TAG, access="referee", response_model=RefereeLog)
async def list_events(call: Call, query: Annotated[LogQuery, Query()]) -> Answer:
    """Read the referee's log."""
    return await _page(call, "referee", query)


@operation("GET", f"{SESSION}/player/events", TAG, access="player", response_model=PlayerLog)
async def list_player_events(call: Call, query: Annotated[LogQuery, Query()]) -> Answer:
    """Read the players' log, which is numbered on its own."""
    return await _page(call, "player", query)


@operation("GET", f"{SESSION}/stream", TAG, access="referee", **_STREAM)
async def stream_events(call: Call, query: Annotated[StreamQuery, Query()]) -> EventSourceResponse:
    """Follow the referee's log live.

    Each message's `id` is the event's number and its `data` is the event. It resumes after
    `Last-Event-ID`, or else `after`.
    """
    return await _stream(call, "referee", query)


@operation("GET", f"{SESSION}/player/stream", TAG, access="player", **_STREAM)
async def stream_player_events(
    call: Call, query: Annotated[StreamQuery, Query()]
) -> EventSourceResponse:
    """Follow the players' log live.

    A browser's `EventSource` cannot send a header, so the player token also works as `?token=`.
    """
    return await _stream(call, "player", query)


async def _page(call: Call, audience: Audience, query: LogQuery) -> Answer:
    def page(transaction: Transaction, session: Session) -> Answer:
        events = ",".join(read_log(transaction, session, audience, query.after, query.limit))
        last = last_number(session, audience)
        return Answer(f'{{"events":[{events}],"last_event":{last}}}'.encode())

    return await read(call, audience, page)


async def _stream(call: Call, audience: Audience, query: StreamQuery) -> EventSourceResponse:
    # Before the stream starts, while a refusal can still have its status.
    await require_token(call, audience)
    last_seen = call.header(b"last-event-id") or str(query.after)
    if not (last_seen.isascii() and last_seen.isdigit() and len(last_seen) <= 10):
        raise Invalid("Last-Event-ID is the number of an event.", "/Last-Event-ID")
    listener = Listener(call.session_id, call.caller, audience, int(last_seen))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return EventSourceResponse(_messages(call, listener, wants_discord(call)), headers=headers)


async def _messages(call: Call, listener: Listener, discord: bool) -> AsyncIterator[str]:
    yield "retry: 1000\n\n"
    while (events := await call.desk.store.feeds.next_events(listener)) is not None:
        if discord:
            events = [with_discord_summaries(event).decode() for event in events]
        numbered = enumerate(events, listener.after - len(events) + 1)
        messages = "".join([f"id: {number}\ndata: {event}\n\n" for number, event in numbered])
        # A comment now and then keeps proxies from closing a quiet stream.
        yield messages or ": quiet\n\n"
