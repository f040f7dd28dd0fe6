"""Which campaigns and sessions there are, and whose they are."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, Select, Table, func, select, update

from hexmarch import budget, limits
from hexmarch.errors import Refusal
from hexmarch.fields import Output
from hexmarch.store.db.locks import exclude_other_servers
from hexmarch.store.db.schema import CAMPAIGNS, HIDDEN, SESSIONS
from hexmarch.store.sessions.codec import read_state
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction


@dataclass(slots=True)
class ListedSession(Output):
    """A session in brief."""

    id: str
    external_ref: str | None
    party: str
    day: int
    revision: int
    created_at: str
    campaign: str
    ended: bool


@dataclass(slots=True)
class ListedCampaign(Output):
    """A campaign in brief."""

    id: str
    external_ref: str | None
    name: str
    created_at: str


def check_room(
    transaction: Transaction, table: Table, owner: str, external_ref: str | None, more: int = 1
) -> None:
    """Refuse `more` sessions or campaigns if `external_ref` is taken, or too many have no key."""
    connection, count = transaction.connection, select(func.count()).where(table.c.owner == owner)
    if transaction.writing:
        exclude_other_servers(connection)
    if external_ref and connection.scalar(count.where(table.c.external_ref == external_ref)):
        raise Refusal("ref_taken", f"There is already a {table.name} with that external_ref.")
    if not owner and (connection.scalar(count) or 0) + more > limits.KEYLESS_SESSIONS:
        raise Refusal(
            "unauthorized",
            f"Only {limits.KEYLESS_SESSIONS:,} {table.name}s can be made without a service key. "
            "Delete some, or set HEXMARCH_API_KEYS and send a key.",
        )


def put_ref(transaction: Transaction, session: Session, owner: str, ref: str | None) -> None:
    """Set a session's `external_ref`, and make its whole campaign `owner`'s.

    Refused with `ref_taken` if `owner` uses that ref, or another key has any on the campaign.
    """
    connection, campaign = transaction.connection, session.campaign
    exclude_other_servers(connection)
    transaction.drop(campaign)
    same_ref = select(SESSIONS.c.id).where(
        SESSIONS.c.owner == owner, SESSIONS.c.external_ref == ref, SESSIONS.c.id != session.id
    )
    if ref and connection.scalar(same_ref):
        raise Refusal("ref_taken", "There is already a session with that external_ref.")
    if owner != session.owner:
        rows = {
            CAMPAIGNS: CAMPAIGNS.c.id == campaign.id,
            SESSIONS: (SESSIONS.c.campaign_id == campaign.id) & (SESSIONS.c.owner != HIDDEN),
        }
        refs = (select(func.count(it.c.external_ref)).where(rows[it]) for it in rows)
        if session.owner and any(map(connection.scalar, refs)):
            raise Refusal("ref_taken", "Another service key has an external_ref in this campaign.")
        for table, which in rows.items():
            # Refs that were given with no key could clash with the new owner's.
            connection.execute(update(table).where(which), {"owner": owner, "external_ref": None})
    connection.execute(update(SESSIONS).where(SESSIONS.c.id == session.id), {"external_ref": ref})


def _page(
    table: Table, owner: str | None, external_ref: str | None, after: str, limit: int | None
) -> Select[Any]:
    query = select(table).where(table.c.id > after).order_by(table.c.id).limit(limit)
    query = query.where(table.c.owner != HIDDEN if owner is None else table.c.owner == owner)
    return query if external_ref is None else query.where(table.c.external_ref == external_ref)


def list_sessions(
    transaction: Transaction,
    owner: str | None = None,
    external_ref: str | None = None,
    after: str = "",
    limit: int | None = None,
) -> list[ListedSession]:
    """List `owner`'s sessions in order of id, or with no owner everyone's."""
    query = _page(SESSIONS, owner, external_ref, after, limit)
    return [_listed(row) for row in transaction.connection.execute(query)]


def _listed(row: Row[Any]) -> ListedSession:
    budget.spend()
    known = read_state(row.snapshot).known
    return ListedSession(
        id=row.id,
        external_ref=row.external_ref,
        party=known.party.name,
        day=known.day,
        revision=row.revision,
        created_at=row.created_at,
        campaign=row.campaign_id,
        ended=row.ended,
    )


def list_campaigns(
    transaction: Transaction,
    owner: str | None = None,
    external_ref: str | None = None,
    after: str = "",
    limit: int | None = None,
) -> list[ListedCampaign]:
    """As `list_sessions`."""
    rows = transaction.connection.execute(_page(CAMPAIGNS, owner, external_ref, after, limit))
    return [ListedCampaign(it.id, it.external_ref, it.name, it.created_at) for it in rows]


def campaign_in_brief(transaction: Transaction, id: str) -> ListedCampaign:
    row = transaction.connection.execute(select(CAMPAIGNS).where(CAMPAIGNS.c.id == id)).one()
    return ListedCampaign(row.id, row.external_ref, row.name, row.created_at)
