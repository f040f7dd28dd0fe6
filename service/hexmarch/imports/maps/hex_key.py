"""Hex keys: a spreadsheet with a row, or several, for each hex."""

import re

from hexmarch.atlas.maps import Map
from hexmarch.errors import Invalid
from hexmarch.imports.maps.draft import HexDraft, MapDraft
from hexmarch.imports.maps.key_columns import Columns
from hexmarch.imports.maps.key_points import points_of
from hexmarch.imports.maps.key_tables import KeyTable, find_key
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.secret_text import SECRET_WORD, mark_secrets, split_secrets
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.terrain_words import ROADS, SETTLEMENTS, words_of
from hexmarch.imports.text import quoted, storable
from hexmarch.travel.words import counted

_NOTHING = {"", "-", "--", "\u2013", "\u2014", "n/a", "#n/a", "none", "null", "no", "false"}
_YES = {"yes", "y", "x", "true", "1", "[x]", "\u2713", "\u2714", "\u2611", "\u2705"}
_HIDES = _YES | {"hidden", "secret", "private", "gm", "dm", "gm only", "dm only", "referee"}
_SHOWS = _NOTHING | {"n", "0", "[ ]", "\u2610", "visible", "public", "players", "all"}
_SAYS_SECRET = re.compile(
    rf"[(\[]{SECRET_WORD.pattern}[^()\[\]]{{0,30}}+[)\]]|^{SECRET_WORD.pattern}:", re.IGNORECASE
)


def read_hex_key(sheets: list[Sheet], options: MapOptions, draft: MapDraft) -> Map:
    """The map in a key's rows. A file in which no row names a hex is refused."""
    tables = find_key(sheets, options.columns, draft.words, draft.report)
    first_fault, with_roads = "", set()
    for table in tables:
        sheet, columns, _ = table
        flags = _flag_columns(table)
        for line, point in zip(sheet.lines, points_of(table, options, draft.report), strict=True):
            if point:
                where = sheet.where(line)
                hex = draft.hex(*point, where)
                hidden = table.secret or _is_hidden(line, columns, flags)
                _add_row(hex, line, columns, hidden, where, draft)
                if not ROADS.isdisjoint(words_of(columns.cell(line, "terrain"))):
                    with_roads.add(hex.id)
            else:
                role = "hex" if "hex" in columns.by_role else "x"
                cell, where = columns.cell(line, role), sheet.where(line, columns.of(role))
                cause = f"{quoted(cell)} does not name a hex" if cell else "the row has no hex id"
                first_fault = first_fault or f"{where}: {cause}. "
                draft.report.warn("rows_skipped", f"{cause}. The row was skipped.", where)
    if not draft.hexes:
        raise Invalid(f"{first_fault}No row has a hex id such as 0101 or 12.7.")
    _report_assumptions(tables[0].columns, options, len(with_roads), draft.report)
    return draft.finish(options.layout or "even_q")


def _flag_columns(table: KeyTable) -> dict[int, bool]:
    """The columns that may mark a row as hidden, and whether each is mostly yes and no."""
    flags = {}
    by_role = table.columns.by_role
    for column in *by_role.get("hidden", ()), *by_role.get("hidden_feature", ()):
        cells = [line.cells[column].lower() for line in table.sheet.lines if column in line.cells]
        flags[column] = 2 * sum(cell in _HIDES for cell in cells) >= sum(
            cell not in _SHOWS for cell in cells
        )
    return flags


def _is_hidden(line: Line, columns: Columns, flags: dict[int, bool]) -> bool:
    if "visible" in columns.by_role and columns.cell(line, "visible").lower() not in _YES:
        return True
    for column, yes_or_no in flags.items():
        cell = line.cells.get(column, "").lower()
        # Among yes and no, "maybe" is a doubt. Among prose, it is one more secret.
        if cell in _HIDES or (yes_or_no and cell not in _SHOWS):
            return True
    return False


def _add_row(
    hex: HexDraft, line: Line, columns: Columns, hidden: bool, where: Place, draft: MapDraft
) -> None:
    def cell(role: str) -> str:
        if not (text := columns.cell(line, role)):
            return ""
        text, aside = split_secrets(mark_secrets(text))
        if aside:
            hex.notes[aside] = None
        return "" if text.lower() in _NOTHING else text

    if terrain := cell("terrain"):
        draft.cover(hex, terrain, where)
        hex.settlement |= not hidden and not SETTLEMENTS.isdisjoint(words_of(terrain))
    feature = cell("feature")
    for role, text in ("name", cell("name")), ("settlement", cell("settlement")), ("", feature):
        if not text:
            continue
        if hidden and role == "name" and feature:
            # Whether the mark is on the name as well as the feature cannot be told.
            hex.notes[f"Name: {storable(text)}"] = None
            message = f"the row is hidden, so its name {quoted(text)} was put in the notes."
            draft.report.warn("secrets_assumed", message, where)
        elif hidden or _SAYS_SECRET.search(text):
            name = role.title() if text.lower() in _YES else _SAYS_SECRET.sub("", text)
            draft.place(hex, name, where, hidden=True)
        elif role == "settlement" and text.lower() in _YES:
            hex.settlement = True
        else:
            hex.settlement |= role == "settlement"
            is_name = role or "name" not in columns.by_role
            (draft.name if is_name else draft.place)(hex, text, where)
    if region := cell("region"):
        hex.region = hex.region or draft.as_name(region, where) or None
    for text in _worded(columns.cells(line, "hidden_feature")):
        draft.place(hex, text, where, hidden=True)
    for text in *columns.cells(line, "notes"), *_worded(columns.cells(line, "hidden")):
        hex.notes[storable(text)] = None


def _worded(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.lower() not in _HIDES and cell.lower() not in _SHOWS]


def _report_assumptions(
    columns: Columns, options: MapOptions, roads: int, report: ImportReport
) -> None:
    if not options.layout:
        report.warn(
            "layouts_assumed",
            "A hex key does not say which columns are low, so the layout even_q was assumed: "
            "0201 is south-east of 0101.",
            remedy=Remedy("layout", "If it is north-east, send layout=odd_q.", "odd_q"),
        )
    if "terrain" not in columns.by_role:
        remedy = Remedy("columns", "Name one with columns=terrain=<number>.")
        report.warn("terrains_missing", "No column is headed Terrain.", remedy=remedy)
    if unread := columns.unread:
        message = f"Columns not read: {', '.join(map(quoted, unread[:20]))}."
        remedy = Remedy("columns", "Say what one holds with columns=.")
        report.warn("columns_skipped", message, remedy=remedy)
    if roads:
        report.warn(
            "routes_skipped",
            f"The terrain of {counted(roads, 'hex', 'hexes')} mentions a road or trail, but not "
            "where it leads, so no route was made.",
        )
