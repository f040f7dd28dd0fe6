"""A queue of work for one database thread. Whatever is waiting goes into one transaction."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import takewhile
from time import monotonic
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from hexmarch import limits
from hexmarch.budget import Overrun, within_budget
from hexmarch.errors import Refusal
from hexmarch.store.db.disk import Disk
from hexmarch.store.db.engine import abort_connections, begin, is_disk_full, sqlite_file
from hexmarch.store.db.locks import Busy
from hexmarch.store.fairness import Lane, in_fair_order
from hexmarch.store.sessions.transaction import Transaction, new_cache

T = TypeVar("T")
Work = Callable[[Transaction], T]

QUEUE_SECONDS = 1.0
QUEUE_LENGTH = 2_000
SILENCE_SECONDS = 5
"""A PostgreSQL transaction that takes longer than this has its connection cut."""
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
        self._expects_more = False
        """The last transaction held several jobs, so wait briefly for more."""
        self._overran: tuple[str, ...] | None = None
        """The caller and operation of a job that overran, until the next such job is tried."""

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
        self._watch = loop.call_later(QUEUE_SECONDS / 10, self._expire_jobs)
        try:
            while await self._gather():
                jobs = self._take_batch()
                self._expects_more = len(jobs) > 1
                keys = [(job.lane.session_id, job.key_hash) for job in jobs]
                works = [partial(within_budget, monotonic, job.work) for job in jobs]
                self._running_since = monotonic()
                outcomes = await loop.run_in_executor(self._thread, self._transact, keys, works)
                locked_out = self._answer(jobs, outcomes)
                if isinstance(outcomes[-1], Overrun):
                    self._overran = jobs[len(outcomes) - 1].lane[:2]
                self._expects_more |= bool(self._waiting)
                if self._overran or len(outcomes) < len(jobs) or len(self._waiting) > _BATCH:
                    # Sort with the job that was served last, so that its caller goes to the back.
                    ordered = in_fair_order(jobs[len(outcomes) - 1 :] + self._waiting)
                    self._waiting = ordered[1:]
                if locked_out and not self._waiting:
                    await asyncio.sleep(_RETRY_SECONDS)
                self._waiting += locked_out
        finally:
            self._watch.cancel()
            self._draining = None

    def _take_batch(self) -> list[_Job]:
        """The next jobs. One that is likely to overrun goes alone, so no reply waits for it."""
        jobs = self._waiting[:_BATCH]
        if self._overran:
            others = list(takewhile(lambda job: job.lane[:2] != self._overran, jobs))
            if len(others) in (0, len(jobs)):
                self._overran = None
            jobs = others or jobs[:1]
        del self._waiting[: len(jobs)]
        return jobs

    async def _gather(self) -> bool:
        """Let jobs that are on their way join the queue, and say whether any job is waiting."""
        for _ in range(_GATHERING_TURNS if self._waiting and self._expects_more else 0):
            await asyncio.sleep(0)
        return bool(self._waiting)

    def _answer(self, jobs: list[_Job], outcomes: list[Any]) -> list[_Job]:
        """Give each job its outcome. Returns the jobs that met a lock and are to be tried again."""
        again, soon = [], monotonic() + QUEUE_SECONDS / 10
        for job, outcome in zip(jobs, outcomes, strict=False):
            if isinstance(outcome, Busy) and job.deadline > soon:
                again.append(job)
            else:
                _resolve(job.future, outcome)
        return again

    def _expire_jobs(self) -> None:
        now = monotonic()
        for job in self._waiting:
            if job.deadline < now:
                _resolve(job.future, _overloaded())
        self._waiting = [job for job in self._waiting if not job.future.done()]
        if now > self._running_since + SILENCE_SECONDS:
            abort_connections(self._engine)
            self._running_since = now
        self._watch = asyncio.get_running_loop().call_later(QUEUE_SECONDS / 10, self._expire_jobs)

    def _transact(self, keys: Sequence[tuple[str, str]], works: Sequence[Work[Any]]) -> list[Any]:
        """Run as many `works` as there is time for, and return each one's result or exception.

        `keys` are the session ids and idempotency key hashes to fetch beforehand.
        """
        outcomes = []
        try:
            with begin(self._engine, self._writing, self._disk) as connection:
                if self._disk and self._disk.is_low:
                    # One job at a time, so that a write with no room cannot fail a deletion too.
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
            # The connection may be broken, so the next transaction opens a new one.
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
        # The traceback's frames would keep all that was read alive until a full collection.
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
