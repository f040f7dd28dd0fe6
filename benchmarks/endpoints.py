"""Every operation once at a time, on a small input and a large one."""

import re
import time
from collections import defaultdict
from statistics import median

from benchmarks import inputs
from benchmarks.inputs import Session, party
from benchmarks.rig import Request, hexmarch, table
from hexmarch.atlas.grid import col_row

_TIMES = 5
_KEY = "benchmark-key"
_PICTURES = "/map.svg", "/map.png", "/player/map.svg", "/player/map.png"


class _Stopwatch:
    """Sends requests, and keeps their times under their operations in the OpenAPI spec."""

    def __init__(self, service):
        self.service, self.times = service, defaultdict(list)
        paths = service.client.get("/openapi.json").json()["paths"]
        self.operations = [f"{verb.upper()} {path}" for path in paths for verb in paths[path]]

    def _note(self, request, milliseconds):
        sent = f"{request.method} {request.path.partition('?')[0]}"
        (name,) = (it for it in self.operations if re.fullmatch(re.sub("{.*?}", "[^/]+", it), sent))
        self.times[name].append(milliseconds)

    def once(self, request):
        reply = self.service.send(request)
        self._note(request, reply.elapsed.total_seconds() * 1000)
        return reply

    def repeat(self, *requests, then=None):
        """Each of them several times. `then`, which is not timed, puts things back."""
        for request in requests:
            for _ in range(_TIMES):
                self.once(request)
                if then:
                    self.service.send(then)

    def make_and_delete(self, request):
        for _ in range(_TIMES):
            made = self.once(request).headers["location"]
            self.once(Request(made, None, _KEY, "DELETE"))

    def catch_up(self, path):
        """Follow the stream at `path` from its first event to its newest."""
        newest = self.service.send(_get(f"{path}/events?limit=1")).json()["last_event"]
        request = _get(f"{path}/stream")
        for _ in range(_TIMES):
            began = time.perf_counter()
            with self.service.client.stream("GET", request.path, headers=request.headers) as reply:
                assert f"id: {newest}" in reply.iter_lines()
            self._note(request, (time.perf_counter() - began) * 1000)


def _get(path):
    return Request(path, None, _KEY, "GET")


def _rows(large):
    return [{"text": f"[[1d6]] of kind {n}"} for n in range(10_000 if large else 6)]


def _sheet(rows):
    lines = (f"{n},{row['text']}" for n, row in enumerate(rows, 1))
    return "\n".join([f"d{len(rows)},Result", *lines]).encode()


def _stateless(watch, large):
    many, rows = 200 if large else 1, _rows(large)
    house = {"ruleset": {"patch": {"terrains": {f"t{n}": {"class": "light"} for n in range(many)}}}}
    rules = house if large else {}
    tables = {"tables": [{"name": "Woods", "rows": rows}]}
    weather = {"tables": [{"name": "Sky", "use": "weather", "rows": rows}]}
    land = inputs.random_map(200 if large else 10)
    journey = {
        "map": land,
        "party": party(),
        "start": "0000",
        "goal": "199.199" if large else "0909",
    }
    key = "\n".join(["Hex,Terrain", *(f"{id},{h['terrain']}" for id, h in land["hexes"].items())])
    forest = {"terrain": "forest", "ruleset": "dungeon_hours"}
    bodies = {
        "/travel-points": {"members": [{"speed": 30}] * many},
        "/hex-cost": {"terrain": "bog"} | rules,
        "/lost-check": {"terrain": "bog"} | rules,
        "/lost-check/odds": {"terrain": "bog", "pathfinder": True} | rules,
        "/encounter": {"terrain": "bog", "force": True} | tables,
        "/encounter/odds": forest if large else {"terrain": "bog"},
        "/encounter/schedule": {"terrain": "bog", "days": 365 if large else 5},
        "/exhaustion": {"days": ["travel"] * (3650 if large else 7)},
        "/push-mount": {"ruleset": "dungeon_hours", "mount": "light_horse", "pace": "hurried"},
        "/sleep-check": {"season": "summer"} | rules,
        "/sleep-check/odds": {"season": "summer"} | rules,
        "/weather": weather if large else {},
        "/batch": inputs.batch(1000 if large else 10).body,
        "/tables/roll": tables,
        "/tables/import": _sheet(rows),
        "/maps/import": key.encode(),
        "/maps/merge": {"map": land, "hexes": {id: {"name": id} for id in land["hexes"]}},
        "/maps/preview.svg": {"map": land},
        "/route": journey,
        "/forecast": journey | {"trials": 100},
        "/sessions": {"party": party(), "map": land} | tables,
        "/campaigns": {"map": land} | tables,
    }
    watch.repeat(*(Request(path, body, _KEY) for path, body in bodies.items()))
    watch.repeat(*map(_get, ["/rulesets", "/rulesets/dolmenwood", "/health", "/metrics"]))


def _session(service, large):
    """The large one has 40,000 hexes and has been played for a year."""
    side = 200 if large else 10
    land = inputs.random_map(side, ["meadow", "hills", "bog"]) | {"default_terrain": "meadow"}
    new = {"map": land, "start": "0505", "party": party(100), "players_may_order": True}
    it = Session(service, _KEY, **new)
    for goal in ["190.190", "0505"] * 5 if large else ["0909"]:
        journey = {"goal": goal, "stop_for": [], "max_days": 36, "guided_by": "guide"}
        service.send(it.post("travel", journey))
    service.send(it.post("adjust", {"reason": "Home", "position": "0505", "lost": False}))
    service.send(it.post("end-day", {"stop_for": []}))
    service.send(it.post("routes/old", {"kind": "road", "hexes": ["0101", "0102"]}, "PUT"))
    return it


