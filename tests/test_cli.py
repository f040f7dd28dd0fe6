"""The `hexmarch` command. Other tests start real servers with it."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from typer.testing import CliRunner

from hexmarch import limits
from hexmarch.cli import app
from tests.support.campaigns import Campaign
from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.faults import connected, eventually
from tests.support.parties import Expedition, bearer, walkers
from tests.support.servers import Server, free_port


def hexmarch(url, *arguments, **settings):
    environment = {"HEXMARCH_DATABASE_URL": url, "HEXMARCH_API_KEYS": "", **settings}
    return CliRunner().invoke(
        app, list(map(str, arguments)), env=environment, catch_exceptions=False
    )


def complaint(url, *arguments, **settings):
    result = hexmarch(url, *arguments, **settings)
    assert result.exit_code == 1
    return result.output


def test_sessions_are_listed_one_to_a_line_without_secrets(server):
    name = "The Lanterns\n\x1b[2J"
    party = Expedition(server.api, party=walkers(name=name), external_ref="tuesday", seed="hush")
    party.do("end-day")
    listing = hexmarch(server.database_url, "sessions").output
    (line,) = [line for line in listing.splitlines() if line.startswith(party.id)]
    assert line.split()[1:3] == ["day", "2"]
    assert line.endswith("The Lanterns??[2J  tuesday")
    assert "hush" not in listing


@pytest.mark.parametrize(("role", "options"), [("referee", []), ("player", ["--role=player"])])
def test_a_lost_token_is_replaced_while_the_server_runs(server, role, options):
    party = Expedition(server.api)
    assert party.player_view["position"] == "0505"
    new = hexmarch(server.database_url, "token", party.id, *options).output.strip()
    statuses = [
        server.api.get(party.url, headers=bearer(token)).status_code
        for token in (party.created[f"{role}_token"], new)
    ]
    assert statuses == [401, 200 if role == "referee" else 403]


def test_an_unknown_session_has_no_token(server):
    assert "hexmarch sessions" in complaint(server.database_url, "token", "nothing")


@pytest.mark.sqlite
def test_a_backup_taken_during_play_is_whole_and_can_be_played(server, tmp_path):
    party, enough = Expedition(server.api), Event()

    def play():
        while not enough.is_set():
            party.do("end-day")

    with ThreadPoolExecutor(2) as threads:
        playing = [threads.submit(play) for _ in range(2)]
        try:
            eventually(lambda: party.view["day"] > 5)
            acknowledged = party.view["day"]
            assert hexmarch(server.database_url, "backup", tmp_path / "copy.db").exit_code == 0
        finally:
            enough.set()
    for it in playing:
        it.result()

    assert [file.name for file in tmp_path.iterdir()] == ["copy.db"]
    copy = f"sqlite:///{tmp_path / 'copy.db'}"
    with connected(copy) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with in_process(tmp_path, database_url=copy) as party.api:
        view = party.view
        assert view["day"] >= acknowledged
        assert party.get("/events")["events"][-1]["number"] == view["last_event"]
        assert party.do("undo")["referee"]["session"]["day"] == view["day"] - 1


@pytest.mark.sqlite
def test_a_backup_overwrites_nothing_and_leaves_nothing_when_it_fails(server, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 100)
    assert "exists" in complaint(server.database_url, "backup", notes)
    assert "no database" in complaint(f"sqlite:///{tmp_path}/none.db", "backup", tmp_path / "a.db")
    assert "not a database" in complaint(f"sqlite:///{notes}", "backup", tmp_path / "b.db")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Not a database. " * 100]


@pytest.mark.postgres
def test_a_backup_of_postgresql_is_left_to_pg_dump(tmp_path):
    url = f"postgresql://127.0.0.1:{free_port()}/hexmarch"
    assert "pg_dump" in complaint(url, "backup", tmp_path / "copy.db")


@pytest.mark.postgres
def test_a_database_that_is_down_is_reported_without_its_password():
    said = complaint(f"postgresql://ada:hush@127.0.0.1:{free_port()}/hexmarch", "serve")
    assert "The database cannot be used" in said
    assert "hush" not in said


def test_a_newer_database_is_not_served(tmp_path):
    url = new_database(tmp_path)
    hexmarch(url, "sessions")
    with connected(url) as database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer version of Hexmarch" in complaint(url, "serve", "--port=0")


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("HEXMARCH_API_KEYS", "hush"),
        ("HEXMARCH_API_KEYS", "bot=hush,foundry=hush"),
        ("HEXMARCH_API_KEYS", "bot=hush,foundry="),
        ("HEXMARCH_API_KEYS", "bot=hushé"),
        ("HEXMARCH_DATABASE_URL", "hush"),
        ("HEXMARCH_DATABASE_URL", "sqlite://"),
        ("HEXMARCH_DATABASE_URL", "sqlite+aiosqlite:///"),
        ("HEXMARCH_DATABASE_URL", "mysql://ada:hush@/hexmarch"),
        ("HEXMARCH_RATE_LIMIT", "0"),
        ("HEXMARCH_RULESETS_DIR", "no/such/folder"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(tmp_path, setting, value):
    said = complaint(f"sqlite:///{tmp_path}/hexmarch.db", "sessions", **{setting: value})
    assert setting in said
    assert "hush" not in said


def test_an_export_too_large_for_http_is_moved_by_the_command_line(server, tmp_path, monkeypatch):
    party, file = Expedition(server.api), tmp_path / "campaign.json"
    party.do("rest", False, days=365, stop_for=[])
    monkeypatch.setattr(limits, "EXPORT_BYTES", 1)
    monkeypatch.setattr(limits, "EXPORT_VALUES", 1)
    assert hexmarch(server.database_url, "export", party.id, file).exit_code == 0
    assert "exists" in complaint(server.database_url, "export", party.id, file)
    made = json.loads(hexmarch(server.database_url, "import", file).output)
    copy = server.api.get(f"/sessions/{made['id']}/export", headers=bearer(made["referee_token"]))
    assert copy.json() == json.loads(file.read_bytes()) == party.get("/export")


def test_an_import_says_what_is_wrong_with_its_file_or_its_owner(server, tmp_path):
    file, export = tmp_path / "campaign.json", Expedition(server.api).get("/export")
    export["events"][0]["day"] = "one"
    file.write_text(json.dumps(export))
    assert "/events/0/" in complaint(server.database_url, "import", file)
    assert "no key named bot" in complaint(server.database_url, "import", file, "--owner=bot")
    file.write_text("{")
    assert "not JSON" in complaint(server.database_url, "import", file)


def test_a_campaign_is_listed_moved_and_given_a_new_token_by_the_command_line(server, tmp_path):
    campaign, file, url = (
        Campaign(server.api, name="Marches"),
        tmp_path / "c.json",
        server.database_url,
    )
    campaign.set_out().move("n")
    assert re.search(f"{campaign.id} .* Marches", hexmarch(url, "campaigns").output)
    hexmarch(url, "export", campaign.id, file, "--campaign")
    made = json.loads(hexmarch(url, "import", file).output)
    token = hexmarch(url, "token", made["id"], "--campaign").output.strip()
    copy = server.api.get(f"/campaigns/{made['id']}/export", headers=bearer(token))
    assert (copy.json(), len(made["sessions"])) == (campaign.get("/export"), 1)
    assert "no such campaign" in complaint(url, "token", "0" * 16, "--campaign")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"HEXMARCH_DISCORD_TOKEN": ""}, "HEXMARCH_DISCORD_TOKEN: set it to the token from"),
        ({"HEXMARCH_KEY": ""}, "HEXMARCH_KEY: set it to one of the secrets"),
        ({"HEXMARCH_KEY": "hush\nhush"}, "HEXMARCH_KEY: set it to"),
        ({"HEXMARCH_URL": "localhost:8000"}, "HEXMARCH_URL: URL scheme should be"),
    ],
)
def test_the_discord_bot_names_a_setting_that_is_missing_or_wrong(settings, words, monkeypatch):
    monkeypatch.setattr("hexmarch.discord_bot.bot.run", lambda _: pytest.fail("It started."))
    usual = {"HEXMARCH_DISCORD_TOKEN": "hush", "HEXMARCH_KEY": "hush"}
    said = complaint("", "discord", **usual | settings)
    assert said.startswith(words)
    assert "hush" not in said


def test_a_name_in_any_alphabet_is_written_to_a_pipe_that_has_a_windows_code_page(server):
    Expedition(server.api, party=walkers(name="Совы"))
    environment = server.environment | {"PYTHONIOENCODING": "cp1252"}
    listed = subprocess.check_output(
        [sys.executable, "-m", "hexmarch", "sessions"], env=environment
    )
    assert "Совы" in listed.decode()


@pytest.mark.sqlite
def test_the_path_of_the_database_is_printed_as_it_is(tmp_path):
    file = tmp_path / "C:\\Users\\Zoë B" / "hexmarch.db"
    with Server(tmp_path, f"sqlite:///{file}") as server:
        assert f"Database: {file}\n" in server.log.read_text("utf-8")
