"""How much work each remote address without a key has asked for in this minute."""

from collections import Counter
from time import monotonic

from hexmarch.errors import Refusal

STALL_SECONDS = 0.05
_STALLS_FORGIVEN = 5


class RateLimits:
    """An `address` of None is a caller who is not limited."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._expensive: Counter[str | None] = Counter()
        self._stalls: Counter[str | None] = Counter()
        self._minute_ends = 0.0

    def count_expensive(self, address: str | None) -> None:
        """Refuses with `rate_limited` past the limit."""
        if self._count(self._expensive, address, 1) > self._limit:
            detail = f"Without a service key, {self._limit} such calls a minute is the most."
            raise Refusal("rate_limited", detail)

    def count_stall(self, address: str | None) -> None:
        self._count(self._stalls, address, 1)

    def keeps_stalling(self, address: str) -> bool:
        return address in self._stalls and self._count(self._stalls, address, 0) > _STALLS_FORGIVEN

    def _count(self, counts: Counter[str | None], address: str | None, more: int) -> int:
        if monotonic() > self._minute_ends:
            self._minute_ends = monotonic() + 60
            self._expensive.clear()
            self._stalls.clear()
        counts[address] += more if address is not None else 0
        return counts[address]
