"""Hex keys: a spreadsheet with a row, or several, for each hex."""

from hexmarch.atlas.maps import Map
from hexmarch.errors import Invalid
from hexmarch.imports.maps.draft import HexDraft, MapDraft
from hexmarch.imports.maps.key_columns import Columns, find_columns, no_columns, wanted_columns
from hexmarch.imports.maps.key_ids import IdColumn, read_number
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.maps.terrain_words import ROADS, SETTLEMENTS, words_of
from hexmarch.imports.report import ImportReport
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.text import quoted, storable
from hexmarch.travel.words import counted

_NOTHING = {"", "-", "--", "\u2013", "\u2014", "n/a", "#n/a", "none", "null", "no", "false"}
_YES = {"yes", "y", "x", "true"}


def read_hex_key(sheets: list[Sheet], options: MapOptions, draft: MapDraft) -> Map:
    sheet, columns = _choose_sheet(sheets, options, draft)
    start = columns.header.number if columns.header else 0
    lines = [line for line in sheet.lines if line.number > start]
    ids = IdColumn((columns.cell(line, "hex") for line in lines), draft.report)
    first_fault, with_roads = "", set()
    for line in lines:
        where = sheet.where(line)
        if point := _point(line, columns, ids, where, draft.report):
            hex = draft.hex(*point, where)
            _add_row(hex, line, columns, where, draft)
            if not ROADS.isdisjoint(words_of(columns.cell(line, "terrain"))):
                with_roads.add(hex.id)
        else:
            role = "hex" if "hex" in columns.by_role else "x"
            cell = columns.cell(line, role)
            cause = f"{quoted(cell)} does not name a hex" if cell else "the row has no hex id"
            fault = f"{sheet.where(line, columns.of(role))}: {cause}."
            first_fault = first_fault or f"{fault} "
            draft.report.warn("rows skipped", f"{fault} The row was skipped.")
    if not draft.hexes:
        raise Invalid(f"{first_fault}No row has a hex id such as 0101 or 12.7.")
    _report_assumptions(columns, options, len(with_roads), draft.report)
    return draft.finish(options.layout or "even_q")


def _choose_sheet(
    sheets: list[Sheet], options: MapOptions, draft: MapDraft
) -> tuple[Sheet, Columns]:
    wanted = wanted_columns(options.columns)
    filled = [sheet for sheet in sheets if sheet.lines]
    keys = [(sheet, columns) for sheet in filled if (columns := find_columns(sheet, wanted))]
    if not keys:
        longest = max(filled, key=lambda sheet: len(sheet.lines), default=Sheet([]))
        raise no_columns(longest, wanted, draft.words)
    # A sheet of instructions may well have a cell that says "Hex".
    chosen, columns = max(keys, key=lambda key: ("terrain" in key[1].by_role, len(key[0].lines)))
    for sheet in filled:
        if sheet is not chosen:
            draft.report.warn(
                "sheets not read",
                f"The sheet {chosen.name!r} was read, and not {sheet.name!r}. Choose with sheet=.",
            )
    return chosen, columns


def _point(
    line: Line, columns: Columns, ids: IdColumn, where: str, report: ImportReport
) -> tuple[int, int] | None:
    by_id = ids.read(columns.cell(line, "hex"))
    if "x" not in columns.by_role:
        return by_id
    col, row = read_number(columns.cell(line, "x")), read_number(columns.cell(line, "y"))
    if col is None or row is None:
        return by_id
    if by_id and by_id != (col, row):
        id = quoted(columns.cell(line, "hex"))
        message = f"{where}: x and y are {col} and {row}, but the id is {id}. The id was used."
        report.warn("ids that differ from x and y", message)
    return by_id or (col, row)


def _add_row(hex: HexDraft, line: Line, columns: Columns, where: str, draft: MapDraft) -> None:
    def cell(role: str) -> str:
        text = columns.cell(line, role)
        return "" if text.lower() in _NOTHING else text

    if terrain := cell("terrain"):
        draft.cover(hex, terrain, where)
        hex.settlement |= not SETTLEMENTS.isdisjoint(words_of(terrain))
    if name := cell("name"):
        draft.name(hex, name, where)
    if settlement := cell("settlement"):
        hex.settlement = True
        if settlement.lower() not in _YES:
            draft.name(hex, settlement, where)
    if feature := cell("feature"):
        (draft.place if "name" in columns.by_role else draft.name)(hex, feature, where)
    if region := cell("region"):
        hex.region = hex.region or draft.as_name(region, where) or None
    notes = columns.by_role.get("notes", [])
    hex.notes |= {storable(line.cells[column]): None for column in notes if column in line.cells}


def _report_assumptions(
    columns: Columns, options: MapOptions, roads: int, report: ImportReport
) -> None:
    if not options.layout:
        report.warn(
            "assumptions",
            "A hex key does not say which columns are low, so the layout even_q was assumed: "
            "0201 is south-east of 0101. If it is north-east, send layout=odd_q.",
        )
    if "terrain" not in columns.by_role:
        message = "No column is headed Terrain. Name one with columns=terrain=<number>."
        report.warn("assumptions", message)
    if unread := columns.unread:
        report.warn("assumptions", f"Columns not read: {', '.join(map(quoted, unread[:20]))}.")
    if roads:
        report.warn(
            "assumptions",
            f"The terrain of {counted(roads, 'hex', 'hexes')} mentions a road or trail, but not "
            "where it leads, so no route was made.",
        )
