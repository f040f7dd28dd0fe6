"""What the parties of a campaign share, and what each has for itself."""

import pytest

from tests.support.campaigns import Campaign, split, undo
from tests.support.parties import VEER_LEFT, Expedition, events, walkers
from tests.support.rules import DH, after, band, house, northward, one_row

HAIL = {"description": "Hail", "impeded": True}
DATE = {"year": 1089, "month": 3, "day": 29}


@pytest.fixture
def two(api):
    campaign = Campaign(api)
    return campaign, campaign.set_out("The Lanterns"), campaign.set_out("The Owls")


def sky(party, dice=False, **order):
    return after(party.do("start-day", dice, **order))["weather"]["description"]


def test_an_edit_through_one_party_holds_for_all(two):
    _, a, b = two
    a.do("hexes/0506", method="PUT", terrain="swamp")
    a.do("routes/road", method="PUT", **northward())
    a.do("tables", method="PUT", tables=[one_row("Geese")])
    a.do("ruleset", method="PUT", ruleset=house(points={"speed_per_point": 4}))
    report = b.do("move", {"encounter": [1]}, path=["0504", "0505", "0506"])
    assert [(it["route"], it["cost"]) for it in events(report, "moved")] == [
        ("road", 2),
        ("road", 2),
        ("wild", 4),
    ]
    assert events(report, "encountered")[0]["encounter"]["what"]["text"] == "Geese"
    assert after(report)["travel_points"]["total"] == 10


def test_each_party_has_its_own_day_map_finds_and_logs(two):
    campaign, a, b = two
    before = b.player_view, b.chart, b.get("/events")
    a.move("n")
    a.do("search")
    a.do("end-day")
    assert (b.player_view, b.chart, b.get("/events")) == before
    assert events(b.do("move", direction="n"), "entered", "player")[0]["features"] == []
    assert [(it["id"], it["day"], it["campaign"]) for it in campaign.get()["sessions"]] == [
        (a.id, 2, campaign.id),
        (b.id, 1, campaign.id),
    ]


def test_the_first_party_rolls_as_a_lone_session_does_and_the_others_have_their_own_dice(api, two):
    def faces(party):
        report = party.do("rest", False, days=12, stop_for=[])
        return [
            roll["faces"] for roll in report["referee"]["rolls"] if roll["purpose"] != "weather"
        ]

    campaign = Campaign(api, map={"default_terrain": "meadow"})
    first, second = campaign.set_out(), campaign.set_out()
    assert faces(Expedition(api)) == faces(first) != faces(second)


@pytest.mark.parametrize("first", [{}, {"weather": HAIL}, {"dice": {"weather": [1, 1]}}])
def test_weather_belongs_to_the_day_whoever_comes_first_and_however_it_was_settled(two, first):
    _, a, b = two
    settled = sky(b, **first)
    report = a.do("start-day", False, weather={"description": "Snow"})
    assert after(report)["weather"]["description"] == settled
    assert len(events(report, "weather_kept")) == 1


def test_rolled_weather_is_the_same_whichever_party_rolls_it(api):
    def month(party):
        report = party.do("rest", False, days=30, stop_for=[])
        return [it["weather"] for it in events(report, "day_started")]

    one, other = Campaign(api), Campaign(api)
    other.set_out()
    assert month(one.set_out()) == month(other.set_out())


def test_a_party_that_joins_a_lone_session_has_the_weather_that_it_had(api):
    lone = Expedition(api)
    sky(lone, weather=HAIL)
    lone.do("end-day")
    url = f"/campaigns/{lone.campaign_id}/sessions"
    made = api.post(url, json={"party": walkers(), "start": "0505"}, headers=lone.referee).json()
    assert sky(Expedition(api, lone.created | made)) == "Hail"


def test_undo_takes_back_weather_only_until_another_party_has_had_it(two):
    _, a, b = two
    sky(a, weather={"description": "Snow"})
    assert undo(a) is None
    assert [sky(a, weather=HAIL), sky(b)] == ["Hail", "Hail"]
    assert (undo(a), sky(a)) == (None, "Hail")


def test_the_referee_changes_a_days_weather_for_every_party(two):
    campaign, a, b = two
    sky(b)
    a.do("adjust", reason="A storm giant", weather=HAIL)
    assert b.player_view["weather"]["description"] == sky(campaign.set_out()) == "Hail"


def test_parties_share_the_calendar_and_each_has_the_date_of_its_own_day(api):
    campaign = Campaign(api, date=DATE)
    a, b = campaign.set_out(), campaign.set_out(day=3)
    assert [(it.view["date"]["day"], it.view["season"]) for it in (a, b)] == [
        (29, "winter"),
        (1, "spring"),
    ]
    a.do("adjust", reason="Miscounted", date=DATE | {"month": 7})
    assert (b.view["date"]["day"], b.view["season"]) == (31, "summer")
    assert after(b.do("adjust", reason="Catching up", day=4))["date"]["month_name"] == "Lillipythe"


def test_a_season_that_the_referee_sets_holds_for_all(two):
    campaign, a, b = two
    a.do("adjust", reason="Time passes", season="winter")
    assert b.view["season"] == campaign.set_out().view["season"] == "winter"


def test_the_referee_is_told_when_parties_meet_and_the_players_are_not(two):
    _, a, b = two
    a.move("n")
    a.move("n")
    a.do("rest", days=3)
    report = b.do("move", direction="n")
    (met,) = events(report, "parties_met")
    assert (met["sessions"], met["summary"]) == ([a.id], "Also at 0504 on this day: the Lanterns.")
    assert "Lanterns" not in str(report["player"])
    assert events(b.do("end-day"), "parties_met")[0]["camped"]
    assert not events(b.do("end-day"), "parties_met")
    assert events(b.do("move", direction="n"), "parties_met")[0]["hex"] == "0503"


