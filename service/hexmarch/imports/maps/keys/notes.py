"""Hex keys in Markdown or plain text: a heading or a paragraph for each hex, or a note for one."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from hexmarch.errors import Invalid
from hexmarch.imports.maps.keys.columns import role_of
from hexmarch.imports.maps.keys.fields import Fields
from hexmarch.imports.maps.keys.note_lines import (
    BOLD_LEVEL,
    FIELD,
    PLAIN_LEVEL,
    NoteLine,
    fields_of,
    note_lines,
    read_body,
)
from hexmarch.imports.maps.keys.records import Record
from hexmarch.imports.maps.keys.titles import Title, is_proper_name, read_title
from hexmarch.imports.places import Place
from hexmarch.imports.secret_text import is_secret_title, with_footnotes_in_place
from hexmarch.imports.size_limits import check_lines
from hexmarch.imports.text import FRONT_MATTER, quoted
from hexmarch.imports.yaml_files import yaml_values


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
        self._lines = note_lines(with_footnotes_in_place(text))
        self.entries = _entries(self._lines)
        """The titles that start a hex's entry, by their line from 0."""
        self.rest = ""
        """Once `records` has been called, the text with every hex's entry left blank."""

    @property
    def has_headings(self) -> bool:
        return any(self._lines[at].level < PLAIN_LEVEL for at in self.entries)

    @property
    def has_hex_title(self) -> bool:
        """Whether a heading says outright that it is a hex's, as `# Hex 0101` does."""
        return any(
            self._lines[at].level < BOLD_LEVEL and (title.says_hex or title.ids[0][0] == "0")
            for at, title in self.entries.items()
        )

    @property
    def has_hex_field(self) -> bool:
        named = (field for line in self._lines for field in fields_of(line))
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
            body = [NoteLine(body[first].rest, body[first].rest), *body[first + 1 :]]
        read_body(whole, body, fields)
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
            if line.level < BOLD_LEVEL:
                heading = at
            for name, value in fields_of(line):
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
            if line.level < BOLD_LEVEL:
                above = {level: title for level, title in above.items() if level < line.level}
            if title := self.entries.get(at):
                last = min(line.level, BOLD_LEVEL - 1)
                while end < len(lines) and end not in self.entries and lines[end].level > last:
                    end += 1
                records.append(record := Record(self._place(at), {"hex": title.ids}))
                words = _take_name(record, line, title, fields)
                read_body(record, [NoteLine(words, words), *lines[at + 1 : end]], fields)
                for outer in above.values():
                    if outer.lower().startswith("region:"):
                        fields.take(record, "region", outer.partition(":")[2])
                    record.hidden |= is_secret_title(outer)
                rest[at:end] = [""] * (end - at)
            elif line.level < BOLD_LEVEL:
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


def _entries(lines: list[NoteLine]) -> dict[int, Title]:
    """The titles with ids, in whichever one style is most surely the key's own."""
    styles: dict[tuple[int, str], dict[int, Title]] = defaultdict(dict)
    for at, line in enumerate(lines):
        if line.title and (title := read_title(line.title)).ids:
            # A line of prose may start "200 orcs", or end "(0304)".
            is_plain = line.level == PLAIN_LEVEL
            runs_on = (
                title.words[:1].islower() and f"{title.ids[-1]} {title.words[:1]}" in line.title
            )
            if not is_plain or not (runs_on or title.style.endswith("last")):
                styles[max(line.level, BOLD_LEVEL - 1), title.style][at] = title

    def sureness(style: tuple[int, str]) -> tuple[bool, bool, int, int]:
        says_hex = any(title.says_hex for title in styles[style].values())
        return (
            len(styles[style]) > 1,
            says_hex or style[1] == "digits",
            -style[0],
            len(styles[style]),
        )

    best = max(styles, key=sureness, default=None)
    if best is None or (best[0] == PLAIN_LEVEL and len(styles[best]) == 1):
        return {at: it for at, it in styles[best].items() if it.says_hex} if best else {}
    return styles[best]


def _take_name(record: Record, line: NoteLine, title: Title, fields: Fields) -> str:
    """Take the name from the first line of an entry, and return the rest of that line."""
    name, rest = title.words, line.rest.lstrip(" .:-\u2013\u2014")
    is_marked = bool(name) and line.level < PLAIN_LEVEL
    if not name and not FIELD.match(rest):
        name, rest = rest, ""
    is_taken = (is_marked or is_proper_name(name)) and fields.take_name(record, name)
    return rest if is_taken else f"{name} {rest}"
