"""What a caller may say about a file of tables."""

from typing import Annotated, Literal

from hexmarch.dice.notation import DiceText
from hexmarch.fields import Input, Name, spelled

TableFormat = Literal["foundry", "markdown", "csv", "xlsx", "hexmarch"]
_ALIASES = {
    "foundryvtt": "foundry",
    "rolltable": "foundry",
    "md": "markdown",
    "obsidian": "markdown",
    "tsv": "csv",
    "excel": "xlsx",
}
_Results = Literal["auto", "split", "join"]


class TableOptions(Input):
    """How to read a file of tables. Everything may be left out."""

    format: Annotated[TableFormat, spelled("format", TableFormat, _ALIASES)] | None = None
    """Recognised when left out. `csv` covers tabs and semicolons too."""
    results: Annotated[_Results, spelled("way to read results", _Results)] = "auto"
    """What several result columns are: `split` makes a table of each, and `join` one result."""
    name: Name | None = None
    """For a table that the file does not name."""
    dice: DiceText | None = None
    """For a table of numbered rows whose dice the file does not give."""
    sheet: Name | None = None
    """One sheet of a workbook, by name or number from 1. By default all that are visible."""
