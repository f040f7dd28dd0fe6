"""A campaign on its way into the database, whether new or imported."""

import pickle
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from hexmarch.atlas.unused_tables import UnusedTable
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.events.secret import TableUnused
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.layer_table import DOCUMENTS, SHARED
from hexmarch.expedition.model.layers import Layer
from hexmarch.expedition.model.state import Secrecy, State
from hexmarch.expedition.model.views import Ids, RefereeView, referee_view
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.day.dates import following_epoch
from hexmarch.expedition.report import Counters, stamp
from hexmarch.expedition.turn import Turn
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.entries import document_rows
from hexmarch.store.sessions.rows import table_of
from hexmarch.store.spool import PIECE, Spool

Slice = dict[str, list[dict[str, Any]]]
"""Rows by table: as many as one transaction can write without holding others up."""
_ROW_BYTES = 200


class NewRows:
    """The rows of a campaign that has no id yet. A worker process can make it, and hand it over.

    In place of a session's id, a row has its party's number as `party`.
    """

    def __init__(
        self, name: str, seed: str, secrecy: Secrecy, external_ref: str | None, folder: Path | None
    ) -> None:
        """Rows that are too many for memory are kept in `folder`."""
        self.external_ref = external_ref
        """The campaign's ref, or the session's if the campaign is made as a session."""
        self.campaign: dict[str, Any] = {"name": name, "seed": seed, "secrecy": secrecy}
        self.campaign |= {"is_lone": False, "parties_made": 0, "last_event": 0}
        self.warnings: list[UnusedTable] = []
        self.views: dict[int, RefereeView] = {}
        """Each party's view, by its number."""
        self._spool, self._ends = Spool(folder), [0]
        self._last: Slice = {}
        self._last_bytes = 0

    @property
    def slices(self) -> int:
        return len(self._ends)

    @property
    def stored_size(self) -> int:
        """The bytes that the rows will take in SQLite with their indexes, or rather more."""
        return (self._spool.size + self._last_bytes) * 3 // 2

    def slice(self, number: int) -> Slice:
        if number == self.slices - 1:
            return self._last
        rows: Slice = pickle.loads(self._spool.read(*self._ends[number : number + 2]))
        return rows

    def add(self, table: str, row: dict[str, Any], party: int = 0) -> None:
        if self._last_bytes > PIECE:
            self._spool.write(pickle.dumps(self._last))
            self._ends.append(self._spool.size)
            self._last, self._last_bytes = {}, 0
        self._last.setdefault(table, []).append(row | {"party": party})
        self._last_bytes += _ROW_BYTES + sum(len(it) for it in row.values() if type(it) is str)

    def add_party(self, world: World, state: State, counters: Counters, undo_depth: int) -> None:
        """Add a party as it now stands, before any of its events or undo steps."""
        number = state.truth.number
        row = {"number": number, "ended": state.known.ended, "undo_depth": undo_depth}
        self.add(
            "session", row | {"snapshot": codec.write_state(state), **counters._asdict()}, number
        )
        self._add_entries((it for it in world.layers.values() if it.name not in SHARED), number)
        self.views[number] = referee_view(
            Ids(), world.rules, following_epoch(world.rules, world.land.epoch, state), *counters[:2]
        )
        self.campaign["parties_made"] = max(self.campaign["parties_made"], number)

    def add_events(self, party: int, audience: Audience, events: Sequence[Event]) -> None:
        for page in codec.log_pages("", audience, events):
            self.add("log_page", page, party)

    def add_land(self, land: Land) -> None:
        land.index_map()
        self._add_entries(land.layers.values(), 0)
        self.campaign["has_edited_hexes"] = bool(land.hexes.all())
        self.campaign |= dict.fromkeys(("land_revision", "documents_revision"), land.revision)

    def _add_entries(self, layers: Iterable[Layer[Any]], party: int) -> None:
        for layer in layers:
            for key, value in layer.all().items():
                text = codec.write_entry(layer.name, value) or ""
                if layer.name in DOCUMENTS:
                    for part in document_rows("", layer.name, text):
                        self.add("document", part)
                else:
                    entry = {"key": key, "layer": layer.name, "value": text}
                    self.add(table_of(layer.name), entry, party)


def rows_of_setup(
    turn: Turn, seed: str, external_ref: str | None, folder: Path | None, by: str | None
) -> NewRows:
    """The rows of a campaign of one, whose party has just been set up by `turn`."""
    rows = NewRows(turn.known.party.name, seed, turn.truth.secrecy, external_ref, folder)
    rows.campaign["is_lone"] = True
    rows.warnings = [it.warning for it in turn.referee_events if isinstance(it, TableUnused)]
    turn.world.land.revision = turn.truth.land_revision
    rows.add_party(turn.world, turn.state, Counters(0, 0, 0).after(turn), 0)
    logs: dict[Audience, Sequence[Event]] = {
        "referee": turn.referee_events,
        "player": turn.player_events,
    }
    for audience, events in logs.items():
        stamp(events, turn.rules.wording, 0, codec.timestamp(), by)
        rows.add_events(turn.truth.number, audience, events)
    rows.add_land(turn.world.land)
    return rows
