import pytest

from tests.support.core import ask
from tests.support.rules import DH, DW, both, house

DAYS = {"F": "forced_march", "N": "travel", "R": "rest"}


def levels(ruleset, days):
    reply = ask("exhaustion", ruleset=ruleset, days=[DAYS[day] for day in days])
    return "".join(map(str, reply["levels"]))


@pytest.mark.parametrize(
    ("days", "expected"),
    [("FFF", "012"), ("FNN", "011"), ("FFN", "012"), ("FRN", "000"), ("FNFN", "0112")],
)
def test_in_dolmenwood_each_unrested_march_adds_a_level_from_the_next_day(days, expected):
    assert levels(DW, days) == expected


@pytest.mark.parametrize(
    ("days", "expected"),
    [("FFF", "012"), ("FNN", "000"), ("FFN", "011"), ("FRN", "000"), ("FNFN", "0000")],
)
def test_in_dungeon_hours_each_consecutive_march_after_the_first_adds_one(days, expected):
    assert levels(DH, days) == expected


def test_dungeon_hours_may_use_dolmenwoods_rule():
    assert levels(house(DH, exhaustion={"forced_march": "unrested"}), "FNN") == "011"


@both
def test_one_flat_level_comes_from_the_seventh_day_of_travel(ruleset):
    assert levels(ruleset, "NNNNNNNNN") == "000000111"
    assert levels(ruleset, "NNNNNNRN") == "00000000"
    assert levels(ruleset, "NNNNNFFF") == "00000023"


@both
def test_a_house_rule_lets_an_overdue_rest_cost_more_each_day(ruleset):
    rules = house(ruleset, exhaustion={"overdue_grows": True})
    assert levels(rules, "NNNNNNNNN") == "000000123"


@both
def test_a_rest_day_clears_every_level(ruleset):
    assert levels(ruleset, "FFFFRF") == "012300"


def test_dolmenwood_caps_exhaustion_at_4_and_dungeon_hours_does_not():
    assert levels(DW, "FFFFFFF") == "0123444"
    assert levels(DH, "FFFFFFF") == "0123457"
