"""A zip of a vault or a site, with a note or a data file for each hex."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from posixpath import commonprefix

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.imports.archives import unzip, zip_paths
from hexmarch.imports.json_files import json_values
from hexmarch.imports.maps.keys.fields import PLACES, Fields
from hexmarch.imports.maps.keys.lists import list_records
from hexmarch.imports.maps.keys.notes import Note
from hexmarch.imports.maps.keys.objects import object_record
from hexmarch.imports.maps.keys.records import Field, Record
from hexmarch.imports.maps.keys.titles import Title, read_title
from hexmarch.imports.places import Place
from hexmarch.imports.secret_text import is_secret_title
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.source import SourceFile
from hexmarch.imports.text import quoted, storable
from hexmarch.imports.yaml_files import yaml_values

_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".yaml", ".yml", ".json")
_NOT_OPENED = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".wxx", ".zip")
_FOLDER_NOTES = ("index", "_index", "readme")


def vault_records(data: bytes, encoding: str | None, fields: Fields) -> list[Record]:
    """The records of every note and data file in a zip."""
    files = unzip(data, partial(_is_one_of, _SUFFIXES), limits.ZIP_NOTES_BYTES)
    if sum(max(it.count(b"\n"), it.count(b"\r")) for it in files.values()) > limits.FILE_LINES:
        raise too_large(f"A zip's notes have at most {limits.FILE_LINES:,} lines in all.")
    for path in zip_paths(data):
        if _is_one_of(_NOT_OPENED, path):
            message = f"{quoted(storable(path))} was not opened. Import it by itself."
            fields.report.warn("sheets_skipped", message)
    titles = {path: _title(PurePosixPath(path)) for path in sorted(files)}
    styles = Counter(title.style for title in titles.values() if title.ids)
    style = max(styles, key=lambda it: (it == "digits" and styles[it] > 1, styles[it]), default="")
    # The folder that holds every note is the vault, whose name hides nothing.
    root = len(commonprefix(list(files)).rpartition("/")[0])
    named: list[Record] = []
    others: list[Record] = []
    skipped = []
    for path, title in titles.items():
        if title.ids and title.style != style:
            title = Title([], PurePosixPath(path).stem)
        try:
            records = _read(files[path], storable(path), title, encoding, fields)
        except Invalid as error:
            fields.report.warn("rows_skipped", f"{quoted(path)} was skipped. {error.detail}")
            continue
        if records and is_secret_title(path[root:].rpartition("/")[0]):
            message = "its folder's name hides the hex's name and features."
            fields.report.warn("secrets_assumed", message, _place(path))
            for record in records:
                record.hidden = True
        skipped += [] if records else [quoted(path)]
        (named if title.ids or len(records) > 1 else others).extend(records)
    if skipped:
        message = f"Files that name no hex were skipped: {', '.join(skipped[:10])}"
        fields.report.warn("tables_skipped", f"{message}{', and more' * (len(skipped) > 10)}.")
    # A note on a person or a session may say which hex it is in, and must not name that hex.
    if named or any("terrain" in it.fields for it in others):
        others = [it if "terrain" in it.fields else _as_notes(it) for it in others]
    return named + others


def _as_notes(record: Record) -> Record:
    place = {role: its for role, its in record.fields.items() if role in ("hex", "x", "y")}
    fields = record.of("name", *PLACES, "region", "notes")
    about = "\n".join(text for it in fields for text in (it.text, it.about) if text)
    return Record(record.where, place | ({"notes": [Field("notes", about)]} if about else {}))


def _read(
    data: bytes, path: str, title: Title, encoding: str | None, fields: Fields
) -> list[Record]:
    text = SourceFile(data, encoding, fields.report).text if data.strip() else ""
    if not path.lower().endswith((".json", ".yaml", ".yml")):
        return Note(text, path).read(fields, title)[0]
    documents = json_values(text) if path.lower().endswith(".json") else yaml_values(text)
    is_object = len(documents) == 1 and isinstance(documents[0], dict)
    if not (title.ids and is_object):
        records = [replace(it, where=_place(path)) for it in list_records(documents, None, fields)]
        if records or not title.ids:
            return records
    record = object_record(documents[0] if is_object else {}, _place(path), fields)
    if not record.is_placed:
        fields.take_ids(record, title.ids)
    fields.take_name(record, title.words)
    return [record]


def _is_one_of(suffixes: tuple[str, ...], path: str) -> bool:
    is_aside = any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(path).parts)
    return path.lower().endswith(suffixes) and not is_aside


def _title(path: PurePosixPath) -> Title:
    is_folders = path.stem.lower() in _FOLDER_NOTES
    title = read_title(name := storable(path.parent.name if is_folders else path.stem))
    # A name with no space, such as `0101-old-mill`, has hyphens or underscores for them.
    return title if " " in name else title._replace(words=re.sub("[-_]+", " ", title.words))


def _place(path: str) -> Place:
    return Place(item=quoted(path))
