"""The entries of a land and of a party as rows: reading them lazily, and counting their size."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Table, select

from hexmarch import budget
from hexmarch.expedition.model.layer_table import DOCUMENTS, PINNED, PUBLISHED
from hexmarch.store.db.schema import DOCUMENT_ROWS, ENTRY_ROWS, LAND_ROWS, PUBLISHED_ROWS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions import codec
from hexmarch.store.spool import PIECE

DOCUMENT_PARTS = Prepared(
    select(DOCUMENT_ROWS.c.value)
    .where(*by_key(DOCUMENT_ROWS, "campaign_id", "layer"))
    .order_by(DOCUMENT_ROWS.c.part)
)
_PUBLISHED_AT = Prepared(select(PUBLISHED_ROWS.c.value).where(*by_key(PUBLISHED_ROWS)))
_SMALL = 200


def _queries(table: Table, holder: str) -> tuple[Prepared, Prepared]:
    """Two queries: for every layer at one key, and for every key of one layer."""
    return (
        Prepared(select(table.c.layer, table.c.value).where(*by_key(table, holder, "key"))),
        Prepared(select(table.c.key, table.c.value).where(*by_key(table, holder, "layer"))),
    )


def document_rows(id: str, layer: str, text: str) -> Iterator[dict[str, Any]]:
    """Split a document into rows, so that no one read or write of it is large."""
    for part, start in enumerate(range(0, len(text), PIECE)):
        yield {
            "campaign_id": id,
            "layer": layer,
            "part": part,
            "value": text[start : start + PIECE],
        }


class EntrySource:
    """Reads entries from the database as they are needed. Any read may raise `Overrun`."""

    connection: Connection
    _at_key: Prepared
    _of_layer: Prepared

    def __init__(self, **ids: str | int) -> None:
        self._ids = ids
        self._by_key: dict[str, dict[str, str]] = {}
        self.pinned_bytes = self.evictable_bytes = 0
        """The memory of what was read from `PINNED` layers, and from the rest since `forget`."""

    def read(self, layer: str, key: str) -> Any:
        if (layers := self._by_key.get(key)) is None:
            budget.spend()
            rows = self._at_key(self.connection, self._ids | {"key": key})
            layers = self._by_key[key] = dict(rows)
            self.evictable_bytes += sum(map(len, layers.values()))
        text = layers.get(layer)
        if not text:
            return None
        self._count_bytes(layer, _checked_size(layer, text))
        return codec.read_entry(layer, text)

    def read_all(self, layer: str) -> dict[str, Any]:
        found, size = {}, 0
        with self._of_layer.one_by_one(self.connection, self._ids | {"layer": layer}) as rows:
            for key, text in rows:
                budget.spend()
                size += _checked_size(layer, text)
                found[key] = codec.read_entry(layer, text)
        self._count_bytes(layer, size)
        return found

    def forget(self) -> None:
        self._by_key.clear()
        self.evictable_bytes = 0

    def _count_bytes(self, layer: str, size: int) -> None:
        if layer in PINNED:
            self.pinned_bytes += size
        else:
            self.evictable_bytes += size


class LandSource(EntrySource):
    _at_key, _of_layer = _queries(LAND_ROWS, "campaign_id")
    has_edited_hexes = True

    def read(self, layer: str, key: str) -> Any:
        if layer == "hexes" and not self.has_edited_hexes:
            return None
        return self._read_document(layer) if layer in DOCUMENTS else super().read(layer, key)

    def _read_document(self, layer: str) -> Any:
        parts, size = [], 0
        with DOCUMENT_PARTS.one_by_one(self.connection, self._ids | {"layer": layer}) as rows:
            for (part,) in rows:
                parts.append(part)
                budget.check_parse_size(size := size + budget.estimate_bytes(part))
        if not (text := "".join(parts)):
            return None
        if layer == "rules" and (rules := codec.common_rules(text)):
            return rules
        self.pinned_bytes += size
        return codec.read_entry(layer, text)


class PartySource(EntrySource):
    """One party's entries. `read_all` does not cover published layers, which are read by key."""

    _at_key, _of_layer = _queries(ENTRY_ROWS, "session_id")

    def read(self, layer: str, key: str) -> Any:
        if layer not in PUBLISHED:
            return EntrySource.read(self, layer, key)
        rows = _PUBLISHED_AT(self.connection, self._ids | {"layer": layer, "key": key})
        return codec.read_entry(layer, rows[0][0]) if rows else None


def _checked_size(layer: str, text: str) -> int:
    """An entry's estimated memory, or 0 if it is small and evictable. May raise `Overrun`."""
    if len(text) <= _SMALL and layer not in PINNED:
        return 0
    budget.check_parse_size(size := budget.estimate_bytes(text))
    return size
