"""A stored session in memory."""

from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection

from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.views import (
    Chart,
    PlayerView,
    RefereeView,
    player_view,
    players_chart,
    referee_view,
)
from hexmarch.expedition.model.world import World
from hexmarch.expedition.report import Counters
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.entries import EntrySource

_ENTRIES_KEPT = 48
_PASSING_BYTES_KEPT = 16 * 1024
_BARE_BYTES = 32 * 1024
"""A session with a small party, and as many entries as are kept."""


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
            self.forget()

    def tidy(self) -> None:
        """Between transactions, keep only a few entries, so memory does not grow with play."""
        if (
            self.world.entries_loaded() > _ENTRIES_KEPT
            or self.source.passing_weight > _PASSING_BYTES_KEPT
        ):
            self.forget()

    def forget(self, lasting: bool = False) -> None:
        """Drop the entries in memory, and with `lasting` the map, rules and tables too."""
        if lasting:
            connection, self.source = self.source.connection, EntrySource(self.id)
            self.source.connection, self.world = connection, World(self.source)
        self.world.forget()
        self.source.forget()

    def weigh(self) -> int:
        """Its bytes of memory after `tidy`, in steps, so that the figure seldom changes."""
        return (
            _BARE_BYTES * (1 + 12 * len(self.snapshot) // _BARE_BYTES) + self.source.lasting_weight
        )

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
