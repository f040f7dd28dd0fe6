"""Deleting campaigns, sessions and old receipts, a little at a time so that no one is held up."""

from datetime import UTC, datetime, timedelta
from time import monotonic, time
from typing import Any

from sqlalchemy import ColumnElement, Table, and_, delete, select, tuple_, update

from hexmarch import limits
from hexmarch.store.db import schema
from hexmarch.store.db.schema import CAMPAIGNS, HIDDEN, NO_TOKEN, RECEIPTS, SESSIONS, TOKENS
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

_HIDDEN_SESSION: dict[str, Any] = {"owner": HIDDEN, "player_hash": NO_TOKEN, "external_ref": None}
UNREACHABLE = _HIDDEN_SESSION | {
    "referee_hash": NO_TOKEN,
    "creation_key": None,
    "creation_check": None,
}
"""The columns of a hidden campaign."""
_LONG_AGO = {"created_at": "0"}
_OF_A_SESSION = schema.ENTRY_ROWS, schema.UNDO_STEPS, schema.LOG_PAGES, RECEIPTS
_OF_A_CAMPAIGN = schema.DOCUMENT_ROWS, schema.LAND_ROWS, schema.PUBLISHED_ROWS, schema.CAMPAIGN_LOG
_ROWS_AT_ONCE = {"document": 4, "undo_step": 50, "log_page": 50, "receipt": 50}
_ABANDONED_AFTER = timedelta(hours=1)


def hide_session(transaction: Transaction, session: Session) -> str:
    """As far as any caller can tell, this deletes it. Gives the campaign to `purge`.

    A campaign that was made as a session goes with the last of its sessions.
    """
    campaign, run = session.campaign, transaction.connection.execute
    transaction.drop(campaign)
    run(update(SESSIONS).where(SESSIONS.c.id == session.id), _HIDDEN_SESSION | _LONG_AGO)
    run(
        delete(TOKENS).where(TOKENS.c.campaign_id == campaign.id, TOKENS.c.session_id == session.id)
    )
    left = select(SESSIONS.c.id).where(
        SESSIONS.c.campaign_id == campaign.id, SESSIONS.c.owner != HIDDEN
    )
    has_own_life = campaign.head.player_hash != NO_TOKEN and not campaign.head.is_lone
    if not (has_own_life or run(left.limit(1)).first()):
        run(update(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign.id), UNREACHABLE | _LONG_AGO)
    return campaign.id


def hide_campaign(transaction: Transaction, campaign: Campaign) -> str:
    """As `hide_session`, for all of a campaign."""
    transaction.drop(campaign)
    run = transaction.connection.execute
    run(update(SESSIONS).where(SESSIONS.c.campaign_id == campaign.id), _HIDDEN_SESSION)
    run(update(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign.id), UNREACHABLE | _LONG_AGO)
    return campaign.id


def purge(transaction: Transaction, id: str) -> bool:
    """Delete some of what is hidden in a campaign, and say whether that was the last of it."""
    if not (campaign := transaction.find_campaign(id)):
        return True
    until, run = monotonic() + limits.QUICK_SECONDS / 2, transaction.connection.execute
    hidden = select(*SESSIONS.c["id", "number"]).where(
        SESSIONS.c.campaign_id == id, SESSIONS.c.owner == HIDDEN
    )
    for session_id, number in run(hidden).all():
        rows = [(table, table.c.session_id == session_id) for table in _OF_A_SESSION]
        if campaign.head.owner != HIDDEN:
            log, published = schema.CAMPAIGN_LOG, schema.PUBLISHED_ROWS
            rows += [(log, log.c.session_id == session_id)]
            # The weather that it settled stands, and so does what it relied on.
            own = published.c.campaign_id == id, published.c.party == number
            for layer in "whereabouts", "explored":
                rows += [(published, and_(*own, published.c.layer == layer))]
        if not all(_delete(transaction, *each, until) for each in rows):
            return False
        run(delete(SESSIONS).where(SESSIONS.c.id == session_id))
        if monotonic() > until:
            return False
    if campaign.head.owner == HIDDEN:
        if not all(
            _delete(transaction, it, it.c.campaign_id == id, until) for it in _OF_A_CAMPAIGN
        ):
            return False
        transaction.drop(campaign)
        run(delete(CAMPAIGNS).where(CAMPAIGNS.c.id == id))
    return True


def sweep(transaction: Transaction) -> bool:
    """Delete some expired receipts, or what a crash left hidden. Say whether all is now clean."""
    until = monotonic() + limits.QUICK_SECONDS / 2
    if not _delete(transaction, RECEIPTS, RECEIPTS.c.expires < int(time()), until):
        return False
    long_ago = f"{datetime.now(UTC) - _ABANDONED_AFTER:%Y-%m-%dT%H:%M:%SZ}"
    for table, campaign_id in (CAMPAIGNS, CAMPAIGNS.c.id), (SESSIONS, SESSIONS.c.campaign_id):
        left = select(campaign_id).where(table.c.owner == HIDDEN, table.c.created_at < long_ago)
        if id := transaction.connection.scalar(left.limit(1)):
            purge(transaction, id)
            return False
    return True


def _delete(
    transaction: Transaction, table: Table, which: ColumnElement[bool], until: float
) -> bool:
    """Whether all such rows were gone before the time ran out."""
    key, most = table.primary_key.columns, _ROWS_AT_ONCE.get(table.name, 200)
    some = delete(table).where(tuple_(*key).in_(select(*key).where(which).limit(most)))
    while transaction.connection.execute(some).rowcount == most:
        if monotonic() > until:
            return False
    return True
