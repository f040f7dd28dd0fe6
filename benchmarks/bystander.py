"""What a bystander sees while one caller makes a nuisance of itself."""

import multiprocessing
import os
import signal
import threading
import time
from collections import Counter
from functools import partial
from itertools import count
from statistics import median

from benchmarks import inputs
from benchmarks.nuisances import NUISANCES, large_map
from benchmarks.rig import Request, Service, hexmarch, interleaved, table
from tests.support.faults import connected
from tests.support.postgres import Cluster

_HEADER = [
    "Meanwhile",
    "Its replies",
    "Longest command, ms",
    "In idle commands",
    "Longest question, ms",
]
_HEADER += ["Longest picture, s", "Refused", "Peak MB"]


def _newcomer(service):
    """A caller that connects anew for each request, since being able to connect is part of it."""
    caller = Service(service.process, service.port, service.folder)
    caller.client.headers["Connection"] = "close"
    return caller


def _watch(service, session, stop, results):
    """In a process of its own, so that the nuisance's client cannot hold it up."""
    worst, refused, peak = Counter(), [], 0

    def keep_sending(name, requests, pause):
        caller = _newcomer(service)
        for number in count():
            began = time.perf_counter()
            status = caller.attempt(requests[number % len(requests)]).status_code
            worst[name] = max(worst[name], time.perf_counter() - began)
            refused.extend([status] * (status != 200))
            if stop.wait(pause):
                return

    callers = [
        ("command", inputs.days_of_travel([session]), 0.02),
        ("question", inputs.questions("/lost-check"), 0.02),
        ("picture", [session.get("/player/map.svg?radius=3")], 0.5),
    ]
    threads = [threading.Thread(target=keep_sending, args=each) for each in callers]
    for thread in threads:
        thread.start()
    while not stop.wait(0.05):
        peak = max(peak, service.megabytes)
    for thread in threads:
        thread.join()
    results.put((worst, len(refused), peak))


def _row(name, service, nuisance):
    (session,) = inputs.parties(service, 1)
    service.send(session.get("/player/map.svg"))
    next(nuisance)
    day = inputs.days_of_travel([session])
    idle = [sum(map(_newcomer(service).milliseconds, day * 20)) for _ in range(2)][-1]
    stop, results = multiprocessing.Event(), multiprocessing.Queue()
    watcher = multiprocessing.Process(target=_watch, args=(service, session, stop, results))
    watcher.start()
    time.sleep(0.5)
    try:
        next(nuisance)
    except StopIteration as done:
        statuses = ", ".join(
            f"{n:,} x {status}" for status, n in sorted(Counter(done.value).items())
        )
    finally:
        stop.set()
    worst, refused, peak = results.get(timeout=120)
    watcher.join()
    command, question = worst["command"] * 1000, worst["question"] * 1000
    waits = f"{command:.0f}", f"{command / idle * 100:.0f}", f"{question:.0f}"
    return [name, statuses or "none", *waits, f"{worst['picture']:.1f}", refused, f"{peak:.0f}"]


def _capped(**settings):
    """Each process may have 1 GiB of data and 1,024 open files."""
    return hexmarch(caps=[f"--data={2**30}", "--nofile=1024"], **settings)


def _each_nuisance():
    only = os.environ.get("BENCH_ONLY", "")
    for name, nuisance in NUISANCES.items():
        if only in nuisance.__name__:
            with _capped() as service:
                yield _row(name, service, nuisance(service))
    if only in "frozen_server":
        with Cluster() as cluster, _capped(HEXMARCH_DATABASE_URL=cluster.url) as service:
            name = "PostgreSQL: a frozen server's session is retried"
            yield _row(name, service, _frozen_server(service, cluster.url))


def _frozen_server(service, url):
    with hexmarch(HEXMARCH_DATABASE_URL=url) as other, connected(url) as database:
        party = inputs.Session(other)
        order = party.post("end-day", {"stop_for": []})
        yield
        busy = threading.Thread(target=other.load, args=([order], 3, False))
        busy.start()
        free = "SELECT 1 FROM session WHERE id = %s FOR UPDATE SKIP LOCKED"
        try:
            for _ in range(200):
                time.sleep(0.01)
                other.process.send_signal(signal.SIGSTOP)
                time.sleep(0.02)
                if not database.execute(free, [party.path.rpartition("/")[2]]).fetchall():
                    break
                other.process.send_signal(signal.SIGCONT)
            statuses = [service.attempt(Request(order.path, {}, "wrong")).status_code]
            while statuses[-1] != 200 and len(statuses) < 20:
                statuses.append(service.attempt(order).status_code)
        finally:
            other.process.send_signal(signal.SIGCONT)
            busy.join()
    return statuses


def bystander():
    table("A bystander", _HEADER, _each_nuisance())


def frozen_database():
    with Cluster() as cluster, hexmarch(HEXMARCH_DATABASE_URL=cluster.url) as service:
        order = inputs.Session(service).post("end-day", {"stop_for": []})
        with cluster.frozen():
            reply = service.attempt(order)
        rows = [
            [
                reply.status_code,
                f"{reply.elapsed.total_seconds():.1f}",
                service.attempt(order).status_code,
            ]
        ]
    table("A frozen PostgreSQL", ["Reply", "After, s", "Once it has thawed"], rows)


def large_maps():
    """Each of 50 parties moves in turn, on a map of its own."""
    small = inputs.random_map(30, ["meadow", "hills", "bog"])
    with hexmarch() as ours:
        times = {}
        for name, land in ("900 hexes", small), ("40,000 hexes", large_map()):
            new = {"map": land, "start": "1528", "party": inputs.party(100)}
            parties = [inputs.Session(ours, **new) for _ in range(50)]
            times[name] = (
                inputs.days_of_travel(parties)[:100] + inputs.days_of_travel(parties)[-50:]
            )
        rounds = [
            {name: [*map(ours.milliseconds, day)] for name, day in times.items()} for _ in range(5)
        ]
        means = {name: median(sum(it[name]) / len(it[name]) for it in rounds) for name in times}
        megabytes = ours.megabytes
    rows = [[name, f"{ms:.2f}", f"{ms / means['900 hexes']:.2f}x"] for name, ms in means.items()]
    table(f"50 maps in play, in {megabytes:.0f} MB", ["Each map", "Mean ms", "Ratio"], rows)


def two_workers():
    with hexmarch() as one, hexmarch("--workers=2") as two:
        days = {it: inputs.days_of_travel(inputs.parties(it)) for it in (one, two)}
        loads = interleaved({n: partial(it.load, days[it]) for n, it in enumerate(days, 1)})
    rows = [[n, f"{it.rate:,.0f}", f"{it.p99_ms:.0f}", it.failed] for n, it in loads.items()]
    table("Commands on SQLite, on one core", ["Workers", "A second", "p99 ms", "Failed"], rows)
