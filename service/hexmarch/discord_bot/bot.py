"""The connection to Discord, and where each interaction goes."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from discord import Interaction, InteractionType, app_commands

from hexmarch.discord_bot.buttons import Press
from hexmarch.discord_bot.client import Hexmarch, Problem
from hexmarch.discord_bot.commands.campaign import CampaignCommands
from hexmarch.discord_bot.commands.party import PartyCommands
from hexmarch.discord_bot.commands.referee import RefereeCommands
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.orders import press
from hexmarch.discord_bot.parties import Parties
from hexmarch.discord_bot.reach import PERMISSIONS
from hexmarch.discord_bot.settings import BotSettings

_log = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(self, settings: BotSettings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings, self.api = settings, Hexmarch(settings)
        self.parties = Parties(self, self.api, settings.referee_role)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for group in PartyCommands(), RefereeCommands(), CampaignCommands():
            self.tree.add_command(group)

    def context(self, interaction: Interaction, guild_id: int) -> Context:
        context = Context(interaction, self.api, self.parties, self.settings, guild_id)
        interaction.extras["context"] = context
        return context

    async def setup_hook(self) -> None:
        await self.parties.follow_all()
        await self.tree.sync()

    async def on_ready(self) -> None:
        assert self.application, "it is read at login"
        invitation = discord.utils.oauth_url(self.application.id, permissions=PERMISSIONS)
        _log.info("Ready. To add the bot to a server, open %s", invitation)
        if self.application.bot_public:
            _log.warning("Anyone can add this bot to a server. The portal's Public Bot stops that.")

    async def on_interaction(self, interaction: Interaction) -> None:
        if not (button := interaction.custom_id and Press.parse(interaction.custom_id)):
            return
        party = self.parties.of_session(button.session)
        context = self.context(interaction, party.guild_id if party else 0)
        if await context.acknowledge():
            try:
                await press(context, party, button)
            except Exception as error:
                await context.report(error)

    async def close(self) -> None:
        await self.parties.close()
        await super().close()
        await self.api.close()


class _Tree(app_commands.CommandTree[Bot]):
    async def interaction_check(self, interaction: Interaction[Bot], /) -> bool:
        context = self.client.context(interaction, interaction.guild_id or 0)
        return interaction.type is InteractionType.autocomplete or await context.acknowledge()

    async def on_error(
        self, interaction: Interaction[Bot], error: app_commands.AppCommandError, /
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await Context.of(interaction).report(cause)


def run(settings: BotSettings) -> None:
    """Run until Ctrl-C or SIGTERM. Raises `SystemExit` with the reason if it cannot start."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # The bot has no use for voice, so its libraries are not missed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(settings))
    except Problem as problem:
        raise SystemExit(f"HEXMARCH_URL is {settings.url}. {problem.detail}") from None
    except discord.LoginFailure:
        raise SystemExit("Discord does not accept HEXMARCH_DISCORD_TOKEN.") from None
    except aiohttp.ClientError as error:
        raise SystemExit(f"Discord cannot be reached: {error}") from None


async def _run(settings: BotSettings) -> None:
    async with Bot(settings) as bot:
        await bot.start(settings.discord_token.get_secret_value())
