"""Hex keys in Markdown or plain text: a heading or a paragraph for each hex, or a note for one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import Any, NamedTuple

from hexmarch.errors import Invalid
from hexmarch.imports.maps.key_columns import role_of
from hexmarch.imports.maps.key_fields import PLACES, Fields
from hexmarch.imports.maps.key_records import Record
from hexmarch.imports.maps.key_titles import Title, is_prose, read_title
from hexmarch.imports.places import Place
from hexmarch.imports.secret_text import (
    is_secret_title,
    mark_secrets,
    with_footnotes_in_place,
    without_long_comments,
)
from hexmarch.imports.size_limits import check_lines
from hexmarch.imports.text import quoted
from hexmarch.imports.yaml_files import yaml_values

FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6}+)(?![^\W\d])[ \t]*+(.*)")
_UNDERLINE = re.compile(r"={3,}+\s*+|-{3,}+\s*+")
_BULLET = r"(?:[-*+\u2022] ++)"
_BOLD = re.compile(rf"{_BULLET}?(\*\*|__)(.{{1,400}}?)\1(.*)")
_PLAIN = re.compile(rf"{_BULLET}?((?:[-(\[#]{{0,2}}\d|(?i:hex)|[A-Z]{{1,2}}-?\d).*)")
_FIELD = re.compile(
    rf"[ \t>]*+{_BULLET}?[^\w|*%<^\[(]{{0,3}}+[|*_ ]*+([^\W\d_][\w ()#/?'-]{{0,40}}+)"
    r"(?:[*_]*+ ?(?:::?|\|)[*_]*+(?= |$)|(?:::?|\.?\*\*)(?: [-\u2013\u2014])?)(.*)"
)
_NEXT_FIELD = re.compile(
    r"(?<=[^\s>+\u2022-])(?<!^\*)(?: ?[|;,.\u00b7\u2022]| ?<br ?/?>)?"
    r" (?=\*\*[\w ]{1,30}+(?::\*\*|\*\*:))"
)
_ITEM = re.compile(rf"([ \t>]*+)(?:{_BULLET}|\d\d?\. )(.*)")
_OPENS_BLOCK = re.compile(
    r"(?P<comment>%%|<!--)|(?P<tag><(?:div|details|section|summary)|:::)|[ >]*+\[!"
    r"|[^:.]{1,40}+:[*_]*+$|\*\*[^*]{1,40}+\*\*$"
)
_ENDINGS = {
    "comment": re.compile("%%|-->"),
    "tag": re.compile("</(?:div|details|section)|^:::$"),
    "label": re.compile("^$"),
}
# Lines that start a hex's entry rank after every level of heading.
_BOLD_LEVEL, _PLAIN_LEVEL, _PROSE = 7, 8, 9


class _Line(NamedTuple):
    text: str
    """As it is written, for the referee's notes."""
    seen: str = ""
    """Empty if the line is in a long comment or in code, where it has no meaning."""
    level: int = _PROSE
    title: str = ""
    rest: str = ""
    """What follows a bold title."""


