"""Summaries as Discord Markdown."""

import re

from fastapi import Request, Response
from pydantic_core import from_json, to_json

from hexmarch.errors import Invalid, unknown

DISCORD_LENGTH = 2000
# Inside a string every quote is escaped, so this finds only the key, and nothing need be parsed.
_SUMMARY = re.compile(rb'(?<=[{,]"summary":)"(?:[^"\\]++|\\.)*+"')
_ZERO_WIDTH = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~|`\[\]<>#]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])")
# Mentions, all that goes in angle brackets, bare URLs and invites: escaping does not stop these.
_LIVE = re.compile(r"([@<]|:(?=//)|discord(?=\.gg|(?:app)?\.com))", re.IGNORECASE)
_DAY = re.compile(r"(?:^|(?<=[.!?)]) )(Day \d{1,9}[.:])")


def for_discord(text: str) -> str:
    """All of `text` is escaped, so nothing that a user wrote can be markup, whatever holds it."""
    text = _LIVE.sub(rf"\1{_ZERO_WIDTH}", " ".join(text.split())[: 2 * DISCORD_LENGTH])
    text = _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))
    return _cut(_DAY.sub("\n**\\1**", text).lstrip("\n"))


def _cut(text: str) -> str:
    # Counted in UTF-16 units, the strictest way that a client may count.
    units = text.encode("utf-16-le")
    if len(units) <= 2 * DISCORD_LENGTH:
        return text
    kept = units[: 2 * (DISCORD_LENGTH - 1)].decode("utf-16-le", "ignore")
    # Leave no escape or bold heading half written.
    return re.sub(r"\n\*[^:.]*[:.]?\*?$", "", kept).rstrip("\\") + "…"


def with_discord_summaries(reply: bytes) -> bytes:
    """Compact JSON with every `summary` in it made ready for Discord."""
    return _SUMMARY.sub(lambda text: to_json(for_discord(from_json(text[0]))), reply)


def wants_discord(request: Request) -> bool:
    """Whether `?markup=` asks for it. Refuses an unknown markup."""
    markup = (request.query_params.get("markup") or "plain").lower()
    if markup not in ("plain", "discord"):
        raise Invalid(unknown("markup", markup, ("plain", "discord")), "/markup")
    return markup == "discord"


def with_discord_markup(response: Response) -> Response:
    if response.headers.get("content-type") == "application/json" and b'"summary"' in response.body:
        response.body = with_discord_summaries(bytes(response.body))
        response.headers["content-length"] = str(len(response.body))
    return response
