"""`hexmarch serve` works away from the checkout. The git URL installs what is committed."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import in_process
from tests.support.parties import Expedition
from tests.support.servers import Server

CHECKOUT = Path(__file__).resolve().parent.parent


def run(*command):
    subprocess.run(command, check=True)


def wheel(folder):
    # `build` makes the wheel from the source archive, so that is proved too.
    run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{CHECKOUT.as_uri()}"


def picture(api):
    party = Expedition(api)
    party.move()
    reply = api.get(f"{party.url}/map.png", headers=party.referee)
    assert reply.content.startswith(b"\x89PNG")
    return reply.content


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_server_has_all_that_the_checkout_has(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv, pins = tmp_path / "venv", CHECKOUT / "requirements.txt"
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--quiet", "-c", pins, source(tmp_path / "dist"))
    assert list(venv.glob("lib/*/site-packages/hexmarch/pictures/font/*.ttf"))

    # With no setting, the database is made in the user's data folder.
    server = Server(tmp_path, HEXMARCH_DATABASE_URL="", XDG_DATA_HOME=str(tmp_path / "data"))
    server.command[:3] = [venv / "bin/hexmarch"]
    with server, in_process(tmp_path) as checkout:
        api = server.api
        assert str(tmp_path / "data/hexmarch/hexmarch.db") in server.log.read_text()
        spec = json.loads((CHECKOUT / "openapi/openapi.json").read_bytes())
        assert api.get("/openapi.json").json() == spec
        for page in "/", "/docs":
            links = re.findall(r'(?:src|href)="(?!data:|http|#)([^"]+)"', api.get(page).text)
            assert links
            for link in links:
                assert api.get(link).status_code == 200, link
        # The same to the byte, so its lettering is in the font that was shipped.
        assert picture(api) == picture(checkout)
