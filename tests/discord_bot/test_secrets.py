"""Who is told the truth in Discord, and who may act as the referee."""

import json
import re

from tests.discord_bot.rig import KEY, LOST, SECRET_TABLE, Table, enabled, ever_sent
from tests.discord_bot.stand_in.world import BOT_ID, Channel
from tests.support.parties import bearer

SECRET_MAP = {
    "default_terrain": "meadow",
    "hexes": {
        id: {"terrain": "meadow", "notes": "SECRET note", "features": [feature]}
        for id in ("0505", "0504", "0404", "0304")
        for feature in [{"name": "SECRET tomb", "hidden": True}]
    },
}


def test_a_lost_party_meets_something_and_only_the_referee_is_told_the_truth(table):
    map = "map.json", json.dumps(SECRET_MAP).encode()
    post = table.begin({"map": map, "tables": ("hags.md", SECRET_TABLE), "seed": LOST})
    referee, ada = table.referee, table.ada
    players_pictures = [table.get("/player/map.png?radius=3").content]
    for true_hex in "0404", "0304":
        ada.press(post, "N")
        post, truth = table.channel.next(), referee.next()
        assert truth.channel is referee.direct
        assert f"truly at {true_hex} · lost" in truth.content
        players_pictures.append(table.get("/player/map.png?radius=3").content)
    assert "0503" in post.content
    assert "waiting for the referee" in post.content
    assert "marsh hag" in truth.content.lower()
    assert "SECRET spy" in truth.content
    assert enabled(post) == ["Whole map", "For the referee"]

    # All that a player can try, and what the referee does in their sight.
    assert "waits for the referee" in ada.run("/party camp").content
    assert "role Referee" in ada.run("/referee truth").content
    assert "role Referee" in ada.run("/campaign map").content
    assert "role Referee" in ada.run("/party go", direction="north", terrain="bog").content
    assert ada.suggestions("/referee roll", table="") == []
    ada.press(post, "For the referee")
    assert "role Referee" in ada.next().content
    ada.press(post, "Whole map")
    players_pictures.append(table.get("/player/map.png").content)
    assert ada.next().files == {"map.png": players_pictures[-1]}
    assert referee.run("/referee map").files == {"map.png": table.get("/map.png").content}
    assert "SECRET spy" in referee.run("/referee roll", table="Encounters").content
    assert "SECRET tomb" in referee.run("/referee reveal", hex="0404", feature="x").content
    referee.run("/referee link")
    assert "hag" not in ever_sent(table.channel, ada)[0].lower()

    referee.press(truth, "Reveal encounter 1")
    assert "marsh hag" in table.channel.next().content.lower()
    referee.press(referee.next(), "Resume")
    assert "N · unmapped" in enabled(table.channel.next())
    assert list(referee.next().buttons) == ["Reveal roll 1", "True map"]
    referee.run("/party go", direction="north")
    table.channel.next()
    players_pictures.append(table.get("/player/map.png?radius=3").content)

    text, files = ever_sent(table.channel, ada, table.bo, table.other_referee)
    assert table.view["lost"]
    secrets = "SECRET", "0404", "0304", table.view["position"], "lost", "drift", "truly", "referee_"
    assert [secret for secret in (*secrets, KEY, LOST) if secret in text] == []
    assert set(files) == set(players_pictures)
    assert table.other_referee.messages == []


def test_in_a_thread_each_referee_who_can_see_its_channel_is_told(table):
    table.referee.run("/campaign new", name="Ours", default_terrain="meadow", seed=LOST)
    post = table.set_out(table.thread)
    table.other_referee.run("/referee truth", table.thread)
    table.ada.press(post, "N")
    for referee in table.referee, table.other_referee:
        assert "takes it for 0504 · day 1" in (truth := referee.next().content)
        assert truth.endswith(f"<#{table.thread.id}>")
    assert "0404" not in table.thread.next().content


def test_in_a_private_thread_only_the_referees_who_are_in_it_are_told(table, bot):
    members = [table.referee.id, table.ada.id, BOT_ID]
    thread = Channel(bot.discord, table, parent=table.other_channel, members=members)
    table.referee.run("/campaign new", name="Ours", default_terrain="meadow", seed=LOST)
    table.set_out(thread)
    table.set_out(table.other_channel)
    table.other_referee.run("/referee truth", table.other_channel)
    for hex in "0404", "0304":
        table.ada.run("/party go", thread, direction="north")
        assert f"truly at {hex}" in table.referee.next().content
    assert table.other_referee.unread == []


def test_a_feature_revealed_where_a_lost_party_stands_does_not_say_where_that_is(table):
    table.begin({"map": ("map.json", json.dumps(SECRET_MAP).encode()), "seed": LOST})
    table.referee.run("/party go", direction="north")
    table.channel.next()
    assert table.view["position"] == "0404"
    table.referee.run("/referee reveal", hex="0404", feature="SECRET tomb")
    assert table.channel.next().content.startswith("Marked on the map at 0504")


def test_the_bots_log_has_no_secret(table, bot):
    table.begin({"map": ("map.json", json.dumps(SECRET_MAP).encode())})
    table.referee.run("/referee reveal", hex="0404", feature="SECRET tome")
    table.referee.run("/referee link")
    assert "/referee reveal" in bot.log
    assert not re.search(f"SECRET|referee_|{KEY}|bot-token", bot.log)


def test_a_referee_who_takes_no_direct_message_has_a_button(table):
    post = table.begin({"default_terrain": "meadow", "seed": LOST})
    table.referee.takes_direct_messages = False
    for _ in range(2):
        assert table.ada.run("/party go", direction="north") is None
        post = table.channel.next()
    table.referee.press(post, "For the referee")
    truth = table.referee.next()
    assert "drifts 45°" in truth.content
    assert list(truth.buttons) == ["Reveal encounter 1", "Resume", "True map"]
    assert table.ada.messages == []


def test_one_who_has_lost_the_role_cannot_use_the_buttons_that_they_were_sent(table):
    table.begin({"default_terrain": "meadow", "seed": LOST})
    for _ in range(2):
        table.ada.run("/party go", direction="north")
        truth = table.referee.next()
    table.referee.is_referee = False
    for label in "Resume", "True map":
        table.referee.press(truth, label)
        assert table.referee.next().content == "That is for members with the role Referee."
    assert table.view["waiting_for_referee"]


def test_a_server_without_the_role_is_told_so(bot):
    table = Table(bot, role_name="Warden")
    assert "no such role yet" in table.referee.run("/campaign new", name="Ours").content


def link_of(message):
    link = r"<https://hex.test/x/#(referee|players)=(\w+)&token=([\w-]+)>"
    return re.search(link, message.content).groups()


def test_each_referee_gets_a_link_of_their_own_which_can_be_ended(table):
    table.begin()
    links = [
        link_of(table.referee.run("/referee link")),
        link_of(table.referee.run("/referee link")),
        link_of(table.referee.run("/referee link", whose="players")),
        link_of(table.other_referee.run("/referee link")),
    ]

    def statuses():
        return [
            table.api.get(f"/sessions/{id}", headers=bearer(it)).status_code for _, id, it in links
        ]

    assert [page for page, _, _ in links] == ["referee", "referee", "players", "referee"]
    assert statuses() == [401, 200, 403, 200]
    table.elsewhere("search", token=links[1][2])
    assert table.channel.next().content.endswith("by rowan on Discord")
    (name,) = table.referee.suggestions("/referee unlink", name="sam")
    assert "no link" in table.referee.run("/referee unlink", name="..").content
    table.referee.run("/referee unlink", name=name)
    assert statuses() == [401, 200, 403, 401]
