"""From a table's cells to its rows. Markdown and spreadsheets both end up here."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from hexmarch import limits
from hexmarch.atlas.tables import When
from hexmarch.errors import Invalid
from hexmarch.fields import SEASONS
from hexmarch.imports.report import ImportReport
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.tables.collector import TableCollector
from hexmarch.imports.tables.draft import TableDraft
from hexmarch.imports.tables.headers import Grid
from hexmarch.imports.tables.keys import Span, find_dice, is_date, read_key
from hexmarch.imports.tables.weights import weigh
from hexmarch.imports.text import one_line, quoted

_WHEN = {season: When(seasons=[season]) for season in SEASONS} | {
    "fall": When(seasons=["autumn"]),
    "day": When(time="day"),
    "daytime": When(time="day"),
    "night": When(time="night"),
    "nighttime": When(time="night"),
}
_PLACES = re.compile(
    r"(?:forest|wood|woodland|jungle|swamp|marsh|bog|hill|mountain|plain|grassland|desert|coast|sea"
    r"|ocean|river|lake|road|wild|wilderness|town|city|settlement|arctic|tundra|clear|scrub)s?"
)
_HEADING_LENGTH = 60


class _Entry(NamedTuple):
    where: str
    spans: list[Span]
    cells: dict[int, str]


def add_grid(grid: Grid, sheet: Sheet, collector: TableCollector) -> None:
    """Shelve the table in `grid`, or the several tables that it turns out to be."""
    where = sheet.where(grid.header)
    if len(grid.rolls) * len(grid.body) > limits.FILE_ROWS:
        raise Invalid(f"{where}: a table has at most {limits.TABLE_ROWS:,} rows.")
    if grid.weight is not None:
        entries = _weighted(grid, grid.weight, sheet, collector.report)
        total = entries[-1].spans[0].high if entries else 0
        _add_entries(grid, f"1d{total}", grid.header.cells, entries, where, collector)
        return
    for heading, headings, entries in _side_by_side(grid, sheet, collector.report):
        die = find_dice(heading)
        if die and die.rest.startswith(("+", "-")):
            message = f"{where}: send the {quoted(die.rest)} of {die.dice} as a roll's modifier."
            collector.report.warn("modifiers", message)
        elif die and not collector.options.name:
            grid.name = grid.name or die.rest
        die = die or find_dice(grid.title)
        _add_entries(
            grid, die.dice if die else collector.options.dice, headings, entries, where, collector
        )


def _side_by_side(
    grid: Grid, sheet: Sheet, report: ImportReport
) -> list[tuple[str, dict[int, str], list[_Entry]]]:
    """For each column of totals: its heading, and the headings and cells of its results."""
    parts: list[tuple[str, dict[int, str], list[_Entry]]] = []
    # Cells belong to the nearest column of totals on their left, and are counted from it.
    header, *rows = (_shared_out(line, grid) for line in (grid.header, *grid.body))
    for column in grid.rolls:
        heading, headings = grid.header.cells.get(column, ""), header.get(column, {})
        entries = [
            entry
            for line, row in zip(grid.body, rows, strict=True)
            if (entry := _keyed(line, column, row.get(column, {}), grid, sheet, report))
        ]
        if parts and parts[-1][:2] == (heading, headings) and _goes_on(parts[-1][2], entries):
            parts[-1][2].extend(entries)
        else:
            parts.append((heading, headings, entries))
    return parts


def _shared_out(line: Line, grid: Grid) -> dict[int, dict[int, str]]:
    shares: dict[int, dict[int, str]] = {}
    for column, cell in line.cells.items():
        owner = grid.rolls[max(bisect_right(grid.rolls, column) - 1, 0)]
        if column not in (owner, grid.upper):
            shares.setdefault(owner, {})[column - owner] = cell
    return shares


def _goes_on(before: list[_Entry], after: list[_Entry]) -> bool:
    return bool(before and after) and (after[0].spans[0].low or 0) > (before[-1].spans[0].low or 0)


def _keyed(
    line: Line, column: int, cells: dict[int, str], grid: Grid, sheet: Sheet, report: ImportReport
) -> _Entry | None:
    key = line.cells.get(column, "")
    where = sheet.where(line, column)
    if is_date(key):
        raise Invalid(
            f"{where}: {quoted(key)} is a date. The spreadsheet took a range such as 1-2 for one: "
            "format the column as text and type the range again."
        )
    if key and grid.upper is not None and grid.upper in line.cells:
        key = f"{key} to {line.cells[grid.upper]}"
    if spans := read_key(key):
        return _Entry(where, spans, cells)
    if key or cells:
        cause = f"{quoted(key)} is not a total or a range" if key else "there is no total or range"
        report.warn("rows skipped", f"{where}: {cause}, so the row was skipped.")
    return None


def _weighted(grid: Grid, column: int, sheet: Sheet, report: ImportReport) -> list[_Entry]:
    entries, last = [], 0
    for line, faces in weigh(grid.body, column, sheet, report):
        cells = {place: cell for place, cell in line.cells.items() if place != column}
        entries.append(_Entry(sheet.where(line), [Span(last + 1, last + faces)], cells))
        last += faces
    return entries


def _add_entries(
    grid: Grid,
    dice: str | None,
    headings: dict[int, str],
    entries: list[_Entry],
    where: str,
    collector: TableCollector,
) -> None:
    columns = sorted({column for entry in entries for column in entry.cells})
    if not columns:
        collector.report.warn("tables skipped", f"{where}: a table with no results was skipped.")
        return
    labels = {column: one_line(headings.get(column, ""))[:_HEADING_LENGTH] for column in columns}
    name = grid.name or collector.options.name or ""
    if len(columns) > 1 and _splits(labels, entries, where, collector):
        is_weather = "weather" in f"{name} {grid.title}".lower()
        for number, (column, label) in enumerate(labels.items(), 1):
            own = f"{name} ({label or number})" if name else label
            draft = TableDraft(
                collector.claim(own, where), where, dice, when=_WHEN.get(label.lower())
            )
            # Tied to a season and left at that, it would become that season's encounter table.
            draft.use = "weather" if draft.when and is_weather else None
            _fill(draft, entries, (entry.cells.get(column, "") for entry in entries), collector)
    else:
        draft = TableDraft(collector.claim(name or labels[columns[0]], where), where, dice)
        _fill(draft, entries, (_joined(e.cells, labels, columns[0]) for e in entries), collector)


def _splits(
    labels: dict[int, str], entries: list[_Entry], where: str, collector: TableCollector
) -> bool:
    if collector.options.results != "auto":
        return collector.options.results == "split"
    headings = [label.lower() for label in labels.values()]
    situations = sum(bool(word in _WHEN or _PLACES.fullmatch(word)) for word in headings)
    # Parts of one result, such as a creature and its lair, do not share their words.
    homes: dict[str, set[int]] = {}
    cells = [cell for entry in entries for cell in entry.cells.items() if len(cell[1]) > 3]
    for column, cell in cells:
        homes.setdefault(cell, set()).add(column)
    shared = sum(len(homes[cell]) > 1 and cell[0].isalpha() for _, cell in cells)
    split = (situations > 1 and 2 * situations > len(headings)) or 2 * shared > len(cells)
    reading, other = ("a table each", "join") if split else ("parts of one result", "split")
    collector.report.warn(
        "tables with several result columns",
        f"{where}: the {len(labels)} result columns were read as {reading}. "
        f"For the other reading, send results={other}.",
    )
    return split


def _joined(cells: dict[int, str], labels: dict[int, str], lead: int) -> str:
    return "; ".join(
        f"{labels[column]}: {cell}" if labels[column] and column != lead else cell
        for column, cell in cells.items()
    )


def _fill(
    draft: TableDraft, entries: list[_Entry], texts: Iterator[str], collector: TableCollector
) -> None:
    for entry, text in zip(entries, map(one_line, texts), strict=True):
        for span in entry.spans:
            draft.add(span, text, entry.where)
    collector.add(draft)
