"""Rows of cells, and a reader for text separated by commas, tabs, semicolons or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from typing import NamedTuple

from hexmarch.errors import Invalid
from hexmarch.imports.places import Place
from hexmarch.imports.size_limits import check_lines

_SEPARATORS = "\t,;|"
_SAMPLE = 64 * 1024
_NUMBERS = re.compile(r"[-\u2013+<>=.,%\s]*\d[-\u2013+.,%\s\d]*")
# Lines to drop: Excel's `sep=;` hint, and the code fence round rows copied from a chat or note.
_WRAPPING = re.compile(r"\Asep=.$|^```\w*+$", re.MULTILINE)
_LAST = "\x00"

UNDER_HEADER = re.compile(r"^(?=.*?\|)[ \t>|:]*+-[-|: \t]*+$", re.MULTILINE)
"""The line of dashes under the header of a Markdown table."""
WIKI_ALIAS = re.compile(r"\[\[([^\[\]|\n]*+)\|([^\[\]\n]*+)\]\]")
"""A wiki link such as `[[Page|words]]`, whose bar does not separate cells."""
_RULE = re.compile(r":?-+:?")
_SUM = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)


class Line(NamedTuple):
    """A row that has at least one cell that is not empty."""

    number: int
    cells: dict[int, str]
    """The trimmed text of each cell, by column from 0. Empty cells are left out."""

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def is_rule(self) -> bool:
        """Whether the row holds only dashes, like the line under a Markdown table's header."""
        return all(map(_RULE.fullmatch, self.cells.values()))

    @property
    def is_sum(self) -> bool:
        """Whether a cell such as `Total` marks the row as the sum of those above."""
        return any(map(_SUM.fullmatch, self.cells.values()))


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows of a text file, or of one sheet of a workbook."""

    lines: list[Line]
    name: str | None = None
    """The name of a workbook's sheet; None for a text file."""
    hidden_rows: frozenset[int] = frozenset()
    """The numbers of the rows that are hidden, and so are kept from the players."""
    hidden_columns: frozenset[int] = frozenset()

    def where(self, line: Line, column: int | None = None) -> Place:
        """The place of a line, or of its cell in this column from 0."""
        return Place(line.number, None if column is None else column + 1, self.name)


def read_delimited(text: str, separators: str = _SEPARATORS) -> Sheet:
    """Split `text` into cells at the separator that fits best. Refuses an unclosed quote."""
    check_lines(text)
    text = _WRAPPING.sub("", text)
    separator = max(separators, key=lambda separator: _score(text[:_SAMPLE], separator))
    # `csv` lets an unclosed quote swallow the rest of the file. A last, sentinel row detects that.
    *rows, (number, last) = _rows(f"{text}\n{_LAST}", separator)
    if last != [_LAST]:
        raise Invalid(f"Line {number}: a quotation mark opens a cell and is never closed.")
    lines = (
        Line(number, {column: cell for column, raw in enumerate(row) if (cell := raw.strip())})
        for number, row in rows
    )
    return Sheet([line for line in lines if line.cells])


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise Invalid(
            f"Line {number}: a cell runs past {csv.field_size_limit():,} characters. "
            "Is a quotation mark left open?"
        ) from None


def _score(sample: str, separator: str) -> tuple[int, int]:
    """Score a separator by how many rows it splits, how many numbers it isolates, and evenness.

    `csv.Sniffer` is not used: title rows and prose mislead it, and quotes make it quadratic.
    """
    split = []
    with suppress(Invalid):
        split = [row for _, row in _rows(sample, separator) if len(row) > 1]
    numbered = sum(any(_NUMBERS.fullmatch(cell[:40]) for cell in row) for row in split)
    return len(split) + numbered, max(Counter(map(len, split)).values(), default=0)
