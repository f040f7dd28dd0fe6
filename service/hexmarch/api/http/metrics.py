"""Prometheus metrics. Labels hold only operation ids and statuses, never anything a caller sent."""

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


@cache
def _series(operation: str, status: int) -> Histogram:
    return _SECONDS.labels(operation, status)


def count(operation: str, status: int, seconds: float) -> None:
    _series(operation, status).observe(seconds)


def exposition() -> bytes:
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
