"""Plain text as Discord Markdown, for the server's summaries and for the bot."""

import re

DISCORD_LENGTH = 2000
_ZERO_WIDTH = "\u200b"
_MARKS = "\\*_~|`[]<>#"
_LIST_ITEM = re.compile(r"^(?=[-+])|^\d+(?=[.)])")
# Mentions, all that goes in angle brackets, bare URLs and invites: escaping does not stop these.
_LIVE = re.compile(r"(?<=[@<])|(?<=:)(?=//)|(?<=discord)(?=\.gg|(?:app)?\.com)", re.IGNORECASE)
_DAY = re.compile(r"(?:^|(?<=[.!?)]) )(Day \d{1,9}[.:])")


def for_discord(text: str, by_day: bool = True) -> str:
    """Escape all of `text`. If `by_day`, each `Day 3.` in it then starts a line, in bold."""
    text = _LIVE.sub(_ZERO_WIDTH, " ".join(text.split())[: 2 * DISCORD_LENGTH])
    for mark in _MARKS:
        text = text.replace(mark, f"\\{mark}")
    text = _LIST_ITEM.sub(r"\g<0>\\", text, count=1)
    return _cut(_DAY.sub("\n**\\1**", text).lstrip("\n") if by_day else text)


def _cut(text: str) -> str:
    # Counted in UTF-16 units, the strictest way that a client may count.
    units = text.encode("utf-16-le")
    if len(units) <= 2 * DISCORD_LENGTH:
        return text
    kept = units[: 2 * (DISCORD_LENGTH - 1)].decode("utf-16-le", "ignore")
    # Leave no escape or bold heading half written.
    return re.sub(r"\n\*[^:.]*[:.]?\*?$", "", kept).rstrip("\\") + "…"
