"""One database transaction, shared by however many requests were waiting."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection, String, bindparam, delete, insert, select, update

from hexmarch.expedition.report import Counters
from hexmarch.store.db.engine import Busy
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
from hexmarch.store.sessions.entries import document_rows
from hexmarch.store.sessions.session import Session, SessionHead

SESSION_ID = re.compile(r"[0-9a-z]{16}")
CACHE_BYTES = 48 * 1024 * 1024
_HEADS_AT_ONCE = 32
_PLAY_COLUMNS = ("documents_revision", "undo_depth", "snapshot", *Counters._fields)

_SAVE = Prepared(
    update(SESSIONS)
    .where(SESSIONS.c.id == bindparam("session_id"))
    .values({name: bindparam(name) for name in _PLAY_COLUMNS})
)
_ENTRY = upsert(ENTRY_ROWS)
_DROP_DOCUMENT = Prepared(
    delete(DOCUMENT_ROWS).where(*by_key(DOCUMENT_ROWS, "session_id", "layer"))
)
_ERASE = Prepared(delete(ENTRY_ROWS).where(*by_key(ENTRY_ROWS)))
_INSERT = {
    table.name: Prepared(insert(table))
    for table in (DOCUMENT_ROWS, ENTRY_ROWS, UNDO_STEPS, LOG_PAGES, RECEIPTS)
}


@cache
def _heads(count: int, lock: bool) -> Prepared:
    ids = [bindparam(f"id{n}", type_=String) for n in range(count)]
    query = select(*SESSIONS.c[*SessionHead._fields]).where(SESSIONS.c.id.in_(ids))
    # To wait for one session's lock would hold up all the rest.
    return Prepared(query.with_for_update(skip_locked=True) if lock else query)


SessionCache = LRUCache[str, Session]


def new_session_cache() -> SessionCache:
    """Sessions kept between transactions, weighed by the memory that they take."""
    return LRUCache(CACHE_BYTES, getsizeof=lambda session: session.weight)


class Transaction:
    """Rows are held back until `flush`, so a refused command has nothing to roll back."""

    def __init__(self, connection: Connection, cached: SessionCache, writing: bool) -> None:
        self.connection = connection
        self._cached = cached
        self._locking = writing and connection.dialect.name != "sqlite"
        self._locked_elsewhere: dict[str, Session] = {}
        self._open: dict[str, Session | None] = {}
        self._played: dict[str, Session] = {}
        self._values: dict[tuple[str, str, str], str | None] = {}
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in _INSERT}

    def fetch(self, ids: Iterable[str]) -> None:
        """Read these sessions' rows together."""
        wanted = [id for id in set(ids) if id not in self._open and SESSION_ID.fullmatch(id)]
        self._open.update(dict.fromkeys(wanted))
        for row in self._read_heads(wanted, self._locking):
            session = self._cached.get(row.id)
            if session is None or session.documents_revision != row.documents_revision:
                session = Session(row)
            session.catch_up(row, self.connection)
            self._open[row.id] = session
        if self._locking:
            for row in self._read_heads([id for id in wanted if not self._open[id]], lock=False):
                self._locked_elsewhere[row.id] = Session(row)
                self._locked_elsewhere[row.id].catch_up(row, self.connection)

    def has_moved(self, session: Session) -> bool:
        """Whether its stored row is now at another revision."""
        rows = self._read_heads([session.id], lock=False)
        return [row.revision for row in rows] != [session.revision]

    def _read_heads(self, ids: list[str], lock: bool) -> Iterator[SessionHead]:
        for start in range(0, len(ids), _HEADS_AT_ONCE):
            values = {f"id{n}": id for n, id in enumerate(ids[start : start + _HEADS_AT_ONCE])}
            yield from map(SessionHead._make, _heads(len(values), lock)(self.connection, values))

    def find(self, id: str) -> Session | None:
        """For the operator, who needs no token. Raises `Busy` if another server has it."""
        if id not in self._open:
            self.fetch([id])
        if id in self._locked_elsewhere:
            raise Busy
        return self._open.get(id)

    def open(self, id: str, caller: Caller, role: Audience) -> Session:
        """The only way for a request to reach a session."""
        if id not in self._open:
            self.fetch([id])
        admit(self._open.get(id) or self._locked_elsewhere.get(id), caller, role)
        session = self.find(id)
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

    def drop(self, session: Session) -> None:
        """Be done with a session that is about to be deleted."""
        self.flush()
        self._open[session.id] = None
        self._cached.pop(session.id, None)

    def flush(self) -> None:
        entries, documents, erased = [], [], []
        for (id, key, layer), value in self._values.items():
            if not key:
                documents.append({"session_id": id, "layer": layer})
                self.add("document", document_rows(id, layer, value or ""))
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
            (_DROP_DOCUMENT, documents),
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
                weight = min(session.weigh(), CACHE_BYTES)
                if weight != session.weight or id not in self._cached:
                    session.weight = weight
                    self._cached[id] = session
