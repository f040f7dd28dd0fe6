"""Giving orders in Foundry, and what they move and post."""

import re

import pytest

from tests.support.foundry_table import CALM, DAY, scene
from tests.support.pages import expect
from tests.support.parties import walkers

pytestmark = pytest.mark.slow


def test_a_long_drag_walks_until_the_points_run_out_and_undo_rewinds(table):
    game = table.play(ruleset=CALM, party=walkers(30))
    table.referee.drag("0510")
    assert (table.hex_of(), table.time) == ("0508", game.view["clock_seconds"])
    assert len(table.chat) == 1
    assert "south through 3 hexes of meadow to 0508" in table.chat[0]
    evening = table.time
    table.referee.drag("0509", method="keyboard")
    table.referee.told("travel points")
    table.referee.press("Camp")
    assert 0 < evening < table.time == DAY

    table.referee.press("Undo")
    assert table.time == evening
    table.referee.press("Undo")
    assert (table.hex_of(), table.time) == ("0505", 0)
    assert table.chat == [
        "The referee takes back the end of day 1.",
        "The referee takes back the start of day 1 and the move to 0508.",
    ]


def test_the_buttons_give_their_orders(table):
    game = table.play(ruleset=CALM, party=walkers(rations=3))
    for button in "Forced march", "Search", "Forage", "Camp":
        table.referee.press(button)
    types = [event["type"] for event in game.get("/events")["events"]]
    assert {"forced_march_declared", "searched", "foraged", "day_ended"} <= set(types)
    assert len(table.chat) == 4


def test_only_a_drag_or_a_key_is_an_order_and_other_tokens_move_freely(open_table):
    table = open_table(scenes=[scene(tokens={"party": "0505", "wolf": "0101"})])
    game = table.play()
    assert table.referee.start_drag("0102", token="wolf")
    assert not table.referee.start_drag("0504", method="undo")
    table.referee.told("press Undo")
    table.referee.button("Unlink").click()
    table.until(lambda: table.setting("hexmarch.parties") == [])
    assert table.referee.start_drag("0504")
    assert game.view["position"] == "0505"


def test_the_referee_is_asked_for_terrain_that_the_map_lacks(table):
    game = table.play(map=None, terrain="meadow", ruleset=CALM, players_may_order=True)
    player = table.join("player")
    player.drag("0504")
    player.told("Only the referee can say what lies that way")
    expect(table.referee.panel.locator(".hexmarch-striking")).to_contain_text("0504")
    table.referee.start_drag("0504")
    table.referee.answer("Move", terrain="farmland").settle()
    assert (table.hex_of(), game.chart["hexes"]["0504"]["terrain"]) == ("0504", "farmland")


def test_what_is_played_elsewhere_is_shown_once_even_after_an_absence(table):
    game = table.play()
    game.move("n")
    table.until(lambda: table.hex_of() == "0504")
    table.referee.leave()
    game.do("end-day")
    game.move("s")
    game.do("undo")
    game.move("n")
    table.referee.load()
    table.until(lambda: table.hex_of() == "0503")
    table.referee.load()
    table.referee.press("Search")
    chat = " ".join(table.chat)
    assert [chat.count(f"meadow at {hex}") for hex in ("0504", "0503", "0505")] == [1, 1, 0]
    assert table.time == game.view["clock_seconds"] > DAY


def test_users_words_stay_words_and_go_when_they_are_undone(table):
    game = table.play()
    game.do("reveal", hex="0505", note="<img src=x> [[/r 1d6]] @Embed[JournalEntry.plot]")
    table.until(lambda: table.chat)
    assert table.referee.page.locator("img").count() == 0
    assert not re.search(r"\[\[|@\w+\[", table.chat[0])
    table.referee.press("Undo")
    assert table.chat == ["The referee takes back what was last revealed."]


def test_the_worlds_tables_are_read_shown_and_added(open_table):
    def roll_table(id, name, text):
        result = {"type": "text", "description": text, "range": [1, 1]}
        return {"_id": id, "name": name, "formula": "1d1", "results": [result]}

    owl = '<p>An owl</p><section class="secret">A spy</section>'
    table = open_table(
        tables=[roll_table("a", "Meadow encounters", owl), roll_table("b", "Loot", "Gold")]
    )
    names = "Old", "meadow ENCOUNTERS"
    game = table.play(
        tables=[{"name": it, "use": "nested", "rows": [{"text": "x"}]} for it in names]
    )
    referee = table.referee
    referee.button("Send tables").click()
    referee.dialog.get_by_label("Meadow encounters").check()
    referee.answer("Send ticked")
    expect(referee.dialog).to_contain_text("Meadow encounters: Rolled for encounters in")
    referee.answer("Add these")
    table.until(lambda: game.get("/tables")["tables"][-1]["name"] == "Meadow encounters")
    old, new = game.get("/tables")["tables"]
    assert (old["name"], new["rows"][0]["text"], new["rows"][0]["secret"]) == (
        "Old",
        "An owl",
        "A spy",
    )
