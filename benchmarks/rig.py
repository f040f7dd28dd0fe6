"""Servers pinned to one core, and wrk on the other. Linux only; all traffic is on loopback."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import astuple, dataclass
from itertools import chain
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory
from uuid import uuid4

import httpx
import psutil

from tests.support.postgres import Cluster
from tests.support.servers import free_port

HERE = Path(__file__).parent
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
CONNECTIONS = 32
SECONDS = int(os.environ.get("BENCH_SECONDS", 4))
ROUNDS = int(os.environ.get("BENCH_ROUNDS", 3))
RELEASE = os.environ.get("RELEASE")
"""Another checkout to compare with, if any. It has its own `.venv`."""


@dataclass(frozen=True)
class Request:
    path: str
    body: object = None
    token: str = ""
    method: str = "POST"
    address: str = ""
    """Where the server is to think that it comes from, as if through a proxy."""
    keyed: bool = False
    """Each time that wrk sends it, it has a new `Idempotency-Key`."""

    @property
    def content(self):
        if self.body is None or isinstance(self.body, bytes):
            return self.body or b""
        return json.dumps(self.body).encode()

    @property
    def headers(self):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        forwarded = {"X-Forwarded-For": self.address} if self.address else {}
        return {"Content-Type": "application/json"} | bearer | forwarded

    @property
    def on_the_wire(self):
        content = self.content
        headers = self.headers | {"Host": "localhost", "Content-Length": len(content)}
        headers |= {"Idempotency-Key": "NEW-KEY"} if self.keyed else {}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{self.method} {self.path} HTTP/1.1\r\n{lines}\r\n".encode() + content


@dataclass(frozen=True)
class Load:
    rate: float
    """Successful requests a second."""
    p99_ms: float
    done: int
    failed: int


class Service:
    def __init__(self, process, port, folder):
        self.process, self.port, self.folder = process, port, folder
        self.url = f"http://127.0.0.1:{port}"
        self.client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        self._sent = Counter()

    def attempt(self, request):
        return self.client.request(
            request.method, request.path, content=request.content, headers=request.headers
        )

    def send(self, request):
        reply = self.attempt(request)
        assert reply.is_success, (request.path, reply.text[:500])
        if request.path == "/batch":
            assert {result["status"] for result in reply.json()["results"]} == {200}
        return reply

    def milliseconds(self, request):
        return self.send(request).elapsed.total_seconds() * 1000

    def load(self, requests, seconds=SECONDS, settle=True, connections=CONNECTIONS):
        """Send these requests round and round, going on from where the last such call stopped."""
        script, key = self.folder / "requests.bin", (requests[0].path, len(requests))
        with script.open("wb") as file:
            for request in requests:
                whole = request.on_the_wire
                file.write(b"%d\n%b" % (len(whole), whole))
        wrk = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s"]
        replay = [
            f"-s{HERE / 'replay.lua'}",
            self.url,
            "--",
            script,
            str(self._sent[key]),
            str(uuid4()),
        ]
        command = [*_pinned(LOAD_CORE), *wrk, *replay]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        self._sent[key], done, failed, micros, p99 = map(int, output.splitlines()[-1].split())
        if settle:
            self._wait_until_idle()
        return Load((done - failed) / micros * 1e6, p99 / 1000, done - failed, failed)

    def _wait_until_idle(self):
        """Requests that wrk left behind must not run into the next measurement."""
        for _ in range(100):
            before = self.cpu_seconds
            time.sleep(0.1)
            if self.cpu_seconds - before < 0.015:
                return

    @property
    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def own_megabytes(self):
        """Resident memory of the server, without its workers."""
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    @property
    def megabytes(self):
        """Resident memory of the server and of every process that it has started."""
        server, total = psutil.Process(self.process.pid), 0
        for process in server, *server.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 2**20


def _pinned(core):
    return ["taskset", "-c", str(core)]


@contextmanager
def _serving(*arguments, python=sys.executable, caps=(), both_cores=False, **settings):
    with TemporaryDirectory(prefix="hexmarch-bench-") as folder:
        port = free_port()
        command = [
            "prlimit",
            *caps,
            *_pinned(f"{SERVER_CORE},{LOAD_CORE}" if both_cores else SERVER_CORE),
            python,
            "-m",
            *arguments,
            f"--port={port}",
        ]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("HEXMARCH_")}
        environment["HEXMARCH_DATABASE_URL"] = f"sqlite:///{folder}/hexmarch.db"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, cwd=folder, env=environment | settings, **quiet)
        try:
            service = Service(process, port, Path(folder))
            for _ in range(600):
                try:
                    service.client.get("/health")
                    break
                except httpx.TransportError:
                    assert process.poll() is None, f"The server did not start: {command}"
                    time.sleep(0.1)
            yield service
        finally:
            process.terminate()
            process.wait()


def hexmarch(*options, **settings):
    return _serving("hexmarch", "serve", *options, **settings)


def release(*options, **settings):
    """The server of the checkout that `RELEASE` names, or None if it names none."""
    if not RELEASE:
        return nullcontext()
    python = Path(RELEASE).absolute() / ".venv" / "bin" / "python"
    return _serving("hexmarch", "serve", *options, python=python, **settings)


def baseline():
    return _serving("uvicorn", f"--app-dir={HERE}", "plain_service:app", "--no-access-log")


@contextmanager
def postgresql():
    """A throwaway cluster on the servers' core."""
    with Cluster() as cluster:
        postmaster = psutil.Process(
            int((cluster.folder / "data/postmaster.pid").read_text().split()[0])
        )
        for process in postmaster, *postmaster.children():
            with suppress(psutil.NoSuchProcess):
                process.cpu_affinity([SERVER_CORE])
        yield cluster


def load_together(requests_by_service):
    """Load these services at once, with the usual connections shared out among them."""
    each = CONNECTIONS // len(requests_by_service)
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(it.load, r, connections=each) for it, r in requests_by_service.items()]
    rates, p99s, done, failed = zip(*(astuple(run.result()) for run in runs), strict=True)
    return Load(sum(rates), max(p99s), sum(done), sum(failed))


def interleaved(measures):
    """Take each measure in turn, round after round, and give each one's median."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(ROUNDS)]
    return {
        name: Load(
            *(median_low(getattr(r[name], field) for r in rounds) for field in Load.__match_args__)
        )
        for name in measures
    }


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
