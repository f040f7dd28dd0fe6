"""Hexmarch's own JSON: a table, a list of them, or anything that holds a list under `tables`."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Table, Tables
from hexmarch.errors import Invalid
from hexmarch.fields import as_invalid
from hexmarch.imports.json_files import with_location

_TABLES: TypeAdapter[list[Table]] = TypeAdapter(Tables)


def is_own_json(values: list[Any]) -> bool:
    """Whether a file's JSON values are Hexmarch's tables, and not Foundry's."""
    tables, _ = _listed(values)
    return bool(tables) and isinstance(tables[0], dict) and "rows" in tables[0]


def read_own_json(values: list[Any]) -> list[Table]:
    """Validate the tables in parsed JSON. Refuses a faulty one, with a pointer to the fault."""
    written, pointer = _listed(values)
    try:
        tables = _TABLES.validate_python(written)
        TableSet(tables).check(None, pointer="")
        return _TABLES.validate_python([_with_ranges(table) for table in tables])
    except ValidationError as error:
        raise with_location(as_invalid(error).under(pointer)) from None
    except Invalid as error:
        raise with_location(error.under(pointer)) from None


def _listed(values: list[Any]) -> tuple[list[Any], str]:
    match values:
        case [{"tables": list(tables)}]:
            return tables, "/tables"
        case [list(tables)]:
            return tables, ""
    return values, ""


def _with_ranges(table: Table) -> dict[str, Any]:
    """The table as a dict with explicit dice, and ranges for weights, as other formats give."""
    written: dict[str, Any] = table.model_dump() | {"dice": table.die}
    if not table.ranged:
        written["rows"] = [
            row | {"min": low, "max": high, "weight": None}
            for row, (low, high) in zip(written["rows"], table.spans, strict=True)
            if low <= high
        ]
    return written
