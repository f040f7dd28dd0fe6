"""Naming a file's tables so that they replace only those of the session's that they correct."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from hexmarch import limits
from hexmarch.atlas.rolling import reached, rolled_on, uses_of
from hexmarch.atlas.tables import Table, Use, When
from hexmarch.fields import SEASONS, snake
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.destination import linked_names, links_of
from hexmarch.imports.tables.grids.links import relinked
from hexmarch.imports.tables.parsed import table_name
from hexmarch.imports.tables.usage.headings import HeadingReader
from hexmarch.imports.tables.usage.summary import place_of

_TIMES = {"day", "night", *SEASONS}
_NUMBER = re.compile(r" \d++$")


def filed(tables: list[Table]) -> list[Table]:
    """The tables with `filed_under` set. A subtable is filed under the first place it serves."""
    places, leads = [place_of(it.when) or it.filed_under for it in tables], rolled_on(tables)
    in_play = [at for at, it in enumerate(tables) if it.use != "nested"]
    general = reached({at for at in in_play if not places[at]}, leads)
    for parent in filter(places.__getitem__, in_play):
        for index in reached({parent}, leads) - general:
            if tables[index].use == "nested":
                places[index] = places[index] or places[parent]
    return [
        table.model_copy(update={"filed_under": it})
        for table, it in zip(tables, places, strict=True)
    ]


def named_apart(
    tables: list[Table], session: Sequence[Table], reader: HeadingReader, report: ImportReport
) -> list[Table]:
    """The tables, renamed where a swamp's "Encounters" would replace the forest's."""
    names, kept = _corrections(tables, session, reader), {snake(it.name) for it in session}
    replaced = set(map(snake, names.values()))
    # A subtable is free to be replaced if all that rolled on it are.
    free = links_of(session) - links_of(it for it in session if snake(it.name) not in replaced)
    taken = replaced | (kept - (free & links_of(tables)))
    used = replaced | {snake(table.name) for table in tables}
    for table in tables:
        if table.name not in names and snake(table.name) in taken:
            longer = _with_place(table.name, table)
            options = (f"{longer} {n}" if n > 1 else longer for n in count(1))
            names[table.name] = next(it for it in options if snake(it) not in used)
            used.add(snake(names[table.name]))
    names = {name: new for name, new in names.items() if snake(name) != snake(new)}
    for name, new in names.items():
        why = "which it corrects" if snake(new) in kept else "to keep it apart from your other"
        report.warn("names_assumed", f"{name!r} was named {new!r}, {why}.")
    links = {snake(it.name): f"[[{names[it.name]}]]" for it in tables if it.name in names}
    own = {snake(table.name) for table in tables}
    return [
        _renamed(it, names.get(it.name, it.name), links | _links_by_place(it, own, kept))
        for it in tables
    ]


class _Traits(NamedTuple):
    """What a table is known by, when names alone would mix it up with another."""

    table: Table
    use: Use
    place: set[str]
    """The parts of where and when its file says that it applies."""
    results: set[str]
    is_linked: bool
    """Whether another table of its own file or session rolls on it."""
    is_alone: bool


def _corrections(
    tables: list[Table], session: Sequence[Table], reader: HeadingReader
) -> dict[str, str]:
    """For each table that corrects one of the session's, that one's name."""
    own = {snake(table.name) for table in tables}

    def stem(table: Table) -> str:
        # "Encounters 2" becomes "Encounters 3" when a section is added above it.
        name = table.name.rpartition(" (")[0]
        name = name if _with_place(name, table) == table.name else table.name
        return snake(base if snake(base := _NUMBER.sub("", name)) in own else name)

    olds, pairs = [(old, stem(old.table), snake(old.table.name)) for old in _traits(session)], []
    for new in _traits(tables):
        new_stem, id = stem(new.table), snake(new.table.name)
        has_own_subtables = not own.isdisjoint(links_of([new.table]))
        for old, old_stem, old_id in olds:
            if id == old_id or (new_stem == old_stem and new.table.part == old.table.part):
                share = len(new.results & old.results) / max(len(new.results), 1)
                is_there = _is_in_place_of(new, old)
                if id == old_id:
                    fits = is_there or _has_moved(new, old, share, has_own_subtables, reader)
                else:
                    enough = 0 if old.use == "nested" and not new.is_linked else 0.5
                    fits = is_there if new.table.filed_under else share > enough
                pairs += [((is_there, share, id == old_id), new.table.name, old.table.name)] * fits
    names: dict[str, str] = {}
    for _, name, other in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if name not in names and other not in names.values():
            names[name] = other
    return names


def _traits(tables: Sequence[Table]) -> Iterator[_Traits]:
    linked = links_of(tables)
    for table, use in zip(tables, uses_of(tables), strict=True):
        # A place that was set by hand is not what the table's file will say.
        place = table.filed_under or ("" if table.set_by_hand else place_of(table.when))
        results = {row.text for row in table.rows if row.kind != "nothing"}
        is_linked, is_alone = snake(table.name) in linked, len(tables) == 1
        yield _Traits(table, use, _parts(place), results, is_linked=is_linked, is_alone=is_alone)


def _parts(place: str) -> set[str]:
    return {*place.split(", ")} - {""}


def _is_in_place_of(new: _Traits, old: _Traits) -> bool:
    """Whether two tables are for the same use, place and time."""
    if old.table.set_by_hand:
        return new.place in (old.place, _parts(place_of(old.table.when)))
    is_piece = old.use == "nested" or old.table.part
    return new.place == old.place and bool(is_piece or new.use in (old.use, "nested"))


def _has_moved(
    new: _Traits, old: _Traits, share: float, has_own_subtables: bool, reader: HeadingReader
) -> bool:
    """Whether namesakes for different places are one table. `share` of the results are old."""
    if old.use == "nested" and not (new.place or new.is_linked):
        return new.is_alone or share > 0 or not old.place
    ours, theirs = ((it.table.when or When()).in_any_terrain() for it in (new, old))
    # "Fen" says "marsh" in another word.
    names_terrain = ours == When() and reader.read(new.table.name).terrains
    name_says_where = new.place and (names_terrain or not _unsaid(new.table.name, new.table))
    if name_says_where and old.use in (new.use, "nested") and theirs in (ours, When()):
        return True
    terrains = [{*it.when.terrains} if it.when else set() for it in (new.table, old.table)]
    is_wider = ours == theirs and bool(set.intersection(*terrains))
    is_wider |= new.place <= old.place or old.place <= new.place
    is_same_use = new.use == old.use or "nested" in (new.use, old.use)
    is_same_time = _TIMES.isdisjoint(new.place ^ old.place)
    if is_same_use and is_same_time and is_wider:
        return share > 0.5
    # Neighbouring lands have many of the same creatures, and may roll on subtables named alike.
    return new.table.rows == old.table.rows and not has_own_subtables


def _unsaid(name: str, table: Table) -> str:
    """The parts of a table's place, such as "swamp, night", that a name does not have."""
    words, parts = f"_{snake(name)}_", (table.filed_under or "").split(", ")
    return ", ".join(it for it in parts if f"_{snake(it)}_" not in words)


def _with_place(name: str, table: Table) -> str:
    use = "general" if table.use in (None, "encounter", "nested") else table.use
    return table_name(f"{name[:100]} ({_unsaid(name, table) or use})")


def _links_by_place(table: Table, own: set[str], kept: set[str]) -> dict[str, str]:
    """A swamp's table that comes without its "Animals" means the session's "Animals (swamp)"."""
    names = linked_names(table) if table.filed_under else []
    longer = {snake(name): _with_place(name, table) for name in names if snake(name) not in own}
    return {id: f"[[{name}]]" for id, name in longer.items() if snake(name) in kept}


def _renamed(table: Table, name: str, links: dict[str, str]) -> Table:
    rows = [
        replace(
            row,
            text=relinked(row.text, links)[: limits.TEXT_LENGTH],
            secret=row.secret and relinked(row.secret, links)[: limits.TEXT_LENGTH],
        )
        if links and "[[" in f"{row.text} {row.secret}"
        else row
        for row in table.rows
    ]
    return table.model_copy(update={"name": name, "rows": rows})
