"""Reading the referee's and the players' event logs."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from sqlalchemy import bindparam, select

from hexmarch import budget
from hexmarch.expedition.events.base import Event
from hexmarch.store.db.schema import LOG_PAGES
from hexmarch.store.db.statements import Prepared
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


def last_number(session: Session, audience: Audience) -> int:
    return (
        session.counters.last_event if audience == "referee" else session.counters.last_player_event
    )


def read_log(
    transaction: Transaction,
    session: Session,
    audience: Audience,
    after: int,
    limit: int,
    most_bytes: int = 1024 * 1024,
) -> list[str]:
    """The JSON of the events numbered from `after + 1`, ending early once past `most_bytes`."""
    lines: list[str] = []
    if after < last_number(session, audience):
        with _pages(transaction, session, audience, after, limit) as rows:
            for last, events in rows:
                for line in events.split("\n")[after - last :]:
                    lines.append(line)
                    most_bytes -= len(line)
                    if most_bytes <= 0 or len(lines) == limit:
                        return lines
    return lines


def read_pages(
    transaction: Transaction, session: Session, audience: Audience, after: int, last: int
) -> list[list[Event]]:
    """The whole pages that hold the events numbered from `after + 1` to `last`, to be changed."""
    pages: list[list[Event]] = []
    if last > after:
        with _pages(transaction, session, audience, after, last - after) as rows:
            for _, events in rows:
                pages.append(codec.read_events(audience, events))
                budget.spend(len(pages[-1]))
    return [page for page in pages if page[0].number <= last]


def _pages(
    transaction: Transaction, session: Session, audience: Audience, after: int, limit: int
) -> AbstractContextManager[Iterator[tuple[int, str]]]:
    before = after + limit + PAGE_EVENTS
    span = {"id": session.id, "audience": audience, "after": after, "before": before}
    return _PAGES.one_by_one(transaction.connection, span)
