"""Which imported tables are weather, in what parts, and with what effects."""

import json

import pytest

from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.dice.rolls import CalmDice
from tests.imports.files import WAITS, read_tables, section, ties, warned


@pytest.mark.parametrize("row", ["Drifts (I, V)", "Drifts. Effect: Travel impeded"])
def test_one_stated_effect_shows_that_a_table_is_weather(row):
    assert ties(section("Winter", rows=("Bitter", "Still", row)))[0]["use"] == "weather"


def test_a_season_under_weather_is_weather_whatever_its_column_is_called():
    file = "# Weather\n" + section("Summer", "Conditions") + section("Wind direction", "Direction")
    assert ties(file) == [{"seasons": ["summer"], "use": "weather"}, {"use": "weather"}]


def test_a_title_does_not_make_weather_of_every_table_under_it():
    file = "# Fell weather\n" + section("Taking cover") + section("Weather")
    assert ties(file) == [WAITS, {"use": "weather"}]
    file = "# Weather\n## By season\n|d1|Summer|Winter|\n|-|-|-|\n|1|Fine|Raw|\n"
    file += "## Going underfoot\n|d2|Plains|Hills|\n|-|-|-|\n|1|Firm||\n|2||Slippery|"
    assert [tie["use"] for tie in ties(file)] == ["weather", "weather", "nested", "nested"]


def test_a_note_that_comes_with_every_result_does_not_hide_weather():
    texts = [("Blizzard", 1), ("Light snow", 2), ("Press the button", 1), ("Press the button", 2)]
    results = [{"text": text, "range": [total, total]} for text, total in texts]
    assert ties(json.dumps({"name": "Forest Winter", "results": results}))[0]["use"] == "weather"


def test_wet_is_a_season_if_its_column_is_not_of_yes_and_no():
    file = "Weather\nd2,Summer,Winter,Dry,Wet\n1,Thunder,Snow,Dust,Floods\n2,Sun,Ice,Glare,Rain"
    assert weather(file)[:2] == [("Thunder", ""), ("Sun", "")]
    assert ties(file)[2:] == [WAITS, WAITS]


@pytest.mark.parametrize(
    "file",
    [
        "## Weather\n" + "".join(f"|d1|{p}|\n|-|-|\n|1|Low|\n\n" for p in ("Temp", "Wind speed")),
        "|d1|Temp|\n|-|-|\n|1|Low|\n\n|d1|Wind speed|\n|-|-|\n|1|Low|",
        section("Temp", rows=("Low",)) + section("Wind speed", rows=("Low",)),
        "d1,Temp,d1,Wind speed\n1,Low,1,Low",
    ],
)
def test_weather_in_parts_is_rolled_in_full(file):
    imported = read_tables(file)
    drawn = TableSet(imported.tables).draw("weather", Scene(None, "spring"), CalmDice())
    assert drawn.text == "Temp: Low; Wind speed: Low"
    assert imported.usage[1].summary.startswith("Rolled as part of the weather (Wind speed)")


def weather(file: str) -> list[tuple[str, str]]:
    """Each row's words, and the first letters of its effects."""
    flags = ("impeded", "poor_visibility", "wet", "severe")
    rows = (row for table in read_tables(file).tables for row in table.rows)
    return [(row.text, "".join(flag[0] for flag in flags if getattr(row, flag))) for row in rows]


@pytest.mark.parametrize(
    ("row", "text", "effects"),
    [
        ("Heavy snow (I, V, W)", "Heavy snow", "ipw"),
        ("Blizzard I, V", "Blizzard", "ip"),
        ("Rain, W", "Rain", "w"),
        ("Sleet [VW] until noon", "Sleet until noon", "pw"),
        ("Drifts. Effect: Travel impeded", "Drifts", "i"),
        ("Rain<br>Effect: Wet conditions", "Rain", "w"),
        ("Fog. Effects: Poor visibility, wet conditions", "Fog", "pw"),
        ("Haze. Poor visibility: no", "Haze", ""),
        ("Haze (wet: yes)", "Haze", "w"),
        ("Fog brings poor visibility", None, "p"),
        ("Severe weather", None, "s"),
        ("Cold, wet", None, ""),
        ("Gusts from the W", None, ""),
        ("Flurries; travel is not impeded", None, ""),
        ("Gusts; Wind: W", None, ""),
    ],
)
def test_weather_keeps_its_effects(row, text, effects):
    assert weather(section("Winter", "Weather", (row,))) == [(text or row, effects)]


@pytest.mark.parametrize(
    "file",
    [
        "d2,Weather,Impeded,Poor visibility,Wet?\n1,Sunny,no,no,no\n2,Snow,yes,No,TRUE",
        "d2,Weather,I,V,W\n1,Sunny,,-,\n2,Snow,x,,W",
        "d2,Wet (W),Travel impeded,Weather\n1,0,0,Sunny\n2,1,1,Snow",
        'd2,Weather,Effects\n1,Sunny,None\n2,Snow,"Impeded, wet"',
        'd2,Weather,Notes\n1,Sunny,The witch sent it\n2,Snow,"I, W"',
        "Weather\nd1,Summer,Effect,Winter,Effect\n1,Sunny,-,Snow,IW",
    ],
)
def test_effects_in_columns_are_read_and_not_read_aloud(file):
    assert weather(file) == [("Sunny", ""), ("Snow", "iw")]


def test_an_effect_that_is_neither_yes_nor_no_is_reported():
    file = "d1,Weather,Impeded\n1,Snow,in the hills"
    assert weather(file) == [("Snow; Impeded: in the hills", "")]
    assert warned(read_tables(file), "'in the hills' is neither yes nor no")


def test_a_table_that_the_weather_rolls_on_has_effects_too():
    file = section("Weather", rows=("[[Worse]]",)) + section("Worse", rows=("Whiteout (V)",))
    assert weather(file) == [("[[Worse]]", ""), ("Whiteout", "p")]


def test_weather_is_known_by_its_rows_and_its_effects_may_have_a_column():
    (table,) = read_tables("d2,Winter,Effect\n1,Heavy snow,IV\n2,Cold and clear,").tables
    assert (table.use, [row.impeded for row in table.rows]) == ("weather", [True, False])
    assert ties(section("Winter encounters", rows=("Snow apes", "Frost giants"))) == [
        {"seasons": ["winter"]}
    ]


def test_a_column_of_mechanical_effects_leaves_no_stray_word():
    assert weather("d1,Weather,Mechanical effect\n1,Sunny,None") == [("Sunny", "")]


def test_wind_speed_and_direction_is_one_part():
    file = "# Weather\n" + section("Temperature") + section("Wind Speed & Direction")
    assert [table.part for table in read_tables(file).tables] == ["Temperature", "Wind speed"]
