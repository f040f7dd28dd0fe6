"""On a real disk that is full, a failure takes back what it wrote, and there is room to delete."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from math import ceil
from pathlib import Path

import pytest

from hexmarch.atlas.grid import hex_id
from hexmarch.store.db.disk import RESERVE_BYTES
from tests.support.faults import eventually
from tests.support.parties import Expedition, usual_session
from tests.support.servers import Server

pytestmark = [pytest.mark.sqlite, pytest.mark.slow]
MEGABYTE = 2**20
FIXTURE = Path(__file__).parent.parent / "fixtures/format-2/hexmarch.db"


class SmallDisk:
    """A file system in memory, which only the commands that begin with `enter` can see."""

    def __init__(self, folder, holder):
        self.url = f"sqlite:///{folder}/hexmarch.db"
        self.folder, self.files = folder, Path(f"/proc/{holder.pid}/root{folder}")
        self.enter = ["nsenter", f"--target={holder.pid}", "-U", "-m", "--preserve-credentials"]

    @property
    def free(self):
        return shutil.disk_usage(self.files).free

    def leave_free(self, size):
        """As another program would, by filling the rest."""
        (self.files / "other").unlink(missing_ok=True)
        with suppress(OSError):
            (self.files / "other").write_bytes(bytes(max(self.free - size, 0)))

    def server(self, **environment):
        server = Server(self.folder.parent, self.url, **environment)
        server.command[:0] = self.enter
        return server

    def run(self, *arguments):
        command = [*self.enter, sys.executable, "-m", "hexmarch", *map(str, arguments)]
        environment = os.environ | {"HEXMARCH_DATABASE_URL": self.url}
        return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    if not shutil.which("unshare"):
        pytest.skip("needs Linux's namespaces")
    command = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=100m no "$0" && echo && cat']
    with subprocess.Popen([*command, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as it:
        if not it.stdout.readline():
            pytest.skip("may not mount a file system of its own")
        yield SmallDisk(folder, it)


def session_of(megabytes):
    """Its map is stored whole and in tiles, so it takes about twice this."""
    wordy = {"terrain": "meadow", "notes": "x" * 1000}
    hexes = {hex_id(n // 50, n % 50): wordy for n in range(1000 * megabytes)}
    return usual_session(map={"default_terrain": "meadow", "hexes": hexes})


def lacking(reply):
    assert (reply.status_code, reply.json()["code"]) == (503, "database_unavailable")
    return int(re.search(r"disk is full. Free (\d+) MB", reply.json()["detail"])[1]) * MEGABYTE


def test_a_session_with_no_room_writes_nothing_and_says_how_much_would_do(disk):
    with disk.server() as server:
        party = Expedition(server.api)
        disk.leave_free(8 * MEGABYTE)
        size = (disk.files / "hexmarch.db").stat().st_size
        more = lacking(server.api.post("/sessions", json=session_of(8)))
        assert (disk.files / "hexmarch.db").stat().st_size < size + MEGABYTE
        assert server.api.get("/health").status_code == 200
        party.do("end-day")
        disk.leave_free(disk.free + more)
        assert server.api.post("/sessions", json=session_of(8)).status_code == 201


@pytest.mark.parametrize("restarts", [False, True], ids=["running", "restarted"])
def test_a_disk_that_others_have_filled_has_room_to_delete_and_then_to_play(disk, restarts):
    with disk.server() as server:
        large, party = Expedition(server.api, **session_of(4)), Expedition(server.api)
        if restarts:
            server.stop()
        disk.leave_free(0)
        if restarts:
            server.start()
        days = 0
        while (reply := party.send("rest", days=10, stop_for=[])).is_success:
            days += 10
        assert lacking(reply) and lacking(server.api.get("/health"))
        assert party.view["day"] == 1 + days
        assert server.api.delete(large.url, headers=large.referee).status_code == 204
        assert server.api.get("/health").status_code == 200
        for _ in range(20):
            party.do("rest", days=10, stop_for=[])


def test_a_reserve_that_was_made_for_a_long_log_is_given_back(tmp_path):
    (reserve := tmp_path / "hexmarch.db-reserve").write_bytes(bytes(10 * RESERVE_BYTES))
    with Server(tmp_path):
        assert RESERVE_BYTES <= reserve.stat().st_size < 2 * RESERVE_BYTES


def test_a_body_with_no_room_says_how_much_it_needs_and_leaves_no_file(disk):
    with disk.server(TMPDIR=str(disk.folder)) as server:
        assert server.api.post("/sessions", json=session_of(1)).status_code == 201
        eventually(lambda: not list(disk.files.glob("hexmarch-spool-*")))
        disk.leave_free(MEGABYTE)
        refused = server.api.post("/sessions", json=session_of(4))
        assert refused.status_code == 503
        assert f"at least {ceil(len(refused.request.content) / MEGABYTE)} MB" in refused.text
        eventually(lambda: not list(disk.files.glob("hexmarch-spool-*")))


@pytest.mark.parametrize("room", [0.5, 1.2], ids=["for no copy", "for the copy alone"])
def test_an_upgrade_with_no_room_leaves_no_backup_and_says_how_much_would_do(disk, room):
    shutil.copy(FIXTURE, disk.files)
    disk.leave_free(int(room * FIXTURE.stat().st_size))
    for _ in range(2):
        refused = disk.run("sessions")
        assert refused.returncode == 1
        assert not list(disk.files.glob("hexmarch.db.*"))
    disk.leave_free(int(re.search(r"need up to (\d+) MB", refused.stderr)[1]) * MEGABYTE)
    assert disk.run("sessions").returncode == 0
    assert [it.suffix for it in disk.files.glob("hexmarch.db.*")] == [".bak"]


def test_a_backup_or_an_export_with_no_room_leaves_no_file(disk):
    with disk.server() as server:
        id = Expedition(server.api, **session_of(4)).id
    disk.leave_free(3 * MEGABYTE)
    for command in ["backup"], ["export", id]:
        refused = disk.run(*command, disk.folder / "copy")
        assert re.search(r"no room for .*copy, which needs \d+ MB", refused.stderr)
        assert not list(disk.files.glob("copy*"))
