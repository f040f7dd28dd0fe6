"""Giving orders through the real discord.py, a stand-in for Discord and a real server."""

import re

import pytest

from tests.discord_bot.rig import EXAMPLE_MAP, enabled
from tests.support.faults import eventually


def test_players_walk_by_buttons_that_show_the_costs_that_they_know(table):
    first = table.begin({"map": EXAMPLE_MAP})
    assert "Oxcombe (0505)" in first.content
    assert first.files == {"map.png": table.get("/player/map.png?radius=3").content}
    assert "N · 2 pts by road" in enabled(first)
    table.ada.press(first, "N")
    post = table.channel.next()
    assert post.content.splitlines()[-1] == (
        "-# The Lanterns at 0504 · day 1 · 4 of 6 points left · 12 rations · by ada"
    )
    assert {"S · 2 pts by road", "NW · unmapped", "Search · 2 pts"} <= set(enabled(post))
    eventually(lambda: not (first.buttons or first.files))

    for label in "Search", "NE":
        table.bo.press(post, label)
        post = table.channel.next()
    assert enabled(post) == ["Forage", "Forced march", "Camp", "Whole map", "For the referee"]
    table.ada.press(post, "Camp")
    assert "makes camp" in table.channel.next().content
    assert (table.view["day"], table.view["position"]) == (2, "0603")
    assert table.referee.unread == table.ada.unread == []


@pytest.mark.parametrize("who", ["ada", "referee"])
def test_a_double_click_gives_one_order(table, who):
    person = getattr(table, who)
    person.press(table.begin(), "Camp", times=2)
    table.channel.next()
    eventually(lambda: any("nothing more was done" in it.content for it in person.unread))
    assert table.view["day"] == 2
    assert table.channel.unread == []


def moved_on(*people):
    return [it for who in people for it in who.messages if "nothing more was done" in it.content]


@pytest.mark.parametrize("who", ["bo", "referee"])
@pytest.mark.parametrize("first", ["button", "command"])
@pytest.mark.parametrize(
    ("label", "command", "options", "day", "hex"),
    [("Camp", "/party camp", {}, 2, "0505"), ("N", "/party go", {"direction": "north"}, 1, "0504")],
)
def test_a_button_and_a_command_sent_together_give_one_order(
    table, who, first, label, command, options, day, hex
):
    post, typist = table.begin(), getattr(table, who)
    acts = [lambda: table.ada.press(post, label), lambda: typist.send(command, **options)]
    with table.discord.together():
        for act in acts if first == "button" else reversed(acts):
            act()
    eventually(lambda: moved_on(table.ada, typist))
    assert (table.view["day"], table.view["position"]) == (day, hex)


@pytest.mark.parametrize("command", ["/referee rest", "/referee undo"])
def test_two_referees_who_send_the_same_command_together_give_it_once(table, command):
    table.begin()
    for _ in range(2):
        table.referee.run("/party search")
    revision = table.view["revision"]
    with table.discord.together():
        for referee in table.referee, table.other_referee:
            referee.send(command)
    eventually(lambda: moved_on(table.referee, table.other_referee))
    assert table.view["revision"] == revision + 1


def test_a_command_that_crosses_with_an_order_from_the_page_is_not_played(table):
    table.begin()
    with table.discord.together():
        table.ada.send("/party camp")
        table.elsewhere("end-day")
    assert "nothing more was done" in table.ada.next().content
    assert table.view["day"] == 2
    assert table.ada.run("/party camp") is None
    assert table.view["day"] == 3


def test_a_note_does_not_stop_a_command_that_was_sent_with_it(table):
    table.begin()
    with table.discord.together():
        table.ada.send("/party camp")
        table.elsewhere("reveal", hex="0505", note="Geese")
    eventually(lambda: table.view["day"] == 2)


def test_a_referees_stale_button_does_nothing_and_brings_fresh_ones(table):
    table.begin()
    table.elsewhere("end-day", {"encounter": [1]})
    stale = table.referee.next()
    table.elsewhere("reveal", encounter="latest")
    table.referee.press(stale, "Reveal encounter 1")
    fresh = table.referee.next()
    assert "nothing more was done" in fresh.content
    assert list(fresh.buttons) == ["Resume", "True map"]
    assert [it["type"] for it in table.get("/events").json()["events"]].count("revealed") == 1


def test_with_no_map_the_referee_says_what_lies_ahead(table):
    post = table.begin({"layout": "even_r"})
    assert [it.split()[0] for it in post.buttons][:6] == ["NW", "NE", "W", "E", "SW", "SE"]
    table.ada.press(post, "E")
    assert "The order to move east needs a ruling" in table.channel.next().content
    assert "/party go takes a terrain" in table.referee.next().content
    assert "hilly forest" in table.referee.suggestions("/party go", terrain="HILL")
    assert len(table.referee.suggestions("/party go", terrain="")) == 25
    table.referee.run("/party go", direction="east", terrain="hilly forest")
    assert "Camp" in enabled(table.channel.next())


def test_where_players_may_not_order_the_compass_is_the_referees(table):
    post = table.begin(players_may_order=False)
    assert list(post.buttons) == ["Whole map", "For the referee"]
    assert "has not let the players" in table.ada.run("/party search").content
    panel = table.referee.messages[-1]
    assert "N · 2 pts" in enabled(panel)
    table.referee.press(panel, "N")
    assert "at 0504" in table.channel.next().content
    eventually(lambda: not panel.buttons)
    table.referee.next()
    table.referee.run("/party note", hex="0504", note="Geese")
    assert "Noted at 0504: Geese" in table.channel.next().content


@pytest.mark.parametrize(
    ("who", "command", "options", "words"),
    [
        ("ada", "/party forage", {"activity": "hunt"}, "hunt|quarry"),
        ("ada", "/party forced-march", {}, "forced march"),
        ("referee", "/party travel", {"goal": "0503"}, "journey"),
        ("referee", "/referee rest", {"days": 1}, "rests"),
        ("referee", "/referee reveal", {"hex": "0707"}, "now shows 0707"),
        ("referee", "/referee adjust", {"reason": "Magic", "position": "0909"}, "at 0909"),
        ("referee", "/referee change", {"join": "Cy Twice 30", "leave": "Bo"}, "Cy Twice joins"),
        ("referee", "/referee change", {"add_rations": -2}, "10 rations"),
        ("referee", "/referee resume", {}, "Play goes on"),
    ],
)
def test_each_command_is_played_and_posted(table, who, command, options, words):
    table.begin()
    getattr(table, who).run(command, **options)
    assert re.search(words, table.channel.next().content)
