"""The bot when Discord, the server or its own process fails."""

import asyncio
import signal

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from hexmarch.discord_bot.client import Hexmarch, Problem
from hexmarch.discord_bot.commands.options import SUGGESTING_SECONDS
from hexmarch.discord_bot.settings import BotSettings
from tests.discord_bot.rig import KEY, LOST, SERVER_SETTINGS, BotProcess, Table
from tests.discord_bot.stand_in.limits import ACKNOWLEDGE_SECONDS
from tests.discord_bot.stand_in.service import Discord, Fault
from tests.support.faults import eventually
from tests.support.parties import bearer
from tests.support.proxy import Proxy
from tests.support.servers import Server, free_port


def test_after_a_restart_buttons_work_and_what_was_missed_is_posted_once(table, bot):
    quiet, restored = Table(bot), Table(bot)
    # As if the server had gone back to a backup, this post is ahead of the log.
    for button in restored.begin().buttons.values():
        button["custom_id"] = button["custom_id"].replace(":1:", ":9:")
    buttons = quiet.begin()
    table.begin()
    for _ in range(150):
        table.bo.say("Are we there yet?")
    assert bot.stop() == 0
    table.elsewhere("move", direction="n")
    eventually(lambda: not bot.discord.is_connected)
    early = quiet.referee.send("/referee truth")
    bot.start()
    eventually(lambda: early.original and early.original.content)
    assert "truly at 0505" in early.original.content

    missed = table.channel.next()
    assert "at 0504" in missed.content
    assert "first morning" not in missed.content
    quiet.ada.press(buttons, "Camp")
    assert "day 2" in quiet.channel.next().content
    assert table.channel.unread == quiet.channel.unread == []
    fresh = restored.channel.next()
    assert "gone back" in fresh.content
    restored.ada.press(fresh, "Search")
    assert "combs the area" in restored.channel.next().content


def test_a_referee_is_known_at_once_after_a_fresh_login(table, bot):
    table.begin({"default_terrain": "meadow", "seed": LOST})
    for _ in range(2):
        table.ada.run("/party go", direction="north")
        direct = table.referee.next()
    table.set_out(table.thread)
    with bot.discord.fresh_login():
        assert "truly at 0505" in table.referee.run("/party search", table.thread).content
        assert "bog" in table.referee.suggestions("/party go", terrain="bo")
        refused = table.ada.run("/referee truth")
        table.referee.press(direct, "Resume")
        assert table.referee.next().content.startswith("Play goes on.")
    assert refused.content == "That is for members with the role Referee."


def test_a_server_that_hangs_delays_no_acknowledgement(table, bot, keyed_server, monkeypatch):
    post = table.begin()
    # Suggestions wait for the server for so long, which leaves a busy machine little to spare.
    assert SUGGESTING_SECONDS < ACKNOWLEDGE_SECONDS
    monkeypatch.setattr(bot.discord, "acknowledge_seconds", 60)
    keyed_server.process.send_signal(signal.SIGSTOP)
    try:
        command, press = table.ada.send("/party search"), table.bo.press(post, "Whole map")
        assert table.referee.suggestions("/referee roll", table="") == []
        eventually(lambda: command.response and press.response)
    finally:
        keyed_server.process.send_signal(signal.SIGCONT)
    assert "combs the area" in table.channel.next().content
    assert table.bo.next().files
    eventually(lambda: not command.is_thinking)


def test_a_server_that_is_down_is_told_of_and_followed_again_when_it_is_back(table, bot):
    table.begin()
    bot.server.stop()
    try:
        assert "not answering" in table.ada.run("/party camp").content
    finally:
        bot.server.start()
    assert "was refused: unanswered" in bot.log
    table.elsewhere("search")
    assert "combs the area" in table.channel.next().content
    assert table.view["day"] == 1


@pytest.mark.parametrize("late", [False, True])
def test_a_post_that_fails_is_made_once_and_the_player_is_told_not_to_repeat(table, bot, late):
    table.begin()
    bot.discord.faults.append(Fault(f"POST .*/{table.channel.id}/messages", 503, late=late))
    assert "That was played" in table.ada.run("/party search").content
    assert "combs the area" in table.channel.next().content
    table.ada.run("/party camp")
    assert "combs" not in table.channel.next().content
    assert table.channel.unread == []


@pytest.mark.parametrize("request_line", ["POST .*/{channel}/messages", "DELETE .*/@original"])
def test_a_broken_connection_to_discord_keeps_no_truth_from_the_referee(table, bot, request_line):
    table.begin({"default_terrain": "meadow", "seed": LOST})
    bot.discord.faults.append(Fault(request_line.format(channel=table.channel.id), None, times=2))
    table.ada.send("/party go", direction="north")
    assert "truly at 0404" in table.referee.next().content
    assert "at 0504" in table.channel.next().content
    assert all("That was played" in it.content for it in table.ada.messages)


