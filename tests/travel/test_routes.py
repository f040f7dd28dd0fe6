"""The Wayfinder, against networkx on a graph of every step that the rules allow."""

from itertools import pairwise
from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import limits
from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.grid import distance, hex_id, neighbours
from hexmarch.atlas.maps import Map
from hexmarch.errors import Refusal
from hexmarch.rules.rulebook import Rulebook
from hexmarch.travel import wayfinding
from hexmarch.travel.encounters import encounter_chance, is_due
from hexmarch.travel.navigation import base_chance
from hexmarch.travel.party import Conveyance
from hexmarch.travel.terrain import best_passage, from_the_water, ground_of
from hexmarch.travel.wayfinding import Wayfinder
from tests.support.maps import random_map
from tests.support.orders import LAYOUTS, RULESETS, one

RULEBOOK = Rulebook(None)
ON_FOOT, MOUNTED = Conveyance(), Conveyance(animals=True)
CART, BOAT = Conveyance(vehicle=True), Conveyance(boat=True)


def graph_of(rules, atlas, party, ids, goal=None):
    graph = nx.DiGraph()
    graph.add_nodes_from(ids)
    for start in ids:
        left = ground_of(rules, atlas.hex(start))
        for end in filter(graph.has_node, neighbours(atlas.layout, start)):
            if not (ground := ground_of(rules, atlas.hex(end))):
                continue
            afloat = bool(left and left.needs_boat)
            if afloat and party.boat:
                ground = from_the_water(ground, atlas.leaving(end))
            way = best_passage(rules, ground, party, atlas.between(start, end), afloat=afloat)
            dead_end = party.boat and not way.by_water and end != goal
            if not (way.barred or dead_end):
                cost = way.cost - way.surplus / rules.points.hex_miles
                meeting = encounter_chance(rules, ground, atlas.hex(end).population)
                checks = sum(is_due(rules, time, ground, 1) for time in rules.times)
                lost = base_chance(rules, ground, way.way, None)
                risk = checks * meeting.x / meeting.sides + (lost.x / lost.sides if lost else 0)
                graph.add_edge(start, end, cost=cost, risk=risk * cost)
    return graph


def follow(wayfinder, start, goal, credit=0, toward=None):
    path = [start]
    while path[-1] != goal:
        path.append(wayfinder.next_hex(path[-1], credit if len(path) == 1 else 0, toward))
        assert len(path) < 2000
    return path


def way(map, start, goal, party=ON_FOOT, safest=False, **credit):
    rules, atlas = RULEBOOK.resolve("dolmenwood"), Atlas(Map.model_validate(map))
    return follow(Wayfinder(rules, atlas, party, start, goal, safest), start, goal, **credit)


@pytest.fixture(params=[1, 12, 500], ids="index after {}".format)
def terrain_index(request, monkeypatch):
    """Small maps must meet the index too, at the start of a search and in the middle of one."""
    monkeypatch.setattr(wayfinding, "_SHORT_SEARCH", request.param)


@settings(max_examples=80)
@given(
    ruleset=RULESETS,
    layout=LAYOUTS,
    party=one(ON_FOOT, MOUNTED, CART, BOAT),
    aim=one("cost", "cost", "risk"),
    seed=st.integers(0, 10**6),
)
def test_the_way_from_anywhere_is_as_good_as_networkx_finds(
    terrain_index, ruleset, layout, party, aim, seed
):
    random, rules = Random(seed), RULEBOOK.resolve(ruleset)
    map = random_map(random, layout, range(-3, 6), watery=party.boat)
    atlas, ids = Atlas(Map.model_validate(map)), list(map["hexes"])
    goal, *starts = random.sample(ids, 9)
    graph = graph_of(rules, atlas, party, ids, goal)
    best = nx.single_source_dijkstra_path_length(graph.reverse(), goal, weight=aim)
    wayfinder = Wayfinder(rules, atlas, party, starts[0], goal, safest=aim == "risk")
    for start in starts:
        if start not in best:
            with pytest.raises(Refusal) as refused:
                wayfinder.next_hex(start)
            assert refused.value.code == "no_route"
            continue
        path = follow(wayfinder, start, goal)
        assert nx.path_weight(graph, path, aim) == pytest.approx(best[start])


