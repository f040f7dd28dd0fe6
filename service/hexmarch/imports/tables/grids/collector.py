"""The tables of one file, each with a name of its own so that they can roll on one another."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from hexmarch import limits
from hexmarch.atlas.tables import Table
from hexmarch.errors import Invalid
from hexmarch.fields import snake
from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.grids.finishing import finish
from hexmarch.imports.tables.options import TableOptions
from hexmarch.imports.tables.parsed import BadTable, ParsedTable, table_name
from hexmarch.imports.tables.usage.headings import HeadingReader


class TableCollector:
    """What every reader is handed: the caller's options, and somewhere to put each table."""

    def __init__(
        self, options: TableOptions, headings: HeadingReader, report: ImportReport
    ) -> None:
        self.options = options
        self.headings = headings
        self.report = report
        self.parsed: list[ParsedTable] = []
        self.faults: list[str] = []
        self._names: Counter[str] = Counter()
        self._rows = 0
        self._text = 0

    def unique_name(self, written: str, where: Place) -> str:
        """A name for the next table, numbered if another has it. One too many is refused."""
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
        """Keep a table. The file is refused once its tables are too large in all."""
        self._rows += len(table.rows)
        self._text += sum(len(row.text) for row in table.rows)
        if self._rows > limits.FILE_ROWS or self._text > limits.FILE_TEXT:
            raise Invalid(
                f"{table.where}: a file's tables have at most {limits.FILE_ROWS:,} rows "
                f"and {limits.FILE_TEXT:,} characters in all."
            )
        self.parsed.append(table)

    @contextmanager
    def skipping_if_bad(self) -> Iterator[None]:
        """A slip in one table costs that table, with a warning, and not the file."""
        try:
            yield
        except BadTable as fault:
            self.faults.append(fault.detail)
            self.report.warn("tables_skipped", f"{fault.cause} The table was skipped.", fault.where)

    def finished(self) -> tuple[list[Table], list[ParsedTable]]:
        """The tables that can be rolled, and what each was built from, in the same order."""
        tables, sources = [], []
        for table in self.parsed:
            with self.skipping_if_bad():
                tables.append(finish(table, self.options.bare_dice == "roll", self.report))
                sources.append(table)
        return tables, sources
