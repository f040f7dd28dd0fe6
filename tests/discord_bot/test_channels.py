"""Channels and threads that are hidden, private, locked or archived."""

import pytest

from tests.discord_bot.rig import LOST
from tests.discord_bot.stand_in.world import BOT_ID, Channel

START = {"name": "The Owls", "members": "Cy 30", "hex": "0505"}


def closed(table, how):
    if how == "hidden":
        return Channel(table.discord, table, hidden_from=[BOT_ID])
    if how == "private":
        return Channel(table.discord, table, table.other_channel, members=[table.referee.id])
    table.thread.change(locked=True)
    return table.thread


@pytest.mark.parametrize(
    ("how", "advice"),
    [("hidden", "View Channel"), ("private", "by mentioning it"), ("locked", "Unlock it")],
)
def test_no_party_is_made_where_the_bot_cannot_post(table, how, advice):
    table.begin()
    where = closed(table, how)
    start = table.referee.run("/referee start", where, **START).content
    split = table.referee.run("/referee split", members="Bo", channel=where).content
    assert start.startswith("The bot cannot post here.")
    assert split.startswith("The bot cannot post there.")
    assert advice in start
    assert advice in split
    assert "has no party" in table.referee.run("/referee truth", where).content
    assert len(table.view["party"]["members"]) == 2


def test_missing_permissions_are_named_before_anything_is_played(table):
    table.begin()
    table.set_out(table.thread)
    for channel in table.channel, table.other_channel:
        channel.permissions.update(attach_files=False, send_messages_in_threads=False)
    assert table.ada.run("/party camp").content.endswith("permissions: Attach Files.")
    assert "Send Messages In Threads" in table.ada.run("/party camp", table.thread).content
    assert table.view["day"] == 1


def test_a_thread_is_played_in_though_the_bot_may_not_post_in_its_channel(table):
    table.begin()
    table.other_channel.permissions.send_messages = False
    table.referee.run("/referee split", members="Bo", channel=table.thread)
    assert "Bo sets off apart" in table.thread.next().content


def test_nothing_is_played_in_a_thread_that_has_been_locked_even_from_a_direct_message(table):
    table.referee.run("/campaign new", name="Ours", default_terrain="meadow", seed=LOST)
    table.set_out(table.thread)
    for _ in range(2):
        table.ada.run("/party go", table.thread, direction="north")
        direct = table.referee.next()
    table.thread.change(locked=True)
    assert "thread is locked" in table.referee.run("/referee resume", table.thread).content
    table.referee.press(direct, "Resume")
    assert table.referee.next().content == (
        "The bot cannot post in the party's channel. The thread is locked. Unlock it first."
    )
    assert table.get(where=table.thread).json()["waiting_for_referee"]


def test_a_party_splits_into_an_archived_thread_and_merges_from_one(table):
    table.begin()
    table.thread.change(archived=True)
    table.referee.run("/referee split", members="Bo", channel=table.thread)
    assert "Bo sets off apart" in table.thread.next().content
    table.thread.change(archived=True)
    table.referee.run("/referee merge", channel=table.thread)
    assert "go on as one" in table.thread.next().content
    assert len(table.view["party"]["members"]) == 2
