"""Following a party's stream, to keep its channel and its referees up to date."""

import asyncio
import logging

import discord

from hexmarch.discord_bot.alerts import Alerts
from hexmarch.discord_bot.channels import PartyChannel
from hexmarch.discord_bot.client import Hexmarch, Json, Problem
from hexmarch.discord_bot.messages import NOT_SENT
from hexmarch.discord_bot.referees import Referees
from hexmarch.discord_bot.refs import party_ref

_FIRST_PAUSE, _LONGEST_PAUSE = 1, 60
_log = logging.getLogger(__name__)


class Party(PartyChannel):
    """A party's channel, together with the referees' side that the channel must not see."""

    def __init__(self, bot: discord.Client, api: Hexmarch, listed: Json, role: str) -> None:
        super().__init__(bot, api, listed)
        self.referees = Referees(bot, api, self, role)
        self.alerts = Alerts(api, self, self.referees)

    async def follow(self) -> None:
        """Go on until the session or the channel is deleted, or the party leaves the channel."""
        pause, trouble = _FIRST_PAUSE, ""
        while True:
            try:
                await self._keep_up()
                async for _ in self._api.watch(f"{self.path}/player/stream", self.posted):
                    await self._keep_up()
                    pause, trouble = _FIRST_PAUSE, ""
            except (Problem, *NOT_SENT) as error:
                is_deleted = isinstance(error, Problem) and error.code == "not_found"
                if is_deleted or isinstance(error, discord.NotFound):
                    _log.info("Session %s or its channel is gone: %s", self.session, error)
                    return
                if str(error) != trouble:
                    _log.warning("Cannot follow %s in %d: %s", self.session, self.channel_id, error)
                trouble = str(error)
            except Exception:
                _log.exception("Cannot follow %s in %d", self.session, self.channel_id)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _keep_up(self) -> None:
        found = await self._api.find("sessions", party_ref(self.guild_id, self.channel_id))
        if not found or found["id"] != self.session:
            raise Problem("The party has left the channel.", "not_found")
        try:
            async with self.lock:
                await self.catch_up()
                # Not in `catch_up`, where a failure would hold up orders.
                await self._reveals.take_back()
        except NOT_SENT:
            # The referees are told even while the channel takes no posts.
            await self._alert()
            raise
        await self._alert()

    async def _alert(self) -> None:
        async with self.lock:
            await self.alerts.gather()
        # After the post and outside the lock, so that no delay tells the players of a secret.
        await self.alerts.send()
