"""A party's channel: all that is posted there, and each event once.

Everything here is read from the players' side of the API, so no secret can reach the channel.
"""

import asyncio
import logging
from contextlib import suppress

import discord

from hexmarch import limits
from hexmarch.discord_bot.buttons import Button, order_rows, presses_of, view_of
from hexmarch.discord_bot.client import Hexmarch, Json, Problem
from hexmarch.discord_bot.messages import (
    NOT_SENT,
    WHOLE_TEXT,
    Message,
    descriptions,
    short,
    small_print,
    spans_days,
    standing,
)
from hexmarch.discord_bot.refs import guild_and_channel
from hexmarch.discord_bot.reveals import Reveals
from hexmarch.discord_bot.timers import timers_footer

_HISTORY_SEARCHED = 1000
_RADIUS = 3
_DRAWING_SECONDS = 10
_log = logging.getLogger(__name__)


class PartyChannel:
    """Hold `lock` to call any of these methods, and while giving the party a command."""

    def __init__(self, bot: discord.Client, api: Hexmarch, listed: Json) -> None:
        """`listed` is the session as `GET /sessions` has it."""
        place = guild_and_channel(listed["external_ref"])
        assert place, "only a session with a channel's ref is followed"
        self.guild_id, self.channel_id = place
        self.session: str = listed["id"]
        self.campaign: str = listed["campaign"]
        self.path = f"/sessions/{self.session}"
        self.lock = asyncio.Lock()
        self._bot, self._api = bot, api
        self._channel = bot.get_partial_messageable(self.channel_id, guild_id=self.guild_id)
        self._posted: int | None = None
        """The number of the last of the players' events that is in the channel, once known."""
        self._last_post: discord.Message | None = None
        self._last_news = 0
        """The id of the last post that told of play, as opposed to a note or only buttons."""
        self._is_sure = False
        self._in_doubt: list[Json] = []
        """The events of a post that Discord has not confirmed."""
        self._reveals = Reveals(api, self.path)

    @property
    def posted(self) -> int:
        return self._posted or 0

    def has_news_since(self, interaction_id: int) -> bool:
        """Whether play was posted after a user sent that. Discord's ids are in order of time."""
        return self._last_news > interaction_id

    async def catch_up(self, report: Json | None = None) -> bool:
        """Post whatever of the players' log is not yet in the channel. False if there was nothing.

        If that is just the `events` of `report`, its `summary` is used, since it reads better.
        """
        if not self._is_sure:
            await self._find_place()
        while True:
            log = await self._api.get(f"{self.path}/player/events", after=self._posted)
            if self._posted == log["last_event"]:
                return False
            if not (events := log["events"]):
                self._posted = log["last_event"]
                await self._post(["Hexmarch has gone back to an earlier point in play."], [])
                return True
            if report and _sums_up(report, events):
                await self._post(_lines(report["summary"], events), events, spans_days(report))
            else:
                lines = [line for it in events for line in _lines(it["summary"], [it])]
                await self._post(lines, events)
            if self._posted == log["last_event"]:
                return True

    def begin(self) -> None:
        """For a new party, none of whose log is in the channel."""
        self._posted, self._is_sure = self.posted, True

    async def show(self) -> None:
        """Post the map and the buttons again."""
        if not await self.catch_up():
            await self._post([], [])

    async def buttons_at(self, pace: str) -> discord.ui.View:
        """The last post's buttons, for orders at this pace."""
        return await self._buttons(await self._api.get(f"{self.path}/player"), self.posted, pace)

    async def _find_place(self) -> None:
        """The buttons of the bot's last post say how far it got. With none, the past is let be."""
        async for message in self._channel.history(limit=_HISTORY_SEARCHED):
            press = next(presses_of(message), None)
            if message.author == self._bot.user and press and press.session == self.session:
                self._last_post, self._posted = message, max(press.seen, self.posted)
                self._last_news = message.id
                if press.seen in _numbers(self._in_doubt):
                    self._reveals.note(self._in_doubt, message)
                break
        if self._posted is None:
            self._posted = (await self._api.get(f"{self.path}/player"))["last_event"]
        self._is_sure, self._in_doubt = True, []

    async def _post(self, lines: list[str], events: list[Json], by_day: bool = False) -> None:
        seen = events[-1]["number"] if events else self.posted
        message = await self._message(lines, events, seen)
        message.by_day = by_day
        # If this fails, the message may have been posted all the same.
        self._is_sure, self._in_doubt = False, events
        post = await self._channel.send(**message.arguments())
        earlier, self._last_post, self._posted, self._is_sure = self._last_post, post, seen, True
        if any(event.get("what") != "note" for event in events):
            self._last_news = post.id
        self._reveals.note(events, post)
        if earlier:
            text = [file for file in earlier.attachments if file.filename == WHOLE_TEXT]
            try:
                await earlier.edit(view=None, attachments=text)
            except NOT_SENT as error:
                _log.info("Could not edit message %d: %s", earlier.id, error)

    async def _message(self, lines: list[str], events: list[Json], seen: int) -> Message:
        view = await self._api.get(f"{self.path}/player")
        buttons, picture = await self._buttons(view, seen), None
        # The words should not wait for a server that is too busy to draw.
        with suppress(Problem, TimeoutError):
            drawing = self._api.picture(f"{self.path}/player", _radius(view, events))
            picture = await asyncio.wait_for(drawing, _DRAWING_SECONDS)
        by = next((it["by"] for it in reversed(events) if it["by"]), None)
        footer = small_print(
            f"{short(view['party']['name'])} at {view['position']}",
            *standing(view),
            "waiting for the referee" if _is_held(view) else None,
            by and f"by {short(by)}",
        )
        footer += timers_footer(view)
        return Message(lines, footer, picture, buttons)

    async def _buttons(self, view: Json, seen: int, pace: str | None = None) -> discord.ui.View:
        rows = []
        if view["players_may_order"] and not (_is_held(view) or view["ended"]):
            options = await self._api.get(f"{self.path}/player/options", pace=pace)
            rows = order_rows(view, options, pace)
        rows.append([Button("Whole map", "map"), Button("For the referee", "truth")])
        return view_of(self.session, seen, rows)


def _is_held(view: Json) -> bool:
    return bool(view["waiting_for_referee"] and not view["ended"])


def _sums_up(report: Json, events: list[Json]) -> bool:
    """A long journey's summary leaves out its first days, and any descriptions with them."""
    summary = report["summary"]
    is_of_these = bool(summary) and _numbers(report["events"]) == _numbers(events)
    return is_of_these and all(it in summary for it in descriptions(events))


def _lines(summary: str, events: list[Json]) -> list[str]:
    """A description keeps its paragraphs. A player's note may not start a line of its own."""
    return summary.splitlines() if descriptions(events) else [summary]


def _radius(view: Json, events: list[Json]) -> int:
    """Enough to show all that the party sees."""
    views = [event["range"] for event in events if event["type"] == "looked"]
    return min(max([_RADIUS, view["sight"], *views]), limits.PICTURE_RADIUS)


def _numbers(events: list[Json]) -> list[int]:
    return [event["number"] for event in events]
