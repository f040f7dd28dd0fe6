"""Parties that divide, and come together."""

import pytest

from tests.support.campaigns import Campaign, merge, split, undo
from tests.support.parties import VEER_LEFT, events, walkers
from tests.support.rules import after, band, each, land, left

HERD = [{"kind": "light_horse", "name": name} for name in ("Moth", "Bell", "Rook")]


def trio(api, **sheet):
    campaign = Campaign(api)
    return campaign, campaign.set_out("The Lanterns", band({}, {"exhaustion": 1}, {}, **sheet))


def test_a_split_divides_members_animals_and_rations(api):
    _, old = trio(api, rations=10, mounts=HERD, pack_animals=3, followers=2, vehicle="cart")
    new = split(old, "bo", rations=4, pack_animals=1, vehicle=True, name="The Scouts")
    fields = "name", "rations", "pack_animals", "followers", "vehicle", "exhaustion"
    stays, goes = old.view["party"], new.view["party"]
    assert [stays[it] for it in fields] == ["The Lanterns", 6, 2, 2, None, 0]
    assert [goes[it] for it in fields] == ["The Scouts", 4, 1, 0, "cart", 1]
    assert [[it["name"] for it in side["mounts"]] for side in (stays, goes)] == [
        ["Moth", "Rook"],
        ["Bell"],
    ]
    assert new.created["report"]["player"]["summary"] == "Bo sets off apart, as the Scouts."


def test_by_default_rations_go_by_the_head(api):
    _, old = trio(api, rations=10)
    assert split(old, "Ada", "cy").view["party"]["rations"] == 6


@pytest.mark.parametrize(
    ("order", "pointer"),
    [
        ({"members": ["ada", "bo", "cy"]}, "/members"),
        ({"members": ["eve"]}, "/members/0"),
        ({"rations": 11}, "/rations"),
        ({"vehicle": True}, "/vehicle"),
        ({"followers": 1}, "/followers"),
        ({"mounts": ["Moth"]}, "/mounts/0"),
    ],
)
def test_a_split_takes_no_more_than_there_is(api, order, pointer):
    campaign, old = trio(api, rations=10)
    reply = old.send("split", False, **{"members": ["bo"]} | order)
    assert (reply.json()["errors"][0]["pointer"], len(campaign.get()["sessions"])) == (pointer, 1)


def test_each_half_has_the_map_the_spent_points_and_the_lostness_and_its_own_dice(api):
    _, old = trio(api)
    old.move("n", VEER_LEFT)
    new = split(old, "bo")
    same = "position", "believed_position", "lost", "travel_points", "weather", "consequence"
    assert [new.view[it] for it in same] == [old.view[it] for it in same]
    assert new.chart == old.chart
    rolls = [it.do("rest", False, days=9, stop_for=[])["referee"]["rolls"] for it in (old, new)]
    faces = [[it["faces"] for it in own if it["purpose"] == "encounter"] for own in rolls]
    assert faces[0] != faces[1]
    new.do("adjust", reason="A milestone", lost=False)
    assert (new.chart["trail"], old.chart["trail"]) == (["0505", "0404"], ["0505", "0504"])


def test_a_retried_split_or_setting_out_makes_one_party_with_the_same_token(api):
    campaign, old = trio(api)
    key = campaign.referee | {"Idempotency-Key": "once"}
    for url, body in (
        (f"{old.url}/split", {"members": ["bo"]}),
        (f"{campaign.url}/sessions", {"party": walkers()}),
    ):
        first, again = (api.post(url, json=body, headers=key) for _ in range(2))
        assert (again.status_code, again.json()) == (201, first.json())
        assert campaign.party_of(again.json()).player_view["id"] == first.json()["id"]
    assert len(campaign.get()["sessions"]) == 3


def test_a_split_can_be_undone_until_the_new_party_has_played(api):
    campaign, old = trio(api, rations=9)
    before, new = old.view["party"], split(old, "bo")
    assert undo(new) == "nothing_to_undo"
    new.move("s")
    assert old.refused("undo") == "built_on"
    assert (undo(new), undo(old), old.view["party"]) == (None, None, before)
    assert (campaign.get()["ended"], new.refused("search")) == ([new.id], "session_ended")


def test_a_merge_pools_maps_and_supplies_and_keeps_the_lesser_points(api):
    campaign = Campaign(api)
    a = campaign.set_out("The Lanterns", band({}, rations=3, vehicle="cart"))
    b = campaign.set_out(
        "The Owls", band({"speed": 50, "days_unfed": 1}, rations=4, vehicle="wagon")
    )
    b.move("n")
    b.do("search")
    b.do("reveal", hex="0504", note="A mine")
    b.move("s")
    report = merge(a, b)
    view = after(report)
    assert (each(view, "id"), each(view, "days_unfed")) == (["ada", "ada_2"], [0, 1])
    assert (view["party"]["rations"], left(view), view["left_behind"][0]["vehicle"]) == (
        7,
        0,
        "wagon",
    )
    assert (a.chart["hexes"]["0504"]["features"], a.chart["notes"]) == (
        ["Old mine"],
        {"0504": "A mine"},
    )
    a.do("end-day")
    assert campaign.common["0504"]["features"] == ["Old mine"]


