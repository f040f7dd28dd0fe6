"""The `hexmarch` command. Subcommands import lazily, so the bot loads none of the game."""

import sys
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Literal

import typer

_IsCampaign = Annotated[bool, typer.Option("--campaign", help="The id is a campaign's.")]
app = typer.Typer(
    help="Overland hex-crawl travel as a service.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _write_utf8() -> None:
    # On Windows a pipe has a code page, which lacks most of the letters that a name may have.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@app.command()
def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1)] = 1,
    root_path: Annotated[str, typer.Option(help="The prefix that a proxy strips.")] = "",
) -> None:
    """Migrate the database and serve."""
    from hexmarch import admin

    admin.serve(host, port, workers, root_path)


@app.command()
def discord() -> None:
    """Run the Discord bot. Set HEXMARCH_DISCORD_TOKEN, HEXMARCH_KEY and HEXMARCH_URL."""
    if not find_spec("discord"):
        raise SystemExit(
            'The bot needs the discord extra. In the checkout: pip install ".[discord]"'
        )
    from hexmarch.discord_bot import bot, settings

    bot.run(settings.from_environment())


@app.command()
def sessions() -> None:
    """List every session: id, day, creation time, party and external ref."""
    from hexmarch import admin

    admin.list_sessions()


@app.command()
def campaigns() -> None:
    """List every campaign: id, creation time, name and external ref."""
    from hexmarch import admin

    admin.list_campaigns()


@app.command()
def token(
    id: str, role: Literal["referee", "player"] = "referee", campaign: _IsCampaign = False
) -> None:
    """Replace a session's lost token, and print the new one."""
    from hexmarch import admin

    admin.replace_token(id, role, campaign)


@app.command("export")
def export_session(id: str, target: Path, campaign: _IsCampaign = False) -> None:
    """Write a session's export to a new file. The server may keep running."""
    from hexmarch import admin

    admin.export_session(id, target, campaign)


@app.command("import")
def import_session(
    source: Path,
    owner: Annotated[str, typer.Option(help="The name of the service key that is to own it.")] = "",
) -> None:
    """Make a session or a campaign from an export of any size, and print its ids and tokens."""
    from hexmarch import admin

    admin.import_session(source, owner)


@app.command()
def backup(target: Path) -> None:
    """Copy the SQLite database to a new file. The server may keep running."""
    from hexmarch import admin

    admin.backup(target)
