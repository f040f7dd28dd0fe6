"""What the `hexmarch` command does with a server and its database.

Each function raises `SystemExit`, with the cause in plain words, if it fails.
"""

import asyncio
import errno
import json
import os
import secrets
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from sqlite3 import Error as SQLiteError
from tempfile import TemporaryDirectory
from typing import Literal

import uvicorn
from pydantic import ValidationError
from sqlalchemy import make_url
from sqlalchemy.exc import DBAPIError

from hexmarch.errors import Invalid, Refusal, megabytes
from hexmarch.rules.rulebook import Rulebook
from hexmarch.settings import Settings, fault_in_settings
from hexmarch.store.archive.export import write_archive, write_campaign_archive
from hexmarch.store.archive.importing import (
    is_campaign_archive,
    rows_of_archive,
    rows_of_campaign_archive,
)
from hexmarch.store.db.backup import back_up, database_size, whole_file
from hexmarch.store.db.engine import SetupError, connect, sqlite_file
from hexmarch.store.db.migrations import migrate
from hexmarch.store.fairness import Lane
from hexmarch.store.sessions import registry
from hexmarch.store.sessions.access import make_token
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.tokens import put_token
from hexmarch.store.sessions.transaction import Transaction
from hexmarch.store.store import Store


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise SystemExit(fault_in_settings(error)) from None
    except DBAPIError as error:
        raise SystemExit(f"The database cannot be used: {error.orig}") from None
    except Invalid as error:
        raise SystemExit(": ".join(filter(None, error.faults[0]))) from None
    except (SetupError, Refusal, ValueError, OSError, SQLiteError) as error:
        raise SystemExit(str(error)) from None


def _ready(to_serve: bool = False) -> Settings:
    settings = Settings()
    Rulebook(settings.rulesets_dir)
    migrate(settings.database_url, in_subprocess=to_serve)
    return settings


def serve(host: str, port: int, workers: int, root_path: str) -> None:
    with _plain_errors():
        settings = _ready(to_serve=True)
    # A password may stand in the query as well as before the host.
    url = make_url(settings.database_url).set(query={})
    is_file = url.get_backend_name() == "sqlite"
    print(f"Database: {url.database if is_file else repr(url)}", flush=True)
    with ExitStack() as stack:
        if workers > 1:
            shared = stack.enter_context(TemporaryDirectory(prefix="hexmarch-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared
        uvicorn.run(
            "hexmarch.api.app:create_app",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            root_path=f"/{root_path.strip('/')}".rstrip("/"),
            # An access log would hold the player tokens that streams carry in their URLs.
            access_log=False,
            server_header=False,
            ws="none",
            http="hexmarch.api.http.connections:GuardedProtocol",
            timeout_graceful_shutdown=30,
            timeout_worker_healthcheck=30,
        )


def list_sessions() -> None:
    with _plain_errors():
        listed = Store(_ready().database_url).reader.now("", registry.list_sessions)
    for it in listed:
        _print_line(
            f"{it.id}  day {it.day:<4}  {it.created_at}  {it.party}  {it.external_ref or ''}"
        )


def list_campaigns() -> None:
    with _plain_errors():
        listed = Store(_ready().database_url).reader.now("", registry.list_campaigns)
    for it in listed:
        _print_line(f"{it.id}  {it.created_at}  {it.name}  {it.external_ref or ''}")


def _print_line(line: str) -> None:
    print("".join(c if c.isprintable() else "?" for c in line).rstrip())


def _find(transaction: Transaction, id: str, campaign: bool) -> Session | Campaign:
    if not (found := transaction.find_campaign(id) if campaign else transaction.find(id)):
        what = "campaign" if campaign else "session"
        raise Refusal("not_found", f"There is no such {what}. `hexmarch {what}s` lists them.")
    return found


def replace_token(id: str, role: Literal["referee", "player"], campaign: bool) -> None:
    new = make_token(role, secrets.token_bytes(32), "")

    def replace(transaction: Transaction) -> None:
        put_token(transaction, _find(transaction, id, campaign), role, None, new)

    with _plain_errors():
        Store(_ready().database_url).writer.now(id, replace)
    print(new)


def export_session(id: str, target: Path, campaign: bool) -> None:

    def pieces(transaction: Transaction) -> Iterator[str]:
        if isinstance(found := _find(transaction, id, campaign), Campaign):
            return write_campaign_archive(transaction, found, with_undo=True)
        return write_archive(transaction, found, with_undo=True)

    with _plain_errors():
        reader = Store(_ready().database_url).reader
        try:
            with whole_file(target) as partial, partial.open("w", encoding="utf-8") as file:
                reader.now(id, lambda transaction: file.writelines(pieces(transaction)))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            size = reader.now(id, lambda it: sum(map(len, map(str.encode, pieces(it)))))
            raise _no_room(target, size) from None
    print(f"Exported {id} to {target}")


def _no_room(target: Path, size: int) -> SetupError:
    return SetupError(f"There is no room for {target}, which needs {megabytes(size)}.")


def import_session(source: Path, owner: str) -> None:
    with _plain_errors(), TemporaryDirectory(prefix="hexmarch-") as folder:
        settings = _ready()
        if owner and owner not in settings.owners_by_key.values():
            raise SetupError(f"HEXMARCH_API_KEYS has no key named {owner}.")
        content = source.read_bytes().removeprefix(BOM_UTF8)
        is_campaign = is_campaign_archive(content)
        rows = (rows_of_campaign_archive if is_campaign else rows_of_archive)(content, Path(folder))
        store = Store(settings.database_url)
        created = asyncio.run(store.create(rows, owner, None, Lane(), pause=0.01))
    whole = created if is_campaign else created.as_session()
    made = {name: getattr(whole, name) for name in ("id", "referee_token", "player_token")}
    if is_campaign:
        made["sessions"] = [
            {"id": it.id, "player_token": it.player_token} for it in created.sessions
        ]
    print(json.dumps(made))


def backup(target: Path) -> None:
    with _plain_errors():
        source = sqlite_file(connect(Settings().database_url))
        if source is None:
            raise SetupError("This copies SQLite only. Use pg_dump for PostgreSQL.")
        if not source.is_file():
            raise SetupError(f"There is no database at {source}.")
        if (size := database_size(source)) > shutil.disk_usage(target.parent).free:
            raise _no_room(target, size)
        back_up(source, target)
    print(f"Copied {source} to {target}")
