"""Links from one table to another: resolving Obsidian's note names, and hiding secret ones."""

import re
from collections import defaultdict
from urllib.parse import unquote

from hexmarch.atlas.rolling import INLINE
from hexmarch.fields import snake
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.secret_text import as_secret, is_secret_title
from hexmarch.imports.tables.parsed import ParsedTable, table_name
from hexmarch.imports.text import quoted

_LINK = re.compile(r"\[\[([^\[\]#]*+)#\^?([^\[\]]++)\]\]")


def link_to(target: str) -> str:
    """Rewrite `Note#^name`, `Note.md#name` or `Note^name` as the link `[[Note#name]]`."""
    note, *inner = re.split("[#^]", unquote(target).partition("|")[0])
    note = table_name(note.removesuffix(".md"))[:90]
    return f"[[{note}#{table_name(inner[-1])}]]" if inner else f"[[{note}]]"


def resolve_links(tables: list[ParsedTable], note: str | None, report: ImportReport) -> None:
    """Rewrite each link as the name of its table.

    If `note` gives this file's name, every table is called `Note#name`. Otherwise a link's note is
    dropped, unless tables of two notes would then have the same name.
    """
    here = {snake(table.name) for table in tables}
    notes: dict[str, set[str]] = defaultdict(set)
    names: dict[str, set[str]] = defaultdict(set)
    for table in tables:
        for link in (link for row in table.rows for link in _LINK.finditer(row.text)):
            notes[snake(link[2])].add(snake(link[1]))
            if link[1] and snake(link[2]) != snake(table.name):
                names[link[1]].add(snake(link[2]))
    own = snake(note or _likely_note(tables, names, here, report))

    def resolved(link: re.Match[str]) -> str:
        source, name = snake(link[1]), snake(link[2])
        is_here = source in ("", own) or source.endswith(f"/{own}")
        if note:
            return f"[[{note if is_here else link[1]}#{link[2]}]]"
        is_clear = is_here or (name not in here and len(notes[name]) == 1)
        return f"[[{link[2]}]]" if is_clear else f"[[{link[1]}#{link[2]}]]"

    for table in tables if notes else ():
        table.rows = [row._replace(text=_LINK.sub(resolved, row.text)) for row in table.rows]


def hide_secret_links(tables: list[ParsedTable], report: ImportReport) -> None:
    """Mark as secret each link to a table with a title such as "Secret motives"."""
    titles = {
        snake(table.name): set(filter(is_secret_title, (*table.titles, table.name, table.column)))
        for table in tables
    }
    for table in tables:
        # A title above both tables, such as "GM tables", does not make the link secret.
        own = titles[snake(table.name)]
        hidden = [
            name
            for name in dict.fromkeys(n for row in table.rows for n in INLINE.findall(row.text))
            if titles.get(snake(name), {name} if is_secret_title(name) else own) - own
        ]
        for name in hidden:
            message = f"what {table.name!r} rolls on {quoted(name)} goes to the referee alone."
            report.warn("secrets_assumed", message, table.where)
        if marks := {name: as_secret(f"[[{name}]]") for name in hidden}:
            table.rows = [row._replace(text=_relinked(row.text, marks)) for row in table.rows]


def _relinked(text: str, links: dict[str, str]) -> str:
    return INLINE.sub(lambda link: links.get(link[1], link[0]), text)


def _likely_note(
    tables: list[ParsedTable], names: dict[str, set[str]], here: set[str], report: ImportReport
) -> str:
    """Guess this file's note name: its first heading, or the note whose links match it best."""
    title = next((table.titles[0] for table in tables if table.titles), "")
    found = {note: len(each & here) for note, each in names.items()}
    found = {note: count for note, count in found.items() if 2 * count >= len(names[note])}
    if any(snake(note) == snake(title) for note in found):
        return title
    most = max(found.values(), default=0)
    best = [note for note, count in found.items() if count == most]
    if len(best) != 1:
        return ""
    message = f"Links to {quoted(best[0])} were taken to lead to this file's own tables."
    remedy = Remedy("note", "If this note has another name, send it as note=.")
    report.warn("names_assumed", message, remedy=remedy)
    return best[0]
