"""Statements that are run for every command, compiled once for each database."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, Table, bindparam, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Values = dict[str, Any]
_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """Runs on the driver's own cursor: SQLAlchemy's result handling costs more than the query."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._sql: dict[str, str] = {}

    def __call__(self, connection: Connection, values: Values | list[Values]) -> Sequence[Any]:
        """The rows that a query finds; or, given a list, write once for each of its values."""
        try:
            cursor = connection.connection.cursor()
            if isinstance(values, list):
                cursor.executemany(self._text(connection.dialect), values)
                return ()
            cursor.execute(self._text(connection.dialect), values)
            return cursor.fetchall()
        except connection.dialect.loaded_dbapi.Error as error:
            raise DBAPIError(None, None, error) from None

    @contextmanager
    def one_by_one(self, connection: Connection, values: Values) -> Iterator[Iterator[Any]]:
        """The rows of a query, for a reader who may not want them all."""
        try:
            with closing(connection.connection.cursor()) as cursor:
                cursor.execute(self._text(connection.dialect), values)
                yield iter(cursor.fetchone, None)
        except connection.dialect.loaded_dbapi.Error as error:
            raise DBAPIError(None, None, error) from None

    def _text(self, dialect: Dialect) -> str:
        if dialect.name not in self._sql:
            by_name = _SQLITE if dialect.name == "sqlite" else dialect
            self._sql[dialect.name] = str(self._statement.compile(dialect=by_name))
        return self._sql[dialect.name]


def by_key(table: Table, *columns: str) -> list[Any]:
    """Conditions on these columns, or on the whole primary key, each bound by its own name."""
    keys = [table.c[name] for name in columns] or table.primary_key
    return [column == bindparam(column.name) for column in keys]


def upsert(table: Table, column: str = "value") -> Prepared:
    """Both databases take the same words, for which SQLAlchemy has no common construct."""
    names, keys = table.c.keys(), table.primary_key.columns.keys()
    return Prepared(
        text(
            f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
            f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {column} = excluded.{column}"
        )
    )
