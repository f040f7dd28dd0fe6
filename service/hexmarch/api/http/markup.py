"""Summaries as Discord Markdown."""

import re

from fastapi import Request, Response
from pydantic_core import from_json, to_json

from hexmarch import budget
from hexmarch.discord_text import for_discord
from hexmarch.errors import Invalid, unknown

# Inside a string every quote is escaped, so this finds only the key, and nothing need be parsed.
_SUMMARY = re.compile(rb'(?<=[{,]"summary":)"(?:[^"\\]++|\\.)*+"')


def with_discord_summaries(reply: bytes) -> bytes:
    """Compact JSON with every `summary` in it made ready for Discord."""
    return _SUMMARY.sub(_marked_up, reply)


def _marked_up(summary: re.Match[bytes]) -> bytes:
    budget.spend(1 + len(summary[0]) // 200)
    return to_json(for_discord(from_json(summary[0])))


def wants_discord(request: Request) -> bool:
    """Whether `?markup=` asks for Discord's Markdown. Refuses an unknown markup."""
    markup = (request.query_params.get("markup") or "plain").lower()
    if markup not in ("plain", "discord"):
        raise Invalid(unknown("markup", markup, ("plain", "discord")), "/markup")
    return markup == "discord"


def with_discord_markup(response: Response) -> Response:
    if response.headers.get("content-type") == "application/json" and b'"summary"' in response.body:
        response.body = with_discord_summaries(bytes(response.body))
        response.headers["content-length"] = str(len(response.body))
    return response
