"""A real `hexmarch serve` on a loopback port."""

import os
import signal
import socket
import subprocess
import sys
import time

import httpx

from tests.support.databases import new_database


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """It keeps its port and database when stopped and started again. `api` is a client for it."""

    def __init__(self, folder, database_url=None, workers=1, options=(), **environment):
        self.database_url = database_url or new_database(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.api = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("HEXMARCH_")}
        self.environment = inherited | {"HEXMARCH_DATABASE_URL": self.database_url} | environment
        self.command = [sys.executable, "-m", "hexmarch", "serve", f"--port={self.port}"]
        self.command += [f"--workers={workers}", *options]
        self.process = None

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log
            )

    def wait_until_ready(self):
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                if self.api.get("/health").status_code == 200:
                    return self
            except httpx.TransportError:
                pass
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def start(self):
        self.launch()
        return self.wait_until_ready()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.api.close()
