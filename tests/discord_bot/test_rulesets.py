"""The bot offers what each ruleset has, in its own unit."""

import json
import re

import pytest

from tests.discord_bot.rig import MEADOW, SECRET_TABLE, enabled, ever_sent
from tests.discord_bot.stand_in.world import Channel
from tests.support.faults import eventually

CALM = {"encounter": [5] * 9, "hazard": [5] * 9, "lost": [6] * 9}
COMPASS = "NW", "N", "NE", "SW", "S", "SE"


def begin(table, ruleset, campaign=MEADOW, **party):
    return table.begin(campaign | {"ruleset": ruleset}, **{"members": "Ada 30, Bo 30"} | party)


def orders(post):
    return [it for it in post.buttons if it.split(" · ")[0] not in COMPASS][:-2]


@pytest.mark.parametrize(
    ("ruleset", "buttons", "left"),
    [
        ("bx", "Search · 6 miles, Look · 6 miles, Forage, Forced march", "12 of 18 miles left"),
        (
            "fifth_edition",
            "Pace · normal, Search · 2 hours, Look · 2 hours, Forage, Forced march",
            "6 of 8 hours left · normal pace",
        ),
        (
            "hexploration",
            "Search · 1 activity, Look · 1 activity, Forced march",
            "1 of 2 activities left",
        ),
        (
            "watches",
            "Search · 1 watch, Look · 1 watch, Forage, Forced march",
            "2 of 3 watches left",
        ),
        ("base", "Search · 6 miles, Look · 6 miles", "18 of 24 miles left"),
    ],
)
def test_a_post_has_the_orders_that_the_rules_have_and_the_day_in_their_unit(
    table, ruleset, buttons, left
):
    begin(table, ruleset, supplies="water 9")
    table.elsewhere("start-day", CALM, weather={})
    table.channel.next()
    table.elsewhere("move", CALM, direction="n")
    post = table.channel.next()
    assert orders(post) == [*buttons.split(", "), "Camp"]
    assert f"day 1 · {left} · 12 rations · water 9" in post.content


@pytest.mark.parametrize(
    ("ruleset", "paces", "activities"),
    [("fifth_edition", ["fast", "normal", "slow"], ["forage"]), ("bx", [], ["forage", "hunt"])],
)
def test_players_are_offered_the_rules_paces_and_ways_to_find_food(
    table, ruleset, paces, activities
):
    begin(table, ruleset)
    assert table.ada.suggestions("/party go", pace="") == paces
    assert table.ada.suggestions("/party forage", activity="") == activities


@pytest.mark.parametrize("by_players", [True, False])
def test_the_pace_button_plays_nothing_and_the_next_order_goes_at_that_pace(table, by_players):
    post = begin(table, "fifth_edition", players_may_order=by_players)
    person, post = (table.ada, post) if by_players else (table.referee, table.referee.messages[-1])
    revision = table.view["revision"]
    for pace in "slow", "fast":
        person.press(post, "Pace")
        eventually(lambda pace=pace: f"Pace · {pace}" in post.buttons)
    assert "Search · 1 hour 36 minutes" in post.buttons
    assert table.view["revision"] == revision
    person.press(post, "N")
    assert "fast pace" in table.channel.next().content
    assert table.view["pace"] == "fast"


def test_nobody_reads_travel_points_in_a_day_of_fifth_edition(table):
    begin(table, "fifth_edition", supplies="water 8")
    run, north = table.referee.run, {"direction": "north"}
    run("/party go", pace="fast", **north)
    for command in "search", "look", "forage", "forced-march":
        run(f"/party {command}")
    assert "1 hour 30 minutes" in run("/referee adjust", reason="A ford", left_today=1.5).content
    for _ in range(3):
        last = run("/party go", **north)
    assert "hours" in last.content
    for command in "/party camp", "/referee undo", "/referee truth":
        run(command)
    read = ever_sent(table.channel, table.referee)[0] + json.dumps(table.discord.commands)
    assert not re.search(r"point|\bpts?\b", read, re.IGNORECASE)


