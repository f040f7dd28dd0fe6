"""A queue of work for one database thread. Whatever is waiting goes into one transaction."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from hexmarch.errors import Refusal
from hexmarch.store.db.engine import begin
from hexmarch.store.sessions.transaction import Transaction, new_session_cache

T = TypeVar("T")
Work = Callable[[Transaction], T]

QUEUE_SECONDS = 1.0
QUEUE_LENGTH = 2_000
_BATCH = 128
_log = logging.getLogger("hexmarch")


class _Job(NamedTuple):
    session_id: str
    work: Work[Any]
    future: "asyncio.Future[Any]"
    deadline: float


class TransactionQueue:
    """No job is answered until its transaction has committed, so one fsync serves them all."""

    def __init__(self, engine: Engine, writing: bool) -> None:
        self._engine = engine
        self._writing = writing
        self._cached = new_session_cache()
        self._thread = ThreadPoolExecutor(1, "hexmarch-writer" if writing else "hexmarch-reader")
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None

    def submit(self, session_id: str, work: Work[T]) -> "asyncio.Future[T]":
        """Queue `work`, which will open that session, if any. Refused with `overloaded`."""
        if len(self._waiting) >= QUEUE_LENGTH:
            raise _overloaded()
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        self._waiting.append(_Job(session_id, work, future, monotonic() + QUEUE_SECONDS))
        if self._draining is None:
            self._draining = loop.create_task(self._drain())
        return future

    def now(self, session_id: str, work: Work[T]) -> T:
        """Do one job on this thread, for a process that has no event loop to keep free."""
        (outcome,) = self._transact([(session_id, work)])
        if isinstance(outcome, Exception):
            raise outcome
        result: T = outcome
        return result

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop, waiting = asyncio.get_running_loop(), self._waiting
        try:
            while waiting:
                jobs = [waiting.popleft() for _ in range(min(len(waiting), _BATCH))]
                batch = [(job.session_id, job.work) for job in jobs]
                running = loop.run_in_executor(self._thread, self._transact, batch)
                while not running.done():
                    await asyncio.wait([running], timeout=QUEUE_SECONDS / 10)
                    self._turn_away_late()
                for job, outcome in zip(jobs, running.result(), strict=True):
                    _resolve(job.future, outcome)
        finally:
            self._draining = None

    def _turn_away_late(self) -> None:
        now = monotonic()
        while self._waiting and self._waiting[0].deadline < now:
            _resolve(self._waiting.popleft().future, _overloaded())

    def _transact(self, jobs: Sequence[tuple[str, Work[Any]]]) -> list[Any]:
        try:
            with begin(self._engine, self._writing) as connection:
                transaction = Transaction(connection, self._cached, self._writing)
                transaction.fetch(id for id, _ in jobs)
                outcomes = [_attempt(work, transaction) for _, work in jobs]
                transaction.flush()
            transaction.cache_sessions()
        except Exception as error:
            # The sessions in memory are ahead of the database, and the connection is in doubt.
            self._cached.clear()
            self._engine.dispose()
            failure = _unavailable(error) if isinstance(error, SQLAlchemyError) else error
            return [failure] * len(jobs)
        return outcomes


def _attempt(work: Work[Any], transaction: Transaction) -> Any:
    try:
        return work(transaction)
    except SQLAlchemyError:
        raise
    except Exception as error:
        return error


def _resolve(future: "asyncio.Future[Any]", outcome: Any) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


def _overloaded() -> Refusal:
    return Refusal("overloaded", "The server is too busy. Nothing was changed; try again shortly.")


def _unavailable(error: SQLAlchemyError) -> Refusal:
    # Past its first line, a database's message may quote the row, which holds secrets.
    cause = str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else ""
    _log.error("The database failed: %s %s", type(error).__name__, cause)
    return Refusal("database_unavailable", "The database cannot be reached. Try again shortly.")
