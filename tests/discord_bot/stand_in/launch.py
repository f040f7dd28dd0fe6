"""`hexmarch discord`, with discord.py pointed at the stand-in whose port is the one argument."""

import re
import sys

import discord
from yarl import URL

NEEDLESS = re.compile(r"hexmarch\.(?!cli|discord_|settings|limits)|fastapi|sqlalchemy|uvicorn")


def keep_to_itself(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise RuntimeError(f"The bot reached for {arguments[0]}.")
    if event == "import" and NEEDLESS.match(arguments[0]):
        raise RuntimeError(f"The bot imported {arguments[0]}.")


def main(port):
    sys.addaudithook(keep_to_itself)
    from hexmarch.cli import app
    from hexmarch.discord_bot import client, following

    # It tries as often as ever, but no test waits long for it.
    client._PAUSES = [pause / 10 for pause in client._PAUSES]
    following._FIRST_PAUSE, following._LONGEST_PAUSE = 0.2, 0.5
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/ws")
    app(["discord"])


main(sys.argv[1])
