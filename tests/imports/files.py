"""Small files of each format, and short ways to import them."""

import csv
import gzip
from collections.abc import Callable, Sequence
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook, load_workbook

from hexmarch.imports.maps.importing import import_map
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.replies import ImportedMap, ImportedTables
from hexmarch.imports.tables.importing import import_tables
from hexmarch.imports.tables.options import TableOptions
from hexmarch.rules.rulebook import Rulebook

RULES = Rulebook().resolve("dolmenwood")
Rows = Sequence[Sequence[Any]]
WAITS = {"use": "nested"}
SWAMP = ["swamp", "marsh"]


def read_map(file: str | bytes, **options: Any) -> ImportedMap:
    data = file.encode() if isinstance(file, str) else file
    return import_map(data, RULES, MapOptions(**options))


def read_tables(file: str | bytes, **options: Any) -> ImportedTables:
    data = file.encode() if isinstance(file, str) else file
    return import_tables(data, RULES, TableOptions(**options))


def terrains(imported: ImportedMap) -> dict[str, str | None]:
    return {id: hex.terrain for id, hex in imported.map.hexes.items()}


def rows_of(imported: ImportedTables, index: int = 0) -> list[tuple[int | None, int | None, str]]:
    return [(row.min, row.max, row.text) for row in imported.tables[index].rows]


def warned(imported: ImportedMap | ImportedTables, *words: str) -> bool:
    return any(all(word in warning for word in words) for warning in imported.warnings)


def delimited(rows: Rows, separator: str = ",", ending: str = "\n") -> str:
    text = StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


def workbook(**sheets: Rows) -> bytes:
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(files: dict[str, str | bytes]) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED, 1)
    return file.getvalue()


def with_hidden(rows: Rows, *hidden: int | str) -> bytes:
    """A workbook with some rows hidden, by number, and some columns, by letter."""
    book, file = load_workbook(BytesIO(workbook(Sheet1=rows))), BytesIO()
    for each in hidden:
        sizes = book.active.row_dimensions if type(each) is int else book.active.column_dimensions
        sizes[each].hidden = True
    book.save(file)
    return file.getvalue()


def with_part(archive: bytes, name: str, change: Callable[[bytes], bytes]) -> bytes:
    """A zip archive with one part rewritten."""
    file = BytesIO()
    with ZipFile(BytesIO(archive)) as old, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return file.getvalue()


def world_xml(things: str = "", orientation: str = "COLUMNS") -> str:
    """Three columns of two hexes."""
    columns = "".join(
        f"<tilerow>\n{upper}\t1\t0\t0\t0\tZ\n{lower}\t1\t0\t0\t0\tZ\n</tilerow>"
        for upper, lower in ["02", "10", "22"]
    )
    return (
        f'<map hexOrientation="{orientation}">'
        "<terrainmap>Blank\t1\tClassic/Hills Forest Mixed\t0\tWater Sea\t2</terrainmap>"
        f'<tiles viewLevel="WORLD">{columns}</tiles>{things}</map>'
    )


def wxx(xml: str) -> bytes:
    declared = f"\ufeff<?xml version='1.1' encoding='utf-16'?>\n{xml}"
    return gzip.compress(declared.encode("utf-16-be"), mtime=0)


UNTIDY: dict[str, Callable[[Rows], str | bytes]] = {
    "tabs": lambda rows: delimited(rows, "\t"),
    "semicolons": lambda rows: delimited(rows, ";"),
    "excel's separator hint": lambda rows: "sep=;\n" + delimited(rows, ";"),
    "crlf": lambda rows: delimited(rows, ending="\r\n"),
    "cr": lambda rows: delimited(rows, ending="\r"),
    "utf-8 with a mark": lambda rows: delimited(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "utf-16, big end first": lambda rows: f"\ufeff{delimited(rows)}".encode("utf-16-be"),
    "windows-1252": lambda rows: delimited(rows, ";").encode("cp1252"),
    "title rows": lambda rows: delimited([["Hex key"], ["Sort it, and suffer"], [], *rows], ";"),
    "a comment": lambda rows: "# Saved on Friday\n" + delimited(rows),
    "blank rows": lambda rows: delimited([line for row in rows for line in (row, [], ["", ""])]),
    "padding": lambda rows: delimited([[f" {cell} " for cell in row] for row in rows]),
    "an empty first column": lambda rows: delimited([["", *row] for row in rows]),
    "a repeated header": lambda rows: delimited([*rows[:2], rows[0], *rows[2:]]),
    "xlsx": lambda rows: workbook(Sheet1=[["Our campaign"], [], *rows]),
}


def table(*lines: str) -> str:
    header, *rows = lines
    rule = "|".join(["---"] * (header.count("|") + 1))
    return "".join(f"|{line}|\n" for line in (header, rule, *rows))


def names(imported: ImportedTables) -> list[str]:
    return [table.name for table in imported.tables]


def section(heading: str, column: str = "Result", rows: tuple[str, ...] = ("Owl", "Elk")) -> str:
    body = "".join(f"|{number}|{row}|\n" for number, row in enumerate(rows, 1))
    return f"## {heading}\n\n|d{len(rows)}|{column}|\n|-|-|\n{body}\n"


def ties(file: str, **options) -> list[dict]:
    imported = read_tables(file, **options)
    return [
        (table.when.model_dump(exclude_defaults=True) if table.when else {})
        | ({} if usage.use == "encounter" else {"use": usage.use})
        for table, usage in zip(imported.tables, imported.usage, strict=True)
    ]
