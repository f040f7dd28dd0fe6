"""Reading the referee's and the players' event logs."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from sqlalchemy import bindparam, select

from hexmarch import budget
from hexmarch.expedition.events.base import Event
from hexmarch.store.db.schema import CAMPAIGN_LOG, LOG_PAGES, SESSIONS
from hexmarch.store.db.statements import Prepared
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign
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


class Run(NamedTuple):
    """Some events of one party, in the log of its campaign."""

    last_number: int
    session_id: str
    last_in_session: int
    events: int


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
    if after >= last_number(session, audience):
        return []
    return _lines(transaction, session.id, audience, after, limit, most_bytes)


def _lines(
    transaction: Transaction, id: str, audience: Audience, after: int, limit: int, most_bytes: int
) -> list[str]:
    lines: list[str] = []
    with _pages(transaction, id, audience, after, limit) as rows:
        for last, events in rows:
            for line in events.split("\n")[after - last :]:
                lines.append(line)
                most_bytes -= len(line)
                if most_bytes <= 0 or len(lines) == limit:
                    return lines
    return lines


def runs_of(
    transaction: Transaction, campaign: Campaign, after: int, most: int | None
) -> list[Run]:
    """The rows of a campaign's log that end after this number. A lone party's is one run."""
    if campaign.head.is_lone:
        own = select(*SESSIONS.c["last_event", "id"]).where(SESSIONS.c.campaign_id == campaign.id)
        wholes = transaction.connection.execute(own)
        return [Run(last, id, last, last) for last, id in wholes if last > after]
    if after >= campaign.head.last_event:
        return []
    rows = CAMPAIGN_LOG.c
    query = select(*rows[*Run._fields]).where(
        rows.campaign_id == campaign.id, rows.last_number > after
    )
    return list(
        map(Run._make, transaction.connection.execute(query.order_by(rows.last_number).limit(most)))
    )


def read_campaign_log(
    transaction: Transaction,
    campaign: Campaign,
    after: int,
    limit: int,
    most_bytes: int = 1024 * 1024,
) -> list[tuple[int, str]]:
    """As `read_log`, across every party's referee's log: each event's campaign number and JSON."""
    found: list[tuple[int, str]] = []
    for run in runs_of(transaction, campaign, after, limit):
        wanted = min(run.events, run.last_number - after)
        first, skipped = run.last_number - wanted + 1, run.last_in_session - wanted
        most = min(wanted, limit - len(found))
        lines = _lines(transaction, run.session_id, "referee", skipped, most, most_bytes)
        for number, line in enumerate(lines, first):
            place = f'"session_id":"{run.session_id}","campaign_number":{number}'
            found.append((number, f"{line[:-1]},{place}}}"))
        most_bytes -= sum(map(len, lines))
        if most_bytes <= 0 or len(found) == limit:
            break
    return found


def read_pages(
    transaction: Transaction, session: Session, audience: Audience, after: int, last: int
) -> list[list[Event]]:
    """The whole pages that hold the events numbered from `after + 1` to `last`, to be changed."""
    pages: list[list[Event]] = []
    if last > after:
        with _pages(transaction, session.id, audience, after, last - after) as rows:
            for _, events in rows:
                pages.append(codec.read_events(audience, events))
                budget.spend(len(pages[-1]))
    return [page for page in pages if page[0].number <= last]


def _pages(
    transaction: Transaction, id: str, audience: Audience, after: int, limit: int
) -> AbstractContextManager[Iterator[tuple[int, str]]]:
    before = after + limit + PAGE_EVENTS
    span = {"id": id, "audience": audience, "after": after, "before": before}
    return _PAGES.one_by_one(transaction.connection, span)


def last_campaign_number(transaction: Transaction, campaign: Campaign) -> int:
    if campaign.head.is_lone:
        return sum(run.events for run in runs_of(transaction, campaign, 0, 1))
    return campaign.head.last_event
