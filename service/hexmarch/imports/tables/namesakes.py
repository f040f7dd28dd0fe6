"""Naming a file's tables so that they replace only those of the session's that they correct."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from hexmarch import limits
from hexmarch.atlas.drawing import INLINE
from hexmarch.atlas.rolling import reached, rolled_on
from hexmarch.atlas.tables import Table, When
from hexmarch.fields import snake
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.destination import links_of
from hexmarch.imports.tables.grids.links import relinked
from hexmarch.imports.tables.parsed import table_name
from hexmarch.imports.tables.usage.headings import HeadingReader
from hexmarch.imports.tables.usage.summary import PLACES, place_of

_NUMBER = re.compile(r" \d++$")


def filed(tables: list[Table]) -> list[Table]:
    """The tables with `filed_under` set. A subtable that serves one place is filed under it."""
    own = [place_of(table.when) or table.filed_under for table in tables]
    leads, served = rolled_on(tables), [set[str | None]() for _ in tables]
    for place in set(own):
        parents = {at for at, it in enumerate(tables) if own[at] == place and it.use != "nested"}
        for index in reached(parents, leads):
            served[index].add(place)
    places = (
        it or (its.pop() if len(its) == 1 else None) for it, its in zip(own, served, strict=True)
    )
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
            longer = _with_place(table.name, table.filed_under)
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


def _corrections(
    tables: list[Table], session: Sequence[Table], reader: HeadingReader
) -> dict[str, str]:
    """For each table that corrects one of the session's, that one's name."""
    own = {snake(table.name) for table in tables}

    def stem(table: Table) -> str:
        # "Encounters 2" becomes "Encounters 3" when a section is added above it.
        name = table.name.rpartition(" (")[0]
        name = name if _with_place(name, table.filed_under) == table.name else table.name
        return snake(base if snake(base := _NUMBER.sub("", name)) in own else name)

    olds, pairs = [(old, stem(old), _results(old)) for old in session], []
    for new in tables:
        name, ours = stem(new), _results(new)
        for old, other, theirs in olds:
            if (is_namesake := snake(old.name) == snake(new.name)) or other == name:
                share, is_there = len(ours & theirs) / max(len(ours), 1), _is_same_place(new, old)
                if is_namesake:
                    fits = is_there or _has_moved(new, old, share, own, reader)
                else:
                    fits = new.part == old.part and (is_there if new.filed_under else share > 0.5)
                pairs += [((is_there, share, is_namesake), new.name, old.name)] * fits
    names: dict[str, str] = {}
    for _, name, other in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if name not in names and other not in names.values():
            names[name] = other
    return names


def _is_same_place(new: Table, old: Table) -> bool:
    places = [old.filed_under] if old.filed_under or old.set_by_hand else []
    return _unsaid(new.name, new.filed_under) in (
        _unsaid(new.name, it) for it in (*places, place_of(old.when) or old.filed_under)
    )


def _has_moved(new: Table, old: Table, share: float, own: set[str], reader: HeadingReader) -> bool:
    """Whether namesakes for different places are one table. `share` of the results are old."""
    said, ours, theirs = reader.read(new.name), new.when or When(), old.when or When()
    if said.says_when and new.when and all(getattr(said, it) for it in PLACES if getattr(ours, it)):
        return True
    if not new.filed_under:
        return share > 0 or not old.filed_under
    if not (old.filed_under or place_of(old.when)) or {*ours.terrains} & {*theirs.terrains}:
        return share > 0.5
    # Neighbouring lands have many of the same creatures, and may roll on subtables named alike.
    return new.rows == old.rows and own.isdisjoint(links_of([new]))


def _results(table: Table) -> set[str]:
    return {row.text for row in table.rows if row.kind != "nothing"}


def _unsaid(name: str, place: str | None) -> str:
    """The parts of a place, such as "swamp, night", that a name does not have."""
    words = f"_{snake(name)}_"
    return ", ".join(it for it in (place or "").split(", ") if f"_{snake(it)}_" not in words)


def _with_place(name: str, place: str | None) -> str:
    return table_name(f"{name[:100]} ({_unsaid(name, place) or place or 'general'})")


def _links_by_place(table: Table, own: set[str], kept: set[str]) -> dict[str, str]:
    """A swamp's table that comes without its "Animals" means the session's "Animals (swamp)"."""
    texts = (f"{row.text} {row.secret}" for row in table.rows if table.filed_under)
    names = {name for text in texts for name in INLINE.findall(text) if snake(name) not in own}
    longer = {snake(name): _with_place(name, table.filed_under) for name in names}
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
