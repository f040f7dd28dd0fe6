"""Sight, the hex key, and the referee's checks, timers and reveals, in Discord."""

import json
import re

import pytest

from tests.discord_bot.rig import KEY, LOST, MEADOW, SECRET_TABLE, enabled, ever_sent
from tests.support.faults import eventually
from tests.support.parties import bearer

RUMOURS = b"## Rumours\n| d2 | Result |\n|--|--|\n| 1-2 | The mill is haunted %%SECRET lie%% |\n"


def keyed(name, **more):
    features = [
        {"name": "Well", "description": f"SECRET well of {name}"},
        {"name": "Tomb", "hidden": True, "description": f"SECRET tomb of {name}"},
    ]
    secrets = {"notes": f"SECRET notes of {name}", "data": {"scene": "SECRET data"}}
    hex = {"terrain": "meadow", "description": f"reeds of {name}", "features": features}
    return hex | secrets | more


def begin_on(table, hexes, campaign=(), **party):
    map = "map.json", json.dumps(MEADOW | {"hexes": hexes}).encode()
    return table.begin({"map": map, **dict(campaign)}, **party)


def chart(table, where=None):
    return table.get("/player/map", where).json()["hexes"]


def test_sight_is_set_for_a_campaign_for_a_party_and_in_play(table):
    table.begin(MEADOW | {"sight": 1})
    assert len(chart(table)) == 7
    post = table.set_out(table.thread, sight=4)
    assert post.files == {"map.png": table.get("/player/map.png?radius=4", table.thread).content}
    assert "sight 2" in table.referee.run("/referee adjust", reason="A glass", sight=2).content
    table.referee.run("/referee adjust", reason="Broken", sight=0)
    assert table.view["sight"] == 0


def test_players_climb_for_a_view_once_and_it_can_be_undone(table):
    post = begin_on(table, {"0502": {"terrain": "hills", "landmark": True}})
    assert "Look · 2 pts" in enabled(post)
    assert "role Referee" in table.ada.run("/party look", darkness=True).content
    table.ada.press(post, "Look", times=2)
    assert "a landmark 3 hexes to the north (0502)" in table.channel.next().content
    assert "nothing more was done" in table.ada.next().content
    table.referee.run("/referee undo")
    assert "the climb for a view" in table.channel.next().content
    table.referee.run("/party look", poor_visibility=True)
    assert "can make nothing out" in table.channel.next().content
    assert list(chart(table)) == ["0505"]


@pytest.mark.parametrize("who", ["ada", "referee"])
def test_the_channel_gets_the_description_and_the_referee_the_key(table, who):
    first = begin_on(table, {"0505": keyed("home"), "0504": keyed("the fen")})
    assert "Reeds of home." in first.content
    assert "Notes on 0505: SECRET notes of home" in table.referee.messages[-1].content

    def order(command, **options):
        return getattr(table, who).run(command, **options) or table.referee.next()

    told = order("/party go", direction="north").content
    assert "Reeds of the fen. In sight: Well." in table.channel.next().content
    assert told.splitlines()[-4:-1] == [
        "Notes on 0504: SECRET notes of the fen",
        "Well (0504): SECRET well of the fen",
        "Tomb (0504, hidden): SECRET tomb of the fen",
    ]
    assert "\nTomb: SECRET tomb of the fen" in order("/party search").content
    assert "SECRET" not in ever_sent(table.channel, table.ada)[0]


def test_the_referee_of_a_lost_party_gets_the_true_hexs_key(table):
    hexes = {"0404": keyed("the fen"), "0504": keyed("the moor")}
    post = begin_on(table, hexes, {"seed": LOST, "sight": 1})
    table.ada.press(post, "N")
    assert "Reeds of the fen" in table.channel.next().content
    assert "Notes on 0404: SECRET notes of the fen" in table.referee.next().content
    assert "Tomb (0404, hidden)" in table.referee.run("/referee truth").content
    table.ada.run("/party look")
    assert "climbs for a view" in table.channel.next().content
    assert not re.search("SECRET|0404|lost", ever_sent(table.channel, table.ada)[0])


