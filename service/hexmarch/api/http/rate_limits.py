"""How much each caller has asked for: in this minute, and in long jobs that are not yet done."""

from collections import Counter, defaultdict
from time import monotonic

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.store.fairness import Lane

JOBS = 16
"""The most long jobs in one lane."""
ALL_JOBS = 64
"""With this many long jobs in all, only a caller with under `_VERY_FEW` may add one."""
_VERY_FEW = 4


class RateLimits:
    """Counts of each caller's work. An `address` of None is a caller who is not limited."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._expensive: defaultdict[str, float] = defaultdict(float)
        self._orders: Counter[str] = Counter()
        self._minute_ends = 0.0
        self._jobs: Counter[Lane] = Counter()

    def count(self, address: str | None, calls: float) -> None:
        """Add to the expensive calls of this minute."""
        self._start_minute_if_due()
        if address is not None:
            self._expensive[address] += calls

    def admit(self, address: str | None, calls: float) -> None:
        """Count expensive calls, and refuse with `rate_limited` past the limit."""
        self.count(address, calls)
        if address is not None and self._expensive[address] > self._limit:
            detail = f"Without a service key, {self._limit} such calls a minute is the most."
            raise Refusal("rate_limited", detail)

    def admit_order(self, token_hash: str) -> None:
        """Count a player's order, or refuse it with `rate_limited` past its token's limit."""
        self._start_minute_if_due()
        if self._orders[token_hash] >= limits.PLAYER_ORDERS_A_MINUTE:
            detail = f"A token may give {limits.PLAYER_ORDERS_A_MINUTE} players' orders a minute."
            raise Refusal("rate_limited", detail)
        self._orders[token_hash] += 1

    def forget_orders(self, token_hash: str) -> None:
        """Drop the count of an invalid token, so that strangers cannot fill the memory."""
        del self._orders[token_hash]

    def begin_job(self, lane: Lane) -> None:
        """Count a long job until `end_job`, or refuse it with `overloaded`."""
        jobs = self._jobs
        callers = sum(count for other, count in jobs.items() if other.caller == lane.caller)
        if jobs[lane] >= JOBS or (callers >= _VERY_FEW and jobs.total() >= ALL_JOBS):
            raise Refusal("overloaded", "You have too many long jobs at once. Try again shortly.")
        jobs[lane] += 1

    def end_job(self, lane: Lane) -> None:
        self._jobs -= Counter([lane])

    def _start_minute_if_due(self) -> None:
        if monotonic() > self._minute_ends:
            self._minute_ends = monotonic() + 60
            self._expensive.clear()
            self._orders.clear()