@pytest.mark.parametrize(("spoiled", "fault"), [("/player/move", "lose"), ("/events", "refuse")])
def test_the_referee_is_told_of_a_player_s_order_once_the_server_answers(tmp_path, spoiled, fault):
    def spoil(_, path):
        # The proxy cannot pass a stream on, so the bot asks from time to time.
        return "refuse" if path.endswith("/stream") else path == failing and fault

    with Server(tmp_path, **SERVER_SETTINGS) as server, Proxy(server.url) as proxy:
        failing, proxy.fault = None, spoil
        with Discord() as it, BotProcess(tmp_path, it, server, HEXMARCH_URL=proxy.url) as bot:
            table = Table(bot)
            table.begin({"default_terrain": "meadow", "seed": LOST})
            failing = table.path() + spoiled
            answer = table.ada.run("/party go", direction="north")
            failing = None
            assert "truly at 0404" in table.referee.next().content
    assert "not answering" in answer.content if fault == "lose" else answer is None


@pytest.mark.parametrize("method", ["POST", "PATCH"])
def test_an_undone_reveal_loses_its_words_though_discord_fails(table, bot, method):
    table.begin()
    if method == "POST":
        bot.discord.faults.append(Fault(f"POST .*/{table.channel.id}/messages", 503, late=True))
    reveal = {"hex": "0707", "note": "The baron did it"}
    table.api.post(f"{table.path()}/reveal", json=reveal, headers=bearer(KEY))
    post = table.channel.next()
    if method == "PATCH":
        bot.discord.faults.append(Fault(f"PATCH .*/messages/{post.id}", 503, times=2))
    table.referee.run("/referee undo")
    eventually(lambda: post.content == "The referee has taken this back.")


def test_a_rate_limit_is_waited_out_and_the_picture_sent_again(table, bot):
    table.begin()
    bot.discord.faults.append(Fault(f"POST .*/{table.channel.id}/messages", 429, times=2))
    assert table.ada.run("/party search") is None
    assert table.channel.next().files["map.png"].startswith(b"\x89PNG")


def test_an_order_that_cannot_be_acknowledged_is_not_played(table, bot):
    table.begin()
    bot.discord.faults.append(Fault("POST .*/callback", 404))
    command = table.ada.send("/party camp")
    eventually(lambda: f"{command.id} (/party camp" in bot.log)
    assert "could not be acknowledged" in bot.log
    assert table.view["day"] == 1


def test_an_error_is_logged_and_told_and_leaves_the_reply_that_holds_a_token(table, bot):
    table.begin()
    bot.discord.faults.append(Fault("PATCH .*/@original", 400, late=True))
    link, error = table.referee.run("/referee link"), table.referee.next()
    assert "token=referee_" in link.content
    assert len(link.sent) == 1
    assert error.content.startswith("Discord refused the bot")
    interaction = error.content.split()[-1].rstrip(".")
    assert (
        f"{interaction} (/referee link in channel {table.channel.id}) failed\nTraceback" in bot.log
    )


def test_play_goes_on_after_the_bots_last_post_is_deleted(table):
    table.channel.history.remove(table.begin())
    assert table.ada.run("/party search") is None
    assert "combs the area" in table.channel.next().content


@pytest.fixture
def send_through(monkeypatch):
    """Give an order with the bot's client, to a server that answers by `handler`."""
    monkeypatch.setattr("hexmarch.discord_bot.client._PAUSES", (0, 0, 0))

    async def send(handler, path):
        async with RawTestServer(handler) as server:
            api = Hexmarch(BotSettings(discord_token="x", key=KEY, url=str(server.make_url(""))))
            try:
                return await api.send("POST", path, {}, "Ada")
            finally:
                await api.close()

    return lambda handler, path="/": asyncio.run(send(handler, path))


def test_an_order_whose_reply_is_lost_is_sent_again_and_acts_once(table, send_through):
    table.begin()
    lost = []

    async def proxy(request):
        headers = {k: v for k, v in request.headers.items() if k != "Host"}
        reply = table.api.post(request.path, headers=headers, content=await request.read())
        if not lost:
            lost.append(reply)
            return web.Response(status=502)
        return web.Response(body=reply.content)

    assert send_through(proxy, f"{table.path()}/end-day") == lost[0].json()
    assert table.view["day"] == 2


@pytest.mark.parametrize(("first", "words"), [(503, "Too busy"), (502, "not answering")])
def test_a_server_that_says_why_it_fails_is_quoted_unless_a_reply_was_lost(
    send_through, first, words
):
    statuses = iter([first, 503, 503])

    async def failing(_):
        if (status := next(statuses)) == 502:
            return web.Response(status=status)
        problem = {"code": "unavailable", "detail": "Too busy."}
        return web.json_response(problem, status=status, content_type="application/problem+json")

    with pytest.raises(Problem, match=words):
        send_through(failing)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"HEXMARCH_DISCORD_TOKEN": "wrong"}, "Discord does not accept HEXMARCH_DISCORD_TOKEN."),
        ({"HEXMARCH_KEY": "wrong"}, "does not know the bot's key"),
        ({"HEXMARCH_URL": "http://127.0.0.1:{port}"}, "server is not answering"),
    ],
)
def test_a_bot_that_cannot_start_says_why(tmp_path, keyed_server, settings, words):
    settings = {name: it.format(port=free_port()) for name, it in settings.items()}
    with Discord() as discord:
        bot = BotProcess(tmp_path, discord, keyed_server, **settings)
        assert bot.launch().wait(60) == 1
    assert words in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log
