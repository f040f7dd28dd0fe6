"""Naming a file's tables so that they replace only those of the session's that they correct."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hexmarch import limits
from hexmarch.atlas.rolling import INLINE
from hexmarch.atlas.tables import Table, When
from hexmarch.fields import snake
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.destination import links_of
from hexmarch.imports.tables.parsed import table_name
from hexmarch.imports.tables.usage.headings import HeadingReader
from hexmarch.travel.words import spaced

_PLACES = "regions", "terrains", "hexes", "routes", "seasons"
_NUMBER = re.compile(r" \d++$")


def named_apart(
    tables: list[Table], session: Sequence[Table], reader: HeadingReader, report: ImportReport
) -> list[Table]:
    """The tables, renamed where a swamp's "Encounters" would replace the forest's."""
    if not session:
        return tables
    kept = {snake(table.name): table for table in session}
    names = _placed_names(tables, kept, reader)
    replaced = {snake(names.get(table.name, table.name)) for table in tables}
    needed = links_of(table for id, table in kept.items() if id not in replaced)
    subtables = {snake(table.name): table for table in tables if not _place(table)}
    # The swamp's "Animals" goes with it, if the forest still needs its own.
    for parent in filter(_place, tables):
        for id in sorted(links_of([parent]) & subtables.keys()):
            table = subtables[id]
            longer = _with_place(table.name, _place(parent))
            is_other = id in needed and id in kept and _share(table, kept[id]) <= 0.5
            if is_other or snake(longer) in kept:
                names.setdefault(table.name, longer)
    for name, longer in names.items():
        message = f"{name!r} was named {longer!r}, since you have another for elsewhere."
        report.warn("names_assumed", message)
    links = {snake(name): f"[[{longer}]]" for name, longer in names.items()}
    return [_renamed(it, names.get(it.name, it.name), links) if links else it for it in tables]


def _placed_names(
    tables: list[Table], kept: dict[str, Table], reader: HeadingReader
) -> dict[str, str]:
    """New names for the tables that have a place: that of an earlier copy, or one that is free."""
    own = {table.name for table in tables}

    def identity(table: Table) -> tuple[str, str, str | None]:
        # A file's "Encounters 2" becomes "Encounters 3" when a section is added above it.
        name = table.name.rpartition(" (")[0]
        name = name if _with_place(name, _place(table)) == table.name else table.name
        return base if (base := _NUMBER.sub("", name)) in own else name, _place(table), table.part

    copies = {identity(table): table.name for table in kept.values()}
    names = {}
    for table in filter(_place, tables):
        old = kept.get(snake(table.name))
        longer = _with_place(table.name, _place(table))
        if snake(longer) in kept:
            names[table.name] = longer
        elif old and _place(old) == _place(table):
            continue
        elif copy := copies.pop(identity(table), None):
            names[table.name] = copy
        elif old and not _is_correction(table, old, reader):
            names[table.name] = longer
    staying = own - names.keys()
    return {name: longer for name, longer in names.items() if longer not in staying}


def _is_correction(new: Table, old: Table, reader: HeadingReader) -> bool:
    """Whether namesakes that apply in different places are one table, which has been moved."""
    said, ours, theirs = reader.read(new.name), new.when or When(), old.when or When()
    if said.says_when and all(getattr(said, it) or not getattr(ours, it) for it in _PLACES):
        return True
    if old.set_by_hand:
        is_same_land = {*ours.terrains, *ours.regions} & {*theirs.terrains, *theirs.regions}
        return bool(is_same_land) or _share(new, old) >= 0.5
    if not _place(old):
        return _share(new, old) > 0.5
    # Neighbouring lands have many of the same creatures, and may roll on subtables named alike.
    return _share(new, old) == 1 and not any(INLINE.fullmatch(row.text) for row in new.rows)


def _share(new: Table, old: Table) -> float:
    """The part of a new table's results that the old one has too."""
    ours, theirs = ({row.text for row in it.rows if row.kind != "nothing"} for it in (new, old))
    return len(ours & theirs) / max(len(ours), 1)


def _place(table: Table) -> str:
    """A few words for where and when a table applies, such as "swamp, night"; or ""."""
    when = table.when or When()
    firsts = (values[0] for name in _PLACES if (values := getattr(when, name)))
    return ", ".join(spaced(it) for it in (*firsts, when.settlement and "town", when.time) if it)


def _with_place(name: str, place: str) -> str:
    unsaid = [it for it in place.split(", ") if it.lower() not in name.lower().split()]
    return table_name(f"{name[:100]} ({', '.join(unsaid) or place})")


def _renamed(table: Table, name: str, links: dict[str, str]) -> Table:
    def relinked(text: str) -> str:
        text = INLINE.sub(lambda link: links.get(snake(link[1]), link[0]), text)
        return text[: limits.TEXT_LENGTH]

    rows = [
        replace(row, text=relinked(row.text), secret=row.secret and relinked(row.secret))
        for row in table.rows
    ]
    return table.model_copy(update={"name": name, "rows": rows})
