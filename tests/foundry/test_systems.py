"""Reading the party from the dnd5e, pf2e and ose game systems."""

import pytest

from tests.support import foundry_systems as systems
from tests.support.pages import expect

pytestmark = pytest.mark.slow


def view_of(table):
    return table.setting("hexmarch.parties")[0]["view"]


def members_of(view, *fields):
    return [tuple(it.get(field) for field in fields) for it in view["party"]["members"]]


def change_actor(table, id, **system):
    table.foundry.change({"kind": "actor", "id": id, "system": system})


@pytest.mark.parametrize("version", ["5.3.0", "6.0.0"])
def test_a_dnd5e_party_is_the_groups_creatures_under_the_rules_that_fit_their_sheets(
    open_table, version
):
    table = open_table(**systems.dnd5e(version, walk=9, units="m"))
    table.referee.link(hex="0505", navigator="bo", **{"supply:water": "8"}).linked()
    view = view_of(table)
    assert members_of(view, "name", "speed", "constitution", "bonuses") == [
        ("Ada", 30, 20, {"survival": 5, "perception": 0, "constitution_save": 5}),
        ("Bo", 35, 10, {"survival": 0, "perception": 0, "constitution_save": 0}),
    ]
    assert (view["party"]["navigator"], view["party"]["supplies"]) == ("bo", {"water": 8})


def test_under_another_games_rules_a_sheet_gives_only_what_they_use_within_their_scale(open_table):
    table = open_table(**systems.dnd5e())
    table.referee.link(hex="0505", ruleset="dolmenwood").linked()
    assert members_of(view_of(table), "speed", "constitution", "bonuses")[0] == (30, 18, {})


def test_orders_go_at_the_pace_of_the_tokens_own_group_or_else_the_primary_partys(open_table):
    table = open_table(**systems.dnd5e(pace="fast"))
    members = [{"name": "Ada", "speed": 30}, {"name": "Bo", "speed": 35}]
    game = table.play(ruleset="fifth_edition", party={"members": members})
    scouts = game.send("split", False, members=["Bo"]).json()["id"]
    table.referee.link("scouts", hex="0505", session=scouts).linked(scouts)
    expect(table.referee.panel).to_contain_text("Orders go at a fast pace")
    table.referee.press("Search", 0)
    table.referee.press("Search", 1)
    assert [it["view"]["pace"] for it in table.setting("hexmarch.parties")] == ["fast", "slow"]
    change_actor(table, "lanterns", members=["ada"], pace="normal")
    expect(table.referee.panel).to_contain_text("Orders go at a normal pace")


@pytest.mark.parametrize(
    ("world", "in_hexmarch", "speed", "survival"),
    [
        ({"version": "5.3.0", "exhaustion": 2}, 2, 30, 5),
        ({"version": "6.0.0", "exhaustion": 2}, 2, 30, 5),
        ({"version": "6.0.0", "exhaustion": 0}, 2, 30, 5),
        # The level that only the sheet has still counts.
        ({"version": "6.0.0", "exhaustion": 3}, 2, 25, 3),
        ({"version": "6.0.0", "exhaustion": 2, "immune": True}, 2, 30, 5),
        ({"version": "5.3.0", "exhaustion": 2, "rules": "legacy"}, 2, 25, 5),
    ],
)
def test_exhaustion_that_is_on_the_sheet_too_is_counted_once(
    open_table, world, in_hexmarch, speed, survival
):
    table = open_table(**systems.dnd5e(**world))
    ada = {"name": "Ada", "speed": 40, "exhaustion": in_hexmarch}
    game = table.play(ruleset="fifth_edition", party={"members": [ada]})
    table.referee.press("Search")
    (ada,) = game.view["party"]["members"]
    assert (ada["speed"], ada["bonuses"]["survival"]) == (speed, survival)


def test_the_referee_is_asked_for_what_a_pf2e_sheet_lacks_and_it_is_kept(open_table):
    table = open_table(**systems.pf2e("ada", "bo"))
    referee = table.referee.link(hex="0505")
    expect(referee.dialog.get_by_role("alert")).to_contain_text("Give a Speed for Bo")
    expect(referee.dialog.locator("[name=ruleset]")).to_have_value("hexploration")
    assert referee.dialog.locator("fieldset fieldset").count() == 1
    referee.answer("Link", **{"speed:bo": "25"}).linked()

    change_actor(table, "lanterns", **systems.pf2e_party("ada", "bo", "owl"))
    referee.rule("Match the party sheet", "Go on", **{"constitution:owl": "-1"})
    referee.press("Forced march")
    assert members_of(view_of(table), "name", "speed", "bonuses") == [
        ("Ada", 30, {"constitution": 2}),
        ("Bo", 25, {"constitution": 1}),
        ("Owl", 30, {"constitution": -1}),
    ]


def test_an_ose_party_goes_a_fifth_of_its_slowest_base_rate_in_miles(open_table):
    table = open_table(**systems.ose())
    table.referee.link(hex="0505", ruleset="bx").linked()
    before = view_of(table)["party"]["members"]
    assert members_of(view_of(table), "name", "speed", "movement_feet") == [
        ("Ada", 40, None),
        ("Bo", None, 100),
    ]
    table.referee.press("Search")
    assert "The party has 20 miles" in table.chat[0]
    assert view_of(table)["party"]["members"] == before


def test_an_ose_score_that_is_not_filled_in_is_not_taken_for_the_lowest(open_table):
    table = open_table(**systems.ose())
    table.referee.link(hex="0505", ruleset="dolmenwood").linked()
    assert members_of(view_of(table), "constitution") == [(16,), (10,)]
