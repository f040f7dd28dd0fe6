"""What the games after the first two have in common, and the neutral base."""

import pytest

from tests.support.core import Game, ask
from tests.support.games import BASE, BX, FIFTH, HEXPLORATION, RULEBOOK, WATCHES, every_ruleset
from tests.support.parties import walkers
from tests.support.rules import after, house, left, purposes

four = pytest.mark.parametrize("ruleset", [BX, FIFTH, HEXPLORATION, WATCHES])


@every_ruleset
def test_every_ruleset_knows_every_terrain(ruleset):
    known = {id for rules in RULEBOOK.rulesets.values() for id in rules.terrains}
    assert RULEBOOK.resolve(ruleset).terrains.keys() == known >= {"coast", "jungle"}


@four
def test_mounts_go_anywhere_on_land(ruleset):
    for terrain in RULEBOOK.resolve(ruleset).terrains.keys() - {"water"}:
        answer = ask("hex-cost", ruleset=ruleset, terrain=terrain, mounted=True)
        assert (answer["allowed"], answer["must_lead"]) == (True, False)


@four
def test_carts_leave_the_road_only_in_plain_or_hills(ruleset):
    def allowed(terrain, route):
        return ask("hex-cost", ruleset=ruleset, terrain=terrain, route=route, vehicle="cart")[
            "allowed"
        ]

    for terrain in "plain", "scrub", "hills", "rough":
        assert allowed(terrain, "wild")
    for terrain in "forest", "desert", "snow", "marsh", "jungle", "mountains":
        assert [allowed(terrain, it) for it in ("wild", "track", "road")] == [False, False, True]


@four
def test_a_path_is_a_road_and_a_track_has_no_lost_check(ruleset):
    def cost(route):
        return ask("hex-cost", ruleset=ruleset, terrain="mountains", route=route)["cost"]

    assert cost("path") == cost("road") < cost("track") == cost("wild")
    for route in "road", "path", "track":
        assert ask("lost-check", ruleset=ruleset, terrain="marsh", route=route)["chance"] is None


@pytest.mark.parametrize(
    ("ruleset", "points"), [(BX, 18), (FIFTH, 360), (HEXPLORATION, 3), (WATCHES, 4)]
)
def test_impeding_weather_costs_about_a_quarter_of_the_day(ruleset, points):
    assert left(after(Game(ruleset=ruleset).do("start-day", weather={"impeded": True}))) == points


def test_the_base_makes_24_miles_a_day_and_rolls_no_dice():
    game = Game(
        ruleset=BASE, map={"default_terrain": "swamp"}, party={"members": [{}]}, start="0550"
    )
    report = game.do("travel", False, goal="0510")
    assert (after(report)["day"], purposes(report), after(report)["party"]["exhaustion"]) == (
        10,
        [],
        0,
    )


@every_ruleset
@pytest.mark.parametrize(
    ("section", "purpose"),
    [("lost", "lost"), ("encounters", "encounter"), ("weather", "weather"), ("foraging", "forage")]
    + [(it, None) for it in ("exhaustion", "pushing", "supplies", "hunger", "camp", "calendar")],
)
def test_any_procedure_may_be_null(ruleset, section, purpose):
    game = Game(
        ruleset=house(ruleset, **{section: None}), party=walkers(rations=2, supplies={"water": 9})
    )
    report = game.do("travel", False, goal="0520", stop_for=[], max_days=8)
    assert purpose not in purposes(report) and after(report)["position"] != "0505"
    assert game.get("/options")["offers"] and game.do("encounter", False, force=True)
    if section == "exhaustion":
        assert after(report)["party"]["exhaustion"] == 0
