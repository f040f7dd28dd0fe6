"""A stored campaign in memory: its land, and those of its sessions that have been loaded."""

from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection

from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.layers import Layer
from hexmarch.expedition.model.state import Secrecy
from hexmarch.store.sessions.entries import EntrySource, LandSource

_ENTRIES_KEPT = 48
_EVICTABLE_BYTES_KEPT = 16 * 1024
_BARE_BYTES = 16 * 1024
_LOADED = attrgetter("loaded")


class CampaignHead(NamedTuple):
    """The columns of a campaign's row that requests need."""

    id: str
    owner: str
    seed: str
    secrecy: Secrecy
    referee_hash: str
    player_hash: str
    is_lone: bool
    parties_made: int
    land_revision: int
    documents_revision: int
    has_edited_hexes: bool
    last_event: int


def should_evict(layers: list[Layer[Any]], source: EntrySource) -> bool:
    """Whether too many entries are loaded to keep between transactions."""
    loaded = sum(map(len, map(_LOADED, layers)))
    return loaded > _ENTRIES_KEPT or source.evictable_bytes > _EVICTABLE_BYTES_KEPT


class Campaign:
    """A campaign in memory, good while the stored row has the same `documents_revision`."""

    def __init__(self, head: CampaignHead) -> None:
        self.id, self.head = head.id, head
        """The campaign's row as it stands, or will once this transaction is flushed."""
        self.source = LandSource(campaign_id=self.id)
        self.land = Land(self.source)
        self.sessions: dict[str, Any] = {}
        """Each loaded `Session`, by id. Importing the class here would be a cycle."""
        self.sessions_bytes = self.size = 0
        """The memory that the sessions take, and the whole campaign's as the cache last saw it."""

    def refresh(self, head: CampaignHead, connection: Connection) -> None:
        self.source.connection = connection
        if head.land_revision != self.head.land_revision:
            self.forget()
        self.set_head(head)

    def set_head(self, head: CampaignHead) -> None:
        self.head = head
        self.land.revision, self.source.has_edited_hexes = head.land_revision, head.has_edited_hexes

    def trim(self) -> None:
        if should_evict(self.land.evictable, self.source):
            self.forget()

    def forget(self, pinned: bool = False) -> None:
        """Drop the land's entries from memory, and with `pinned` the map, rules and tables too."""
        if pinned:
            connection, self.source = self.source.connection, LandSource(campaign_id=self.id)
            self.source.connection, self.land = connection, Land(self.source)
            self.set_head(self.head)
            for session in self.sessions.values():
                session.forget()
        for layer in self.land.evictable:
            layer.forget()
        self.source.forget()

    def estimate_bytes(self) -> int:
        """The campaign's bytes of memory after `trim`, with those of its sessions."""
        return _BARE_BYTES + self.source.pinned_bytes + self.sessions_bytes
