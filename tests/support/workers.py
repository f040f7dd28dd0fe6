"""Long jobs done in the test's own process, for tests that make thousands of small ones."""

import asyncio
import pickle
from contextlib import contextmanager

import pytest

from hexmarch.api.http import context
from hexmarch.api.http.workers import WorkerPool
from tests.support.clients import in_process


@contextmanager
def without_workers(folder):
    async def run_here(_, lane, job, *arguments):
        result = await asyncio.to_thread(job, *pickle.loads(pickle.dumps(arguments)))
        return pickle.loads(pickle.dumps(result))

    states = []
    with pytest.MonkeyPatch.context() as patch, in_process(folder) as client:
        patch.setattr(WorkerPool, "run", run_here)
        patch.setattr(context, "worker_states", states)
        yield client
        for state in states:
            asyncio.run(state.close())
