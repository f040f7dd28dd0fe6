"""Stateless calls, batches and durable commands under load, and the memory that is left."""

from dataclasses import replace
from functools import partial

from benchmarks import inputs
from benchmarks.rig import (
    baseline,
    hexmarch,
    interleaved,
    load_together,
    postgresql,
    release,
    table,
)

_BATCH = 100


def stateless():
    with baseline() as plain, hexmarch() as ours, release() as theirs:
        measures = {"baseline /lost-check": partial(plain.load, inputs.BASELINE_QUESTION)}
        for path in inputs.COMMONEST:
            measures[path] = partial(ours.load, questions := inputs.questions(path))
            if theirs:
                measures[f"{path}, on the release"] = partial(theirs.load, questions)
        for name, paths in ("/lost-check", ["/lost-check"]), ("all three", inputs.COMMONEST):
            batches = [inputs.batch(_BATCH, paths) for _ in range(20)]
            for batch in batches:
                ours.send(batch)
            measures[f"/batch of {_BATCH}, {name}"] = partial(ours.load, batches)
        loads = interleaved(measures)
    base = loads["baseline /lost-check"].rate
    rows = []
    for name, load in loads.items():
        rate = load.rate * (_BATCH if name.startswith("/batch") else 1)
        rows.append(
            [name, f"{rate:,.0f}", f"{rate / base:.1f}x", f"{load.p99_ms:.1f}", load.failed]
        )
    table("Stateless calls", ["Call", "Resolutions a second", "Ratio", "p99 ms", "Failed"], rows)


def _keyed(requests):
    return [replace(request, keyed=True) for request in requests]


def _table_of_commands(title, loads):
    """Ratios are to the first."""
    base = next(iter(loads.values())).rate
    rows = [
        [name, f"{it.rate:,.0f}", f"{it.rate / base:.1f}x", f"{it.p99_ms:.0f}", it.failed]
        for name, it in loads.items()
    ]
    table(title, ["Command", "A second", "Ratio", "p99 ms", "Failed"], rows)


def commands():
    with baseline() as plain, hexmarch() as ours, release() as theirs:
        measures = {"baseline move": partial(plain.load, inputs.baseline_moves(plain))}
        for service, whose in (ours, ""), (theirs, ", on the release"):
            if service:
                days = inputs.days_of_travel(inputs.parties(service))
                measures[f"moves and day ends{whose}"] = partial(service.load, days)
                measures[f"each with an `Idempotency-Key`{whose}"] = partial(
                    service.load, _keyed(days)
                )
        loads = interleaved(measures)
        sizes = {"baseline": plain.megabytes, "Hexmarch": ours.own_megabytes}
        sizes["with its warm worker"] = ours.megabytes
    _table_of_commands("Durable commands over 200 parties", loads)
    rows = [[name, f"{mb:.0f}", f"{mb / sizes['baseline']:.2f}x"] for name, mb in sizes.items()]
    table("Memory afterwards", ["Server", "MB resident", "Ratio"], rows)


def rulesets():
    """The same calls in each game. A day is two moves, which every game has the points for."""
    with hexmarch() as ours:
        ids = [it["id"] for it in ours.client.get("/rulesets").json()["rulesets"]]
        measures = {}
        for id in ids:
            for path in inputs.COMMONEST:
                measures[id, path] = partial(ours.load, inputs.plain_questions(path, id))
            days = inputs.days_of_travel(inputs.parties(ours, 100, ruleset=id), ways=("n", "ne"))
            measures[id, "Commands"] = partial(ours.load, days)
        loads = interleaved(measures)
    calls = *inputs.COMMONEST, "Commands"
    rows = [
        [
            f"`{id}`",
            *(f"{loads[ids[0], it].rate / loads[id, it].rate:.2f}x" for it in calls),
            sum(loads[id, it].failed for it in calls),
        ]
        for id in ids
    ]
    table(f"The cost of each game, against `{ids[0]}`", ["Ruleset", *calls, "Failed"], rows)


def postgres():
    """The database shares the servers' core, as SQLite does. Two servers halve the parties."""
    with (
        postgresql() as cluster,
        baseline() as plain,
        hexmarch() as sqlite,
        hexmarch(HEXMARCH_DATABASE_URL=cluster.url) as one,
        hexmarch(HEXMARCH_DATABASE_URL=cluster.url) as other,
    ):
        days = inputs.days_of_travel(inputs.parties(one))
        halves = {it: inputs.days_of_travel(inputs.parties(it, 100)) for it in (one, other)}
        loads = interleaved(
            {
                "baseline move": partial(plain.load, inputs.baseline_moves(plain)),
                "SQLite": partial(sqlite.load, inputs.days_of_travel(inputs.parties(sqlite))),
                "PostgreSQL, one server": partial(one.load, days),
                "each with an `Idempotency-Key`": partial(one.load, _keyed(days)),
                "PostgreSQL, two servers": partial(load_together, halves),
            }
        )
    _table_of_commands("Durable commands on PostgreSQL", loads)


def memory():
    rows, done = [], 0
    with hexmarch() as ours:
        days = inputs.days_of_travel(inputs.parties(ours))
        for mark in 20_000, 100_000, 200_000:
            for _ in range(200):
                if done < mark:
                    done += ours.load(days).done
            stored = sum(file.stat().st_size for file in ours.folder.glob("hexmarch.db*"))
            rows.append([f"{done:,}", f"{ours.own_megabytes:.1f}", f"{stored / done:,.0f}"])
    table("Memory and storage", ["Commands", "MB resident", "Bytes stored a command"], rows)
