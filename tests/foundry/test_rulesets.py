"""The module offers what each ruleset has, in its own unit."""

import re

import pytest

from tests.support.pages import expect
from tests.support.parties import Expedition

pytestmark = pytest.mark.slow

PAIR = [{"name": "Ada", "speed": 30}, {"name": "Bo", "speed": 30}]
HAGS = [{"name": "Horrors", "rows": [{"text": "Marsh hag", "secret": "A spy"}]}]
# The module enters no dice, so a day with no encounter comes from rules that have none.
PEACEFUL_5E = {"extends": "fifth_edition", "patch": {"encounters": {"check": {"at_least": 21}}}}


def labels(client):
    return client.dialog.locator(".hexmarch-rules label").all_inner_texts()


@pytest.mark.parametrize(
    ("ruleset", "orders", "status"),
    [
        ("bx", ["Forage", "Hunt", "Forced march"], "12 of 18 miles left"),
        ("fifth_edition", ["Forage", "Forced march"], "6 of 8 hours left, at a normal pace"),
        ("hexploration", ["Forced march"], "1 of 2 activities left"),
        ("watches", ["Forage", "Fish", "Hunt", "Forced march"], "2 of 3 watches left"),
        ("base", [], "18 of 24 miles left"),
    ],
)
def test_players_get_the_orders_that_the_rules_have_and_the_day_in_their_unit(
    table, ruleset, orders, status
):
    game = table.play(ruleset=ruleset, party={"members": PAIR}, players_may_order=True)
    calm = {"encounter": [5] * 5, "hazard": [5] * 5, "lost": [6] * 5}
    game.do("start-day", calm, weather={})
    game.move("n", calm)
    player = table.join("player")
    expect(player.panel).to_contain_text(status)
    buttons = player.panel.get_by_role("button").all_inner_texts()
    assert buttons == ["Search", "Look", *orders, "Camp", "Party's map"]
    assert player.panel.get_by_label("Pace").count() == (ruleset == "fifth_edition")


def test_the_form_for_setting_out_follows_the_ruleset(table):
    referee, supplies = table.referee, ["Rations", "Water", "Fodder", "Torches"]
    referee.select("party").button("Link the selected token").click()
    referee.dialog.get_by_label("Water").fill("9")
    assert labels(referee) == ["Ruleset", "Travellers", "Slowest Speed", *supplies]
    referee.dialog.get_by_label("Ruleset").select_option("watches")
    expect(referee.dialog.get_by_label("Slowest Speed")).to_have_count(0)
    assert labels(referee) == ["Ruleset", "Travellers", *supplies]
    referee.answer("Link", hex="0505", ruleset="fifth_edition", **{"bonus:survival": "4"}).linked()
    party = table.setting("hexmarch.parties")[0]["view"]["party"]
    assert (party["members"][0]["bonuses"], party["supplies"]) == ({"survival": 4}, {"water": 9})


def test_nobody_reads_travel_points_in_a_day_of_fifth_edition(table):
    party = {"members": PAIR, "rations": 6, "supplies": {"water": 6}}
    game = table.play(ruleset=PEACEFUL_5E, party=party, players_may_order=True)
    referee, player, read = table.referee, table.join("player"), []

    def look_round():
        read.extend(it.page.inner_text("body") for it in (referee, player))

    game.do("start-day", weather={})
    expect(player.panel).to_contain_text("8 of 8 hours left")
    player.panel.get_by_label("Pace").select_option("fast")
    player.drag("0504")
    expect(player.panel).to_contain_text("6 hours 24 minutes of 8 hours left, at a fast pace")
    for button in "Search", "Look", "Forage", "Forced march":
        player.press(button)
        look_round()
    for hex in "0501", "0505", "0501":
        referee.drag(hex)
    referee.told("hours")
    for opener in "Encounter", "Party", "Timer":
        referee.press(opener)
        expect(referee.dialog).to_be_visible()
        look_round()
        referee.page.keyboard.press("Escape")
        expect(referee.dialog).to_have_count(0)
    for button in "Camp", "Undo":
        referee.press(button)
        look_round()
    assert not re.search(r"point|\bpts?\b|Surprised", " ".join(read), re.IGNORECASE)


