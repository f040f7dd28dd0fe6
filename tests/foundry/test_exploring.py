"""Sight, the hex key, and the referee's checks, timers and reveals, in Foundry."""

import base64
import re

import pytest

from tests.support.campaigns import split
from tests.support.foundry_table import CALM, scene
from tests.support.pages import expect
from tests.support.parties import VEER_LEFT, walkers

pytestmark = pytest.mark.slow

RUMOURS = {"name": "Rumours", "use": "nested", "rows": [{"text": "Ghosts", "secret": "SECRET"}]}
KEYED = {
    "terrain": "meadow",
    "description": "Reeds stand tall.",
    "notes": "SECRET <img src=x> notes",
    "data": {"scene": "SECRET"},
    "features": [
        {"name": "Well", "description": "SECRET well"},
        {"name": "Tomb", "hidden": True, "description": "SECRET tomb"},
    ],
}


def meadow(hexes):
    return {"default_terrain": "meadow", "hexes": hexes}


def reached(table, player):
    """All that the player's browser has been sent since the scene, or shows."""
    assert all(it.startswith((table.foundry.url, "data:")) for it in player.requests)
    sent = [it for it in table.foundry.sent["player"][1:] if "base64" not in it]
    return " ".join([*sent, player.page.inner_text("#chat"), player.panel.inner_text()])


def picture(client):
    return base64.b64decode(client.dialog.locator("img").get_attribute("src").partition(",")[2])


def players_picture(game, query=""):
    return game.api.get(f"{game.url}/player/map.png{query}", headers=game.player).content


def test_sight_is_set_at_the_start_and_in_play(table):
    referee = table.referee
    referee.link(hex="0505", sight="2").linked()
    expect(referee.panel).to_contain_text("Sight: 2 hexes.")
    referee.rule("Sight", "Set", sight="1")
    expect(referee.panel).to_contain_text("Sight: 1 hex.")
    referee.press("Undo")
    expect(referee.panel).to_contain_text("Sight: 2 hexes.")


def test_a_player_climbs_for_a_view_and_sees_it_on_the_partys_map(table):
    peak = meadow({"0502": {"terrain": "hills", "landmark": True}})
    game = table.play(map=peak, ruleset=CALM, players_may_order=True)
    player, guest = table.join("player"), table.join("guest")
    player.press("Look")
    assert "a landmark 3 hexes to the north (0502)" in table.chat[-1]
    player.press("Party's map")
    assert picture(player) == players_picture(game, "?radius=4")
    player.answer("Whole map")
    expect(player.dialog).to_contain_text("Round the party")
    assert picture(player) == players_picture(game)
    assert game.created["referee_token"] not in reached(table, player)

    ask = "order => game.socket.emit('module.hexmarch', {id: 1, order})"
    guest.page.evaluate(ask, {"session": game.id, "name": "map"})
    table.until(lambda: "Only an owner" in table.foundry.sent["guest"][-1])
    assert not any("base64" in it for it in table.foundry.sent["guest"])


def test_the_players_get_the_description_and_the_referee_the_key(table):
    table.play(map=meadow({"0504": KEYED}), ruleset=CALM, players_may_order=True)
    referee, player = table.referee, table.join("player")
    player.drag("0504")
    assert "Reeds stand tall. In sight: Well." in table.chat[-1]
    key = referee.panel.locator(".hexmarch-key")
    step = ["Notes: SECRET <img src=x> notes", "Well: SECRET well", "Tomb (hidden): SECRET tomb"]
    expect(key).to_have_text(step)
    player.press("Search")
    expect(key).to_have_text(["Tomb: SECRET tomb", *step])
    for _ in range(2):
        referee.press("Undo")
    expect(key).to_have_count(0)
    assert "Reeds" not in " ".join(table.chat)
    assert "SECRET" not in reached(table, player)


def test_a_lost_partys_referee_gets_the_true_key_and_a_warning_before_a_reveal(table):
    game = table.play(map=meadow({"0404": KEYED}), sight=1, players_may_order=True)
    referee, player = table.referee, table.join("player")
    assert game.move("n", VEER_LEFT)["position"] == "0404"
    table.until(lambda: table.hex_of() == "0504")
    referee.press("Hex key")
    expect(referee.dialog).to_contain_text(re.compile("key to 0404.*Reeds.*notes.*Tomb .hidden"))
    referee.answer("Close").press("Reveal hexes")
    expect(referee.dialog).to_contain_text("The party is lost.")
    player.press("Look")
    player.press("Party's map")
    assert picture(player) == players_picture(game, "?radius=5")
    assert not re.search(r"SECRET|\b0404\b|\blost\b", reached(table, player))


