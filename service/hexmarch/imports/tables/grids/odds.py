"""Reading a grid's columns of totals or weights, to find which totals select each row."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.tables.dice_cells import Span, is_blank, is_date, read_totals
from hexmarch.imports.tables.grids.headers import Grid
from hexmarch.imports.tables.grids.weights import read_weights
from hexmarch.imports.tables.parsed import BadTable
from hexmarch.imports.text import quoted


class Entry(NamedTuple):
    """A row's totals, and its results by column."""

    where: Place
    spans: list[Span]
    cells: dict[int, str]


class Odds(NamedTuple):
    """One column of totals or weights, with the results that it chooses among."""

    column: int
    heading: str
    results: dict[int, str]
    """The heading of each result column."""
    entries: list[Entry]


def shares_results(grid: Grid) -> bool:
    """Whether several columns of odds, such as one for each terrain, share the same results."""
    return len(grid.weights) > 1 or any(b == a + 1 for a, b in pairwise(grid.rolls))


def read_odds(grid: Grid, sheet: Sheet, report: ImportReport) -> list[Odds]:
    """Read each column of totals or weights. Raises BadTable for a date or a bad weight."""
    if grid.rolls and not shares_results(grid):
        return _side_by_side(grid, sheet, report)
    columns = set(grid.rolls or grid.weights)
    header, *rows = (
        {column: cell for column, cell in line.cells.items() if column not in columns}
        for line in (grid.header, *grid.body)
    )
    found = []
    for column in sorted(columns):
        given = [
            (line, cells)
            for line, cells in zip(grid.body, rows, strict=True)
            if len(columns) == 1 or not is_blank(line.cells.get(column, ""))
        ]
        if grid.rolls:
            keyed = (_read_entry(line, column, cells, grid, sheet, report) for line, cells in given)
            entries = [entry for entry in keyed if entry]
        else:
            faces = read_weights([line for line, _ in given], column, sheet, report)
            entries = _weighted_entries(given, faces, sheet)
        found.append(Odds(column, grid.header.cells.get(column, ""), header, entries))
    listed = list(zip(grid.body, rows, strict=True))
    return found or [Odds(0, "", header, _weighted_entries(listed, [1] * len(listed), sheet))]


def _weighted_entries(
    rows: list[tuple[Line, dict[int, str]]], faces: list[int], sheet: Sheet
) -> list[Entry]:
    entries, last = [], 0
    for (line, cells), count in zip(rows, faces, strict=True):
        if count:
            entries.append(Entry(sheet.where(line), [Span(last + 1, last + count)], cells))
            last += count
    return entries


def _side_by_side(grid: Grid, sheet: Sheet, report: ImportReport) -> list[Odds]:
    parts: list[Odds] = []
    # A cell belongs to the nearest column of totals on its left, and is numbered from there.
    header, *rows = (_cells_by_roll(line, grid) for line in (grid.header, *grid.body))
    for column in grid.rolls:
        heading, headings = grid.header.cells.get(column, ""), header.get(column, {})
        entries = [
            entry
            for line, row in zip(grid.body, rows, strict=True)
            if (entry := _read_entry(line, column, row.get(column, {}), grid, sheet, report))
        ]
        if grid.must_rise:
            _check_rising(entries)
        same_headings = parts and (parts[-1].heading, parts[-1].results) == (heading, headings)
        if same_headings and _continues(parts[-1].entries, entries):
            parts[-1].entries.extend(entries)
        else:
            parts.append(Odds(column, heading, headings, entries))
    return parts


def _cells_by_roll(line: Line, grid: Grid) -> dict[int, dict[int, str]]:
    shares: dict[int, dict[int, str]] = {}
    for column, cell in line.cells.items():
        owner = grid.rolls[max(bisect_right(grid.rolls, column) - 1, 0)]
        if column not in (owner, grid.upper):
            shares.setdefault(owner, {})[column - owner] = cell
    return shares


def _continues(before: list[Entry], after: list[Entry]) -> bool:
    return bool(before and after) and (after[0].spans[0].low or 0) > (before[-1].spans[0].low or 0)


def _check_rising(entries: list[Entry]) -> None:
    for before, after in pairwise(entries):
        if 0 < (after.spans[0].low or 0) < (before.spans[0].low or 0):
            raise BadTable(
                Place(after.where.line, sheet=after.where.sheet),
                "the numbers do not count upward. Add a header that says what they are: "
                "a die such as d20, or Weight.",
            )


def _read_entry(
    line: Line, column: int, cells: dict[int, str], grid: Grid, sheet: Sheet, report: ImportReport
) -> Entry | None:
    key = line.cells.get(column, "")
    where = sheet.where(line, column)
    if is_date(key):
        raise BadTable(
            where,
            f"{quoted(key)} is a date. The spreadsheet took a range such as 1-2 for one: "
            "format the column as text and type the range again.",
        )
    if key and grid.upper is not None and grid.upper in line.cells:
        key = f"{key} to {line.cells[grid.upper]}"
    if spans := read_totals(key):
        return Entry(where, spans, cells)
    if key or cells:
        cause = f"{quoted(key)} is not a total or a range" if key else "there is no total or range"
        report.warn("rows_skipped", f"{cause}, so the row was skipped.", where)
    return None
