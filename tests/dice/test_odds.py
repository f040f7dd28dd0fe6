"""Exact odds, against every throw of the dice and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmarch.dice.checks import Chance
from hexmarch.dice.odds import exact_odds, ways_to_roll
from tests.support.core import ask
from tests.support.rules import DH, DW, both, house

TABLE = {
    ("mishap", None, None): (3, 18),
    ("encounter", None, None): (4, 17),
    ("circles", None, None): (5, 16),
    ("veer", "left", 90): (6, 7),
    ("veer", "left", 45): (8, 9),
    ("slowed", None, None): (10, 11),
    ("veer", "right", 45): (12, 13),
    ("veer", "right", 90): (14, 15),
}
D6 = range(1, 7)


def exact(odds):
    assert odds["probability"] == float(Fraction(odds["exact"]))
    return Fraction(odds["exact"])


def shares(results):
    counts = Counter(results)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def of_die(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def consequences(reply):
    return {(c["kind"], c["side"], c["degrees"]): exact(c["odds"]) for c in reply["consequences"]}


def distances(**question):
    reply = ask("encounter/odds", **question)
    return {row["value"]: exact(row["odds"]) for row in reply["distances"]}


@given(st.integers(1, 5), st.integers(1, 12), st.integers(1, 8), st.integers(0, 9))
def test_totals_agree_with_icepool(count, sides, taken, bonus):
    die = count @ icepool.d(sides) - icepool.d(taken) + bonus
    ways = ways_to_roll(f"{count}d{sides}-1d{taken}+{bonus}")
    assert {total: Fraction(n, sum(ways.values())) for total, n in ways.items()} == of_die(die)


def test_a_rule_whose_later_dice_depend_on_its_earlier_ones():
    def rule(dice):
        return dice.roll("distance", "2d4") if dice.check("lost", Chance(2, 6)) else 0

    throws = product(D6, range(1, 5), range(1, 5))
    assert exact_odds(rule) == shares(a + b if check <= 2 else 0 for check, a, b in throws)


@pytest.mark.parametrize("pathfinder", [False, True])
@pytest.mark.parametrize(
    ("ruleset", "terrain", "x", "sides"),
    [(DW, "meadow", 1, 6), (DW, "swamp", 3, 6), (DH, "forest", 7, 10), (DH, "hills", 2, 10)],
)
def test_lost_odds_agree_with_every_throw(ruleset, terrain, x, sides, pathfinder):
    def result(check, ranger, *three):
        if check > x or (pathfinder and ranger <= 3):
            return None
        return next(row for row, totals in TABLE.items() if sum(three) in totals)

    expected = shares(result(*throw) for throw in product(range(1, sides + 1), D6, D6, D6, D6))
    reply = ask("lost-check/odds", ruleset=ruleset, terrain=terrain, pathfinder=pathfinder)
    assert exact(reply["lost"]) == 1 - expected.pop(None)
    assert consequences(reply) == expected


@both
def test_the_two_number_rows_have_their_true_odds_not_the_printed_ones(ruleset):
    odds = consequences(ask("lost-check/odds", ruleset=ruleset, terrain="bog", modifier=9))
    assert odds["veer", "left", 90] == Fraction(25, 216)
    assert odds["veer", "left", 45] == Fraction(46, 216)
    assert odds["slowed", None, None] == Fraction(54, 216)
    assert sum(odds.values()) == 1


@pytest.mark.parametrize(
    ("terrain", "twelfths"),
    [
        ("plain", {("left", 60): 6, ("right", 60): 6}),
        ("mountains", {(side, turn): 3 for side in ("left", "right") for turn in (60, 120)}),
        ("marsh", {(s, t): 2 for s in ("left", "right") for t in (60, 120)} | {(None, 180): 4}),
    ],
)
def test_odds_of_the_adnd_directions(terrain, twelfths):
    rules = house(DH, lost={"method": "directions"})
    reply = ask("lost-check/odds", ruleset=rules, terrain=terrain, modifier=10)
    assert consequences(reply) == {("veer", *way): Fraction(n, 12) for way, n in twelfths.items()}


@both
def test_a_road_has_no_odds_of_getting_lost(ruleset):
    reply = ask("lost-check/odds", ruleset=ruleset, route="road", darkness=True)
    assert (exact(reply["lost"]), reply["consequences"]) == (0, [])


@pytest.mark.parametrize(
    ("question", "quiet"),
    [
        ({"terrain": "bog"}, Fraction(4, 6)),
        ({"terrain": "swamp", "times": ["day", "night"]}, Fraction(1, 4)),
        ({"terrain": "meadow", "force": True}, 0),
        ({"ruleset": DH, "terrain": "forest"}, Fraction(9, 10) ** 6),
        ({"ruleset": DH, "terrain": "plain", "population": "dense"}, Fraction(19, 20) ** 3),
        ({"ruleset": DH, "terrain": "mountains", "party_size": 101}, Fraction(9, 10) ** 6),
        ({"ruleset": DH, "terrain": "mountains", "times": ["noon"]}, 1),
    ],
)
def test_odds_of_at_least_one_encounter(question, quiet):
    assert exact(ask("encounter/odds", **question)["encounter"]) == 1 - quiet


@pytest.mark.parametrize("fog", [False, True])
def test_dolmenwood_distances_agree_with_every_throw(fog):
    expected = shares(
        (d4 if party <= 2 and foes <= 2 else a + b) * (15 if fog else 30)
        for party, foes, a, b, d4 in product(D6, D6, D6, D6, range(1, 5))
    )
    assert distances(terrain="meadow", poor_visibility=fog) == expected


@pytest.mark.parametrize(
    ("terrain", "lowered"),
    [("plain", ()), ("scrub", (3, 4)), ("marsh", (2, 3, 4)), ("forest", (1, 2, 3, 4))],
)
def test_dungeon_hours_distances_agree_with_icepool(terrain, lowered):
    inches = 6 @ icepool.d4.map(lambda face: face - (face in lowered))
    surprise = icepool.d6.map(lambda face: face if face <= 2 else 0)
    expected = icepool.map(lambda far, a, b: max(far - max(a, b), 0), inches, surprise, surprise)
    assert distances(ruleset=DH, terrain=terrain) == of_die(expected)


def test_odds_follow_house_rules():
    rules = house(encounters={"distance": {"dice": "1d2", "both_surprised_dice": None}})
    halves = {30: Fraction(1, 2), 60: Fraction(1, 2)}
    assert distances(ruleset=rules, terrain="meadow") == halves
