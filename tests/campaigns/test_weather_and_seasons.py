"""A second party changes no rule of the weather or the seasons."""

from tests.support.campaigns import Campaign, split, undo
from tests.support.parties import VEER_LEFT, Expedition, events
from tests.support.rules import after, band, land, one_row

SKIES = [{"text": f"Sky {n}"} for n in range(100)]
TABLES = [
    {"name": "Mire", "use": "weather", "when": {"terrains": ["bog"]}, "rows": SKIES},
    one_row("Northern", use="weather", when={"regions": ["North"]}),
]
MARCHES = land(
    hexes={"0101": "bog", "0909": "bog", "0404": {"terrain": "meadow", "region": "North"}}
)


def sky(party, dice=False, **order):
    return after(party.do("start-day", dice, **order))["weather"]["description"]


def test_parties_on_one_table_have_the_same_weather_and_others_their_own(api):
    campaign = Campaign(api, map=MARCHES, tables=TABLES)
    skies = [sky(campaign.set_out(start=id)) for id in ("0505", "0101", "0404", "0909")]
    assert (skies[1][:3], skies[2], skies[3]) == ("Sky", "Northern", skies[1])
    assert skies[0] == sky(Expedition(api))


def test_parties_that_differ_in_one_part_of_the_weather_each_have_their_own(api):
    tables = [
        one_row("Mild", use="weather", part="Air", when={"hexes": ["0101", "0505"]}),
        one_row("Still", use="weather", part="Wind", when={"terrains": ["bog"]}),
        one_row("Gale", use="weather", part="Wind"),
    ]
    campaign = Campaign(api, map=MARCHES, tables=tables)
    skies = [sky(campaign.set_out(start=id)) for id in ("0101", "0505")]
    assert skies == ["Air: Mild; Wind: Still", "Air: Mild; Wind: Gale"]


def test_a_split_even_undone_leaves_the_weather_tables_on(api):
    party = Expedition(api, map=MARCHES, tables=TABLES, start="0404", party=band({}, {}))
    split(party, "bo")
    assert (undo(party), sky(party)) == (None, "Northern")


def test_a_lost_party_has_the_weather_of_the_region_that_it_believes_it_is_in(api):
    party = Expedition(api, map=MARCHES, tables=TABLES)
    assert party.move("n", VEER_LEFT)["position"] == "0404"
    party.do("end-day")
    assert sky(party) != "Northern"


def test_weather_that_the_referee_enters_or_states_holds_for_all(api):
    campaign = Campaign(api, map=MARCHES, tables=TABLES)
    first, second = campaign.set_out(start="0101"), campaign.set_out(start="0404")
    assert sky(first, {"weather": [8]}) == sky(second) == "Sky 7"
    for party in first, second:
        party.do("end-day")
    assert sky(first, weather={"description": "Frogs"}) == sky(second) == "Frogs"


def test_the_referees_plans_use_settled_weather_and_the_players_do_not(api):
    campaign = Campaign(api)
    ahead, behind = campaign.set_out(), campaign.set_out()
    for row in range(6, 14):
        behind.do("reveal", hex=f"05{row:02}")
    ahead.do("rest", days=3, weather={"impeded": True}, stop_for=[])
    plan = {"goal": "0513", "guided_by": "guide"}
    assert behind.do("route", False, **plan)["days"] == 3
    assert behind.do("forecast", False, **plan, trials=9)["days"]["mean"] == 3
    assert behind.get("/player/route?goal=0513", as_player=True)["days"] == 2
    assert after(behind.do("travel", **plan, stop_for=[]))["day"] == 3


def test_a_season_holds_from_the_day_on_which_it_was_set(api):
    campaign = Campaign(api)
    behind, ahead, further = (campaign.set_out(day=day) for day in (1, 201, 300))
    ahead.do("adjust", reason="Time", season="winter")
    later = campaign.set_out(day=199)
    assert [it.view["season"] for it in (behind, later, further)] == ["spring", "spring", "winter"]
    behind.do("adjust", reason="Time", season="summer")
    assert [it.view["season"] for it in (later, ahead)] == ["summer", "winter"]
    turned = events(later.do("rest", days=3, stop_for=[]), "season_turned", "player")
    assert [(it["day"], it["season"]) for it in turned] == [(201, "winter")]


def test_parties_share_a_tables_weather_though_other_tables_come_and_go(api):
    campaign = Campaign(api, map=MARCHES, tables=TABLES)
    first, second = campaign.set_out(start="0101"), campaign.set_out(start="0909")
    rolled = sky(first)
    second.do("tables", False, method="PUT", tables=TABLES[::-1])
    assert sky(second, weather={"description": "Frogs"}) == rolled


def test_a_party_whose_day_is_put_back_has_that_days_season(api):
    party = Campaign(api).set_out(day=10)
    party.do("adjust", reason="Snow", season="winter")
    assert after(party.do("adjust", reason="A slip", day=3))["season"] == "spring"