def test_parties_meet_in_the_true_hex_and_not_by_a_move_that_was_undone(two):
    _, a, b = two
    a.move("n", VEER_LEFT)
    assert not events(b.do("move", direction="n"), "parties_met")
    assert events(b.do("move", direction="sw"), "parties_met")[0]["hex"] == "0404"
    assert (undo(a), undo(b)) == (None, None)
    assert not events(b.do("move", direction="sw"), "parties_met")


def test_a_move_from_before_there_was_a_second_party_is_undone_for_meetings_too(api):
    lone = Expedition(api)
    lone.move("n")
    url = f"/campaigns/{lone.campaign_id}/sessions"
    made = api.post(url, json={"party": walkers(), "start": "0503"}, headers=lone.referee).json()
    other = Expedition(api, lone.created | made)
    assert events(other.do("move", direction="s"), "parties_met")
    assert (undo(other), undo(lone)) == (None, None)
    assert not events(other.do("move", direction="s"), "parties_met")
    assert events(other.do("move", direction="s"), "parties_met")


@pytest.mark.parametrize(
    ("edit", "harmless", "builds"),
    [
        (("hexes/0506", {"terrain": "bog"}), "n", "s"),
        (("routes/lane", {"kind": "track", "hexes": ["0506", "0507"]}), "n", "s"),
        (("tables", {"tables": [one_row("Geese")]}), None, "n"),
        (("ruleset", {"ruleset": DH}), None, "n"),
    ],
)
def test_undo_is_refused_once_another_party_has_built_on_an_edit(two, edit, harmless, builds):
    campaign, a, b = two
    c = campaign.set_out()
    a.do(edit[0], method="PUT", **edit[1])
    if harmless:
        c.move(harmless)
    b.move(builds)
    assert a.refused("undo") == "built_on"
    assert (undo(b), undo(a)) == (None, None)


def test_undo_does_not_erase_a_later_edit_even_by_a_party_that_has_been_deleted(two):
    campaign, a, b = two
    a.do("hexes/0909", method="PUT", terrain="bog")
    b.do("hexes/0909", False, method="PATCH", name="The Sump")
    campaign.api.delete(b.url, headers=b.referee)
    assert undo(a) == undo(campaign.copy().imported[0]) == "built_on"
    assert a.get("/hexes/0909")["name"] == "The Sump"


def test_new_rules_must_fit_every_party_and_undo_must_fit_the_new_rules(api):
    campaign, no_carts = Campaign(api), house(vehicles={"cart": None})
    a, b = campaign.set_out(), campaign.set_out(party=walkers(vehicle="cart"))
    assert a.refused("ruleset", method="PUT", ruleset=no_carts) == "invalid_input"
    b.do("party", method="PATCH", vehicle=None)
    b.do("party", method="PATCH", give_up=[1])
    a.do("ruleset", method="PUT", ruleset=no_carts)
    assert b.refused("undo") == "built_on"
    assert undo(campaign.copy().imported[1]) == "built_on"


def test_a_lone_session_can_split_and_goes_with_its_last_party(api):
    lone = Expedition(api, party=band({}, {}))
    scouts, url = split(lone, "bo"), f"/campaigns/{lone.campaign_id}"
    log = api.get(f"{url}/events", headers=lone.referee).json()["events"]
    assert [(it["campaign_number"], it["session_id"], it["type"]) for it in log] == [
        (1, lone.id, "set_out"),
        (2, lone.id, "split"),
        (3, scouts.id, "split"),
    ]
    api.delete(lone.url, headers=lone.referee)
    assert scouts.move("n")["position"] == "0504"
    api.delete(scouts.url, headers=lone.referee)
    assert api.get(url, headers=lone.referee).status_code == 401


def test_a_date_that_is_undone_and_set_anew_holds_for_all(api):
    campaign = Campaign(api, date=DATE)
    a, b = campaign.set_out(), campaign.set_out()
    a.do("adjust", reason="Miscounted", date=DATE | {"month": 7})
    b.move("n")
    assert (undo(b), undo(a)) == (None, None)
    a.do("adjust", reason="Again", date=DATE | {"day": 9})
    assert b.view["date"] == a.view["date"]


def test_weather_that_is_undone_is_undone_for_all(two):
    _, a, b = two
    morning = sky(a), sky(b)
    a.do("adjust", reason="A storm", weather=HAIL)
    b.move("n")
    assert (undo(b), undo(a)) == (None, None)
    assert (a.view["weather"]["description"], b.view["weather"]["description"]) == morning


def test_a_day_that_is_renumbered_has_the_weather_of_its_new_date(two):
    campaign, a, _ = two
    sky(campaign.set_out(day=5), weather=HAIL)
    sky(a, weather={"description": "Sun"})
    assert after(a.do("adjust", reason="Catching up", day=5))["weather"]["description"] == "Hail"
    a.do("adjust", reason="And on", day=9)
    assert sky(campaign.set_out(day=9)) == "Hail"


def test_a_terrains_weather_table_is_rolled_only_for_the_parties_that_are_there(api):
    ash = one_row("Ash falls", use="weather", when={"terrains": ["hills"]})
    campaign = Campaign(api, tables=[ash])
    in_the_hills, at_home = campaign.set_out(start="0504"), campaign.set_out()
    assert sky(in_the_hills) == "Ash falls" != sky(at_home)
