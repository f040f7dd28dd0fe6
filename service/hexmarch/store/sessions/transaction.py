"""One database transaction, shared by however many requests were waiting."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection, String, bindparam, delete, insert, select, update

from hexmarch.expedition.report import Counters
from hexmarch.store.db.schema import (
    DOCUMENT_ROWS,
    ENTRY_ROWS,
    LOG_PAGES,
    RECEIPTS,
    SESSIONS,
    UNDO_STEPS,
)
from hexmarch.store.db.statements import Prepared, by_key, upsert
from hexmarch.store.sessions.access import Caller, admit
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.session import Session, SessionHead

SESSION_ID = re.compile(r"[0-9a-z]{16}")
_CACHE_BYTES = 32 * 1024 * 1024
_SESSION_BYTES = 16 * 1024
_HEADS_AT_ONCE = 32
_PLAY_COLUMNS = ("documents_revision", "undo_depth", "snapshot", *Counters._fields)

_SAVE = Prepared(
    update(SESSIONS)
    .where(SESSIONS.c.id == bindparam("session_id"))
    .values({name: bindparam(name) for name in _PLAY_COLUMNS})
)
_DOCUMENT, _ENTRY = upsert(DOCUMENT_ROWS), upsert(ENTRY_ROWS)
_ERASE = Prepared(delete(ENTRY_ROWS).where(*by_key(ENTRY_ROWS)))
_INSERT = {table.name: Prepared(insert(table)) for table in (UNDO_STEPS, LOG_PAGES, RECEIPTS)}


@cache
def _heads(count: int, lock: bool) -> Prepared:
    ids = [bindparam(f"id{n}", type_=String) for n in range(count)]
    query = select(*SESSIONS.c[*SessionHead._fields]).where(SESSIONS.c.id.in_(ids))
    # Rows are locked in order of id, so that two servers cannot deadlock. SQLite ignores this.
    return Prepared(query.order_by(SESSIONS.c.id).with_for_update() if lock else query)


SessionCache = LRUCache[str, Session]


def new_session_cache() -> SessionCache:
    """Sessions kept between transactions, weighed by the size of their maps and tables."""
    return LRUCache(_CACHE_BYTES, getsizeof=lambda session: session.weight)


class Transaction:
    """Rows are held back until `flush`, so a refused command has nothing to roll back."""

    def __init__(self, connection: Connection, cached: SessionCache, writing: bool) -> None:
        self.connection = connection
        self._cached = cached
        self._writing = writing
        self._open: dict[str, Session | None] = {}
        self._played: dict[str, Session] = {}
        self._values: dict[tuple[str, str, str], str | None] = {}
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in _INSERT}

    def fetch(self, ids: Iterable[str]) -> None:
        """Read these sessions' rows together."""
        wanted = [id for id in set(ids) if id not in self._open and SESSION_ID.fullmatch(id)]
        self._open.update(dict.fromkeys(wanted))
        for row in self._read_heads(sorted(wanted)):
            session = self._cached.get(row.id)
            if session is None or session.documents_revision != row.documents_revision:
                session = Session(row)
            session.catch_up(row, self.connection)
            self._open[row.id] = session

    def _read_heads(self, ids: list[str]) -> Iterator[SessionHead]:
        for start in range(0, len(ids), _HEADS_AT_ONCE):
            values = {f"id{n}": id for n, id in enumerate(ids[start : start + _HEADS_AT_ONCE])}
            yield from map(
                SessionHead._make, _heads(len(values), self._writing)(self.connection, values)
            )

    def find(self, id: str) -> Session | None:
        """For the operator, who needs no token."""
        if id not in self._open:
            self.fetch([id])
        return self._open.get(id)

    def open(self, id: str, caller: Caller, role: Audience) -> Session:
        """The only way for a request to reach a session."""
        session = self.find(id)
        admit(session, caller, role)
        assert session
        return session

    def add(self, table: str, rows: Iterable[dict[str, Any]]) -> None:
        self._rows[table] += rows

    def held(self, table: str) -> list[dict[str, Any]]:
        return self._rows[table]

    def save(self, session: Session) -> None:
        self._played[session.id] = session

    def put_entries(self, values: dict[tuple[str, str, str], str | None]) -> None:
        """By session, key and layer."""
        self._values |= values

    def delete(self, session: Session) -> None:
        self.flush()
        self.connection.execute(delete(SESSIONS).where(SESSIONS.c.id == session.id))
        self._open[session.id] = None
        self._cached.pop(session.id, None)

    def flush(self) -> None:
        entries, documents, erased = [], [], []
        for (id, key, layer), value in self._values.items():
            if not key:
                documents.append({"session_id": id, "layer": layer, "value": value})
            elif value is None:
                erased.append({"session_id": id, "key": key, "layer": layer})
            else:
                entries.append({"session_id": id, "key": key, "layer": layer, "value": value})
        sessions = [
            {
                "session_id": id,
                "documents_revision": session.documents_revision,
                "undo_depth": session.undo_depth,
                "snapshot": session.snapshot,
                **session.counters._asdict(),
            }
            for id, session in self._played.items()
        ]
        writes: list[tuple[Prepared, list[dict[str, Any]]]] = [
            (_SAVE, sessions),
            (_DOCUMENT, documents),
            (_ENTRY, entries),
            (_ERASE, erased),
            *((_INSERT[table], rows) for table, rows in self._rows.items()),
        ]
        for statement, rows in writes:
            if rows:
                statement(self.connection, rows)
                rows.clear()
        self._played.clear()
        self._values.clear()

    def cache_sessions(self) -> None:
        """Only once it has committed, since until then they are ahead of the database."""
        for id, session in self._open.items():
            if session:
                session.tidy()
                weight = min(_SESSION_BYTES + session.source.document_bytes, _CACHE_BYTES)
                if weight != session.weight or id not in self._cached:
                    session.weight = weight
                    self._cached[id] = session
