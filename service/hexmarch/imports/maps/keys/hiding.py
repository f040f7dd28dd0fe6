"""Finding the rows and names of a hex key that are hidden from the players."""

import re
from collections.abc import Iterator

from hexmarch.imports.maps.keys.columns import Columns
from hexmarch.imports.maps.keys.ids import looks_like_id
from hexmarch.imports.report import ImportReport
from hexmarch.imports.secret_text import SECRET_LABEL, is_secret_title
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.text import NO, YES, quoted

_HIDES = YES | {"hidden", "secret", "private", "gm", "dm", "gm only", "dm only", "referee"}
_SHOWS = NO | {"visible", "public", "players", "all"}
_DASH = r"(?: [-\u2013]{1,2} | ?\u2014 ?)"
SECRET_MARK = re.compile(
    rf"[(\[]{SECRET_LABEL}[^()\[\]]{{0,30}}+[)\]]"
    rf"|^{SECRET_LABEL}(?::|{_DASH})|(?:{_DASH}|[,;:/] ?){SECRET_LABEL}\.?$",
    re.IGNORECASE,
)
"""The label in `Tomb (hidden)`, `Secret: Tomb` or `Tomb - hidden`. It is not part of the name."""
# Matches "Secret door" and "Tomb, hidden by ivy", but not the proper name "Hidden Vale".
_DESCRIBED = re.compile(rf"(?i:(?:^(?:an? )?|{_DASH}|[,;:] )(?:hidden|secret|concealed)) [a-z]")
_STATUS = re.compile(
    rf"(?:^|[,;/#] ?)(?:{SECRET_LABEL}|not (?:yet )?(?:known|visible|discovered|revealed|found))"
    r" ?(?:$|[,;/(])|^(?:hidden|secret) \w++$",
    re.IGNORECASE,
)
# The level given to a title with no `#`: deeper than any Markdown heading.
_PLAIN_LEVEL = 7
_TITLE_WORDS = 8


def says_secret(name: str) -> bool:
    """Whether a name marks itself as hidden, as `Tomb (hidden)` and `Secret door` do."""
    return bool(SECRET_MARK.search(name) or _DESCRIBED.search(name))


def is_flag(cell: str) -> bool:
    """Whether a cell only says that something is hidden, or that it is not."""
    return cell.lower() in _HIDES or cell.lower() in _SHOWS


def flag_hides(cell: str, role: str) -> bool:
    """Whether a cell with the role `hidden` or `visible` hides its hex's name and features."""
    return cell.lower() in _HIDES if role == "hidden" else cell.lower() not in YES


def says_hidden(cell: str) -> bool:
    """Whether a cell such as a status or a list of tags says "hidden"."""
    return len(cell) < 40 and bool(_STATUS.search(cell))


def under_secret_titles(sheet: Sheet, main: Columns, report: ImportReport) -> Iterator[int]:
    """Yield the number of each line in a section with a title such as "Secret places"."""
    top, left = (main.header.number, min(main.header.cells)) if main.header else (0, 0)
    secret: dict[int, bool] = {}

    def add(title: str, level: int, line: Line) -> None:
        if is_secret_title(title):
            secret[level] = True
            message = f"what is under {quoted(title)} is hidden. If it is no secret, retitle it."
            report.warn("secrets_assumed", message, sheet.where(line))

    for line in sheet.lines[:1]:
        add(sheet.name or "", 0, line)
    after_row = False
    for line in sheet.lines:
        is_lone = len(line.cells) == 1 and min(line.cells) <= left
        # Above the header, two cells may be one title that was split at a comma.
        may_be_title = is_lone or (line.number < top and len(line.cells) < 3)
        if not may_be_title or any(map(looks_like_id, line.cells.values())):
            after_row = True
            yield from [line.number] if secret else []
            continue
        title = ", ".join(line.cells.values())
        level = min(len(title) - len(title.lstrip("#")) or _PLAIN_LEVEL, _PLAIN_LEVEL)
        if after_row or level < _PLAIN_LEVEL:
            secret = {outer: True for outer in secret if outer < level}
        after_row = False
        # A long line above the header is an introduction, which may mention secrets harmlessly.
        if line.number > top or level < _PLAIN_LEVEL or len(title.split()) <= _TITLE_WORDS:
            add(title, level, line)


def hidden_rows(sheet: Sheet, columns: Columns, report: ImportReport) -> Iterator[int]:
    """The numbers of the lines that one of their cells marks as hidden."""
    flags = {}
    for column in *columns.by_role.get("hidden", ()), *columns.by_role.get("hidden_feature", ()):
        cells = [line.cells[column].lower() for line in sheet.lines if column in line.cells]
        flags[column] = 2 * sum(c in _HIDES for c in cells) >= sum(c not in _SHOWS for c in cells)
    named = {*flags, *map(columns.of, ("name", "settlement", "feature", "region"))}

    def is_hidden(line: Line) -> bool:
        visible = columns.by_role.get("visible", ())
        if any(line.cells.get(column, "").lower() not in YES for column in visible):
            return True
        for column, cell in line.cells.items():
            # In a yes/no column, any answer but no hides the row. In a prose column, only yes does.
            if column in flags and cell.lower() not in _SHOWS:
                if flags[column] or cell.lower() in _HIDES:
                    return True
            # A cell such as "hidden" hides its row in any other column too: Status, Type, Tags.
            elif column not in named and says_hidden(cell):
                message = f"{quoted(cell)} was taken to hide the row."
                report.warn("secrets_assumed", message, sheet.where(line, column))
                return True
        return False

    return (line.number for line in sheet.lines if is_hidden(line))
