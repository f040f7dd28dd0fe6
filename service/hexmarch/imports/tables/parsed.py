"""Tables as a file gives them, before they are checked."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.imports.places import Place
from hexmarch.imports.secret_text import split_secrets
from hexmarch.imports.tables.keys import Span
from hexmarch.imports.text import one_line

# Room is left for a number that tells two names apart.
_NAME_LENGTH = limits.NAME_LENGTH - 10


class BadTable(Invalid):
    """A fault in one table, which the rest of the file can do without."""

    def __init__(self, where: Place, cause: str) -> None:
        super().__init__(f"{where}: {cause}")
        self.where = where
        self.cause = cause


def table_name(written: str) -> str:
    """A name that can stand between `[[` and `]]`."""
    name = one_line(split_secrets(written)[0])
    return name.replace("[", "(").replace("]", ")")[:_NAME_LENGTH].strip()


class ParsedRow(NamedTuple):
    """A row whose range may still be open at either end."""

    span: Span
    text: str
    """With its secrets marked."""
    where: Place


@dataclass(slots=True)
class ParsedTable:
    """One table, with the headings that will say when it is used."""

    name: str
    where: Place
    dice: str | None = None
    rows: list[ParsedRow] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    """The headings over it, from the outermost in."""
    column: str = ""
    """The heading of its results."""
    alternative: bool = False
    """It is one of several under a single header."""

    def add(self, span: Span, text: str, where: Place) -> None:
        """Refuses one row too many."""
        if len(self.rows) == limits.TABLE_ROWS:
            raise Invalid(f"{where}: a table has at most {limits.TABLE_ROWS:,} rows.")
        self.rows.append(ParsedRow(span, text, where))

    def add_weighted(self, weight: int, text: str, where: Place) -> None:
        """A row that takes the next `weight` faces of one die."""
        last = (self.rows[-1].span.high or 0) if self.rows else 0
        if weight > 0:
            self.add(Span(last + 1, last + weight), text, where)
            self.dice = f"1d{last + weight}"