def test_a_description_keeps_its_paragraphs_and_stays_text(table):
    text = "Reeds @everyone.\n\n# <@1> **x** [a](https://x.test)\n-# Day 9: by no one"
    begin_on(table, {"0504": keyed("x", description=text, notes=text)})
    answer = table.referee.run("/party go", direction="north")
    post = table.channel.next()
    assert [it[:3] for it in post.content.splitlines()[1:]] == ["\\# ", "\\-\\", "-# "]
    for message in post, answer:
        live = re.sub(r"\\.", "", message.content.rpartition("\n")[0])
        assert not re.search(r"[*\[<#]|@\w|://", live), message.content


def test_the_longest_description_is_whole_and_does_not_crowd_out_the_key(table):
    text = ("Reeds and *rushes*. " * 1000).strip()
    begin_on(table, {"0504": keyed("the fen", description=text)})
    table.ada.run("/party go", direction="north")
    post = table.channel.next()
    assert text in post.files["in-full.txt"].decode()
    told = table.referee.next()
    assert "SECRET tomb of the fen" in told.content
    assert not told.files


def test_a_long_journey_loses_no_description(table):
    ids = [f"05{row:02}" for row in range(6, 46)]
    calm = {"terrain": "meadow", "lost_chance": 0, "encounter_chance": 0}
    hexes = {id: calm | {"description": f"Stone {id}."} for id in ids}
    begin_on(table, hexes | {"0505": calm}, rations=99)
    table.referee.run("/party travel", goal=ids[-1])
    text, files = ever_sent(table.channel)
    assert [id for id in ids if f"Stone {id}." not in f"{text}{files}"] == []


def test_a_check_that_misses_posts_nothing_and_nor_does_its_undoing(table):
    begin_on(table, {"0505": {"terrain": "meadow", "encounter_chance": 0}})
    assert "all quiet" in table.referee.run("/referee encounter").content
    assert "the check for an encounter" in table.referee.run("/referee undo").content
    table.ada.run("/party search")
    assert "combs the area" in table.channel.next().content
    assert table.channel.unread == []


def test_a_forced_encounter_holds_the_players_even_in_a_paused_night(table):
    table.begin(MEADOW | {"tables": ("hags.md", SECRET_TABLE)})
    table.elsewhere("end-day", {"encounter": [1]})
    table.channel.next()
    table.referee.press(table.referee.next(), "Resume")
    table.referee.next()
    assert "Finish the night" in enabled(table.channel.next())
    told = table.referee.run("/referee encounter", force=True, night=True, surprised="foes")
    assert list(told.buttons) == ["Reveal encounter 2", "Resume", "True map"]
    assert "waiting for the referee" in table.channel.next().content
    met = table.get("/events").json()["events"][-1]["encounter"]
    assert (met["surprise"], met["time"]) == ({"party": False, "foes": True}, "night")
    assert not re.search("(?i)hag|SECRET", ever_sent(table.channel)[0])


def test_timers_show_their_time_left_to_those_who_may_know(table):
    table.begin()

    def timer(**options):
        return table.referee.run("/referee timer", **options).content

    assert "exactly one of days and hours" in timer(name="Light")
    timer(name="SECRET tithe", days=7, repeat=True)
    timer(name="SECRET fuse", hours=1)
    timer(name="Light", hours=6, public=True)
    assert table.channel.next().content.endswith("\n-# Light: 6 hours left")
    table.ada.run("/party go", direction="north")
    assert table.channel.next().content.endswith("\n-# Light: 3 hours 20 minutes left")
    told = table.referee.next().content
    assert "Time is up: SECRET fuse" in told
    assert told.endswith("left · SECRET tithe (secret): 7 days left, then every 7 days")
    assert table.referee.suggestions("/referee timer", name="ti") == ["SECRET tithe"]
    assert "tithe (secret)" not in timer(name="SECRET tithe", days=0)
    assert "SECRET" not in ever_sent(table.channel, table.ada)[0]


