"""What splitting, merging and having company must not change, on mixed ground."""

import json
import re
from collections import Counter
from random import Random

import pytest

from hexmarch.atlas.grid import DIRECTIONS
from tests.support.campaigns import Campaign, merge, split
from tests.support.games import EVENTFUL, SHIPPED, at_some_pace, equipped, fitted, ruleset_for
from tests.support.maps import random_map
from tests.support.parties import CIRCLES, VEER_LEFT
from tests.support.rules import band, one_row
from tests.support.workers import without_workers

JOBS = {"firewood": ["ada", "cy"], "cook": "bo", "watches": ["di", "ada", "bo", "cy"]}
SHEETS = [
    band({}, {"speed": 30}, {}, {}, rations=40, camp=JOBS, pack_animals=2),
    band({}, {}, {"speed": 20}, {}, rations=9, mount="light_horse", camp=JOBS),
    band({}, {}, {}, {"on_foot": True}, mount="light_horse", followers=2),
    band({}, {}, {}, {}, mounted=True, rations=30, camp={"fuel": True}),
    band({}, {}, {}, {"speed": 20}, rations=20, vehicle="cart", guide=True),
]
LATE = {"reason": "Too late to finish a step", "travel_points": 1}
SEEDS = 75
SKY = one_row("Ash falls", use="weather", when={"terrains": ["hills", "bog"]})
_IDS_AND_CLOCK = re.compile(r'"[0-9a-f]{16}"|"at": "[^"]*"')


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


def twins(api, seed):
    """The same party in each of two campaigns that are alike."""
    map = random_map(Random(seed), "even_q", range(11)) | {"default_terrain": "meadow"}
    map["hexes"]["0505"] = {"terrain": "meadow"}
    ruleset, tables = ruleset_for(seed), [SKY, *EVENTFUL[: seed % 3]]
    world = {"map": map, "ruleset": ruleset, "seed": str(seed), "tables": tables}
    world |= fitted(ruleset, {"date": {"year": 1089, "month": 3, "day": 27}})
    world["sight"] = [0, 0, 0, 1][seed // 2 % 4]
    campaigns = [Campaign(api, **world) for _ in "ab"]
    sheet = equipped(ruleset, SHEETS[seed % len(SHEETS)] | {"navigator": "bo"})
    return campaigns, [it.set_out(party=sheet) for it in campaigns]


def wander(random, parties, orders):
    """Give each party the same orders, and return the replies to each order."""
    replies = []
    for _ in range(orders):
        move = {"direction": random.choice(DIRECTIONS["even_q"])}
        astray = move | {"entered_rolls": random.choice([VEER_LEFT, CIRCLES])}
        command, body = random.choice(
            [("move", move), ("move", astray), ("end-day", {"stop_for": []})] * 3
            + [
                ("adjust", LATE),
                ("search", {}),
                ("forced-march", {}),
                ("start-day", {"pace": "hurried"}),
            ]
            + [("timers", {"name": "Curse", "days": 9}), ("schedule", {"days": 3})]
            + [("travel", {"goal": "0903", "max_days": 2}), ("end-day", {})]
            + [("look", {}), ("timers", {"name": "Light", "hours": 5, "repeat": True})]
        )
        body = at_some_pace(random, parties[0].created["session"]["ruleset"], command, body)
        replies.append([it.send(command, False, **body).json() for it in parties])
    return replies


def anonymous(value):
    return _IDS_AND_CLOCK.sub("", json.dumps(value, indent=0))


def standing(party):
    """All that can be read of a party, but for who it is and how long its log is."""
    view = party.view | dict.fromkeys(["id", "campaign", "revision", "last_event"])
    view["party"]["name"] = None
    return view, party.get("/options"), party.chart["hexes"]


def halves(random, party):
    """The order for a random split."""
    sheet = party.view["party"]
    order = {"members": random.sample([it["id"] for it in sheet["members"]], random.randint(1, 3))}
    shares = {name: random.randint(0, sheet[name]) for name in ("followers", "pack_animals")}
    shares |= {name: bool(sheet[name]) and random.random() < 0.5 for name in ("vehicle", "guide")}
    if sheet["mounts"] and random.random() < 0.4:
        shares["mounts"] = []
    return order["members"], shares


def count(tally, view):
    party = view["party"]
    tally[view["ruleset"]] += 1
    tally["lost"] += view["lost"]
    tally["mounted"] += party["mounted"]
    tally["with camp orders"] += party["camp"] is not None
    tally["with credit"] += view["progress"] is not None
    tally["exhausted"] += party["exhaustion"] > 0
    tally["in the middle of a day"] += view["phase"] == "march"


def test_a_split_and_an_immediate_merge_change_nothing(api):
    tally = Counter()
    for seed in range(SEEDS):
        random, (_, (whole, party)) = Random(seed), twins(api, seed)
        wander(random, [whole, party], random.randint(2, 14))
        if whole.view["phase"] not in ("morning", "march"):
            continue
        count(tally, whole.view)
        members, shares = halves(random, party)
        scouts = split(party, *members, **shares)
        if seed % 3 == 0:
            merge(scouts, party)
            assert standing(scouts) == standing(whole), seed
            continue
        merge(party, scouts)
        for _ in range(6):
            assert standing(party) == standing(whole), seed
            wander(random, [whole, party], 1)
    assert min(tally.values()) >= 5 and tally.keys() > {*SHIPPED}, tally


def test_a_merge_is_the_same_both_ways(api):
    tally = Counter()
    for seed in range(SEEDS):
        random, (_, parties) = Random(seed), twins(api, seed)
        wander(random, parties, random.randint(0, 5))
        for party in parties:
            party.do("end-day", False, stop_for=[])
        members, shares = halves(random, parties[0])
        scouts = [split(it, *members, **shares) for it in parties]
        for half in parties, scouts:
            wander(random, half, random.randint(0, 6))
        day = max(half[0].view["day"] for half in (parties, scouts)) + 1
        for half in parties, scouts:
            while half[0].view["day"] < day:
                for party in half:
                    party.do("end-day", False, stop_for=[])
            move = {"direction": random.choice(DIRECTIONS["even_q"]), "entered_rolls": VEER_LEFT}
            for party in half if random.random() < 0.2 else ():
                party.do("adjust", False, **LATE)
            for party in half if random.random() < 0.6 else ():
                party.send("move", False, **move)
            count(tally, half[0].view)
        for it in scouts:
            it.do("adjust", False, reason="They meet", position=parties[0].view["position"])
        merge(parties[0], scouts[0])
        merge(scouts[1], parties[1])
        assert standing(parties[0]) == standing(scouts[1]), seed
    assert min(tally.values()) >= 5 and tally.keys() > {*SHIPPED}, tally


def test_a_party_plays_the_same_alone_as_beside_an_idle_one(api):
    tally = Counter()
    for seed in range(SEEDS // 3):
        random, (campaigns, parties) = Random(seed), twins(api, seed)
        campaigns[1].set_out("The idlers", start="9090")
        for alone, in_company in wander(random, parties, 25):
            assert anonymous(alone) == anonymous(in_company), seed
            if "referee" in alone:
                count(tally, view := alone["referee"]["session"])
                tally["in local weather"] += "Ash" in str(view["weather"])
    assert min(tally.values()) >= 5 and tally.keys() > {*SHIPPED}, tally
