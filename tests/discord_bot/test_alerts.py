"""Telling referees of an encounter, wherever the order came from, and only once."""

import pytest

from tests.discord_bot.rig import KEY, LOST, SECRET_TABLE, Table, ever_sent
from tests.discord_bot.stand_in.service import Fault
from tests.support.faults import eventually
from tests.support.parties import bearer

HAGS = {"default_terrain": "meadow", "tables": ("hags.md", SECRET_TABLE)}


def meet(table):
    """A night with an encounter, played outside Discord."""
    table.elsewhere("end-day", {"encounter": [1]})


def go_on(table):
    """Finish the night, and wait until the bot is past it."""
    day = table.view["day"]
    table.elsewhere("end-day")
    table.elsewhere("reveal", hex="0505", note=f"After day {day}")
    eventually(lambda: any(f"After day {day}" in it.content for it in table.channel.messages))


def labels(messages):
    return [next(iter(it.buttons)) for it in messages if it.channel.recipient]


def test_an_encounter_from_the_api_is_told_and_a_quiet_order_is_not(table):
    table.begin(HAGS)
    table.elsewhere("move", direction="n")
    meet(table)
    told = table.referee.next()
    assert told.channel is table.referee.direct
    assert "SECRET spy" in told.content
    assert list(told.buttons) == ["Reveal encounter 1", "Resume", "True map"]
    assert "hag" not in ever_sent(table.channel)[0].lower()


def test_what_players_meet_or_need_ruled_on_their_own_page_is_told(table, bot):
    unmapped = Table(bot)
    unmapped.begin({})
    table.begin(HAGS | {"seed": LOST})
    for it, moves in (table, 2), (unmapped, 1):
        made = it.api.post(f"{it.path()}/tokens", json={"role": "player"}, headers=bearer(KEY))
        for _ in range(moves):
            order = {"json": {"direction": "n"}, "headers": bearer(made.json()["token"])}
            it.api.post(f"{it.path()}/player/move", **order)
    assert "truly at 0304 · lost" in table.referee.next().content
    assert "/party go takes a terrain" in unmapped.referee.next().content


def test_a_referees_own_encounter_is_in_their_answer_and_is_sent_to_the_others(table):
    table.referee.run("/campaign new", name="Ours", seed=LOST, **HAGS)
    table.set_out(table.thread)
    table.other_referee.run("/referee truth", table.thread)
    for _ in range(2):
        answer = table.referee.run("/party go", table.thread, direction="north")
    assert "SECRET spy" in answer.content
    assert "SECRET spy" in table.other_referee.next().content
    assert table.referee.unread == []


def test_each_encounter_is_told_once_across_restarts(table, bot):
    untold = Table(bot)
    untold.begin(HAGS)
    table.begin(HAGS)
    meet(table)
    table.referee.next()
    go_on(table)
    bot.stop()
    meet(untold)
    meet(table)
    table.api.post(f"{table.path()}/undo", headers=bearer(KEY)).raise_for_status()
    bot.discord.let_minutes_pass()
    bot.start()
    assert "SECRET spy" in untold.referee.next().content
    eventually(lambda: "takes back" in table.channel.messages[-1].content)
    meet(table)
    assert table.referee.next().content.count("SECRET spy") == 1
    go_on(untold)
    assert labels(table.referee.messages) == ["Reveal encounter 1", "Reveal encounter 2"]
    assert labels(untold.referee.messages) == ["Reveal encounter 1"]


@pytest.mark.parametrize("late", [False, True])
def test_a_direct_message_that_fails_is_sent_once(table, bot, late):
    table.begin(HAGS)
    direct = table.referee.direct
    bot.discord.faults.append(Fault(f"POST .*/{direct.id}/messages", 503, late=late))
    meet(table)
    table.referee.next()
    go_on(table)
    assert len(direct.history) == 1


def test_referees_are_told_while_the_thread_is_locked_and_the_post_follows(table):
    table.referee.run("/campaign new", name="Ours", **HAGS)
    table.channel = table.thread
    table.set_out()
    table.thread.change(locked=True)
    meet(table)
    assert "SECRET spy" in table.referee.next().content
    table.thread.change(locked=False)
    assert "waiting for the referee" in table.thread.next().content
    assert table.referee.unread == []


@pytest.mark.parametrize("how", ["role", "server"])
def test_a_referee_who_has_left_the_role_or_the_server_is_told_nothing(table, how):
    table.channel = table.other_channel
    table.begin(HAGS)
    table.other_referee.run("/referee truth")
    if how == "role":
        table.referee.is_referee = False
    else:
        table.people.remove(table.referee)
    meet(table)
    table.other_referee.next()
    assert table.referee.unread == []


def test_the_bot_keeps_one_memo_for_a_party_and_does_not_offer_it_as_a_link(table):
    table.begin(HAGS)
    meet(table)
    table.referee.next()
    go_on(table)
    assert [it["role"] for it in table.get("/tokens").json()["tokens"]] == ["player"]
    assert table.referee.suggestions("/referee unlink", name="") == []
