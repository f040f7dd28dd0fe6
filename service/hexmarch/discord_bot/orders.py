"""Giving a party an order, from a command or a button, and telling everyone their part."""

import logging
from contextlib import suppress

from hexmarch.discord_bot.buttons import Press
from hexmarch.discord_bot.channels import PartyChannel
from hexmarch.discord_bot.client import Json, Problem
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.messages import NOT_SENT, Message, spans_days
from hexmarch.discord_bot.truth import tell_referees, truth

_MOVED_ON = "The party has moved on since those buttons were shown, so nothing more was done."
_NOT_POSTED = "That was played, but is not in the channel yet. The bot will keep trying to post it."
_log = logging.getLogger(__name__)


async def give(
    context: Context, party: PartyChannel, order: str, body: Json, seen: int | None = None
) -> None:
    """Give an order as the user may: as a referee, or as a player.

    With `seen`, it is refused unless that is still the number of the players' last event.
    """
    play = give_as_referee if context.is_referee else give_as_player
    await play(context, party, order, body, seen)


async def give_as_referee(
    context: Context,
    party: PartyChannel,
    order: str,
    body: Json,
    seen: int | None = None,
    method: str = "POST",
) -> None:
    """Post the players' half of the outcome, and answer with the truth."""
    context.require_referee()
    await context.require_posting(party.channel_id)
    api, revision = context.api, None
    async with party.lock:
        await party.catch_up()
        if seen is not None:
            revision = (await api.get(party.path))["revision"]
            if (await api.get(f"{party.path}/player"))["last_event"] != seen:
                raise Problem(_MOVED_ON, "stale_revision")
        report = await api.send(method, f"{party.path}/{order}", body, context.user, revision)
        await announce(context, party, report["player"])
    message = await truth(api, party, [report["referee"]["summary"]])
    message.by_day = spans_days(report["referee"])
    await context.tell(message)


async def give_as_player(
    context: Context, party: PartyChannel, order: str, body: Json, seen: int | None = None
) -> None:
    """Post the outcome, and send the referees anything that the players were not told."""
    await context.require_posting(party.channel_id)
    api, path = context.api, f"{party.path}/player/{order}"
    async with party.lock:
        await party.catch_up()
        before = await api.get(party.path)
        after, report, log = before["last_event"], None, None
        try:
            report = await api.send("POST", path, body, context.user, seen)
        except Problem as problem:
            # An order that has itself brought a hold is in both logs.
            is_held = problem.code == "waiting_for_referee" and not before["waiting_for_referee"]
            if not (is_held or problem.code == "unanswered"):
                raise
            # One that got no answer may have been played, and have met something.
            await (announce(context, party) if is_held else context.report(problem))
        else:
            await announce(context, party, report)
        with suppress(Problem):
            log = await api.get(f"{party.path}/events", after=after)
    await context.finish()
    # Last, so that no player can tell from a delay that there was something to send.
    await tell_referees(context, party, after, log, report["events"] if report else [])


async def announce(context: Context, party: PartyChannel, report: Json | None = None) -> None:
    """Post what has been played. If that fails, say so, lest the order be given again."""
    try:
        await party.catch_up(report)
    except (Problem, *NOT_SENT) as error:
        _log.warning("%s was played, but not posted: %s", context, error)
        with suppress(*NOT_SENT):
            await context.tell(_NOT_POSTED)


async def show_map(context: Context, path: str, radius: int | None = None) -> None:
    await context.tell(Message([], picture=await context.api.picture(path, radius)))


async def press(context: Context, party: PartyChannel, button: Press) -> None:
    """Do what a button says. Of two presses on one message, only the first gives an order."""
    match button.action:
        case "map":
            await show_map(context, f"{party.path}/player")
        case "true-map":
            context.require_referee()
            await show_map(context, party.path)
        case "truth":
            context.require_referee()
            await context.tell(await truth(context.api, party))
        case _:
            await _press_order(context, party, button)


async def _press_order(context: Context, party: PartyChannel, button: Press) -> None:
    interaction, body = context.interaction, Json()
    if button.action == "move":
        body = {"direction": button.argument}
    elif button.action == "reveal":
        body = {"encounter": int(button.argument)}
    message = interaction.message
    is_private = not interaction.guild_id or bool(message and message.flags.ephemeral)
    try:
        play = give_as_referee if is_private else give
        await play(context, party, button.action, body, button.seen)
    except Problem as problem:
        if problem.code != "stale_revision":
            raise
        if not is_private:
            raise Problem(_MOVED_ON, problem.code) from None
        await context.tell(await truth(context.api, party, [_MOVED_ON]))
    if is_private:
        # The referee may have dismissed the message.
        with suppress(*NOT_SENT):
            await interaction.edit_original_response(view=None)
