"""The fixed requests and replies of the stateless calls, and what they all do with dice."""

import pytest

from tests.support.clients import post, post_fault
from tests.support.rules import DH, DW, house, x_in

ADA_AND_BO = [{"name": "Ada", "speed": 40}, {"name": "Bo", "speed": 20}]
MEETING = {"encounter": [1], "surprise_party": [4], "surprise_foes": [2], "distance": [3, 4]}
EXAMPLES = [
    ("/travel-points", {"speed": 30, "forced_march": True}, {"travel_points": 9}),
    ("/travel-points", {"ruleset": DH, "movement_inches": 9}, {"travel_points": 6}),
    ("/travel-points", {"members": ADA_AND_BO}, {"travel_points": 4}),
    ("/travel-points", {"mounted": True}, {"travel_points": 8}),
    ("/travel-points", {"vehicle": "cart"}, {"travel_points": 6}),
    ("/travel-points", {"speed": 40, "impeded": True}, {"travel_points": 6}),
    ("/travel-points", {"movement_feet": 120}, {"travel_points": 8}),
    ("/travel-points", {"speed": 30.0}, {"travel_points": 6}),
    (
        "/travel-points",
        {"ruleset": DH, "mount": "light_horse", "pace": "hurried"},
        {"travel_points": 16},
    ),
    (
        "/hex-cost",
        {"terrain": "bog", "route": "wild", "mounted": True},
        {"cost": 3, "search_cost": 3, "allowed": True, "must_lead": True},
    ),
    ("/hex-cost", {"terrain": "Tangled Forest", "ruleset": "dungeon-hours"}, {"cost": 3}),
    (
        "/hex-cost",
        {"terrain": "bog", "ruleset": house(terrains={"bog": {"class": "light"}})},
        {"cost": 2},
    ),
    (
        "/lost-check",
        {
            "terrain": "bog",
            "poor_visibility": True,
            "entered_rolls": {"lost": [3], "lost_consequence": [2, 3, 3]},
        },
        {
            "lost": True,
            "chance": x_in(3, 6),
            "consequence": {"kind": "veer", "side": "left", "degrees": 45},
        },
    ),
    (
        "/encounter",
        {"terrain": "meadow", "entered_rolls": MEETING},
        {"encounter": True, "checks": [{"time": "day", "chance": x_in(1, 6), "encounter": True}]},
    ),
    (
        "/lost-check/odds",
        {"ruleset": DH, "terrain": "forest"},
        {"lost": {"exact": "7/10", "probability": 0.7}},
    ),
    ("/encounter/odds", {"terrain": "swamp"}, {"encounter": {"exact": "1/2", "probability": 0.5}}),
    ("/exhaustion", {"days": ["forced_march", "travel", "rest"]}, {"levels": [0, 1, 0]}),
    (
        "/push-mount",
        {"ruleset": DH, "mount": "light_horse", "pace": "breakneck", "day": 2},
        {"exhaustion": 6},
    ),
    ("/weather", {"season": "winter", "entered_rolls": {"weather": [1, 1]}}, {"impeded": True}),
]
ROLLING = {
    "/lost-check": {"terrain": "swamp", "modifier": 3, "pathfinder": True},
    "/encounter": {"terrain": "forest", "ruleset": DH, "force": True},
    "/encounter/schedule": {"terrain": "swamp", "days": 3},
    "/push-mount": {"ruleset": DH, "mount": "light_horse", "pace": "breakneck", "day": 3},
    "/weather": {"season": "autumn"},
    "/sleep-check": {"season": "summer"},
}
every_rolling_call = pytest.mark.parametrize("path", ROLLING)


@pytest.mark.parametrize(("path", "body", "expected"), EXAMPLES)
def test_each_example_gives_its_reply_and_explains_it(api, path, body, expected):
    reply = post(api, path, **body)
    assert {name: reply[name] for name in expected} == expected
    assert reply["summary"].endswith((".", "!"))
    assert reply["explanation"]


def test_a_real_server_gives_the_same_replies_in_a_batch(server):
    requests = [{"path": path, "body": body} for path, body, _ in EXAMPLES]
    results = post(server.api, "/batch", requests=[*requests, {"path": "/hex-cost", "body": {}}])
    *answered, refused = results["results"]
    for result, (_, _, expected) in zip(answered, EXAMPLES, strict=True):
        assert {name: result["body"][name] for name in expected} == expected
    assert refused["status"] == 422


def test_an_encounter_has_the_fixed_fields(api):
    (met,) = post(api, "/encounter", MEETING | {"table": [1]}, terrain="meadow")["encounters"]
    assert met.keys() == {"time", "surprise", "distance", "reaction", "what"}
    assert (met["time"], met["surprise"]) == ("day", {"party": False, "foes": True})
    assert met["distance"] == {"value": 210, "unit": "feet", "feet": 210}


