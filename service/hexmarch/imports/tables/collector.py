"""The tables of one file, each with a name of its own so that they can roll on one another."""

from collections import Counter

from hexmarch import limits
from hexmarch.atlas.rolling import INLINE
from hexmarch.atlas.tables import Table
from hexmarch.errors import Invalid
from hexmarch.fields import snake
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.draft import TableDraft, finish
from hexmarch.imports.tables.keys import as_notation
from hexmarch.imports.tables.options import TableOptions
from hexmarch.imports.text import one_line, quoted

# Room is left for a number that tells two names apart.
_NAME_LENGTH = limits.NAME_LENGTH - 10


def table_name(written: str) -> str:
    """A name that can stand between `[[` and `]]`."""
    return one_line(written).replace("[", "(").replace("]", ")")[:_NAME_LENGTH].strip()


class TableCollector:
    def __init__(self, options: TableOptions, report: ImportReport) -> None:
        self.options = options
        self.report = report
        self.tables: list[Table] = []
        self._names: Counter[str] = Counter()
        self._rows = 0
        self._text = 0

    def claim(self, written: str, where: str) -> str:
        """A name for the next table, numbered if another has it."""
        if len(self._names) == limits.TABLES:
            raise Invalid(f"{where}: a file has at most {limits.TABLES} tables.")
        name = base = table_name(written) or table_name(self.options.name or "") or "Table"
        while snake(name) in self._names:
            self._names[snake(base)] += 1
            name = f"{base} {self._names[snake(base)]}"
        self._names[snake(name)] = 1
        return name

    def add(self, draft: TableDraft) -> None:
        table = finish(draft, self.report)
        self._rows += len(table.rows)
        self._text += sum(len(row.text) for row in table.rows)
        if self._rows > limits.FILE_ROWS or self._text > limits.FILE_TEXT:
            raise Invalid(
                f"{draft.where}: a file's tables have at most {limits.FILE_ROWS:,} rows "
                f"and {limits.FILE_TEXT:,} characters in all."
            )
        self.tables.append(table)

    def report_missing(self) -> None:
        """Warn of each `[[Name]]` that leads to no table here."""
        known = {snake(table.name) for table in self.tables}
        for table in self.tables:
            names = (name for row in table.rows for name in INLINE.findall(row.text))
            for name in dict.fromkeys(names):
                if snake(name) not in known and not as_notation(name):
                    self.report.warn(
                        "missing tables",
                        f"{table.name!r} rolls on {quoted(name)}, which is not in this file. "
                        "Until a table of that name is sent with it, the name is shown instead.",
                    )
