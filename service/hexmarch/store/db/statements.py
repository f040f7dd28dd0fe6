"""Statements that are run for every command, compiled once for each database."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, Table, bindparam, text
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
        dialect = connection.dialect
        if dialect.name not in self._sql:
            by_name = _SQLITE if dialect.name == "sqlite" else dialect
            self._sql[dialect.name] = str(self._statement.compile(dialect=by_name))
        try:
            cursor = connection.connection.cursor()
            if isinstance(values, list):
                cursor.executemany(self._sql[dialect.name], values)
                return ()
            cursor.execute(self._sql[dialect.name], values)
            return cursor.fetchall()
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError(None, None, error) from None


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
