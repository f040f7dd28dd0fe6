"""`import hexmarch` gives the stateless calls, with the results and errors that HTTP gives."""

import doctest
import inspect
import subprocess
import sys

import pytest

import hexmarch
from tests.support.core import as_json
from tests.support.walkthroughs import ROOT

JOURNEY = {
    "party": {"members": [{"speed": 30}], "rations": 2},
    "map": {"default_terrain": "bog"},
    "start": "0505",
    "goal": "0509",
}
HOUSE = {"extends": "bx", "patch": {"terrains": {"glacier": {"cost": 18}}}}
CALLS = {
    "travel_points": ("/travel-points", {"members": [{"speed": 30}], "forced_march": True}),
    "hex_cost": ("/hex-cost", {"terrain": "Glacier", "ruleset": HOUSE}),
    "lost_check": ("/lost-check", {"terrain": "bog", "seed": "a", "entered_rolls": {"lost": [1]}}),
    "lost_check_odds": ("/lost-check/odds", {"terrain": "bog", "ruleset": "fifth_edition"}),
    "encounter": ("/encounter", {"terrain": "bog", "seed": "a", "force": True}),
    "encounter_odds": ("/encounter/odds", {"terrain": "bog", "ruleset": "dungeon-hours"}),
    "encounter_schedule": ("/encounter/schedule", {"terrain": "bog", "days": 9, "seed": "a"}),
    "exhaustion": ("/exhaustion", {"days": ["forced", "forced", "travel"]}),
    "sleep_check": ("/sleep-check", {"season": "summer", "seed": "a"}),
    "sleep_check_odds": ("/sleep-check/odds", {"season": "summer"}),
    "push_mount": (
        "/push-mount",
        {"ruleset": "dungeon_hours", "mount": "light_horse", "pace": "hurried", "seed": "a"},
    ),
    "weather": ("/weather", {"season": "winter", "seed": "a"}),
    "roll_table": (
        "/tables/roll",
        {"tables": [{"name": "Geese", "rows": [{"text": "[[9d6]] geese"}]}], "seed": "a"},
    ),
    "route": ("/route", JOURNEY),
    "forecast": ("/forecast", JOURNEY | {"trials": 20, "seed": "a"}),
}


@pytest.mark.parametrize("name", sorted({*hexmarch.__all__} - {"Refusal"}))
def test_a_function_gives_what_its_call_does(name, api):
    path, fields = CALLS[name]
    assert as_json(getattr(hexmarch, name)(**fields)) == api.post(path, json=fields).json()


@pytest.mark.parametrize(
    "fields",
    [
        {"terrain": "bgo"},
        {"terrain": "bog", "darknes": True},
        {"terrain": "bog", "darkness": 1},
        {"terrain": "bog", "modifier": "2"},
        {"terrain": "bog", "ruleset": "chess"},
        {"terrain": "bog", "ruleset": {"patch": {"points": {"hex_miles": 0}}}},
        {"terrain": "bog", "entered_rolls": {"lost": [7]}},
        {"terrain": "bog", "roll_mode": "ask"},
        {},
    ],
)
def test_a_refusal_has_the_code_and_the_words_of_the_calls(fields, api):
    with pytest.raises(hexmarch.Refusal) as refused:
        hexmarch.lost_check(**fields)
    problem = api.post("/lost-check", json=fields).json()
    assert (refused.value.code, refused.value.detail) == (problem["code"], problem["detail"])


def test_a_function_shows_its_fields_and_takes_them_only_by_keyword():
    assert {"terrain", "ruleset", "seed"} <= inspect.signature(
        hexmarch.lost_check
    ).parameters.keys()
    assert hexmarch.lost_check.__name__ == "lost_check"
    with pytest.raises(TypeError, match="by keyword"):
        hexmarch.lost_check("bog")


def test_the_version_is_the_servers(api):
    assert hexmarch.__version__ == api.get("/openapi.json").json()["info"]["version"]


def test_the_rules_load_on_first_use_and_bring_nothing_of_the_server():
    script = """
import sys, hexmarch
assert "pydantic" not in sys.modules
hexmarch.encounter(terrain="bog", force=True)
print(*{"fastapi", "starlette", "sqlalchemy", "PIL", "uvicorn", "pydantic"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "pydantic"
    ]


def test_the_examples_in_the_readme_and_the_package_give_what_they_show():
    readme = (ROOT / "README.md").read_text("utf-8").replace("```", "")
    for text in readme, hexmarch.__doc__:
        examples = doctest.DocTestParser().get_doctest(text, {}, "examples", None, 0)
        failed, tried = doctest.DocTestRunner().run(examples)
        assert tried and not failed


def test_a_result_that_its_caller_changes_changes_no_later_one():
    first = hexmarch.travel_points(speed=25, forced_march=True)
    before = as_json(first)
    first.travel_points, first.explanation[0] = 0, ""
    assert as_json(hexmarch.travel_points(speed=25, forced_march=True)) == before
    assert hexmarch.travel_points(speed=25).travel_points == 5
    assert hexmarch.travel_points(speed=25, forced_march=True, ruleset="bx").travel_points == 22
