"""The module as Foundry installs it, and its types."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

import hexmarch
from hexmarch.api.routes.foundry import MODULE
from tests.support.foundry_server import install
from tests.support.servers import Server
from tests.support.type_check import CLIENTS, check_types, needs_tsc

HERE = Path(__file__).parent


def test_the_manifest_names_a_zip_that_holds_it_and_every_file(api):
    manifest, files = api.get("/foundry/module.json").json(), install(api)
    assert manifest["manifest"] == "http://localhost/foundry/module.json"
    assert (manifest["id"], manifest["version"]) == ("hexmarch", version("hexmarch"))
    assert json.loads(files["module.json"]) == manifest
    assert {*manifest["esmodules"], *manifest["styles"]} < set(files)
    assert set(files) == {file.name for file in MODULE.iterdir()}


def test_both_manifests_have_the_projects_version_so_that_foundry_offers_an_update(api):
    served, packed = api.get("/foundry/module.json").json(), json.loads(install(api)["module.json"])
    assert served["version"] == packed["version"] == hexmarch.__version__
    assert "version" not in json.loads((MODULE / "module.json").read_text())


def test_the_manifest_claims_only_the_foundry_whose_types_are_checked(api):
    tools = json.loads((CLIENTS / "package.json").read_text())["devDependencies"]
    checked = tools["@league-of-foundry-developers/foundry-vtt-types"].partition(".")[0]
    claimed = api.get("/foundry/module.json").json()["compatibility"]
    assert claimed == {"minimum": checked, "verified": checked}


def test_behind_a_proxy_the_addresses_are_the_proxys(tmp_path):
    headers = {"Host": "games.example.org:8443", "X-Forwarded-Proto": "https"}
    with Server(tmp_path, options=["--root-path=/hex/"]) as server:
        manifest = server.api.get("/foundry/module.json", headers=headers).json()
    assert manifest["manifest"] == "https://games.example.org:8443/hex/foundry/module.json"
    assert manifest["download"] == "https://games.example.org:8443/hex/foundry/hexmarch.zip"


@pytest.mark.slow
@needs_tsc
def test_the_module_agrees_with_foundrys_types_and_hexmarchs(tmp_path):
    mistakes = [
        'game.time.advance("1");',
        "canvas.scene?.tokens.contents[0].move([{ x: '1' }]);",
        "canvas.scene?.grid.getCenterPointt({ i: 0, j: 0 });",
        'game.settings.get("hexmarch", "parties")[0].view.lost;',
    ]
    check_types(shutil.copytree(MODULE, tmp_path / "module"), HERE, mistakes)
