"""A queue of work for one database thread. Whatever is waiting goes into one transaction."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from hexmarch import limits
from hexmarch.budget import Overrun, within_budget
from hexmarch.errors import Refusal
from hexmarch.store.db.disk import Disk
from hexmarch.store.db.engine import begin, hang_up, is_disk_full, sqlite_file
from hexmarch.store.db.locks import Busy
from hexmarch.store.fairness import Lane, in_fair_order
from hexmarch.store.sessions.transaction import Transaction, new_cache

T = TypeVar("T")
Work = Callable[[Transaction], T]

QUEUE_SECONDS = 1.0
QUEUE_LENGTH = 2_000
SILENCE_SECONDS = 5
"""A transaction that takes longer is cut off, if it is PostgreSQL that it waits for."""
_BATCH = 128
_RETRY_SECONDS = 0.005
_GATHERING_TURNS = 6
_log = logging.getLogger("hexmarch")


class _Job(Struct):
    lane: Lane
    work: Work[Any]
    future: "asyncio.Future[Any]"
    deadline: float
    key_hash: str


class TransactionQueue:
    """No job is answered until its transaction has committed, so one fsync serves them all.

    Each job has a budget, and may end in `Overrun`. A transaction that has been slow takes no more
    jobs, and those that are left over take turns.
    """

    def __init__(self, engine: Engine, writing: bool) -> None:
        self._engine = engine
        self._writing = writing
        self._disk = Disk(file) if writing and (file := sqlite_file(engine)) else None
        self._cached = new_cache()
        self._thread = ThreadPoolExecutor(1, "hexmarch-writer" if writing else "hexmarch-reader")
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None
        self._running_since = 0.0
        self._is_crowded = False
        """The last transaction held several jobs, so wait briefly for more."""

    def submit(self, lane: Lane, work: Work[T], key_hash: str = "") -> "asyncio.Future[T]":
        """Queue `work`. Refused with `overloaded`.

        The lane's session and its `key_hash`, if any, are looked up along with the other jobs'.
        """
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        self._waiting.append(_Job(lane, work, future, monotonic() + QUEUE_SECONDS, key_hash))
        if len(self._waiting) > QUEUE_LENGTH:
            ordered, kept = in_fair_order(self._waiting), QUEUE_LENGTH * 9 // 10
            self._waiting = ordered[:kept]
            for job in ordered[kept:]:
                _resolve(job.future, _overloaded())
        if self._draining is None:
            self._draining = loop.create_task(self._drain())
        return future

    def now(self, session_id: str, work: Work[T]) -> T:
        """Do one job on this thread with no budget, for a process in which no one else waits."""
        (outcome,) = self._transact([(session_id, "")], [work])
        if isinstance(outcome, Exception):
            raise outcome
        result: T = outcome
        return result

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()
        self._engine.dispose()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        self._watch = loop.call_later(QUEUE_SECONDS / 10, self._turn_away_late)
        try:
            while await self._gather():
                jobs, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
                self._is_crowded = len(jobs) > 1
                keys = [(job.lane.session_id, job.key_hash) for job in jobs]
                works = [partial(within_budget, monotonic, job.work) for job in jobs]
                self._running_since = monotonic()
                outcomes = await loop.run_in_executor(self._thread, self._transact, keys, works)
                locked_out = self._answer(jobs, outcomes)
                self._is_crowded |= bool(self._waiting)
                if len(outcomes) < len(jobs) or len(self._waiting) > _BATCH:
                    # The last to be served still counts, so that its caller goes to the back.
                    ordered = in_fair_order(jobs[len(outcomes) - 1 :] + self._waiting)
                    self._waiting = ordered[1:]
                if locked_out and not self._waiting:
                    await asyncio.sleep(_RETRY_SECONDS)
                self._waiting += locked_out
        finally:
            self._watch.cancel()
            self._draining = None

    async def _gather(self) -> bool:
        """Whether any job is waiting, once those that were on their way have had time to join."""
        for _ in range(_GATHERING_TURNS if self._waiting and self._is_crowded else 0):
            await asyncio.sleep(0)
        return bool(self._waiting)

    def _answer(self, jobs: list[_Job], outcomes: list[Any]) -> list[_Job]:
        """Those that are to be tried again."""
        again, soon = [], monotonic() + QUEUE_SECONDS / 10
        for job, outcome in zip(jobs, outcomes, strict=False):
            if isinstance(outcome, Busy) and job.deadline > soon:
                again.append(job)
            else:
                _resolve(job.future, outcome)
        return again

    def _turn_away_late(self) -> None:
        now = monotonic()
        for job in self._waiting:
            if job.deadline < now:
                _resolve(job.future, _overloaded())
        self._waiting = [job for job in self._waiting if not job.future.done()]
        if now > self._running_since + SILENCE_SECONDS:
            hang_up(self._engine)
            self._running_since = now
        self._watch = asyncio.get_running_loop().call_later(
            QUEUE_SECONDS / 10, self._turn_away_late
        )

    def _transact(self, keys: Sequence[tuple[str, str]], works: Sequence[Work[Any]]) -> list[Any]:
        """The outcomes of as many as there was time for. `keys` are session ids and key hashes."""
        outcomes = []
        try:
            with begin(self._engine, self._writing, self._disk) as connection:
                if self._disk and self._disk.is_short:
                    # Alone, so that a job with no room cannot fail a deletion beside it.
                    works = works[:1]
                transaction = Transaction(connection, self._cached, self._writing, self._disk)
                transaction.fetch([id for id, _ in keys])
                transaction.fetch_keys(keys)
                until = monotonic() + limits.QUICK_SECONDS
                for work in works:
                    outcomes.append(_attempt(work, transaction))
                    if monotonic() > until:
                        break
                transaction.flush()
            transaction.cache_campaigns()
        except Exception as error:
            # The campaigns in memory are ahead of the database.
            self._cached.clear()
            if is_disk_full(error):
                refusal = self._disk.refusal() if self._disk else _postgres_is_full()
                _log.error(refusal.detail)
                return [refusal] * len(works)
            # The connection is in doubt.
            self._engine.dispose()
            is_away = isinstance(error, SQLAlchemyError | OSError)
            return [_unavailable(error) if is_away else error] * len(works)
        return outcomes


def _attempt(work: Work[Any], transaction: Transaction) -> Any:
    try:
        return work(transaction)
    except SQLAlchemyError:
        raise
    except (Overrun, Refusal) as error:
        # Its frames hold whatever had been read, which would stay until a full collection.
        error.__context__ = None
        return error.with_traceback(None)
    except Exception as error:
        return error


def _resolve(future: "asyncio.Future[Any]", outcome: Any) -> None:
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


def _overloaded() -> Refusal:
    return Refusal("overloaded", "The server is too busy. Nothing was changed; try again shortly.")


def _postgres_is_full() -> Refusal:
    return Refusal("database_unavailable", "The database's disk is full. Make room on it.")


def _unavailable(error: Exception) -> Refusal:
    # Past its first line, a database's message may quote the row, which holds secrets.
    cause = str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else ""
    _log.error("The database failed: %s %s", type(error).__name__, cause)
    return Refusal("database_unavailable", "The database cannot be reached. Try again shortly.")
