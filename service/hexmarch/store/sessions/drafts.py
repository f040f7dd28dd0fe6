"""Playing a long command outside the writer, to be saved if the session has not moved meanwhile."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from hexmarch.store.db.engine import read_on_unpinned
from hexmarch.store.sessions.commands import Changes, save
from hexmarch.store.sessions.retries import Reply, Sender, earlier_reply, receipts_for
from hexmarch.store.sessions.transaction import Transaction


class Stale(Exception):
    """Another command came first, so this one has to be played again."""


class Draft(NamedTuple):
    sender: Sender
    changes: Changes
    receipts: list[dict[str, Any]]


def make_draft(
    transaction: Transaction, sender: Sender, work_out: Callable[..., Changes], *arguments: Any
) -> tuple[Reply, Draft | None]:
    """Play on a reader's copy of the session, or repeat an earlier reply. May raise `Stale`."""
    session = transaction.open(sender.session_id, sender.caller, "referee")
    if first := earlier_reply(transaction, session, sender):
        return first, None
    # From here a read may see a later revision. Then neither changes nor a refusal can stand.
    read_on_unpinned(transaction.connection)
    try:
        changes = work_out(transaction, session, *arguments)
    except Exception:
        if transaction.has_moved(session):
            raise Stale from None
        raise
    session.forget(changes.are_lasting)
    reply = Reply(changes.reply, changes.counters.revision)
    return reply, Draft(
        sender, replace(changes, state=None, reply=b""), receipts_for(sender, reply)
    )


def save_draft(transaction: Transaction, draft: Draft) -> None:
    """Raises `Stale` unless the session is as it was, and so its sender's conditions still hold."""
    session = transaction.open(draft.sender.session_id, draft.sender.caller, "referee")
    if draft.changes.counters.revision != session.revision + 1:
        raise Stale
    save(transaction, session, draft.changes)
    transaction.add("receipt", draft.receipts)
