"""`python -m benchmarks [NAME ...]` prints the figures that docs/performance.md sums up."""

import os
import sys
from runpy import run_module

from benchmarks import (
    bystander,
    endpoints,
    forecasts,
    growth,
    inputs,
    interference,
    long_commands,
    page,
    pictures,
    rig,
    scale,
    throughput,
)

BENCHMARKS = {
    "stateless": throughput.stateless,
    "commands": throughput.commands,
    "rulesets": throughput.rulesets,
    "library": lambda: run_module("benchmarks.library", run_name="__main__"),
    "postgres": throughput.postgres,
    "memory": throughput.memory,
    "long_commands": long_commands.long_commands,
    "long_jobs": interference.long_jobs,
    "bystander": bystander.bystander,
    "frozen_database": bystander.frozen_database,
    "large_maps": bystander.large_maps,
    "two_workers": bystander.two_workers,
    "streams": interference.streams,
    "campaign": scale.campaign,
    "sight": scale.sight,
    "parties": scale.parties,
    "growth": growth.growth,
    "forecast": forecasts.forecasts,
    "pictures": pictures.pictures,
    "page": page.page,
    "endpoints": endpoints.endpoints,
    "routes": lambda: run_module("benchmarks.routes", run_name="__main__"),
    "imports": lambda: run_module("benchmarks.imports", run_name="__main__"),
}

names, sys.argv[1:] = sys.argv[1:] or list(BENCHMARKS), []
if unknown := set(names) - BENCHMARKS.keys():
    sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
os.sched_setaffinity(0, {rig.LOAD_CORE})
print(f"BENCH_SEED={inputs.SEED}")
for name in names:
    BENCHMARKS[name]()
