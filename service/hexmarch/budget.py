"""A time limit on work that other requests are waiting behind, checked while the work runs.

Any loop whose length a caller can choose calls `spend`. Without a budget, that does nothing.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, AnyStr, TypeVar

from hexmarch import limits

T = TypeVar("T")
_FREE_STEPS = 30
"""Steps allowed before the clock is read, so that an ordinary command is never cut off."""


class Overrun(Exception):
    """The work is too much to do here, and should start again in a worker process."""


class _Budget:
    clock: Callable[[], float]
    deadline = 0.0
    steps = 0


_current: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def within_budget(clock: Callable[[], float], work: Callable[..., T], *arguments: Any) -> T:
    """Call `work`, which is stopped with `Overrun` if it goes on for too long."""
    token = _current.set(budget := _Budget())
    budget.clock = clock
    try:
        return work(*arguments)
    finally:
        _current.reset(token)


def spend(steps: int = 1) -> None:
    """Count small steps of work, such as a roll or a hex. May raise `Overrun`."""
    if budget := _current.get():
        budget.steps += steps
        if budget.steps > _FREE_STEPS:
            now = budget.clock()
            budget.deadline = budget.deadline or now + limits.QUICK_SECONDS
            if now >= budget.deadline:
                raise Overrun


def check_parse_size(size: int) -> None:
    """Under a budget, raise `Overrun` if `size`, from `estimate_bytes`, is too much to parse.

    Call it beforehand, since parsing cannot be stopped part-way.
    """
    if size > limits.QUICK_BYTES and _current.get():
        raise Overrun


def estimate_bytes(json: AnyStr) -> int:
    """The bytes of memory that JSON takes once it is parsed, or rather more."""
    return 2 * len(json) + 150 * count_values(json)


def count_values(json: AnyStr) -> int:
    """About how many values JSON holds, without parsing it: its commas and opening brackets."""
    return sum(map(json.count, ",[{" if isinstance(json, str) else b",[{"))
