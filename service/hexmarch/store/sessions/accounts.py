"""A session's last commands, told again as their replies told them."""

from dataclasses import dataclass
from itertools import chain

from sqlalchemy import select

from hexmarch.expedition.events.narration import narrate
from hexmarch.fields import Output
from hexmarch.store.db.schema import UNDO_STEPS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.logs import read_pages
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction


@dataclass(slots=True)
class Account(Output):
    """One command, as its reply told it."""

    first_event: int
    last_event: int
    """Its events in the referee's log run from `first_event` to this one."""
    summary: str
    player_summary: str
    """Empty if the players saw nothing."""


def last_accounts(
    transaction: Transaction, session: Session, after: int, limit: int
) -> list[Account]:
    """Those of the last `limit` commands in force that logged events past `after`, oldest first."""
    steps = select(UNDO_STEPS.c.events).where(
        UNDO_STEPS.c.session_id == session.id, UNDO_STEPS.c.depth > session.undo_depth - limit
    )
    rows = transaction.connection.execute(steps.order_by(UNDO_STEPS.c.depth)).scalars().all()
    accounts = []
    for spans in filter(None, map(codec.read_spans, rows)):
        before, last = spans["referee"]
        if last > max(before, after):
            told = _narrated(transaction, session, "referee", before, last)
            heard = _narrated(transaction, session, "player", *spans["player"])
            accounts.append(Account(before + 1, last, told, heard))
    return accounts


def _narrated(
    transaction: Transaction, session: Session, audience: Audience, after: int, last: int
) -> str:
    pages = read_pages(transaction, session, audience, after, last)
    events = [event for event in chain(*pages) if after < event.number <= last]
    for event in events:
        event.stamp(session.world.rules.wording, event.number, event.at, event.by)
    return narrate(events)
