"""Hex keys in JSON or YAML: a list of records, an object keyed by id, or one hex alone."""

from collections.abc import Iterator
from typing import Any

from hexmarch.errors import Invalid, unknown
from hexmarch.imports.maps.keys.fields import Fields
from hexmarch.imports.maps.keys.objects import in_words, is_placed, object_record
from hexmarch.imports.maps.keys.records import Record
from hexmarch.imports.maps.keys.roles import normalized
from hexmarch.imports.maps.keys.titles import is_proper_name, read_title
from hexmarch.imports.places import Place
from hexmarch.imports.report import Remedy
from hexmarch.imports.text import quoted

_HEX_LISTS = ("hexes", "hexs", "hexagons", "hexkey", "hexmap", "hexdata", "tiles", "cells", "key")
_WAYS = ("routes", "roads", "rivers", "paths", "trails")
_Entry = tuple[str, Any]
"""The key that a value is listed under, if that is a hex's id, and the value."""


def list_records(documents: list[Any], wanted: str | None, fields: Fields) -> list[Record]:
    """The records of the list of hexes, or of the `wanted` list. Empty if there is no such list."""
    lists: dict[str, list[_Entry]] = {}
    for name, entries in _lists("", documents, fields, 0):
        lists.setdefault(name, []).extend(entries)
    if wanted and wanted not in lists:
        raise Invalid(unknown("list", wanted, filter(None, lists)), "/sheet")
    records = {
        name: [_record(entry, number, name, fields) for number, entry in enumerate(entries, 1)]
        for name, entries in lists.items()
    }
    placed = {name: n for name, its in records.items() if (n := sum(it.is_placed for it in its))}
    if not placed or (wanted and wanted not in placed):
        return []
    main = wanted or max(placed, key=lambda name: (normalized(name) in _HEX_LISTS, placed[name]))
    chosen, shape = [], _shape(lists[main])
    for name in lists:
        # Lists of the same fields are parts of one key, such as its regions.
        if name == main or (not wanted and name in placed and _shape(lists[name]) == shape):
            chosen += records[name]
        elif name and not wanted:
            remedy = Remedy("sheet", "Choose it with sheet=.", name) if name in placed else None
            fields.report.warn(
                "tables_skipped", f"The list {quoted(name)} was not read.", None, remedy
            )
    return chosen


def _lists(name: str, value: Any, fields: Fields, depth: int) -> Iterator[tuple[str, list[_Entry]]]:
    """Yield every list of objects in `value`, and every object keyed by id, with its name."""
    fields.spend(depth)
    if value and isinstance(value, list | dict) and normalized(name) in _WAYS:
        # No key makes routes, and the referee is told so. Their points are not hexes to list.
        yield name, []
    elif isinstance(value, dict):
        if 2 * sum(map(_is_id, value)) > len(value):
            yield name, list(value.items())
        else:
            for key, inner in value.items():
                is_named_hex = isinstance(inner, dict) and _is_record(inner, fields)
                if is_named_hex and normalized(key) not in _HEX_LISTS:
                    yield name, [("", inner)]
                else:
                    yield from _lists(key, inner, fields, depth + 1)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict) and _is_record(item, fields):
                yield name, [("", item)]
            elif inner_lists := list(_lists(name, item, fields, depth + 1)):
                yield from inner_lists
            elif isinstance(item, dict):
                yield name, [("", item)]


def _is_id(key: str) -> bool:
    return bool(read_title(key).ids) or key.isdigit()


def _is_record(value: dict[str, Any], fields: Fields) -> bool:
    """Whether an object is about one hex, and not a map or a region that holds many."""
    for key, inner in value.items():
        if normalized(key) in _HEX_LISTS and isinstance(inner, list | dict):
            return False
    return is_placed(value, fields)


def _record(entry: _Entry, number: int, name: str, fields: Fields) -> Record:
    id, value = entry
    where = Place(getattr(value, "line", None))
    if not where.line:
        where.item = f"Entry {quoted(id) if id else number}" + (f" of {quoted(name)}" * bool(name))
    record = object_record(value, where, fields) if isinstance(value, dict) else Record(where)
    if not isinstance(value, dict):
        text = in_words(value, fields)
        if not (is_proper_name(text) and fields.take(record, "name", text)):
            fields.add_prose(record, text)
    if id and not fields.take_title(record, id, is_id=True) and not record.is_placed:
        fields.take_ids(record, [id])
    return record


def _shape(entries: list[_Entry]) -> frozenset[str]:
    """The fields that all of a list's records have."""
    shapes = [frozenset(it) if isinstance(it, dict) else frozenset() for _, it in entries]
    return frozenset.intersection(*shapes)
