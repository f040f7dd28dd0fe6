"""House rules as a Merge Patch, on every call and in sessions."""

import pytest

from hexmarch.rules.rulebook import merge_patch
from tests.support.clients import post, post_fault
from tests.support.parties import Expedition, events, walkers
from tests.support.rules import DH, DW, LEFT_45, after, both, failing, house, land, left

JOURNEY = {"map": land("bog"), "party": walkers(), "start": "0505", "goal": "0503"}
LIGHT_BOG = {"terrains": {"bog": {"class": "light"}}}
ALWAYS = {"classes": {"light": {"lost": {"x": 6}, "encounter": {"x": 6}}}}
CERTAIN = {"exact": "1/1", "probability": 1}
CALLS = [
    ("/travel-points", {"speed": 40}, {"points": {"speed_per_point": 4}}, "travel_points", 10),
    ("/hex-cost", {"terrain": "bog"}, LIGHT_BOG, "cost", 2),
    ("/lost-check", {"terrain": "hills"}, ALWAYS, "lost", True),
    ("/lost-check/odds", {"terrain": "hills"}, ALWAYS, "lost", CERTAIN),
    ("/encounter", {"terrain": "hills"}, ALWAYS, "encounter", True),
    ("/encounter/odds", {"terrain": "hills"}, ALWAYS, "encounter", CERTAIN),
    (
        "/encounter/schedule",
        {"terrain": "swamp", "days": 30},
        {"terrains": {"swamp": {"encounter_chance": 0}}},
        "schedule",
        [],
    ),
    (
        "/exhaustion",
        {"days": ["travel"] * 3},
        {"exhaustion": {"days_before_rest": 2}},
        "levels",
        [0, 0, 1],
    ),
    (
        "/push-mount",
        {"mount": "light_horse", "pace": "hurried"},
        {"pushing": {"allowed": True, "paces": {"hurried": {"first_day": 5}}}},
        "exhaustion",
        5,
    ),
    (
        "/weather",
        {},
        {"weather": {"spring": {"dice": "1d1", "rows": {"1": {"description": "Frogs"}}}}},
        "description",
        "Frogs",
    ),
    ("/route", JOURNEY, LIGHT_BOG, "travel_points", 4),
    (
        "/forecast",
        JOURNEY | {"trials": 20, "seed": "a"},
        {"terrains": {"bog": {"lost_chance": 0}}},
        "lost_probability",
        0,
    ),
]


@pytest.mark.parametrize(
    ("target", "patch", "merged"),
    [
        ({"a": 1, "b": 2}, {"a": 3}, {"a": 3, "b": 2}),
        ({"a": 1}, {"a": None, "b": None}, {}),
        ({"a": [1, 2]}, {"a": [3]}, {"a": [3]}),
        ({"a": {"b": 1, "c": 2}}, {"a": {"c": None, "d": 4}}, {"a": {"b": 1, "d": 4}}),
        ({"a": 1}, {"a": {"b": {"c": None}}}, {"a": {"b": {}}}),
    ],
)
def test_a_patch_merges_objects_replaces_lists_and_deletes_with_null(target, patch, merged):
    before = str(target)
    assert merge_patch(target, patch) == merged
    assert str(target) == before


@pytest.mark.parametrize(("path", "body", "patch", "field", "expected"), CALLS)
def test_every_call_takes_house_rules(api, path, body, patch, field, expected):
    assert post(api, path, ruleset=house(**patch), **body)[field] == expected


@pytest.mark.parametrize(
    ("path", "body"), [call[:2] for call in CALLS] + [("/sessions", {"party": walkers()})]
)
def test_every_call_points_at_a_fault_in_them(api, path, body):
    found = post_fault(api, path, ruleset=house(terrains={"bog": {"class": "lite"}}), **body)
    assert found["pointer"] == "/ruleset/patch/terrains/bog/class"
    assert "light" in found["detail"]


