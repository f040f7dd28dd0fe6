"""One database transaction, shared by however many requests were waiting."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from cachetools import LRUCache
from sqlalchemy import Connection, String, bindparam, select, text

from hexmarch.store.db.disk import Disk
from hexmarch.store.db.locks import Busy
from hexmarch.store.db.schema import CAMPAIGNS, HIDDEN, SESSIONS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions.access import Caller, admit
from hexmarch.store.sessions.campaign import Campaign, CampaignHead
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.other_parties import Lookups, StoredParties
from hexmarch.store.sessions.rows import PendingRows
from hexmarch.store.sessions.session import Session, SessionHead

ID = re.compile(r"[0-9a-z]{16}")
CACHE_BYTES = 48 * 1024 * 1024
_HEADS_AT_ONCE = 32
_ID_NAMES = [f"id{n}" for n in range(_HEADS_AT_ONCE)]
_KEY_NAMES = [f"key{n}" for n in range(_HEADS_AT_ONCE)]
_OWN_COLUMNS = len(SessionHead._fields)
_CAMPAIGN_COLUMNS = CAMPAIGNS.c[*CampaignHead._fields]


@cache
def _heads(count: int, lock: bool) -> Prepared:
    ids = [bindparam(name, type_=String) for name in _ID_NAMES[:count]]
    query = select(*SESSIONS.c[*SessionHead._fields], *_CAMPAIGN_COLUMNS)
    query = query.select_from(CAMPAIGNS.join(SESSIONS)).where(SESSIONS.c.id.in_(ids))
    # Skip locked rows, since waiting for one campaign would hold up the whole batch. Lock the
    # session too, since PostgreSQL returns the newest version only of the rows that it locks.
    locking = query.with_for_update(skip_locked=True, of=[CAMPAIGNS, SESSIONS])
    return Prepared(locking if lock else query)


@cache
def _campaign_head(lock: bool) -> Prepared:
    query = select(*_CAMPAIGN_COLUMNS).where(*by_key(CAMPAIGNS))
    return Prepared(query.with_for_update(skip_locked=True) if lock else query)


@cache
def _used_keys(count: int) -> Prepared:
    pairs = " OR ".join(f"session_id = :id{n} AND key_hash = :key{n}" for n in range(count))
    return Prepared(text(f"SELECT session_id, key_hash FROM receipt WHERE {pairs}"))


CampaignCache = LRUCache[str, Campaign]


def new_cache() -> CampaignCache:
    """A cache of campaigns between transactions, bounded by their estimated memory."""
    return LRUCache(CACHE_BYTES, getsizeof=lambda campaign: campaign.size)


class Transaction(PendingRows):
    actor: str | None = None
    """The name of the token or user that gives the command which is being played."""
    lookups: Lookups | None = None
    """If set, what is read of other parties is noted here."""

    def __init__(
        self, connection: Connection, cached: CampaignCache, writing: bool, disk: Disk | None
    ) -> None:
        super().__init__(connection)
        self.disk = disk
        """The database's disk. None except in a SQLite writer."""
        self._cached, self.writing = cached, writing
        self._locking = writing and connection.dialect.name != "sqlite"
        self._locked_elsewhere: dict[str, Session] = {}
        self._open: dict[str, Session | None] = {}
        self._open_campaigns: dict[str, Campaign] = {}
        self._unused_keys: set[tuple[str, str]] = set()

    def fetch(self, ids: Iterable[str]) -> None:
        """Read these sessions' rows together."""
        wanted = [id for id in set(ids) if id not in self._open and ID.fullmatch(id)]
        self._open.update(dict.fromkeys(wanted))
        for row, head in self.read_heads(wanted, self._locking):
            campaign = self._open_campaigns.get(head.id) or self._from_cache(head)
            session = campaign.sessions.get(row.id)
            # An id that was made from an `Idempotency-Key` can come again after a deletion.
            if session is None or session.number != row.number:
                session = Session(row.id, campaign, row.number)
            self._open[row.id] = campaign.sessions[row.id] = session
            session.refresh(row, self.connection)
        if self._locking:
            for row, head in self.read_heads([id for id in wanted if not self._open[id]]):
                self._locked_elsewhere[row.id] = Session(row.id, self._uncached(head), row.number)
                self._locked_elsewhere[row.id].refresh(row, self.connection)

    def fetch_keys(self, keys: Iterable[tuple[str, str]]) -> None:
        """Find out together which of these sessions' key hashes have no receipt."""
        # Unless its session is locked, another server could yet use a key.
        wanted = [(id, key) for id, key in keys if key and self._open.get(id)]
        self._unused_keys.update(wanted)
        for start in range(0, len(wanted), _HEADS_AT_ONCE):
            ids, hashes = zip(*wanted[start : start + _HEADS_AT_ONCE], strict=True)
            values = dict(zip(_ID_NAMES, ids, strict=False))
            values.update(zip(_KEY_NAMES, hashes, strict=False))
            self._unused_keys.difference_update(_used_keys(len(ids))(self.connection, values))

    def take_unused_key(self, session_id: str, key_hash: str) -> bool:
        """Whether `fetch_keys` found no receipt. True only once: the caller may add one."""
        is_unused = (session_id, key_hash) in self._unused_keys
        self._unused_keys.discard((session_id, key_hash))
        return is_unused

    def read_heads(
        self, ids: list[str], lock: bool = False
    ) -> Iterator[tuple[SessionHead, CampaignHead]]:
        for start in range(0, len(ids), _HEADS_AT_ONCE):
            values = dict(zip(_ID_NAMES, ids[start : start + _HEADS_AT_ONCE], strict=False))
            for row in _heads(len(values), lock)(self.connection, values):
                yield SessionHead._make(row[:_OWN_COLUMNS]), CampaignHead._make(row[_OWN_COLUMNS:])

    def read_campaign_head(self, id: str, lock: bool = False) -> CampaignHead | None:
        rows = _campaign_head(lock)(self.connection, {"id": id}) if ID.fullmatch(id) else ()
        return CampaignHead._make(rows[0]) if rows else None

    def _from_cache(self, head: CampaignHead) -> Campaign:
        campaign = self._cached.get(head.id)
        if campaign is None or campaign.head.documents_revision != head.documents_revision:
            campaign = Campaign(head)
        campaign.refresh(head, self.connection)
        self._open_campaigns[head.id] = campaign
        return campaign

    def _uncached(self, head: CampaignHead) -> Campaign:
        campaign = Campaign(head)
        campaign.refresh(head, self.connection)
        return campaign

    def find(self, id: str) -> Session | None:
        """Find a session, with no check of access. Raises `Busy` if another server has it."""
        if id not in self._open:
            self.fetch([id])
        if id in self._locked_elsewhere:
            raise Busy
        if (session := self._open.get(id)) and not session.campaign.head.is_lone:
            self.attach_other_parties(session)
        return session

    def attach_other_parties(self, session: Session) -> Session:
        """Let a session look up the others of its campaign."""
        session.world.other_parties = StoredParties(self, session)
        return session

    def find_campaign(self, id: str) -> Campaign | None:
        """As `find`, for a campaign."""
        if id not in self._open_campaigns:
            if head := self.read_campaign_head(id, self._locking):
                self._from_cache(head)
            elif self._locking and self.read_campaign_head(id):
                raise Busy
        return self._open_campaigns.get(id)

    def open(self, id: str, caller: Caller, role: Audience) -> Session:
        """Find a session, refusing a caller who lacks `role`. Requests must come this way."""
        if id not in self._open:
            self.fetch([id])
        session = self._open.get(id) or self._locked_elsewhere.get(id)
        self.actor = admit(self.connection, session, caller, role)
        session = self.find(id)
        assert session
        return session

    def open_campaign(self, id: str, caller: Caller, role: Audience) -> Campaign:
        """As `open`, for a campaign."""
        try:
            campaign = self.find_campaign(id)
        except Busy:
            head = self.read_campaign_head(id)
            admit(self.connection, head and self._uncached(head), caller, role)
            raise
        self.actor = admit(self.connection, campaign, caller, role)
        assert campaign
        return campaign

    def sessions_of(self, campaign: Campaign) -> Iterator[Session]:
        """A campaign's sessions in the order that they were made, with those that have ended."""
        self.flush()
        query = select(SESSIONS.c.id).where(
            SESSIONS.c.campaign_id == campaign.id, SESSIONS.c.owner != HIDDEN
        )
        ids = self.connection.scalars(query.order_by(SESSIONS.c.number)).all()
        for start in range(0, len(ids), _HEADS_AT_ONCE):
            self.fetch(some := ids[start : start + _HEADS_AT_ONCE])
            yield from filter(None, map(self.find, some))

    def adopt(self, session: Session) -> None:
        """Keep a blank session whose row has just been added."""
        self._open[session.id] = session.campaign.sessions[session.id] = session

    def drop(self, campaign: Campaign) -> None:
        """Flush, and forget a campaign whose rows are about to be changed by direct SQL."""
        self.flush()
        self._open = {id: it for id, it in self._open.items() if it and it.campaign is not campaign}
        del self._open_campaigns[campaign.id]
        self._cached.pop(campaign.id, None)

    def cache_campaigns(self) -> None:
        """Cache the open campaigns. Call this after the commit, once the database matches them."""
        for session in filter(None, self._open.values()):
            session.trim()
        for id, campaign in self._open_campaigns.items():
            campaign.trim()
            if campaign.sessions_bytes > CACHE_BYTES // 2:
                campaign.sessions, campaign.sessions_bytes = {}, 0
            size = min(campaign.estimate_bytes(), CACHE_BYTES)
            # A campaign that has never been cached has a size of 0, so it is added here too.
            if size != campaign.size:
                campaign.size = size
                self._cached[id] = campaign
