"""Hex keys: a spreadsheet with a row, or several, for each hex."""

from itertools import filterfalse

from hexmarch.atlas.maps import Map
from hexmarch.errors import Invalid
from hexmarch.imports.maps.builder import MapBuilder, ParsedHex
from hexmarch.imports.maps.key_columns import Columns
from hexmarch.imports.maps.key_points import points_of
from hexmarch.imports.maps.key_secrets import SECRET_MARK, hidden_rows, is_flag, says_secret
from hexmarch.imports.maps.key_tables import KeyTable, find_key
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.secret_text import mark_asides, mark_secrets, split_secrets
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.terrain_words import ROADS, is_ruined, is_settlement, words_of
from hexmarch.imports.text import EMPTY, YES, quoted, storable
from hexmarch.travel.words import counted


def read_hex_key(sheets: list[Sheet], options: MapOptions, builder: MapBuilder) -> Map:
    """Build a map from the rows of a hex key. Refuses a file in which no row names a hex."""
    tables = find_key(sheets, options.columns, builder.words, builder.report)
    first_fault, with_roads = "", set()
    for table in tables:
        sheet, columns = table
        marked = set(hidden_rows(sheet, columns, builder.report))
        for line, point in zip(sheet.lines, points_of(table, options, builder.report), strict=True):
            if point:
                hex = builder.hex(*point, sheet.where(line))
                hidden = line.number in marked or line.number in sheet.hidden_rows
                _add_row(hex, line, table, hidden, builder)
                if not ROADS.isdisjoint(words_of(columns.cell(line, "terrain"))):
                    with_roads.add(hex.id)
            else:
                role = "hex" if "hex" in columns.by_role else "x"
                cell, where = columns.cell(line, role), sheet.where(line, columns.of(role))
                cause = f"{quoted(cell)} does not name a hex" if cell else "the row has no hex id"
                first_fault = first_fault or f"{where}: {cause}. "
                builder.report.warn("rows_skipped", f"{cause}. The row was skipped.", where)
    if not builder.hexes:
        raise Invalid(f"{first_fault}No row has a hex id such as 0101 or 12.7.")
    _report_assumptions(tables[0].columns, options, len(with_roads), builder.report)
    return builder.build(options.layout or "even_q")


def _add_row(
    hex: ParsedHex, line: Line, table: KeyTable, hidden: bool, builder: MapBuilder
) -> None:
    sheet, columns = table
    where = sheet.where(line)

    def public(marked: str) -> str:
        text, aside = split_secrets(marked)
        if aside:
            hex.add_note(aside)
        return text

    def cell(role: str) -> str:
        text = columns.cell(line, role)
        text = text and public(mark_secrets(text))
        return "" if text.lower() in EMPTY else text

    def hide(text: str) -> None:
        # A search reveals the feature's name, so the referee's remarks on it go to the notes.
        name = SECRET_MARK.sub("", text)
        if any(len(mark.split()) > 3 for mark in SECRET_MARK.findall(text)):
            hex.add_note(storable(text))
        builder.add_feature(hex, public(mark_asides(name)), where, hidden=True)

    if terrain := cell("terrain"):
        builder.set_terrain(hex, terrain, where)
        hex.settlement |= not hidden and is_settlement(terrain)
    feature = cell("feature")
    for role in "name", "settlement", "feature":
        if not (text := feature if role == "feature" else cell(role)):
            continue
        is_hidden = hidden or columns.of(role) in sheet.hidden_columns
        if is_hidden and role == "name" and feature:
            # The row's "hidden" mark may cover the name as well as the feature, so assume it does.
            hex.add_note(f"Name: {storable(text)}")
            message = f"the hidden name {quoted(text)} was put in the notes."
            builder.report.warn("secrets_assumed", message, where)
        elif is_hidden or says_secret(text):
            hide(role.title() if text.lower() in YES else text)
        elif role == "settlement" and text.lower() in YES:
            hex.settlement = True
        else:
            hex.settlement |= role == "settlement" and not is_ruined(f"{text} {terrain}")
            is_name = role != "feature" or "name" not in columns.by_role
            add = builder.add_name if is_name else builder.add_feature
            add(hex, public(mark_asides(text)), where)
    if region := cell("region"):
        hex.region = hex.region or builder.as_name(region, where) or None
    for text in filterfalse(is_flag, columns.cells(line, "hidden_feature")):
        hide(public(mark_secrets(text)))
    for text in *columns.cells(line, "notes"), *filterfalse(is_flag, columns.cells(line, "hidden")):
        hex.add_note(storable(text))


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