@pytest.mark.parametrize(
    ("patch", "pointer"),
    [
        ({"terains": {}}, "/terains"),
        ({"points": {"speed_per_point": 0}}, "/points/speed_per_point"),
        ({"points": {"hex_miles": True}}, "/points/hex_miles"),
        ({"points": {"credit": None}}, "/points/credit"),
        ({"terrains": {"lava": {}}}, "/terrains/lava/class"),
        ({"terrains": {"light": None}}, "/start_terrain"),
        ({"terrains": {"bog": {"kind": "fen"}}}, "/terrains/bog/kind"),
        ({"classes": {"light": {"lost": {"x": 7}}}}, "/classes/light/lost"),
        ({"classes": {"light": {"lost": {"side": 8}}}}, "/classes/light/lost/side"),
        ({"routes": {"road": None}}, "/routes"),
        ({"weather": {"winter": None}}, "/weather"),
        ({"weather": {"winter": {"dice": "3d6"}}}, "/weather/winter"),
        ({"lost": {"consequences": {"rows": {"3": None}}}}, "/lost/consequences"),
        (
            {"lost": {"consequences": {"rows": {"3": {"kind": "veer"}}}}},
            "/lost/consequences/rows/3",
        ),
        ({"lost": {"consequences": {"rows": {"6-7": {"degrees": 30}}}}}, "/lost/veer_faces"),
        ({"lost": {"directions": {"wide": None}}}, "/kinds/mountains/direction"),
        ({"encounters": {"times": {"noon": None}}}, "/kinds/forest/times"),
        ({"encounters": {"distance": {"dice": "99d100"}}}, "/encounters/distance/dice"),
        ({"encounters": {"distance": {"dice": "4d6"}}}, "/kinds/scrub/distance_faces"),
        ({"kinds": {"scrub": {"distance_faces": [1, 9, 50, 99]}}}, "/kinds/scrub/distance_faces"),
        ({"mounts": {"light_horse": {"paces": {"hurried": 14}}}}, "/pushing/fall"),
        ({"pushing": {"paces": {"hurried": None}}}, "/mounts/light_horse/paces"),
    ],
)
def test_the_merged_rules_are_validated(api, patch, pointer):
    found = post_fault(api, "/travel-points", speed=30, ruleset=house(DH, **patch))
    assert found["pointer"] == f"/ruleset/patch{pointer}"


def test_a_season_under_two_names_does_not_stand_in_for_a_missing_one(api):
    forage = {"winter": None, "fall": "1d6"}
    found = post_fault(api, "/weather", ruleset=house(foraging={"forage": forage}))
    assert found["pointer"] == "/ruleset/patch/foraging/forage"


def test_a_name_of_nothing_but_spaces_is_refused(api):
    rules = house(encounters={"reaction": {"rows": {"7": " "}}})
    found = post_fault(api, "/sessions", ruleset=rules, party=walkers())
    assert found["pointer"] == "/ruleset/patch/encounters/reaction/rows/7"


def test_an_unknown_base_is_pointed_at(api):
    assert post_fault(api, "/weather", ruleset=house("dolmen"))["pointer"] == "/ruleset/extends"


def test_names_in_a_patch_may_be_spelled_as_people_do(api):
    rules = house(terrains={"Tangled Forest": {"class": "Light"}}, routes={"Road": {"cost": 1}})
    way = post(api, "/hex-cost", ruleset=rules, terrain="tangled_forest", route="road")
    assert (way["cost"], way["search_cost"]) == (1, 2)


@both
def test_a_ruleset_as_it_is_read_may_be_sent_back_as_a_patch(api, ruleset):
    data = api.get(f"/rulesets/{ruleset}").json()
    assert Expedition(api, ruleset=house(ruleset, **data)).get("/ruleset") == data


def test_house_rules_touch_no_other_caller(api):
    assert post(api, "/hex-cost", ruleset=house(**LIGHT_BOG), terrain="bog")["cost"] == 2
    assert post(api, "/hex-cost", terrain="bog")["cost"] == 3


def test_a_session_plays_its_own_terrain_and_consequences(api):
    rules = house(
        terrains={"ash_waste": {"class": "moderate", "cost": 5}},
        lost={"consequences": {"rows": {"8-9": {"kind": "circles"}}}},
    )
    view = Expedition(api, ruleset=rules, map=land("Ash Waste")).move("n", failing(LEFT_45))
    assert (view["position"], view["lost"], left(view)) == ("0505", True, 3)


def test_a_sessions_rules_change_only_by_a_logged_command(api):
    party = Expedition(api, map=land("bog"))
    assert left(party.move()) == 5
    assert party.refused("move", direction="n", ruleset=DH) == "invalid_input"
    report = party.do("ruleset", method="PUT", ruleset=DH)
    assert (events(report, "world_edited")[0]["what"], after(report)["ruleset"]) == ("ruleset", DH)
    assert left(party.move()) == 1


@pytest.mark.parametrize(
    "patch",
    [
        {"terrains": {"bog": None}},
        {"vehicles": {"cart": None}},
        {"mounts": {"light_horse": None}},
        {"encounters": {"populations": {"dense": None}}},
    ],
)
def test_new_rules_must_have_all_that_the_session_uses(api, patch):
    map = land(hexes={"0909": {"terrain": "bog", "population": "dense"}})
    party = Expedition(api, map=map, party=walkers(vehicle="cart", mount="light_horse"))
    assert party.refused("ruleset", method="PUT", ruleset=house(**patch)) == "invalid_input"


def test_new_rules_may_drop_a_terrain_that_only_the_own_tables_name(api):
    party = Expedition(api, ruleset=DW)
    party.do("ruleset", method="PUT", ruleset=house(terrains={"desert": None, "water": None}))
    assert "water" not in party.get("/ruleset")["terrains"]
