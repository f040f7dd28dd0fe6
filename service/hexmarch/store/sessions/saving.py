"""Storing the changes of a command."""

from typing import Any

from sqlalchemy import delete

from hexmarch.store.db.schema import LOG_PAGES, UNDO_STEPS
from hexmarch.store.db.statements import by_key, upsert
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.changes import Changes
from hexmarch.store.sessions.retries import Reply
from hexmarch.store.sessions.rows import EntryTexts
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

_REWRITE_PAGE = upsert(LOG_PAGES, "events")
_DROP_UNDO_STEP = delete(UNDO_STEPS).where(*by_key(UNDO_STEPS))


def top_of_undo(session: Session) -> dict[str, Any]:
    return {"session_id": session.id, "depth": session.undo_depth}


def save(transaction: Transaction, session: Session, changes: Changes) -> Reply:
    """Store changes that were worked out at the session's present revision."""
    campaign, in_memory = session.campaign, changes.state is not None
    if changes.first_published:
        _open_to_others(transaction, campaign, changes.first_published)
    _save_party(transaction, session, changes)
    for theirs in changes.others:
        other = transaction.find(theirs.session_id) or Session(theirs.session_id, campaign)
        _save_party(transaction, other, theirs)
    if shared := changes.shared_layers:
        _note_change_to_land(transaction, campaign, changes)
    # Flush so that queries find a new or ended party, and drop entries that are now out of date.
    if (
        changes.new_row
        or changes.others
        or not in_memory
        or (shared and changes.touch_pinned_layers)
    ):
        transaction.flush()
        campaign.forget(changes.touch_pinned_layers)
        session.forget()
        for theirs in changes.others:
            campaign.sessions[theirs.session_id].forget()
    return Reply(changes.reply, changes.tag)


def _save_party(transaction: Transaction, session: Session, changes: Changes) -> None:
    if changes.undo_step:
        session.undo_depth += 1
        transaction.add("undo_step", [changes.undo_step | top_of_undo(session)])
    elif changes.marked_pages is not None:
        _REWRITE_PAGE(transaction.connection, list(changes.marked_pages))
        transaction.connection.execute(_DROP_UNDO_STEP, top_of_undo(session))
        session.undo_depth -= 1
    events = changes.counters.last_event - session.counters.last_event
    session.snapshot, session.counters = changes.snapshot, changes.counters
    session.saved_state = changes.state or codec.read_state(changes.snapshot)
    if changes.new_row:
        _add_party(transaction, session, changes.new_row)
    session.source.evictable_bytes += sum(map(len, filter(None, changes.entries.values())))
    transaction.save(session)
    transaction.put_entries(session, changes.entries)
    transaction.add("log_page", changes.log_pages)
    if events and not session.campaign.head.is_lone:
        _log(transaction, session, events)


def _add_party(transaction: Transaction, session: Session, row: dict[str, Any]) -> None:
    campaign = session.campaign
    session.player_hash = row["player_hash"]
    _update(transaction, campaign, parties_made=session.number)
    row = row | {"id": session.id, "campaign_id": campaign.id, "owner": session.owner}
    row |= {"number": session.number, "created_at": codec.timestamp(), "ended": False}
    transaction.add(
        "session", [row | {"undo_depth": 0, "snapshot": "", **session.counters._asdict()}]
    )
    transaction.adopt(session)


def _log(transaction: Transaction, session: Session, events: int) -> None:
    """Give the session's newest events their place in the campaign's log."""
    campaign = session.campaign
    _update(transaction, campaign, last_event=campaign.head.last_event + events)
    place = {"campaign_id": campaign.id, "last_number": campaign.head.last_event}
    run = {"session_id": session.id, "last_in_session": session.counters.last_event}
    transaction.add("campaign_log", [place | run | {"events": events}])


def _open_to_others(transaction: Transaction, campaign: Campaign, published: EntryTexts) -> None:
    """Start the campaign's log and published entries, which a lone party does without."""
    (first,) = transaction.sessions_of(campaign)
    _update(transaction, campaign, is_lone=False)
    _log(transaction, first, first.counters.last_event)
    transaction.put_entries(first, published)
    transaction.flush()
    first.forget()


def _note_change_to_land(transaction: Transaction, campaign: Campaign, changes: Changes) -> None:
    head, revision = campaign.head, campaign.head.land_revision + 1
    campaign.source.evictable_bytes += sum(map(len, filter(None, changes.entries.values())))
    _update(
        transaction,
        campaign,
        land_revision=revision,
        documents_revision=revision if changes.touch_pinned_layers else head.documents_revision,
        has_edited_hexes=head.has_edited_hexes or "hexes" in changes.shared_layers,
    )


def _update(transaction: Transaction, campaign: Campaign, **columns: Any) -> None:
    campaign.set_head(campaign.head._replace(**columns))
    transaction.save_campaign(campaign)
