"""The Wayfinder against networkx, on random 200 x 200 maps.

networkx is timed with its graph already built, and building it is timed apart. The Wayfinder
starts from the map each time, so all of its work is counted. Times are CPU time.
"""

import gc
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random
from time import process_time
from typing import Any

import networkx as nx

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


def _graph(rules: Ruleset, map: Map) -> nx.DiGraph:
    graph = nx.DiGraph()
    for end, hex in map.hexes.items():
        cost = rules.ground(hex.terrain or "").cost
        starts = (start for start in neighbours(map.layout, end) if start in map.hexes)
        graph.add_weighted_edges_from((start, end, cost) for start in starts)
    return graph


def _wayfinder(rules: Ruleset, map: Map, start: str, goal: str) -> list[str]:
    wayfinder, path = Wayfinder(rules, Atlas(map), Conveyance(), start, goal), [start]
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
        "dijkstra": partial(nx.dijkstra_path, graph),
        "bidirectional": partial(nx.shortest_path, graph, weight="weight"),
        "astar": partial(nx.astar_path, graph, heuristic=guess),
    }


def run() -> dict[str, float]:
    rules, random = Rulebook(None).resolve("dolmenwood"), Random(1)
    seconds: dict[str, float] = Counter()

    def timed(name: str, job: Callable[..., Any], *arguments: Any) -> Any:
        started = process_time()
        result = job(*arguments)
        seconds[name] += process_time() - started
        return result

    ids = [hex_id(col, row) for col in range(SIDE) for row in range(SIDE)]
    for _ in range(MAPS):
        map = Map.model_validate(
            {"hexes": {id: {"terrain": random.choice(TERRAINS)} for id in ids}}
        )
        graph = timed("graph", _graph, rules, map)
        finders = {"wayfinder": partial(_wayfinder, rules, map), **_rivals(graph, map)}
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
    ours, building = ms.pop("wayfinder"), 1000 * seconds["graph"] / MAPS
    return {
        "wayfinder_ms": ours,
        **{f"networkx_{name}_ms": time for name, time in ms.items()},
        "networkx_graph_building_ms": building,
        **{f"times_faster_than_{name}": time / ours for name, time in ms.items()},
        "times_faster_than_best_with_building": (min(ms.values()) + building) / ours,
    }


if __name__ == "__main__":
    for name, figure in run().items():
        print(f"{name:40}{figure:8.1f}")
