"""A session on its way into the database, whether new or imported."""

import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hexmarch.atlas.unused_tables import UnusedTable
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.events.secret import TableUnused
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.views import referee_view
from hexmarch.expedition.model.world import DOCUMENTS, World
from hexmarch.expedition.report import Counters, stamp
from hexmarch.expedition.turn import Turn
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.entries import document_rows
from hexmarch.store.spool import PIECE, Spool

Slice = dict[str, list[dict[str, Any]]]
"""Rows by table: as many as one transaction can write without holding others up."""
_ROW_BYTES = 200


class SessionRows:
    """The rows of a session that has no id yet. A worker process can make it, and hand it over."""

    def __init__(self, seed: str, external_ref: str | None, folder: Path | None) -> None:
        """Rows that are too many for memory are kept in `folder`."""
        self.seed, self.external_ref = seed, external_ref
        self.warnings: list[UnusedTable] = []
        self.undo_depth = 0
        self._spool, self._ends = Spool(folder), [0]
        self._last: Slice = {}
        self._last_bytes = 0

    @property
    def slices(self) -> int:
        return len(self._ends)

    def slice(self, number: int) -> Slice:
        if number == self.slices - 1:
            return self._last
        rows: Slice = pickle.loads(self._spool.read(*self._ends[number : number + 2]))
        return rows

    def add(self, table: str, row: dict[str, Any]) -> None:
        if self._last_bytes > PIECE:
            self._spool.write(pickle.dumps(self._last))
            self._ends.append(self._spool.size)
            self._last, self._last_bytes = {}, 0
        self._last.setdefault(table, []).append(row)
        self._last_bytes += _ROW_BYTES + sum(len(it) for it in row.values() if type(it) is str)

    def add_events(self, audience: Audience, events: Sequence[Event]) -> None:
        for page in codec.log_pages("", audience, events):
            self.add("log_page", page)

    def finish(self, world: World, state: State, counters: Counters) -> None:
        """Add the world and the state as they now stand."""
        self.counters, self.snapshot = counters, codec.write_state(state)
        self.view = referee_view("", world.rules, state, *counters[:2])
        world.index_map()
        for name, layer in world.layers.items():
            for key, value in layer.all().items():
                text = codec.write_entry(name, value) or ""
                if name in DOCUMENTS:
                    for part in document_rows("", name, text):
                        self.add("document", part)
                else:
                    self.add("entry", {"key": key, "layer": name, "value": text})


def rows_of_setup(
    turn: Turn, seed: str, external_ref: str | None, folder: Path | None
) -> SessionRows:
    """The rows of a session whose party has just been set up by `turn`."""
    rows = SessionRows(seed, external_ref, folder)
    rows.warnings = [it.warning for it in turn.referee_events if isinstance(it, TableUnused)]
    stamp(turn.referee_events, 0, codec.timestamp())
    stamp(turn.player_events, 0, codec.timestamp())
    rows.add_events("referee", turn.referee_events)
    rows.add_events("player", turn.player_events)
    rows.finish(turn.world, turn.state, Counters(0, 0, 0).after(turn))
    return rows
