"""Deleting campaigns, sessions and old receipts, a little at a time so that no one is held up."""

import sys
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
TO_DELETE = "0"
"""The `created_at` that marks a hidden row for deletion, unlike one still being created."""
_MARK_TO_DELETE = {"created_at": TO_DELETE}
_OF_A_SESSION = schema.ENTRY_ROWS, schema.UNDO_STEPS, schema.LOG_PAGES, RECEIPTS
_OF_A_CAMPAIGN = schema.DOCUMENT_ROWS, schema.LAND_ROWS, schema.PUBLISHED_ROWS, schema.CAMPAIGN_LOG
_ROWS_AT_ONCE = {"document": 4, "undo_step": 50, "log_page": 50, "receipt": 50}
ABANDONED_SECONDS = 10
"""A creation stamps its hidden campaign at every slice. After this long a silence, it has died."""


def hide_session(transaction: Transaction, session: Session) -> str:
    """Hide a session from every caller. Returns its campaign's id, to pass to `purge`.

    A campaign that was made as a session goes with the last of its sessions.
    """
    campaign, run = session.campaign, transaction.connection.execute
    transaction.drop(campaign)
    _use_reserve(transaction)
    run(update(SESSIONS).where(SESSIONS.c.id == session.id), _HIDDEN_SESSION | _MARK_TO_DELETE)
    run(
        delete(TOKENS).where(TOKENS.c.campaign_id == campaign.id, TOKENS.c.session_id == session.id)
    )
    left = select(SESSIONS.c.id).where(
        SESSIONS.c.campaign_id == campaign.id, SESSIONS.c.owner != HIDDEN
    )
    outlives_sessions = campaign.head.player_hash != NO_TOKEN and not campaign.head.is_lone
    if not (outlives_sessions or run(left.limit(1)).first()):
        run(update(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign.id), UNREACHABLE | _MARK_TO_DELETE)
    return campaign.id


def hide_campaign(transaction: Transaction, campaign: Campaign) -> str:
    """As `hide_session`, for all of a campaign."""
    transaction.drop(campaign)
    _use_reserve(transaction)
    run = transaction.connection.execute
    run(update(SESSIONS).where(SESSIONS.c.campaign_id == campaign.id), _HIDDEN_SESSION)
    run(update(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign.id), UNREACHABLE | _MARK_TO_DELETE)
    return campaign.id


def purge(transaction: Transaction, id: str) -> bool:
    """Delete some of what is hidden in a campaign, and say whether that was the last of it."""
    if not (campaign := transaction.find_campaign(id)):
        return True
    deleter, run = _Deleter(transaction), transaction.connection.execute
    hidden = select(*SESSIONS.c["id", "number"]).where(
        SESSIONS.c.campaign_id == id, SESSIONS.c.owner == HIDDEN
    )
    for session_id, number in run(hidden).all():
        rows = [(table, table.c.session_id == session_id) for table in _OF_A_SESSION]
        if campaign.head.owner != HIDDEN:
            log, published = schema.CAMPAIGN_LOG, schema.PUBLISHED_ROWS
            rows += [(log, log.c.session_id == session_id)]
            # The party's `weather` and `relied_on` entries stay, since others depend on them.
            own = published.c.campaign_id == id, published.c.party == number
            for layer in "whereabouts", "explored":
                rows += [(published, and_(*own, published.c.layer == layer))]
        if not all(deleter.delete(*each) for each in rows):
            return False
        run(delete(SESSIONS).where(SESSIONS.c.id == session_id))
        if deleter.must_stop:
            return False
    if campaign.head.owner == HIDDEN:
        if not all(deleter.delete(it, it.c.campaign_id == id) for it in _OF_A_CAMPAIGN):
            return False
        transaction.drop(campaign)
        run(delete(CAMPAIGNS).where(CAMPAIGNS.c.id == id))
    return True


def sweep(transaction: Transaction) -> bool:
    """Delete some expired receipts, or what a crash left hidden. Say whether all is now clean."""
    deleter = _Deleter(transaction)
    if not deleter.delete(RECEIPTS, RECEIPTS.c.expires < int(time())):
        return False
    long_ago = f"{datetime.now(UTC) - timedelta(seconds=ABANDONED_SECONDS):%Y-%m-%dT%H:%M:%SZ}"
    silent = CAMPAIGNS.c.owner == HIDDEN, CAMPAIGNS.c.created_at < long_ago
    # Mark before deleting, so that a creation which was only slow finds out, and stops.
    transaction.connection.execute(update(CAMPAIGNS).where(*silent), _MARK_TO_DELETE)
    for table, campaign_id in (CAMPAIGNS, CAMPAIGNS.c.id), (SESSIONS, SESSIONS.c.campaign_id):
        left = select(campaign_id).where(table.c.owner == HIDDEN, table.c.created_at == TO_DELETE)
        if id := transaction.connection.scalar(left.limit(1)):
            purge(transaction, id)
            return False
    return True


def _use_reserve(transaction: Transaction) -> int:
    """Let this transaction delete on a low disk. Returns how many rows there is room for."""
    disk = transaction.disk
    return disk.rows_to_delete(transaction.connection) if disk and disk.is_low else sys.maxsize


class _Deleter:
    """Deletes rows for as long as one transaction has time, and room on the disk."""

    def __init__(self, transaction: Transaction) -> None:
        self._connection, self._rows_left = transaction.connection, _use_reserve(transaction)
        self._until = monotonic() + limits.QUICK_SECONDS / 2

    @property
    def must_stop(self) -> bool:
        return self._rows_left <= 0 or monotonic() > self._until

    def delete(self, table: Table, which: ColumnElement[bool]) -> bool:
        """Delete some of the rows that match `which`, and say whether they are now all gone."""
        key = table.primary_key.columns
        while most := min(_ROWS_AT_ONCE.get(table.name, 200), self._rows_left):
            some = delete(table).where(tuple_(*key).in_(select(*key).where(which).limit(most)))
            self._rows_left -= (deleted := self._connection.execute(some).rowcount)
            if deleted < most or self.must_stop:
                return deleted < most
        return False
