"""A note is its author's, and a feature is itself and not its name."""

import pytest

from tests.support.campaigns import Campaign, merge, split
from tests.support.core import Game
from tests.support.parties import VEER_LEFT, Expedition, bearer, events
from tests.support.rules import band, land, x_in

WELL, HIDDEN_WELL = {"name": "Well"}, {"name": "Well", "hidden": True}


def with_features(*features):
    return land(hexes={"0504": {"terrain": "meadow", "features": list(features)}})


def drawn(party):
    return party.chart["hexes"]["0504"]["features"]


def test_a_lost_party_cannot_share_and_only_the_referee_is_told(api):
    party = Expedition(api)
    party.move("n", VEER_LEFT)
    heard, refused = party.player_view, party.send("share").json()
    assert (refused["code"], "lost" in refused["detail"]) == ("cannot_share", False)
    assert "lost" in refused["referee_detail"]
    assert party.player_view == heard


def test_one_note_never_replaces_anothers(api):
    party = Expedition(api, players_may_order=True)
    kit = bearer(party.do("tokens", False, role="player", name="kit")["token"])
    party.do("reveal", hex="0504", note="Geese")
    for headers, note in ({}, "Ducks"), (kit, "Swans"), ({}, "Coots"), (kit, ""):
        party.order("notes", headers, hex="0504", note=note).raise_for_status()
    assert party.chart["note_details"]["0504"] == [
        {"text": "Geese", "role": "referee", "by": None},
        {"text": "Coots", "role": "player", "by": None},
    ]
    assert api.get(f"{party.url}/player/map", headers=kit).json()["token_name"] == "kit"
    party.do("undo")
    assert party.chart["notes"] == {"0504": "Geese\nSwans\nCoots"}
    party.do("reveal", hex="0504", note="", replace_all_notes=True)
    assert party.chart["notes"] == {}


@pytest.mark.parametrize("how", ["bearings", "takes in", "is taken in"])
def test_a_note_written_while_lost_moves_with_its_hex(api, how):
    home = Expedition(api, party=band({}, {}), players_may_order=True)
    party = split(home, "bo")
    party.order("notes", hex="0503", note="Ahead")
    party.move("n", VEER_LEFT)
    party.order("notes", hex="0504", note="A spring")
    assert party.chart["notes"] == {"0503": "Ahead", "0504": "A spring"}
    home.move("nw")
    if how == "bearings":
        party.do("adjust", reason="A signpost", lost=False)
    else:
        party, other = (party, home) if how == "takes in" else (home, party)
        merge(party, other)
    assert party.chart["notes"] == {"0404": "A spring", "0503": "Ahead"}


@pytest.mark.parametrize("order", [1, -1])
def test_entering_shows_no_hidden_namesake_and_a_search_finds_it(order):
    game = Game(map=with_features(*[WELL, HIDDEN_WELL][::order]))
    game.move("n")
    assert drawn(game) == ["Well"]
    assert events(game.do("search"), "searched")[0]["features"] == ["Well"]
    assert drawn(game) == ["Well", "Well"]


def test_a_copied_map_finds_no_hidden_namesake(api):
    campaign = Campaign(api, map=with_features(HIDDEN_WELL, WELL))
    first = campaign.set_out()
    first.move("n")
    first.do("share")
    second = campaign.set_out()
    second.move("n")
    assert drawn(second) == ["Well"]


@pytest.mark.parametrize("how", [("move", {"path": ["0505", "0504"]}), ("reveal", {"hex": "0504"})])
def test_a_renamed_or_removed_feature_is_put_right_on_the_map(how):
    cave, hoard = (
        {"name": "Cave", "hidden": True},
        {"name": "Hoard", "hidden": True, "description": "Gold"},
    )
    game = Game(map=with_features(cave, WELL))
    game.move("n")
    game.do("search")
    game.do("hexes/0504", False, "PATCH", features=[cave | {"name": "Grotto"}, hoard])
    assert sorted(drawn(game)) == ["Cave", "Well"]
    game.do(how[0], **how[1])
    assert drawn(game) == ["Grotto"]


def test_a_removed_feature_does_not_come_back_from_the_common_map(api):
    campaign = Campaign(api, map=with_features(WELL))
    early, late = campaign.set_out(), campaign.set_out()
    early.move("n")
    early.do("share")
    early.do("hexes/0504", False, method="PATCH", features=[])
    late.move("n")
    late.do("share")
    assert drawn(late) == campaign.common["0504"]["features"] == []


def test_a_feature_that_has_a_chance_is_hidden():
    game = Game(map=with_features(WELL | {"chance": x_in(1, 6)}))
    game.move("n")
    assert drawn(game) == []
    game.do("search", {"search": [1]})
    assert drawn(game) == ["Well"]


def test_a_new_hidden_feature_is_not_taken_for_a_namesake_that_was_found():
    for edits in [[], [HIDDEN_WELL]], [[{"name": "Old well"}, HIDDEN_WELL]]:
        game = Game(map=with_features(WELL))
        game.move("n")
        for features in edits:
            game.do("hexes/0504", False, "PATCH", features=features)
        game.do("move", path=["0505", "0504"])
        assert "Well" not in drawn(game)
        assert events(game.do("search"), "searched")[0]["features"] == ["Well"]


def test_the_notes_of_two_parties_players_stay_apart_when_they_merge(api):
    campaign = Campaign(api)
    parties = [campaign.set_out(name, players_may_order=True) for name in ("Owls", "Larks")]
    for party, note in zip(parties, ("Geese", "Ducks"), strict=True):
        party.order("notes", hex="0505", note=note).raise_for_status()
    merge(*parties)
    parties[0].order("notes", hex="0505", note="Swans").raise_for_status()
    assert {it["by"]: it["text"] for it in parties[0].chart["note_details"]["0505"]} == {
        "Larks": "Ducks",
        None: "Swans",
    }
