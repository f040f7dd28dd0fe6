"""Positions in an imported file, for warnings and errors to point at."""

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
        """The place as a text editor or a spreadsheet would name it: `Line 7`, `Cell B7`."""
        if self.item:
            return self.item
        if self.sheet is None:
            return f"Line {self.line}" + (f", column {self.column}" if self.column else "")
        cell = f"Cell {_letters(self.column)}" if self.column else "Row "
        return f"{cell}{self.line} of {self.sheet!r}"


def _letters(column: int) -> str:
    """A spreadsheet's letters for a column number: 1 is A, and 27 is AA."""
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
