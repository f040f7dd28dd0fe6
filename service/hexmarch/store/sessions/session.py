"""A stored session in memory: one party of a campaign."""

from typing import NamedTuple

from sqlalchemy import Connection

from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.views import (
    Chart,
    Ids,
    PlayerView,
    RefereeView,
    player_view,
    players_chart,
    referee_view,
)
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.day.dates import up_to_date
from hexmarch.expedition.report import Counters
from hexmarch.store.db.schema import NO_TOKEN
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign, should_evict
from hexmarch.store.sessions.entries import PartySource

_BARE_BYTES = 24 * 1024
"""The memory of a session with a small party, and as many entries as are kept."""


class SessionHead(NamedTuple):
    """The columns of a session's row that requests need."""

    id: str
    number: int
    owner: str
    player_hash: str
    revision: int
    undo_depth: int
    last_event: int
    last_player_event: int
    snapshot: str


class Session:
    """One party. Until `refresh` gives it a row it is blank, as for a party not yet saved."""

    def __init__(self, id: str, campaign: Campaign, number: int = 0) -> None:
        self.number = number or campaign.head.parties_made + 1
        self.id, self.campaign, self.ids = id, campaign, Ids(id, campaign.id)
        self.owner, self.player_hash = campaign.head.owner, NO_TOKEN
        self.counters, self.undo_depth, self.snapshot = Counters(0, 0, 0), 0, ""
        self.source = PartySource(session_id=id, campaign_id=campaign.id, party=self.number)
        self.source.connection = campaign.source.connection
        self.world = World(campaign.land, self.source)
        self.saved_state: State | None = None
        """The parsed snapshot, once it has been needed."""
        self.size = 0

    def refresh(self, row: SessionHead, connection: Connection) -> None:
        self.source.connection = connection
        self.owner, self.player_hash = row.owner, row.player_hash
        if row.revision != self.counters.revision:
            self.counters = Counters(row.revision, row.last_event, row.last_player_event)
            self.undo_depth, self.snapshot, self.saved_state = row.undo_depth, row.snapshot, None
            self.forget()

    def trim(self) -> None:
        """Between transactions, evict surplus entries and update the campaign's count of bytes."""
        self.world.other_parties = None
        if should_evict(self.world.evictable, self.source):
            self.forget()
        # The size is rounded up, so that the cache seldom has to be told of a change.
        size = _BARE_BYTES * (1 + 18 * len(self.snapshot) // _BARE_BYTES)
        self.campaign.sessions_bytes += size - self.size
        self.size = size

    def forget(self) -> None:
        """Drop the party's entries from memory."""
        if self.world.land is not self.campaign.land:
            other_parties = self.world.other_parties
            self.world = World(self.campaign.land, self.source)
            self.world.other_parties = other_parties
        for layer in self.world.evictable:
            layer.forget()
        self.source.forget()

    @property
    def revision(self) -> int:
        return self.counters.revision

    @property
    def state(self) -> State:
        if self.saved_state is None:
            self.saved_state = codec.read_state(self.snapshot)
        return (
            up_to_date(self.world, self.saved_state)
            if self.world.other_parties
            else self.saved_state
        )

    def referee_view(self) -> RefereeView:
        return referee_view(self.ids, self.world.rules, self.state, *self.counters[:2])

    def chart(self) -> Chart:
        return players_chart(self.world.atlas.layout, self.state.known, self.world.players)

    def player_view(self) -> PlayerView:
        last_event = self.counters.last_player_event
        return player_view(self.ids, self.world.rules, self.state.known, last_event)
