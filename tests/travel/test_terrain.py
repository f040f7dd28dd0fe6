import pytest

from tests.support.core import ask, ruleset_data
from tests.support.rules import DH, DW, both, house, x_in

CLASSES = {"light": (2, 1), "moderate": (3, 2), "difficult": (4, 3)}
DOLMENWOOD = {
    "light": "farmland fungal_forest hills meadow open_forest",
    "moderate": "bog hilly_forest tangled_forest",
    "difficult": "boggy_forest craggy_forest swamp thorny_forest",
}
DUNGEON_HOURS = {
    ("light", "plain"): "plain farmland meadow small_watercourse",
    ("light", "scrub"): "scrub",
    ("light", "desert"): "desert",
    ("light", "hills"): "hills",
    ("light", "forest"): "open_forest",
    ("moderate", "forest"): "forest tangled_forest hilly_forest",
    ("moderate", "marsh"): "marsh light_bog",
    ("moderate", "hills"): "steep_hills",
    ("moderate", "rough"): "rough",
    ("moderate", "plain"): "snow large_watercourse",
    ("difficult", "marsh"): "bog swamp",
    ("difficult", "forest"): "heavy_forest craggy_forest",
    ("difficult", "mountains"): "mountains",
    ("difficult", "rough"): "bluffs broken_ground",
    ("difficult", "plain"): "deep_snow broad_watercourse",
}
BORROWED = {
    ("light", "forest"): "fungal_forest",
    ("difficult", "forest"): "boggy_forest thorny_forest",
    ("light", "plain"): "light",
    ("moderate", "rough"): "moderate",
    ("difficult", "mountains"): "difficult",
}
LOST_BY_KIND = {
    "plain": 1,
    "scrub": 3,
    "forest": 7,
    "rough": 3,
    "desert": 4,
    "hills": 2,
    "mountains": 5,
    "marsh": 6,
}


def hex_cost(ruleset, terrain, **question):
    return ask("hex-cost", ruleset=ruleset, terrain=terrain, **question)


def lost_chance(ruleset, terrain):
    return ask("lost-check/odds", ruleset=ruleset, terrain=terrain)["chance"]


def assert_of_class_in_dolmenwood(terrain, going):
    cost, x = CLASSES[going]
    reply = hex_cost(DW, terrain)
    assert (reply["cost"], reply["search_cost"]) == (cost, cost), terrain
    assert lost_chance(DW, terrain) == x_in(x, 6), terrain
    checks = ask("encounter", {"encounter": [6]}, terrain=terrain)["checks"]
    assert checks[0]["chance"] == x_in(x, 6), terrain


@pytest.mark.parametrize("going", CLASSES)
def test_dolmenwood_terrains_have_the_cost_and_chances_of_their_class(going):
    for terrain in DOLMENWOOD[going].split():
        assert_of_class_in_dolmenwood(terrain, going)


def test_dolmenwood_knows_the_other_terrains_and_the_bare_classes():
    for (going, _), terrains in DUNGEON_HOURS.items():
        for terrain in set(terrains.split()) - {"bog"}:
            assert_of_class_in_dolmenwood(terrain, going)
    for going in CLASSES:
        assert_of_class_in_dolmenwood(going, going)


@pytest.mark.parametrize("listed", [DUNGEON_HOURS, BORROWED], ids=["own", "borrowed"])
def test_dungeon_hours_terrains_cost_by_class_and_lose_the_way_by_kind(listed):
    known = ruleset_data(DH)
    for (going, kind), terrains in listed.items():
        for terrain in terrains.split():
            assert hex_cost(DH, terrain)["cost"] == CLASSES[going][0], terrain
            assert lost_chance(DH, terrain) == x_in(LOST_BY_KIND[kind], 10), terrain
            assert (known["terrains"][terrain]["kind"] or known["classes"][going]["kind"]) == kind


def test_bog_costs_3_in_dolmenwood_and_4_in_dungeon_hours():
    assert [hex_cost(ruleset, "bog")["cost"] for ruleset in (DW, DH)] == [3, 4]


@both
@pytest.mark.parametrize("animals", [{"mounted": True}, {"pack_animals": 1}])
def test_animals_are_ridden_in_light_led_in_moderate_and_barred_from_difficult(ruleset, animals):
    found = [hex_cost(ruleset, going, **animals) for going in CLASSES]
    assert [way["allowed"] for way in found] == [True, True, False]
    assert [way["must_lead"] for way in found[:2]] == [False, True]


@both
def test_vehicles_enter_only_light_terrain_and_are_told_why_not(ruleset):
    found = [hex_cost(ruleset, going, vehicle="wagon") for going in CLASSES]
    assert [way["allowed"] for way in found] == [True, False, False]
    assert "Vehicles cannot" in found[1]["reason"]


@pytest.mark.parametrize(
    ("ruleset", "route"), [(DW, "road"), (DW, "track"), (DW, "path"), (DH, "road"), (DH, "path")]
)
def test_a_road_costs_2_in_any_terrain_and_is_open_to_all(ruleset, route):
    way = hex_cost(ruleset, "swamp", route=route, mounted=True, vehicle="cart")
    assert (way["cost"], way["allowed"], way["must_lead"]) == (2, True, False)
    assert way["search_cost"] == 4


def test_a_dungeon_hours_track_is_moderate():
    way = hex_cost(DH, "swamp", route="track", mounted=True)
    assert (way["cost"], way["allowed"], way["must_lead"]) == (3, True, True)
    assert not hex_cost(DH, "meadow", route="track", vehicle="cart")["allowed"]


@both
def test_an_overgrown_route_costs_what_the_wild_does(ruleset):
    assert hex_cost(ruleset, "swamp", route="road", overgrown=True)["cost"] == 4


@both
@pytest.mark.parametrize(("miles", "cost"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (12, 4)])
def test_a_stretch_costs_by_its_length_rounded_up(ruleset, miles, cost):
    assert hex_cost(ruleset, "swamp", route="road", miles=miles)["cost"] == cost


@both
def test_extreme_terrain_gives_its_own_numbers_or_is_impassable(ruleset):
    glacier = {"cost": 7, "lost_chance": 5, "encounter_chance": 4, "mounts": "led"}
    rules = house(ruleset, terrains={"glacier": glacier, "chasm": {"impassable": True}})
    way = hex_cost(rules, "glacier", mounted=True)
    assert (way["cost"], way["must_lead"]) == (7, True)
    assert lost_chance(rules, "glacier")["x"] == 5
    checks = ask("encounter", ruleset=rules, terrain="glacier", seed="a")["checks"]
    assert checks[0]["chance"]["x"] == 4
    assert not hex_cost(rules, "chasm")["allowed"]


@both
def test_water_needs_a_boat_and_costs_2(ruleset):
    assert not hex_cost(ruleset, "water")["allowed"]
    way = hex_cost(ruleset, "water", vehicle="raft")
    assert (way["allowed"], way["cost"]) == (True, 2)


@both
@pytest.mark.parametrize(("upstream", "cost"), [(False, 2), (True, 3)])
def test_a_river_costs_2_downstream_and_3_upstream(ruleset, upstream, cost):
    way = hex_cost(ruleset, "swamp", route="river", vehicle="canoe", upstream=upstream)
    assert (way["allowed"], way["cost"]) == (True, cost)