def test_the_longest_description_is_whole_and_stays_text(table):
    first = "<img src=x> [[/r 1d6]] @UUID[Actor.a] https://x.test"
    second = ("Reeds. " * 2800).strip()
    hex = {"terrain": "meadow", "description": f"{first}\n\n{second}"}
    table.play(map=meadow({"0504": hex}), ruleset=CALM)
    table.referee.drag("0504")
    assert table.referee.page.locator("#chat p").last.inner_text().startswith(second)
    assert table.referee.page.locator("img").count() == 0
    assert not re.search(r"\[\[|@\w+\[|://", table.chat[0])


def test_a_check_that_misses_sends_the_players_nothing_and_a_forced_one_holds_them(table):
    game = table.play(ruleset=CALM, players_may_order=True)
    referee, player = table.referee, table.join("player")
    before = len(table.foundry.sent["player"])
    referee.rule("Encounter", "Check")
    expect(referee.panel).to_contain_text("all quiet")
    referee.press("Undo")
    assert len(table.foundry.sent["player"]) == before
    referee.rule("Encounter", "Force one", time="night", surprised="both")
    expect(player.panel).to_contain_text("The players wait for the referee.")
    met = game.get("/events")["events"][-1]["encounter"]
    assert (met["surprise"], met["time"]) == ({"party": True, "foes": True}, "night")


def test_timers_show_their_time_left_to_those_who_may_know(table):
    table.play(ruleset=CALM, party=walkers(30))
    referee, player = table.referee, table.join("player")
    referee.rule("Timer", "Set", name="Light", length="")
    referee.told("a name and a length")
    referee.rule("Timer", "Set", name="Light", length="6", public=True)
    referee.rule("Timer", "Set", name="SECRET", length="2", unit="days", repeat=True)
    referee.drag("0504")
    expect(player.panel.locator(".hexmarch-timer")).to_have_text(["Light: 3 hours 20 minutes left"])
    expect(referee.panel).to_contain_text("SECRET (secret): 2 days left, then every 2 days")
    referee.press("Camp")
    assert "Time is up: Light" in table.chat[-1]
    expect(referee.panel).to_contain_text("SECRET (secret): until dawn, then every 2 days")
    referee.press("Cancel")
    expect(referee.panel.locator(".hexmarch-timer")).to_have_count(0)
    assert "SECRET" not in reached(table, player)


def test_in_a_paused_night_a_roll_and_a_note_are_given_and_a_look_waits_for_morning(table):
    game = table.play(tables=[RUMOURS])
    referee, player = table.referee, table.join("player")
    game.do("end-day", {"encounter": [1]})
    expect(referee.panel).to_contain_text("The night is paused")
    referee.rule("Roll", "Roll", table="Rumours")
    assert "Ghosts" not in reached(table, player)
    referee.press("Tell the players")
    referee.rule("Give a note", "Give", note="Smoke rises")
    assert table.chat[-2:] == ["The party learns: Ghosts.", "The party learns: Smoke rises."]
    referee.press("Undo")
    assert "Smoke" not in " ".join(table.chat)
    referee.press("Look")
    assert game.view["day"] == 2
    assert "SECRET" not in reached(table, player)


def test_terrain_is_revealed_by_hex_by_radius_and_whole(table):
    game = table.play(map=meadow({"0909": KEYED | {"name": "Eel Mere"}, "0101": KEYED}))
    referee = table.referee
    referee.rule("Reveal hexes", "Reveal these", hex="0909")
    referee.rule("Reveal hexes", "Reveal these", hex="0909", radius="1")
    referee.rule("Reveal hexes", "Reveal the whole map")
    assert table.chat == [
        "The map now shows 0909: meadow.",
        "The map now shows the terrain of 7 hexes.",
        "The map now shows the terrain of 2 hexes.",
    ]
    referee.rule("Reveal hexes", "Reveal these", hex="0909", more=True)
    assert game.chart["hexes"]["0909"]["name"] == "Eel Mere"
    referee.rule("Reveal hexes", "Reveal these", radius="51")
    referee.told("50")


def test_scouts_have_a_map_of_their_own_until_they_merge(open_table):
    table = open_table(scenes=[scene(tokens={"party": "0505", "scouts": "0505"})])
    members = [{"name": it, "speed": 30} for it in ("Ada", "Bo")]
    game, referee = table.play(ruleset=CALM, party={"members": members}, sight=1), table.referee
    scouts = split(game, "Bo")
    referee.link("scouts", hex="0505", session=scouts.id).linked(scouts.id)
    referee.press("Look", 1)
    assert (len(game.chart["hexes"]), len(scouts.chart["hexes"])) == (7, 19)
    game.do("merge", False, session=scouts.id)
    expect(referee.button("Timer").nth(1)).to_be_disabled()
    referee.press("Party's map")
    assert picture(referee) == players_picture(game, "?radius=5")
    assert len(game.chart["hexes"]) == 19
