"""The SQL schema. JSON is kept as text, so that it reads back the same from any database."""

from typing import Any

from sqlalchemy import BigInteger, Text, UniqueConstraint
from sqlmodel import Field, SQLModel

HIDDEN = "="
"""The owner of a session that is being written or removed in parts. No key can have this name."""


def _of_session() -> Any:
    return Field(primary_key=True, foreign_key="session.id", ondelete="CASCADE")


class SessionRow(SQLModel, table=True):
    """A session as it stands now. Writers on PostgreSQL lock this row."""

    __tablename__ = "session"
    __table_args__ = (UniqueConstraint("owner", "external_ref", name="one_ref_per_owner"),)

    id: str = Field(primary_key=True)
    owner: str
    """The name of the service key that made it; empty if none did; or `HIDDEN`."""
    external_ref: str | None
    created_at: str
    seed: str
    referee_hash: str
    player_hash: str
    creation_key: str | None = Field(unique=True)
    """A hash of the Idempotency-Key that it was made with."""
    creation_check: str | None
    """Tells a retry of that request from another with the same key."""
    salt: str
    revision: int
    documents_revision: int
    """The revision at which a lasting layer last changed."""
    undo_depth: int
    last_event: int
    last_player_event: int
    snapshot: str = Field(sa_type=Text)


class DocumentRow(SQLModel, table=True):
    """A part of the text of a session's map, routes, rules or tables."""

    __tablename__ = "document"

    session_id: str = _of_session()
    layer: str = Field(primary_key=True)
    part: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    value: str = Field(sa_type=Text)


class EntryRow(SQLModel, table=True):
    """One small thing about one hex or step. All the layers of a hex lie side by side."""

    __tablename__ = "entry"
    __table_args__ = ({"sqlite_with_rowid": False},)

    session_id: str = _of_session()
    key: str = Field(primary_key=True)
    layer: str = Field(primary_key=True)
    value: str = Field(sa_type=Text)


class UndoRow(SQLModel, table=True):
    """How things stood before a command."""

    __tablename__ = "undo_step"

    session_id: str = _of_session()
    depth: int = Field(primary_key=True)
    snapshot: str = Field(sa_type=Text)
    entries: str = Field(sa_type=Text)
    players_saw: bool
    events: str | None = Field(sa_type=Text)
    """The JSON of the `EventSpans` that the command logged, if they are known."""


class LogRow(SQLModel, table=True):
    """A run of events, one to a line, from the referee's log or from the players'."""

    __tablename__ = "log_page"

    session_id: str = _of_session()
    audience: str = Field(primary_key=True)
    last_number: int = Field(primary_key=True)
    events: str = Field(sa_type=Text)


class ReceiptRow(SQLModel, table=True):
    """The reply that a command with an Idempotency-Key was given."""

    __tablename__ = "receipt"

    session_id: str = _of_session()
    key_hash: str = Field(primary_key=True)
    request_hash: str
    revision: int
    reply: bytes
    """Compressed with zlib."""
    expires: int = Field(sa_type=BigInteger, index=True)
    """In Unix time."""


SESSIONS, DOCUMENT_ROWS, ENTRY_ROWS, UNDO_STEPS, LOG_PAGES, RECEIPTS = (
    SQLModel.metadata.tables[name]
    for name in ("session", "document", "entry", "undo_step", "log_page", "receipt")
)