def test_the_referee_is_told_how_members_are_written_and_sets_and_changes_them(table):
    run = table.referee.run
    told = run("/campaign new", name="Ours", ruleset="fifth_edition", **MEADOW).content
    assert "Ada 30 survival +2 perception +2" in told
    members = "Ada 30 Survival +5 constitution save-1, Guard-2"
    table.set_out(members=members, navigator="Ada", supplies="water 8, torches 2")
    run("/referee member", name="ada", bonuses="perception +3")
    assert table.referee.suggestions("/referee change", navigator="") == [
        "the best",
        "Ada",
        "Guard-2",
    ]
    assert table.view["party"]["navigator"] == "ada"
    run("/referee change", navigator="the best", supplies="water -3, torches none, lamp oil 1")
    party = table.view["party"]
    assert [(it["name"], it["speed"], it.get("bonuses")) for it in party["members"]] == [
        ("Ada", 30, {"survival": 5, "constitution_save": -1, "perception": 3}),
        ("Guard-2", None, {}),
    ]
    assert (party["navigator"], party["supplies"]) == (None, {"water": 5, "lamp_oil": 1})


def test_what_the_rules_lack_or_is_ill_written_is_refused_with_the_reason(table):
    begin(table, "bx")
    revision = table.view["revision"]
    for command, options, words in [
        ("/party go", {"direction": "north", "pace": "fast"}, "has no paces"),
        ("/referee change", {"navigator": "Ada"}, "no skill for keeping the course"),
        ("/referee change", {"join": "Cy 30 survival +1"}, "no checks with a bonus"),
        ("/referee change", {"join": "Cy"}, "as Ada 40"),
        ("/referee change", {"supplies": "water"}, "as water 20"),
        ("/referee member", {"name": "Cy", "speed": 10}, "No members are called"),
        ("/referee member", {"name": "Ada", "bonuses": "survival 3"}, "with its sign"),
    ]:
        assert words in table.referee.run(command, **options).content
    assert table.view["revision"] == revision


def test_a_split_takes_the_supplies_that_are_named(table, bot):
    begin(table, "watches", members="Ada, Bo", supplies="water 9")
    thread = Channel(bot.discord, table, parent=table.channel)
    table.referee.run("/referee split", members="Bo", channel=thread, supplies="water 2")
    assert "water 2" in thread.next().content
    assert "water 9" in table.referee.run("/referee merge", channel=thread).content


def test_the_most_supplies_with_the_longest_names_fit_in_a_post(table):
    post = begin(table, "bx", supplies=", ".join(f"{'x_' * 55}{n} 5" for n in range(20)))
    assert "16 more supplies" in post.content


def test_a_journey_says_that_it_has_paused_for_supplies(table):
    begin(table, "base", supplies="water 3", rations=50, hex="0540")
    table.referee.run("/party travel", goal="0501")
    assert "supplies are running low" in table.channel.next().content


def test_a_death_is_sent_to_the_referee_with_what_to_do(table):
    begin(table, "fifth_edition")
    table.referee.run("/referee member", name="Bo", exhaustion=5)
    table.elsewhere("start-day", weather={}, forced_march=True)
    table.elsewhere("spend", {"march_save": [20, 1]}, travel_points=540)
    told = table.referee.next()
    assert "Bo dies of exhaustion" in told.content
    assert "/referee member with carried" in told.content
    table.referee.run("/referee member", name="Bo", carried=True)
    table.elsewhere("end-day")
    eventually(lambda: "day 2" in table.channel.messages[-1].content)
    assert "N · unmapped" in enabled(table.channel.messages[-1])


@pytest.mark.parametrize("command", ["search", "end-day"])
def test_what_signs_are_of_is_the_referees_until_they_reveal_it(table, command):
    begin(table, "watches", MEADOW | {"tables": ("hags.md", SECRET_TABLE)})
    table.elsewhere("search", CALM)
    table.elsewhere(command, {"hazard": [2]})
    told = table.referee.next()
    assert "SECRET spy" in told.content
    assert "all quiet" not in told.content.lower()
    eventually(lambda: "signs" in table.channel.messages[-1].content)
    assert "hag" not in ever_sent(table.channel)[0]
    table.referee.press(told, "Reveal signs")
    eventually(lambda: "Marsh hag" in table.channel.messages[-1].content)
    assert "Reveal signs" not in table.referee.next().buttons
    assert "SECRET" not in ever_sent(table.channel)[0]


@pytest.mark.parametrize("ruleset", ["bx", "fifth_edition", "watches"])
def test_players_who_stray_are_not_told_and_the_referee_is(table, ruleset):
    table.ada.press(begin(table, ruleset, {"default_terrain": "forest", "seed": "a3"}), "N")
    assert "at 0504" in table.channel.next().content
    truth = table.view["position"]
    assert f"truly at {truth} · lost, and takes it for 0504" in table.referee.next().content
    assert not re.search(f"{truth}|lost|drifts", ever_sent(table.channel, table.ada)[0])
