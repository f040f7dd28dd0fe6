"""Reading the referee's and the players' event logs."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from hexmarch.expedition.events.base import Event
from hexmarch.store.db.schema import LOG_PAGES
from hexmarch.store.db.statements import Prepared, upsert
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.codec import PAGE_EVENTS, Audience
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

_PAGES = Prepared(
    select(LOG_PAGES.c.last_number, LOG_PAGES.c.events)
    .where(
        LOG_PAGES.c.session_id == bindparam("id"),
        LOG_PAGES.c.audience == bindparam("audience"),
        LOG_PAGES.c.last_number > bindparam("after"),
        LOG_PAGES.c.last_number < bindparam("before"),
    )
    .order_by(LOG_PAGES.c.last_number)
)
_REWRITE = upsert(LOG_PAGES, "events")


def last_number(session: Session, audience: Audience) -> int:
    return (
        session.counters.last_event if audience == "referee" else session.counters.last_player_event
    )


def read_log(
    transaction: Transaction, session: Session, audience: Audience, after: int, limit: int
) -> list[str]:
    """The JSON of the events numbered from `after + 1`."""
    if after >= last_number(session, audience):
        return []
    lines: list[str] = []
    for last, events in _pages(transaction, session, audience, after, limit):
        lines += events.split("\n")[after - last :]
    return lines[:limit]


def read_pages(
    transaction: Transaction, session: Session, audience: Audience, after: int, last: int
) -> list[list[Event]]:
    """The whole pages that hold the events numbered from `after + 1` to `last`, to be changed."""
    rows = _pages(transaction, session, audience, after, last - after) if last > after else ()
    pages = [codec.read_events(audience, events) for _, events in rows]
    return [page for page in pages if page[0].number <= last]


def rewrite_pages(
    transaction: Transaction, session: Session, audience: Audience, pages: list[list[Event]]
) -> None:
    """Store pages from `read_pages` in their old places."""
    rows = [row for page in pages for row in codec.log_pages(session.id, audience, page)]
    _REWRITE(transaction.connection, rows)


def _pages(
    transaction: Transaction, session: Session, audience: Audience, after: int, limit: int
) -> Sequence[tuple[int, str]]:
    before = after + limit + PAGE_EVENTS
    span = {"id": session.id, "audience": audience, "after": after, "before": before}
    return _PAGES(transaction.connection, span)
