"""Campaigns in the database, and out of it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hexmarch import limits
from hexmarch.atlas.grid import hex_id
from hexmarch.store.db.engine import connect
from hexmarch.store.db.schema import SESSIONS
from tests.support.campaigns import Campaign, merge, split, undo
from tests.support.clients import in_process
from tests.support.databases import new_database
from tests.support.parties import Expedition, events
from tests.support.rules import band
from tests.support.servers import Server

LARGE = {
    "hexes": {hex_id(col, row): {"terrain": "meadow"} for col in range(60) for row in range(60)}
}


def count(url, *tables):
    engine = connect(url)
    with engine.connect() as connection:
        counts = [
            connection.exec_driver_sql(f"SELECT count(*) FROM {it}").scalar() for it in tables
        ]
    engine.dispose()
    return sum(counts)


def test_the_map_is_stored_once_and_deleting_a_campaign_leaves_nothing(tmp_path):
    url, tables = new_database(tmp_path), SESSIONS.metadata.tables
    with in_process(None, database_url=url) as api:
        campaign = Campaign(api, map=LARGE)
        land, before = count(url, "document", "land_entry"), count(url, *tables)
        party = campaign.set_out(party=band({}, {}))
        assert count(url, *tables) - before < 12
        split(party, "bo").move("n")
        party.do("tokens", False, role="player", name="kit")
        assert count(url, "document", "land_entry") == land > 200
        assert api.delete(campaign.url, headers=campaign.referee).status_code == 204
        assert count(url, *tables) == 0


def test_a_campaign_outlasts_its_sessions_and_has_only_so_many(api, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_PARTIES", 1)
    campaign = Campaign(api)
    party = campaign.set_out(party=band({}, {}))
    party.do("share")
    assert party.refused("split", False, members=["bo"]) == "limit_reached"
    api.delete(party.url, headers=party.referee)
    assert api.get(party.url, headers=party.referee).status_code == 401
    assert (campaign.get()["sessions"], campaign.get("/events")["events"]) == ([], [])
    assert list(campaign.set_out(start="0909").chart["hexes"]) == ["0505", "0909"]


def test_one_party_of_several_is_exported_as_a_session_that_rolls_the_same(api):
    campaign = Campaign(api)
    first, second = campaign.set_out(), campaign.set_out()
    first.do("hexes/0506", method="PUT", terrain="bog")
    second.move("s")
    copy = Expedition(api, api.post("/sessions/import", json=second.get("/export")).json())
    rolls = [it.do("rest", False, days=5, stop_for=[])["referee"]["rolls"] for it in (copy, second)]
    assert (rolls[0], copy.get("/hexes/0506")["terrain"]) == (rolls[1], "bog")
    assert [undo(copy), undo(copy)] == [None, "nothing_to_undo"]


def test_an_export_sent_to_the_wrong_import_says_where_it_goes(api):
    campaign = Campaign(api)
    exports = {"sessions": campaign.get("/export"), "campaigns": campaign.set_out().get("/export")}
    details = [api.post(f"/{it}/import", json=exports[it]).json()["detail"] for it in exports]
    assert [it.rpartition(" ")[2] for it in details] == ["/campaigns/import.", "/sessions/import."]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: it["sessions"].append(it["sessions"][0]),
        lambda it: it["log"].append([1, 1, 1, 1]),
        lambda it: it["log"].append([99, 1, 50, 1]),
        lambda it: it["log"].append([99, 7, 1, 1]),
        lambda it: it["land"].pop("rules"),
        lambda it: it["land"]["epoch"]["#000000000"].update(season="wet"),
        lambda it: it["land"]["common"]["0505"].update(terrain="lava"),
        lambda it: it["sessions"][0]["state"]["truth"].update(heard_of=10**6),
        lambda it: it["sessions"][0]["undo"][0]["state"]["truth"].update(number=2),
        lambda it: it["sessions"][0].pop("events"),
    ],
)
def test_an_export_that_play_could_not_have_led_to_is_refused(api, spoil):
    campaign = Campaign(api)
    campaign.set_out().do("share")
    export = campaign.get("/export")
    spoil(export)
    assert api.post("/campaigns/import", json=export).status_code == 422


def test_parties_racing_on_two_servers_all_succeed_in_some_order(tmp_path):
    url = new_database(tmp_path)
    with Server(tmp_path, url) as one, Server(tmp_path, url) as other:
        campaign = Campaign(one.api)
        parties = [campaign.set_out(party=band({}, {}, rations=99)) for _ in range(6)]

        def play(place):
            on = [Expedition(it.api, parties[place].created) for it in (one, other)]
            skies = []
            for day in range(6):
                here, there = on[(place + day) % 2], on[(place + day + 1) % 2]
                started = here.do("start-day", weather={"description": f"Sky of {place}"})
                skies.append(events(started, "day_started")[0]["weather"]["description"])
                there.do(f"hexes/{place + 10}{day + 10}", method="PUT", terrain="bog")
                here.do("reveal", hex=f"{place + 10}{day + 10}")
                merge(here, split(there, "bo"))
                there.do("end-day")
            return skies

        with ThreadPoolExecutor(6) as pool:
            skies = list(pool.map(play, range(6)))
        assert all(own == skies[0] for own in skies)
        assert len(campaign.common) == 37
        log = campaign.get("/events")
        assert [it["campaign_number"] for it in log["events"]] == list(
            range(1, log["last_event"] + 1)
        )
        view = campaign.get()
        assert ([it["party"]["rations"] for it in view["sessions"]], len(view["ended"])) == (
            [87] * 6,
            36,
        )


def test_a_party_made_with_the_key_of_a_deleted_one_is_a_new_party(api):
    campaign = Campaign(api)
    key = campaign.referee | {"Idempotency-Key": "channel"}
    for start in "0505", "0808":
        body = {"party": band({}), "start": start}
        party = campaign.party_of(
            api.post(f"{campaign.url}/sessions", json=body, headers=key).json()
        )
        assert party.view["position"] == start
        assert api.delete(party.url, headers=campaign.referee).status_code == 204


def test_a_retried_creation_whose_session_is_gone_is_refused(api):
    body, key = {"party": band({}, {})}, {"Idempotency-Key": "a-key-that-is-long-enough"}
    first = Expedition(api, api.post("/sessions", json=body, headers=key).json())
    split(first, "bo")
    api.delete(first.url, headers=first.referee)
    assert api.post("/sessions", json=body, headers=key).json()["code"] == "idempotency_key_reused"


def test_a_lone_party_that_is_exported_as_a_campaign_can_be_met(api):
    party = Expedition(api)
    made = {"id": party.view["campaign"], "sessions": []}
    copy = Campaign(api, party.created | made).copy()
    assert events(copy.set_out(start="0506").do("move", direction="n"), "parties_met")
