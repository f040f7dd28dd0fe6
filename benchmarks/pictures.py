"""Maps as PNG, and the first picture or forecast of a server that has no worker.

With `RELEASE` set, that checkout's server takes turns with this one's.
"""

import time
from dataclasses import replace
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import inputs, rig
from benchmarks.rig import Request
from tests.support.maps import random_map, random_route

COMPARED = ["ms", "The release's ms", "Ratio"]
_QUIET = {"weather": [3, 4], "lost": [6], "encounter": [6, 6]}
_VEER = _QUIET | {"lost": [1], "lost_consequence": [4, 4, 5]}
_SERVERS = [rig.hexmarch, rig.release] if rig.RELEASE else [rig.hexmarch]


def compared(ours, theirs=None):
    """Cells for `COMPARED`."""
    return [f"{ours:,.0f}", *([f"{theirs:,.0f}", f"{theirs / ours:.1f}x"] if theirs else ["", ""])]


def _maps():
    """Each with its start."""
    rough = random_map(inputs.RANDOM, "odd_r", range(1, 31))
    starts = inputs.RANDOM.sample(list(rough["hexes"]), 40)
    rough["routes"] = [random_route(inputs.RANDOM, "odd_r", start) for start in starts]
    rough["hexes"]["1515"] = {"terrain": "meadow"}
    return {
        "example": (inputs.EXAMPLE_MAP, "0505"),
        "rough": (rough, "1515"),
        "large": (inputs.random_map(200), "5050"),
    }


def _requests(service, maps):
    """The pictures and the forecasts to time, by name."""
    lost, rough, large = (inputs.Session(service, map=it, start=at) for it, at in maps.values())
    for command, body, dice in [
        ("move", {"path": ["0405", "0305", "0204"]}, _QUIET),
        ("end-day", {}, _QUIET),
        ("move", {"path": ["0203", "0202", "0201"]}, _VEER),
    ]:
        service.send(lost.post(command, body | {"entered_rolls": dice}))
    pictures = {
        "The example map, for the referee of a lost party": lost.get("/map.png"),
        "The same, for its players": lost.get("/player/map.png"),
        "The players' map on day 1": large.get("/player/map.png"),
        "900 hexes with 40 routes and many names": rough.get("/map.png"),
        "40,000 hexes, cropped": large.get("/map.png"),
    }
    journey = {"party": inputs.party(), "map": inputs.EXAMPLE_MAP, "start": "0505", "goal": "0902"}
    forecasts = {
        "A forecast on the example map": Request("/forecast", journey),
        "A forecast in a session on it": lost.post("forecast", {"goal": "0902"}),
        "A forecast in a session on 40,000 hexes": large.post("forecast", {"goal": "7070"}),
    }
    return pictures, forecasts


def _warm(maps):
    """No picture is kept from one call to the next, by either server."""
    rows = []
    with rig.hexmarch() as ours, rig.release() as theirs:
        asked = {service: _requests(service, maps)[0] for service in (ours, theirs) if service}
        for name in asked[ours]:
            sizes = [len(it.send(asked[it][name]).content) for it in asked]
            rounds = [[it.milliseconds(asked[it][name]) for it in asked] for _ in range(5)]
            share = f"{sizes[0] / sizes[1]:.0%}" if theirs else ""
            times = compared(*map(median, zip(*rounds, strict=True)))
            rows.append([name, *times, f"{sizes[0] / 1000:,.0f}", share])
    rig.table("A map as PNG", ["Picture", *COMPARED, "kB", "Of the release's"], rows)


def _cold(maps, title, after_a_look):
    """Each call is the first long job of a new server, whose session may have been read before."""
    with TemporaryDirectory(prefix="hexmarch-bench-") as folder:
        sides = []
        for number, server in enumerate(_SERVERS):
            start = partial(server, HEXMARCH_DATABASE_URL=f"sqlite:///{folder}/{number}.db")
            with start() as service:
                pictures, forecasts = _requests(service, maps)
            sides.append((start, pictures | forecasts))

        def first_call(start, requests, name):
            with start() as service:
                if after_a_look:
                    picture = next(iter(requests.values()))
                    service.send(replace(picture, path=picture.path.removesuffix("/map.png")))
                    time.sleep(3)
                return service.milliseconds(requests[name])

        rows = []
        for name in sides[0][1]:
            rounds = [
                [first_call(start, requests, name) for start, requests in sides]
                for _ in range(rig.ROUNDS)
            ]
            rows.append([name, *compared(*map(median, zip(*rounds, strict=True)))])
    rig.table(title, ["Job", *COMPARED], rows)


def pictures():
    maps = _maps()
    _warm(maps)
    _cold(maps, "The first long job, three seconds after a session is read", after_a_look=True)
    _cold(maps, "A long job as the very first call", after_a_look=False)
