"""Every operation once at a time, on a small input and a large one."""

import re
import time
from statistics import median

from benchmarks import inputs
from benchmarks.inputs import Session, party
from benchmarks.rig import Request, hexmarch, table

_OF_A_CAMPAIGN = "", "/events", "/export", "/map.png", "/player/map", "/player/map.png"
_TIMES = 5
_KEY = "benchmark-key"


def _stateless(large):
    many = 200 if large else 1
    house = {"ruleset": {"patch": {"terrains": {f"t{n}": {"class": "light"} for n in range(many)}}}}
    rules = house if large else {}
    rows = [{"text": f"[[1d6]] of kind {n}"} for n in range(10_000 if large else 6)]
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
    sheet = "\n".join(
        [f"d{len(rows)},Result", *(f"{n},{r['text']}" for n, r in enumerate(rows, 1))]
    )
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
        "/sleep-check": {"season": "summer"},
        "/sleep-check/odds": {"season": "summer"},
        "/weather": weather if large else {},
        "/batch": inputs.batch(1000 if large else 10).body,
        "/tables/roll": tables,
        "/tables/import": sheet.encode(),
        "/maps/import": key.encode(),
        "/route": journey,
        "/forecast": journey | {"trials": 100},
        "/sessions": {"party": party(), "map": land} | tables,
    }
    reads = "/rulesets", "/rulesets/dolmenwood", "/health", "/metrics", "/sessions"
    return [Request(path, body, _KEY) for path, body in bodies.items()] + [
        Request(path, None, _KEY, "GET") for path in reads
    ]


def _in_session(service, large):
    """The large one has 40,000 hexes and has been played for a year."""
    side = 200 if large else 10
    land = inputs.random_map(side, ["meadow", "hills", "bog"]) | {"default_terrain": "meadow"}
    new = {"map": land, "start": "0505", "party": party(100), "players_may_order": True}
    it = Session(service, _KEY, tables=[{"name": "Woods", "rows": [{"text": "Owls"}]}], **new)
    for goal in ["190.190", "0505"] * (5 if large else 0):
        service.send(it.post("travel", {"goal": goal, "stop_for": [], "max_days": 36}))
    service.send(it.post("adjust", {"reason": "Home", "position": "0505", "lost": False}))
    service.send(it.post("end-day", {"stop_for": []}))
    export = service.send(it.get("/export")).content
    campaign = f"/campaigns/{service.send(it.get()).json()['campaign']}"
    far = {"goal": "190.190" if large else "0909"}
    route = {"kind": "road", "hexes": ["0101", "0102"]}
    service.send(it.post("routes/old", route, "PUT"))
    commands = [
        *map(it.post, ["start-day", "search", "forced-march", "forage", "end-day"]),
        it.post("move", {"direction": "n"}),
        it.post("rest", {"days": 365 if large else 1, "stop_for": []}),
        it.post("spend", {"travel_points": 1}),
        it.post("roll", {"table": "Woods"}),
        *map(it.post, ["share", "resume", "player/search", "player/end-day"]),
        it.post("player/move", {"direction": "n"}),
        it.post("player/notes", {"hex": "0101", "note": "Geese"}),
        it.post("split", {"members": ["adventurer_1"]}),
        it.post("hexes/0101", {"name": "The Sump"}, "PATCH"),
        it.post("travel", far | {"stop_for": []}),
        it.post("party", {"rations": 5}, "PATCH"),
        it.post("adjust", {"reason": "Gift", "rations": 5}),
        it.post("reveal", {"hex": "0101"}),
        it.post("timers", {"name": "Curse", "days": 3}),
        it.post("schedule", {"days": 365 if large else 5}),
        it.post("hexes/0101", {"terrain": "bog"}, "PUT"),
        it.post("routes/new", route, "PUT"),
        it.post("routes/old", method="DELETE"),
        it.post("tables", {"tables": []}, "PUT"),
        it.post("ruleset", {"ruleset": "dungeon_hours"}, "PUT"),
    ]
    times = {}
    for request in commands:
        pairs = [
            [service.milliseconds(r) for r in (request, it.post("undo"))] for _ in range(_TIMES)
        ]
        times[_name(request, it)] = median(pair[0] for pair in pairs)
        if request.path.endswith("/travel"):
            times["POST …/undo"] = median(pair[1] for pair in pairs)
    reads = ["", "/options", "/map", "/hexes/0101", "/tables", "/ruleset", "/events", "/export"]
    reads += ["/player", "/player/map", "/player/events", "/player/route?goal=0505"]
    reads += ["/player/options", "/map.svg", "/map.png", "/player/map.svg", "/player/map.png"]
    others = [
        *map(it.get, reads),
        it.post("route", far),
        it.post("forecast", far | {"trials": 100}),
        it.post("tokens", {"role": "player"}),
        Request("/sessions/import", export, _KEY),
        *(Request(campaign + path, None, it.token, "GET") for path in _OF_A_CAMPAIGN),
        Request(f"{campaign}/sessions", {"party": party(), "start": "0505"}, it.token),
    ]
    times |= {_name(request, it): _time(service, request) for request in others}
    times["DELETE …"] = service.milliseconds(Request(it.path, None, it.token, "DELETE"))
    return times


def _name(request, session):
    path = re.sub("[0-9a-f]{16}", "…", request.path.replace(session.path, "…"))
    return f"{request.method} {path.partition('?')[0]}"


def _time(service, request):
    service.send(request)
    return median(service.milliseconds(request) for _ in range(_TIMES))


def endpoints():
    with hexmarch(HEXMARCH_API_KEYS=f"benchmark={_KEY}") as ours:
        cold = ours.milliseconds(Request("/encounter/schedule", {"terrain": "bog", "days": 1}))
        # A spare worker is still starting, on the same core.
        time.sleep(10)
        small, large = (
            {f"{r.method} {r.path}": _time(ours, r) for r in _stateless(size)}
            | _in_session(ours, size)
            for size in (False, True)
        )
    rows = [[f"`{name}`", f"{small[name]:,.1f}", f"{large[name]:,.1f}"] for name in small]
    rows.append(["The first long job, which starts a worker", f"{cold:,.1f}", ""])
    table("Every operation, one call at a time", ["Operation", "Small, ms", "Large, ms"], rows)
