"""Finding the tables in rows of cells: where each starts, and which columns hold its rolls."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from hexmarch.imports.sheets import Line
from hexmarch.imports.tables.keys import find_dice, is_blank, is_date, read_key

_ROLL = re.compile(r"(?:die |dice )?(?:rolls?|range|total)|die|dice|d|dice results?|die result")
_NUMBERING = re.compile(r"#|n|no\.?|nr\.?|num|number|index|key|result|value")
_WEIGHT = re.compile(
    r"(?:weight(?:s|ing)?|chance|probability|odds|frequency|percent(?:age)?)(?: ?\(?%\)?)?|%"
)
_FROM = re.compile(r"(?:roll |range )?(?:min|minimum|from|low|start)(?: roll)?")
_TO = re.compile(r"(?:roll |range )?(?:max|maximum|to|high|end)(?: roll)?")
RESULT_HEADING = re.compile(
    r"(?:result|encounter|event|item|name|text|option|outcome|monster|creature|description)s?"
    r"|entry|entries|weather",
    re.IGNORECASE,
)
_ROLLED_FOR = re.compile(r"(?:result|encounter|event|outcome)s?|weather")
_LOOK_AHEAD = 3


@dataclass(slots=True)
class Grid:
    """One table's cells, or those of several that stand side by side."""

    header: Line
    rolls: list[int]
    """The columns of totals. With neither these nor `weights`, the rows are equally likely."""
    upper: int | None = None
    """The column that ends each range, where ranges take two."""
    weights: list[int] = field(default_factory=list)
    title: str = ""
    """The words above it, which may give its dice."""
    name: str = ""
    body: list[Line] = field(default_factory=list)
    above: list[str] = field(default_factory=list)
    """The headings over its title, from the outermost in."""
    labels: list[str] = field(default_factory=list)
    """What tells it from the other tables that were under the same header."""
    region: str = ""
    """The label that is a region's name."""
    must_rise: bool = False
    """Nothing says that its numbers are totals, unless they count upward."""
    joined: int = 0
    """How many typed lines were taken for the rest of the row above."""


def find_grids(lines: list[Line], among_prose: bool = False) -> Iterator[Grid]:
    """Each header with the rows under it.

    `among_prose`, a column of numbers is not enough: it has to be headed by a die or `Roll`.
    """
    grid: Grid | None = None
    above: list[Line] = []
    for index, line in enumerate(lines):
        found = _as_header(line, lines[index + 1 : index + 1 + _LOOK_AHEAD], grid, among_prose)
        if found is None:
            (grid.body if grid else above).append(line)
        elif grid and line.cells == grid.header.cells and _continues(grid, lines[index + 1]):
            continue
        else:
            if grid:
                above = _take_titles(grid)
                yield grid
            # A title comes first, and any instructions after it.
            found.title = next((line.first for line in above if len(line.cells) == 1), "")
            grid = found
    if grid:
        yield grid


def _as_header(line: Line, below: list[Line], grid: Grid | None, among_prose: bool) -> Grid | None:
    if not below:
        return None
    # Most lines are rows of the table above, and may well hold dice: `3 | wolves | 2d6`.
    if grid and grid.rolls and read_key(line.cells.get(grid.rolls[0], "")):
        return None
    first = next(iter(line.cells))
    has_numbers = any(map(read_key, line.cells.values()))
    if has_numbers and (not find_dice(line.first) or (grid and grid.weights)):
        return None

    def numbered(column: int) -> bool:
        # A lone cell with a line of words under it is a title, whatever it says.
        rows = below if len(line.cells) > 1 else below[:1]
        cells = [row.cells.get(column, "") for row in rows]
        return any(read_key(cell) or is_date(cell) for cell in cells)

    headings = {
        column: plain_heading(cell) for column, cell in line.cells.items() if len(cell) < 100
    }

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, heading in headings.items() if pattern.fullmatch(heading)]

    lower, upper = headed(_FROM), headed(_TO)
    if lower and upper and numbered(lower[0]) and not among_prose:
        return Grid(line, lower[:1], upper=upper[0])
    dice = [column for column, heading in headings.items() if find_dice(heading)]
    rolls = [column for column in sorted({*dice, *headed(_ROLL)}) if numbered(column)]
    if rolls and (rolls[0] == first or not among_prose or rolls[0] in dice):
        # Where each terrain has a column of totals, some start with dashes.
        late = [c for c in dice if all(is_blank(row.cells.get(c, "")) for row in below)]
        return Grid(line, sorted({*rolls, *late}))
    if len(line.cells) < 2:
        return None
    # In a note, a weight is more often that of a thing to carry.
    if (weights := headed(_WEIGHT)) and (not among_prose or headed(_ROLLED_FOR)):
        return Grid(line, [], weights=weights[:1])
    if among_prose:
        return None
    return Grid(line, [first]) if first in headed(_NUMBERING) and numbered(first) else None


def _continues(grid: Grid, following: Line) -> bool:
    """Whether a repeated header only starts a new page, and the totals go on."""
    if not grid.rolls or not grid.body:
        return False
    before, after = (
        read_key(line.cells.get(grid.rolls[0], "")) for line in (grid.body[-1], following)
    )
    return bool(before and after) and (after[0].low or 0) > (before[-1].high or 0) > 0


def _take_titles(grid: Grid) -> list[Line]:
    """Remove from the end of one table the lines that introduce the next."""
    titles = []
    while grid.body and len(grid.body[-1].cells) == 1 and not read_key(grid.body[-1].first):
        titles.append(grid.body.pop())
    return titles[::-1]


def is_numbering(heading: str) -> bool:
    """Whether a heading is blank, or only says that numbers are under it."""
    return not heading or bool(_NUMBERING.fullmatch(plain_heading(heading)))


def plain_heading(heading: str) -> str:
    """In lower case, with single spaces and no emphasis or colon."""
    return " ".join(heading.lower().replace("_", " ").strip("*:").split())
