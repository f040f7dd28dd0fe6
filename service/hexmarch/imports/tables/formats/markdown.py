"""Reading Markdown: deciding which of a file's tables and lists are random tables."""

import re
from collections.abc import Iterator
from contextlib import suppress

from hexmarch.errors import Invalid
from hexmarch.imports.places import Place
from hexmarch.imports.report import Remedy
from hexmarch.imports.sheets import Line, Sheet, read_delimited
from hexmarch.imports.tables.dice_cells import as_notation, find_dice, totals_of
from hexmarch.imports.tables.formats.markdown_blocks import BLOCK_ID, Block, read_blocks
from hexmarch.imports.tables.formats.markdown_text import plain_words
from hexmarch.imports.tables.formats.numbered_lines import NUMBERED_ROW, numbered_grids
from hexmarch.imports.tables.formats.spreadsheets import grids_in_cells
from hexmarch.imports.tables.grids.collector import TableCollector
from hexmarch.imports.tables.grids.headerless import headerless_grids
from hexmarch.imports.tables.grids.headers import Grid, find_grids
from hexmarch.imports.tables.grids.links import resolve_links
from hexmarch.imports.tables.grids.lists import column_lists
from hexmarch.imports.tables.grids.to_tables import add_grid
from hexmarch.imports.tables.usage.headings import HeadingReader
from hexmarch.imports.text import quoted

_MARKUP = re.compile(r"^(?:#{1,6} [\w*]|```|\*\*\w|\^[\w-]++$|---\n\w++:)", re.MULTILINE)
_TAB_OR_CALLOUT = re.compile(r'=== "(.+)"|\[!\w++\][-+]? (.+)')
_ENCOUNTERS = re.compile(r"\bencounters\W{0,3}$|\bencounter table", re.IGNORECASE)


def is_markdown(text: str, reader: HeadingReader) -> bool:
    """Whether text with no Markdown table is a note, and not a spreadsheet with a title."""
    if not _MARKUP.search(text):
        return False
    with suppress(Invalid):
        lines = read_delimited(text).lines
        # A typed row has its words in the same cell as its total, whatever commas follow.
        typed = [bool(row[2]) for line in lines if (row := NUMBERED_ROW.fullmatch(line.first))]
        return not grids_in_cells(lines, reader) or 2 * sum(typed) > len(typed)
    return True


def read_markdown(text: str, collector: TableCollector) -> None:
    """Add the file's random tables to `collector`, and warn of the tables and lists skipped."""
    found = [
        (block, lines, id, (_table if block.is_table else _list)(lines, block, id, collector))
        for block in read_blocks(text, collector.report)
        for lines, id in _by_block_id(block.lines)
        if lines
    ]
    has_tables = any(block.is_table and grids for block, _, _, grids in found)
    for block, lines, id, grids in found:
        titles = list(block.headings.values())
        # A tab, a callout or a `<summary>` may say where a table applies, as a heading does.
        caption = plain_words(block.caption) if len(block.caption) < 100 else ""
        name = block.name
        if titled := _TAB_OR_CALLOUT.fullmatch(caption):
            caption = titled[1] or titled[2]
        is_where = not caption.endswith(".") and collector.headings.is_situation(caption)
        if is_where or (titled and collector.headings.read(caption).use):
            titles.append(caption)
            name = caption if titled else name
        # A block id such as `^forest-encounters` may stand in for a heading.
        said = collector.headings.read(id.replace("-", " "))
        if (said.use or said.says_when) and not block.name:
            titles.append(id.replace("-", " "))
        for grid in grids:
            # In a file that has tables, a numbered list is more often the steps of a rule.
            is_doubtful = has_tables and not (block.is_table or id)
            if is_doubtful and not _is_for_rolling(grid, titles, collector):
                message = "a numbered list was skipped, as no die such as d6 stands above it."
                collector.report.warn("tables_skipped", message, Place(grid.header.number))
                continue
            grid.name = (id if grid is grids[-1] else "") or grid.title or name
            *grid.above, grid.title = [*titles, grid.title] if grid.title else titles or [""]
            add_grid(grid, Sheet(lines), collector)
        if block.is_table and not grids:
            message = f"a table was skipped, as {quoted(lines[0].first)} is not a die with totals."
            is_numbered = any(headerless_grids(lines, collector.headings))
            remedy = Remedy("dice", "If it is for rolling, send dice=.") if is_numbered else None
            collector.report.warn("tables_skipped", message, Place(lines[0].number), remedy)
    resolve_links(collector.parsed, collector.options.note, collector.report)