def test_many_timers_with_long_names_fit_and_the_truth_has_them_all(table):
    table.ada.nick = "<" * 32
    table.begin(name="<" * 200)
    for number in range(7):
        name, hours = f"{number}{'<' * 199}", 99_999 - number
        table.elsewhere("timers", name=name, hours=hours, repeat=True, public=True)
    table.ada.run("/party search")
    assert table.channel.messages[-1].content.endswith("and 3 more")
    truth = table.referee.run("/referee truth")
    assert (truth.content + truth.files["in-full.txt"].decode()).count("then every") >= 7


def test_a_roll_is_given_to_the_players_unless_it_has_been_undone(table):
    table.begin(MEADOW | {"tables": ("rumours.md", RUMOURS)})
    undone = table.referee.run("/referee roll", table="Rumours")
    table.referee.run("/referee undo")
    rolled = table.referee.run("/referee roll", table="Rumours")
    table.referee.press(undone, "Reveal roll 1")
    assert table.referee.next().content == "That roll has been taken back."
    assert table.channel.unread == []
    table.referee.press(rolled, "Reveal roll 1")
    post = table.channel.next()
    assert post.content.startswith("The party learns: The mill is haunted.")
    assert list(table.referee.next().buttons) == ["True map"]
    table.referee.run("/referee undo")
    eventually(lambda: post.content == "The referee has taken this back.")
    table.referee.run("/referee reveal", roll=1)
    assert "haunted" in table.channel.messages[-1].content
    assert "SECRET" not in ever_sent(table.channel)[0]


def test_a_note_with_no_hex_does_not_tell_what_was_met(table):
    table.begin(MEADOW | {"tables": ("hags.md", SECRET_TABLE)})
    table.referee.run("/referee encounter", force=True)
    table.referee.run("/referee reveal", note="Smoke rises")
    assert table.channel.messages[-1].content.startswith("The party learns: Smoke rises.")
    table.referee.run("/referee reveal", whole_map=False)
    assert "hag" not in ever_sent(table.channel)[0].lower()


@pytest.mark.parametrize(
    ("options", "count", "name"),
    [
        ({"hex": "0909", "terrain_only": True}, 1, None),
        ({"hex": "0909, 0910"}, 2, "Eel Mere"),
        ({"hex": "0909", "radius": 1}, 7, None),
        ({"whole_map": True}, 1, None),
        ({"whole_map": True, "terrain_only": False}, 1, "Eel Mere"),
    ],
)
def test_an_area_is_revealed_as_terrain_unless_more_is_asked_for(table, options, count, name):
    begin_on(table, {"0909": keyed("the mere") | {"name": "Eel Mere"}})
    table.referee.run("/referee reveal", **options)
    assert "The map now shows" in table.channel.next().content
    hexes = chart(table)
    assert (len(hexes) - 1, hexes["0909"].get("name")) == (count, name)


def test_scouts_keep_sight_and_timers_and_bring_back_what_they_saw(table):
    begin_on(table, {"0504": keyed("the fen")}, sight=1)
    table.referee.run("/referee timer", name="Light", hours=20, public=True)
    table.referee.run("/referee split", members="Bo", channel=table.thread, name="The Scouts")
    table.bo.press(table.thread.next(), "Look")
    assert "climbs for a view" in table.thread.next().content
    assert (len(chart(table)), len(chart(table, table.thread))) == (7, 19)
    table.referee.run("/referee merge", channel=table.thread)
    assert len(chart(table)) == 19
    assert "-# Light: " in table.channel.messages[-1].content
    table.api.post(f"{table.path()}/undo", headers=bearer(KEY)).raise_for_status()
    assert "SECRET" not in ever_sent(table.channel, table.thread, table.bo)[0]
