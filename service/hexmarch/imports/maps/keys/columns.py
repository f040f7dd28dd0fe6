"""Finding the role of each column of a hex key: hex id, terrain, name, notes and so on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from hexmarch.errors import Invalid, unknown
from hexmarch.imports.maps.keys.ids import column_number, looks_like_id
from hexmarch.imports.option_pairs import parse_pairs
from hexmarch.imports.secret_text import SECRET_WORD
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.terrain_words import words_of

# The normalized headings for each role. If a sheet has two for a role, the one listed first wins.
_HEADINGS = {
    "hex": "hex hexkey hexid hexnumber hexno hexnum hexnr hexcode hexref hexes hexagon "
    "hexcoordinates hexcoords coordinates coordinate coords coord key id ref",
    "x": "x xindex xcoord xcoordinate hexx col column q",
    "y": "y yindex ycoord ycoordinate hexy row r",
    "terrain": "terrain terraintype terrains primaryterrain mainterrain hexterrain biome "
    "landscape hextype environment type",
    "name": "name hexname placename locationname title label place location",
    "settlement": "settlement settlements settlementname town",
    "feature": "feature features landmark landmarks site poi pointofinterest pointsofinterest "
    "monument",
    "region": "region regionname area zone",
    "notes": "notes note description descriptions desc details contents text summary gmnotes "
    "dmnotes refereenotes overview",
    "hidden": "hidden secret secrets ishidden issecret gmonly dmonly visibility",
    "visible": "visible",
}
_PLAYERS = r"(?:players?|pcs?|party)"
_VISIBLE = re.compile(
    rf"(?:is)?{_PLAYERS}?(?:visible|public|known?|knows|revealed|discovered|found|seen|shown?)"
    rf"(?:(?:to|by)(?:the)?{_PLAYERS})?"
)
_ROLES = {
    heading: (role, rank)
    for role, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}
# Roles that several columns may share. `hidden_feature` is for headings like `Feature (hidden)`.
_REPEATABLE = ("notes", "visible", "hidden", "hidden_feature")
_SHOWN_TO_PLAYERS = ("name", "settlement", "feature")
_QUALIFIERS = re.compile(r"^\W*+(?:notable|key|main|major|obvious)[ _]|/.*", re.IGNORECASE)
_MAY_BE_QUALIFIED = ("terrain", "name", "settlement", "feature", "region", "notes")
_ASIDE = re.compile(r"\([^()]*+\)")
_POSITION = re.compile(r"([1-9]\d{0,3})|([a-z]{1,2})", re.ASCII)
SEARCHED_LINES = 200
"""How many lines of a sheet are searched for its header."""
_REPEATS = 20


@dataclass(frozen=True, slots=True)
class Columns:
    """A hex key's column numbers, from 0, for each role; and its header row, if it has one."""

    by_role: dict[str, list[int]]
    header: Line | None

    def of(self, role: str) -> int | None:
        """The first column with this role, or None."""
        return self.by_role[role][0] if role in self.by_role else None

    def cell(self, line: Line, role: str) -> str:
        """The line's cell in the first column with this role, or ""."""
        return line.cells.get(self.by_role[role][0], "") if role in self.by_role else ""

    def cells(self, line: Line, role: str) -> list[str]:
        """The line's cells in all the columns with this role."""
        return [line.cells[column] for column in self.by_role.get(role, ()) if column in line.cells]

    def heading(self, role: str) -> str:
        """The normalized heading of the first column with this role, or ""."""
        return normalized(self.cell(self.header, role)) if self.header else ""

    @property
    def locate_hexes(self) -> bool:
        """Whether the columns say which hex a row is about: by an id, or by both coordinates."""
        return "hex" in self.by_role or self.by_role.keys() >= {"x", "y"}

    @property
    def unread(self) -> list[str]:
        """The headings of the columns that have no role."""
        read = {column for columns in self.by_role.values() for column in columns}
        cells = self.header.cells if self.header else {}
        return [heading for column, heading in cells.items() if column not in read]


def parse_columns_option(option: str | None) -> list[tuple[str, str]]:
    """Parse a `columns` option such as `hex=4,terrain=Biome` into (role, column) pairs."""
    wanted = []
    for name, place in parse_pairs([option or ""], "columns", "hex=4,terrain=5,name=6"):
        if _canonical(name) not in _ROLES:
            raise Invalid(unknown("column", name, _HEADINGS), "/columns")
        wanted.append((_ROLES[_canonical(name)][0], normalized(place) or place))
    return list(dict.fromkeys(wanted))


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
    for role in _SHOWN_TO_PLAYERS:
        if role in given and given[role][0] in found.get("hidden_feature", ()):
            del given[role]
    columns = Columns(found | given, header)
    return columns if columns.locate_hexes else None


def _by_heading(line: Line) -> dict[str, list[int]]:
    pixels = pixel_names(line.cells.values())
    cells = ((column, cell) for column, cell in line.cells.items() if cell not in pixels)
    found = ((*said, column) for column, cell in cells if (said := role_of(cell)))
    by_role: dict[str, list[int]] = {}
    for role, _, column in sorted(found):
        if len(by_role.get(role, ())) < (_REPEATS if role in _REPEATABLE else 1):
            by_role.setdefault(role, []).append(column)
    return by_role


def pixel_names(names: Iterable[str]) -> set[str]:
    """`x` and `y`, if a column and a row are given too. They then say where a hex is drawn."""
    given = {name.lower() for name in names}
    has_grid = any(given >= pair for pair in ({"col", "row"}, {"column", "row"}, {"q", "r"}))
    return set("xyXY") if has_grid else set()


def role_of(heading: str) -> tuple[str, int] | None:
    """The role that a heading names, and the heading's rank in `_HEADINGS` for that role."""
    plain = _ROLES.get(_canonical(heading))
    if not plain and (short := _ROLES.get(normalized(_QUALIFIERS.sub("", heading[:100])))):
        # "Name / Region" and "Notable feature" rank after every plain heading.
        plain = (short[0], len(_ROLES)) if short[0] in _MAY_BE_QUALIFIED else None
    heading = heading[:100].replace("_", " ")
    if not SECRET_WORD.search(heading) or (plain and plain[0] not in _SHOWN_TO_PLAYERS):
        return plain
    role, _ = _ROLES.get(normalized(SECRET_WORD.sub("", heading))) or plain or ("", 0)
    if role in _SHOWN_TO_PLAYERS:
        return "hidden_feature", 0
    # A long cell that happens to hold a word like "secret" is prose, and not a heading.
    return ("hidden", 0) if len(heading.split()) < 4 else None


def _column_at(place: str, header: Line | None) -> int | None:
    for column, cell in header.cells.items() if header and not place.isdigit() else ():
        if normalized(cell) == place:
            return column
    if position := _POSITION.fullmatch(place):
        return (int(position[1]) if position[1] else column_number(position[2])) - 1
    return None


def _canonical(heading: str) -> str:
    """A heading in the form that `_HEADINGS` lists."""
    return "visible" if _VISIBLE.fullmatch(words := normalized(heading)) else words


def normalized(heading: str) -> str:
    """A heading in lower case, without spaces, punctuation or anything in brackets."""
    return "".join(words_of(_ASIDE.sub("", heading[:100])))
