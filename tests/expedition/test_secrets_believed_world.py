"""Whatever lost players are given, a party on course is given too, in the world they believe in.

A party that fails its checks plays random orders. After each, that world is built afresh from all
that its players have seen, and a twin that is never lost plays the same order there.
"""

import json
from collections import Counter
from random import Random

import pytest

from hexmarch.atlas.grid import DIRECTIONS, hex_id, neighbours
from hexmarch.errors import Refusal
from hexmarch.expedition.model.views import players_chart
from hexmarch.expedition.procedures.march.journey import Journey
from hexmarch.expedition.procedures.march.ways import footing_of, step_to
from hexmarch.pictures.drawing import draw_svg
from hexmarch.pictures.sessions import players_sketch
from tests.support.believed import BelievedWorld, looks
from tests.support.core import Game
from tests.support.games import CAN_GET_LOST, EVENTFUL, at_some_pace, equipped, fitted, ruleset_for
from tests.support.maps import random_hex, random_route
from tests.support.parties import events, walkers
from tests.support.rules import CIRCLING, LEFT_45, LEFT_90, RIGHT_45, RIGHT_90, house

START, SPAN = "2020", range(13, 28)
PARTIES = [
    walkers(40, rations=6),
    walkers(25, rations=2, camp={"fuel": True, "cook": "ada", "entertainer": "ada"}),
    walkers(10),
    walkers(20, mount="light_horse"),
    walkers(30, vehicle="cart"),
    walkers(30, vehicle="cart"),
    walkers(30, vehicle="canoe"),
]


def random_world(random, layout, watery, sight):
    hexes = {hex_id(col, row): random_hex(random, watery) for col in SPAN for row in SPAN}
    # Where every hex differs, a party that can see would notice its first wrong step.
    plain = {"terrain": "water" if watery else "farmland"}
    hexes |= {id: dict(plain) for id in hexes if sight is not None and random.random() < 0.93}
    hexes[START] = {"terrain": "farmland", "settlement": random.random() < 0.5}
    for id, hex in hexes.items():
        hex["features"] = [it | {"name": f"{it['name']} {id}"} for it in hex.get("features", ())]
    starts = [START, START, *random.sample(list(hexes), 30)]
    return {
        "layout": layout,
        "hexes": hexes,
        "routes": [random_route(random, layout, it) for it in starts],
    }


def random_order(random, layout, chart, mapless):
    """Players mostly keep on, and follow the routes that their map shows."""
    here, trail = chart["position"], chart["trail"]
    faces = [n for n, id in enumerate(neighbours(layout, here)) if id not in trail] or range(6)
    exits = [
        DIRECTIONS[layout].index(it["direction"])
        for it in chart["hexes"].get(here, {}).get("exits", ())
    ]
    face = random.choice([*faces, *[it for it in exits if it in faces] * 3, random.randrange(6)])
    path = [here]
    for _ in range(random.randint(2, 4)):
        path.append(neighbours(layout, path[-1])[face])
    how = random.choice(
        [{}] * 8 + [{"route": "wild"}, {"reckless": True}, {"leave_behind": ["vehicle"]}]
    )
    if random.random() < (0.9 if mapless else 0.1):
        how = how | {"terrain": random.choice(["meadow", "meadow", "forest"])}
    goal = hex_id(random.choice(SPAN), random.choice(SPAN))
    return random.choice(
        [("move", {"direction": DIRECTIONS[layout][face]} | how)] * 7
        + [("move", {"path": path[1:]} | how), ("end-day", {})] * 3
        + [("travel", {"goal": goal, "max_days": 1})] * 2
        + [("search", {}), ("forced-march", {}), ("rest", {}), ("spend", {"travel_points": 1})]
        + [("forage", {"activity": "fish"}), ("start-day", {"pace": "hurried"})]
        + [("end-day", {"camp": {"firewood": ["ada"], "watches": ["ada"]}})]
        + [("party", {"take_up": ["vehicle"]})]
    )


def outcome(game, command, dice, body):
    try:
        return game.do(command, False, entered_rolls=dice, **body)
    except Refusal as refusal:
        return refusal


def told(outcome):
    if isinstance(outcome, Refusal):
        return outcome.code, outcome.detail
    return json.dumps([outcome["player"], outcome["referee"]["arrived"]])


def picture(game):
    chart = players_chart(game.world.atlas.layout, game.state.known, game.world.players)
    return draw_svg(players_sketch(game.world.rules, game.state.known, chart), 3)


@pytest.fixture
def turnings(monkeypatch):
    """Which way `travel` goes is the referee's order, so the twin is sent the same way."""
    chosen, choose = [], Journey._next_step

    def record_or_replay(journey, turn):
        if journey._how.modifier == -100:
            step = chosen.pop(0) if chosen else None
        else:
            try:
                chosen.append(step := choose(journey, turn))
            except Refusal as refusal:
                chosen.append(step := refusal)
        if isinstance(step, Refusal):
            raise step
        return step and step_to(turn, footing_of(turn), step.face, journey._options)

    monkeypatch.setattr(Journey, "_next_step", record_or_replay)
    return chosen


def hexes_ordered(layout, position, body):
    if "direction" in body:
        return [neighbours(layout, position)[DIRECTIONS[layout].index(body["direction"])]]
    return body.get("path", [])


def is_at_odds(lost, sought):
    """Whether the players' map has a hex that they sought: one walked, or unlike what is there."""
    truth, atlas = lost.state.truth, lost.world.atlas
    true = [atlas.hex(id) for id in (truth.position, *neighbours(atlas.layout, truth.position))]
    return any(
        seen["visited"] or any(getattr(it, k) != v for it in true for k, v in looks(seen).items())
        for id in sought
        if (seen := lost.chart["hexes"].get(id))
    )


