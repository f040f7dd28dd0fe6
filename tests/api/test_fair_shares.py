"""Callers take turns, and one who asks for too much is the one who is refused."""

import asyncio
from itertools import count
from typing import NamedTuple

import pytest

from hexmarch import limits
from hexmarch.api.http import jobs, pacing, rate_limits
from hexmarch.api.http.pacing import Pacer
from hexmarch.api.http.rate_limits import RateLimits
from hexmarch.api.http.semaphore import FairSemaphore
from hexmarch.budget import Overrun
from hexmarch.errors import Refusal
from hexmarch.store import queue
from hexmarch.store.db.migrations import migrate
from hexmarch.store.fairness import Lane, in_fair_order
from hexmarch.store.store import Store
from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.parties import bearer

HOG, OTHER = Lane("hog", "travel"), Lane("other", "move")


class Job(NamedTuple):
    lane: Lane


def test_callers_take_turns_then_their_operations_then_their_sessions():
    lanes = ["a travel 1", "a travel 1", "a travel 2", "a move 3", "b move 4"]
    ordered = in_fair_order(Job(Lane(*lane.split())) for lane in lanes)
    assert [" ".join(job.lane) for job in ordered] == [lanes[n] for n in (0, 4, 3, 2, 1)]


async def entries(places, lanes):
    """The order in which these get in, if all come at once, and the most of the hog's at a time."""
    semaphore, order, inside, most = FairSemaphore(places), [], [], 0

    async def visit(lane):
        nonlocal most
        async with semaphore.enter(lane):
            order.append(lane), inside.append(lane)
            most = max(most, inside.count(HOG))
            for _ in range(3):
                await asyncio.sleep(0)
            inside.remove(lane)

    await asyncio.gather(*map(visit, lanes))
    return order, most


def test_a_newcomer_goes_before_a_backlog():
    order, _ = asyncio.run(entries(1, [HOG] * 8 + [OTHER]))
    assert order.index(OTHER) == 1


def test_the_last_workers_are_kept_for_another_operation_and_another_caller():
    picture, forecast = Lane("hog", "picture"), Lane("hog", "forecast")
    order, most = asyncio.run(entries(4, [HOG] * 8 + [picture, forecast, OTHER]))
    assert (order[:4], most) == ([HOG, HOG, picture, OTHER], 2)


def test_one_who_stops_waiting_gives_up_their_place():
    async def scene():
        semaphore = FairSemaphore(1)

        async def visit():
            async with semaphore.enter(OTHER):
                return "in"

        async with semaphore.enter(HOG):
            impatient, patient = asyncio.create_task(visit()), asyncio.create_task(visit())
            await asyncio.sleep(0)
            impatient.cancel()
        return await patient

    assert asyncio.run(scene()) == "in"


def test_other_work_gets_in_between_slow_calls(monkeypatch):
    monkeypatch.setattr(pacing, "SLOW_SECONDS", -1)
    done = []

    async def command():
        for _ in range(6):
            await asyncio.sleep(0)
        done.append("command")

    async def scene():
        pacer = Pacer()

        async def slow_call():
            async with pacer.turn(HOG):
                done.append("slow")

        await asyncio.gather(*(slow_call() for _ in range(32)), command())

    asyncio.run(scene())
    assert done.index("command") == 1


def test_a_call_that_only_waited_for_the_processor_is_not_slow(monkeypatch):
    monkeypatch.setattr(pacing, "perf_counter", count().__next__)
    monkeypatch.setattr(pacing, "thread_time", lambda: 0)
    (pacer := Pacer()).note_slow(HOG.operation)

    async def scene():
        for _ in range(20):
            async with pacer.turn(HOG):
                pass

    asyncio.run(scene())
    assert not pacer.slow


def written(tmp_path, lanes):
    """The order in which the writer does these jobs, and what each is told."""
    url, order = new_database(tmp_path), []
    migrate(url)

    async def scene():
        store = Store(url)
        futures = [store.writer.submit(it, lambda _, it=it: order.append(it)) for it in lanes]
        outcomes = await asyncio.gather(*futures, return_exceptions=True)
        await store.close()
        return outcomes

    return order, asyncio.run(scene())


def test_a_slow_transaction_ends_and_the_next_is_someone_elses(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "QUICK_SECONDS", -1)
    monkeypatch.setattr(queue, "QUEUE_SECONDS", 60)
    order, _ = written(tmp_path, [HOG] * 8 + [OTHER])
    assert order.index(OTHER) == 1


def test_no_reply_waits_for_a_job_like_one_that_has_just_overrun(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "QUEUE_SECONDS", 60)
    migrate(url := new_database(tmp_path))

    def overrun(_):
        raise Overrun

    async def scene():
        store = Store(url)
        with pytest.raises(Overrun):
            await store.writer.submit(HOG, overrun)
        jobs = [store.writer.submit(lane, lambda it: it) for lane in (OTHER, HOG, HOG, HOG)]
        transactions = await asyncio.gather(*jobs)
        await store.close()
        return transactions

    other, alone, *rest = asyncio.run(scene())
    assert other is not alone is not rest[0] is rest[1]


def test_a_full_queue_turns_away_the_caller_who_filled_it(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "QUEUE_LENGTH", 20)
    monkeypatch.setattr(queue, "QUEUE_SECONDS", 60)
    _, outcomes = written(tmp_path, [HOG] * 20 + [OTHER] + [HOG] * 20)
    assert outcomes[20] is None
    assert {outcome.code for outcome in outcomes if outcome} == {"overloaded"}


def test_long_jobs_are_limited_for_each_caller_and_a_newcomer_is_always_let_in():
    counts = RateLimits(120)
    for caller in range(rate_limits.ALL_JOBS // rate_limits.JOBS):
        for _ in range(rate_limits.JOBS):
            counts.begin_job(Lane(str(caller)))
        with pytest.raises(Refusal, match="too many long jobs"):
            counts.begin_job(Lane(str(caller)))
    for _ in range(4):
        counts.begin_job(OTHER)
    with pytest.raises(Refusal, match="too many long jobs"):
        counts.begin_job(OTHER)
    counts.end_job(OTHER)
    counts.begin_job(OTHER)


def test_slow_calls_add_up_to_a_429_for_that_stranger_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "SLOW_SECONDS", 0)
    monkeypatch.setattr(jobs, "EXPENSIVE_SECONDS", 1e-9)
    stranger = {"X-Forwarded-For": "203.0.113.7"}
    with in_process(tmp_path, api_keys="bot=secret") as api:

        def ask(headers):
            return api.post("/exhaustion", json={"days": ["travel"]}, headers=headers).status_code

        assert [ask(stranger) for _ in range(3)] == [200, 200, 429]
        assert [ask(stranger | bearer("secret")), ask({})] == [200, 200]
