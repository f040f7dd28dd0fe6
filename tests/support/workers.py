"""Long jobs done in the test's own process, for tests that make thousands of small ones."""

import asyncio
import pickle
from contextlib import contextmanager

import pytest

from hexmarch.api.http import context
from hexmarch.api.http.workers import WorkerPool
from tests.support.clients import in_process


@contextmanager
def without_workers(folder, **settings):
    """The client's `jobs` lists the operation of each job that a worker would have done."""

    async def run_here(_, lane, job, *arguments):
        client.jobs.append(lane.operation)
        result = await asyncio.to_thread(job, *pickle.loads(pickle.dumps(arguments)))
        return pickle.loads(pickle.dumps(result))

    states = []
    with pytest.MonkeyPatch.context() as patch, in_process(folder, **settings) as client:
        client.jobs = []
        patch.setattr(WorkerPool, "run", run_here)
        patch.setattr(context, "worker_states", states)
        yield client
        for state in states:
            asyncio.run(state.close())
