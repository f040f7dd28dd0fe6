"""Who a party's referees are.

Discord lists a role's members only to a bot with a privileged intent. So the bot remembers each
referee who uses it, and asks Discord about those one by one.
"""

import discord

from hexmarch.discord_bot.channels import PartyChannel
from hexmarch.discord_bot.client import Hexmarch
from hexmarch.discord_bot.guilds import guild_of, has_role, member_of
from hexmarch.discord_bot.memos import Memos
from hexmarch.discord_bot.reach import Room


class Referees:
    def __init__(self, bot: discord.Client, api: Hexmarch, party: PartyChannel, role: str) -> None:
        self._bot, self._party, self._role = bot, party, role
        self._memos = Memos(api, f"/campaigns/{party.campaign}", "referee")
        self._enrolled: set[int] = set()

    async def enrol(self, user_id: int) -> None:
        """Remember a referee, for all the parties of the campaign."""
        if user_id not in self._enrolled:
            await self._memos.add(user_id)
            self._enrolled.add(user_id)

    async def fetch(self) -> list[discord.Member]:
        """The enrolled who still have the role, and can see the party's channel or thread."""
        guild = await guild_of(self._bot, self._party.guild_id)
        room = await Room.fetch(guild, self._party.channel_id)
        members = [await member_of(guild, it) for it in sorted(await self._memos.read())]
        return [
            it for it in members if it and has_role(it, self._role) and await room.is_seen_by(it)
        ]
