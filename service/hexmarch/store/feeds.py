"""New events for live streams.

One task asks the database on behalf of every stream, so it makes no difference which worker or
server took the command.
"""

import asyncio
from dataclasses import dataclass
from functools import partial
from time import monotonic

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.store.fairness import Lane
from hexmarch.store.queue import TransactionQueue
from hexmarch.store.sessions.access import Caller
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.logs import read_log
from hexmarch.store.sessions.transaction import Transaction

_QUICKEST_SECONDS = 0.05
_SLOWEST_SECONDS = 1.0
_SHARE_OF_TIME = 0.05
_QUIET_SECONDS = 15
_DELIVERY_BYTES = 64 * 1024


@dataclass(eq=False, slots=True)
class Listener:
    session_id: str
    caller: Caller
    audience: Audience
    after: int
    quiet_until: float = 0


_News = dict[Listener, list[str] | None]
"""New events, or None for a stream that is to end."""


class Feeds:
    def __init__(self, reader: TransactionQueue) -> None:
        self._reader = reader
        self._waiting: dict[Listener, asyncio.Future[list[str] | None]] = {}
        self._polling: asyncio.Task[None] | None = None
        self.closing = False
        """Set to end every stream. A signal handler may do it."""

    async def next_events(self, listener: Listener) -> list[str] | None:
        """Empty after a long quiet; None once the token, the session or the server has gone."""
        loop = asyncio.get_running_loop()
        future: asyncio.Future[list[str] | None] = loop.create_future()
        self._waiting[listener] = future
        listener.quiet_until = monotonic() + _QUIET_SECONDS
        if self._polling is None:
            self._polling = loop.create_task(self._poll())
        try:
            return await future
        finally:
            del self._waiting[listener]

    async def _poll(self) -> None:
        try:
            while self._waiting:
                started = monotonic()
                self._deliver(await self._look(list(self._waiting)))
                # The busier the server, the more each look gathers and the less often it is made.
                pause = (monotonic() - started) / _SHARE_OF_TIME
                await asyncio.sleep(min(max(pause, _QUICKEST_SECONDS), _SLOWEST_SECONDS))
        finally:
            self._polling = None

    async def _look(self, listeners: list[Listener]) -> _News:
        if self.closing:
            return dict.fromkeys(listeners)
        try:
            return await self._reader.submit(Lane(), partial(_news, listeners=listeners))
        except Refusal:
            # Streams wait out a database that is busy or away.
            return {}

    def _deliver(self, news: _News) -> None:
        now = monotonic()
        for listener, future in self._waiting.items():
            events = news.get(listener, [])
            if not future.done() and (events != [] or now > listener.quiet_until):
                listener.after += len(events or ())
                future.set_result(events)


def _news(transaction: Transaction, listeners: list[Listener]) -> _News:
    transaction.fetch(listener.session_id for listener in listeners)
    news: _News = {}
    until = monotonic() + limits.QUICK_SECONDS
    read: dict[tuple[str, Audience, int], list[str]] = {}
    for listener in listeners:
        try:
            session = transaction.open(listener.session_id, listener.caller, listener.audience)
        except Refusal:
            news[listener] = None
            continue
        audience, after = listener.audience, listener.after
        if (place := (session.id, audience, after)) not in read:
            # Those that are served now go to the back, so the rest come first next time.
            if read and monotonic() > until:
                continue
            most = limits.EVENTS_PAGE, _DELIVERY_BYTES
            if not (events := read_log(transaction, session, audience, after, *most)):
                continue
            read[place] = events
        news[listener] = read[place]
    return news
