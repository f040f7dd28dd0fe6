"""What one caller can do to a server within its limits.

Each is a generator: it prepares, yields, then makes a nuisance of itself and returns its statuses.
"""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import cycle

from benchmarks import inputs
from benchmarks.inputs import Session
from benchmarks.rig import Request
from hexmarch.atlas.grid import hex_id, neighbours

STRANGER = "203.0.113.7"
"""An address kept for documentation. It is only ever named in a header."""
_HEAVY_TABLES = [
    {"name": "Sky", "use": "weather", "rows": [{"text": "[[B]]" * 999}]},
    {"name": "Met", "use": "encounter", "rows": [{"text": "[[B]]" * 999}]},
    {"name": "B", "rows": [{}] * 10_000},
]


def _encoded(body):
    return json.dumps(body, separators=(",", ":")).encode()


def _together(service, requests):
    with ThreadPoolExecutor(len(requests)) as threads:
        return [reply.status_code for reply in threads.map(service.attempt, requests)]


def _connect(stack, service, first_bytes=b""):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", service.port), 5))
    with suppress(OSError):
        connection.sendall(first_bytes)
    return connection


def large_map():
    """40,000 hexes, and roads of 10,000 stretches."""
    roads = [
        {"kind": "road", "hexes": [hex_id(col, row) for row in range(200)]}
        for col in range(0, 200, 4)
    ]
    return inputs.random_map(200, ["meadow", "hills", "bog"]) | {"routes": roads}


def island_raft(service):
    island = {id: {"terrain": "meadow"} for id in ("5050", *neighbours("even_q", "5050"))}
    map = {"default_terrain": "water", "hexes": island}
    raft = Session(service, map=map, party=inputs.party(vehicle="raft"))
    yield
    return [service.attempt(raft.post("travel", {"goal": "6060"})).status_code for _ in range(2)]


def far_travels(service):
    land = large_map()
    parties = [Session(service, map=land, start="0101") for _ in range(8)]
    orders = {"goal": "198.198", "stop_for": [], "max_days": 365}
    yield
    return _together(service, [it.post("travel", orders) for it in parties])


def rest_on_heavy_tables(service):
    parties = [Session(service, tables=_HEAVY_TABLES) for _ in range(4)]
    yield
    return _together(service, [it.post("rest", {"days": 14, "stop_for": []}) for it in parties])


def encounter_on_heavy_tables(service):
    ask = {"terrain": "forest", "ruleset": "dungeon_hours", "force": True, "tables": _HEAVY_TABLES}
    yield
    return _together(service, [Request("/encounter", _encoded(ask), address=STRANGER)] * 8)


def _flood(service, request):
    yield
    load = service.load([request], seconds=10, settle=False)
    return [200] * load.done + [429] * load.failed


def exhaustion_flood(service):
    days = _encoded({"days": ["travel"] * 3650})
    return _flood(service, Request("/exhaustion", days, address=STRANGER))


def openapi_flood(service):
    return _flood(service, Request("/openapi.json", method="GET", address=STRANGER))


def abandoned_forecasts(service):
    ask = {"map": {"default_terrain": "bog"}, "party": inputs.party(), "start": "5060"}
    request = Request("/forecast", ask | {"goal": "5040", "trials": 10_000}, address=STRANGER)
    yield
    with ExitStack() as stack:
        for _ in range(16):
            _connect(stack, service, request.on_the_wire)
        time.sleep(4)
    time.sleep(3)
    return []


def several_kinds_of_long_job(service):
    ask = {"map": {"default_terrain": "bog"}, "party": inputs.party(), "start": "5060"}
    forecast = Request("/forecast", ask | {"goal": "5040", "trials": 3000}, address=STRANGER)
    land = {"map": large_map(), "start": "0101", "goal": "198.198"}
    route = Request("/route", _encoded(ask | land), address=STRANGER)
    key = Request("/maps/import", b"0101 bog\n" * 400_000, address=STRANGER)
    yield
    return _together(service, [forecast, route, key] * 3)


def huge_tables(service):
    parties = [Session(service) for _ in range(3)]
    empty, wrong = (
        _encoded({"tables": [{"name": str(n), "rows": [row] * 10_000} for n in range(49)]})
        for row in ({}, 0)
    )
    yield
    requests = [it.post("tables", body, "PUT") for it in parties for body in (empty, wrong)]
    return _together(service, requests) + _together(service, [it.post("end-day") for it in parties])


def unfinished_bodies(service):
    head = b"POST /encounter HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    megabyte = b"100000\r\n" + b" " * 2**20 + b"\r\n"
    yield
    with ExitStack() as stack:
        for _ in range(100):
            _connect(stack, service, head + megabyte * 7)
        time.sleep(3)
    return []


def silent_connections(service):
    yield
    with ExitStack() as stack:
        for _ in range(1100):
            _connect(stack, service)
        time.sleep(4)
    return []


