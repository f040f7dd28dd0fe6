"""Finding the header of a table, and the role of each of its columns."""

import re
from dataclasses import dataclass

from hexmarch.imports.maps.keys.ids import column_number, looks_like_id
from hexmarch.imports.maps.keys.roles import SHOWN_TO_PLAYERS, normalized, pixel_names, role_of
from hexmarch.imports.sheets import Line, Sheet

# Roles that several columns may share. `hidden_feature` is for headings like `Feature (hidden)`.
_REPEATABLE = ("notes", "visible", "hidden", "hidden_feature")
_POSITION = re.compile(r"([1-9]\d{0,3})|([a-z]{1,2})", re.ASCII)
SEARCHED_LINES = 200
"""How many lines of a sheet are searched for its header."""
_REPEATS = 20


@dataclass(frozen=True, slots=True)
class Columns:
    """A hex key's column numbers, from 0, for each role; and its header row, if it has one."""

    by_role: dict[str, list[int]]
    header: Line | None

    def cell(self, line: Line, role: str) -> str:
        """The line's cell in the first column with this role, or ""."""
        return line.cells.get(self.by_role[role][0], "") if role in self.by_role else ""

    def heading(self, column: int) -> str:
        return (self.header and self.header.cells.get(column)) or f"Column {column + 1}"

    @property
    def locate_hexes(self) -> bool:
        """Whether the columns say which hex a row is about: by an id, or by both coordinates."""
        return "hex" in self.by_role or self.by_role.keys() >= {"x", "y"}

    @property
    def id_column(self) -> int:
        return (self.by_role.get("hex") or self.by_role["x"])[0]

    @property
    def unread(self) -> list[str]:
        """The headings of the columns that have no role."""
        read = {column for columns in self.by_role.values() for column in columns}
        cells = self.header.cells if self.header else {}
        return [heading for column, heading in cells.items() if column not in read]


def find_columns(sheet: Sheet, wanted: list[tuple[str, str]]) -> Columns | None:
    """Assign roles by the header and the `columns` option. None if no column locates hexes."""
    named = {place for _, place in wanted if not place.isdigit()}
    gives_hex = any(role in ("hex", "x") for role, _ in wanted)

    def score(line: Line) -> tuple[int, int]:
        # A title such as "Hex key" passes for a header, until a fuller row is found below it.
        columns = Columns(_by_heading(line), line)
        matched = sum(normalized(cell) in named for cell in line.cells.values()) if named else 0
        # A row of data may hold one heading word by chance, as in "0101, Key".
        by_chance = len(columns.by_role) < 2 and any(map(looks_like_id, line.cells.values()))
        if by_chance or not (columns.locate_hexes or matched or "terrain" in columns.by_role):
            return 0, 0
        return len(columns.by_role) + 2 * (matched + columns.locate_hexes), len(line.cells)

    header = max(sheet.lines[:SEARCHED_LINES], key=score, default=None)
    if header and not score(header)[0]:
        header = None
    given: dict[str, list[int]] = {}
    for role, place in wanted:
        if (column := _column_at(place, header)) is None:
            return None
        given.setdefault(role, []).append(column)
    taken = {column for columns in given.values() for column in columns}
    found = {
        role: free
        for role, columns in (_by_heading(header) if header else {}).items()
        # A secret column stays secret even if the `columns` option gives it another role.
        if (free := [c for c in columns if c not in taken or role == "hidden_feature"])
        and not (role == "hex" and gives_hex)
    }
    for role in SHOWN_TO_PLAYERS:
        if role in given and given[role][0] in found.get("hidden_feature", ()):
            del given[role]
    columns = Columns(found | given, header)
    return columns if columns.locate_hexes else None


def _by_heading(line: Line) -> dict[str, list[int]]:
    pixels = pixel_names(line.cells.values())
    cells = ((column, cell) for column, cell in line.cells.items() if cell not in pixels)
    found = ((*said, column) for column, cell in cells if (said := role_of(cell))[0])
    by_role: dict[str, list[int]] = {}
    for role, _, column in sorted(found):
        if len(by_role.get(role, ())) < (_REPEATS if role in _REPEATABLE else 1):
            by_role.setdefault(role, []).append(column)
    return by_role


def _column_at(place: str, header: Line | None) -> int | None:
    for column, cell in header.cells.items() if header and not place.isdigit() else ():
        if normalized(cell) == place:
            return column
    if position := _POSITION.fullmatch(place):
        return (int(position[1]) if position[1] else column_number(position[2])) - 1
    return None
