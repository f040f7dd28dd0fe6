"""What a process keeps from one request to the next."""

import asyncio
from weakref import WeakValueDictionary

from hexmarch.api.http.pacing import Pacer
from hexmarch.api.http.rate_limits import RateLimits
from hexmarch.api.http.workers import WorkerPool
from hexmarch.rules.rulebook import Rulebook
from hexmarch.settings import Settings
from hexmarch.store.sessions.access import digest
from hexmarch.store.store import Store


class AppState:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rulebook = Rulebook(settings.rulesets_dir)
        self.store = Store(settings.database_url)
        self.workers = WorkerPool("hexmarch.api.app")
        self.pacer = Pacer()
        self.drafting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """A lock for each session, held while one of its commands is played in a worker."""
        self.rate_limits = RateLimits(settings.rate_limit)
        # Keys are looked up by hash, so that timing reveals nothing about them.
        self.owners = {digest(key): owner for key, owner in settings.owners_by_key.items()}

    async def close(self) -> None:
        # Workers first: SQLite empties its log into the file only when its last connection closes.
        await self.workers.close()
        await self.store.close()
