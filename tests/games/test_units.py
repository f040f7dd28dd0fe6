"""What travel points are worth, how they are told, and how hexes of another size scale them."""

import json
import re
from random import Random

import pytest

from hexmarch.errors import Refusal
from hexmarch.rules.unit import TRAVEL_POINT, Unit
from tests.support.core import RULEBOOK, Game, ask
from tests.support.games import BX, EVENTFUL, FIFTH, SHIPPED, WATCHES, equipped, every_ruleset
from tests.support.journeys import GOAL, country
from tests.support.parties import Expedition, walkers
from tests.support.rules import DW, after, house, land, left, northward

WITH_A_UNIT = [id for id in SHIPPED if RULEBOOK.resolve(id).unit != TRAVEL_POINT]
HOUR, WATCH = Unit("hour", 60, point_name="minute"), Unit("watch", 2, "watches")
_POINTS_IN_WORDS = re.compile(r"travel points?|\b(\d+|the|a|no) points?\b", re.I)


@pytest.mark.parametrize(
    ("unit", "points", "told"),
    [
        (HOUR, 0, "0 hours"),
        (HOUR, 1, "1 minute"),
        (HOUR, 60, "1 hour"),
        (HOUR, 96, "1 hour 36 minutes"),
        (WATCH, 1, "half a watch"),
        (WATCH, 2, "1 watch"),
        (WATCH, 3, "1½ watches"),
        (Unit("league", 3), 1, "⅓ league"),
        (Unit("league", 5), 6, "1.2 leagues"),
    ],
)
def test_points_are_told_in_the_unit(unit, points, told):
    assert unit.tell(points) == told


@pytest.mark.parametrize("ruleset", WITH_A_UNIT)
def test_no_session_speaks_of_points_where_there_is_another_unit(api, ruleset):
    party = equipped(ruleset, walkers(30, rations=3))
    party = Expedition(
        api, ruleset=ruleset, map=country(), party=party, tables=EVENTFUL, players_may_order=True
    )
    orders = [("move", {"direction": "n"}), ("move", {"direction": "sw"}), ("end-day", {})] * 2
    orders += [(it, {}) for it in ("search", "look", "forage", "forced-march", "rest", "undo")]
    orders += [("spend", {"travel_points": it}) for it in (1, 999)]
    orders += [("adjust", {"reason": "Why not", "travel_points": 1}), ("roll", {"table": "Luck"})]
    orders += [("route", {"goal": GOAL}), ("travel", {"goal": GOAL, "max_days": 2})]
    replies = [party.send(it, False, **body) for it, body in Random(1).sample(orders * 3, 54)]
    replies.append(party.send("forecast", False, goal="0507", trials=3))
    replies += [party.send("search") for _ in range(9)]
    party.send("party", method="PATCH", change=[{"id": "ada", "speed": 0}])
    replies.append(party.send("travel", goal="0907"))
    for path in "/options", "/player/options", "/events", "/map.svg", "/player/map.svg":
        replies.append(api.get(party.url + path, headers=party.referee))
    text = "".join(reply.text for reply in replies)
    assert not _POINTS_IN_WORDS.search(text)
    assert f"no {RULEBOOK.resolve(ruleset).unit.many} left" in text


@pytest.mark.parametrize("ruleset", WITH_A_UNIT)
def test_no_stateless_call_speaks_of_points_where_there_is_another_unit(ruleset):
    questions = [
        ("travel-points", {"speed": 30, "impeded": True}),
        ("travel-points", {"movement_inches": 9, "forced_march": True}),
        ("hex-cost", {"terrain": "bog", "route": "road", "miles": 4}),
        ("weather", {"season": "winter", "entered_rolls": {"weather": [1, 1]}}),
        ("push-mount", {"mount": "mule", "pace": "hurried"}),
    ]
    said = []
    for question, body in questions:
        try:
            said.append(ask(question, ruleset=ruleset, **body))
        except Refusal as refusal:
            said.append(refusal.detail)
    assert not _POINTS_IN_WORDS.search(json.dumps(said))
    assert RULEBOOK.resolve(ruleset).unit.name in said[2]["summary"]


def test_a_route_does_not_give_its_cost_in_miles_as_its_length():
    summary = Game(ruleset=BX, map=land("forest")).route("0503")["summary"]
    assert summary == "From 0505 to 0503 is 2 hexes, at a cost of 18 miles: 1 day and 1 ration."


def test_a_terrains_class_is_named_only_where_it_gives_the_cost():
    (by_kind,), (by_class,) = (
        ask("hex-cost", ruleset=it, terrain="desert")["explanation"] for it in (BX, DW)
    )
    assert by_kind == "Desert costs 9 miles to enter or search."
    assert by_class == "Desert is light terrain: 2 to enter or search."


@every_ruleset
@pytest.mark.parametrize("route", ["wild", "road", "river"])
def test_hexes_twice_as_wide_double_every_cost(ruleset, route):
    wider = house(ruleset, points={"hex_miles": 2 * RULEBOOK.resolve(ruleset).points.hex_miles})
    usual, wide = (
        ask("hex-cost", ruleset=it, terrain="forest", route=route) for it in (ruleset, wider)
    )
    assert (wide["cost"], wide["search_cost"]) == (2 * usual["cost"], 2 * usual["search_cost"])


def test_a_cost_that_does_not_divide_carries_its_fraction_over():
    """Five-mile hexes of forest cost 7½ miles each."""
    game = Game(ruleset=house(BX, points={"hex_miles": 5}), map=land("forest"), start="0520")
    assert [left(game.move()) for _ in range(3)] == [16, 9, 1]
    assert game.route("0504")["travel_points"] == 16 * 7.5 - 23


def test_a_picture_gives_the_cost_of_a_hex_of_that_size(api):
    party = Expedition(api, ruleset=house(BX, points={"hex_miles": 24}), map=land("forest"))
    assert ">36 miles<" in api.get(f"{party.url}/map.svg", headers=party.referee).text


def test_rules_that_do_not_say_what_their_costs_are_for_keep_them_as_they_stand():
    as_stored = house(points={"hex_miles": 12, "cost_miles": None})
    assert left(Game(ruleset=as_stored, map=land("bog", routes=[northward("track")])).move()) == 6


def test_rules_with_another_unit_can_begin_only_between_days():
    game = Game(ruleset=FIFTH)
    game.do("spend", travel_points=400)
    game.move()
    for mend in "End its day", "Finish its step":
        refusal = game.refusal("ruleset", method="PUT", ruleset=BX)
        assert (refusal.code, mend in refusal.referee_detail) == ("day_already_started", True)
        game.do("ruleset", method="PUT", ruleset=house(FIFTH, encounters=None))
        game.do("end-day")
    game.do("adjust", reason="A new game", progress=None)
    game.do("ruleset", method="PUT", ruleset=WATCHES)
    assert left(after(game.do("start-day"))) == 6
