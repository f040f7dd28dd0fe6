"""The Dolmenwood system's dungeon tracker counts no time that Hexmarch adds."""

import pytest

from tests.support.foundry_table import CALM, DAY, HOUR

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("paused", [False, True])
def test_travel_is_no_dungeon_turns_and_leaves_the_tracker_as_it_was(open_wood, paused):
    table = open_wood(trackerPaused=paused, currentWeather={"text": "Fair", "effects": ""})
    table.play(ruleset=CALM)
    referee, player = table.referee, table.join("player")
    referee.drag("0504")
    assert table.time == 8 * HOUR + 16 * 600
    referee.press("Camp")
    player.caught_up()
    assert [it.page.evaluate("dolmenwood.turns") for it in (referee, player)] == [0, 0]
    assert ("Monsters?" in table.chat, referee.notices.count()) == (False, 0)
    assert table.setting("dolmenwood.trackerPaused") is paused

    referee.page.evaluate("game.time.advance(1200)")
    assert referee.page.evaluate("dolmenwood.turns") == (0 if paused else 2)


def test_linking_a_party_that_is_ahead_is_no_dungeon_turns(open_wood):
    table = open_wood(trackerPaused=False)
    members = [{"name": "Ada", "speed": 30}, {"name": "Bo", "speed": 40}]
    game = table.play(ruleset=CALM, party={"members": members})
    scouts = game.send("split", False, members=["Bo"]).json()["id"]
    game.api.post(f"/sessions/{scouts}/rest", json={"days": 3}, headers=game.referee)
    table.referee.link("scouts", hex="0505", session=scouts).linked(scouts)
    table.until(lambda: table.time > 3 * DAY and not table.setting("dolmenwood.trackerPaused"))
    assert table.referee.notices.count() == 0
