"""A throwaway PostgreSQL cluster on a free loopback port.

`python -m tests.support.postgres COMMAND...` runs a command with the tests pointed at one.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.faults import eventually
from tests.support.servers import free_port


def _pg_ctl():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if found := shutil.which("pg_ctl") or (debians and debians[-1]):
        return found
    raise RuntimeError("PostgreSQL is not installed: there is no pg_ctl.")


class Cluster:
    def __init__(self):
        self.port = free_port()
        self.url = f"postgresql://hexmarch@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None

    def _control(self, *arguments):
        command = [_pg_ctl(), "--silent", "--pgdata=data", "--log=log", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True)

    def start(self):
        where = f"-h 127.0.0.1 -p {self.port} -k ''"
        self._control("start", "-o", f"{where} -c max_connections=300")

    def stop(self):
        """As in a crash, so the next start has to recover."""
        if (self.folder / "data/postmaster.pid").exists():
            self._control("stop", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """Its processes stand still, while the kernel goes on accepting what is sent to them."""
        pid = (self.folder / "data/postmaster.pid").read_text().split()[0]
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
        self.folder = Path(tempfile.mkdtemp(prefix="hexmarch-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "-U hexmarch -A trust -E UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


@contextmanager
def pgbouncer(cluster):
    """The URL of a pooler in front of `cluster`, which shares connections between transactions."""
    port, folder = free_port(), cluster.folder
    (folder / "users.txt").write_text('"hexmarch" ""')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = trust\nauth_file = users.txt\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
    )
    command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "--quiet", "pgbouncer.ini"]
    with subprocess.Popen(command, cwd=folder, user=cluster.user) as process:
        try:
            eventually(lambda: _is_listening(port))
            yield f"postgresql://hexmarch@127.0.0.1:{port}/postgres"
        finally:
            process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    with Cluster() as cluster:
        pointed = os.environ | {"HEXMARCH_TEST_POSTGRES": cluster.url}
        sys.exit(subprocess.run(sys.argv[1:], env=pointed).returncode)
