"""A campaign that has been played for years: its picture, a deletion, and moving it."""

import os
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from statistics import median

import psutil

from benchmarks import inputs
from benchmarks.rig import Request, hexmarch, table

_WAYS = ["n", "ne", "se", "s", "sw", "nw"]
_OF_A_SESSION = "entry", "undo_step", "log_page"


def _play(service, parties, days):
    def one(party):
        for _ in range(days):
            service.attempt(party.post("move", {"direction": inputs.RANDOM.choice(_WAYS)}))
            service.attempt(party.post("end-day", {"stop_for": []}))

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(one, parties))


def _copy_parties(file, times):
    """Multiply the parties with their history in SQL, since to play them would take an hour."""
    with closing(sqlite3.connect(file)) as database, database:
        (made,) = database.execute("SELECT max(number) FROM session").fetchone()
        for copy in range(1, times):
            id = f"substr({{}}, 1, 14) || 'z{copy}'"
            own = f"SELECT id FROM session WHERE number <= {made}"
            changes = {it: {"session_id": id.format("session_id")} for it in _OF_A_SESSION}
            session = {"id": id.format("id"), "number": f"number + {copy * made}"}
            for name, changed in ({"session": session} | changes).items():
                columns = [it[1] for it in database.execute(f"PRAGMA table_info({name})")]
                values = ", ".join(changed.get(it, it) for it in columns)
                whose = f"{next(iter(changed))} IN ({own})"
                database.execute(f"INSERT INTO {name} SELECT {values} FROM {name} WHERE {whose}")
        database.execute("UPDATE campaign SET parties_made = ?", [times * made])


def _peak(measure, work):
    """The seconds that `work` takes, and the most that `measure` gives meanwhile."""
    began, most = time.perf_counter(), 0
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(work)
        while not job.done():
            most = max(most, measure())
            time.sleep(0.02)
    job.result()
    return f"{time.perf_counter() - began:.1f}", f"{most:.0f}"


def _download(service, request, file):
    stream = service.client.stream("GET", request.path, headers=request.headers)
    with stream as reply, file.open("wb") as out:
        out.writelines(reply.raise_for_status().iter_bytes())


def _export_by_command(service, id, file):
    url = {"HEXMARCH_DATABASE_URL": f"sqlite:///{service.folder}/hexmarch.db"}
    command = [sys.executable, "-m", "hexmarch", "export", "--campaign", id, file]
    process = psutil.Popen(command, env=os.environ | url, stdout=subprocess.DEVNULL)

    def megabytes():
        try:
            return process.memory_info().rss / 2**20
        except psutil.Error:
            return 0

    return _peak(megabytes, process.wait)


def growth():
    land = inputs.random_map(40, ["meadow", "farmland", "hills", "open_forest"])
    new = {"start": "2020", "party": inputs.party(40, rations=10**6)}
    with hexmarch() as ours:
        made = ours.send(
            Request("/campaigns", {"map": land | {"default_terrain": "meadow"}})
        ).json()
        parties = [inputs.Session(ours, campaign=made, **new) for _ in range(30)]
        whole = Request(f"/campaigns/{made['id']}", None, made["referee_token"], "GET")
        crop = replace(whole, path=f"{whole.path}/map.svg?radius=2")
        export, file = replace(whole, path=f"{whole.path}/export"), ours.folder / "export.json"

        def costs(name):
            idle = [inputs.Session(ours, campaign=made, **new) for _ in range(5)]
            deletions = [ours.milliseconds(replace(it.get(), method="DELETE")) for it in idle]
            pictures = [ours.milliseconds(crop) for _ in range(5)]
            return [name, f"{median(pictures):.0f}", f"{median(deletions):.1f}"]

        def moving(name, work):
            figures = _peak(lambda: ours.megabytes, work)
            return [name, *figures, f"{file.stat().st_size / 2**20:,.0f}"]

        _play(ours, parties, 70)
        calls = [costs("30 parties, 70 days")]
        _play(ours, parties, 660)
        calls.append(costs("30 parties, two years"))
        moves = [moving("30 parties: download", lambda: _download(ours, export, file))]
        restore, copies = Request("/campaigns/import", file.read_bytes()), []
        moves.append(moving("30 parties: restore", lambda: copies.append(ours.send(restore))))
        copy = copies[0].json()
        ours.send(Request(f"/campaigns/{copy['id']}", None, copy["referee_token"], "DELETE"))
        _copy_parties(ours.folder / "hexmarch.db", 10)
        calls.append(costs("300 parties, two years"))
        moves.append(moving("300 parties: download", lambda: _download(ours, export, file)))
        file.unlink()
        figures = _export_by_command(ours, made["id"], file)
        moves.append(["300 parties: `hexmarch export`", *figures, moves[-1][-1]])
    table("As it grows", ["Campaign", "A cropped picture, ms", "Deleting a party, ms"], calls)
    table("Moving two years of play", ["Work", "Seconds", "Peak MB", "MB of export"], moves)
