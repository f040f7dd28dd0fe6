import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.core import ask, fault
from tests.support.rules import DH, DW, both


def points(ruleset, **question):
    return ask("travel-points", ruleset=ruleset, **question)["travel_points"]


@both
def test_a_day_is_12_hours_with_8_moving_or_16_with_12_on_a_forced_march(ruleset):
    for forced, hours in (False, (12, 8)), (True, (16, 12)):
        day = ask("travel-points", ruleset=ruleset, speed=40, forced_march=forced)
        assert (day["day_hours"], day["moving_hours"]) == hours


@both
@pytest.mark.parametrize(
    ("speed", "inches", "feet", "expected"),
    [(40, 12, 120, 8), (30, 9, 90, 6), (20, 6, 60, 4), (10, 3, 30, 2), (15, 4.5, 45, 3)],
)
def test_either_unit_works_in_either_ruleset(ruleset, speed, inches, feet, expected):
    assert points(ruleset, speed=speed) == expected
    assert points(ruleset, movement_inches=inches) == expected
    assert points(ruleset, movement_feet=feet) == expected


@both
def test_the_slowest_sets_the_pace_whatever_the_units(ruleset):
    members = [{"name": "Ada", "speed": 30}, {"name": "Bo", "movement_inches": 6}]
    reply = ask("travel-points", ruleset=ruleset, members=members)
    assert reply["travel_points"] == 4
    assert "Bo" in reply["explanation"][0]


@both
def test_a_mounted_party_has_speed_40_however_fast_the_mounts(ruleset):
    assert points(ruleset, mount="light_horse") == 8
    assert points(ruleset, mounted=True, speed=60) == 8


@both
@pytest.mark.parametrize("vehicle", ["cart", "wagon"])
def test_a_cart_or_wagon_has_speed_30_even_among_riders(ruleset, vehicle):
    assert points(ruleset, vehicle=vehicle) == 6
    assert points(ruleset, vehicle=vehicle, mounted=True) == 6


@both
@pytest.mark.parametrize(("carrier", "carried"), [({"mounted": True}, 8), ({"vehicle": "cart"}, 6)])
def test_mounts_and_vehicles_carry_all_but_those_on_foot(ruleset, carrier, carried):
    assert points(ruleset, members=[{"speed": 10}], **carrier) == carried
    assert points(ruleset, members=[{"speed": 20, "on_foot": True}], **carrier) == 4


@both
@pytest.mark.parametrize(
    ("boat", "expected"),
    [("raft", 4), ("barge", 6), ("rowing_boat", 8), ("canoe", 12), ("fishing_boat", 12)],
)
def test_a_boat_has_its_own_speed_and_carries_everyone(ruleset, boat, expected):
    assert points(ruleset, vehicle=boat, members=[{"speed": 5, "on_foot": True}]) == expected


@both
@pytest.mark.parametrize(
    ("rate", "normal", "forced"),
    [({"speed": 40}, 8, 12), ({"speed": 35}, 7, 10), ({"movement_inches": 10}, 6, 9)],
)
def test_a_forced_march_adds_half_rounding_down_at_each_step(ruleset, rate, normal, forced):
    assert points(ruleset, **rate) == normal
    assert points(ruleset, **rate, forced_march=True) == forced


@both
def test_impeding_weather_takes_2_after_the_march_and_never_below_0(ruleset):
    assert points(ruleset, speed=40, impeded=True, forced_march=True) == 10
    assert points(ruleset, speed=5, impeded=True) == 0


@given(st.integers(0, 100), st.booleans(), st.booleans())
def test_any_speed_follows_the_formula(speed, forced, impeded):
    expected = max(int(speed // 5 * (1.5 if forced else 1)) - 2 * impeded, 0)
    assert points(DW, speed=speed, forced_march=forced, impeded=impeded) == expected


@pytest.mark.parametrize(
    ("horse", "hurried", "breakneck"),
    [("light_horse", 16, 20), ("medium_horse", 12, 16), ("heavy_horse", 10, 12)],
)
def test_a_pushed_horse_has_its_row_of_the_table(horse, hurried, breakneck):
    assert points(DH, mount=horse, pace="hurried") == hurried
    assert points(DH, mount=horse, pace="breakneck") == breakneck
    assert points(DH, mount=horse, pace="normal") == 8


@pytest.mark.parametrize(
    "question",
    [
        {"ruleset": DW, "mount": "light_horse"},
        {"ruleset": DH, "mount": "draft_horse"},
        {"ruleset": DH, "mount": "light_horse", "vehicle": "cart"},
        {"ruleset": DH, "mount": "light_horse", "members": [{"speed": 40, "on_foot": True}]},
        {"ruleset": DH, "speed": 40},
    ],
)
def test_pushing_needs_dungeon_hours_and_everyone_on_a_riding_horse(question):
    assert fault("travel-points", pace="hurried", **question)["pointer"] == "/pace"
