"""Giving a channel a party, whether new or begun elsewhere, and taking it away again."""

import re
from urllib.parse import parse_qs

from hexmarch.discord_bot.client import Json, Problem
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.messages import Message
from hexmarch.discord_bot.orders import announce
from hexmarch.discord_bot.refs import party_ref
from hexmarch.discord_bot.truth import truth

_ID_AND_TOKEN = re.compile(r"(\w+)\s+([!-~]+)", re.ASCII)
_TAKEN = "That channel has a party already. Use another, or /referee release or disband there."
_RELEASED = (
    "The party no longer plays here. This link, which replaces the one that you had, opens its "
    "page and works in /referee take-up. Keep it from the players."
)
_WHICH_LINK = "Give the link from the party's page, under Campaign, A referee's link."


async def new_party(context: Context, path: str, body: Json, channel_id: int) -> None:
    """Make a party by `path`, and post its first events in its channel."""
    await context.require_posting(channel_id)
    body["external_ref"] = party_ref(context.guild_id, channel_id)
    try:
        await context.api.send("POST", path, body, context.user)
    except Problem as problem:
        if problem.code == "ref_taken":
            raise Problem(_TAKEN, problem.code) from None
        raise
    await _seat(context, channel_id, is_new=True)


async def take_up(context: Context, link: str) -> None:
    """Put the party of a referee's link in this channel. Its past is not posted."""
    session, token = _read_link(link)
    channel_id = context.interaction.channel_id or 0
    await context.require_posting(channel_id)
    if await context.parties.in_channel(context.guild_id, channel_id):
        raise Problem(_TAKEN, "ref_taken")
    ref = party_ref(context.guild_id, channel_id)
    try:
        await context.api.set_ref(f"/sessions/{session}", ref, token)
    except Problem as problem:
        if problem.code in ("unauthorized", "forbidden", "not_found"):
            detail = "That is no referee's link that works on the bot's Hexmarch server."
            raise Problem(f"{detail} {_WHICH_LINK}", problem.code) from None
        raise
    await _seat(context, channel_id, is_new=False)


async def release(context: Context) -> None:
    """Free this channel. The user is given a link, which may be the only way back to the party."""
    party = await context.party()
    link = await link_to(context, party.session, "referee")
    async with party.lock:
        await context.api.set_ref(party.path, None)
        context.parties.drop(party.session)
    await context.tell(Message([_RELEASED], link))
    await party.alerts.forget_place()


async def link_to(context: Context, session: str, whose: str) -> str:
    """A new link to a party's page, for the `referee` who asks or for the `players`."""
    body = {"role": "player", "name": "Players from Discord"}
    if whose == "referee":
        body = {"role": "referee", "name": f"{context.interaction.user.name} on Discord"}
    made = await context.api.send("POST", f"/sessions/{session}/tokens", body, context.user)
    # The angle brackets keep Discord from fetching a preview.
    return f"<{context.settings.page}#{whose}={session}&token={made['token']}>"


def _read_link(link: str) -> tuple[str, str]:
    """A session's id and a token. The link's address is ignored: the bot has one server."""
    text = link.strip(" <>")
    if "#" in text:
        fields = parse_qs(text.partition("#")[2])
        text = " ".join([*fields.get("referee", []), *fields.get("token", [])])
    if not (found := _ID_AND_TOKEN.fullmatch(text)):
        raise Problem(f"That is not a referee's link. {_WHICH_LINK}")
    return found[1], found[2]


async def _seat(context: Context, channel_id: int, *, is_new: bool) -> None:
    if not (party := await context.parties.in_channel(context.guild_id, channel_id)):
        raise Problem("The party has been deleted, or moved elsewhere.", "not_found")
    # The lock is taken before the follower starts, which would skip a new party's first events.
    async with party.lock:
        if is_new:
            party.begin()
        await context.enrol(party)
        # Before the buttons are posted, so that no encounter counts as part of the past.
        await party.alerts.gather()
        await (announce(context, party) if is_new else party.show())
    await context.tell(await truth(context.api, party))
