"""Exports, and what becomes of ones that have been edited."""

import json
from functools import reduce
from operator import getitem
from random import Random

import pytest

from tests.support.orders import anonymous
from tests.support.parties import VEER_LEFT, Expedition, walkers
from tests.support.workers import without_workers

GONE = object()
BROKEN_ROAD = {"kind": "road", "hexes": ["0505", "0909"]}
ODD_VALUES = (
    GONE,
    None,
    0,
    -1,
    1,
    7,
    10**9,
    True,
    False,
    "",
    "x",
    "e",
    "0909",
    "9999.9999",
    [],
    {},
)


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


@pytest.fixture(scope="module")
def party(api):
    """Lost, mounted, part of the way into a hex, and with something in every layer."""
    home = {"terrain": "meadow", "name": "Home", "features": [{"name": "Well"}]}
    road = {"kind": "road", "hexes": ["0505", "0506"], "miles": [4]}
    party = Expedition(
        api,
        ruleset="dungeon_hours",
        map={"default_terrain": "meadow", "hexes": {"0505": home}, "routes": [road]},
        tables=[{"name": "Woods", "rows": [{"text": "An owl"}]}],
        party=walkers(30, mount="light_horse", rations=9),
        external_ref="channel:7",
    )
    party.do("timers", name="Curse", days=3)
    party.do("rest", {"encounter": [1, 6, 6]})
    party.do("schedule", days=3)
    party.do("reveal", hex="0507", note="Geese")
    party.do("hexes/0707", method="PUT", terrain="bog")
    party.do("routes/2", method="PUT", kind="track", hexes=["0707", "0708"])
    party.do("adjust", reason="A late start", travel_points=3)
    party.do("move", VEER_LEFT, path=["0504", "0503"])
    return party


@pytest.fixture(scope="module")
def export(party):
    return json.dumps(party.get("/export"))


def edited(export, path, value):
    document = json.loads(export)
    parent = reduce(getitem, path[:-1], document)
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return document


def paths(node, path=()):
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield (*path, key)
            yield from paths(child, (*path, key))


def play_on(party):
    for path in "", "/options", "/player", "/player/map", "/events", "/map.svg", "/player/map.svg":
        yield party.api.get(party.url + path, headers=party.referee)
    yield party.api.get(f"{party.url}/player/route?goal=0505", headers=party.player)
    yield party.send("move", False, direction="n")
    yield party.send("end-day", False)
    yield party.send("start-day", False, pace="breakneck", forced_march=True)
    yield party.send("travel", {"encounter": [1]}, goal="0502", max_days=2, stop_for=[])
    yield party.send("search", False)
    yield party.send("end-day", False)
    for _ in range(14):
        yield party.send("undo", False)
    yield party.send("move", False, direction="s")
    yield party.send("undo", False)


def refused_or_playable(api, document):
    reply = api.post("/sessions/import", json=document)
    if reply.status_code == 422:
        return "refused"
    assert reply.status_code == 201, reply.text
    for played in play_on(Expedition(api, reply.json())):
        assert played.status_code < 500, played.request.url
    return "playable"


def test_a_copy_plays_on_and_undoes_as_the_original_would(api, export):
    first, second = (
        Expedition(api, api.post("/sessions/import", json=json.loads(export)).json())
        for _ in range(2)
    )
    assert first.get("/export") == json.loads(export)
    for one, other in zip(play_on(first), play_on(second), strict=True):
        assert anonymous(first, one.text) == anonymous(second, other.text)
    assert (first.view["day"], first.chart["trail"]) == (1, ["0505"])


def test_an_export_holds_no_token_nor_ref_and_a_copy_has_its_own(api, party, export):
    for word in (
        party.created["referee_token"],
        party.created["player_token"],
        party.id,
        "channel:7",
    ):
        assert word not in export
    copy = api.post("/sessions/import", json=json.loads(export)).json()
    assert api.get(f"/sessions/{copy['id']}", headers=party.referee).status_code == 401


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("format_version",), 99),
        (("events", 1), GONE),
        (("marks", "rules"), GONE),
        (("marks", "chart", "0505", "terrain"), "custard"),
        (("marks", "chart", "0505", "exits", 0, "direction"), "e"),
        (("marks", "hexes", "0707", "terrain"), "custard"),
        (("state", "known", "day"), 10**9),
        (("state", "known", "mount_strain"), 10**9),
        (("state", "known", "party", "vehicle"), "balloon"),
        (("state", "known", "party", "mounts", 0, "hp"), None),
        (("state", "truth", "steps"), 999),
        (("state", "truth", "strayed_at"), 999),
        (("state", "truth", "strayed_at"), None),
        (("state", "truth", "today", "thrown", "encounter"), 10**9),
        (("state", "truth", "timers"), [{"name": "Curse", "days_left": 1}] * 101),
        (("undo", 0, "state", "known", "day"), 10**9),
        (("undo", 0, "marks"), {"map": {"": None}}),
        (("undo", 0, "marks"), {"map": {"": {"layout": "even_r"}}}),
        (("marks", "route_edits", "2", "route", "hexes", 1), "0909"),
        (("undo", 5, "marks", "route_edits", "2"), {"route": BROKEN_ROAD}),
        (("undo", 5, "marks"), {"routes": {"": {"1": BROKEN_ROAD}}}),
        (("marks", "outline"), {}),
        (("undo", 0, "marks"), {"tables": {"": [{"name": "A", "rows": [{"table": "B"}]}]}}),
    ],
    ids=lambda part: "/".join(map(str, part)) if isinstance(part, tuple) else "",
)
def test_an_export_that_play_could_not_have_made_is_refused(api, export, path, value):
    assert refused_or_playable(api, edited(export, path, value)) == "refused"


def test_a_mangled_export_is_refused_or_plays_without_a_fault(api, export):
    random = Random(1)
    places = list(paths(json.loads(export)))
    # The rules and the logs are most of the file, and would crowd out the rest.
    chosen = [
        *random.sample([path for path in places if path[0] == "state"], 40),
        *random.sample([p for p in places if p[0] in ("marks", "undo") and "rules" not in p], 50),
        *random.sample(places, 30),
    ]
    outcomes = {
        refused_or_playable(api, edited(export, path, random.choice(ODD_VALUES))) for path in chosen
    }
    assert outcomes == {"refused", "playable"}


def test_a_session_that_paused_with_many_watches_still_to_check_is_restored(api):
    day = {"a_day": 400, "watch": 1}
    party = Expedition(api, ruleset={"extends": "watches", "patch": {"points": day}})
    assert party.refused("spend", travel_points=300) == "limit_reached"
    report = party.do("spend", {"hazard": [1]}, travel_points=250)
    assert report["referee"]["stopped_by"] == "encounter"
    assert api.post("/sessions/import", json=party.get("/export")).status_code == 201
