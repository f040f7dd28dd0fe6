"""A throwaway PostgreSQL cluster on a free loopback port.

`python -m tests.support.postgres COMMAND...` runs a command with the tests pointed at one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.servers import free_port


def _pg_ctl():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if found := shutil.which("pg_ctl") or (debians and debians[-1]):
        return found
    raise RuntimeError("PostgreSQL is not installed: there is no pg_ctl.")


class Cluster:
    def __init__(self):
        self._port = free_port()
        self.url = f"postgresql://hexmarch@127.0.0.1:{self._port}/postgres"
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def _control(self, *arguments):
        command = [_pg_ctl(), "--silent", "--pgdata=data", "--log=log", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)

    def start(self):
        where = f"-h 127.0.0.1 -p {self._port} -k ''"
        self._control("start", "-o", f"{where} -c max_connections=300")

    def stop(self):
        """As in a crash, so the next start has to recover."""
        if (self._folder / "data/postmaster.pid").exists():
            self._control("stop", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """Its processes stand still, while the kernel goes on accepting what is sent to them."""
        pid = (self._folder / "data/postmaster.pid").read_text().split()[0]
        processes = [postmaster := psutil.Process(int(pid)), *postmaster.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="hexmarch-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._control("init", "-o", "-U hexmarch -A trust -E UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)


if __name__ == "__main__":
    with Cluster() as cluster:
        pointed = os.environ | {"HEXMARCH_TEST_POSTGRES": cluster.url}
        sys.exit(subprocess.run(sys.argv[1:], env=pointed).returncode)
