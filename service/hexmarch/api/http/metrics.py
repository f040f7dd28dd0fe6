"""Prometheus metrics. Labels hold only operation ids and statuses, never anything a caller sent."""

import asyncio
import os
from functools import cache

from prometheus_client import REGISTRY, CollectorRegistry, Histogram, generate_latest, multiprocess

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""Names the folder through which several workers pool their figures."""

_SECONDS = Histogram(
    "hexmarch_request_seconds",
    "Time taken to answer a request",
    ["operation", "status"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 1, 3, 10),
)
_DELAY_SECONDS = 0.02
_noted: list[tuple[str, int, float]] = []


@cache
def _series(operation: str, status: int) -> Histogram:
    return _SECONDS.labels(operation, status)


def count(operation: str, status: int, seconds: float) -> None:
    """Record a request. Records reach the histogram in batches, which costs a busy server less."""
    if len(_noted) % 1000 == 0:
        asyncio.get_running_loop().call_later(_DELAY_SECONDS, _add_noted)
    _noted.append((operation, status, seconds))


def _add_noted() -> None:
    while _noted:
        operation, status, seconds = _noted.pop()
        _series(operation, status).observe(seconds)


def exposition() -> bytes:
    _add_noted()
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
