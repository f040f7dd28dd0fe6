"""A map that was stored with no terrain index is indexed when one is wanted."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.parties import Expedition
from tests.support.workers import without_workers


@pytest.mark.sqlite
@pytest.mark.parametrize("version", [1, 2])
def test_an_old_session_routes_and_draws_before_and_after_an_edit(tmp_path, version):
    folder = Path(__file__).parent.parent / "fixtures" / f"format-{version}"
    shutil.copy(folder / "hexmarch.db", tmp_path)
    with without_workers(tmp_path) as api:
        party = Expedition(api, json.loads((folder / "replies.json").read_bytes())["created"])

        def route_and_picture():
            svg = api.get(f"{party.url}/map.svg", headers=party.referee).raise_for_status().text
            return party.do("route", False, goal="0505")["path"], svg

        before = route_and_picture()
        party.do("hexes/0909", False, method="PUT", terrain="bog", name="The Sump")
        path, svg = route_and_picture()
        assert path == before[0]
        assert "0909 The Sump: bog" in svg
        party.do("undo", False)
        assert route_and_picture() == before
