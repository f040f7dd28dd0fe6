"""Tables in CSV and xlsx: under a header, or numbered without one, or a plain list."""

import re
from itertools import pairwise

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.tables.collector import TableCollector
from hexmarch.imports.tables.draft import TableDraft
from hexmarch.imports.tables.grids import add_grid
from hexmarch.imports.tables.headers import Grid, find_grids
from hexmarch.imports.tables.keys import find_dice, read_key
from hexmarch.imports.text import one_line, quoted

_UNNAMED = re.compile(r"(?:sheet|tabelle|feuil|feuille|hoja|blad) ?\d*", re.IGNORECASE)
_LIST_HEADING = re.compile(
    r"(?:result|encounter|event|item|name|text|option|outcome|monster|creature|description)s?"
    r"|entry|entries|weather",
    re.IGNORECASE,
)
_TYPED_KEY = re.compile(r"(\d{1,4}(?: ?[-\u2013\u2014] ?\d{1,4})?)[.:)]?\s+(.+)", re.DOTALL)
_BULLET = re.compile(r"^[-*\u2022] +")


def read_spreadsheet(sheets: list[Sheet], collector: TableCollector) -> None:
    if sum(len(sheet.lines) for sheet in sheets) > limits.FILE_ROWS:
        raise Invalid(
            f"A file has at most {limits.FILE_ROWS:,} rows, and a table {limits.TABLE_ROWS:,}."
        )
    for sheet in sheets:
        name = "" if _UNNAMED.fullmatch(sheet.name or "") else sheet.name or ""
        lines = _with_typed_keys(sheet.lines)
        grids = list(find_grids(lines)) or _headerless(lines, sheet)
        for grid in grids:
            # Over a sheet's only table, a row is as often a date or an instruction as a name.
            titled = len(grids) > 1 or len(grid.header.cells) < 2
            grid.name = (titled and grid.title) or name
            if grid.title and not (grid.name or collector.options.name):
                message = f"{quoted(grid.title)} was not taken for the table's name. Send name=."
                collector.report.warn("titles", message)
            grid.title = grid.title or name
            add_grid(grid, sheet, collector)
        if grids:
            continue
        if len(lines) > 1:
            _add_lists(sheet, name, collector)
        elif lines:
            message = f"{sheet.where(lines[0])}: {quoted(lines[0].first)} alone is not a table."
            collector.report.warn("sheets skipped", message)


def _with_typed_keys(lines: list[Line]) -> list[Line]:
    """Split `1-3 Wolves` in two, if the lines count upward from the first."""
    typed = {line.number: key for line in lines if (key := _TYPED_KEY.fullmatch(line.first))}
    spans = [span for key in typed.values() for span in read_key(key[1])]
    steps = [(after.low or 100) - (before.high or 0) for before, after in pairwise(spans)]
    if 2 * len(typed) <= len(lines) or 4 * steps.count(1) < 3 * len(steps) or not steps:
        return lines
    if any(read_key(line.first) for line in lines):
        return lines
    # Commas in such a line are only punctuation.
    return [
        Line(line.number, {0: key[1], 1: ", ".join([key[2], *list(line.cells.values())[1:]])})
        if (key := typed.get(line.number))
        else line
        for line in lines
    ]


def _headerless(lines: list[Line], sheet: Sheet) -> list[Grid]:
    """A table whose first column is numbers, under a heading that says nothing or under none."""
    keyed = [
        index for index, line in enumerate(lines) if len(line.cells) > 1 and read_key(line.first)
    ]
    if not keyed or 2 * len(keyed) < len(lines) - keyed[0]:
        return []
    above, body = lines[: keyed[0]], lines[keyed[0] :]
    lows = [read_key(lines[index].first)[0].low or 0 for index in keyed]
    for index, (before, after) in enumerate(pairwise(lows), 1):
        if 0 < after < before:
            raise Invalid(
                f"{sheet.where(lines[keyed[index]])}: the numbers do not count upward. Add a "
                "header that says what they are: a die such as d20, or Weight."
            )
    header = above.pop() if above and len(above[-1].cells) > 1 else Line(body[0].number, {})
    title = above[0].first if above else ""
    return [Grid(header, [next(iter(body[0].cells))], title=title, body=body)]


def _add_lists(sheet: Sheet, name: str, collector: TableCollector) -> None:
    """Rows with no numbers, all equally likely."""
    lines, where = sheet.lines, sheet.where(sheet.lines[0])
    if collector.options.results == "split":
        columns: dict[int, list[Line]] = {}
        for line in lines[1:]:
            for column, cell in line.cells.items():
                columns.setdefault(column, []).append(Line(line.number, {column: cell}))
        for column, cells in sorted(columns.items()):
            _add_list(lines[0].cells.get(column, name), cells, sheet, collector)
        return
    start = next((i for i, line in enumerate(lines[:10]) if _heads_list(line, i)), -1) + 1
    if start == len(lines):
        start = 0
    first = "Its first line is a result too. " if start == 0 else ""
    wide = all(len(line.cells) > 1 for line in lines[start:])
    collector.report.warn(
        "plain lists",
        f"{where}: with no die or weights, this was read as a list of equally likely results. "
        f"{first}{'For a table of each column, send results=split.' if wide else ''}".strip(),
    )
    title = name or collector.options.name
    _add_list(title or (lines[start - 1].first if start else ""), lines[start:], sheet, collector)


def _heads_list(line: Line, index: int) -> bool:
    """`Result` or `d6 Weather`, but not `2d6 wolves`, and only a bare heading below the top."""
    die = find_dice(line.first)
    names_die = die is not None and (not die.rest or (index == 0 and die.dice.startswith("d")))
    return names_die or bool(_LIST_HEADING.fullmatch(line.first))


def _add_list(name: str, lines: list[Line], sheet: Sheet, collector: TableCollector) -> None:
    where = sheet.where(lines[0])
    draft = TableDraft(collector.claim(name, where), where)
    for line in lines:
        text = _BULLET.sub("", one_line(", ".join(line.cells.values())))
        draft.add_weighted(1, text, sheet.where(line))
    collector.add(draft)
