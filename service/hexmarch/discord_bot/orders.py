"""Giving a party an order, from a command or a button, and telling everyone their part."""

import logging
from contextlib import suppress

from hexmarch.discord_bot.buttons import Press
from hexmarch.discord_bot.client import MOVED_ON, Json, Problem, given
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.following import Party
from hexmarch.discord_bot.messages import NOT_SENT, Message, spans_days
from hexmarch.discord_bot.truth import retold, truth

_NOT_TO_REPEAT = (
    *("move", "travel", "search", "look", "forage", "forced-march", "end-day"),
    *("rest", "encounter", "undo"),
)
"""The orders that would cost the party something if two people sent one together."""
_GONE = "That party no longer plays here, or it or its channel has been deleted."
_NOT_POSTED = "That was played, but is not in the channel yet. The bot will keep trying to post it."
_log = logging.getLogger(__name__)


async def give(
    context: Context, party: Party, order: str, body: Json, seen: int | None = None
) -> None:
    """Give an order as the user may: as a referee, or as a player.

    A button's order is refused unless `seen` is still the number of the players' last event.
    """
    play = give_as_referee if context.is_referee else give_as_player
    await play(context, party, order, body, seen)


async def give_as_referee(
    context: Context,
    party: Party,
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
        seen = await _catch_up(context, party, order, seen)
        if seen is not None:
            revision = (await api.get(party.path))["revision"]
            if (await api.get(f"{party.path}/player"))["last_event"] != seen:
                raise Problem(MOVED_ON, "stale_revision")
        report = await api.send(method, f"{party.path}/{order}", body, context.user, revision)
        party.alerts.note_referees_order(context.interaction.user.id, report["referee"]["events"])
        await announce(context, party, report["player"])
    own = report["referee"]
    message = await truth(api, party, retold(own["events"], own["summary"]))
    message.by_day = spans_days(own)
    await context.tell(message)


async def give_as_player(
    context: Context, party: Party, order: str, body: Json, seen: int | None = None
) -> None:
    """Post the outcome, and send the referees anything that the players were not told."""
    await context.require_posting(party.channel_id)
    api, path = context.api, f"{party.path}/player/{order}"
    async with party.lock:
        seen = await _catch_up(context, party, order, seen)
        before, report = await api.get(party.path), None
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
        party.alerts.note_players_order(before["last_event"], report["events"] if report else [])
    await context.finish()


async def _catch_up(context: Context, party: Party, order: str, seen: int | None) -> int | None:
    """Bring the channel up to date, and give the players' event that the order must follow.

    A button names that event. A typed order follows what was in the channel when it was sent.
    """
    await party.catch_up()
    if seen is not None or order not in _NOT_TO_REPEAT:
        return seen
    if party.has_news_since(context.interaction.id):
        raise Problem(MOVED_ON, "stale_revision")
    return party.posted


async def announce(context: Context, party: Party, report: Json | None = None) -> None:
    """Post what has been played. If that fails, say so, lest the order be given again."""
    try:
        await party.catch_up(report)
    except (Problem, *NOT_SENT) as error:
        _log.warning("%s was played, but not posted: %s", context, error)
        with suppress(*NOT_SENT):
            await context.tell(_NOT_POSTED)


async def show_map(context: Context, path: str, radius: int | None = None) -> None:
    await context.tell(Message([], picture=await context.api.picture(path, radius)))


async def press(context: Context, party: Party | None, button: Press) -> None:
    """Do what a button says. Of two presses on one message, only the first gives an order."""
    if not party or not (
        _is_private(context) or context.interaction.channel_id == party.channel_id
    ):
        raise Problem(_GONE, "not_found")
    await context.enrol(party)
    match button.action:
        case "map":
            await show_map(context, f"{party.path}/player")
        case "true-map":
            context.require_referee()
            await show_map(context, party.path)
        case "truth":
            context.require_referee()
            await context.tell(await truth(context.api, party))
        case "pace":
            await _press_pace(context, party, button)
        case _:
            await _press_order(context, party, button)


def _is_private(context: Context) -> bool:
    """Whether the button that was pressed is on a message for one referee."""
    message = context.interaction.message
    return not context.interaction.guild_id or bool(message and message.flags.ephemeral)


async def _roll_of(context: Context, party: Party, event: int) -> int:
    """The `roll_number` of the referee's event of that number."""
    context.require_referee()
    log = await context.api.get(f"{party.path}/events", after=event - 1, limit=1)
    match log["events"]:
        case [
            {"type": "table_rolled" | "hazard_rolled", "undone": False, "roll_number": int(number)}
        ]:
            return number
    raise Problem("That roll has been taken back.", "nothing_to_reveal")


async def _pace_of(context: Context, party: Party, place: int) -> str:
    paces: list[str] = (await context.api.offers(party.path))["paces"]
    if place >= len(paces):
        raise Problem("The rules no longer have that pace. /party show brings new buttons.")
    return paces[place]


async def _press_pace(context: Context, party: Party, button: Press) -> None:
    """Change the pace of a message's buttons. Nothing is played until one of them is pressed."""
    pace = await _pace_of(context, party, button.pace or 0)
    async with party.lock:
        await party.catch_up()
        if button.seen != party.posted:
            raise Problem(MOVED_ON, "stale_revision")
        if _is_private(context):
            context.require_referee()
            buttons = (await truth(context.api, party, [], pace)).buttons
        else:
            buttons = await party.buttons_at(pace)
        await context.interaction.edit_original_response(view=buttons)


async def _press_order(context: Context, party: Party, button: Press) -> None:
    interaction, order, body = context.interaction, button.action, Json()
    if order == "move":
        body = {"direction": button.argument}
    elif order == "forage":
        body = given(activity=button.argument or None)
    elif order == "reveal":
        body = {"encounter": int(button.argument)}
    elif order == "reveal-roll":
        order, body = "reveal", {"roll": await _roll_of(context, party, int(button.argument))}
    if button.pace is not None:
        body["pace"] = await _pace_of(context, party, button.pace)
    is_private = _is_private(context)
    try:
        play = give_as_referee if is_private else give
        await play(context, party, order, body, button.seen)
    except Problem as problem:
        if not (is_private and problem.code == "stale_revision"):
            raise
        await context.tell(await truth(context.api, party, [MOVED_ON]))
    if is_private:
        # The referee may have dismissed the message.
        with suppress(*NOT_SENT):
            await interaction.edit_original_response(view=None)
