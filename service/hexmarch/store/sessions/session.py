"""A stored session in memory, and the entries that it reads as it needs them."""

from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.views import (
    Chart,
    PlayerView,
    RefereeView,
    player_view,
    players_chart,
    referee_view,
)
from hexmarch.expedition.model.world import DOCUMENTS, World
from hexmarch.expedition.report import Counters
from hexmarch.store.db.schema import DOCUMENT_ROWS, ENTRY_ROWS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions import codec

_DOCUMENT = Prepared(select(DOCUMENT_ROWS.c.value).where(*by_key(DOCUMENT_ROWS)))
_AT_KEY = Prepared(
    select(ENTRY_ROWS.c.layer, ENTRY_ROWS.c.value).where(*by_key(ENTRY_ROWS, "session_id", "key"))
)
_LAYER = Prepared(
    select(ENTRY_ROWS.c.key, ENTRY_ROWS.c.value).where(*by_key(ENTRY_ROWS, "session_id", "layer"))
)
_ENTRIES_KEPT = 16


class SessionHead(NamedTuple):
    """The columns of a session's row that requests need."""

    id: str
    owner: str
    seed: str
    referee_hash: str
    player_hash: str
    revision: int
    documents_revision: int
    undo_depth: int
    last_event: int
    last_player_event: int
    snapshot: str


class EntrySource:
    """Reads the entries of a session's world from their rows."""

    connection: Connection

    def __init__(self, id: str) -> None:
        self._id = id
        self.by_key: dict[str, dict[str, str]] = {}
        self.document_bytes = 0

    def read(self, layer: str, key: str) -> Any:
        if layer in DOCUMENTS:
            ((document,),) = _DOCUMENT(self.connection, {"session_id": self._id, "layer": layer})
            self.document_bytes += len(document)
            return codec.read_entry(layer, document)
        if (layers := self.by_key.get(key)) is None:
            rows = _AT_KEY(self.connection, {"session_id": self._id, "key": key})
            layers = self.by_key[key] = dict(rows)
        text = layers.get(layer)
        return text and codec.read_entry(layer, text)

    def read_all(self, layer: str) -> dict[str, Any]:
        rows = _LAYER(self.connection, {"session_id": self._id, "layer": layer})
        return {key: codec.read_entry(layer, text) for key, text in rows}


class Session:
    """Good for as long as the stored row has the same `documents_revision`."""

    def __init__(self, row: SessionHead) -> None:
        self.id = row.id
        self.owner = row.owner
        self.seed = row.seed
        self.documents_revision = row.documents_revision
        self.counters = Counters(-1, 0, 0)
        self.source = EntrySource(self.id)
        self.world = World(self.source)
        self.weight = 0
        """What the cache last took it to weigh."""

    def catch_up(self, row: SessionHead, connection: Connection) -> None:
        self.source.connection = connection
        self.referee_hash = row.referee_hash
        self.player_hash = row.player_hash
        if row.revision != self.revision:
            self.counters = Counters(row.revision, row.last_event, row.last_player_event)
            self.undo_depth = row.undo_depth
            self.snapshot = row.snapshot
            self.__dict__.pop("state", None)
            self._forget()

    def tidy(self) -> None:
        """Between transactions, keep only a few entries, so memory does not grow with play."""
        if self.world.entries_loaded() > _ENTRIES_KEPT:
            self._forget()

    def _forget(self) -> None:
        self.world.forget()
        self.source.by_key.clear()

    @property
    def revision(self) -> int:
        return self.counters.revision

    @cached_property
    def state(self) -> State:
        return codec.read_state(self.snapshot)

    def referee_view(self) -> RefereeView:
        return referee_view(self.id, self.world.rules, self.state, *self.counters[:2])

    def chart(self) -> Chart:
        return players_chart(self.world.atlas.layout, self.state.known, self.world.players)

    def player_view(self) -> PlayerView:
        return player_view(
            self.id, self.world.rules, self.state.known, self.counters.last_player_event
        )
