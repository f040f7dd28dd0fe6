"""What the parties of a campaign have explored and found between them, without their trails."""

from collections.abc import Collection

from sqlalchemy import select

from hexmarch.store.db.schema import ENTRY_ROWS, HIDDEN, PUBLISHED_ROWS, SESSIONS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.transaction import Transaction


class StoredExploration:
    def __init__(self, transaction: Transaction, campaign: Campaign) -> None:
        self._transaction, self._campaign = transaction, campaign

    def explored(self, among: Collection[str] | None) -> set[str]:
        if self._campaign.head.is_lone:
            (only,) = self._transaction.sessions_of(self._campaign)
            return set(only.world.true_trail().values())
        rows = PUBLISHED_ROWS.c
        query = select(rows.key).where(
            rows.campaign_id == self._campaign.id, rows.layer == "explored"
        )
        query = query if among is None else query.where(rows.key.in_(among))
        return set(self._transaction.connection.scalars(query.distinct()))

    def found(self, among: Collection[str]) -> dict[str, set[str]]:
        parties = select(SESSIONS.c.id).where(
            SESSIONS.c.campaign_id == self._campaign.id, SESSIONS.c.owner != HIDDEN
        )
        rows = ENTRY_ROWS.c
        query = select(rows.key, rows.value).where(
            rows.session_id.in_(parties), rows.key.in_(among), rows.layer == "found"
        )
        found: dict[str, set[str]] = {}
        for id, text in self._transaction.connection.execute(query.distinct()):
            found.setdefault(id, set()).update(codec.read_entry("found", text))
        return found
