"""Summaries as Discord Markdown."""

import re
from typing import Any

from fastapi import Request, Response
from pydantic_core import from_json, to_json

from hexmarch import budget
from hexmarch.errors import Invalid, unknown

DISCORD_LENGTH = 2000
_PARSED_BYTES = 12
"""What a byte of a reply takes once it is parsed."""
_ZERO_WIDTH = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~|`\[\]<>#]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])")
# Mentions, all that goes in angle brackets, bare URLs and invites: escaping does not stop these.
_LIVE = re.compile(r"([@<]|:(?=//)|discord(?=\.gg|(?:app)?\.com))", re.IGNORECASE)
_DAY = re.compile(r"(?:^|(?<=[.!?)]) )(Day \d{1,9}[.:])")


def for_discord(text: str) -> str:
    """All of `text` is escaped, so nothing that a user wrote can be markup, whatever holds it."""
    text = _LIVE.sub(rf"\1{_ZERO_WIDTH}", " ".join(text.split()))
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


def with_discord_summaries(reply: bytes | str) -> bytes:
    """A JSON reply with every `summary` in it made ready for Discord."""
    return to_json(_marked_up(from_json(reply)))


def _marked_up(value: Any) -> Any:
    if isinstance(value, list):
        return [_marked_up(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: for_discord(item) if key == "summary" and isinstance(item, str) else _marked_up(item)
        for key, item in value.items()
    }


def wants_discord(request: Request) -> bool:
    """Whether `?markup=` asks for it. Refuses an unknown markup."""
    markup = (request.query_params.get("markup") or "plain").lower()
    if markup not in ("plain", "discord"):
        raise Invalid(unknown("markup", markup, ("plain", "discord")), "/markup")
    return markup == "discord"


def has_summaries(response: Response) -> bool:
    is_json = response.headers.get("content-type") == "application/json"
    return is_json and b'"summary"' in response.body


def with_discord_markup(response: Response) -> Response:
    """May raise `Overrun`, having changed nothing."""
    if has_summaries(response):
        budget.afford(_PARSED_BYTES * len(response.body))
        response.body = with_discord_summaries(bytes(response.body))
        response.headers["content-length"] = str(len(response.body))
    return response
