"""Runs migrations on the server's connection or, for the `alembic` command, on the set database."""

from alembic import context
from sqlmodel import SQLModel

import hexmarch.store.db.schema  # noqa: F401
from hexmarch.settings import Settings
from hexmarch.store.db.engine import connect


def run(connection):
    context.configure(
        connection=connection, target_metadata=SQLModel.metadata, render_as_batch=True
    )
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with connect(Settings().database_url, lock_seconds=120).begin() as own:
        if own.dialect.name == "sqlite":
            own.exec_driver_sql("PRAGMA foreign_keys=OFF")
        run(own)
