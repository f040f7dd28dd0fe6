"""The entries of a session's world as rows: reading them as they are needed, and weighing them."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, select

from hexmarch import budget
from hexmarch.expedition.model.world import DOCUMENTS, LASTING
from hexmarch.store.db.schema import DOCUMENT_ROWS, ENTRY_ROWS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions import codec
from hexmarch.store.spool import PIECE

DOCUMENT_PARTS = Prepared(
    select(DOCUMENT_ROWS.c.value)
    .where(*by_key(DOCUMENT_ROWS, "session_id", "layer"))
    .order_by(DOCUMENT_ROWS.c.part)
)
_AT_KEY = Prepared(
    select(ENTRY_ROWS.c.layer, ENTRY_ROWS.c.value).where(*by_key(ENTRY_ROWS, "session_id", "key"))
)
_LAYER = Prepared(
    select(ENTRY_ROWS.c.key, ENTRY_ROWS.c.value).where(*by_key(ENTRY_ROWS, "session_id", "layer"))
)
_SMALL = 200


def document_rows(id: str, layer: str, text: str) -> Iterator[dict[str, Any]]:
    """In parts, so that a large one is written, and found too large to read, a little at a time."""
    for part, start in enumerate(range(0, len(text), PIECE)):
        yield {"session_id": id, "layer": layer, "part": part, "value": text[start : start + PIECE]}


class EntrySource:
    """Any read may raise `Overrun`."""

    connection: Connection

    def __init__(self, id: str) -> None:
        self._id = id
        self._by_key: dict[str, dict[str, str]] = {}
        self.lasting_weight = self.passing_weight = 0
        """Of what has been read from the `LASTING` layers, and of the rest since `forget`."""

    def read(self, layer: str, key: str) -> Any:
        if layer in DOCUMENTS:
            return self._read_document(layer)
        if (layers := self._by_key.get(key)) is None:
            budget.spend()
            rows = _AT_KEY(self.connection, {"session_id": self._id, "key": key})
            layers = self._by_key[key] = dict(rows)
            self.passing_weight += sum(map(len, layers.values()))
        text = layers.get(layer)
        if not text:
            return None
        self._add_weight(layer, _afforded_weight(layer, text))
        return codec.read_entry(layer, text)

    def read_all(self, layer: str) -> dict[str, Any]:
        found, weight = {}, 0
        with _LAYER.one_by_one(self.connection, {"session_id": self._id, "layer": layer}) as rows:
            for key, text in rows:
                budget.spend()
                weight += _afforded_weight(layer, text)
                found[key] = codec.read_entry(layer, text)
        self._add_weight(layer, weight)
        return found

    def forget(self) -> None:
        self._by_key.clear()
        self.passing_weight = 0

    def _read_document(self, layer: str) -> Any:
        parts, weight, key = [], 0, {"session_id": self._id, "layer": layer}
        with DOCUMENT_PARTS.one_by_one(self.connection, key) as rows:
            for (part,) in rows:
                parts.append(part)
                budget.afford(weight := weight + budget.weigh(part))
        if not (text := "".join(parts)):
            return None
        if layer == "rules" and (rules := codec.common_rules(text)):
            return rules
        self.lasting_weight += weight
        return codec.read_entry(layer, text)

    def _add_weight(self, layer: str, weight: int) -> None:
        if layer in LASTING:
            self.lasting_weight += weight
        else:
            self.passing_weight += weight


def _afforded_weight(layer: str, text: str) -> int:
    """Nothing for a small entry of the kind that a session keeps only a few of."""
    if len(text) <= _SMALL and layer not in LASTING:
        return 0
    budget.afford(weight := budget.weigh(text))
    return weight
