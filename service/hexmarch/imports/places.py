"""Where in a file something is."""

from dataclasses import dataclass

from hexmarch.fields import Output


@dataclass(slots=True)
class Place(Output):
    """A place in an imported file."""

    line: int | None = None
    """A line of text or a row of a sheet, from 1."""
    column: int | None = None
    """A cell of that line, from 1."""
    sheet: str | None = None
    item: str | None = None
    """Where there are no lines, what to look for, such as `Result 2 of 'Woods'`."""

    def __str__(self) -> str:
        """As the program that made the file shows it."""
        if self.item:
            return self.item
        if self.sheet is None:
            return f"Line {self.line}" + (f", column {self.column}" if self.column else "")
        cell = f"Cell {_letters(self.column)}" if self.column else "Row "
        return f"{cell}{self.line} of {self.sheet!r}"


def _letters(column: int) -> str:
    """Column 1 is A, and 27 is AA."""
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
