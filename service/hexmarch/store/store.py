"""The database as the rest of the service sees it: one writer, one reader, and live feeds."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial

from sqlalchemy import Boolean, Integer, delete, insert

from hexmarch.errors import Refusal
from hexmarch.store.db.engine import connect
from hexmarch.store.db.schema import CAMPAIGNS
from hexmarch.store.fairness import Lane
from hexmarch.store.feeds import Feeds
from hexmarch.store.queue import TransactionQueue, Work
from hexmarch.store.sessions.creation import CreatedCampaign, Creation, Retry
from hexmarch.store.sessions.new_rows import NewRows
from hexmarch.store.sessions.removal import purge, sweep
from hexmarch.store.sessions.transaction import Transaction
from hexmarch.store.spool import remove_old_folders

_SWEEP_SECONDS = 30
_COMMAND_BYTES = 128 * 1024


class Store:
    def __init__(self, url: str) -> None:
        # Two engines, since SQLite empties a connection's page cache whenever another has written.
        self.writer = TransactionQueue(connect(url), writing=True)
        self.reader = TransactionQueue(connect(url), writing=False)
        self.feeds = Feeds(self.reader)

    async def check_health(self, lane: Lane) -> None:
        """Raises a Refusal unless commands could be saved."""
        await self.writer.submit(lane, _probe)

    async def create(
        self, rows: NewRows, owner: str, retry: Retry | None, lane: Lane, pause: float = 0
    ) -> CreatedCampaign:
        """Store a new campaign, or else take back whatever was written of it.

        A `pause` between slices, in seconds, lets another process write.
        """
        creation, created = Creation(rows, owner, retry), None
        if rows.slices == 1:
            created = await self.writer.submit(lane, creation.step)
            assert created
            return created
        # An earlier try that was killed may hold the room that this one needs.
        await self._delete(lane, sweep)
        try:
            while not (created := await self.writer.submit(lane, creation.step)):
                await asyncio.sleep(pause)
            return created
        finally:
            if not created or created.id != creation.id:
                await self._delete(lane, partial(purge, id=creation.id))

    async def remove(self, lane: Lane, hide: Work[str]) -> None:
        """Delete the rows that `hide` hides. `hide` returns their campaign's id."""
        await self._delete(lane, partial(purge, id=await self.writer.submit(lane, hide)))

    async def _delete(self, lane: Lane, some: Work[bool]) -> None:
        """Repeat `some` until it is done. If the database fails, a later sweep does the rest."""
        with suppress(Refusal):
            while not await self.writer.submit(lane, some):
                pass

    async def sweep_forever(self) -> None:
        """Until it is cancelled, sweep away expired receipts and what a crash has left."""
        while True:
            await self._delete(Lane(), sweep)
            await asyncio.to_thread(remove_old_folders)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def close(self) -> None:
        self.feeds.closing = True
        await self.writer.close()
        await self.reader.close()


def _probe(transaction: Transaction) -> None:
    """Some faults show only on a real write, so a campaign's row is added and taken away."""
    if disk := transaction.disk:
        disk.require_room(transaction.connection, _COMMAND_BYTES)
    required = (column for column in CAMPAIGNS.c if not column.nullable)
    blank = {it.name: 0 if isinstance(it.type, Integer | Boolean) else "" for it in required}
    id = secrets.token_hex()
    transaction.connection.execute(insert(CAMPAIGNS), blank | {"id": id})
    transaction.connection.execute(delete(CAMPAIGNS).where(CAMPAIGNS.c.id == id))
