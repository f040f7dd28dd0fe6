"""Which party plays in which channel. The server keeps that, as each session's `external_ref`."""

import asyncio

import discord

from hexmarch.discord_bot.client import Hexmarch, Json
from hexmarch.discord_bot.following import Party
from hexmarch.discord_bot.refs import guild_and_channel, party_ref


class Parties:
    """The parties that the bot follows, each with a task of its own."""

    def __init__(self, bot: discord.Client, api: Hexmarch, referee_role: str) -> None:
        self._bot, self._api, self._role = bot, api, referee_role
        self._followed: dict[str, tuple[Party, asyncio.Task[None]]] = {}

    async def follow_all(self) -> None:
        for listed in await self._api.sessions():
            if guild_and_channel(listed["external_ref"]):
                self._follow(listed)

    def of_session(self, session: str) -> Party | None:
        return self._followed[session][0] if session in self._followed else None

    async def in_channel(self, guild_id: int, channel_id: int) -> Party | None:
        found = await self._api.find("sessions", party_ref(guild_id, channel_id))
        return self._follow(found) if found else None

    def campaigns_in(self, guild_id: int) -> set[str]:
        """The ids of the campaigns that have a party in that Discord server."""
        return {it.campaign for it, _ in self._followed.values() if it.guild_id == guild_id}

    def drop(self, session: str) -> None:
        """Stop following a party."""
        if session in self._followed:
            self._followed.pop(session)[1].cancel()

    async def close(self) -> None:
        tasks = [task for _, task in self._followed.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _follow(self, listed: Json) -> Party:
        party = self.of_session(listed["id"])
        if not party or party_ref(party.guild_id, party.channel_id) != listed["external_ref"]:
            self.drop(listed["id"])
            party = Party(self._bot, self._api, listed, self._role)
            self._followed[party.session] = party, asyncio.create_task(self._run(party))
        return party

    async def _run(self, party: Party) -> None:
        await party.follow()
        del self._followed[party.session]
