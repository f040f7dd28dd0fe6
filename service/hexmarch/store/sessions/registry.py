"""Which sessions there are, whose they are, and their tokens."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from hexmarch import limits
from hexmarch.atlas.unused_tables import UnusedTable
from hexmarch.errors import Refusal
from hexmarch.expedition.model.views import RefereeView
from hexmarch.fields import Output
from hexmarch.store.db.engine import exclude_other_servers
from hexmarch.store.db.schema import SESSIONS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.access import digest, make_token
from hexmarch.store.sessions.codec import Audience, read_state
from hexmarch.store.sessions.new_session import SessionRows
from hexmarch.store.sessions.retries import key_reused
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

_MADE_WITH = select(SESSIONS).where(SESSIONS.c.creation_key == bindparam("key"))


@dataclass(slots=True)
class CreatedSession(Output):
    """A new session. Keep the tokens: the server holds only their hashes."""

    id: str
    referee_token: str
    player_token: str
    seed: str
    """Whoever has it can foretell the dice."""
    session: RefereeView
    warnings: list[str]
    """Of tables that play on this map will never draw."""
    warning_details: list[UnusedTable]


@dataclass(slots=True)
class ListedSession(Output):
    """A session in brief."""

    id: str
    external_ref: str | None
    party: str
    day: int
    revision: int
    created_at: str


class Retry(NamedTuple):
    """What a retried creation sends again, and the database never holds."""

    idempotency_key: str
    service_key: str
    request_hash: str


def create(
    transaction: Transaction, rows: SessionRows, owner: str, retry: Retry | None
) -> CreatedSession:
    """Store a new session, or find the one that `retry` made. Refuses a taken `external_ref`.

    Tokens are made from a stored random salt and `retry`, so only a retry can get them again.
    """
    connection = transaction.connection
    exclude_other_servers(connection)
    secret = repr(tuple(retry)).encode() if retry else secrets.token_bytes(32)
    key = digest(repr((owner, retry.idempotency_key))) if retry else None
    if key and (row := connection.execute(_MADE_WITH, {"key": key}).first()):
        if row.creation_check != digest(row.salt.encode() + secret):
            raise key_reused()
        return _created(row.id, row.seed, rows, secret, row.salt)

    _check_room(connection, owner, rows.external_ref)
    id, salt = secrets.token_hex(8), secrets.token_hex(16)
    created = _created(id, rows.seed, rows, secret, salt)
    connection.execute(
        insert(SESSIONS),
        {
            "id": id,
            "owner": owner,
            "external_ref": rows.external_ref,
            "created_at": codec.timestamp(),
            "seed": rows.seed,
            "referee_hash": digest(created.referee_token),
            "player_hash": digest(created.player_token),
            "creation_key": key,
            "creation_check": key and digest(salt.encode() + secret),
            "salt": salt,
            "revision": rows.view.revision,
            "documents_revision": 0,
            "undo_depth": len(rows.undo_steps),
            "last_event": rows.view.last_event,
            "last_player_event": rows.last_player_event,
            "snapshot": rows.snapshot,
        },
    )
    transaction.put_entries({(id, *place): value for place, value in rows.entries.items()})
    transaction.add("log_page", (row | {"session_id": id} for row in rows.pages))
    transaction.add("undo_step", (row | {"session_id": id} for row in rows.undo_steps))
    return created


def _created(id: str, seed: str, rows: SessionRows, secret: bytes, salt: str) -> CreatedSession:
    referee, player = make_token("referee", secret, salt), make_token("player", secret, salt)
    view, warnings = replace(rows.view, id=id), [warning.detail for warning in rows.warnings]
    return CreatedSession(id, referee, player, seed, view, warnings, rows.warnings)


def _check_room(connection: Connection, owner: str, external_ref: str | None) -> None:
    count = select(func.count()).where(SESSIONS.c.owner == owner)
    if external_ref and connection.scalar(count.where(SESSIONS.c.external_ref == external_ref)):
        raise Refusal("ref_taken", "There is already a session with that external_ref.")
    if not owner and (connection.scalar(count) or 0) >= limits.KEYLESS_SESSIONS:
        raise Refusal(
            "unauthorized",
            f"Only {limits.KEYLESS_SESSIONS:,} sessions can be made without a service key. "
            "Delete some, or set HEXMARCH_API_KEYS and send a key.",
        )


def replace_token(
    transaction: Transaction, session: Session, role: Audience, token: str | None = None
) -> str:
    """Make `token`, or a random one, the session's token for `role`, and return it."""
    token = token or make_token(role, secrets.token_bytes(32), "")
    change = {f"{role}_hash": digest(token)}
    transaction.connection.execute(update(SESSIONS).where(SESSIONS.c.id == session.id), change)
    setattr(session, f"{role}_hash", digest(token))
    return token


def list_sessions(
    transaction: Transaction,
    owner: str | None = None,
    external_ref: str | None = None,
    after: str = "",
    limit: int | None = None,
) -> list[ListedSession]:
    """In order of id. With no owner, everyone's."""
    query = select(SESSIONS).where(SESSIONS.c.id > after).order_by(SESSIONS.c.id).limit(limit)
    if owner is not None:
        query = query.where(SESSIONS.c.owner == owner)
    if external_ref is not None:
        query = query.where(SESSIONS.c.external_ref == external_ref)
    return [_listed(row) for row in transaction.connection.execute(query)]


def _listed(row: Row[Any]) -> ListedSession:
    known = read_state(row.snapshot).known
    return ListedSession(
        id=row.id,
        external_ref=row.external_ref,
        party=known.party.name,
        day=known.day,
        revision=row.revision,
        created_at=row.created_at,
    )