class Note:
    """A text, split into its front matter and the entries that start with a hex's id."""

    def __init__(self, text: str, path: str = "") -> None:
        check_lines(text)
        self._path = path
        self._front: dict[str, Any] = {}
        if matter := FRONT_MATTER.match(text):
            # Front matter that is not quite YAML stays in the text, to be read line by line.
            with suppress(Invalid):
                if isinstance(front := (yaml_values(matter[1]) or [{}])[0], dict):
                    self._front, text = front, "\n" * matter[0].count("\n") + text[matter.end() :]
        self._lines = _lines(with_footnotes_in_place(text))
        self.entries = _entries(self._lines)
        """The titles that start a hex's entry, by their line from 0."""
        self.rest = ""
        """Once `records` has been called, the text with every hex's entry left blank."""

    @property
    def has_headings(self) -> bool:
        return any(self._lines[at].level < _PLAIN_LEVEL for at in self.entries)

    @property
    def has_hex_title(self) -> bool:
        """Whether a heading says outright that it is a hex's, as `# Hex 0101` does."""
        return any(
            self._lines[at].level < _BOLD_LEVEL and (title.says_hex or title.ids[0][0] == "0")
            for at, title in self.entries.items()
        )

    @property
    def has_hex_field(self) -> bool:
        named = (field for line in self._lines for field in _fields_of(line))
        return any(
            (role_of(name) or "")[:1] == ("hex",) and read_title(it).ids for name, it in named
        )

    def records(self, fields: Fields, file_name: Title | None = None) -> list[Record]:
        """One record if the note is about one hex, or else one for each entry."""
        whole = fields.record(self._front, self._place(0))
        if file_name and file_name.ids and not whole.is_placed:
            whole.texts["hex"] = file_name.ids
        is_one = whole.is_placed or (self._front and len(self.entries) == 1)
        if not is_one and (self.entries or self._split(fields)):
            return self._by_entry(fields)
        body = self._lines
        first = next((at for at, line in enumerate(body) if line.seen.strip()), 0)
        is_title = body[first].level < 3 and not fields.role(body[first].title)[0]
        if (is_title or first in self.entries) and fields.take_title(
            whole, body[first].title, "name"
        ):
            body = [_Line(body[first].rest, body[first].rest), *body[first + 1 :]]
        _read_body(whole, body, fields)
        if not whole.is_placed and self.entries:
            return self._by_entry(fields)
        if file_name:
            fields.take_name(whole, file_name.words)
        self.rest = "" if whole.is_placed else "\n".join(line.text for line in self._lines)
        return [whole] if whole.is_placed else []

    def _split(self, fields: Fields) -> bool:
        """Find entries that give their id in a field, such as `Hex: 0101` under a name."""
        entries, heading = {}, None
        for at, line in enumerate(self._lines):
            if line.level < _BOLD_LEVEL:
                heading = at
            for name, value in _fields_of(line):
                if fields.role(name)[0] == "hex" and (ids := read_title(value).ids):
                    words = "" if heading is None else self._lines[heading].title
                    entries[at if heading is None else heading], heading = Title(ids, words), None
                    break
        self.entries = entries if len(entries) > 1 else {}
        return bool(self.entries)

    def _by_entry(self, fields: Fields) -> list[Record]:
        records, lines, at = [], self._lines, 0
        rest = [line.text for line in lines]
        levels = {lines[at].level for at in self.entries}
        above: dict[int, str] = {}
        while at < len(lines):
            line, end = lines[at], at + 1
            if line.level < _BOLD_LEVEL:
                above = {level: title for level, title in above.items() if level < line.level}
            if title := self.entries.get(at):
                last = min(line.level, _BOLD_LEVEL - 1)
                while end < len(lines) and end not in self.entries and lines[end].level > last:
                    end += 1
                records.append(record := Record(self._place(at), {"hex": title.ids}))
                words = line.rest.lstrip(" .:-\u2013\u2014")
                if not fields.take_name(record, title.words):
                    words = f"{title.words} {words}"
                elif (
                    not title.words and not _FIELD.match(words) and fields.take_name(record, words)
                ):
                    words = ""
                _read_body(record, [_Line(words, words), *lines[at + 1 : end]], fields)
                for outer in above.values():
                    if outer.lower().startswith("region:"):
                        fields.take(record, "region", outer.partition(":")[2])
                    record.hidden |= is_secret_title(outer)
                rest[at:end] = [""] * (end - at)
            elif line.level < _BOLD_LEVEL:
                above[line.level] = heading = line.title[:200]
                if is_secret_title(heading):
                    message = f"what is under {quoted(heading)} is hidden."
                    fields.report.warn("secrets_assumed", message, self._place(at))
                elif line.level in levels or read_title(heading).ids:
                    message = f"the heading {quoted(heading)} was not taken for a hex."
                    fields.report.warn("rows_skipped", message, self._place(at))
            at = end
        self.rest = "\n".join(rest)
        return records

    def _place(self, at: int) -> Place:
        return Place(at + 1, item=f"Line {at + 1} of {quoted(self._path)}" if self._path else None)


def _lines(text: str) -> list[_Line]:
    lines, in_code = [], False
    seen = without_long_comments(text).split("\n")
    for written, line, below in zip(text.split("\n"), seen, [*seen[1:], ""], strict=True):
        if line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2:
            in_code = not in_code
        if in_code:
            lines.append(_Line(written))
        elif heading := _HEADING.match(line):
            lines.append(_Line(written, line, len(heading[1]), heading[2].rstrip("# ")))
        elif _UNDERLINE.fullmatch(below) and line[:1].isalnum() and not (lines and lines[-1].seen):
            lines.append(_Line(written, line, 1 if "=" in below else 2, line.strip()))
        elif bold := _BOLD.match(line):
            lines.append(_Line(written, line, _BOLD_LEVEL, bold[2], bold[3]))
        elif plain := _PLAIN.match(line):
            lines.append(_Line(written, line, _PLAIN_LEVEL, plain[1]))
        else:
            lines.append(_Line(written, line))
    return lines


