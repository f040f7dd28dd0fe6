"""With the Dolmenwood game system, the calendar and Hexmarch have one weather."""

import time

import pytest

from tests.support.foundry_dolmenwood import FOG, WINTER, adventurer
from tests.support.foundry_table import CALM, DAY, HOUR
from tests.support.pages import expect
from tests.support.parties import Expedition, walkers

pytestmark = pytest.mark.slow


def calendar(table):
    return table.setting("dolmenwood.currentWeather")["text"]


def own_weather(table, days):
    """What Hexmarch rolls for the first days of the tests' usual session."""
    game, rolled = Expedition(table.server.api, ruleset=CALM), []
    for _ in range(days):
        rolled.append(game.do("start-day", False)["referee"]["session"]["weather"]["description"])
        game.do("end-day", False)
    return rolled


def pack(kind):
    return {"id": kind, "documentName": kind, "index": [WINTER | {"id": "winter"}]}


def test_speeds_and_weather_are_taken_before_an_order(open_wood):
    table = open_wood()
    game = table.play(ruleset=CALM, party=walkers(40), players_may_order=True)
    player = table.join("player")
    player.drag("0504")
    assert game.view["weather"] == {
        "description": "Fog & mire",
        "impeded": True,
        "poor_visibility": True,
        "wet": False,
        "severe": False,
    }
    assert game.view["travel_points"]["total"] == 6 - 2

    table.foundry.change(adventurer("Ada", 20.5) | {"kind": "actor"})
    # At once, while the calendar is still rolling the new day's weather.
    player.press("Camp")
    player.press("Search")
    assert game.view["weather"]["description"] == calendar(table) == "Sleet no. 1"
    assert game.view["travel_points"]["total"] == 4


def test_undo_puts_back_the_weather_that_the_calendar_rolls_over(open_wood):
    table = open_wood()
    table.play(ruleset=CALM)
    table.referee.press("Camp")
    table.until(lambda: calendar(table) == "Sleet no. 1")
    table.referee.press("Undo")
    table.referee.page.wait_for_timeout(400)
    assert table.setting("dolmenwood.currentWeather") == FOG | {"roll": 0}


def test_a_calendar_that_has_not_rolled_today_is_given_hexmarchs_weather(open_wood):
    table = open_wood(autoWeather=False)
    game = table.play(ruleset=CALM)
    table.referee.press("Camp")
    table.referee.press("Search")
    assert calendar(table) == game.view["weather"]["description"] != "Fog & mire"


@pytest.mark.parametrize("hour", [0, 8, 22])
def test_the_order_after_a_paused_night_gets_the_new_days_weather(open_wood, hour):
    table = open_wood(time=hour * HOUR)
    game = table.play()
    game.move("n")
    table.until(lambda: table.hex_of() == "0504")
    game.do("end-day", {"encounter": [6, 1]})
    expect(table.referee.panel).to_contain_text("The night is paused")
    table.referee.press("Forced march")
    assert (game.view["day"], game.view["forced_march"]) == (2, True)
    assert game.view["weather"]["description"] == calendar(table) == "Sleet no. 1"


@pytest.mark.parametrize(
    "world",
    [
        {"tables": []},
        {"tables": [], "packs": [pack("JournalEntry")]},
        {"time": 100 * DAY},
        {"activeUnseason": "vague"},
    ],
    ids=["no tables", "no roll table", "none for the season", "none for the unseason"],
)
def test_auto_weather_with_no_table_leaves_each_day_to_hexmarch_at_once(open_wood, world):
    table = open_wood(**world)
    game, seen, waits = table.play(ruleset=CALM), [], []
    for _ in range(3):
        table.referee.press("Camp")
        started = time.monotonic()
        table.referee.press("Search")
        waits.append(time.monotonic() - started)
        seen.append(game.view["weather"]["description"])
        assert calendar(table) == seen[-1]
    assert seen == own_weather(table, 4)[1:]
    assert len(set(seen)) > 1
    # Waiting for a roll that never comes takes 3 seconds.
    assert min(waits) < 2


def test_a_weather_table_in_a_compendium_is_waited_for(open_wood):
    table = open_wood(tables=[], packs=[pack("RollTable")])
    game = table.play(ruleset=CALM)
    table.referee.press("Camp")
    table.referee.press("Search")
    assert game.view["weather"]["description"] == calendar(table) == "Sleet no. 1"


def test_a_roll_that_repeats_yesterdays_is_todays_weather(open_wood):
    table = open_wood()
    game = table.play(ruleset=CALM)
    table.referee.page.evaluate("it => {dolmenwood.nextWeather = it}", FOG)
    table.referee.press("Camp")
    table.referee.press("Search")
    assert (game.view["day"], game.view["weather"]["description"]) == (2, "Fog & mire")


def test_undo_puts_back_the_weather_after_a_roll_that_repeated_it(open_wood):
    table = open_wood()
    table.play(ruleset=CALM)
    table.referee.page.evaluate("it => {dolmenwood.nextWeather = it}", FOG)
    table.referee.press("Camp")
    table.referee.press("Undo")
    table.referee.page.wait_for_timeout(400)
    assert table.setting("dolmenwood.currentWeather") == FOG | {"roll": 0}


def test_a_party_that_is_days_behind_does_not_take_the_calendars_weather(open_wood):
    table = open_wood()
    ahead, behind = (table.play(token=it, ruleset=CALM) for it in ("party", "scouts"))
    ahead.do("rest", days=3)
    table.until(lambda: calendar(table) == "Sleet no. 1")
    table.referee.press("Search", 1)
    assert behind.view["weather"]["description"] == own_weather(table, 1)[0]
    assert calendar(table) == "Sleet no. 1"
