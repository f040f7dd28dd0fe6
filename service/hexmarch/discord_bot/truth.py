"""What the referees are told, and their buttons. None of it is ever sent to a channel."""

import asyncio
import logging

import discord
from discord import ButtonStyle

from hexmarch.discord_bot.buttons import Button, Row, order_rows, view_of
from hexmarch.discord_bot.channels import PartyChannel
from hexmarch.discord_bot.client import Hexmarch, Json, Problem
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.guilds import guild_of, roles_named
from hexmarch.discord_bot.messages import NOT_SENT, Message, short, small_print, standing

_EVENTS_READ, _EVENTS_RETOLD = 50, 8
_PAUSES = 0, 1, 5, 15, 60, 60, 60, 120, 300
"""Before each try to tell the referees, while the server does not answer."""
_HOW_TO_RULE = "Give the order yourself (/party go takes a terrain), or press Resume to drop it."
_log = logging.getLogger(__name__)


async def truth(api: Hexmarch, party: PartyChannel, lines: list[str] | None = None) -> Message:
    """`lines`, or else the latest events, with where the party truly is and what to do next."""
    # Read first, so that the buttons are stale if anything is played meanwhile.
    seen = (await api.get(f"{party.path}/player"))["last_event"]
    view = await api.get(party.path)
    log = await api.get(f"{party.path}/events", after=max(0, view["last_event"] - _EVENTS_READ))
    events = [it for it in log["events"] if not (it["undone"] or _is_routine(it))]
    if lines is None:
        lines = [event["summary"] for event in events[-_EVENTS_RETOLD:]]
    if view["waiting_for_referee"] and any(it["type"] == "ruling_needed" for it in events[-1:]):
        lines = [*lines, _HOW_TO_RULE]
    rows = []
    if not (view["players_may_order"] or view["ended"]):
        rows = order_rows(view, await api.get(f"{party.path}/options"))
    rows.append(_rulings(view, events))
    footer = small_print(
        f"{short(view['party']['name'])} truly at {view['position']}",
        f"lost, and takes it for {view['believed_position']}" if view["lost"] else None,
        *standing(view),
    )
    footer += f" · <#{party.channel_id}>"
    return Message(lines, footer, buttons=view_of(party.session, seen, rows))


def _is_routine(event: Json) -> bool:
    if event["type"] == "lost_checked":
        return not (event["lost"] or event["pathfinder_saved"])
    return bool(event["type"] == "encounter_checked")


def _rulings(view: Json, events: list[Json]) -> Row:
    row = []
    for event in reversed(events):
        if event["day"] != view["day"] or event.get("what") == "encounter":
            break
        if number := event.get("encounter_number"):
            label = f"Reveal encounter {number}"
            row.append(Button(label, "reveal", str(number), style=ButtonStyle.primary))
            break
    if view["waiting_for_referee"]:
        row.append(Button("Resume", "resume", style=ButtonStyle.success))
    return [*row, Button("True map", "true-map")]


async def tell_referees(
    context: Context, party: PartyChannel, after: int, log: Json | None, shown: list[Json]
) -> None:
    """Send each referee the events of a player's order, if they hold more than was `shown`.

    They are those `after` that number, and are in `log` if the server has given it. Nothing is
    raised, since even an error would tell the player that there was a secret.
    """
    for pause in _PAUSES:
        await asyncio.sleep(pause)
        try:
            log = log or await context.api.get(f"{party.path}/events", after=after)
            lines = [event["summary"] for event in log["events"] if not _is_routine(event)]
            if not set(lines) <= {event["summary"] for event in shown}:
                await _send(context, party, await truth(context.api, party, lines))
            return
        except Problem as problem:
            _log.warning("The referees of channel %d wait: %s", party.channel_id, problem.code)
        except Exception:
            _log.exception("The referees of channel %d could not be told", party.channel_id)
            return


async def _send(context: Context, party: PartyChannel, message: Message) -> None:
    told = False
    for referee in await _referees(context):
        try:
            await referee.send(**message.arguments())
            told = True
        except NOT_SENT as error:
            _log.warning("Referee %d was sent no direct message: %s", referee.id, error)
    if not told:
        _log.warning("No referee of channel %d could be told.", party.channel_id)


async def _referees(context: Context) -> set[discord.Member]:
    """Those who can see the channel, so a server can keep each to their own parties."""
    channel = context.interaction.channel
    guild = await guild_of(context.interaction.client, context.guild_id)
    permissions = {
        member: channel.permissions_for(member)
        for role in roles_named(guild, context.settings.referee_role)
        for member in role.members
        if channel and not member.bot
    }
    referees = {member for member, held in permissions.items() if held.view_channel}
    # A thread has its parent's permissions, which do not say who is in a private one.
    if isinstance(channel, discord.Thread) and channel.is_private():
        inside = {member.id for member in await channel.fetch_members()}
        return {it for it in referees if it.id in inside or permissions[it].manage_threads}
    return referees
