"""Runs a page of the manual: each `sh` block, checked against the `json` block that follows it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
needs_curl = pytest.mark.skipif(
    not (shutil.which("bash") and shutil.which("curl")), reason="the page uses bash and curl"
)
_BLOCKS = re.compile(r"```sh\n(.*?)```\n(?:\s*```json\n(.*?)```)?", re.S)
# What a reader copies from the reply that creates a session.
_COPIED = {"ID": "id", "REFEREE": "referee_token", "PLAYER": "player_token"}


def shows(reply, quoted):
    """Whether `quoted` is part of `reply`. It may leave out fields, and objects from a list."""
    if isinstance(quoted, dict):
        return isinstance(reply, dict) and all(
            name in reply and shows(reply[name], value) for name, value in quoted.items()
        )
    if isinstance(quoted, list) and quoted and isinstance(quoted[0], dict):
        rest = iter(reply)
        return all(any(shows(item, wanted) for item in rest) for wanted in quoted)
    return quoted == "…" or (quoted == reply and type(quoted) is type(reply))


def walk_through(page, url):
    """Every reply on the page. A block with no reply quoted sets things up for the later ones."""
    text = (ROOT / page).read_text("utf-8").replace("http://127.0.0.1:8000", url)
    environment, setup, replies = os.environ | {"no_proxy": "127.0.0.1"}, "", []
    for command, quoted in _BLOCKS.findall(text):
        if not quoted:
            setup += "" if "…" in command else command
            continue
        script = ["bash", "-euc", setup + command]
        output = subprocess.check_output(script, cwd=ROOT, env=environment, timeout=60).decode()
        while output := output.lstrip():
            reply, end = json.JSONDecoder().raw_decode(output)
            replies.append(reply)
            output = output[end:]
            assert output.strip() == "" or "code" not in reply, f"{command}\n{reply}"
        assert shows(reply, json.loads(quoted)), f"{command}\n{json.dumps(reply)}"
        if "referee_token" in reply:
            environment |= {name: reply[field] for name, field in _COPIED.items()}
        elif "player_token" in reply:
            name = reply["session"]["party"]["name"].split()[-1].upper()
            environment |= {name: reply["id"], f"{name}_TOKEN": reply["player_token"]}
    return replies
