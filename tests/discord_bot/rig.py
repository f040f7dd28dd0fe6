"""The real bot in a process of its own, between the stand-in for Discord and a real server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.discord_bot.stand_in.service import TOKEN
from tests.discord_bot.stand_in.world import Guild
from tests.support.faults import eventually
from tests.support.parties import QUIET, bearer

KEY, OTHER_KEY = "the-service-key", "another-programs-key"
SERVER_SETTINGS = {"HEXMARCH_API_KEYS": f"bot={KEY},other={OTHER_KEY}"}
MEADOW = {"default_terrain": "meadow"}
# The first move north veers to 0404, and the second, to 0304, meets something.
LOST = "fog-33"
EXAMPLE_MAP = "map.json", (Path(__file__).parents[2] / "examples/map.json").read_bytes()
SECRET_TABLE = b"## Encounters\n| d4 | Result |\n|--|--|\n| 1-4 | Marsh hag %%SECRET spy%% |\n"


class BotProcess:
    def __init__(self, folder, discord, server, python=sys.executable, **settings):
        self.discord, self.server, self.log_file = discord, server, folder / "bot.log"
        launch = Path(__file__).parent / "stand_in/launch.py"
        self.command = [python, "-I", launch, str(discord.port)]
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("HEXMARCH_")}
        self.environment |= {"HEXMARCH_DISCORD_TOKEN": TOKEN, "HEXMARCH_KEY": KEY}
        self.environment |= {"HEXMARCH_URL": server.url, **settings}

    @property
    def log(self):
        return self.log_file.read_text()

    def launch(self):
        with self.log_file.open("wb") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, stderr=log)
        return self.process

    def start(self):
        self.launch()
        eventually(lambda: "Ready." in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        # So each channel allows only what the link in the log asks for.
        self.discord.invited_with = int(re.search(r"permissions=(\d+)", self.log)[1])
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Table(Guild):
    """A Discord server, and the ways round the bot to its parties."""

    def __init__(self, bot, **options):
        super().__init__(bot.discord, **options)
        self.api = bot.server.api

    def begin(self, campaign=MEADOW, **party):
        """Start a campaign and a party, and give the party's first post."""
        self.referee.run("/campaign new", **{"name": "The Marches", "seed": "quiet"} | campaign)
        if "map" in campaign:
            self.referee.next()
        return self.set_out(**party)

    def set_out(self, where=None, **party):
        usual = {"name": "The Lanterns", "members": "Ada 40, Bo 30", "hex": "0505", "rations": 12}
        self.referee.run("/referee start", where, **usual | party)
        return (where or self.channel).next()

    def path(self, where=None):
        query = {"external_ref": f"discord:{self.id}:{(where or self.channel).id}"}
        (found,) = self.api.get("/sessions", params=query, headers=bearer(KEY)).json()["sessions"]
        return f"/sessions/{found['id']}"

    def get(self, path="", where=None):
        return self.api.get(self.path(where) + path, headers=bearer(KEY)).raise_for_status()

    @property
    def view(self):
        return self.get().json()

    def elsewhere(self, command, dice=None, method="POST", token=KEY, **body):
        """Play as the page or Foundry does."""
        body |= {"entered_rolls": QUIET | (dice or {})} if method == "POST" else {}
        url = f"{self.path()}/{command}"
        reply = self.api.request(method, url, json=body, headers=bearer(token))
        return reply.raise_for_status().json()


def enabled(post):
    return [label for label, button in post.buttons.items() if not button["disabled"]]


def ever_sent(*readers):
    """All that the bot ever put before these eyes, whatever it has since edited."""
    sent = [each for reader in readers for it in reader.messages for each in it.sent]
    text = json.dumps([body | {"nonce": None} for body, _ in sent])
    # Ids are random digits, among which a hex's may turn up.
    return re.sub(r"[0-9a-f]{16,}", "", text), [it for _, files in sent for it in files.values()]
