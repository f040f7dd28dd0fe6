"""The rows that a transaction has yet to write."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete, insert, update

from hexmarch.expedition.model.layer_table import DOCUMENTS, PUBLISHED, SHARED
from hexmarch.expedition.report import Counters
from hexmarch.store.db import schema
from hexmarch.store.db.statements import Prepared, by_key, upsert
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.entries import document_rows
from hexmarch.store.sessions.session import Session

EntryTexts = dict[tuple[str, str], str | None]
"""Entries' stored text, by layer and key. None deletes an entry."""
_Rows = list[dict[str, Any]]
_CAMPAIGN_COLUMNS = (
    "is_lone",
    "parties_made",
    "land_revision",
    "documents_revision",
    "has_edited_hexes",
    "last_event",
)


def _update(table: Table, *columns: str) -> Prepared:
    row = update(table).where(table.c.id == bindparam("row_id"))
    return Prepared(row.values({name: bindparam(name) for name in columns}))


_SAVE_CAMPAIGN = _update(schema.CAMPAIGNS, *_CAMPAIGN_COLUMNS)
_SAVE_SESSION = _update(schema.SESSIONS, "undo_depth", "snapshot", "ended", *Counters._fields)
_DROP_DOCUMENT = Prepared(
    delete(schema.DOCUMENT_ROWS).where(*by_key(schema.DOCUMENT_ROWS, "campaign_id", "layer"))
)
_PUT_OR_ERASE = {
    table.name: (upsert(table), Prepared(delete(table).where(*by_key(table))))
    for table in (schema.LAND_ROWS, schema.ENTRY_ROWS, schema.PUBLISHED_ROWS)
}
# Parents come before the rows that refer to them.
_INSERT = {it.name: Prepared(insert(it)) for it in schema.SESSIONS.metadata.sorted_tables}


def table_of(layer: str) -> str:
    """Where the entries of a layer are kept."""
    if layer in SHARED:
        return "document" if layer in DOCUMENTS else "land_entry"
    return "published_entry" if layer in PUBLISHED else "entry"


class PendingRows:
    """Rows that are held back until `flush`, so a refused command has nothing to roll back."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._campaigns: dict[str, Campaign] = {}
        self._sessions: dict[str, Session] = {}
        self._entries: dict[str, dict[tuple[str, ...], dict[str, Any]]] = defaultdict(dict)
        self._added: dict[str, _Rows] = defaultdict(list)

    def add(self, table: str, rows: Iterable[dict[str, Any]]) -> None:
        self._added[table].extend(rows)

    def pending(self, table: str) -> _Rows:
        return self._added[table]

    def save(self, session: Session) -> None:
        self._sessions[session.id] = session

    def save_campaign(self, campaign: Campaign) -> None:
        self._campaigns[campaign.id] = campaign

    def put_entries(self, session: Session, texts: EntryTexts) -> None:
        session_id, campaign_id = session.ids
        for (layer, key), value in texts.items():
            place = campaign_id if layer in SHARED else session_id, layer, key
            self._entries[table_of(layer)][place] = {
                "campaign_id": campaign_id,
                "session_id": session_id,
                "party": session.number,
                "layer": layer,
                "key": key,
                "value": value,
            }

    def flush_entries(self, table: str) -> None:
        rows, (put, erase) = self._entries.pop(table, {}).values(), _PUT_OR_ERASE[table]
        self._write(put, [row for row in rows if row["value"] is not None])
        self._write(erase, [row for row in rows if row["value"] is None])

    def flush(self) -> None:
        documents = list(self._entries.pop("document", {}).values())
        self._write(_DROP_DOCUMENT, documents)
        for row in documents:
            self.add(
                "document", document_rows(row["campaign_id"], row["layer"], row["value"] or "")
            )
        for table, statement in _INSERT.items():
            if rows := self._added.pop(table, None):
                statement(self.connection, rows)
        for table in list(self._entries):
            self.flush_entries(table)
        self._write(_SAVE_CAMPAIGN, list(map(_campaign_values, self._campaigns.values())))
        self._write(_SAVE_SESSION, list(map(_session_values, self._sessions.values())))
        self._campaigns.clear()
        self._sessions.clear()

    def _write(self, statement: Prepared, rows: _Rows) -> None:
        if rows:
            statement(self.connection, rows)


def _campaign_values(campaign: Campaign) -> dict[str, Any]:
    return {"row_id": campaign.id, **campaign.head._asdict()}


def _session_values(session: Session) -> dict[str, Any]:
    assert session.saved_state, "it has just been played"
    revision, last_event, last_player_event = session.counters
    return {
        "row_id": session.id,
        "undo_depth": session.undo_depth,
        "snapshot": session.snapshot,
        "ended": session.saved_state.known.ended,
        "revision": revision,
        "last_event": last_event,
        "last_player_event": last_player_event,
    }
