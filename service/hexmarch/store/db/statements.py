"""Statements that are run for every command, compiled once for each database."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from operator import itemgetter
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, Table, bindparam, text
from sqlalchemy.exc import DBAPIError

Values = dict[str, Any]
_Compiled = tuple[str, Callable[[Values], Any]]
"""SQL, and what turns values into its parameters."""


class Prepared:
    """Runs on the driver's own cursor: SQLAlchemy's result handling costs more than the query."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, _Compiled] = {}

    def __call__(self, connection: Connection, values: Values | list[Values]) -> Sequence[Any]:
        """The rows that a query finds; or, given a list, write once for each of its values."""
        dialect = connection.dialect
        sql, parameters = self._compiled.get(dialect.name) or self._compile(dialect)
        try:
            cursor = connection.connection.cursor()
            if isinstance(values, list):
                cursor.executemany(sql, list(map(parameters, values)))
                return ()
            cursor.execute(sql, parameters(values))
            return cursor.fetchall()
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError(None, None, error) from None

    @contextmanager
    def one_by_one(self, connection: Connection, values: Values) -> Iterator[Iterator[Any]]:
        """Yield an iterator over a query's rows, for a caller that may stop early."""
        dialect = connection.dialect
        sql, parameters = self._compiled.get(dialect.name) or self._compile(dialect)
        try:
            with closing(connection.connection.cursor()) as cursor:
                cursor.execute(sql, parameters(values))
                yield iter(cursor.fetchone, None)
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError(None, None, error) from None

    def _compile(self, dialect: Dialect) -> _Compiled:
        compiled = self._statement.compile(dialect=dialect)
        # SQLite binds by position, which takes half as long as by name.
        names = getattr(compiled, "positiontup", None)
        self._compiled[dialect.name] = str(compiled), dict if names is None else _in_order(names)
        return self._compiled[dialect.name]


def _in_order(names: list[str]) -> Callable[[Values], Any]:
    return itemgetter(*names) if len(names) > 1 else lambda values: [values[it] for it in names]


def by_key(table: Table, *columns: str) -> list[Any]:
    """Conditions on these columns, or on the whole primary key, each bound by its own name."""
    keys = [table.c[name] for name in columns] or table.primary_key
    return [column == bindparam(column.name) for column in keys]


def upsert(table: Table, column: str = "value") -> Prepared:
    """Insert or update, in SQL that both databases take. SQLAlchemy has no portable upsert."""
    names, keys = table.c.keys(), table.primary_key.columns.keys()
    return Prepared(
        text(
            f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
            f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {column} = excluded.{column}"
        )
    )
