"""Sorting a grid's columns into results, details of a result, and secrets."""

import re
from collections.abc import Container
from dataclasses import dataclass

from hexmarch.imports.secret_text import REFEREES, SECRET_LABEL, SECRET_WORD, as_secret, mark_asides
from hexmarch.imports.tables.dice_cells import is_blank
from hexmarch.imports.tables.grids.headers import plain_heading
from hexmarch.imports.tables.usage.weather import effect_named
from hexmarch.imports.text import YES

_NOTES = re.compile(
    r"(?:(?:\w+ )?(?:note|remark|comment)|page|pg?|source|ref|reference|book|id)s?"
    r"\.?(?: ?#| no\.?)?"
)
_TRUTH = re.compile(rf"(?:the )?(?:truth|twist|{REFEREES})s?|.*\breally\b.*")
_FLAG = re.compile(rf"{SECRET_LABEL}\??", re.IGNORECASE)
_DETAIL = re.compile(
    r"(?:#|no\.?|number)(?: appearing)?|qty|quantity|count|amount|hd|xp|cr|distance|reaction"
    r"|activity|effects?"
)


def is_notes(heading: str) -> bool:
    """Whether a heading is one such as `Notes`, `Remarks` or `Page`."""
    return bool(_NOTES.fullmatch(plain_heading(heading)))


def is_secret(heading: str) -> bool:
    """Whether a column with this heading is for the referee alone. Notes columns are too."""
    plain = plain_heading(heading)
    return bool(SECRET_WORD.search(plain) or _TRUTH.fullmatch(plain)) or is_notes(plain)


@dataclass(slots=True)
class ResultColumns:
    """A grid's columns other than its totals or weights, identified by column number."""

    headings: dict[int, str]
    secret: set[int]
    results: dict[int, str]
    """The headings of the columns that could each be a table's result. Never empty."""

    def beside(self, lead: int) -> set[int]:
        """The result column `lead`, and the columns of details that go with it."""
        others = self.headings.keys() - self.results.keys()
        if len({self.headings[column] for column in others}) < len(others):
            # Repeated headings, as in `Winter | Effect | Spring | Effect`, go with one result.
            end = min((column for column in self.results if column > lead), default=max(others) + 1)
            others = {column for column in others if lead < column < end}
        return {lead, *others}

    def joined(self, cells: dict[int, str], lead: int) -> str:
        """Join a row's cells into one text, the `lead` column first, with secrets marked."""
        parts = [mark_asides(cells[lead])] if lead in cells else []
        for column, cell in cells.items():
            if column == lead or is_blank(cell):
                continue
            label = f"{self.headings[column]}: " if self.headings[column] else ""
            if column in self.secret:
                parts.append(as_secret(label + cell))
            else:
                parts.append(f"{'; ' if parts else ''}{label}{mark_asides(cell)}")
        flags = (column for column in cells.keys() & self.secret if cells[column].lower() in YES)
        is_hidden = any(_FLAG.fullmatch(self.headings[column]) for column in flags)
        return as_secret("".join(parts)) if is_hidden else "".join(parts)


def result_columns(
    headings: dict[int, str], keeps_details: bool, no_effects: Container[int] = ()
) -> ResultColumns:
    """Sort the columns by heading. With `keeps_details`, even `Number` may be a result."""
    # If every column is secret, they are all treated as public results.
    public = {c: heading for c, heading in headings.items() if not is_secret(heading)} or headings
    results = {
        column: heading
        for column, heading in public.items()
        if (column in no_effects or not effect_named(heading))
        and (keeps_details or not _DETAIL.fullmatch(plain_heading(heading)))
    }
    return ResultColumns(headings, headings.keys() - public.keys(), results or public)
