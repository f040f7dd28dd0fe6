"""The `external_ref`s by which the server keeps where each campaign and party is played."""

import re

_PARTY_REF = re.compile(r"discord:(\d+):(\d+)")


def campaign_ref(guild_id: int) -> str:
    return f"discord:{guild_id}"


def party_ref(guild_id: int, channel_id: int) -> str:
    return f"discord:{guild_id}:{channel_id}"


def guild_and_channel(ref: str | None) -> tuple[int, int] | None:
    """The ids in a party's ref. None for a ref that is not the bot's."""
    found = _PARTY_REF.fullmatch(ref or "")
    return (int(found[1]), int(found[2])) if found else None