def test_the_other_party_ends_and_its_logs_stay_readable(api):
    campaign, a = trio(api)
    b = campaign.set_out("The Owls")
    merge(a, b)
    assert b.get("/player/events", as_player=True)["events"][-1]["summary"] == (
        "The Owls and the Lanterns pool their maps and supplies, and go on as one."
    )
    assert (b.player_view["ended"], b.refused("search"), undo(b)) == (
        True,
        "session_ended",
        "session_ended",
    )
    assert [it["id"] for it in campaign.get()["sessions"]] == [a.id]
    assert not events(a.do("end-day"), "parties_met")
    assert (undo(a), undo(a), b.move("n")["position"]) == (None, None, "0504")


def test_walkers_who_join_riders_still_walk_and_each_keeps_their_exhaustion(api):
    campaign = Campaign(api)
    a = campaign.set_out(party=walkers(20, mount="light_horse"))
    b = campaign.set_out(party=band({"speed": 30}))
    b.do("forced-march")
    for party in a, b:
        party.do("end-day")
    view = after(merge(a, b))
    assert (each(view, "on_foot"), each(view, "exhaustion")) == ([False, True], [0, 1])
    assert left(after(a.do("start-day"))) == 6


@pytest.mark.parametrize("lost_one_goes_on", [True, False])
def test_they_have_their_bearings_if_either_had(api, lost_one_goes_on):
    campaign = Campaign(api)
    lost, sure = campaign.set_out(), campaign.set_out()
    lost.move("n", VEER_LEFT)
    sure.move("nw")
    a, b = (lost, sure) if lost_one_goes_on else (sure, lost)
    assert not after(merge(a, b))["lost"]
    assert (a.chart["position"], list(a.chart["hexes"])) == ("0404", ["0404", "0505"])


def test_two_lost_parties_stay_lost_and_both_maps_are_mended_with_their_bearings(api):
    campaign = Campaign(api)
    a, b = campaign.set_out(), campaign.set_out(start="0405")
    a.move("n", VEER_LEFT)
    b.move("ne", VEER_LEFT)
    assert after(merge(a, b))["lost"]
    assert list(a.chart["hexes"]) == ["0405", "0504", "0505"]
    a.do("adjust", reason="A milestone", lost=False)
    assert list(a.chart["hexes"]) == ["0404", "0405", "0505"]
    assert a.chart["hexes"]["0505"]["name"] == "Oxcombe"


def test_only_parties_in_one_true_hex_on_one_day_of_one_campaign_may_merge(api):
    campaign, a = trio(api)
    elsewhere, later = campaign.set_out(start="0504"), campaign.set_out(day=2)
    stranger = Campaign(api).set_out()
    codes = [a.refused("merge", False, session=it.id) for it in (elsewhere, later, stranger, a)]
    assert codes == ["not_together", "not_together", "invalid_input", "invalid_input"]


def pair(api, ours, theirs, **campaign):
    campaign = Campaign(api, **campaign)
    others = {"members": [{"name": "Eve", "speed": 40}]} | theirs
    return campaign.set_out("Ours", band({}, {}, **ours)), campaign.set_out("Theirs", others)


def animals(party):
    sheet = party.view["party"]
    return sheet["mounted"], [it["name"] for it in sheet["mounts"]], each(party.view, "on_foot")


@pytest.mark.parametrize(
    ("ours", "kept"),
    [({"mounted": True}, 2), ({"mounts": HERD}, 3), ({"vehicle": "cart"}, 0)],
)
def test_after_a_merge_and_a_split_each_rider_has_their_own_mount(api, ours, kept):
    party, other = pair(api, ours, {"mounts": [{"kind": "light_horse", "name": "Star"}]})
    merge(party, other)
    assert animals(split(party, "eve")) == (True, ["Star"], [False])
    assert len(animals(party)[1]) == kept


def test_unlisted_mounts_go_only_with_their_riders(api):
    campaign = Campaign(api)
    old = campaign.set_out(party=band({}, {"on_foot": True}, mounted=True))
    assert (animals(split(old, "ada"))[0], animals(old)[0]) == (True, False)
    old = campaign.set_out(party=band({}, {}, mounted=True))
    assert (animals(split(old, "ada", mounts=[]))[0], animals(old)[0]) == (False, True)


def test_a_rider_who_left_on_foot_takes_up_the_spare_mount_again(api):
    _, old = trio(api, mounts=HERD)
    before = animals(old)
    merge(old, split(old, "cy", mounts=[]))
    assert animals(old) == before


def test_a_merge_keeps_what_either_has_given_the_day_to(api):
    party, other = pair(api, {}, {})
    party.do("start-day")
    other.do("forage", False, all_day=True)
    merge(party, other)
    assert party.refused("forced-march") == "no_points_left"


def test_a_merge_keeps_two_timers_of_one_name(api):
    party, other = pair(api, {}, {})
    for side, days in (party, 10), (other, 1):
        side.do("timers", False, name="Poison", days=days, public=True)
    merge(party, other)
    assert [(it["name"], it["days_left"]) for it in party.view["timers"]] == [
        ("Poison", 10),
        ("Poison (Theirs)", 1),
    ]


def test_a_party_in_a_boat_must_land_to_split(api):
    campaign = Campaign(api, map=land("water"))
    afloat = campaign.set_out(party=band({}, {}, vehicle="rowing_boat"))
    assert afloat.refused("split", False, members=["bo"]) == "terrain_barred"
