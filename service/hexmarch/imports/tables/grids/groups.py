"""Several tables under one header, told apart by a column such as Region, or by subheadings."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import compress, pairwise, product

from hexmarch import limits
from hexmarch.atlas.place_names import words_of
from hexmarch.errors import Invalid
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.tables.dice_cells import read_totals
from hexmarch.imports.tables.grids.headers import Grid, plain_heading
from hexmarch.imports.text import one_line

_GROUPING = re.compile(
    r"(?:(?P<region>region|area|zone)|terrain|biome|environment|habitat|season|time|time of day"
    r"|table|list)s?(?: name| type)?"
)
_BETWEEN_VALUES = re.compile(r"\s*[,;/]\s*")
# A made-up column number, used to group rows by subheading as if that were a column.
_SUBHEADING = -1


def is_grouping(heading: str) -> bool:
    """Whether a column with this heading, such as `Region`, may split the rows into tables."""
    return bool(_GROUPING.fullmatch(plain_heading(heading)))


def split_groups(grid: Grid, sheet: Sheet) -> list[Grid]:
    """Split a grid into one for each group of rows, labelled by group. With no groups, [grid]."""
    columns = _group_columns(grid)
    # Each group copies the header, so a very wide grid is left whole to bound the work.
    if not columns or len(grid.header.cells) > limits.TABLES:
        return [grid]
    groups: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    last: dict[int, list[str]] = {column: [""] for column in columns}
    spellings: dict[tuple[str, ...], str] = {}
    rows = 0
    for line in grid.body:
        if _SUBHEADING in columns and _is_subheading(line):
            last[_SUBHEADING] = [line.first]
            continue
        for column, is_region in columns.items():
            # A group's name is often written only on its first row, so carry it down.
            if cell := line.cells.get(column):
                cell = one_line(cell[: limits.NAME_LENGTH])
                parts = [cell] if is_region else _BETWEEN_VALUES.split(cell, maxsplit=12)
                last[column] = [
                    *dict.fromkeys(spellings.setdefault(words_of(p) or (p,), p) for p in parts)
                ]
            elif column > min(line.cells):
                last[column] = [""]
        cells = {column: cell for column, cell in line.cells.items() if column not in columns}
        for values in product(*last.values()):
            groups[values].append(Line(line.number, cells))
            rows += 1
        if len(groups) > limits.TABLES or rows > limits.FILE_ROWS:
            raise Invalid(
                f"{sheet.where(line)}: a file has at most {limits.TABLES} tables, "
                f"and {limits.FILE_ROWS:,} rows in all."
            )
    headings = {column: cell for column, cell in grid.header.cells.items() if column not in columns}
    return [
        replace(
            grid,
            header=Line(grid.header.number, headings),
            body=body,
            labels=[value for value in values if value],
            region=next(compress(values, columns.values()), ""),
        )
        for values, body in groups.items()
    ]


def _group_columns(grid: Grid) -> dict[int, bool]:
    """The columns that split the rows into groups, and whether each holds region names."""
    named = {
        column: bool(found["region"])
        for column, heading in grid.header.cells.items()
        if column not in (*grid.rolls[:1], *grid.weights[:1])
        and (found := _GROUPING.fullmatch(plain_heading(heading)))
    }
    named = dict(list(named.items())[:3])
    if len(grid.header.cells) <= len(named) + bool(grid.rolls or grid.weights):
        named = {}
    values = [
        words_of(line.cells.get(column, "")) for line in grid.body for column in list(named)[:1]
    ]
    if not grid.rolls:
        return named if any(named.values()) or len(set(values)) < len(values) else {}
    if len(values) > 1 and len(set(values)) == 1:
        return named
    # A column groups the rows only if the totals restart. Otherwise it is one more result.
    keys = (read_totals(line.cells.get(grid.rolls[0], "")) for line in grid.body)
    lows = [key[0].low or 0 for key in keys if key]
    if len(set(lows)) == len(lows) or not any(0 < b <= a for a, b in pairwise(lows)):
        return {}
    if named or len(grid.rolls) > 1:
        return named
    if any(map(_is_subheading, grid.body)):
        return {_SUBHEADING: False}
    left = min(grid.header.cells, default=grid.rolls[0])
    return {left: False} if left < grid.rolls[0] < max(grid.header.cells, default=0) else {}


def _is_subheading(line: Line) -> bool:
    return len(line.cells) == 1 and not line.first[0].isdigit()
