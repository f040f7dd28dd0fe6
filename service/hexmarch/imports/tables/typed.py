"""Tables typed or pasted as lines of text: `1-3 Wolves`, perhaps wrapped over several lines."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hexmarch.imports.sheets import Line
from hexmarch.imports.tables.headers import Grid
from hexmarch.imports.tables.keys import find_dice, read_key

TYPED_ROW = re.compile(
    r"(?:[-*\u2022] ++)?[*(]*+(\d{1,4}+(?: ?[-\u2013\u2014] ?\d{1,4}+|\+)?+)"
    r"(?:[.:)*]++(?!\d)|\s|$)[\s*]*+(?:[-\u2013\u2014:]\s++)?(.*)",
    re.DOTALL,
)


class _Row(NamedTuple):
    at: int
    key: str
    text: str
    low: int
    high: int


def typed_grids(lines: list[Line]) -> Iterator[Grid]:
    """A table for each run of lines whose numbers count upward, with the lines above as titles."""
    texts = [", ".join(line.cells.values()) for line in lines]
    runs = [run for run in _runs(_rows(texts)) if len(run) > 2 or (run[1:] and run[0].low < 3)]
    start = 0
    for run, limit in zip(runs, [*(run[0].at for run in runs[1:]), len(lines)], strict=False):
        end = run[-1].at + 1
        while end < limit and _is_wrapped(lines, texts, end, is_last=limit == len(lines)):
            end += 1
        stops = [*(row.at for row in run[1:]), end]
        body = [
            Line(lines[at].number, {0: key, 1: " ".join([text, *texts[at + 1 : stop]])})
            for (at, key, text, _, _), stop in zip(run, stops, strict=True)
        ]
        # Of prose above a list, only a short line is its title.
        above = [text for text in texts[start : run[0].at][-2:] if len(text) < 80]
        die = above.pop() if above and find_dice(above[-1]) else ""
        title = above[-1] if above and not above[-1].endswith(".") else ""
        header = Line(lines[run[0].at].number, {0: die})
        joined = end - run[0].at - len(run)
        yield Grid(header, [0], title=title.strip("-: "), body=body, joined=joined)
        start = end


def _rows(texts: list[str]) -> list[_Row]:
    found = [
        _Row(at, typed[1], typed[2], spans[0].low or 0, spans[0].high or 0)
        for at, text in enumerate(texts)
        if (typed := TYPED_ROW.fullmatch(text)) and (spans := read_key(typed[1]))
    ]
    rows: list[_Row] = []
    for row, after in zip(found, [*found[1:], None], strict=False):
        before = rows[-1] if rows else None
        # A wrapped line may open with a number too, as in "10 feet deep", but seldom the next one.
        fits = not _follows(before, after) and (_follows(before, row) or _follows(row, after))
        if fits or (row.text and not row.text[0].islower()) or row.low != row.high:
            rows.append(row)
    return rows


def _follows(before: _Row | None, after: _Row | None) -> bool:
    return bool(before and after and (after.low or 10 ** len(after.key)) == before.high + 1)


def _runs(rows: list[_Row]) -> Iterator[list[_Row]]:
    starts = [
        index
        for index, (before, row) in enumerate(pairwise(rows), 1)
        if row.low <= min(before.low, 3) and not _follows(before, row)
    ]
    return (rows[start:end] for start, end in pairwise([0, *starts, len(rows)]))


def _is_wrapped(lines: list[Line], texts: list[str], at: int, is_last: bool) -> bool:
    """Whether a line after a table's last row is more of that row, and not the next's title."""
    if lines[at].number > lines[at - 1].number + 1:
        return False
    return is_last or (texts[at][0].islower() and not find_dice(texts[at].split()[0]))
