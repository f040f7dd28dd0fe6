"""Which sessions there are, whose they are, and their tokens."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from hexmarch import budget, limits
from hexmarch.atlas.unused_tables import UnusedTable
from hexmarch.errors import Refusal
from hexmarch.expedition.model.views import RefereeView
from hexmarch.fields import Output
from hexmarch.store.db.engine import exclude_other_servers
from hexmarch.store.db.schema import HIDDEN, SESSIONS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.access import digest, make_token
from hexmarch.store.sessions.codec import Audience, read_state
from hexmarch.store.sessions.new_session import SessionRows
from hexmarch.store.sessions.removal import UNREACHABLE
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


class Creation:
    """Stores a new session a slice at a time. It is hidden until it is whole.

    Tokens are made from a stored random salt and `retry`, so only a retry can get them again.
    """

    def __init__(self, rows: SessionRows, owner: str, retry: Retry | None) -> None:
        self._rows, self._owner = rows, owner
        self._secret = repr(tuple(retry)).encode() if retry else secrets.token_bytes(32)
        self._key = digest(repr((owner, retry.idempotency_key))) if retry else None
        self._id, self._salt = secrets.token_hex(8), secrets.token_hex(16)
        self._written = 0

    def step(self, transaction: Transaction) -> CreatedSession | None:
        """Write one slice. At the last, give the session, or the one that `retry` made before.

        Refuses a taken `external_ref`.
        """
        rows, run = self._rows, transaction.connection.execute
        is_first, is_last = not self._written, self._written == rows.slices - 1
        if (is_first or is_last) and (earlier := self._check(transaction.connection)):
            return earlier
        if is_first:
            run(insert(SESSIONS), self._hidden_row())
        for table, some in rows.slice(self._written).items():
            transaction.add(table, (row | {"session_id": self._id} for row in some))
        self._written += 1
        if not is_last:
            return None
        created = _created(self._id, rows.seed, rows, self._secret, self._salt)
        shown = {
            "owner": self._owner,
            "external_ref": rows.external_ref,
            "referee_hash": digest(created.referee_token),
            "player_hash": digest(created.player_token),
            "creation_key": self._key,
            "creation_check": self._key and digest(self._salt.encode() + self._secret),
        }
        run(update(SESSIONS).where(SESSIONS.c.id == self._id), shown)
        return created

    def _check(self, connection: Connection) -> CreatedSession | None:
        exclude_other_servers(connection)
        if self._key and (row := connection.execute(_MADE_WITH, {"key": self._key}).first()):
            if row.creation_check != digest(row.salt.encode() + self._secret):
                raise key_reused()
            return _created(row.id, row.seed, self._rows, self._secret, row.salt)
        _check_room(connection, self._owner, self._rows.external_ref)
        return None

    def _hidden_row(self) -> dict[str, Any]:
        rows = self._rows
        return UNREACHABLE | {
            "id": self._id,
            "created_at": codec.timestamp(),
            "seed": rows.seed,
            "salt": self._salt,
            "documents_revision": rows.counters.revision,
            "undo_depth": rows.undo_depth,
            "snapshot": rows.snapshot,
            **rows.counters._asdict(),
        }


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
    query = query.where(SESSIONS.c.owner != HIDDEN if owner is None else SESSIONS.c.owner == owner)
    if external_ref is not None:
        query = query.where(SESSIONS.c.external_ref == external_ref)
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
    )
