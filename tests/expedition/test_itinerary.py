"""Routes, day by day."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch.dice.rolls import CalmDice
from hexmarch.errors import Refusal
from hexmarch.expedition.commands.travel import Travel, handle_travel
from hexmarch.expedition.planning.itinerary import Plan, plan_route
from hexmarch.expedition.playing import play_turn
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.rules.rulebook import Rulebook
from tests.support.core import Game
from tests.support.maps import random_map
from tests.support.orders import LAYOUTS, RULESETS, one
from tests.support.parties import walkers

RULEBOOK = Rulebook(None)


def plan(goal, terrain="meadow", party=None, ruleset="dolmenwood", **how):
    setup = Setup(party=party or walkers(), map={"default_terrain": terrain}, ruleset=ruleset)
    start = set_up(RULEBOOK, setup)
    return plan_route(start.world, start.state, Plan(goal=goal, **how))


def test_what_is_paid_toward_a_hex_carries_over_the_night():
    route = plan("5045", "bog")
    assert [(leg.hexes, leg.travel_points, leg.camp) for leg in route.itinerary] == [
        (["5049", "5048"], 8, "5048"),
        (["5047", "5046", "5045"], 7, None),
    ]
    assert (route.travel_points, route.days) == (15, 2)


def test_a_slow_party_has_days_with_no_new_hex():
    route = plan("5049", "swamp", walkers(10))
    assert [leg.hexes for leg in route.itinerary] == [[], ["5049"]]


def test_rest_days_are_in_the_itinerary_and_are_eaten_on():
    route = plan("5022", party=walkers(followers=2))
    assert [(leg.day, leg.camp) for leg in route.itinerary if leg.rest] == [(7, "5026")]
    assert (route.days, route.rations, route.travel_points) == (8, 24, 56)
    assert plan("5022", rest=False).days == 7


def test_forced_marches_and_foul_weather_change_the_days_but_not_the_points():
    routes = [
        plan("5038", **how) for how in ({"forced_march": True}, {"weather": {"impeded": True}})
    ]
    assert [(route.days, route.travel_points) for route in routes] == [(2, 24), (4, 24)]


def test_led_mounts_go_at_a_walk():
    riders = walkers(15, mounted=True)
    assert (plan("5046", party=riders).days, plan("5046", "bog", riders).days) == (1, 4)


def test_a_party_at_its_goal_needs_nothing():
    route = plan("5050")
    assert (route.path, route.days, route.travel_points, route.itinerary) == (["5050"], 0, 0, [])


def test_a_party_that_cannot_move_has_no_route():
    with pytest.raises(Refusal) as refused:
        plan("5049", party=walkers(0))
    assert refused.value.code == "no_route"


@settings(max_examples=60)
@given(
    ruleset=RULESETS,
    layout=LAYOUTS,
    party=one(walkers(15), walkers(40), walkers(20, mounted=True), walkers(vehicle="cart")),
    forced_march=st.booleans(),
    seed=st.integers(0, 10**6),
)
def test_a_journey_on_which_nothing_goes_wrong_keeps_to_its_itinerary(
    ruleset, layout, party, forced_march, seed
):
    map = random_map(Random(seed), layout, range(10)) | {"default_terrain": "meadow"}
    map["hexes"].pop("0909")
    start = set_up(RULEBOOK, Setup(party=party, map=map, ruleset=ruleset, start="-1.0"))
    how = {"goal": "0909", "forced_march": forced_march, "weather": {}}
    route = plan_route(start.world, start.state, Plan(**how))
    assert list(start.world.players.trail.all().values()) == ["-1.0"]

    done = play_turn(
        start.world, start.state, CalmDice(), handle_travel, Travel(**how, stop_for=[])
    )
    assert list(start.world.players.trail.all().values()) == route.path
    assert done.known.day == route.days
    camps = [event.hex for event in done.referee_events if event.type == "day_ended"]
    assert [*camps, None] == [leg.camp for leg in route.itinerary]


def test_a_route_allows_for_hunger_and_says_what_would_prevent_it():
    route = plan("5030", party=walkers(rations=1))
    assert [leg.travel_points for leg in route.itinerary] == [8, 8, 8, 6, 6, 4]
    assert [leg.days_unfed for leg in route.itinerary] == [0, 0, 1, 2, 3, 4]
    assert route.summary.endswith(
        "The food runs short on day 2; 4 more rations would see the party there in 5 days, "
        "with no hunger to slow it."
    )
    assert plan("5030", party=walkers(rations=5)).warnings == []
    assert [it.day for it in plan("5030", party=walkers(rations=4)).warnings] == [5]


def test_a_route_allows_for_cold_nights_and_the_turn_of_the_season():
    date = {"year": 1089, "month": 12, "day": 30}
    setup = Setup(party=walkers(camp={"fuel": True}), map={"default_terrain": "meadow"}, date=date)
    start = set_up(RULEBOOK, setup)
    route = plan_route(start.world, start.state, Plan(goal="5034", weather={"wet": True}))
    assert [(leg.date.day, leg.season, leg.sleep, leg.exhaustion) for leg in route.itinerary] == [
        (30, "autumn", "difficult", 0),
        (1, "winter", "impossible", 0),
        (2, "winter", "impossible", 1),
        (3, "winter", None, 2),
    ]
    assert [(it.code, it.day) for it in route.warnings] == [
        ("bad_nights", 2),
        ("cold_nights", 1),
        ("season_turns", 2),
    ]


@pytest.mark.parametrize(
    ("rations", "day", "more"), [(0, 1, "2 more rations"), (1, 2, "1 more ration")]
)
def test_a_supper_that_an_encounter_has_put_off_counts_toward_the_food(rations, day, more):
    party = Game(party=walkers(rations=rations))
    party.do("end-day", {"encounter": [1]})
    (warning,) = plan_route(party.world, party.state, Plan(goal="0504")).warnings
    assert warning.detail == f"The food runs short on day {day}; {more} would see the party there."