def _entries(lines: list[_Line]) -> dict[int, Title]:
    """The titles with ids, in whichever one style is most surely the key's own."""
    styles: dict[tuple[int, str], dict[int, Title]] = defaultdict(dict)
    for at, line in enumerate(lines):
        if line.title and (title := read_title(line.title)).ids:
            # A line of prose may start "200 orcs", or end "(0304)".
            is_plain = line.level == _PLAIN_LEVEL
            runs_on = (
                title.words[:1].islower() and f"{title.ids[-1]} {title.words[:1]}" in line.title
            )
            if not is_plain or not (runs_on or title.style.endswith("last")):
                styles[max(line.level, _BOLD_LEVEL - 1), title.style][at] = title

    def sureness(style: tuple[int, str]) -> tuple[bool, bool, int, int]:
        says_hex = any(title.says_hex for title in styles[style].values())
        return (
            len(styles[style]) > 1,
            says_hex or style[1] == "digits",
            -style[0],
            len(styles[style]),
        )

    best = max(styles, key=sureness, default=None)
    if best is None or (best[0] == _PLAIN_LEVEL and len(styles[best]) == 1):
        return {at: it for at, it in styles[best].items() if it.says_hex} if best else {}
    return styles[best]


def _read_body(record: Record, lines: list[_Line], fields: Fields) -> None:
    """Take the fields among an entry's lines, and keep every other line as the referee's notes."""
    kept: list[str] = []
    # A field with no value labels the list under it, whose items are all indented alike.
    label, outer, indent = "", -1, None
    subsections = 0
    for line, secret in _with_secrecy(lines):
        text, item, named = line.seen, _ITEM.match(line.seen), _fields_of(line)
        subsections += line.level < _BOLD_LEVEL
        has_role = any(fields.role(name)[0] not in ("", "notes", "name") for name, _ in named)
        taken = []
        if item and label and len(item[1]) > outer and (len(item[1]) != indent or not has_role):
            if len(item[1]) == (indent := len(item[1]) if indent is None else indent):
                fields.take(record, label, item[2], secret)
        elif named:
            for name, value in named:
                role = fields.role(name)[0]
                # Further down, a name is likely to be a person's, and a feature a room's.
                is_field = not (subsections and role in ("name", "hidden"))
                # A field of notes loses its label, and keeps its place among the other prose.
                if role == "notes" and len(named) == 1 and value and not subsections:
                    line = line._replace(text=value)
                is_field &= role != "notes"
                is_field &= subsections < 2 or secret or role not in ("feature", "settlement")
                is_field &= name.lower() != "location" or bool(read_title(value).ids)
                taken.append(is_field and bool(value) and fields.take(record, name, value, secret))
                label = name if not value and role in (*PLACES, "terrain") else ""
            outer, indent = len(item[1]) if item else -1, None
        elif text.strip():
            if label and indent is None and not is_prose(text):
                fields.take(record, label, text, secret)
            label = ""
        if not (taken and all(taken)):
            kept.append(line.text.rstrip())
    while kept and (not kept[-1] or _UNDERLINE.fullmatch(kept[-1])):
        kept.pop()
    if notes := "\n".join(dropwhile(lambda it: not it or _UNDERLINE.fullmatch(it), kept)):
        record.add("notes", notes)


def _fields_of(line: _Line) -> list[tuple[str, str]]:
    """The names and values on a line. A subheading is a name with no value."""
    if line.level < _BOLD_LEVEL and ":" not in line.title:
        return [(line.title, "")]
    text = line.title if line.level < _BOLD_LEVEL else line.seen
    # A comment must not be cut in two.
    parts = [text] if mark_secrets(text) != text else _NEXT_FIELD.split(text)
    found = [_FIELD.match(part) for part in parts]
    if not found[0]:
        return []
    return [(it[1].strip("_ "), it[2].strip(" |")) if it else ("", "") for it in found]


def _with_secrecy(lines: list[_Line]) -> Iterator[tuple[_Line, bool]]:
    """Each line, and whether it is under a secret subheading or label, or in a secret block."""
    level, ending = _PROSE, None
    for line in lines:
        text = line.seen.strip()
        if line.level < _BOLD_LEVEL:
            if line.level <= level:
                level = line.level if is_secret_title(line.title) else _PROSE
        elif not ending and (opened := _OPENS_BLOCK.match(text)):
            is_secret = opened["comment"] or is_secret_title(text)
            ending, text = _ENDINGS[opened.lastgroup or "label"] if is_secret else None, text[2:]
        yield line, ending is not None or level < _PROSE
        if ending and ending.search(text):
            ending = None