def test_the_referee_changes_supplies_bonuses_and_the_navigator(table):
    ada = PAIR[0] | {"bonuses": {"survival": 1, "perception": 2}}
    party = {"members": [ada, PAIR[1]], "supplies": {"water": 6, "lamp_oil": 2}}
    game = table.play(ruleset="fifth_edition", party=party)
    edits = {"supply:water": "", "supply:torches": "3", "survival:ada": "", "perception:bo": "4"}
    table.referee.rule("Party", "Save", navigator="bo", **edits)
    party = game.view["party"]
    assert (party["navigator"], party["supplies"]) == ("bo", {"lamp_oil": 2, "torches": 3})
    assert [it["bonuses"] for it in party["members"]] == [{"perception": 2}, {"perception": 4}]
    expect(table.referee.panel).to_contain_text("Lamp oil: 2. Torches: 3.")


def test_a_death_calls_the_referee_and_the_party_goes_on_once_the_dead_are_carried(table):
    members = [PAIR[0], PAIR[1] | {"exhaustion": 5}]
    game = table.play(ruleset=PEACEFUL_5E, party={"members": members})
    game.do("start-day", weather={}, forced_march=True)
    game.do("spend", {"march_save": [20, 1]}, travel_points=540)
    expect(table.referee.panel.locator(".hexmarch-striking")).to_contain_text("Bo dies")
    table.referee.rule("Party", "Save", **{"way:bo": "carried"})
    table.referee.press("Camp")
    table.referee.drag("0504")
    assert table.hex_of() == "0504"


def test_what_signs_are_of_reaches_the_players_only_when_the_referee_tells_them(table):
    game = table.play(ruleset="watches", tables=HAGS)
    table.join("player")
    game.do("search", {"hazard": [2]})
    expect(table.referee.panel.locator(".hexmarch-striking")).to_contain_text("A spy")
    table.until(lambda: table.chat)
    assert "signs" in table.chat[0]
    assert "hag" not in " ".join(table.foundry.sent["player"])
    table.referee.press("Tell the players")
    assert "Marsh hag" in table.chat[-1]
    assert "spy" not in " ".join(table.foundry.sent["player"])


def test_a_world_from_an_older_module_gets_its_orders_when_the_referee_is_back(table):
    table.play()
    table.referee.leave()
    (party,) = table.setting("hexmarch.parties")
    del party["offers"], party["view"]["unit"], party["view"]["party"]["supplies"]
    expect(table.join("player").panel).to_contain_text("Day 1, at 0505.")
    expect(table.referee.load().button("Forced march")).to_be_visible()


@pytest.mark.parametrize("ruleset", ["bx", "fifth_edition", "watches"])
def test_a_lost_partys_players_are_sent_nothing_of_the_truth(table, server, ruleset):
    def session(seed):
        wood = {"map": {"default_terrain": "forest"}, "party": {"members": PAIR}, "tables": HAGS}
        return wood | {"ruleset": ruleset, "seed": seed, "players_may_order": True}

    def strays(seed):
        view = Expedition(server.api, **session(seed)).move("n", dice=False)
        return view["believed_position"] == "0504" != view["position"] != "0505"

    player = table.join("player")
    game = table.play(**session(next(filter(strays, map(str, range(200))))))
    player.drag("0504")
    truth = game.view["position"]
    assert table.hex_of() == "0504" != truth == table.referee.marked
    reached = re.sub(r'"\d{4}": \{[^}]*\}', "", " ".join(table.foundry.sent["player"]))
    assert not re.search(rf"\b({truth}|lost|drifts|hag)\b", reached)
