"""Routes on random 200 x 200 maps: the search against networkx's, and a session's over HTTP.

The searches are timed in CPU time with each side prepared: networkx with its graph built, and the
Wayfinder with the map indexed. Preparing is timed apart.
"""

import gc
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from statistics import median
from time import process_time
from typing import Any

import networkx as nx

from benchmarks import inputs, rig
from benchmarks.pictures import COMPARED, compared
from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.grid import col_row, hex_id, neighbours, to_axial
from hexmarch.atlas.maps import Map
from hexmarch.rules.rulebook import Rulebook
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.party import Conveyance
from hexmarch.travel.wayfinding import Wayfinder

SIDE = 200
MAPS = 2
RANDOM_JOURNEYS = 10
"""On each map, as well as one from corner to corner."""
TERRAINS = ("meadow", "hills", "bog", "tangled_forest", "swamp", "craggy_forest")
_FAR = ("190.190", "185.170", "170.195", "195.150", "160.180")


def _graph(rules: Ruleset, map: Map) -> nx.DiGraph:
    graph = nx.DiGraph()
    for end, hex in map.hexes.items():
        cost = rules.ground(hex.terrain or "").cost
        starts = (start for start in neighbours(map.layout, end) if start in map.hexes)
        graph.add_weighted_edges_from((start, end, cost) for start in starts)
    return graph


def _wayfinder(rules: Ruleset, atlas: Atlas, start: str, goal: str) -> list[str]:
    wayfinder, path = Wayfinder(rules, atlas, Conveyance(), start, goal), [start]
    while path[-1] != goal:
        path.append(wayfinder.next_hex(path[-1]))
    return path


def _rivals(graph: nx.DiGraph, map: Map) -> dict[str, Callable[[str, str], list[str]]]:
    axial = {id: to_axial(map.layout, *col_row(id)) for id in map.hexes}

    def guess(one: str, other: str) -> int:
        """Two points a step, the least that any of these terrains costs."""
        (q1, r1), (q2, r2) = axial[one], axial[other]
        return abs(q1 - q2) + abs(r1 - r2) + abs(q1 + r1 - q2 - r2)

    return {
        "networkx, Dijkstra": partial(nx.dijkstra_path, graph),
        "networkx, bidirectional": partial(nx.shortest_path, graph, weight="weight"),
        "networkx, A* with a heuristic supplied": partial(nx.astar_path, graph, heuristic=guess),
    }


def searches() -> None:
    rules, random = Rulebook(None).resolve("dolmenwood"), inputs.RANDOM
    seconds: dict[str, float] = Counter()

    def timed(name: str, job: Callable[..., Any], *arguments: Any) -> Any:
        started = process_time()
        result = job(*arguments)
        seconds[name] += process_time() - started
        return result

    ids = [hex_id(col, row) for col in range(SIDE) for row in range(SIDE)]
    for _ in range(MAPS):
        map = Map.model_validate(inputs.random_map(SIDE, TERRAINS))
        graph, atlas = timed("graph", _graph, rules, map), Atlas(map)
        timed("terrain_index", atlas.terrain_index)
        finders = {"Hexmarch": partial(_wayfinder, rules, atlas), **_rivals(graph, map)}
        # Neither side should pay for the collector's walks through the other's data.
        gc.collect()
        gc.freeze()
        for ends in [[ids[0], ids[-1]], *(random.sample(ids, 2) for _ in range(RANDOM_JOURNEYS))]:
            paths = [timed(name, find, *ends) for name, find in finders.items()]
            costs = {sum(graph.edges[step]["weight"] for step in pairwise(p)) for p in paths}
            if len(costs) != 1:
                raise RuntimeError(f"The routes between {ends} differ in cost: {costs}.")
        gc.unfreeze()

    ms = {name: 1000 * seconds[name] / (MAPS * (RANDOM_JOURNEYS + 1)) for name in finders}
    graph_ms, index_ms = (1000 * seconds[name] / MAPS for name in ("graph", "terrain_index"))
    rig.table(
        f"Searches, after {index_ms:.0f} ms for an index and {graph_ms:.0f} ms for a graph",
        ["Search", "ms a route", "Ratio"],
        [[name, f"{time:.1f}", f"{time / ms['Hexmarch']:.1f}x"] for name, time in ms.items()],
    )


def _with_roads(map: dict[str, Any]) -> dict[str, Any]:
    """Forty, which wander."""
    roads = []
    for start in inputs.RANDOM.sample(list(map["hexes"]), 40):
        hexes, face = [start], inputs.RANDOM.randrange(6)
        while len(hexes) < 2 or (len(hexes) < 50 and hexes[-1] in map["hexes"]):
            face += inputs.RANDOM.choice((-1, 0, 0, 0, 1))
            hexes.append(neighbours("even_q", hexes[-1])[face % 6])
        roads.append({"kind": inputs.RANDOM.choice(("road", "track")), "hexes": hexes})
    return map | {"routes": roads}


def in_sessions() -> None:
    """Each goal is asked for once. The first route is that of a worker which lacks the map."""
    maps = {
        "Mixed country": inputs.random_map(SIDE),
        "Hard country, with roads": _with_roads(inputs.random_map(SIDE, TERRAINS)),
    }
    rows = []
    with rig.hexmarch() as ours, rig.release() as theirs:
        services = [it for it in (ours, theirs) if it]
        for name, map in maps.items():
            first, later, rules = ([[] for _ in services] for _ in range(3))
            for _ in range(rig.ROUNDS):
                paths = []
                for side, service in enumerate(services):
                    session = inputs.Session(service, map=map, start="0505")
                    replies = [service.send(session.post("route", {"goal": it})) for it in _FAR]
                    ms = [1000 * reply.elapsed.total_seconds() for reply in replies]
                    first[side].append(ms[0])
                    later[side] += ms[1:]
                    paths.append([reply.json()["path"] for reply in replies])
                    for ruleset in inputs.RULESETS * 2:
                        put = session.post("ruleset", {"ruleset": ruleset}, "PUT")
                        rules[side].append(service.milliseconds(put))
                if paths[0] != paths[-1]:
                    raise RuntimeError("The two servers' routes differ.")
            works = {"the first far route": first, "later ones": later, "PUT ruleset": rules}
            for work, times in works.items():
                rows.append([f"{name}: {work}", *compared(*[median(it) for it in times])])
    rig.table("In a session on 40,000 hexes, over HTTP", ["Work", *COMPARED], rows)


if __name__ == "__main__":
    searches()
    in_sessions()