def play(seed, turnings, tally, sight=None):
    """With a `sight`, even of 0, the party also climbs for views, and goes a step at a time."""
    random = Random(seed)
    layout, party = random.choice(list(DIRECTIONS)), random.choice(PARTIES)
    mapless = seed % 4 == 0 and sight is None
    watery = party.get("vehicle") == "canoe"
    map = {"layout": layout} if mapless else random_world(random, layout, watery, sight)
    ruleset = ruleset_for(seed, CAN_GET_LOST)
    session = {"ruleset": ruleset, "map": map, "party": equipped(ruleset, party), "start": START}
    if sight is None:
        # A refill shows a shore beside a hex in mid path, where the believed world has none.
        session["ruleset"] = house(ruleset, supplies={"water": {"refills": False}})
    session["tables"] = random.choice([[], EVENTFUL])
    session |= fitted(
        ruleset, {"date": {"year": 1089, "month": 3, "day": 29} if seed % 2 else None}
    )
    lost, twin = (
        Game(**session, terrain="meadow", seed=str(seed), sight=sight or 0) for _ in range(2)
    )
    believed, astray, short_of = BelievedWorld(lost), False, None
    for _ in range(25):
        chart, was_lost = lost.chart, lost.state.truth.lost
        command, body = random_order(random, layout, chart, mapless)
        if sight is not None and (command == "travel" or "path" in body):
            command, body = "look", {}
        body = at_some_pace(random, ruleset, command, body)
        if body.get("goal") == chart["position"]:
            continue
        faces = random.choice([CIRCLING, LEFT_45, LEFT_45, LEFT_90, RIGHT_45, RIGHT_90])
        # A chance of 0 is no check, and any other fails on a 1. Only the twin is given -100.
        steers, passes = command in ("move", "travel"), not was_lost and random.random() < 0.3
        failing = {"modifier": -99 if passes else 1} if steers else {}
        turnings.clear()
        result = outcome(
            lost, command, {"lost": [1] * 12, "lost_consequence": faces * 3}, body | failing
        )
        refused = isinstance(result, Refusal)
        if not (refused or believed.take_in(result)):
            break

        believed.build_for(twin, refused and result.code == "terrain_needed")
        same = outcome(twin, command, {}, body | ({"modifier": -100} if steers else {}))
        if told(result) != told(same):
            # It differs from their own map only if they were making for a hex that is on it.
            sought = hexes_ordered(layout, chart["position"], body)
            sought += (
                [] if refused else [it["toward"] for it in events(result, "advanced", "player")]
            )
            is_astray = lost.state.truth.lost or lost.state.truth.committed
            assert is_astray and is_at_odds(lost, sought), (
                seed,
                told(result),
                told(same),
            )
            assert refused or not result["referee"]["arrived"], (seed, told(result), told(same))
            break
        assert (lost.player_view, lost.chart) == (twin.player_view, twin.chart), seed
        astray |= lost.state.truth.position != lost.state.known.position
        tally["refusals while lost"] += refused and was_lost
        if not refused:
            # What is owed changes with the pace.
            as_usual = (len(body) == 1 or command == "travel") and not lost.world.rules.paces
            short_of = check_cost_was_as_told(result, short_of, as_usual)
            count_what_was_tried(tally, result, mapless, party)
            assert lost.logs["player"] == twin.logs["player"], seed
        if random.random() < 0.1:
            assert picture(lost) == picture(twin), seed
    else:
        tally["expeditions played out while lost"] += astray
    tally["parties astray"] += astray
    tally[ruleset] += astray


def check_cost_was_as_told(report, short_of, as_usual):
    """A step costs what was said to be owed. Gives where to, and what is owed now."""
    for event in report["player"]["events"]:
        if event["type"] == "entered" and as_usual and short_of and short_of[0] == event["hex"]:
            assert event["cost"] == short_of[1]
        if event["type"] in ("entered", "advanced", "party_changed"):
            short_of = (event["toward"], event["owed"]) if "toward" in event and as_usual else None
    return short_of


def count_what_was_tried(tally, report, mapless, party):
    view = report["referee"]["session"]
    tally["camps while lost"] += view["lost"] and bool(events(report, "slept"))
    tally["effects while lost"] += view["lost"] and bool(events(report, "affected"))
    if view["lost"] and events(report, "sighted"):
        tally["views while lost"] += 1
    for step in events(report, "moved"):
        if step["hex"] != step["believed_hex"]:
            tally["steps astray with no map" if mapless else "steps astray"] += 1
            tally["false trails"] += step["false_trail"]
            tally["circles"] += step["hex"] == step["from_hex"]
            tally["steps astray with a cart or boat"] += "vehicle" in party
            tally["steps astray in travel"] += bool(events(report, "journey_ended"))


def test_a_party_on_course_is_given_the_same_in_the_world_that_lost_players_believe_in(turnings):
    tally = Counter()
    for seed in range(200):
        play(seed, turnings, tally)
    assert tally["parties astray"] >= 100
    assert min(tally.pop(it) for it in CAN_GET_LOST) >= 10
    assert len(tally) == 11
    assert min(tally.values()) >= 15, tally


@pytest.mark.parametrize("sight", [0, 1])
def test_the_same_holds_for_a_party_that_sees_the_country(turnings, sight):
    tally = Counter()
    for seed in range(100):
        play(seed, turnings, tally, sight)
    assert min(tally["parties astray"], tally["views while lost"], tally["steps astray"]) >= 25, (
        tally
    )
    assert min(tally[it] for it in CAN_GET_LOST) >= 3, tally