def many_large_maps(service):
    body = _encoded({"party": inputs.party(100), "map": large_map(), "start": "100.100"})
    yield
    made = [service.send(Request("/sessions", body)).json() for _ in range(30)]
    orders = [
        Request(f"/sessions/{it['id']}/move", {"direction": way}, it["referee_token"])
        for way in ("n", "ne", "n")
        for it in made
    ]
    return [service.attempt(order).status_code for order in orders]


def batch_of_long_results(service):
    tables = [
        {"name": "A", "use": "encounter", "rows": [{"text": "[[B]]" * 50}]},
        {"name": "B", "rows": [{"text": "[[1d6]]" * 18}]},
    ]
    ask = {"terrain": "forest", "ruleset": "dungeon_hours", "force": True, "tables": tables}
    body = _encoded({"requests": [{"path": "/encounter", "body": ask}] * 1000})
    yield
    return _together(service, [Request("/batch", body, address=STRANGER)] * 2)


def large_import(service):
    party, export = Session(service), b""
    while len(export) < 54 * 2**20:
        service.load([party.post("end-day", {"stop_for": []})], seconds=1)
        export = service.send(party.get("/export")).content
    yield
    statuses = _together(service, [Request("/sessions/import", export), party.get("/export")])
    return [*statuses, service.attempt(replace(party.get(), method="DELETE")).status_code]


def unread_streams(service):
    party = Session(service)
    for _ in range(20):
        service.send(party.post("rest", {"days": 365, "stop_for": []}))
    yield
    with ExitStack() as stack:
        for _ in range(100):
            _connect(stack, service, party.get("/stream?markup=discord").on_the_wire)
        time.sleep(10)
    return []


def _scribbled_on(service):
    """A party whose players have filled their log with Markdown, and their token."""
    party = Session(service, players_may_order=True)
    token = service.send(party.post("tokens", {"role": "player"})).json()["token"]
    for number in range(290):
        note = {"hex": "5050", "note": f"{number} " + "*_" * 495}
        service.send(replace(party.post("player/notes", note), token=token))
    return party, token


def marked_up_notes(service):
    party, token = _scribbled_on(service)
    read = replace(party.get("/player/events?markup=discord"), token=token)
    yield
    load = service.load([read], seconds=10, settle=False)
    for _ in range(5):
        with ExitStack() as stack:
            for _ in range(100):
                _connect(stack, service, read.on_the_wire)
        time.sleep(0.5)
    return [200] * load.done + [503] * load.failed


def crowd_of_streams(service, at_once=32):
    party, token = _scribbled_on(service)
    stream = replace(party.get("/player/stream?markup=discord"), token=token)
    yield
    with ExitStack() as stack:
        statuses = []
        for opened in range(0, 2500, at_once):
            count = min(at_once, 2500 - opened)
            streams = [_connect(stack, service, stream.on_the_wire) for _ in range(count)]
            statuses += [_status(it) for it in streams]
        time.sleep(5)
        return statuses


def burst_of_streams(service):
    return (yield from crowd_of_streams(service, at_once=2500))


def _status(connection):
    """0 if the server has closed the connection to make room."""
    with suppress(OSError, ValueError):
        return int(connection.recv(12)[-3:])
    return 0


def road_edits(service):
    party = Session(service, map=large_map(), start="0101")
    kinds = cycle(["road", "track"])
    edits = [{"kind": next(kinds), "hexes": ["0101", "0102"]} for _ in range(20)]
    yield
    return [service.attempt(party.post("routes/lane", it, "PUT")).status_code for it in edits]


NUISANCES = {
    "A raft on an island is sent to sea": island_raft,
    "Eight far journeys at once": far_travels,
    "Rests with 999 nested rolls a day": rest_on_heavy_tables,
    "Those tables in `/encounter`": encounter_on_heavy_tables,
    "32 connections send `/exhaustion` for 3,650 days": exhaustion_flood,
    "32 connections fetch `/openapi.json`": openapi_flood,
    "16 forecasts, then hanging up": abandoned_forecasts,
    "Forecasts, routes and imports at once": several_kinds_of_long_job,
    "Tables of 490,000 rows, empty or wrong": huge_tables,
    "100 unfinished bodies of 7 MB": unfinished_bodies,
    "1,100 silent connections": silent_connections,
    "30 sessions on 40,000-hex maps, made and played": many_large_maps,
    "Batches of 1,000 long table rolls": batch_of_long_results,
    "A campaign of about 60 MB is imported, exported and deleted": large_import,
    "100 unread streams replay 20 years for Discord": unread_streams,
    "A player reads 290 notes for Discord on 32 connections, then hangs up on 500": marked_up_notes,
    "A player opens 2,500 streams, 32 at a time": crowd_of_streams,
    "The same, all in one burst of connections": burst_of_streams,
    "20 edits of a road on a large map": road_edits,
}
