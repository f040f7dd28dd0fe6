"""Who may do what in a campaign, and whom its events name."""

import json

import pytest

from hexmarch import limits
from tests.support.campaigns import Campaign
from tests.support.clients import in_process
from tests.support.parties import Expedition, bearer, walkers
from tests.support.servers import Server

KEY = bearer("a-long-secret")


def named(party, role, name):
    return bearer(party.do("tokens", False, role=role, name=name)["token"])


def test_each_token_opens_only_what_is_its_own(api):
    campaign = Campaign(api)
    a, b = campaign.set_out(), campaign.set_out()
    paths = a.url, f"{a.url}/player", campaign.url, f"{campaign.url}/player/map"
    tokens = {
        (200, 200, 200, 200): [campaign.referee, named(b, "referee", "sam")],
        (403, 200, 403, 200): [a.player, named(a, "player", "kit")],
        (401, 401, 403, 200): [b.player, named(b, "player", "kit"), campaign.player],
        (401, 401, 401, 401): [{}, bearer("-"), Campaign(api).referee, Expedition(api).player],
    }
    for statuses, holders in tokens.items():
        for headers in holders:
            assert tuple(api.get(it, headers=headers).status_code for it in paths) == statuses


@pytest.mark.parametrize(
    "path", ["", "/events", "/stream", "/export", "/map.svg", "/map.png", "/tokens"]
)
def test_no_players_token_reads_the_whole_campaign(api, path):
    campaign = Campaign(api)
    for headers in campaign.player, campaign.set_out().player:
        assert api.get(campaign.url + path, headers=headers).status_code == 403


def test_named_tokens_leave_the_others_and_are_listed_replaced_and_revoked(api):
    party = Expedition(api)
    sam, old_kit, kit = (
        named(party, "referee", "sam"),
        named(party, "player", "kit"),
        named(party, "player", "kit"),
    )
    assert [(it["name"], it["role"]) for it in party.get("/tokens")["tokens"]] == [
        ("kit", "player"),
        ("sam", "referee"),
    ]

    def opens():
        tokens = party.referee, party.player, sam, old_kit, kit
        return [api.get(f"{party.url}/player", headers=it).is_success for it in tokens]

    assert opens() == [True, True, True, False, True]
    revoked = [
        api.delete(f"{party.url}/tokens/sam", headers=party.referee).status_code for _ in range(2)
    ]
    assert (revoked, opens()) == ([204, 404], [True, True, False, False, True])


def test_a_name_fits_in_a_path_and_there_are_only_so_many(api, monkeypatch):
    monkeypatch.setattr(limits, "NAMED_TOKENS", 1)
    party = Expedition(api)
    assert party.refused("tokens", False, role="player", name="a/b") == "invalid_input"
    named(party, "player", "Zoë B.")
    named(party, "player", "Zoë B.")
    assert party.refused("tokens", False, role="player", name="kit") == "limit_reached"
    assert api.delete(f"{party.url}/tokens/Zoë B.", headers=party.referee).status_code == 204


def test_events_say_who_acted(tmp_path):
    with in_process(tmp_path, api_keys="bot=a-long-secret") as api:
        session = {"party": walkers(), "players_may_order": True}
        party = Expedition(api, api.post("/sessions", json=session, headers=KEY).json())
        user = {"Hexmarch-User": "Zo%C3%AB"}
        callers = (
            named(party, "referee", "sam"),
            named(party, "player", "kit") | user,
            KEY | user,
            KEY,
        )
        for headers in callers:
            party.order("notes", headers, hex="0505", note="Here")
        for log in "/events", "/player/events":
            assert [it["by"] for it in party.get(log)["events"]] == [
                None,
                "sam",
                "kit",
                "Zoë",
                None,
            ]
        assert party.order("search", KEY | {"Hexmarch-User": "%00"}).status_code == 422


def test_a_service_key_finds_its_campaigns_and_referees_them(tmp_path):
    with in_process(tmp_path, api_keys="bot=a-long-secret,other=another-secret") as api:
        body, other = {"name": "Marches", "external_ref": "guild"}, bearer("another-secret")
        made = api.post("/campaigns", json=body, headers=KEY).json()
        assert api.post("/campaigns", json=body, headers=KEY).json()["code"] == "ref_taken"
        (found,) = api.get("/campaigns?external_ref=guild", headers=KEY).json()["campaigns"]
        assert (found["id"], found["name"]) == (made["id"], "Marches")
        assert api.get("/campaigns", headers=other).json() == {"campaigns": []}
        url, party = f"/campaigns/{made['id']}", {"party": walkers(), "external_ref": "channel"}
        statuses = [
            api.post(f"{url}/sessions", json=party, headers=it).status_code
            for it in (other, KEY, KEY)
        ]
        assert statuses == [404, 201, 409]
        (session,) = api.get("/sessions?external_ref=channel", headers=KEY).json()["sessions"]
        assert session["campaign"] == made["id"]
        assert api.delete(url, headers=KEY).status_code == 204
        assert api.get("/sessions", headers=KEY).json() == {"sessions": []}


def test_the_campaigns_stream_has_every_party_resumes_and_ends_with_its_token(tmp_path):
    with Server(tmp_path) as server:
        campaign = Campaign(server.api)
        a, b = campaign.set_out(), campaign.set_out()
        headers, seen = named(a, "referee", "sam") | {"Last-Event-ID": "1"}, []
        with server.api.stream("GET", f"{campaign.url}/stream", headers=headers) as stream:
            a.do("timers", name="Curse", days=3)
            for line in stream.iter_lines():
                if line.startswith("data:"):
                    seen.append(json.loads(line.removeprefix("data:")))
                    if len(seen) == 2:
                        server.api.delete(f"{campaign.url}/tokens/sam", headers=campaign.referee)
        assert seen == campaign.get("/events?after=1")["events"]
        assert [(it["campaign_number"], it["session_id"]) for it in seen] == [(2, b.id), (3, a.id)]


def test_one_of_two_tokens_of_a_name_is_revoked_by_its_role(api):
    party = Expedition(api)
    for role in "referee", "player":
        party.send("tokens", False, role=role, name="sam")
    api.delete(f"{party.url}/tokens/sam?role=player", headers=party.referee)
    assert [it["role"] for it in party.get("/tokens")["tokens"]] == ["referee"]