def _by_block_id(lines: list[Line]) -> Iterator[tuple[list[Line], str]]:
    start = 0
    for index, line in enumerate(lines):
        if len(line.cells) == 1 and (id := BLOCK_ID.fullmatch(line.first)):
            yield lines[start:index], id[1]
            start = index + 1
    yield lines[start:], ""


def _table(lines: list[Line], block: Block, id: str, collector: TableCollector) -> list[Grid]:
    if all(len(line.cells) == 1 for line in lines):
        is_list = len(lines) > 2 or (len(lines) == 2 and find_dice(lines[0].first))
        listed = [Grid(lines[0], [], body=lines[1:])] if is_list else []
        typed = [grid for grid in numbered_grids(lines) if not grid.joined]
        return typed or listed
    # A table with dice or an Obsidian block id is meant for rolling, so needs less evidence.
    meant = bool(id or collector.options.dice or find_dice(block.name))
    return (
        list(find_grids(lines, among_prose=True))
        or list(headerless_grids(lines, collector.headings, among_prose=not meant))
        or (column_lists(Sheet(lines), collector) if _has_only_words(lines[1:]) else [])
    )


def _has_only_words(lines: list[Line]) -> bool:
    cells = [cell for line in lines for cell in line.cells.values()]
    return len(lines) > 1 and 2 * sum(any(map(str.isalpha, c[:8])) for c in cells) > len(cells)


def _list(source: list[Line], block: Block, id: str, collector: TableCollector) -> list[Grid]:
    bullets = [index for index, line in enumerate(source) if line.first.startswith("- ")]
    if len(bullets) < 2 and sum(bool(NUMBERED_ROW.match(line.first)) for line in source) < 2:
        return []
    lines = [Line(number, {0: text}) for number, raw in source if (text := plain_words(raw[0]))]
    if (grids := list(numbered_grids(lines))) or len(bullets) < 2:
        return grids
    # A bulleted list counts as a table only with dice, a block id or a heading that says so.
    first, last = source[bullets[0]].number, source[bullets[-1]].number
    lead = plain_words(source[bullets[0] - 1].first) if bullets[0] else ""
    grid = Grid(Line(first, {0: lead if find_dice(lead) else ""}), [0])
    titles = list(block.headings.values())
    die = next(filter(None, map(find_dice, [lead, *reversed(titles)])), None)
    is_meant = bool(die or id or _is_for_rolling(grid, titles, collector))
    is_alone = len(bullets) == len(source) > 2
    if not (is_meant or is_alone):
        return []
    totals = totals_of(die.dice) if die and as_notation(die.dice) else range(1, 1)
    for total, (number, text) in enumerate(_items(lines, last), totals.start):
        grid.body.append(Line(number, {0: str(total), 1: text}))
    if is_meant and grid.body and (len(grid.body) == len(totals) if die else id or is_alone):
        return [grid]
    message = f"a list was skipped. To roll on it, put d{len(grid.body)} on the line above it."
    collector.report.warn("tables_skipped", message, Place(first))
    return []


def _items(lines: list[Line], last: int) -> list[tuple[int, str]]:
    """Each bullet's line number and words. `last` is the number of the last bullet's line."""
    items: list[tuple[int, list[str]]] = []
    for line in lines:
        if line.first.startswith("- "):
            items.append((line.number, [line.first[2:]]))
        elif items and line.number <= last + 1:
            items[-1][1].append(line.first)
            last = max(last, line.number)
    return [(number, " ".join(texts)) for number, texts in items]


def _is_for_rolling(grid: Grid, titles: list[str], collector: TableCollector) -> bool:
    own = [*grid.header.cells.values(), grid.title, *titles[-1:]]
    if any(find_dice(text) or _ENCOUNTERS.search(text) for text in own):
        return True
    # A heading like "Night" or "Forest" is not enough, since the list may be rules for it.
    is_for = {collector.headings.read(title).use for title in titles}
    return "encounter" in is_for and any(map(collector.headings.is_situation, own))
