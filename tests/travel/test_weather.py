import pytest

from tests.support.core import ask
from tests.support.rules import both, house


@both
@pytest.mark.parametrize("season", ["spring", "summer", "autumn", "winter"])
def test_weather_is_2d6_by_season_and_impedes_only_in_winter(ruleset, season):
    throws = [[total // 2, total - total // 2] for total in range(2, 13)]
    skies = [ask("weather", {"weather": t}, ruleset=ruleset, season=season) for t in throws]
    assert {sky["rolls"][0]["dice"] for sky in skies} == {"2d6"}
    assert any(sky["impeded"] for sky in skies) == (season == "winter")
    assert any(sky["poor_visibility"] for sky in skies)
    assert any(sky["wet"] for sky in skies)


def test_a_house_rule_changes_one_row_of_a_range():
    rules = house(weather={"Summer": {"rows": {"7": {"description": "Locusts", "severe": True}}}})
    seven, eight = (
        ask("weather", {"weather": [4, face]}, ruleset=rules, season="summer") for face in (3, 4)
    )
    assert (seven["description"], seven["severe"]) == ("Locusts", True)
    assert eight["description"] != "Locusts"


def test_a_referees_table_replaces_the_weather_where_it_applies():
    rows = [{"text": "Ash falls", "impeded": True}]
    tables = [{"name": "Sky", "use": "weather", "when": {"seasons": ["summer"]}, "rows": rows}]
    summer = ask("weather", season="summer", tables=tables)
    assert (summer["description"], summer["impeded"]) == ("Ash falls", True)
    assert not ask("weather", season="spring", tables=tables, seed="a")["impeded"]
