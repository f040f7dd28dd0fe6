"""Migrations, and the settings that durability rests on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

from hexmarch.store.db import migrations
from hexmarch.store.db.engine import SetupError, connect
from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.faults import at_once, connected, file_of
from tests.support.parties import Expedition

# SQLite alters a table by copying it and dropping the old one.
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", {last!r}

def upgrade():
    with op.batch_alter_table("session", recreate={recreate!r}) as session:
        session.add_column(sa.Column("motto", sa.Text))
    {then}
"""


@pytest.fixture
def url(tmp_path):
    return new_database(tmp_path)


@pytest.fixture
def next_version(tmp_path, monkeypatch, url):
    def install(then=""):
        folder = shutil.copytree(migrations.MIGRATIONS, tmp_path / "migrations")
        recreate = "always" if url.startswith("sqlite") else "auto"
        script = NEXT_MIGRATION.format(last=migrations.REVISIONS[-1], recreate=recreate, then=then)
        (folder / "versions/9999_motto.py").write_text(script)
        monkeypatch.setattr(migrations, "MIGRATIONS", folder)
        monkeypatch.setattr(migrations, "REVISIONS", [*migrations.REVISIONS, "9999"])

    return install


def rows(url, query):
    with connected(url) as database:
        return database.execute(query).fetchall()


def test_the_migrations_make_the_tables_that_the_code_declares(url):
    migrations.migrate(url)
    engine = connect(url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    engine.dispose()


def test_many_can_migrate_an_empty_database_at_once(url):
    at_once(8, lambda _: migrations.migrate(url))
    assert rows(url, "SELECT * FROM alembic_version") == [(migrations.REVISIONS[-1],)]


def test_an_upgrade_keeps_every_session_whole(tmp_path, url, next_version):
    with in_process(tmp_path, database_url=url) as api:
        party = Expedition(api)
        party.move()
        log = party.get("/events")
    next_version()
    with in_process(tmp_path, database_url=url) as party.api:
        assert party.get("/events") == log
        assert party.do("undo")["referee"]["session"]["position"] == "0505"
    assert rows(url, "SELECT motto FROM session") == [(None,)]


def test_an_upgrade_that_fails_changes_nothing(url, next_version):
    migrations.migrate(url)
    last = migrations.REVISIONS[-1]
    next_version(then="raise OSError('the power failed')")
    with pytest.raises(OSError, match="the power failed"):
        migrations.migrate(url)
    assert rows(url, "SELECT * FROM alembic_version") == [(last,)]
    with connected(url) as database:
        assert "motto" not in [
            it[0] for it in database.execute("SELECT * FROM session").description
        ]


@pytest.mark.sqlite
def test_a_file_is_backed_up_before_an_upgrade_and_at_no_other_start(tmp_path, url, next_version):
    last = migrations.REVISIONS[-1]
    migrations.migrate(url)
    next_version()
    migrations.migrate(url)
    migrations.migrate(url)
    (backup,) = tmp_path.glob("*.bak")
    assert rows(f"sqlite:///{backup}", "SELECT * FROM alembic_version") == [(last,)]


@pytest.mark.sqlite
@pytest.mark.parametrize("when", ["copying", "upgrading", "naming"])
def test_upgrades_that_are_killed_end_with_one_whole_backup(tmp_path, url, next_version, when):
    last = migrations.REVISIONS[-1]
    migrations.migrate(url)
    next_version()
    step = {"copying": "os.fsync", "upgrading": "m._upgrade", "naming": "m._keep_backup"}[when]
    killed = f"""
import os, pathlib, hexmarch.store.db.migrations as m
m.MIGRATIONS, m.REVISIONS = pathlib.Path({str(migrations.MIGRATIONS)!r}), {migrations.REVISIONS}
{step} = lambda _: os._exit(9)
m.migrate({url!r})
"""
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
        assert not list(tmp_path.glob("*.bak"))
    migrations.migrate(url)
    (backup,) = tmp_path.glob("hexmarch.db.*")
    assert backup.suffix == ".bak"
    assert rows(f"sqlite:///{backup}", "SELECT * FROM alembic_version") == [(last,)]


def test_a_newer_database_is_refused_untouched(url):
    migrations.migrate(url)
    with connected(url) as database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    files = list(Path(file_of(url)).parent.iterdir()) if url.startswith("sqlite") else []
    before = [file.read_bytes() for file in files]
    with pytest.raises(SetupError, match="newer version"):
        migrations.migrate(url)
    assert [file.read_bytes() for file in files] == before
    assert rows(url, "SELECT * FROM alembic_version") == [("9999",)]


def test_a_commit_waits_for_the_disk(url):
    migrations.migrate(url)
    engine = connect(url)
    promised = (
        {"PRAGMA synchronous": 2, "PRAGMA journal_mode": "wal", "PRAGMA foreign_keys": 1}
        if url.startswith("sqlite")
        else {"SHOW synchronous_commit": "on"}
    )
    with engine.connect() as connection:
        assert {ask: connection.exec_driver_sql(ask).scalar() for ask in promised} == promised
    engine.dispose()


@pytest.mark.sqlite
@pytest.mark.skipif(os.name != "posix", reason="reads POSIX permissions")
def test_a_new_file_is_made_with_its_folder_for_its_owner_alone(tmp_path):
    file = tmp_path / "new 100%/campaign.db"
    migrations.migrate(f"sqlite:///{file}")
    assert file.stat().st_mode & 0o077 == 0


def test_another_process_can_do_the_migrating_and_its_errors_come_back(url):
    with connected(url) as database:
        database.execute("CREATE TABLE session (id TEXT)")
    with pytest.raises(DBAPIError, match="already exists"):
        migrations.migrate(url, in_subprocess=True)
    with connected(url) as database:
        database.execute("DROP TABLE session")
    migrations.migrate(url, in_subprocess=True)
    assert rows(url, "SELECT * FROM alembic_version") == [(migrations.REVISIONS[-1],)]
