"""The hex key, and the panels for the party, the world and the campaign."""

import re

from tests.support.pages import expect


def test_the_key_is_read_edited_and_revealed(referee, server):
    expect(referee.start()["#key"]).to_contain_text("Beds, mules for hire")
    referee.hex("0308").hover()
    expect(referee["#key"]).to_contain_text("The peat smokes here")
    referee.button("Look only").click()
    referee.hex("0504").click()
    referee.button("Edit", "#key").click()
    referee.answer("Save", name="Gallows Rise", notes="Crows.", terrain="hills")
    referee.button("Add a feature").click()
    referee.answer("Save", name="Cache", description="Ten gold.", hidden=True, chance=2)
    expect(referee["#key li"]).to_contain_text("Cache (hidden · found on 2-in-6): Ten gold.")
    for within in "#key > .row", "#key li":
        referee.order("Reveal", within)
        expect(referee[within]).to_contain_text("On their map")
    referee.button("Note for players").click()
    referee.answer("Save", note="Keep away")

    assert referee.ask_server(server)["position"] == "0505"
    assert referee.ask_server(server, "GET", "/hexes/0504")["region"] == "Oxcombe Vale"
    chart = referee.ask_server(server, "GET", "/player/map")
    seen = chart["hexes"]["0504"]
    assert (seen["name"], seen["terrain"], seen["features"]) == ("Gallows Rise", "hills", ["Cache"])
    assert chart["notes"] == {"0504": "Keep away"}
    referee.find("gallows")
    expect(referee["#plan h2"]).to_have_text("To Gallows Rise (0504)")


def test_the_key_does_not_give_a_lost_party_away(referee, server):
    astray = {"position": "0703", "believed_position": "0604", "reason": "Fog"}
    referee.start().ask_server(server, "POST", "/adjust", **astray)
    referee.ask_server(server, "POST", "/search", entered_rolls={"encounter": [6]})
    expect(referee["#key li"]).to_contain_text(["On their map"] * 2)
    referee.button("Add a feature").click()
    referee.answer("Save", name="Well", hidden=True)
    referee.order("Reveal", "#key li")
    expect(referee["#key li"]).to_contain_text(["On their map"] * 3)
    drawn = referee.ask_server(server, "GET", "/player/map")["hexes"]
    assert ("Well" in drawn["0604"]["features"], "0703" in drawn) == (True, False)
    referee.button("Note for players").click()
    referee.answer("Save", note="Warm hearth")
    assert referee.ask_server(server, "GET", "/player/map")["notes"] == {"0604": "Warm hearth"}
    referee.button("Look only").click()
    referee.hex("0604").click()
    expect(referee["#key"]).to_contain_text("Their map differs")
    referee.button("Reveal", "#key").click()
    expect(referee["dialog"]).to_contain_text("may show them that they are lost")


def test_features_of_one_name_are_edited_and_found_apart(referee, server):
    wells = [{"name": "Well", "description": it} for it in ("Dry", "Sweet", "Foul")]
    referee.start().ask_server(server, "PATCH", "/hexes/0505", features=wells)
    expect(referee["#key li"]).to_have_count(3)
    referee.button("Edit", "#key li").click()
    expect(referee["dialog textarea"]).to_have_value("Foul")
    referee.ask_server(server, "PATCH", "/hexes/0505", features=wells[1:])
    expect(referee["#key li"]).to_have_count(2)
    referee.answer("Save", description="Cursed")
    expect(referee["#key li"]).to_contain_text(["Sweet", "Cursed"])
    referee.button("Edit", "#key li").click()
    referee.answer("Remove it")
    expect(referee["#key li > span"]).to_have_text(["Well: Sweet"])
    referee.button("Add a feature").click()
    referee.answer("Save", name="Well", hidden=True)
    referee.ask_server(server, "POST", "/reveal", hex="0505")
    expect(referee["#key li"]).to_contain_text(["On their map", "Reveal"])


def test_a_form_keeps_what_changed_while_it_was_open(referee, server):
    first, second = (
        it["id"] for it in referee.start(travellers=2).ask_server(server)["party"]["members"]
    )
    referee.button("Party", ".tabs").click()
    referee.button("Edit", "#panels").click()
    referee.ask_server(server, "PATCH", "/party", change=[{"id": first, "exhaustion": 2}])
    expect(referee["#exhaustion"]).to_contain_text("2")
    referee.answer("Save", name="Ada")
    referee.button("Give orders").click()
    referee.ask_server(server, "PATCH", "/party", camp={"cook": second})
    expect(referee["#panels"]).to_contain_text("Cook")
    referee.answer("Save", watch0=first)
    party = referee.ask_server(server)["party"]
    assert (party["members"][0]["name"], party["exhaustion"]) == ("Ada", 2)
    assert (party["camp"]["cook"], party["camp"]["watches"]) == (second, [first])


