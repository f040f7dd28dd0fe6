"""Whose work goes next, when there is more than can be done at once."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, Protocol, TypeVar


class Lane(NamedTuple):
    """Who a piece of work belongs to, from the widest group to the narrowest."""

    caller: str = ""
    """A service key's name, or else an address."""
    operation: str = ""
    session_id: str = ""


class _InLane(Protocol):
    @property
    def lane(self) -> Lane: ...


J = TypeVar("J", bound=_InLane)


def in_fair_order(jobs: Iterable[J]) -> list[J]:
    """Order jobs round-robin: by caller, within that by operation, and within that by session."""
    ordered = list(jobs)
    if len({job.lane for job in ordered}) == 1:
        return ordered
    for depth in 3, 2, 1:
        turns: defaultdict[tuple[str, ...], count[int]] = defaultdict(count)
        places = [next(turns[job.lane[:depth]]) for job in ordered]
        ordered = [ordered[index] for index in sorted(range(len(places)), key=places.__getitem__)]
    return ordered
