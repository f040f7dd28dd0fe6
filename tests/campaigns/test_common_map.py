"""What parties bring home, and copy."""

import pytest

from tests.support.campaigns import Campaign, merge, undo
from tests.support.parties import VEER_LEFT, events, walkers
from tests.support.rules import purposes


def explore(party):
    """To the mine and home again."""
    party.move("n")
    party.do("search")
    party.move("s")


def test_a_party_adds_to_it_when_it_ends_a_day_in_a_settlement(api):
    campaign = Campaign(api)
    a = campaign.set_out()
    a.move("n")
    a.do("search")
    a.do("end-day")
    assert campaign.common == {}
    a.move("s")
    assert campaign.common == {}
    a.do("end-day")
    assert campaign.get("/player/map", a.player) == a.chart | {"position": None, "trail": []}


def test_a_party_takes_a_copy_then_and_when_it_sets_out(api):
    campaign = Campaign(api)
    a, b = campaign.set_out(), campaign.set_out()
    explore(a)
    a.do("end-day")
    assert "0504" not in b.chart["hexes"]
    assert b.do("end-day")["player"]["summary"].endswith("and copies 2 hexes from it.")
    for party in b, campaign.set_out():
        seen = party.chart["hexes"]["0504"]
        assert (seen["features"], seen["visited"], seen["copied"]) == (["Old mine"], False, True)
    assert not events(b.do("end-day"), "map_shared")


def test_hexes_from_it_count_as_mapped_for_own_map_but_hearsay_does_not(api):
    campaign = Campaign(api)
    a = campaign.set_out()
    explore(a)
    a.do("reveal", hex="0506")
    a.do("end-day")
    b = campaign.set_out()
    assert "lost" in purposes(b.do("move", direction="s", guided_by="own_map"))
    undo(b)
    report = b.do("move", direction="n", guided_by="own_map")
    assert "lost" not in purposes(report)
    assert events(report, "entered", "player")[0]["features"] == ["Old mine"]


def test_a_lost_party_cannot_share_until_its_map_is_corrected(api):
    campaign = Campaign(api)
    a = campaign.set_out()
    a.move("s")
    a.do("end-day")
    a.move("s", VEER_LEFT)
    true = a.view["position"]
    heard = a.get("/player/events", as_player=True)
    assert a.refused("share") == "cannot_share"
    assert a.get("/player/events", as_player=True) == heard
    a.do("adjust", reason="A milestone", lost=False)
    a.do("share")
    assert list(campaign.common) == ["0505", "0506", true]


def test_a_later_find_in_the_same_hex_is_shared_and_notes_are_not(api):
    campaign = Campaign(api)
    a = campaign.set_out()
    a.move("n")
    a.do("share")
    a.do("search")
    a.do("reveal", hex="0504", note="Ours")
    a.do("share")
    common = campaign.get("/player/map")
    assert (common["hexes"]["0504"]["features"], common["notes"]) == (["Old mine"], {})


def test_a_party_without_mapping_supplies_brings_nothing_home(api):
    campaign = Campaign(api)
    a = campaign.set_out(party=walkers(mapping_supplies=False))
    explore(a)
    a.do("end-day")
    assert campaign.common == {}


def test_undo_takes_back_what_was_added_until_another_party_has_copied_it(api):
    campaign = Campaign(api)
    a, b = campaign.set_out(), campaign.set_out()
    explore(a)
    a.do("share")
    b.move("s")
    assert (undo(a), campaign.common) == (None, {})
    a.do("share")
    b.do("share")
    assert undo(a) == "built_on"
    assert (undo(b), undo(a), campaign.common) == (None, None, {})


def test_the_pictures_show_every_party_to_the_referee_and_none_to_players(api):
    campaign = Campaign(api, name="The <Marches>")
    empty = api.get(f"{campaign.url}/player/map.svg", headers=campaign.player)
    a, b = campaign.set_out("Lanterns"), campaign.set_out("Owls")
    a.do("share")
    a.move("n", VEER_LEFT)
    b.move("s")
    whole = api.get(f"{campaign.url}/map.svg", headers=campaign.referee).text
    assert (whole.count('data-marker="party"'), whole.count('data-marker="believed"')) == (2, 1)
    assert all(it in whole for it in ("Lanterns,", "Owls,", "Old mine", "&lt;Marches&gt;"))
    common = api.get(f"{campaign.url}/player/map.svg?token={campaign.created['player_token']}").text
    assert "Oxcombe" in common and "Oxcombe" not in empty.text
    assert not any(it in common for it in ("data-marker", "Lanterns", "Owls", "mine"))


@pytest.mark.parametrize("how", ["share", "merge"])
def test_an_older_sighting_does_not_replace_a_later_one(api, how):
    campaign = Campaign(api)
    early, late = campaign.set_out(), campaign.set_out()
    early.do("move", path=["0506", "0505"])
    early.do("hexes/0506", method="PUT", terrain="hills", name="Burnt")
    late.do("adjust", reason="Fresh", travel_points=20)
    late.do("move", path=["0506", "0505"])
    if how == "merge":
        merge(late, early)
    for party in (late, early, late) if how == "share" else (late,):
        party.do("share")
    assert campaign.common["0506"]["name"] == late.chart["hexes"]["0506"]["name"] == "Burnt"