def _commands(watch, it, large):
    far, undo = {"goal": "190.190" if large else "0909"}, it.post("undo")
    road = [f"01{row:02}" for row in range(1, 100 if large else 3)]
    orders = "search", "look", "forced-march", "forage", "end-day"
    watch.repeat(
        *map(it.post, ["start-day", "encounter", "share", "resume", *orders]),
        *(it.post(f"player/{order}") for order in orders),
        it.post("move", {"direction": "n"}),
        it.post("rest", {"days": 365 if large else 1, "stop_for": []}),
        it.post("spend", {"travel_points": 1}),
        it.post("player/move", {"direction": "n"}),
        it.post("player/travel", far),
        it.post("player/notes", {"hex": "0101", "note": "Geese"}),
        it.post("split", {"members": ["adventurer_1"]}),
        it.post("party", {"rations": 5}, "PATCH"),
        it.post("adjust", {"reason": "Gift", "rations": 5}),
        it.post("reveal", {"hex": "0101"}),
        it.post("timers", {"name": "Curse", "days": 3}),
        it.post("schedule", {"days": 365 if large else 5}),
        it.post("hexes/0101", {"name": "The Sump"}, "PATCH"),
        it.post("hexes/0101", {"terrain": "bog"}, "PUT"),
        it.post("map", {"hexes": {id: {"terrain": "swamp"} for id in road}}, "PATCH"),
        it.post("routes/new", {"kind": "road", "hexes": road}, "PUT"),
        it.post("routes/old", method="DELETE"),
        it.post("ruleset", {"ruleset": "dungeon_hours"}, "PUT"),
        then=undo,
    )
    for _ in range(_TIMES):
        watch.once(it.post("travel", far | {"stop_for": []}))
        watch.once(undo)
    half = watch.service.send(it.post("split", {"members": ["adventurer_1"]})).json()
    watch.repeat(it.post("merge", {"session": half["id"]}), then=undo)
    watch.repeat(Request(f"{it.path}/external-ref", {"external_ref": it.path}, _KEY, "PUT"))
    watch.repeat(it.post("route", far), it.post("forecast", far | {"trials": 100}))


def _reads(watch, it):
    reads = ["", "/options", "/map", "/hexes/0101", "/ruleset", "/events", "/export", *_PICTURES]
    reads += ["/player", "/player/map", "/player/events", "/player/options"]
    farthest = max(watch.service.send(it.get("/player/map")).json()["trail"], key=col_row)
    watch.repeat(*map(it.get, reads), it.get(f"/player/route?goal={farthest}"))
    watch.catch_up(it.path)
    watch.catch_up(f"{it.path}/player")
    export = watch.service.send(it.get("/export")).content
    watch.make_and_delete(Request("/sessions/import", export, _KEY))


def _campaign(watch, it, large):
    """Its common map holds all that the session has seen, and each new party takes a copy."""
    watch.service.send(it.post("share"))
    path = f"/campaigns/{watch.service.send(it.get()).json()['campaign']}"
    for _ in range(20 if large else _TIMES):
        watch.once(Request(f"{path}/sessions", {"party": party(), "start": "0505"}, _KEY))
    reads = "", "/events", "/export", "/player/map", *_PICTURES
    watch.repeat(*(_get(path + read) for read in reads), _get("/sessions"), _get("/campaigns"))
    watch.catch_up(path)
    export = watch.service.send(_get(f"{path}/export")).content
    watch.make_and_delete(Request("/campaigns/import", export, _KEY))
    for tokens in f"{it.path}/tokens", f"{path}/tokens":
        names = range(200 if large else _TIMES)
        for name in names:
            watch.once(Request(tokens, {"role": "referee", "name": str(name)}, _KEY))
        watch.repeat(_get(tokens))
        for name in names:
            watch.once(Request(f"{tokens}/{name}", None, _KEY, "DELETE"))


def _tables(watch, it, large):
    watch.repeat(it.post("tables/import", _sheet(_rows(large))))
    for n in range(_TIMES):
        tables = [{"name": "Woods", "rows": _rows(large)[n:]}]
        watch.once(it.post("tables", {"tables": tables}, "PUT"))
    watch.repeat(it.get("/tables"), it.get("/tables/usage"), it.post("roll", {"table": "Woods"}))
    watch.repeat(it.get("/accounts"))


def _time_everything(service, large):
    watch = _Stopwatch(service)
    _stateless(watch, large)
    it = _session(service, large)
    _reads(watch, it)
    _commands(watch, it, large)
    _campaign(watch, it, large)
    _tables(watch, it, large)
    untimed = [name for name in watch.operations if name not in watch.times]
    assert not untimed, f"The spec has operations that are not timed: {untimed}"
    return {name: median(watch.times[name]) for name in watch.operations}


def endpoints():
    with hexmarch(HEXMARCH_API_KEYS=f"benchmark={_KEY}") as ours:
        cold = ours.milliseconds(Request("/encounter/schedule", {"terrain": "bog", "days": 1}))
        small, large = (_time_everything(ours, large) for large in (False, True))
    rows = [[f"`{name}`", f"{small[name]:,.1f}", f"{large[name]:,.1f}"] for name in small]
    rows.append(["The first long job, which starts a worker", f"{cold:,.1f}", ""])
    table("Every operation, one call at a time", ["Operation", "Small, ms", "Large, ms"], rows)
