"""What the parties of a campaign have explored, found and mapped, without their trails."""

from collections.abc import Collection

from sqlalchemy import and_, bindparam, exists, or_, select

from hexmarch import budget
from hexmarch.store.db.schema import ENTRY_ROWS, HIDDEN, PUBLISHED_ROWS, SESSIONS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

_ENTRY, _KEPT = ENTRY_ROWS.c, ENTRY_ROWS.alias().c
_IS_CORRECTED = exists().where(
    _KEPT.session_id == _ENTRY.session_id, _KEPT.key == _ENTRY.key, _KEPT.layer == "corrections"
)
_TRULY_MAPPED = (
    select(_ENTRY.key, _ENTRY.layer, _ENTRY.value)
    .where(
        _ENTRY.session_id.in_(bindparam("parties", expanding=True)),
        _ENTRY.key.in_(bindparam("hexes", expanding=True)),
        or_(_ENTRY.layer == "corrections", and_(_ENTRY.layer == "chart", ~_IS_CORRECTED)),
    )
    .distinct()
)


def maps_afar(session: Session) -> bool:
    """Whether a party's map may show hexes that are not on its trail."""
    truth = session.state.truth
    return bool(
        truth.heard_of or truth.news_read or truth.lost or not session.campaign.head.is_lone
    )


def mapped_by(
    transaction: Transaction, parties: list[str], among: Collection[str]
) -> dict[str, bool]:
    """Those of these hexes that the parties have mapped, and whether any has it as `visited`.

    What a lost party has drawn counts at its true place.
    """
    mapped: dict[str, bool] = {}
    chosen = {"parties": parties, "hexes": list(among)}
    for id, layer, text in transaction.connection.execute(_TRULY_MAPPED, chosen).all():
        budget.spend()
        entry = codec.read_entry(layer, text)
        if seen := entry.sighting if layer == "corrections" else entry:
            mapped[id] = seen.visited or mapped.get(id, False)
    return mapped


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
