"""With the Dolmenwood game system, the members are those in its party viewer."""

import pytest

from tests.support.foundry_dolmenwood import guard, linked, viewer
from tests.support.foundry_table import CALM, DAY, HOUR

pytestmark = pytest.mark.slow


def members_of(view, *fields):
    return [tuple(it[field] for field in fields) for it in view["party"]["members"]]


def test_a_new_party_is_the_party_viewers_on_the_calendars_date(open_wood):
    table = open_wood(time=(352 + 30 + 28 + 28) * DAY + 8 * HOUR)
    table.referee.link(hex="0505").linked()
    view = table.setting("hexmarch.parties")[0]["view"]
    assert [view["date"][it] for it in ("year", "month_name", "day")] == [1090, "Haggryme", 29]
    members = [(it["name"], it["speed"], it["wisdom"]) for it in view["party"]["members"]]
    assert members == [("Ada", 30, 13), ("Bo", 40, 13)]


def test_a_players_refused_order_prepares_nothing(open_wood):
    table = open_wood()
    game, player = table.play(), table.join("player")
    player.drag("0504")
    player.told("has not let the players")
    assert game.view["revision"] == game.created["session"]["revision"]


def test_the_party_is_matched_to_the_viewer_and_its_members_keep_their_things(open_wood):
    table = open_wood()
    members = [{"name": "Ada", "speed": 30, "tent": True}, {"name": "Cy", "speed": 30}]
    game = table.play(party={"members": members})
    table.referee.press("Match the party viewer")
    members = game.view["party"]["members"]
    assert [(it["name"], it["tent"]) for it in members] == [("Ada", True), ("Bo", False)]


def test_each_unlinked_token_is_a_traveller_and_an_actors_linked_tokens_are_one(open_wood):
    twin = linked("Ada") | {"id": "twin"}
    table = open_wood(tokens=[linked("Ada"), twin, guard("a"), guard("b", speed=20), guard("c")])
    table.referee.link(hex="0505").linked()
    view = table.setting("hexmarch.parties")[0]["view"]
    guards = [("Guard", 40), ("Guard", 20), ("Guard", 40)]
    assert members_of(view, "name", "speed") == [("Ada", 30), *guards]
    table.referee.press("Search")
    assert table.setting("hexmarch.parties")[0]["view"]["party"] == view["party"]


def test_a_guard_keeps_its_own_speed_outside_the_viewer_and_leaves_alone(open_wood):
    a, b, c = guard("a"), guard("b", speed=20), guard("c")
    table = open_wood(tokens=[a, b, c], partyMembers=viewer([a, c]))
    members = [{"id": f"wilds.{it}", "name": "Guard", "speed": 40} for it in "ab"]
    game = table.play(ruleset=CALM, party={"members": members})
    table.referee.press("Search")
    assert members_of(game.view, "id", "speed") == [("wilds.a", 40), ("wilds.b", 20)]
    table.referee.press("Match the party viewer")
    assert members_of(game.view, "id", "speed") == [("wilds.a", 40), ("wilds.c", 40)]


@pytest.mark.parametrize("id", ["actorGuard", "wilds.deleted"])
def test_a_member_with_no_token_of_its_own_is_one_of_the_guards_and_keeps_its_things(open_wood, id):
    table = open_wood(tokens=[guard("a", speed=20), guard("b"), guard("c")])
    member = {"id": id, "name": "Guard", "speed": 40, "tent": True}
    game = table.play(ruleset=CALM, party={"members": [member]})
    for button in "Match the party viewer", "Match the party viewer", "Search":
        table.referee.press(button)
    assert members_of(game.view, "id", "speed", "tent") == [
        (id, 20, True),
        ("wilds.b", 40, False),
        ("wilds.c", 40, False),
    ]


def test_matching_the_viewer_does_not_copy_those_who_have_split_off(open_wood):
    table = open_wood(tokens=[linked("Ada"), linked("Bo"), guard("a")])
    members = [{"name": "Ada", "speed": 30}, {"name": "Bo", "speed": 40}]
    game = table.play(ruleset=CALM, party={"members": members})
    scouts = game.send("split", False, members=["Bo"]).json()["id"]
    table.referee.link("scouts", hex="0505", session=scouts).linked(scouts)
    table.referee.press("Match the party viewer")
    assert members_of(game.view, "name") == [("Ada",), ("Guard",)]
