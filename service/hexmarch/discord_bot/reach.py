"""Whether the bot can post in a channel or thread, and who can read it.

Channels are fetched. discord.py's cache has no archived thread, no private thread that the bot is
not in, and only a placeholder for a channel that is hidden from the bot.
"""

from dataclasses import dataclass
from typing import Self

import discord
from discord import Permissions
from discord.abc import GuildChannel

from hexmarch.discord_bot.client import Problem
from hexmarch.discord_bot.guilds import guild_of

PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)
_HIDDEN = (
    "The channel or thread is hidden from it. Give it View Channel, "
    "and add it to a private thread by mentioning it in that thread."
)


@dataclass
class Room:
    """A channel, or a thread with the channel that it takes its permissions from."""

    channel: GuildChannel
    thread: discord.Thread | None = None

    @classmethod
    async def fetch(cls, guild: discord.Guild, channel_id: int) -> Self:
        found = await guild.fetch_channel(channel_id)
        if not isinstance(found, discord.Thread):
            return cls(found)
        parent = await guild.fetch_channel(found.parent_id)
        assert isinstance(parent, GuildChannel), "threads do not nest"
        return cls(parent, found)

    def permissions_for(self, member: discord.Member) -> Permissions:
        # A text channel's own method drops Attach Files with Send Messages, which no thread needs.
        return GuildChannel.permissions_for(self.channel, member)

    async def is_seen_by(self, member: discord.Member) -> bool:
        held = self.permissions_for(member)
        if held.view_channel and self.thread and self.thread.is_private():
            try:
                return held.manage_threads or bool(await self.thread.fetch_member(member.id))
            except discord.NotFound:
                return False
        return held.view_channel


async def require_posting(bot: discord.Client, guild_id: int, channel_id: int, where: str) -> None:
    """Raise `Problem`, with what to do about it, unless the bot can post in that channel."""
    assert bot.user, "it has logged in"
    guild = await guild_of(bot, guild_id)
    try:
        room = await Room.fetch(guild, channel_id)
    except discord.Forbidden:
        raise _cannot_post(where, _HIDDEN) from None
    except discord.NotFound:
        raise _cannot_post(where, "The channel or thread has been deleted.") from None
    held = room.permissions_for(guild.me or await guild.fetch_member(bot.user.id))
    require_permissions(held, where, in_thread=bool(room.thread))
    # A post reopens a thread that is only archived.
    if room.thread and room.thread.locked and not held.manage_threads:
        raise _cannot_post(where, "The thread is locked. Unlock it first.")


def require_permissions(held: Permissions, where: str, *, in_thread: bool) -> None:
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        name.replace("read_messages", "view_channel").replace("_", " ").title()
        for name, lacks in PERMISSIONS & ~held
        if lacks and name != needless
    ]
    if missing:
        raise _cannot_post(where, f"It needs these permissions: {', '.join(missing)}.")


def _cannot_post(where: str, why: str) -> Problem:
    return Problem(f"The bot cannot post {where}. {why}", "cannot_post")
