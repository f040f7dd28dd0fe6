"""Sight, the key and timers of hours, among several parties and in the players' own orders."""

from hexmarch.atlas.grid import within
from tests.support.campaigns import TOWN, Campaign, merge, split, undo
from tests.support.parties import VEER_LEFT, events
from tests.support.rules import after, band, land, one_row

NEEDLE = {"terrain": "hills", "name": "The Needle", "landmark": True, "description": "A spire."}
MAP = land(hexes={"0505": TOWN, "0502": NEEDLE})


def test_a_party_has_the_campaigns_sight_unless_it_has_its_own(api):
    campaign = Campaign(api, sight=1).copy()
    parties = campaign.set_out(), campaign.set_out(sight=0), campaign.set_out(sight=2)
    assert [(it.player_view["sight"], len(it.chart["hexes"])) for it in parties] == [
        (1, 7),
        (0, 1),
        (2, 19),
    ]
    assert campaign.get()["sight"] == 1


def test_what_was_seen_goes_on_the_common_map_as_seen_and_guides_nobody(api):
    campaign = Campaign(api, map=MAP)
    climbers = campaign.set_out()
    climbers.do("look")
    climbers.do("end-day")
    assert [id for id, it in campaign.common.items() if it["visited"]] == ["0505"]
    assert campaign.common.keys() == {*within("even_q", "0505", 1), "0502"}
    others = campaign.set_out()
    assert others.chart["hexes"]["0502"]["landmark"]
    assert events(others.do("move", direction="n", guided_by="own_map"), "lost_checked")


def test_what_a_lost_party_saw_is_shared_at_its_true_place(api):
    campaign = Campaign(api, map=land(hexes={"0403": "bog"}), sight=1)
    party = campaign.set_out()
    party.do("share", False)
    party.move("n", VEER_LEFT)
    party.do("adjust", reason="The sun comes out", lost=False)
    party.do("share", False)
    assert [id for id, it in campaign.common.items() if it["terrain"] == "bog"] == ["0403"]
    assert campaign.common == party.chart["hexes"]


def test_accounts_from_afar_fill_each_others_gaps_and_give_way_to_a_visit(api):
    campaign = Campaign(api, map=MAP)
    climbers, buyers, walkers = (campaign.set_out() for _ in range(3))
    climbers.do("look")
    buyers.do("reveal", hex="0502", terrain_only=True)
    for party in buyers, climbers:
        party.do("share", False)
    assert [campaign.common["0502"][it] for it in ("terrain", "landmark")] == ["hills", True]
    walkers.do("travel", goal="0502")
    for party in walkers, buyers, climbers:
        party.do("share", False)
    assert campaign.common["0502"] == walkers.chart["hexes"]["0502"]
    assert climbers.chart["hexes"]["0502"]["description"] == "A spire."
    assert "A spire." in climbers.do("travel", goal="0502")["player"]["summary"]


def test_scouts_keep_the_sight_and_bring_back_their_view_and_its_vantage(api):
    party = Campaign(api, map=land("forest"), sight=1).set_out(party=band({}, {}))
    scouts = split(party, "bo")
    scouts.do("look")
    merge(party, scouts)
    assert party.chart["hexes"].keys() == set(within("even_q", "0505", 2))
    assert events(party.do("move", direction="n"), "lost_checked")[0]["chance"]["x"] == 1


def test_two_lost_parties_that_merge_have_all_that_both_saw_put_right(api):
    party = Campaign(api, map=land(hexes={"0402": "bog"})).set_out(party=band({}, {}))
    party.move("n", VEER_LEFT)
    scouts = split(party, "bo")
    scouts.do("adjust", reason="A spyglass", sight=1)
    scouts.do("look")
    merge(party, scouts)
    assert party.chart["hexes"]["0502"]["terrain"] == "bog"
    party.do("adjust", reason="The sun comes out", lost=False)
    assert party.chart["hexes"].keys() == set(within("even_q", "0404", 2))
    assert [id for id, it in party.chart["hexes"].items() if it["terrain"] == "bog"] == ["0402"]


def test_at_a_merge_the_timers_of_the_half_that_waited_catch_up(api):
    party = Campaign(api).set_out(party=band({}, {}))
    party.do("timers", name="Light", hours=1, public=True)
    party.do("timers", name="Bell", hours=3, repeat=True, public=True)
    scouts = split(party, "bo")
    scouts.do("spend", travel_points=4)
    timers = after(merge(party, scouts))["timers"]
    assert [(it["name"], it["minutes_left"]) for it in timers] == [("Bell", 120)]


def test_after_a_merge_each_halfs_rolls_are_revealed_by_number_alone(api):
    tables = [one_row(name, use="nested") for name in ("Treason", "A fair")]
    party = Campaign(api, tables=tables).set_out(party=band({}, {}))
    party.do("roll", table="Treason")
    scouts = split(party, "bo")
    scouts.do("roll", table="A fair")
    (pooled,) = events(merge(party, scouts), "rolls_pooled")
    assert party.refused("reveal", roll="latest") == "nothing_to_reveal"
    assert "A fair" in party.do("reveal", roll=pooled["first"])["player"]["summary"]


def test_a_lost_partys_note_on_what_it_saw_goes_to_the_true_hex_but_the_referees_stays(api):
    campaign = Campaign(api, map=land(hexes={"0403": TOWN}), sight=1)
    party = campaign.set_out(players_may_order=True)
    party.move("n", VEER_LEFT)
    party.order("notes", hex="0503", note="A town").raise_for_status()
    party.do("reveal", hex="0503", note="A hermit")
    party.do("adjust", reason="The sun comes out", lost=False)
    assert party.chart["notes"] == {"0403": "A town", "0503": "A hermit"}


def test_an_edit_that_another_party_has_seen_cannot_be_undone(api):
    campaign = Campaign(api, sight=1)
    editors, others = campaign.set_out(start="2020"), campaign.set_out()
    editors.do("hexes/0503", False, method="PUT", terrain="bog")
    others.move()
    assert undo(editors) == "built_on"


def test_nor_can_one_that_is_on_a_large_map_which_another_party_has_bought(api):
    campaign = Campaign(api)
    editors, buyers = campaign.set_out(start="9090"), campaign.set_out()
    editors.do("hexes/0503", False, method="PUT", terrain="bog")
    buyers.do("reveal", hex="0505", radius=20, terrain_only=True)
    assert undo(editors) == "built_on"
    assert [undo(buyers), undo(editors)] == [None, None]


def test_players_may_look_and_then_plan_and_travel_across_what_they_saw(api):
    campaign = Campaign(api, map=land(hexes={"0504": "water", "0502": NEEDLE}), sight=1)
    party = campaign.set_out(party=band({}, guide=True), players_may_order=True)
    assert party.order("travel", goal="0503").json()["code"] == "no_route"
    assert party.get("/player/options", as_player=True)["look_cost"] == 2
    assert "a landmark 3 hexes to the north" in party.order("look").json()["summary"]
    path = party.get("/player/route?goal=0503", as_player=True)["path"]
    while party.view["position"] != "0503":
        party.do("resume", False)
        party.order("travel", goal="0503").raise_for_status()
    assert party.chart["trail"] == path and "0504" not in path


def test_a_check_now_holds_the_players_on_a_hit_and_does_not_free_them_on_a_miss(api):
    party = Campaign(api).set_out(players_may_order=True)
    assert not after(party.do("encounter"))["waiting_for_referee"]
    party.do("encounter", force=True)
    assert after(party.do("encounter"))["waiting_for_referee"]
