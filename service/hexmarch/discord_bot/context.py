"""One use of a command or button: who made it, for which party, and the private answers to it."""

import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

from hexmarch.discord_bot.client import Hexmarch, Json, Problem
from hexmarch.discord_bot.following import Party
from hexmarch.discord_bot.guilds import guild_of, has_role, member_of, roles_named
from hexmarch.discord_bot.messages import NOT_SENT, Message
from hexmarch.discord_bot.parties import Parties
from hexmarch.discord_bot.reach import require_permissions, require_posting
from hexmarch.discord_bot.refs import campaign_ref
from hexmarch.discord_bot.settings import BotSettings

_ADVICE = {"terrain_needed": "/party go and /referee start have an option for that."}
_log = logging.getLogger(__name__)


@dataclass
class Context:
    interaction: discord.Interaction
    api: Hexmarch
    parties: Parties
    settings: BotSettings
    guild_id: int
    """In a direct message, the guild of the party whose button was pressed, or 0 if it is gone."""
    is_referee: bool = False
    """Set by `identify`."""
    _role_exists: bool = True
    _is_thinking: bool = False
    """The first response is a placeholder, which the next answer must fill."""

    @staticmethod
    def of(interaction: discord.Interaction) -> "Context":
        context: Context = interaction.extras["context"]
        return context

    @property
    def user(self) -> str:
        return self.interaction.user.display_name

    async def identify(self) -> None:
        """Find out whether the user is a referee."""
        if not self.guild_id:
            return
        user, role = self.interaction.user, self.settings.referee_role
        guild = await guild_of(self.interaction.client, self.guild_id)
        # The member that comes with an interaction looks its roles up in the cache.
        is_cached = isinstance(user, discord.Member) and user.guild is guild
        member = user if is_cached else await member_of(guild, user.id)
        self.is_referee = isinstance(member, discord.Member) and has_role(member, role)
        self._role_exists = bool(roles_named(guild, role))

    def require_referee(self) -> None:
        if not self.is_referee:
            role = self.settings.referee_role
            advice = "" if self._role_exists else " This server has no such role yet."
            raise Problem(f"That is for members with the role {role}.{advice}", "not_referee")

    async def require_posting(self, channel_id: int) -> None:
        """Refuse to play if the outcome could not be posted in that channel."""
        it = self.interaction
        is_here = channel_id == it.channel_id
        if is_here and not isinstance(it.channel, discord.Thread):
            # For a thread, these do not say whether it is locked, or the bot is in it.
            require_permissions(it.app_permissions, "here", in_thread=False)
        else:
            where = "here" if is_here else "there" if it.guild_id else "in the party's channel"
            await require_posting(it.client, self.guild_id, channel_id, where)

    async def party(self, channel_id: int | None = None) -> Party:
        """The party of this channel, or of another. Raises `Problem` if there is none."""
        here = self.interaction.channel_id or 0
        if party := await self.parties.in_channel(self.guild_id, channel_id or here):
            await self.enrol(party)
            return party
        where = "That" if channel_id else "This"
        raise Problem(f"{where} channel has no party. A referee starts one with /referee start.")

    async def enrol(self, party: Party) -> None:
        """If the user is a referee, have them told of encounters in this party's campaign."""
        if self.is_referee:
            await party.referees.enrol(self.interaction.user.id)

    async def campaign_path(self) -> str:
        """The campaign of this channel's party, or else this server's. Raises `Problem` if none."""
        if party := await self.parties.in_channel(self.guild_id, self.interaction.channel_id or 0):
            return f"/campaigns/{party.campaign}"
        if campaign := await self.api.find("campaigns", campaign_ref(self.guild_id)):
            return f"/campaigns/{campaign['id']}"
        # A campaign that came with a party from elsewhere has no ref.
        match [*self.parties.campaigns_in(self.guild_id)]:
            case [only]:
                return f"/campaigns/{only}"
            case []:
                detail = "This server has no campaign. A referee starts one with /campaign new."
            case _:
                detail = "This server's parties are in several campaigns. Use a party's channel."
        raise Problem(detail)

    async def campaign_offers(self, path: str) -> Json:
        """What a campaign's rules have and lack."""
        campaign = await self.api.get(path)
        # Only a party can tell of house rules.
        if campaign["sessions"]:
            return await self.api.offers(f"/sessions/{campaign['sessions'][0]['id']}")
        offers: Json = (await self.api.get("/rulesets"))["offers"][campaign["ruleset"]]
        return offers

    async def acknowledge(self) -> bool:
        """Answer within Discord's three seconds, and `identify`. If False, do nothing more."""
        is_command = self.interaction.type is discord.InteractionType.application_command
        try:
            await self.interaction.response.defer(ephemeral=is_command)
        except NOT_SENT as error:
            _log.warning("%s could not be acknowledged, so was not played: %s", self, error)
            return False
        self._is_thinking = is_command
        try:
            await self.identify()
        except Exception as error:
            await self.report(error)
            return False
        return True

    async def tell(self, message: Message | str) -> None:
        """Answer the user alone. No answer replaces an earlier one, which may hold a token."""
        message = Message([message]) if isinstance(message, str) else message
        if self._is_thinking:
            self._is_thinking = False
            await self.interaction.edit_original_response(**message.arguments("attachments"))
        else:
            # A direct message is private already, and should last.
            in_server = self.interaction.guild_id is not None
            await self.interaction.followup.send(**message.arguments(), ephemeral=in_server)

    async def finish(self) -> None:
        """Take away the placeholder, if there was nothing to tell in private."""
        if self._is_thinking:
            self._is_thinking = False
            # The order has been played, and an error would have it given again.
            with suppress(*NOT_SENT):
                await self.interaction.delete_original_response()

    async def report(self, error: Exception) -> None:
        """Log an error, and tell the user what they may know of it."""
        if isinstance(error, Problem):
            # Only the code, since the words may quote a secret of play.
            _log.info("%s was refused: %s", self, error.code)
            more = [error.referee_detail, _ADVICE.get(error.code, "")] if self.is_referee else []
            lines = [error.detail, *more]
            if error.code == "unanswered":
                lines.append("If an order got through, it will appear in the channel.")
        else:
            _log.error("%s failed", self, exc_info=error)
            what = "Something went wrong in the bot."
            if isinstance(error, discord.HTTPException):
                what = f"Discord refused the bot: {error.text or error.status}."
            lines = [f"{what} Its log has more, under interaction {self.interaction.id}."]
        try:
            await self.tell(Message(lines))
        except NOT_SENT as failure:
            _log.warning("%s could not be answered: %s", self, failure)

    def __str__(self) -> str:
        it = self.interaction
        what = f"/{it.command.qualified_name}" if it.command else "a button"
        return f"Interaction {it.id} ({what} in channel {it.channel_id})"