@settings(max_examples=80)
@given(
    ruleset=RULESETS,
    layout=LAYOUTS,
    credit=st.integers(1, 6),
    tied=st.booleans(),
    seed=st.integers(0, 10**6),
)
def test_credit_in_hand_counts_toward_the_first_step(
    terrain_index, ruleset, layout, credit, tied, seed
):
    random, rules = Random(seed), RULEBOOK.resolve(ruleset)
    map = random_map(random, layout, range(9))
    atlas, ids = Atlas(Map.model_validate(map)), list(map["hexes"])
    graph = graph_of(rules, atlas, ON_FOOT, ids)
    goal, first, *_ = random.sample(ids, 2)
    wayfinder = Wayfinder(rules, atlas, ON_FOOT, first, goal)
    onward = nx.single_source_dijkstra_path_length(graph.reverse(), goal, weight="cost")
    for start in (id for id in [first, *random.sample(ids, 5)] if id in onward and id != goal):
        toward = random.choice(neighbours(layout, start)) if tied else None
        owed = {
            end: max(step["cost"] - credit * (toward in (None, end)), 0) + onward[end]
            for end, step in graph[start].items()
            if end in onward
        }
        assert owed[wayfinder.next_hex(start, credit, toward)] == min(owed.values())


@settings(max_examples=25)
@given(layout=LAYOUTS, default=one("meadow", "swamp"), seed=st.integers(0, 10**6))
def test_the_way_may_leave_the_listed_hexes_for_the_default_terrain(
    terrain_index, layout, default, seed
):
    random, rules = Random(seed), RULEBOOK.resolve("dolmenwood")
    map = random_map(random, layout, range(6)) | {"default_terrain": default}
    atlas = Atlas(Map.model_validate(map))
    around = [hex_id(col, row) for col in range(-4, 10) for row in range(-4, 10)]
    graph = graph_of(rules, atlas, ON_FOOT, around)
    start, goal = "-1.2", "0703"
    best = nx.dijkstra_path_length(graph, start, goal, weight="cost")
    assert nx.path_weight(graph, way(map, start, goal), "cost") == best


@pytest.mark.parametrize("safest", [False, True])
def test_a_far_goal_across_hard_country_is_found(safest):
    path = way({"default_terrain": "swamp"}, "-300.0", "300.200", safest=safest)
    assert len(path) - 1 == distance("even_q", "-300.0", "300.200")


def test_of_equal_ways_the_straight_one_is_taken():
    path = way({"default_terrain": "meadow"}, "0010", "2010")
    assert {id[2:] for id in path} <= {"09", "10", "11"}
    assert all(end in neighbours("even_q", start) for start, end in pairwise(path))


@pytest.mark.parametrize("hexes", [["0101", "0201", "0202"], ["0101", "0102", "0202"]])
def test_of_equal_ways_the_road_is_taken(hexes):
    map = {"default_terrain": "meadow", "routes": [{"kind": "road", "hexes": hexes}]}
    assert way(map, "0101", "0202") == hexes


def test_a_cart_keeps_to_the_long_road_that_walkers_cut_across():
    road = {"kind": "road", "hexes": ["0101", "0201", "0202", "0103"], "miles": [6, 12, 6]}
    map = {"default_terrain": "bog", "routes": [road]}
    assert way(map, "0101", "0103") == ["0101", "0102", "0103"]
    assert way(map, "0101", "0103", CART) == road["hexes"]


def test_the_safest_way_takes_the_longer_road():
    road = {"kind": "road", "hexes": ["0101", "0201", "0202", "0103"]}
    mists = {"0102": {"terrain": "meadow", "lost_chance": 3}}
    map = {"default_terrain": "meadow", "hexes": mists, "routes": [road]}
    assert way(map, "0101", "0103") == ["0101", "0102", "0103"]
    assert way(map, "0101", "0103", safest=True) == road["hexes"]


@pytest.mark.parametrize(("start", "goal"), [("0505", "0909"), ("0909", "0505")])
def test_the_search_of_an_endless_map_ends(monkeypatch, start, goal):
    monkeypatch.setattr(limits, "SEARCHED_HEXES", 2000)
    walls = {id: {"impassable": True} for id in neighbours("even_q", "0505")}
    walls = {id: hex | {"terrain": "mountains"} for id, hex in walls.items()}
    with pytest.raises(Refusal) as refused:
        way({"default_terrain": "meadow", "hexes": walls}, start, goal)
    assert refused.value.code == "no_route"


def test_the_way_stays_on_the_grid_at_its_edge():
    edge = limits.COORDINATE
    wall = {f"{edge}.1": {"terrain": "bog", "impassable": True}}
    path = way({"default_terrain": "meadow", "hexes": wall}, f"{edge}.0", f"{edge}.2")
    assert [id.partition(".")[0] for id in path[1:-1]] == [str(edge - 1)] * 2
