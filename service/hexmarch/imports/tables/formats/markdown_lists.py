"""Which of a Markdown file's numbered and bulleted lists are random tables."""

import re

from hexmarch.imports.places import Place
from hexmarch.imports.sheets import Line
from hexmarch.imports.tables.dice_cells import find_dice, totals_if_any
from hexmarch.imports.tables.formats.markdown_blocks import Block
from hexmarch.imports.tables.formats.markdown_text import plain_words
from hexmarch.imports.tables.formats.numbered_lines import NUMBERED_ROW, numbered_grids
from hexmarch.imports.tables.grids.collector import TableCollector
from hexmarch.imports.tables.grids.headers import Grid

_ENCOUNTERS = re.compile(r"\bencounters\W{0,3}$|\bencounter table", re.IGNORECASE)
_ORDER = re.compile(r"(?:Roll(?! twice| again| on)|Check|Determine|Choose|Decide|Describe)\b")


def list_grids(source: list[Line], block: Block, id: str, collector: TableCollector) -> list[Grid]:
    """The tables among the lines between a note's headings and tables."""
    bullets = [index for index, line in enumerate(source) if line.first.startswith("- ")]
    if len(bullets) < 2 and sum(bool(NUMBERED_ROW.match(line.first)) for line in source) < 2:
        return []
    lines = [Line(number, {0: text}) for number, raw in source if (text := plain_words(raw[0]))]
    if (grids := list(numbered_grids(lines, block.name))) or len(bullets) < 2:
        return grids
    # A bulleted list counts as a table only with dice, a block id or a heading that says so.
    first, last = source[bullets[0]].number, source[bullets[-1]].number
    lead = plain_words(source[bullets[0] - 1].first) if bullets[0] else ""
    grid = Grid(Line(first, {0: lead if find_dice(lead) else ""}), [0])
    titles = list(block.headings.values())
    die = next(filter(None, map(find_dice, [lead, *reversed(titles)])), None)
    is_meant = bool(die or id or _is_headed_for_rolling(grid, titles, collector))
    is_alone = len(bullets) == len(source) > 2
    if not (is_meant or is_alone):
        return []
    totals = totals_if_any(die)
    for total, (number, text) in enumerate(_items(lines, last), totals.start):
        grid.body.append(Line(number, {0: str(total), 1: text}))
    if is_meant and grid.body and (len(grid.body) == len(totals) if die else id or is_alone):
        return [grid]
    message = f"a list was skipped. To roll on it, put d{len(grid.body)} on the line above it."
    collector.report.warn("tables_skipped", message, Place(first))
    return []


def is_for_rolling(grid: Grid, titles: list[str], collector: TableCollector) -> bool:
    """Whether a numbered list is a table, and not the steps of a rule. Warns if it is not."""
    has_die = any(map(find_dice, [grid.header.first, grid.title, *titles[-1:]]))
    gives_orders = 2 * sum(bool(_ORDER.match(it.cells[1])) for it in grid.body) > len(grid.body)
    is_headed = not grid.is_doubtful or _is_headed_for_rolling(grid, titles, collector)
    if has_die or (is_headed and not gives_orders):
        return True
    message = "a numbered list was skipped, as no die such as d6 stands just above it."
    collector.report.warn("tables_skipped", message, Place(grid.header.number))
    return False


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


def _is_headed_for_rolling(grid: Grid, titles: list[str], collector: TableCollector) -> bool:
    own = [*grid.header.cells.values(), grid.title, *titles[-1:]]
    if any(find_dice(text) or _ENCOUNTERS.search(text) for text in own):
        return True
    # A heading like "Night" or "Forest" is not enough, since the list may be rules for it.
    is_for = {collector.headings.read(title).use for title in titles}
    return "encounter" in is_for and any(map(collector.headings.is_situation, own))
