"""The SQL schema. JSON is kept as text, so that it reads back the same from any database."""

from typing import Any

from sqlalchemy import BigInteger, Index, Text, UniqueConstraint
from sqlmodel import Field, SQLModel

HIDDEN = "="
"""The owner of what is being written or removed in parts. No key can have this name."""
NO_TOKEN = "-"
"""Stored where there is no token. No token's hash can equal it."""


def _of_session() -> Any:
    return Field(primary_key=True, foreign_key="session.id", ondelete="CASCADE")


def _of_campaign() -> Any:
    return Field(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")


class CampaignRow(SQLModel, table=True):
    """One land and its parties. Writers on PostgreSQL lock this row."""

    __tablename__ = "campaign"
    __table_args__ = (UniqueConstraint("owner", "external_ref", name="one_campaign_per_ref"),)

    id: str = Field(primary_key=True)
    owner: str
    """The name of the service key that made it; empty if none did; or `HIDDEN`."""
    external_ref: str | None
    name: str
    created_at: str
    seed: str
    secrecy: str
    referee_hash: str
    player_hash: str
    """The hash of the common map's token. `NO_TOKEN` in a campaign that was made as a session."""
    creation_key: str | None = Field(unique=True)
    """A hash of the Idempotency-Key that it was made with."""
    creation_check: str | None
    """A hash that tells a retry of the creation from another request with the same key."""
    salt: str
    is_lone: bool
    """The campaign was made as a session and has had no other: it keeps no log or whereabouts."""
    parties_made: int
    land_revision: int
    documents_revision: int
    """The land's revision when a pinned layer last changed."""
    has_edited_hexes: bool
    """While this is false, reading a hex skips the query for edits."""
    last_event: int


class SessionRow(SQLModel, table=True):
    """One party of a campaign, as it stands now."""

    __tablename__ = "session"
    __table_args__ = (
        UniqueConstraint("owner", "external_ref", name="one_ref_per_owner"),
        Index("party_by_number", "campaign_id", "number"),
    )

    id: str = Field(primary_key=True)
    owner: str
    """The owner of the session's campaign, or `HIDDEN`."""
    external_ref: str | None
    created_at: str
    player_hash: str
    revision: int
    undo_depth: int
    last_event: int
    last_player_event: int
    snapshot: str = Field(sa_type=Text)
    campaign_id: str = Field(foreign_key="campaign.id")
    number: int
    """The party's number in its campaign. This and `ended` repeat the snapshot, for queries."""
    ended: bool


class TokenRow(SQLModel, table=True):
    """A named token."""

    __tablename__ = "token"

    campaign_id: str = _of_campaign()
    token_hash: str = Field(primary_key=True)
    role: str
    session_id: str
    """The session of a player's token. Empty for a referee's token, or the common map's."""
    name: str
    created_at: str


class DocumentRow(SQLModel, table=True):
    """A part of the text of a campaign's map, routes, rules or tables."""

    __tablename__ = "document"

    campaign_id: str = _of_campaign()
    layer: str = Field(primary_key=True)
    part: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    value: str = Field(sa_type=Text)


class LandEntryRow(SQLModel, table=True):
    """One small thing that the parties share, such as a tile or an edited hex."""

    __tablename__ = "land_entry"
    __table_args__ = ({"sqlite_with_rowid": False},)

    campaign_id: str = _of_campaign()
    key: str = Field(primary_key=True)
    layer: str = Field(primary_key=True)
    value: str = Field(sa_type=Text)


class PublishedRow(SQLModel, table=True):
    """A party's entry that the others look up. Every party's for one key lie side by side."""

    __tablename__ = "published_entry"
    __table_args__ = (
        Index("published_by_party", "party", "campaign_id", "layer"),
        {"sqlite_with_rowid": False},
    )

    campaign_id: str = _of_campaign()
    layer: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    party: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    """The party's number. Its `weather` and `relied_on` entries stay after it is deleted."""
    value: str = Field(sa_type=Text)


class CampaignLogRow(SQLModel, table=True):
    """Where a run of one party's events stands in the log of the whole campaign."""

    __tablename__ = "campaign_log"
    __table_args__ = (Index("log_by_session", "session_id"), {"sqlite_with_rowid": False})

    campaign_id: str = _of_campaign()
    last_number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    session_id: str
    last_in_session: int
    events: int
    """How many events the run has."""


class EntryRow(SQLModel, table=True):
    """One small thing of a party's own. All the layers of a hex lie side by side."""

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
    """When the receipt may be deleted, in Unix time."""


_TABLES = SQLModel.metadata.tables
CAMPAIGNS, SESSIONS, TOKENS = _TABLES["campaign"], _TABLES["session"], _TABLES["token"]
DOCUMENT_ROWS, LAND_ROWS = _TABLES["document"], _TABLES["land_entry"]
ENTRY_ROWS, PUBLISHED_ROWS = _TABLES["entry"], _TABLES["published_entry"]
UNDO_STEPS, RECEIPTS = _TABLES["undo_step"], _TABLES["receipt"]
LOG_PAGES, CAMPAIGN_LOG = _TABLES["log_page"], _TABLES["campaign_log"]
