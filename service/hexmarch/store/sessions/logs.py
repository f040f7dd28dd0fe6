"""Reading the referee's and the players' event logs."""

from sqlalchemy import bindparam, select

from hexmarch.store.db.schema import LOG_PAGES
from hexmarch.store.db.statements import Prepared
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
    transaction: Transaction, session: Session, audience: Audience, after: int, limit: int
) -> list[str]:
    """The JSON of the events numbered from `after + 1`."""
    if after >= last_number(session, audience):
        return []
    span = {
        "id": session.id,
        "audience": audience,
        "after": after,
        "before": after + limit + PAGE_EVENTS,
    }
    lines: list[str] = []
    for last, events in _PAGES(transaction.connection, span):
        lines += events.split("\n")[after - last :]
    return lines[:limit]
