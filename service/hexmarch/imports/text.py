"""Cleaning up a file's text, and the words that cells use for yes, no and nothing."""

import html
import re
from decimal import Decimal

# JSON escapes can spell a NUL or half a surrogate pair, and neither can be stored.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|th|h\d|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[\s/][^<>]*+)?>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_MAY_BE_MARKED = re.compile(r"[*_`\[{<&\\=^]")
_LINK = re.compile(
    r"!\[\[?[^\[\]]*+\](?:\]|\([^()]*+\))|\[\[(?:[^\[\]|]*+\||[^\[\]|]*/)?([^\[\]]*+)\]\]"
    r"|(?<!\^)\[([^\[\]]*+)\]\([^()]*+\)| ?\{#[^{}]*+\}| \^[\w-]++$"
)
_EMPHASIS = re.compile(r"(?<![\w\\*])[*_]++(?=\S)|(?<=[^\s\\*_])[*_]++(?!\w)|`|==")
_PLAIN_TAG = re.compile(r"</?(?:[biu]|em|strong|br|a(?: [^<>]*+)?) ?/?>")
_ESCAPE = re.compile(r"\\(?=[^\w\s])")
_WIDE_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,15})?[eE][-+]0\d")
FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*+$", re.S | re.MULTILINE)
YES = frozenset({"yes", "y", "x", "true", "1", "[x]", *"\u2713\u2714\u2611\u2705"})
EMPTY = frozenset({"", "-", "--", "\u2013", "\u2014", "n/a", "#n/a", "none", "null", "no", "false"})
NO = EMPTY | {"n", "0", "[ ]", *"\u2610\u2717\u2718\u274c"}


def plain_digits(cell: str) -> str:
    """A cell with full-width digits as ordinary ones, and a spreadsheet's `7.5E+01` as `75`."""
    cell = cell if cell.isascii() else cell.translate(_WIDE_DIGITS)
    return f"{Decimal(cell).normalize():f}" if _EXPONENT.fullmatch(cell) else cell


def one_line(text: str) -> str:
    """`text` made `storable`, with each run of white space replaced by one space."""
    return " ".join(storable(text).split())


def storable(text: str) -> str:
    """`text` without the characters that a database or UTF-8 cannot hold."""
    return _UNSTORABLE.sub("", text)


def without_html(text: str) -> str:
    """The words of an HTML fragment, on one line."""
    text = _TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return one_line(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def without_markup(text: str) -> str:
    """`text` without Markdown's links, emphasis and anchors, or HTML's tags. Comments stay."""
    if not _MAY_BE_MARKED.search(text):
        return text
    text = _LINK.sub(lambda link: link[1] or link[2] or "", text)
    text = _PLAIN_TAG.sub(lambda tag: " " * ("br" in tag[0]), _EMPHASIS.sub("", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _ESCAPE.sub("", text)).strip()


def split_camel_case(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)


def quoted(text: str) -> str:
    """`text` in quotes for a message, cut to 60 characters."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
