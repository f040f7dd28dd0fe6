"""Hexploration: activities a day over 12-mile hexes."""

from functools import partial

import pytest

from tests.support import core
from tests.support.games import HEXPLORATION
from tests.support.parties import events, walkers
from tests.support.rules import after, band, each, land, left, northward, one_row, purposes

ask, Game = partial(core.ask, ruleset=HEXPLORATION), partial(core.Game, ruleset=HEXPLORATION)
# The activities to enter or search, and the least roll that meets something.
TERRAINS = [
    *[(it, 1, 12) for it in ("plain", "farmland", "coast", "scrub")],
    *[(it, 2, 14) for it in ("forest", "hills", "rough")],
    *[(it, 2, 17) for it in ("desert", "snow", "deep_snow")],
    *[(it, 3, 14) for it in ("marsh", "jungle")],
    ("mountains", 3, 16),
]


def activities(answer, field):
    return answer[field] / answer["unit"]["points"]


def force_a_day(game):
    game.do("start-day", forced_march=True)
    game.move()
    return each(after(game.do("end-day")), "exhaustion")


@pytest.mark.parametrize(
    ("speed", "usual", "forced"),
    [
        (5, 0.5, 1),
        (10, 0.5, 1),
        (15, 1, 2),
        (25, 1, 2),
        (30, 2, 3),
        (40, 2, 3),
        (45, 3, 4),
        (55, 3, 4),
        (60, 4, 5),
        (100, 4, 5),
    ],
)
def test_speed_gives_the_days_activities_and_a_forced_march_adds_one(speed, usual, forced):
    assert activities(ask("travel-points", speed=speed), "travel_points") == usual
    assert activities(ask("travel-points", movement_feet=speed), "travel_points") == usual
    assert (
        activities(ask("travel-points", speed=speed, forced_march=True), "travel_points") == forced
    )


def test_half_an_activity_a_day_takes_two_days_over_a_plain():
    game = Game(party=band({"speed": 60}, {"speed": 10}))
    assert game.route("0503")["days"] == 4
    assert "The party has half an activity." in game.do("start-day")["player"]["summary"]


@pytest.mark.parametrize(("terrain", "cost", "_"), TERRAINS)
def test_a_road_takes_one_off_entering_down_to_1_and_nothing_off_a_search(terrain, cost, _):
    for route, to_enter in ("wild", cost), ("track", cost), ("road", max(cost - 1, 1)):
        answer = ask("hex-cost", terrain=terrain, route=route)
        assert (activities(answer, "cost"), activities(answer, "search_cost")) == (to_enter, cost)


def test_hexes_are_12_miles():
    assert activities(ask("hex-cost", terrain="plain", route="road", miles=24), "cost") == 2


@pytest.mark.parametrize(
    ("way", "cost"), [({}, 1), ({"route": "river"}, 1), ({"route": "river", "upstream": True}, 2)]
)
def test_water_and_downriver_cost_one_and_upriver_two(way, cost):
    assert activities(ask("hex-cost", terrain="water", vehicle="raft", **way), "cost") == cost


@pytest.mark.parametrize(("terrain", "_", "least"), [*TERRAINS, ("water", 1, 17)])
def test_the_encounter_check_has_the_terrains_target_less_2_by_road_or_river(terrain, _, least):
    for route, target in (
        ("wild", least),
        ("track", least),
        ("road", least - 2),
        ("river", least - 2),
    ):
        for face in target, target - 1:
            (check,) = ask("encounter", {"encounter": [face]}, terrain=terrain, route=route)[
                "checks"
            ]
            assert check["encounter"] == (face == target)


def test_the_one_check_is_at_the_start_of_the_day_and_there_is_no_lost_check():
    game = Game()
    assert purposes(game.do("start-day")) == ["weather", "encounter"]
    assert purposes(game.do("move", path=["0504", "0503"])) + purposes(game.do("end-day")) == []
    assert ask("lost-check/odds", terrain="jungle")["lost"]["exact"] == "0/1"


@pytest.mark.parametrize(
    ("routes", "met"), [([], 0), ([northward()], 1), ([northward("river")], 1)]
)
def test_a_road_or_river_in_the_partys_hex_counts_for_the_mornings_check(routes, met):
    game = Game(map=land(routes=routes), tables=[one_row("Orcs")])
    assert len(events(game.do("start-day", {"encounter": [10]}), "encountered")) == met


@pytest.mark.parametrize(("face", "met"), [(19, 1), (20, 2)])
def test_a_natural_20_brings_two_encounters(face, met):
    dice, orcs = {"encounter": [face]}, one_row("Orcs")
    assert len(ask("encounter", dice, terrain="plain", table=orcs)["encounters"]) == met
    report = Game(tables=[orcs]).do("move", dice, direction="n")
    assert (len(events(report, "encountered")), after(report)["position"]) == (met, "0505")


@pytest.mark.parametrize(
    ("command", "body"), [("search", {}), ("look", {}), ("spend", {"travel_points": 1})]
)
def test_on_a_forced_march_the_party_may_only_travel(command, body):
    game = Game()
    game.do(command, **body)
    assert (game.refused("forced-march"), game.get("/options")["can_force_march"]) == (
        "only_travel",
        False,
    )
    game.do("end-day")
    assert left(after(game.do("forced-march"))) == 6
    assert (game.refused(command, **body), game.get("/options")["can_search"]) == (
        "only_travel",
        False,
    )


@pytest.mark.parametrize(("modifier", "borne"), [(-1, 1), (0, 1), (1, 1), (2, 2), (4, 4)])
def test_a_member_bears_as_many_in_a_row_as_their_modifier_and_at_least_one(modifier, borne):
    for member in {"constitution": 10 + 2 * modifier}, {"bonuses": {"constitution": modifier}}:
        game = Game(party=band(member, {"constitution": 20}))
        assert [force_a_day(game) for _ in range(borne + 1)] == [[0, 0]] * borne + [[1, 0]]
    days = ["forced_march"] * (borne + 1)
    assert ask("exhaustion", days=days, bonus=modifier)["levels"] == [0] * borne + [1]


def test_an_ordinary_day_ends_the_run():
    game = Game()
    force_a_day(game)
    game.move()
    game.do("end-day")
    assert force_a_day(game) == [0]


def test_the_fatigued_cannot_force_the_march_until_a_days_rest():
    game = Game()
    force_a_day(game), force_a_day(game)
    assert game.refused("start-day", forced_march=True) == "too_tired"
    assert "is fatigued" in game.do("move", direction="n")["player"]["summary"]
    game.do("end-day")
    assert game.refused("forced-march") == "too_tired"
    game.do("rest")
    assert force_a_day(game) == [0]


@pytest.mark.parametrize("stores", [{"rations": 1}, {"supplies": {"water": 1}}])
def test_a_day_without_food_or_water_fatigues_until_the_member_has_had_it_and_rested(stores):
    game = Game(party=band({}, {}, **stores))
    assert each(after(game.do("end-day")), "exhaustion") == [0, 1]
    assert each(after(game.do("rest")), "exhaustion") == [1, 1]
    game.do("party", rations=9, supplies={"water": 9})
    assert each(after(game.do("rest")), "exhaustion") == [0, 0]


def test_a_forced_journey_rests_when_anyone_is_fatigued():
    route = Game(party=walkers(30), start="0520").route("0508", forced_march=True)
    assert [len(leg["hexes"]) for leg in route["itinerary"]] == [3, 3, 0, 3, 3]
