"""The sheets of an xlsx workbook."""

import re
import warnings
from collections.abc import Iterable
from datetime import datetime
from io import BytesIO
from zipfile import ZipFile

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal, unknown
from hexmarch.imports.archives import count_tags, unzip
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.text import one_line

# Even an empty row takes as long to read as this many cells, so it counts as that many.
_EMPTY_ROW = 15
_LAST_COLUMN = 16_384
_ROW_OR_COLUMN = re.compile(rb"<(?:\w++:)?(row|col)\b([^<>]*+)>")
_ATTRIBUTE = re.compile(rb"""\s(r|min|max|hidden)\s*+=\s*+["'](\w++)""")


def read_workbook(data: bytes, wanted: str | None, report: ImportReport) -> list[Sheet]:
    """Read all visible sheets, or only the `wanted` one, given by name or by number from 1."""
    # openpyxl is imported here so that only a worker that reads a workbook spends memory on it.
    from openpyxl import load_workbook

    archive = _repacked(data)
    reader = _CellReader()
    try:
        # openpyxl warns of each Excel feature that it ignores. None of those affects the cells.
        with warnings.catch_warnings(action="ignore"):
            pages = load_workbook(archive, read_only=True, data_only=True, keep_links=False)
            sheets = []
            names = [one_line(page.title)[: limits.NAME_LENGTH] for page in pages.worksheets]
            chosen = None if wanted is None else _sheet_index(wanted, names)
            for place, (name, page) in enumerate(zip(names, pages.worksheets, strict=True)):
                if chosen is None and page.sheet_state != "visible":
                    message = f"The hidden sheet {name!r} was not read."
                    remedy = Remedy("sheet", "Choose it with sheet=.", name)
                    report.warn("sheets_skipped", message, remedy=remedy)
                elif chosen in (None, place):
                    # The size that a sheet claims is often wrong, and may be a billion cells.
                    page.reset_dimensions()
                    lines = reader.lines(page.iter_rows(values_only=True))
                    # In read-only mode openpyxl does not say what is hidden, so read the XML.
                    hidden = _find_hidden(page._get_source().read(), lines)  # type: ignore[attr-defined]
                    sheets.append(Sheet(lines, name, *hidden))
                    if any(hidden):
                        message = f"Hidden rows and columns of {name!r} are kept from the players."
                        report.warn("secrets_assumed", f"{message} Unhide any that are not secret.")
            return sheets
    except Refusal:
        raise
    except Exception as error:
        # openpyxl has no exception class of its own: a damaged workbook raises nearly anything.
        cause = one_line(str(error.__cause__ or error)[:150])
        raise Invalid(f"The file is not an xlsx workbook, or is damaged ({cause}).") from None


def _find_hidden(xml: bytes, lines: list[Line]) -> tuple[frozenset[int], frozenset[int]]:
    """The hidden rows, from 1, and the hidden columns, from 0, that are not empty."""
    rows, spans, number = set(), set(), 0
    for tag in _ROW_OR_COLUMN.finditer(xml) if b"hidden" in xml else ():
        given = dict(_ATTRIBUTE.findall(tag[2]))
        is_hidden = given.get(b"hidden") in (b"1", b"true")
        if tag[1] == b"row":
            number = int(given.get(b"r", number + 1))
            rows.update([number] if is_hidden else [])
        elif is_hidden:
            spans.add((int(given[b"min"]) - 1, int(given.get(b"max", given[b"min"]))))
    columns = [-1]
    for start, end in sorted(spans):
        columns += range(max(start, columns[-1] + 1), min(end, _LAST_COLUMN))
    filled = frozenset(column for line in lines for column in line.cells) if spans else frozenset()
    return frozenset(line.number for line in lines) & rows, filled.intersection(columns)


def _sheet_index(wanted: str, names: list[str]) -> int:
    places = {str(place + 1): place for place in range(len(names))}
    places |= {name.lower(): place for place, name in enumerate(names)}
    if (place := places.get(one_line(wanted).lower())) is None:
        raise Invalid(unknown("sheet", wanted, names), "/sheet")
    return place


class _CellReader:
    """Reads rows of cells, and applies the size limits to the total of all sheets."""

    cells = 0
    text = 0

    def lines(self, rows: Iterable[tuple[object, ...]]) -> list[Line]:
        lines = []
        for number, row in enumerate(rows, 1):
            self.cells += max(len(row), _EMPTY_ROW)
            if self.cells > limits.WORKBOOK_CELLS:
                raise too_large(
                    f"A workbook spans at most {limits.WORKBOOK_CELLS:,} cells, with the empty "
                    "ones. Delete the stray cells far to the right or below, or save it as CSV."
                )
            texts = {at: _cell_text(value) for at, value in enumerate(row) if value is not None}
            # Text is counted for each cell, since one shared string can fill any number.
            self.text += sum(map(len, texts.values()))
            if self.text > limits.FILE_TEXT:
                raise too_large(f"A workbook holds at most {limits.FILE_TEXT:,} characters.")
            if cells := {at: cell for at, text in texts.items() if (cell := text.strip())}:
                lines.append(Line(number, cells))
        return lines


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return value.date().isoformat() if isinstance(value, datetime) else str(value)


class _ReadLimited(BytesIO):
    """A buffer that limits the total bytes read, since many sheets may name one large part."""

    allowance = 0

    def read(self, size: int | None = -1) -> bytes:
        block = super().read(size)
        self.allowance -= len(block)
        if self.allowance < 0:
            raise too_large("The workbook's sheets use the same data over and over.")
        return block


def _repacked(data: bytes) -> BytesIO:
    """Check the workbook's size and zip it again uncompressed, so openpyxl sees only that."""
    parts = unzip(data, lambda name: name.endswith((".xml", ".rels")), limits.UNPACKED_BYTES)
    if len(parts) > limits.WORKBOOK_PARTS:
        raise too_large(f"A workbook has at most {limits.WORKBOOK_PARTS:,} parts.")
    if "content.xml" in parts:
        raise Invalid("This is an OpenDocument file. Save it as xlsx or CSV.")
    count_tags(parts.get("xl/styles.xml", b""), limits.WORKBOOK_STYLE_TAGS)
    room = limits.XML_TAGS
    repacked = _ReadLimited()
    with ZipFile(repacked, "w") as archive:
        for name, xml in parts.items():
            room -= count_tags(xml, room)
            archive.writestr(name, xml)
    repacked.allowance = 4 * repacked.tell() + limits.BODY_BYTES
    return repacked
