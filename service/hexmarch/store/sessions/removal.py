"""Deleting sessions and old receipts, a little in each transaction so that no one is held up."""

from datetime import UTC, datetime, timedelta
from time import monotonic, time
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, select, tuple_, update

from hexmarch import limits
from hexmarch.store.db.schema import (
    DOCUMENT_ROWS,
    ENTRY_ROWS,
    HIDDEN,
    LOG_PAGES,
    RECEIPTS,
    SESSIONS,
    UNDO_STEPS,
)
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

UNREACHABLE: dict[str, Any] = {
    "owner": HIDDEN,
    "referee_hash": HIDDEN,
    "player_hash": HIDDEN,
    "external_ref": None,
    "creation_key": None,
}
_ROWS_AT_ONCE = {DOCUMENT_ROWS: 4, ENTRY_ROWS: 200, UNDO_STEPS: 50, LOG_PAGES: 50, RECEIPTS: 50}
_ABANDONED_AFTER = timedelta(hours=1)


def hide(transaction: Transaction, session: Session) -> None:
    """As far as any caller can tell, this deletes it. `purge` or `sweep` takes its rows away."""
    transaction.drop(session)
    row = update(SESSIONS).where(SESSIONS.c.id == session.id)
    transaction.connection.execute(row, UNREACHABLE | {"created_at": "0"})


def purge(transaction: Transaction, id: str) -> bool:
    """Delete some of a hidden session's rows, and say whether that was the last of them."""
    if not transaction.find(id):
        return True
    until = monotonic() + limits.QUICK_SECONDS / 2
    if done := all(_delete(transaction, it, it.c.session_id == id, until) for it in _ROWS_AT_ONCE):
        transaction.connection.execute(delete(SESSIONS).where(SESSIONS.c.id == id))
    return done


def sweep(transaction: Transaction) -> bool:
    """Delete some expired receipts, or what a crash left hidden. Say whether all is now clean."""
    until = monotonic() + limits.QUICK_SECONDS / 2
    if not _delete(transaction, RECEIPTS, RECEIPTS.c.expires < int(time()), until):
        return False
    long_ago = f"{datetime.now(UTC) - _ABANDONED_AFTER:%Y-%m-%dT%H:%M:%SZ}"
    left = select(SESSIONS.c.id).where(SESSIONS.c.owner == HIDDEN, SESSIONS.c.created_at < long_ago)
    if id := transaction.connection.scalar(left.limit(1)):
        purge(transaction, id)
    return not id


def _delete(
    transaction: Transaction, table: Table, which: ColumnElement[bool], until: float
) -> bool:
    """Whether all such rows were gone before the time ran out."""
    key, most = table.primary_key.columns, _ROWS_AT_ONCE[table]
    some = delete(table).where(tuple_(*key).in_(select(*key).where(which).limit(most)))
    while transaction.connection.execute(some).rowcount == most:
        if monotonic() > until:
            return False
    return True
