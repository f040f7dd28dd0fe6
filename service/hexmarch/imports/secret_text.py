"""The parts of a cell that are the referee's, kept marked until the cell is finished."""

import re

from hexmarch.imports.text import one_line

# Control characters, since a file that holds one is refused.
_OPEN, _CLOSE = "\x01", "\x02"
_MARK = re.compile(f"([{_OPEN}{_CLOSE}])")
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*+)([^<>]*+)>", re.IGNORECASE)
_SECRET_ATTRIBUTE = re.compile(
    r"""(?:class|visibility)\s*+=\s*+["']?[\w -]{0,200}?\b(?:secret|gm|gm-?only)\b""", re.IGNORECASE
)
SECRET_WORD = re.compile(r"\b(?:hidden|secrets?|concealed|private|gm|dm|referee)\b", re.IGNORECASE)
"""In a heading, this makes what is under it the referee's."""


def marked(text: str) -> str:
    """All of `text` as a secret."""
    return f"{_OPEN}{text}{_CLOSE}"


def mark_secrets(text: str) -> str:
    """Mark Foundry's secret sections, and comments. One that is never closed runs to the end."""
    # JSON escapes can spell the marks.
    text = text.replace(_OPEN, "").replace(_CLOSE, "")
    if "<" not in text and "%%" not in text:
        return text
    name, depth = "", 0

    def mark(tag: re.Match[str]) -> str:
        nonlocal name, depth
        if not depth and not tag[1] and _SECRET_ATTRIBUTE.search(tag[3]):
            name, depth = tag[2].lower(), 1
            return _OPEN
        if depth and tag[2].lower() == name:
            depth += -1 if tag[1] else 1
            return tag[0] if depth else _CLOSE
        return tag[0]

    return _TAG.sub(mark, _COMMENT.sub(lambda found: marked(found[1] or found[2] or ""), text))


def split_secrets(text: str) -> tuple[str, str]:
    """The words of a marked text that anyone may see, and those that are the referee's."""
    if _OPEN not in text:
        return text.replace(_CLOSE, ""), ""
    public: list[str] = []
    secret: list[str] = []
    depth = 0
    for part in _MARK.split(text):
        if part in (_OPEN, _CLOSE):
            depth = depth + 1 if part == _OPEN else max(depth - 1, 0)
        else:
            (secret if depth else public).append(part)
    return one_line(" ".join(public)).strip(";: "), one_line(" ".join(secret))
