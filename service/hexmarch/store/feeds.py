"""New events for live streams.

One task asks the database on behalf of every stream that has caught up, so it makes no difference
which worker or server took the command.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from time import monotonic, thread_time
from typing import NamedTuple

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.store.fairness import Lane
from hexmarch.store.queue import TransactionQueue
from hexmarch.store.sessions.access import Caller
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.logs import read_campaign_log, read_log
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

_QUICKEST_SECONDS = 0.05
_SLOWEST_SECONDS = 1.0
_SHARE_OF_TIME = 0.05
_QUIET_SECONDS = 15
_DELIVERY_BYTES = 64 * 1024


class Feed(NamedTuple):
    """One log, as one credential reads it."""

    id: str
    """A session's id, or with `whole_campaign` a campaign's."""
    caller: Caller
    audience: Audience
    whole_campaign: bool = False

    @property
    def counted_as(self) -> tuple[str, str, Audience]:
        """The same whether the token came in a header or in the URL."""
        return self.id, self.caller.token_hash, self.audience


@dataclass(eq=False)
class Listener:
    feed: Feed
    after: int
    quiet_until: float = 0
    may_be_behind: bool = True
    """The stream is new, or its last delivery was as large as one can be."""


Numbered = list[tuple[int, str]]
_News = dict[Listener, Numbered | None]
"""New events, or None for a stream that is to end."""


class Feeds:
    def __init__(self, reader: TransactionQueue) -> None:
        self._reader = reader
        self._waiting: dict[Listener, asyncio.Future[Numbered | None]] = {}
        self._polling: asyncio.Task[None] | None = None
        self._open: Counter[tuple[str, str, Audience]] = Counter()
        self.closing = False
        """Setting this ends every stream. A signal handler may set it."""

    def open(self, feed: Feed) -> None:
        """Count a stream until `close`, or refuse it with `rate_limited`."""
        if self._open[feed.counted_as] >= limits.STREAMS:
            detail = f"A token may have {limits.STREAMS} streams of one log open at once."
            raise Refusal("rate_limited", detail)
        self._open[feed.counted_as] += 1

    def close(self, feed: Feed) -> None:
        self._open[feed.counted_as] -= 1
        if not self._open[feed.counted_as]:
            del self._open[feed.counted_as]

    async def next_events(self, listener: Listener, lane: Lane) -> Numbered | None:
        """Wait for events. Empty on a timeout; None once the token, session or server has gone."""
        events: Numbered | None = []
        # A backlog is read in its caller's own lane, so that it never slows the shared poll.
        if listener.may_be_behind:
            news, _ = await self._fetch([listener], lane)
            events = news.get(listener, [])
        if events == []:
            events = await self._wait_for_poll(listener)
        listener.may_be_behind = False
        if events:
            listener.after = events[-1][0]
            listener.may_be_behind = sum(len(event) for _, event in events) >= _DELIVERY_BYTES
        return events

    async def _wait_for_poll(self, listener: Listener) -> Numbered | None:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Numbered | None] = loop.create_future()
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
                news, seconds = await self._fetch(list(self._waiting), Lane())
                self._deliver(news)
                # The longer a poll takes, the less often it is made.
                pause = seconds / _SHARE_OF_TIME
                await asyncio.sleep(min(max(pause, _QUICKEST_SECONDS), _SLOWEST_SECONDS))
        finally:
            self._polling = None

    async def _fetch(self, listeners: list[Listener], lane: Lane) -> tuple[_News, float]:
        if self.closing:
            return dict.fromkeys(listeners), 0
        try:
            return await self._reader.submit(lane, partial(_news, listeners=listeners))
        except Refusal:
            # Streams wait out a database that is busy or away.
            return {}, 0

    def _deliver(self, news: _News) -> None:
        now = monotonic()
        for listener, future in self._waiting.items():
            events = news.get(listener, [])
            if not future.done() and (events != [] or now > listener.quiet_until):
                future.set_result(events)


def _news(transaction: Transaction, listeners: list[Listener]) -> tuple[_News, float]:
    """What is new for these streams, and the processor time that it took to find out."""
    began, until = thread_time(), monotonic() + limits.QUICK_SECONDS
    transaction.fetch(it.feed.id for it in listeners if not it.feed.whole_campaign)
    opened = cache(partial(_open, transaction))
    news: _News = {}
    read: dict[tuple[Session | Campaign, Audience, int], Numbered] = {}
    for listener in listeners:
        if not (target := opened(listener.feed)):
            news[listener] = None
            continue
        place = target, listener.feed.audience, listener.after
        # Streams that are served now go to the back, so those left out come first next time.
        if place not in read and not (news and monotonic() > until):
            read[place] = _read(transaction, *place)
        if events := read.get(place):
            news[listener] = events
    return news, thread_time() - began


def _open(transaction: Transaction, feed: Feed) -> Session | Campaign | None:
    find = transaction.open_campaign if feed.whole_campaign else transaction.open
    try:
        return find(feed.id, feed.caller, feed.audience)
    except Refusal:
        return None


def _read(
    transaction: Transaction, target: Session | Campaign, audience: Audience, after: int
) -> Numbered:
    span = after, limits.EVENTS_PAGE, _DELIVERY_BYTES
    if isinstance(target, Campaign):
        return read_campaign_log(transaction, target, *span)
    return list(enumerate(read_log(transaction, target, audience, *span), after + 1))
