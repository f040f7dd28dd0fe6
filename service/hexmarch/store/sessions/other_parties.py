"""What one party of a stored campaign can look up of the others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from sqlalchemy import Connection, Select, String, bindparam, func, literal_column, select, text

from hexmarch import budget
from hexmarch.errors import Refusal
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import OtherParty
from hexmarch.store.db.schema import HIDDEN, PUBLISHED_ROWS, SESSIONS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.session import Session

_Query = tuple[str, str, int]
"""A layer, a key, and the most rows."""


def _of_others(query: Select[Any, Any]) -> Prepared:
    rows = PUBLISHED_ROWS
    query = query.where(
        *by_key(rows, "campaign_id", "layer", "key"), rows.c.party != bindparam("party")
    )
    return Prepared(query.order_by(rows.c.party).suffix_with(text("LIMIT :most")))


_OF_ANY = _of_others(select(literal_column("''", String), PUBLISHED_ROWS.c.value))
_WITH_IDS = _of_others(
    select(SESSIONS.c.id, PUBLISHED_ROWS.c.value).where(
        SESSIONS.c.campaign_id == PUBLISHED_ROWS.c.campaign_id,
        SESSIONS.c.number == PUBLISHED_ROWS.c.party,
        SESSIONS.c.owner != bindparam("hidden"),
    )
)


class SessionFinder(Protocol):
    """What this module needs of a `Transaction`."""

    connection: Connection
    lookups: "Lookups | None"

    def fetch(self, ids: Iterable[str]) -> None: ...
    def find(self, id: str) -> Session | None: ...
    def sessions_of(self, campaign: Campaign) -> Iterator[Session]: ...
    def flush_entries(self, table: str) -> None: ...


@dataclass(slots=True)
class Lookups:
    """What a draft read of other parties, all of which must still hold when it is saved."""

    published: dict[_Query, Sequence[Any]] = field(default_factory=dict)
    revisions: dict[str, int] = field(default_factory=dict)
    """By id, the revisions of the parties that must not play at all meanwhile."""
    undos: dict[str, int] = field(default_factory=dict)
    """By id, the `_undos` of parties that may play on, but not take back what the draft read."""
    checks: list[tuple[Callable[[State], None], dict[str, int]]] = field(default_factory=list)
    """Each check of `OtherParties.require`, with the revision at which each party passed it."""

    def still_hold(self, transaction: SessionFinder, session: Session) -> bool:
        passed = (id for _, revisions in self.checks for id in revisions)
        transaction.fetch(ids := {*self.revisions, *self.undos, *passed})
        others = {id: other for id in ids if (other := transaction.find(id))}
        if len(others) < len(ids):
            return False
        try:
            for check, revisions in self.checks:
                for id, revision in revisions.items():
                    if others[id].revision != revision:
                        check(others[id].state)
        except Refusal:
            return False
        return (
            all(others[id].revision == revision for id, revision in self.revisions.items())
            and all(_undos(others[id]) == undos for id, undos in self.undos.items())
            and all(_rows(transaction, session, *it) == rows for it, rows in self.published.items())
        )


def _undos(session: Session) -> int:
    """A number that stays the same until the party takes a command back, or ends."""
    return session.revision - session.undo_depth


def _rows(
    transaction: SessionFinder, session: Session, layer: str, key: str, most: int
) -> Sequence[Any]:
    transaction.flush_entries("published_entry")
    query = _WITH_IDS if layer == "whereabouts" else _OF_ANY
    ids = {"campaign_id": session.campaign.id, "party": session.number}
    values = {"layer": layer, "key": key, "most": most, "hidden": HIDDEN}
    return query(transaction.connection, ids | values)


def as_other_party(transaction: SessionFinder, session: Session) -> OtherParty:
    """Wrap another party for a command that reads its state. A draft records its revision."""
    if transaction.lookups:
        transaction.lookups.revisions[session.id] = session.revision
    return OtherParty(session.id, session.world, session.state)


class StoredParties:
    def __init__(self, transaction: SessionFinder, session: Session) -> None:
        self._transaction, self._session = transaction, session

    def published(self, layer: str, key: str, most: int) -> list[tuple[str, Any]]:
        rows = _rows(self._transaction, self._session, layer, key, most)
        budget.spend(1 + len(rows) // 10)
        if lookups := self._transaction.lookups:
            lookups.published[layer, key, most] = rows
        return [(id, codec.read_entry(layer, text)) for id, text in rows]

    def published_between(self, layer: str, first: str, last: str) -> dict[str, Any]:
        rows, session = PUBLISHED_ROWS.c, self._session
        query = select(rows.key, func.min(rows.value)).where(
            rows.campaign_id == session.campaign.id,
            rows.layer == layer,
            rows.key.between(first, last),
            rows.party != session.number,
        )
        found = self._transaction.connection.execute(query.group_by(rows.key))
        return {key: codec.read_entry(layer, text) for key, text in found}

    def each(self) -> Iterator[OtherParty]:
        for other in self._others():
            if lookups := self._transaction.lookups:
                lookups.undos[other.id] = _undos(other)
            yield OtherParty(other.id, other.world, other.state)

    def require(self, check: Callable[[State], None]) -> None:
        revisions = {}
        for other in self._others():
            check(other.state)
            revisions[other.id] = other.revision
        if lookups := self._transaction.lookups:
            lookups.checks.append((check, revisions))

    def _others(self) -> Iterator[Session]:
        for other in self._transaction.sessions_of(self._session.campaign):
            if other.id != self._session.id:
                budget.spend()
                yield other
