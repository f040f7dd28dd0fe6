"""Taking up a party that was begun elsewhere, and letting it go again."""

import re

import pytest

from tests.discord_bot.rig import KEY, OTHER_KEY, Table, enabled, ever_sent
from tests.discord_bot.stand_in.world import BOT_ID, Channel
from tests.support.faults import eventually
from tests.support.parties import QUIET, VEER_LEFT, bearer


class Begun:
    """A party that another key made, and that is lost at 0404, which it takes for 0504."""

    def __init__(self, table, **body):
        members = [{"name": name, "speed": 40} for name in ("Cy", "Di")]
        body |= {"party": {"name": "The Owls", "members": members}, "players_may_order": True}
        body |= {"map": {"default_terrain": "meadow"}, "start": "0505", "seed": "quiet"}
        self.api = table.api
        self.made = made = self.api.post("/sessions", json=body, headers=bearer(OTHER_KEY)).json()
        self.id, self.token = made["id"], made["referee_token"]
        self.link = f"https://hex.test/#referee={self.id}&token={self.token}"
        self.play("move", VEER_LEFT, direction="n")

    def play(self, command, dice=None, **body):
        body["entered_rolls"] = QUIET | (dice or {})
        url = f"/sessions/{self.id}/{command}"
        self.api.post(url, json=body, headers=bearer(self.token)).raise_for_status()

    def status_for(self, key):
        return self.api.get(f"/sessions/{self.id}", headers=bearer(key)).status_code


def test_a_lost_party_is_taken_up_and_the_channel_learns_no_secret(table, bot):
    party = Begun(table)
    assert [party.status_for(it) for it in (KEY, OTHER_KEY)] == [404, 200]
    assert "truly at 0404 · lost" in table.referee.run("/referee take-up", link=party.link).content
    assert [party.status_for(it) for it in (KEY, OTHER_KEY)] == [200, 404]
    post = table.channel.next()
    assert post.content.startswith("-# The Owls at 0504")
    assert "Camp" in enabled(post)

    party.play("end-day", {"encounter": [1]})
    paused = table.channel.next()
    assert "waiting for the referee" in paused.content
    table.referee.press(table.referee.next(), "Resume")
    table.ada.press(table.channel.next(), "Finish the night")
    assert "day 2" in table.channel.next().content
    seen = ever_sent(table.channel, table.ada)[0]
    assert [it for it in ("0404", "truly", party.token, KEY) if it in seen] == []
    assert party.token not in bot.log + ever_sent(table.referee)[0]


def test_a_party_from_elsewhere_brings_its_campaign_and_splits_and_merges_in_it(table):
    party, run = Begun(table), table.referee.run
    run("/referee take-up", link=f"{party.id} {party.token}")
    assert table.ada.run("/party common-map").files
    table.set_out(table.other_channel)
    assert table.get(where=table.other_channel).json()["campaign"] == table.view["campaign"]
    run("/referee split", members="Di", channel=table.thread)
    assert "Di sets off apart" in table.thread.next().content
    run("/referee merge", channel=table.thread)
    assert len(table.view["party"]["members"]) == 2
    run("/referee undo")
    assert len(table.view["party"]["members"]) == 1


def test_a_channels_own_campaign_comes_before_the_servers(table):
    table.begin()
    table.referee.run("/referee take-up", table.thread, link=Begun(table).link)
    for where in table.channel, table.thread:
        campaign = table.get(where=where).json()["campaign"]
        picture = table.api.get(f"/campaigns/{campaign}/map.png", headers=bearer(KEY)).content
        assert table.referee.run("/campaign map", where).files == {"map.png": picture}


def test_nothing_is_taken_up_without_a_referee_a_referees_token_and_a_free_channel(table):
    party, run = Begun(table), table.referee.run
    assert "role Referee" in table.ada.run("/referee take-up", link=party.link).content
    players = party.made["player_token"]
    for link in (
        f"https://hex.test/#players={party.id}&token={players}",
        f"{party.id} {players}",
        f"{party.id} wrong",
        f"{party.id} {KEY}",
        f"#referee=..%2F{party.id}&token={party.token}",
        f"#referee={party.id}&token=%0Aé",
        party.token,
    ):
        assert "Campaign, A referee's link" in run("/referee take-up", link=link).content
    hidden = Channel(table.discord, table, hidden_from=[BOT_ID])
    assert "cannot post" in run("/referee take-up", hidden, link=party.link).content
    table.begin()
    assert "has a party already" in run("/referee take-up", link=party.link).content
    assert party.status_for(KEY) == 404


def test_a_party_that_another_program_finds_by_its_ref_stays_that_programs(table):
    party = Begun(table, external_ref="scene")
    assert "Another service key" in table.referee.run("/referee take-up", link=party.link).content
    assert party.status_for(OTHER_KEY) == 200


@pytest.mark.parametrize("server", ["same", "other"])
def test_a_party_that_is_taken_up_again_leaves_its_old_channel(table, bot, server):
    party, new = Begun(table), table if server == "same" else Table(bot)
    table.referee.run("/referee take-up", link=party.link)
    old = table.channel.next()
    new.referee.run("/referee take-up", new.thread, link=party.link)
    new.thread.next()
    table.ada.press(old, "Camp")
    assert "no longer plays here" in table.ada.next().content
    party.play("search")
    assert "combs the area" in new.thread.next().content
    assert table.channel.unread == []


def test_a_released_party_is_not_posted_and_its_link_brings_it_back(table):
    post, path = table.begin(), table.path()
    link = re.search("<.*>", table.referee.run("/referee release").content)[0]
    table.ada.press(post, "Camp")
    assert "no longer plays here" in table.ada.next().content
    night = {"entered_rolls": QUIET | {"encounter": [1]}}
    table.api.post(f"{path}/end-day", json=night, headers=bearer(KEY)).raise_for_status()
    table.referee.run("/referee take-up", table.thread, link=link)
    assert "waiting for the referee" in table.thread.next().content
    assert table.channel.unread == table.referee.unread == []


def test_a_party_whose_ref_is_taken_away_through_the_api_is_no_longer_posted(table, bot):
    table.begin()
    path = table.path()
    table.api.put(f"{path}/external-ref", json={"external_ref": None}, headers=bearer(KEY))
    table.api.post(f"{path}/search", headers=bearer(KEY)).raise_for_status()
    eventually(lambda: f"Session {path.split('/')[-1]} or its channel is gone" in bot.log)
    assert table.channel.unread == []
