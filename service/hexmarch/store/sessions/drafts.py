"""Playing a long command outside the writer, to be saved if the session has not moved meanwhile."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hexmarch.store.db.engine import read_on_unpinned
from hexmarch.store.sessions.commands import Changes, save
from hexmarch.store.sessions.retries import Reply, Sender, change_once, earlier_reply
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction


class Stale(Exception):
    """Another command came first, so this one has to be played again."""


class Draft(NamedTuple):
    sender: Sender
    changes: Changes


def make_draft(
    transaction: Transaction, sender: Sender, work_out: Callable[..., Changes], *arguments: Any
) -> Draft | Reply:
    """Play on a reader's copy of the session, or repeat an earlier reply. May raise `Stale`."""
    session = transaction.open(sender.session_id, sender.caller, "referee")
    if first := earlier_reply(transaction, session, sender):
        return first
    # From here a read may see a later revision. Then neither changes nor a refusal can stand.
    read_on_unpinned(transaction.connection)
    try:
        changes = work_out(transaction, session, *arguments)
    except Exception:
        if transaction.has_moved(session):
            raise Stale from None
        raise
    session.forget(changes.are_lasting)
    changes.state = None
    return Draft(sender, changes)


def save_draft(transaction: Transaction, draft: Draft) -> Reply:
    """Refused as `change_once` refuses. May raise `Stale`."""
    return change_once(transaction, draft.sender, _save_if_current, draft.changes)


def _save_if_current(transaction: Transaction, session: Session, changes: Changes) -> Reply:
    if changes.counters.revision != session.revision + 1:
        raise Stale
    return save(transaction, session, changes)
