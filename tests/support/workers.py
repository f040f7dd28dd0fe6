"""Long jobs done in the test's own process, for tests that make thousands of small ones."""

import asyncio
import pickle
from contextlib import contextmanager

import pytest

from hexmarch.api.http import context
from hexmarch.api.http.worker_process import attempt
from hexmarch.api.http.workers import WorkerPool
from tests.support.clients import in_process


@contextmanager
def without_workers(folder, **settings):
    """The client's `jobs` lists the operation of each job that a worker would have done."""

    async def run_here(_, lane, job):
        client.jobs.append(lane.operation)
        return pickle.loads(pickle.dumps(await asyncio.to_thread(attempt, job)))

    states = []
    with pytest.MonkeyPatch.context() as patch, in_process(folder, **settings) as client:
        client.jobs = []
        patch.setattr(WorkerPool, "run", run_here)
        patch.setattr(context, "worker_states", states)
        yield client
        for state in states:
            asyncio.run(state.close())
