"""Random tables from a file in any of the formats that referees have."""

import re

from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json

from hexmarch.atlas.tables import Table
from hexmarch.errors import Invalid
from hexmarch.imports.packed import ZIP
from hexmarch.imports.report import ImportReport
from hexmarch.imports.sheets import read_delimited
from hexmarch.imports.tables.collector import TableCollector
from hexmarch.imports.tables.foundry import read_foundry
from hexmarch.imports.tables.markdown import is_markdown, read_markdown
from hexmarch.imports.tables.options import TableFormat, TableOptions
from hexmarch.imports.tables.own_json import is_own_json, read_own_json
from hexmarch.imports.tables.spreadsheets import read_spreadsheet
from hexmarch.imports.text import check_size, decode, json_values
from hexmarch.imports.workbooks import read_workbook

__all__ = ["ImportedTables", "TableOptions", "import_tables"]

# A note may open with a `[[link]]`, and a list with `[[2d6]] wolves`.
_LOOKS_JSON = re.compile(r"\s*+(?:\{|\[\s*+(?:[{\]\"\d]|\[\s*+\[|\Z))")
_LOOKS_XML = re.compile(r"\s*+<(?:\?xml|!doctype|html)", re.IGNORECASE)


class ImportedTables(BaseModel):
    """Tables that can be rolled as they are, and what was guessed or skipped to make them."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)

    tables: list[Table]
    format: TableFormat
    warnings: list[str]

    def to_json(self) -> bytes:
        """Without defaults, but with every row's `min`, `max` and `text`."""
        reply = self.model_dump(mode="json", exclude_defaults=True)
        for table in reply["tables"]:
            table["rows"] = [{"min": None, "max": None, "text": ""} | row for row in table["rows"]]
        return to_json(reply)


def import_tables(data: bytes, options: TableOptions) -> ImportedTables:
    """Read a file of tables, or raise a Refusal that says where it is wrong."""
    check_size(data)
    collector = TableCollector(options, ImportReport())
    format = options.format or _recognise(data)
    match format:
        case "foundry":
            read_foundry(json_values(decode(data)), collector)
        case "markdown":
            read_markdown(decode(data), collector)
        case "csv":
            read_spreadsheet([read_delimited(decode(data))], collector)
        case "xlsx":
            read_spreadsheet(read_workbook(data, options.sheet, collector.report), collector)
        case "hexmarch":
            collector.tables += read_own_json(json_values(decode(data)))
    if not collector.tables:
        causes = " ".join(collector.report.warnings[:3])
        hint = "A table has a die such as d6 in its first header cell, and totals under it."
        raise Invalid(f"The file holds no table to roll on. {causes or hint}")
    collector.report_missing()
    return ImportedTables(
        tables=collector.tables, format=format, warnings=collector.report.warnings
    )


def _recognise(data: bytes) -> TableFormat:
    if data.startswith(ZIP):
        return "xlsx"
    text = decode(data)
    if _LOOKS_JSON.match(text):
        return "hexmarch" if is_own_json(json_values(text)) else "foundry"
    if _LOOKS_XML.match(text):
        raise Invalid("The file is HTML or XML. Send Foundry's JSON, Markdown, CSV or xlsx.")
    return "markdown" if is_markdown(text) else "csv"
