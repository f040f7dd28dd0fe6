"""A campaign saved by any released version can still be played."""

import json
import shutil
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from hexmarch.expedition.report import PlayerEvent, RefereeEvent
from hexmarch.store.archive.export import FORMAT_VERSION
from tests.fixtures.make import RETRIED
from tests.support.campaigns import Campaign, split, undo
from tests.support.clients import in_process
from tests.support.parties import Expedition
from tests.support.rules import after, each, left

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def saved(request):
    return FIXTURES / f"format-{request.param}"


def read(file):
    return json.loads(file.read_bytes())


def as_far_as(then, now):
    """`now` without the fields that replies have gained since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_far_as(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def assert_plays_on(party, replies):
    def assert_stands_as(then, now, *changing):
        then = {
            name: value for name, value in then.items() if name not in ("id", "campaign", *changing)
        }
        assert as_far_as(then, now) == then

    for path in "", "/player", "/player/map", "/map":
        assert_stands_as(replies[path], party.get(path))
    assert len(party.get("/events")["events"]) == replies[""]["last_event"]

    party.do("end-day")
    assert party.move("s")["day"] == replies[""]["day"] + 1
    party.do("end-day")
    for _ in range(3):
        party.do("undo")
    assert_stands_as(replies[""], party.view, "revision", "last_event")

    # The history from before it was saved goes back to the day it set out.
    while (reply := party.send("undo")).is_success:
        pass
    assert reply.json()["code"] == "nothing_to_undo"
    assert_stands_as(replies["created"]["session"], party.view, "revision", "last_event")
    assert "0403" not in party.get("/map")["hexes"]


@pytest.mark.sqlite
def test_an_old_database_keeps_its_tokens_and_receipts_and_plays_on(saved, tmp_path):
    shutil.copy(saved / "hexmarch.db", tmp_path)
    replies = read(saved / "replies.json")
    with in_process(tmp_path) as api:
        party = Expedition(api, replies["created"])
        assert party.do(dice={"encounter": [1]}, **RETRIED) == replies["receipt"]
        assert party.player_view["position"] == replies[""]["believed_position"]
        assert_plays_on(party, replies)


def test_an_old_export_plays_on(saved, api):
    created = api.post("/sessions/import", json=read(saved / "export.json"))
    assert created.status_code == 201, created.text
    assert_plays_on(Expedition(api, created.json()), read(saved / "replies.json"))


def test_format_2_members_and_mounts_keep_their_exhaustion_and_the_map_its_notes(api):
    folder = FIXTURES / "format-2"
    party = Expedition(
        api, api.post("/sessions/import", json=read(folder / "riders-export.json")).json()
    )
    replies = read(folder / "riders-replies.json")
    assert as_far_as(replies["/player/map"], party.chart) == replies["/player/map"]
    for then in replies[""]["party"], replies["next morning"]["party"]:
        assert then["exhaustion"] and then["mount_exhaustion"]
        assert as_far_as(then, party.view["party"]) == then
        party.do("end-day", False, stop_for=[])


def test_an_export_from_a_newer_version_is_refused(saved, api):
    newer = read(saved / "export.json") | {"format_version": FORMAT_VERSION + 1}
    refused = api.post("/sessions/import", json=newer)
    assert refused.status_code == 422
    assert "newer version" in refused.json()["detail"]


@pytest.mark.sqlite
def test_the_logs_of_a_format_1_database_gain_their_new_fields_and_show_what_is_undone(tmp_path):
    shutil.copy(FIXTURES / "format-1/hexmarch.db", tmp_path)
    with in_process(tmp_path) as api:
        party = Expedition(api, read(FIXTURES / "format-1/replies.json")["created"])
        for path, kind in ("/events", RefereeEvent), ("/player/events", PlayerEvent):
            log, events = party.get(path)["events"], TypeAdapter(list[kind])
            assert events.dump_python(events.validate_python(log), mode="json") == log
        assert [it["type"] for it in party.get("/events")["events"] if it["undone"]] == ["adjusted"]
        while party.send("undo").is_success:
            pass
        log = party.get("/player/events")["events"]
        assert {it["type"] for it in log if not it["undone"]} == {"set_out", "undone"}
        assert "wisps" not in str(log)


@pytest.mark.sqlite
@pytest.mark.parametrize("source", ["hexmarch.db", "export.json"])
def test_a_format_1_session_has_no_hunger_camp_or_date_until_its_rules_change(source, tmp_path):
    folder, date = FIXTURES / "format-1", {"year": 1089, "month": 3, "day": 30}
    shutil.copy(folder / "hexmarch.db", tmp_path)
    with in_process(tmp_path) as api:
        created = read(folder / "replies.json")["created"]
        if source == "export.json":
            created = api.post("/sessions/import", json=read(folder / source)).json()
        party = Expedition(api, created)
        party.do("adjust", reason="Spoiled", rations=1)
        party.do("end-day", stop_for=[])
        view = after(party.do("rest", days=2, stop_for=[]))
        assert each(view, "days_unfed") == [3, 3, 3]
        assert left(after(party.do("start-day"))) == 6
        assert party.refused("end-day", camp={}) == "invalid_input"
        assert party.refused("adjust", reason="Dates", date=date) == "invalid_input"

        party.do("ruleset", method="PUT", ruleset="dolmenwood")
        party.do("adjust", reason="Dates", date=date)
        view = after(party.do("end-day", camp={}))
        assert (view["season"], each(view, "exhaustion")) == ("spring", [1, 1, 1])
        assert left(after(party.do("start-day"))) == 2
        for _ in range(4):
            party.do("undo")
        assert party.get("/ruleset")["hunger"] is None


@pytest.mark.sqlite
@pytest.mark.parametrize("source", ["hexmarch.db", "export.json"])
def test_a_format_1_session_is_a_campaign_of_one_that_others_can_join(source, tmp_path):
    folder = FIXTURES / "format-1"
    shutil.copy(folder / "hexmarch.db", tmp_path)
    with in_process(tmp_path) as api:
        created = read(folder / "replies.json")["created"]
        if source == "export.json":
            created = api.post("/sessions/import", json=read(folder / source)).json()
        party = Expedition(api, created)
        made = {
            "id": party.view["campaign"],
            "player_token": created["player_token"],
            "sessions": [],
        }
        campaign = Campaign(api, created | made)
        assert campaign.get()["sessions"] == [party.view]
        assert len(campaign.get("/events")["events"]) == party.view["last_event"]

        scouts = split(party, "cy")
        assert (scouts.chart, scouts.view["lost"]) == (party.chart, True)
        party.do("adjust", reason="A milestone", lost=False)
        party.do("share")
        late = campaign.set_out()
        assert late.chart["hexes"]["0504"]["features"] == ["Old mine"]
        assert late.get("/hexes/0403")["name"] == "Thornwold"
        first_morning = next(it for it in party.get("/events")["events"] if "weather" in it)
        assert after(late.do("start-day", weather={}))["weather"] == first_morning["weather"]
        # The first copy writes out what format 1 left to defaults.
        copy = campaign.copy()
        assert [it.chart for it in copy.imported] == [party.chart, scouts.chart, late.chart]
        assert copy.copy().get("/export") == copy.get("/export")


@pytest.mark.sqlite
@pytest.mark.parametrize("version", range(2, FORMAT_VERSION + 1))
def test_an_old_campaign_plays_on_from_its_database_and_from_its_export(version, tmp_path):
    folder = FIXTURES / f"format-{version}"
    replies = read(folder / "campaign-replies.json")
    shutil.copy(folder / "hexmarch.db", tmp_path)
    with in_process(tmp_path) as api:
        stored = Campaign(api, replies["created"] | {"referee_token": replies["named"]})
        for path in "", "/player/map", "/events":
            assert as_far_as(replies[path], stored.get(path)) == replies[path]
        made = api.post("/campaigns/import", json=read(folder / "campaign-export.json"))
        assert stored.picture() == Campaign(api, made.json()).picture()
        for campaign in stored, Campaign(api, made.json()):
            views = campaign.get()["sessions"]
            lanterns, owls = (
                campaign.party_of({"id": it["id"], "player_token": "", "session": it})
                for it in views
            )
            assert [undo(lanterns), undo(owls), undo(owls), undo(lanterns)] == [
                "built_on",
                None,
                None,
                None,
            ]
            assert (undo(lanterns), campaign.common) == (None, {})
            assert each(lanterns.view, "id") == ["ada", "bö"]
