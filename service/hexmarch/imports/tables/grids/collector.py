"""Collecting one file's tables, each with a unique name so that they can roll on one another."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from hexmarch import limits
from hexmarch.atlas.tables import Table
from hexmarch.errors import Invalid
from hexmarch.fields import snake
from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.grids.building import build_table
from hexmarch.imports.tables.options import TableOptions
from hexmarch.imports.tables.parsed import BadTable, ParsedTable, lead_of, table_name
from hexmarch.imports.tables.usage.headings import HeadingReader


class TableCollector:
    """Collects the tables that a reader finds. It also carries the options and the report."""

    def __init__(
        self, options: TableOptions, headings: HeadingReader, report: ImportReport
    ) -> None:
        self.options = options
        self.headings = headings
        self.report = report
        self.parsed: list[ParsedTable] = []
        self.faults: list[str] = []
        self._names: Counter[str] = Counter()
        self._results: set[str] = set()
        self._rows = 0
        self._text = 0

    def unique_name(self, written: str, where: Place) -> str:
        """Name the next table, with a number if the name is taken. Refuses too many tables."""
        if len(self._names) == limits.TABLES:
            raise Invalid(f"{where}: a file has at most {limits.TABLES} tables.")
        base = table_name(written) or table_name(self.options.name or "") or "Table"
        name = base = table_name(f"{self.options.note}#{base}") if self.options.note else base
        while snake(name) in self._names:
            self._names[snake(base)] += 1
            name = f"{base} {self._names[snake(base)]}"
        self._names[snake(name)] = 1
        return name

    def add(self, table: ParsedTable) -> None:
        """Add a table. Refuses the file once its tables have too many rows or too much text."""
        self._rows += len(table.rows)
        self._text += sum(len(row.text) for row in table.rows)
        if self._rows > limits.FILE_ROWS or self._text > limits.FILE_TEXT:
            raise Invalid(
                f"{table.where}: a file's tables have at most {limits.FILE_ROWS:,} rows "
                f"and {limits.FILE_TEXT:,} characters in all."
            )
        self.parsed.append(table)
        self._results.update(lead_of(row.text).lower().removesuffix("s") for row in table.rows)

    def has_result(self, words: str) -> bool:
        """Whether a row of any table so far says just this, or its plural."""
        return bool(words) and words.lower().removesuffix("s") in self._results

    @contextmanager
    def skipping_if_bad(self) -> Iterator[None]:
        """Turn a BadTable into a warning, so that the rest of the file is still read."""
        try:
            yield
        except BadTable as fault:
            self.faults.append(fault.detail)
            self.report.warn("tables_skipped", f"{fault.cause} The table was skipped.", fault.where)

    def build_tables(self) -> tuple[list[Table], list[ParsedTable]]:
        """Build the sound tables. Returns them and their parsed sources, in the same order."""
        tables, sources = [], []
        for table in self.parsed:
            with self.skipping_if_bad():
                tables.append(build_table(table, self.options.bare_dice == "roll", self.report))
                sources.append(table)
        return tables, sources
