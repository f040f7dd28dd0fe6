"""Plain words and pictures, made into a message that is within Discord's limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import aiohttp
import discord

from hexmarch.discord_bot.client import Json
from hexmarch.discord_bot.units import left_today
from hexmarch.discord_text import DISCORD_LENGTH, for_discord

WHOLE_TEXT = "in-full.txt"
# discord.py lets a broken connection through as aiohttp or the system raised it.
NOT_SENT = discord.HTTPException, aiohttp.ClientError, OSError
_FILE_BYTES = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES
_NAME_LENGTH = 60
_SUPPLIES_SHOWN = 4


@dataclass
class Message:
    lines: Sequence[str]
    """Plain text, which may be a user's. It is escaped."""
    footer: str = ""
    """The bot's own Markdown, of a few hundred characters at most. It is never cut."""
    picture: bytes | None = None
    buttons: discord.ui.View | None = None
    by_day: bool = False
    """The lines sum up several days. In any other, what looks like a day's heading is a user's."""

    def arguments(self, files_as: str = "files") -> dict[str, Any]:
        """For discord.py's `send`, or with `files_as="attachments"` its `edit`.

        Text that is too long is cut, and attached whole.
        """
        files, whole = [], "\n".join(filter(None, self.lines))
        content = self._written(self.lines)
        # Escaping cuts a line that is too long by itself, and marks the cut.
        if _length(content) >= DISCORD_LENGTH or any(map(self._is_cut, self.lines)):
            files.append(discord.File(BytesIO(whole.encode()[:_FILE_BYTES]), WHOLE_TEXT))
            start = whole[:DISCORD_LENGTH]
            while _length(content) >= DISCORD_LENGTH:
                start = start[: len(start) * 9 // 10]
                content = self._written(f"{start}…".splitlines())
        if self.picture:
            files.append(discord.File(BytesIO(self.picture), "map.png", description="The map"))
        view = {"view": self.buttons} if self.buttons else {}
        return {"content": content, files_as: files, **view}

    def _written(self, lines: Sequence[str]) -> str:
        escaped = (for_discord(line, self.by_day) for line in lines)
        return "\n".join(filter(None, [*escaped, self.footer]))

    def _is_cut(self, line: str) -> bool:
        return for_discord(line, self.by_day).endswith("…") and not line.rstrip().endswith("…")


def spans_days(report: Json) -> bool:
    """Whether the summary of this half of a report tells of more than one day."""
    return len({event["day"] for event in report["events"]}) > 1


def descriptions(events: list[Json]) -> list[str]:
    """The hexes' descriptions, each less its first letter, which a summary makes a capital."""
    return [text.strip()[1:] for it in events if (text := it.get("description"))]


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def short(name: str, length: int = _NAME_LENGTH) -> str:
    return name if len(name) <= length else f"{name[: length - 1]}…"


def spaced(id: str) -> str:
    return id.replace("_", " ")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def small_print(*facts: str | None) -> str:
    """Plain facts, escaped, as one line of a footer."""
    return f"-# {for_discord(' · '.join(filter(None, facts)), by_day=False)}"


def standing(view: Json) -> list[str | None]:
    """The day, what is left of it, and supplies, from the players' or the referee's view."""
    points, party = view["travel_points"], view["party"]
    supplies = [f"{short(spaced(name), 20)} {it:,}" for name, it in party["supplies"].items()]
    more = len(supplies[_SUPPLIES_SHOWN:])
    return [
        f"day {view['day']}",
        points and short(left_today(view["unit"], points)),
        view["pace"] and f"{short(spaced(view['pace']), 20)} pace",
        None if party["rations"] is None else counted(party["rations"], "ration"),
        *supplies[:_SUPPLIES_SHOWN],
        counted(more, "more supply", "more supplies") if more else None,
        f"exhaustion {party['exhaustion']}" if party["exhaustion"] else None,
    ]
