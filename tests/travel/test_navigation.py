import pytest

from tests.support.core import ask
from tests.support.rules import DH, DW, LEFT_45, both, failing, house, purposes, three_dice, x_in


def check(ruleset, dice=None, terrain="hills", **question):
    return ask("lost-check", dice, ruleset=ruleset, terrain=terrain, seed="a", **question)


def veer(side, degrees):
    return {"kind": "veer", "side": side, "degrees": degrees}


@both
def test_a_road_has_no_check_whatever_the_conditions(ruleset):
    reply = check(ruleset, route="road", darkness=True, poor_visibility=True, modifier=9)
    assert (reply["lost"], reply["chance"], reply["rolls"]) == (False, None, [])


@both
def test_a_track_is_1_in_6_in_any_terrain(ruleset):
    assert check(ruleset, terrain="swamp", route="track")["chance"] == x_in(1, 6)


def test_a_path_is_a_track_in_dolmenwood_and_a_road_in_dungeon_hours():
    assert [check(r, route="path")["chance"] for r in (DW, DH)] == [x_in(1, 6), None]


@pytest.mark.parametrize(("ruleset", "x"), [(DW, 2), (DH, 7)])
def test_the_party_is_lost_at_or_under_the_chance(ruleset, x):
    assert check(ruleset, {"lost": [x]}, "forest")["lost"]
    kept = check(ruleset, {"lost": [x + 1]}, "forest")
    assert (kept["lost"], kept["consequence"], purposes(kept)) == (False, None, ["lost"])


@pytest.mark.parametrize(
    ("ruleset", "where", "x", "sides"),
    [
        (DW, {"terrain": "bog"}, 2, 6),
        (DH, {"terrain": "hills"}, 2, 10),
        (DW, {"route": "track"}, 1, 6),
        (DH, {"route": "track"}, 1, 6),
    ],
)
@pytest.mark.parametrize(
    ("conditions", "pips"),
    [
        ({"poor_visibility": True}, 1),
        ({"darkness": True}, 2),
        ({"poor_visibility": True, "darkness": True}, 3),
        ({"vantage": True}, -1),
        ({"severe_weather": True}, 1),
        ({"modifier": 3, "vantage": True}, 2),
    ],
)
def test_conditions_stack_as_pips_on_whichever_die_is_rolled(
    ruleset, where, x, sides, conditions, pips
):
    assert check(ruleset, **where, **conditions)["chance"] == x_in(x + pips, sides)


@pytest.mark.parametrize(("ruleset", "sides"), [(DW, 6), (DH, 10)])
def test_the_chance_is_clamped_to_the_die(ruleset, sides):
    assert check(ruleset, modifier=50)["chance"] == x_in(sides, sides)
    never = check(ruleset, {"lost": [1]}, modifier=-50)
    assert (never["chance"], never["lost"]) == (x_in(0, sides), False)


def test_forest_gets_no_automatic_pip_for_its_canopy():
    chances = [check(ruleset, terrain="heavy_forest")["chance"] for ruleset in (DW, DH)]
    assert chances == [x_in(3, 6), x_in(7, 10)]


@both
@pytest.mark.parametrize("guide", ["guide", "river", "landmark", "own_map"])
def test_declared_guidance_spares_the_check(ruleset, guide):
    reply = check(ruleset, {"lost": [1]}, guided_by=guide)
    assert (reply["lost"], reply["chance"], reply["rolls"]) == (False, None, [])
    unguided = house(ruleset, lost={"guides": {guide: False}})
    assert check(unguided, {"lost": [1]}, guided_by=guide)["lost"]


@pytest.mark.parametrize(("ruleset", "chance"), [(DW, x_in(2, 6)), (DH, x_in(5, 10))])
def test_a_course_may_be_rolled_at_its_average_chance(ruleset, chance):
    reply = ask("lost-check/odds", ruleset=ruleset, course=["plain", "forest", "swamp"])
    assert reply["chance"] == chance


@both
@pytest.mark.parametrize(("face", "lost"), [(3, False), (4, True)])
def test_a_pathfinder_keeps_the_course_on_3_in_6_before_any_consequence(ruleset, face, lost):
    reply = check(ruleset, failing(LEFT_45) | {"pathfinder": [face]}, pathfinder=True)
    assert reply["lost"] is lost
    assert purposes(reply) == ["lost", "pathfinder"] + ["lost_consequence"] * lost


@both
@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ((3, 18), {"kind": "mishap"}),
        ((4, 17), {"kind": "encounter"}),
        ((5, 16), {"kind": "circles"}),
        ((6, 7), veer("left", 90)),
        ((8, 9), veer("left", 45)),
        ((10, 11), {"kind": "slowed"}),
        ((12, 13), veer("right", 45)),
        ((14, 15), veer("right", 90)),
    ],
)
def test_3d6_gives_the_consequence(ruleset, totals, expected):
    for total in totals:
        consequence = check(ruleset, failing(three_dice(total)))["consequence"]
        assert consequence == {"side": None, "degrees": None} | expected


@both
@pytest.mark.parametrize(
    ("terrains", "faces", "expected"),
    [
        ("plain scrub rough desert hills", [3], veer("left", 60)),
        ("plain scrub rough desert hills", [4], veer("right", 60)),
        ("mountains", [3, 3], veer("left", 60)),
        ("mountains", [3, 4], veer("left", 120)),
        ("mountains", [4, 1], veer("right", 60)),
        ("mountains", [4, 6], veer("right", 120)),
        ("forest marsh", [1], veer("right", 60)),
        ("forest marsh", [2], veer("right", 120)),
        ("forest marsh", [3], veer(None, 180)),
        ("forest marsh", [4], veer(None, 180)),
        ("forest marsh", [5], veer("left", 120)),
        ("forest marsh", [6], veer("left", 60)),
    ],
)
def test_adnd_directions_replace_the_consequences(ruleset, terrains, faces, expected):
    rules = house(ruleset, lost={"method": "directions"})
    for terrain in terrains.split():
        reply = check(rules, {"lost": [1], "lost_direction": faces}, terrain)
        assert reply["consequence"] == expected
        assert purposes(reply) == ["lost"] + ["lost_direction"] * len(faces)
