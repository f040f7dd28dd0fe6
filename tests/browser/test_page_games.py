"""The screens offer what the ruleset has, in its own unit."""

import re

from tests.support.pages import PHONE, expect, visiting

FAIR = {"lost": [20], "encounter": [1]}


def test_a_fifth_edition_day_has_paces_and_hours_and_never_a_travel_point(browser, referee, server):
    referee.start(ruleset="fifth_edition").with_real_dice()
    expect(referee["[data-direction=ne]"]).to_contain_text("2h")
    referee.button("Fast", "#orders").click()
    expect(referee["[data-direction=ne]"]).to_contain_text("1h 36m")
    referee.hex("0604").click()
    referee.answer("Enter", face0=3, face1=4)
    expect(referee["dialog"]).to_contain_text("yes on 4 or less, keeping the lower")
    referee.answer("Enter", face0=20, face1=20)
    referee.settle(**FAIR)
    expect(referee["#points"]).to_have_text("Hours6h 24m of 8hfast pace")
    referee["#more summary"].click()
    referee.button("Spend time").click()
    referee.answer("Spend", amount=1.5, reason="Lunch")
    expect(referee["#points"]).to_contain_text("4h 54m")

    referee.find("0902")
    referee.button("Slow", "#plan").click()
    route = referee.ask_server(server, "POST", "/route", goal="0902", pace="slow")
    expect(referee["#itinerary li"]).to_have_text(route["explanation"])
    expect(referee["#forecast [scope=col]"]).to_have_text(["slow", "forced"])
    referee.button("Close", "#plan").click()
    referee.ask_server(server, "POST", "/adjust", players_may_order=True, reason="Go")
    with visiting(browser, referee.players_link(), **PHONE) as players:
        expect(players.button("Fast")).to_have_attribute("aria-pressed", "true")
        players.button("Slow").click()
        players.order("Forage")
        assert referee.ask_server(server)["pace"] == "slow"
        shown = players["body"].text_content()
    for panel in "Log", "Party", "World", "Campaign":
        referee.button(panel, ".tabs").click()
        shown += referee["body"].text_content()
    assert re.findall(r"(?i:travel point)|\bTP\b|Fish|Hunt|vantage|bedding", shown) == []


def test_skills_the_navigator_and_supplies_are_set_and_shown(referee, server):
    referee.start(ruleset="fifth_edition", travellers=2)
    ada = {"name": "Ada", "bonus_survival": 5, "needs_no_food": True}
    referee.form("Party", "Members", "Edit", "Save", **ada)
    referee.form("Party", "Members", "Navigator", "Save", navigator="traveller_1")
    expect(referee["[aria-label=Members] li"].first).to_contain_text(
        "navigator · survival +5 · needs no food"
    )
    referee.form("Party", "Supplies", "Count one", "Save", amount=9)
    referee.form("Party", "Supplies", "Count one", "Save", supply="Lamp oil", amount=5, party=2)
    referee.with_real_dice().move("0604", **FAIR)
    referee.order("Camp", **FAIR)
    expect(referee["#supplies span"]).to_have_text(["Water 8", "Lamp oil 3"])
    referee.form("Party", "Supplies", "Change", "Save", amount=20, each_person=2)
    expect(referee["[aria-label=Supplies]"]).to_contain_text("20 left · 2 a day for each person")
    referee.form("Party", "Supplies", "Change", "Stop counting")
    assert referee.ask_server(server)["party"]["supplies"] == {"lamp_oil": 3}


def test_low_supplies_and_a_death_stop_a_journey_and_say_so(referee, server):
    referee.start(ruleset="fifth_edition", travellers=2)
    referee.ask_server(server, "POST", "/adjust", position="0102", reason="A lift")
    referee.ask_server(server, "PATCH", "/party", supplies={"water": 2})
    quiet = {"lost": [20] * 4, "encounter": [1] * 4}
    referee.ask_server(server, "POST", "/travel", goal="1104", entered_rolls=quiet)
    expect(referee["#outcome .headlines"]).to_contain_text("supplies are running low")
    change = [{"id": "traveller_1", "exhaustion": 5}]
    referee.ask_server(server, "PATCH", "/party", change=change)
    referee.ask_server(server, "POST", "/adjust", position="0102", reason="Back to the dry woods")
    referee.ask_server(server, "POST", "/end-day", entered_rolls=quiet)
    expect(referee["#outcome .headlines"]).to_contain_text("Traveller 1 dies of exhaustion")
    referee.order("Go on without the dead", "#outcome")
    assert [it["name"] for it in referee.ask_server(server)["party"]["members"]] == ["Traveller 2"]


def test_a_hazard_s_signs_are_the_referee_s_to_reveal(referee, server):
    tables = [{"name": "Wild things", "rows": [{"text": "Wolves"}]}]
    referee.start(ruleset="watches").with_real_dice()
    referee.ask_server(server, "PUT", "/tables", tables=tables)
    expect(referee["#outcome"]).to_contain_text("changes the tables")
    expect(referee["[data-direction=n]"]).to_contain_text("1 watch")
    assert "hazard" in referee.move("0504", hazard=[2])
    expect(referee["#points"]).to_contain_text("Watches2 of 3")
    referee.order("Reveal to players", "#outcome")
    expect(referee["#outcome .heard"]).to_contain_text(re.compile("learns: wolves", re.I))
