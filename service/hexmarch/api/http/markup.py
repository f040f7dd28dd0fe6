"""Summaries as Discord Markdown."""

import re
from json import JSONDecoder

from fastapi import Request, Response
from pydantic_core import to_json

from hexmarch import budget
from hexmarch.discord_text import for_discord
from hexmarch.errors import Invalid, unknown

# Inside a string every quote is escaped, so this finds only keys, and little need be parsed.
_KEY = re.compile(r'[{,]"(summary|data)":')
_read_value = JSONDecoder().raw_decode


def with_discord_summaries(reply: bytes) -> bytes:
    """Compact JSON with every `summary` made ready for Discord, but for any in a hex's `data`."""
    text, done = reply.decode(), 0
    pieces: list[str] = []
    while key := _KEY.search(text, done):
        value, end = _read_value(text, key.end())
        budget.spend(1 + (end - key.end()) // 200)
        if key[1] == "summary" and isinstance(value, str):
            pieces += text[done : key.end()], to_json(for_discord(value)).decode()
        else:
            pieces.append(text[done:end])
        done = end
    return "".join([*pieces, text[done:]]).encode()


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
