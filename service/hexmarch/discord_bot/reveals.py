"""The posts that told of a reveal. If that is undone, they lose its words, as the log does."""

import logging
from collections import deque

import discord

from hexmarch.discord_bot.client import Hexmarch, Json
from hexmarch.discord_bot.messages import Message

_KEPT = 20
_log = logging.getLogger(__name__)


class Reveals:
    """The posts in one party's channel that told of a reveal."""

    def __init__(self, api: Hexmarch, path: str) -> None:
        self._api, self._path = api, path
        self._posts: deque[tuple[range, discord.Message]] = deque(maxlen=_KEPT)
        self._to_edit: list[tuple[range, discord.Message]] = []

    def note(self, events: list[Json], post: discord.Message) -> None:
        """Take note that `post` tells of these events."""
        undone = {event["first_event"] for event in events if event["type"] == "undone"}
        self._to_edit += [it for it in self._posts if not undone.isdisjoint(it[0])]
        if any(event["type"] == "revealed" for event in events):
            self._posts.append((range(events[0]["number"], events[-1]["number"] + 1), post))

    async def take_back(self) -> None:
        """Edit the posts of those that are undone. If it raises, calling it again goes on."""
        while self._to_edit:
            numbers, post = self._to_edit[0]
            span = {"after": numbers.start - 1, "limit": len(numbers)}
            log = await self._api.get(f"{self._path}/player/events", **span)
            message = Message([event["summary"] for event in log["events"]])
            try:
                await post.edit(**message.arguments("attachments"))
            except discord.DiscordServerError:
                raise
            except discord.HTTPException as error:
                _log.warning("Could not take a reveal out of message %d: %s", post.id, error)
            del self._to_edit[0]
