"""Playing a long command outside the writer, to be saved if nothing it read has changed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from hexmarch.errors import Stale
from hexmarch.store.db.engine import release_snapshot
from hexmarch.store.sessions.campaign import CampaignHead
from hexmarch.store.sessions.changes import Changes
from hexmarch.store.sessions.other_parties import Lookups
from hexmarch.store.sessions.parties import check_room_for_party
from hexmarch.store.sessions.retries import Reply, Sender, earlier_reply, open_for, receipts_for
from hexmarch.store.sessions.saving import save
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction


class Draft(NamedTuple):
    sender: Sender
    changes: Changes
    receipts: list[dict[str, Any]]
    played_on: tuple[int, ...]
    lookups: Lookups


def _version(revision: int, campaign: CampaignHead) -> tuple[int, ...]:
    """What must not change while a draft is played. Other parties may play, but not edit land."""
    return revision, campaign.land_revision, campaign.parties_made


def _has_changed(transaction: Transaction, session: Session) -> bool:
    head = transaction.read_campaign_head(session.campaign.id)
    revision = next((row.revision for row, _ in transaction.read_heads([session.id])), 0)
    return not head or _version(revision, head) != _version(session.revision, session.campaign.head)


def make_draft(
    transaction: Transaction, sender: Sender, command: Callable[..., Changes], *arguments: Any
) -> tuple[Reply, Draft | None]:
    """Play on a reader's copy of the session, or repeat an earlier reply. May raise `Stale`."""
    session = open_for(transaction, sender)
    if first := earlier_reply(transaction, session, sender):
        return first, None
    # From here a read may see a later revision, which makes the changes, or a refusal, stale.
    release_snapshot(transaction.connection)
    transaction.lookups = lookups = Lookups()
    try:
        changes = command(transaction, session, *arguments)
    except Exception:
        if _has_changed(transaction, session):
            raise Stale from None
        raise
    session.campaign.forget(changes.touch_pinned_layers)
    session.forget()
    reply = Reply(changes.reply, changes.tag)
    others = [replace(theirs, state=None) for theirs in changes.others]
    changes = replace(changes, state=None, reply=b"", others=others)
    played_on = _version(session.revision, session.campaign.head)
    return reply, Draft(sender, changes, receipts_for(sender, reply), played_on, lookups)


def save_draft(transaction: Transaction, draft: Draft) -> None:
    """Save a draft, or raise `Stale` if anything that it read has changed."""
    session = open_for(transaction, draft.sender)
    if draft.played_on != _version(session.revision, session.campaign.head):
        raise Stale
    # The idempotency key may since have been used to make a token, which changes no revision.
    if earlier_reply(transaction, session, draft.sender):
        raise Stale
    if not draft.lookups.still_hold(transaction, session):
        raise Stale
    for changes in draft.changes, *draft.changes.others:
        if changes.new_row:
            check_room_for_party(transaction, session, changes.new_row["external_ref"])
    save(transaction, session, draft.changes)
    transaction.add("receipt", draft.receipts)
