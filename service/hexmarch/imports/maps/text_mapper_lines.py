"""The grammar of Text Mapper: which lines are hexes and paths, and what each says."""

import re
from typing import NamedTuple

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.imports.places import Place
from hexmarch.imports.size_limits import check_lines
from hexmarch.imports.text import quoted
from hexmarch.travel.words import counted

_POINT = re.compile(
    r"(-?\d{1,9})\.(-?\d{1,9})(?:\.(\d{1,2}))?|(-?\d\d)(-?\d\d)(\d\d)?(?![\d.])", re.ASCII
)
_QUOTES = '"\u201c\u201e\u201d'
# Matches `key="text"`, `"text"`, or a single word.
_PARTS = re.compile(
    rf"(?:([\w-]++)=)?[{_QUOTES}]([^{_QUOTES}]*+)[{_QUOTES}]?|(#|[^\s#{_QUOTES}]++)"
)
_TAG = re.compile(r"[^\W\d][\w-]*")
_STYLE = re.compile(
    r"[<#]|(?:text|glow|label|license|other|url)(?:\s|$)|\S++\s++(?:attributes|path|lib|xml)\s"
)
_FENCE = re.compile(r"(?:`{3,}+|~{3,}+)\s*+(text-?mapper)?", re.IGNORECASE)
_LOOKS_DRAWN = re.compile(r"-?\d[-\d.]{2,}+ \s*+(?:[^\W\d][\w-]*+(?:\s|$)|[\"\u201c])")
_PROSE = re.compile(r"\S++ ++(?:[A-Z][a-z]*+ [^\"\u201c#]*+$|[^\"\u201c#]*?[a-z][.!?](?: |$))")
_SEPARATED = re.compile(r"[,;\t|]")

Numbered = list[tuple[int, str]]


class Entry(NamedTuple):
    """One parsed line: a hex if it has one point, and a path if it has several."""

    points: list[tuple[int, int]]
    levels: set[int]
    tags: list[str]
    label: str
    asides: list[str]
    """Extra text such as `key="..."`, which becomes the hex's notes."""


def is_text_mapper(text: str, headings: int) -> bool:
    """Whether more of the lines read as Text Mapper than as a key's rows, prose or `headings`."""
    if any(_blocks(lines := _numbered(text))):
        return True
    content = [line for _, line in lines if not is_style(line)]
    others = [line for line in content if not _LOOKS_DRAWN.match(line) or _PROSE.match(line)]
    rows = sum(bool(_SEPARATED.search(line) or _PROSE.match(line)) for line in others)
    return len(content) - len(others) > max(rows, headings)


def map_lines(text: str, block: str | None) -> tuple[Numbered, int]:
    """The lines of the chosen fenced block, or of the whole text; and the number of blocks."""
    blocks = _blocks(lines := _numbered(text))
    if not blocks:
        return lines, 0
    by_number = {str(number): lines for number, lines in enumerate(blocks, 1)}
    if (block or "1") not in by_number:
        has = counted(len(blocks), "text-mapper block")
        raise Invalid(f"The note has {has}, and {quoted(block or '')} is not one.", "/sheet")
    return by_number[block or "1"], len(blocks)


def is_style(line: str) -> bool:
    """Whether a line is a comment, or only says how to draw the map."""
    return bool(_STYLE.match(line)) and not _POINT.match(line)


def read_entry(line: str, where: Place) -> Entry | None:
    """The hex or path on a line, or None if it is neither. Refuses a path that is too long."""
    points, levels, place = [], set(), 0
    while point := _POINT.match(line, place):
        col, row, level = point.group(1, 2, 3) if point[1] else point.group(4, 5, 6)
        points.append((int(col), int(row)))
        levels.add(int(level or 0))
        if len(points) > limits.ROUTE_HEXES:
            raise Invalid(f"{where}: a path has at most {limits.ROUTE_HEXES:,} hexes.")
        after = line[point.end() : point.end() + 1]
        if after not in ("-", "\u2013"):
            ends_well = not after.strip() or after in _QUOTES
            return Entry(points, levels, *_words(line[point.end() :])) if ends_well else None
        place = point.end() + 1
    return None


def _words(rest: str) -> tuple[list[str], str, list[str]]:
    tags, labels, asides = [], [], []
    for part in _PARTS.finditer(rest):
        key, text, word = part.groups()
        if word == "#":
            break
        # Sizes, `rotate(30)` and `curve=0.5` are not tags.
        if word and _TAG.fullmatch(word):
            tags.append(word.lower())
        elif text and (key or "name").lower() == "name":
            labels.append(text)
        elif text:
            asides.append(f"{key}: {text}")
    # Obsidian writes a label that is a link as `page|label`.
    label = labels[0].rpartition("|")[2].removeprefix("[[").removesuffix("]]") if labels else ""
    return tags, label.strip(), asides


def _numbered(text: str) -> Numbered:
    check_lines(text)
    lines = enumerate(text.split("\n"), 1)
    return [(number, line) for number, raw in lines if (line := raw.strip())]


def _blocks(lines: Numbered) -> list[Numbered]:
    blocks: list[Numbered] = []
    inside = False
    for number, line in lines:
        if fence := _FENCE.match(line):
            if inside := bool(fence[1]):
                blocks.append([])
        elif inside:
            blocks[-1].append((number, line))
    return blocks