def test_a_canoe_starts_on_the_river_is_left_and_is_taken_up(referee):
    referee.start(going="canoe").with_real_dice().move("0703")
    referee.hex("0603").click()
    referee.answer("Leave the canoe here")
    referee.settle()
    referee.button("Party", ".tabs").click()
    expect(referee["#panels"]).to_contain_text("Canoeleft at 0703")
    referee.move("0703")
    referee.order("Take up the canoe")
    expect(referee["#outcome"]).to_contain_text("takes up its canoe")


def test_members_rations_animals_and_camp_orders_are_changed(referee, server):
    referee.start(travellers=2)
    ada = {"name": "Ada", "unit": "movement_feet", "rate": 120, "wisdom": 16}
    referee.form("Party", "Members", "Edit", "Save", **ada)
    referee.form("Party", "Members", "Add", "Joins", name="Ada", rate=20)
    expect(referee["[aria-label=Members] li"]).to_contain_text(
        ["120\N{PRIME}", "Speed 30", "Speed 20"]
    )
    expect(referee["[aria-label=Members]"]).to_contain_text("makes 4 travel points a day")
    referee.form("Party", "Food", "Buy or lose", "Add", add_rations=10)
    referee.form("Party", "Name", "Change", "Save", pack_animals=2, vehicle="cart")
    referee.order("Leave here", "#panels")
    first = referee.ask_server(server)["party"]["members"][0]["id"]
    referee.form("Party", "Camp", "Give orders", "Save", firewood=[first], cook=first, watch0=first)
    expect(referee["#panels"]).to_contain_text("Firewood: Ada · Cook: Ada · Watches: Ada")

    view = referee.ask_server(server)
    party = view["party"]
    assert (party["rations"], party["pack_animals"], party["vehicle"]) == (50, 2, None)
    assert (party["members"][0]["wisdom"], view["left_behind"][0]["vehicle"]) == (16, "cart")


def test_the_date_the_weather_timers_and_overrides_are_set(referee, server):
    referee.start().form("World", "Today", "Set the date", "Set", year=1089, month="12", day=3)
    expect(referee["#title"]).to_contain_text(re.compile(r"3rd of \w+, 1089"))
    referee.form("World", "Today", "Set the weather", "Set", description="Hail", impeded=True)
    expect(referee["#points"]).to_contain_text("4 of 4")
    referee.form("World", "Timers", "Add", "Start it", name="The moon", lasts=3)
    expect(referee["#panels"]).to_contain_text("The moon3 days left, secret")
    referee.form("World", "Overrides", "Override", "Override", position="Eelwick", rations=7)
    view = referee.ask_server(server)
    assert (view["position"], view["lost"], view["party"]["rations"]) == ("0808", False, 7)


def test_parties_split_share_one_map_and_merge(referee, proxy, server):
    last = referee.start().ask_server(server)["party"]["members"][-1]["id"]
    referee.form("Campaign", "Parties", "Split", "Split", members=[last], name="The Scouts")
    referee.button("Play", "[aria-label=Parties]").click()
    expect(referee["#title"]).to_contain_text("The Scouts")
    referee.started().with_real_dice().move("0504")
    expect(referee["#map text"].filter(has_text="Scouts")).to_have_count(1)
    expect(referee["#map text"].filter(has_text="2 parties")).to_have_count(1)

    referee.button("Campaign", ".tabs").click()
    referee.button("Merge").click()
    referee.button("Merge", "dialog").click()
    expect(referee["dialog .fault"]).not_to_be_empty()
    referee.answer("Cancel")
    referee.order("Undo")
    referee.form("Campaign", "Parties", "Merge", "Merge")
    expect(referee["[aria-label=Parties] li"]).to_contain_text(["4 travellers", "Lanternsended"])

    referee.button("New party").click()
    referee.fill("dialog", party="The Owls", start="Eelwick")
    referee.button("Set out").click()
    expect(referee["#title"]).to_contain_text("The Owls")
    expect(referee["#position"]).to_have_text("Position0808")

    referee.page.goto(proxy.url)
    expect(referee["#saved .ended a"]).to_have_text(["The Lanterns, day 1 (ended)"])
    referee["#saved .ended a"].click()
    expect(referee["#orders"]).to_contain_text("This party has ended")
    expect(referee["#outcome"]).not_to_contain_text("Choose a hex")