@pytest.mark.parametrize(
    ("path", "body", "pointer", "hint"),
    [
        ("/travel-points", {"speed": 120}, "/speed", "movement_feet"),
        ("/travel-points", {}, "/speed", "Give a rate"),
        ("/travel-points", {"speed": True}, "/speed", "integer"),
        ("/travel-points", {"speed": 30, "movement_inches": 9}, "", "only one"),
        ("/travel-points", {"speed": 30, "sped": 1}, "/sped", "Unknown field"),
        ("/travel-points", {"vehicle": "cort"}, "/vehicle", "cart"),
        ("/travel-points", {"speed": 30, "ruleset": "dolmenwod"}, "/ruleset", DW),
        ("/hex-cost", {"terrain": "swmap"}, "/terrain", "swamp"),
        ("/lost-check", {}, "/terrain", "required"),
        ("/lost-check", {"course": ["bog", "swmap"]}, "/course/1", "swamp"),
        ("/lost-check", {"terrain": "bog", "guided_by": "rivver"}, "/guided_by", "river"),
        ("/encounter", {"terrain": "bog", "times": ["noon"]}, "/times/0", "day"),
        ("/encounter", {"terrain": "bog", "population": "dens"}, "/population", "dense"),
        ("/encounter/schedule", {"days": 2}, "", "terrain"),
        ("/exhaustion", {"days": ["travle"]}, "/days/0", "travel"),
        ("/weather", {"season": "wintr"}, "/season", "winter"),
        ("/weather", {"entered_rolls": {"weather": [3, 7]}}, "/entered_rolls/weather/1", "d6"),
        ("/weather", {"entered_rolls": {"weather": [0]}}, "/entered_rolls/weather/0", "1"),
        ("/weather", {"entered_rolls": {"wether": [1]}}, "/entered_rolls/wether", "weather"),
    ],
)
def test_bad_input_is_pointed_at_with_a_hint(api, path, body, pointer, hint):
    found = post_fault(api, path, **body)
    assert found["pointer"] == pointer
    assert hint in found["detail"]


@every_rolling_call
def test_the_seed_in_a_reply_gives_that_reply_again(api, path):
    first, second = (post(api, path, **ROLLING[path]) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert post(api, path, seed=first["seed"], **ROLLING[path]) == first


@every_rolling_call
def test_every_purpose_is_accepted_and_faces_left_over_come_back(api, path):
    spare = {"search": [3, 4], "forage": [1], "border": [2]}
    assert post(api, path, spare, **ROLLING[path])["unused_rolls"] == spare


@every_rolling_call
def test_ask_mode_asks_for_each_roll_in_turn(api, path):
    rolled, entered = post(api, path, seed="table", **ROLLING[path]), {}
    for roll in rolled["rolls"]:
        reply = api.post(path, json=ROLLING[path] | {"roll_mode": "ask", "entered_rolls": entered})
        problem = reply.json()
        assert (reply.status_code, problem["code"]) == (409, "roll_needed")
        assert problem["purpose"] == roll["purpose"]
        assert roll["dice"].startswith(problem["dice"])
        entered.setdefault(roll["purpose"], []).extend(roll["faces"])
    answered = post(api, path, entered, roll_mode="ask", **ROLLING[path])
    assert answered["summary"] == rolled["summary"]
    assert answered["rolls"] == [roll | {"source": "entered"} for roll in rolled["rolls"]]


def test_rulesets_are_listed_and_read_by_id(api):
    listed = api.get("/rulesets").json()["rulesets"]
    assert [rules["id"] for rules in listed] == [
        DW,
        "bx",
        DH,
        "fifth_edition",
        "hexploration",
        "watches",
        "base",
    ]
    assert api.get("/rulesets/Dungeon-Hours").json() == listed[2]
    missing = api.get("/rulesets/dolmenwod")
    assert missing.status_code == 404
    assert DW in missing.json()["detail"]


@pytest.mark.parametrize("path", ["/lost-check/odds", "/encounter/odds"])
def test_what_was_worked_out_for_one_question_is_not_given_for_another(api, path):
    easy_bog = house(terrains={"bog": {"class": "light"}})
    changes = [{}, {"ruleset": easy_bog}, {"ruleset": DH}, {"terrain": "swamp"}]
    if path == "/lost-check/odds":
        changes += [{"darkness": True}, {"modifier": 1}, {"route": "road"}, {"pathfinder": True}]
    else:
        hills = {"ruleset": DH, "terrain": "hills"}
        changes += [{"times": ["day", "night"]}, {"force": True}, hills]
        changes += [hills | {"party_size": 500}, hills | {"population": "dense"}]
    first, again = (
        [api.post(path, json={"terrain": "bog"} | it).json() for it in changes] for _ in range(2)
    )
    assert first == again
    assert all("explanation" in it and first.count(it) == 1 for it in first)


def test_every_question_without_a_seed_gets_a_new_one(api):
    batch = {"requests": [{"path": "/lost-check", "body": {"terrain": "bog"}}] * 600}
    seeds = {it["body"]["seed"] for it in api.post("/batch", json=batch).json()["results"]}
    assert (len(seeds), set(map(len, seeds))) == (600, {32})
