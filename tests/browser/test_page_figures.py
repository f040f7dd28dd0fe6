"""Every figure is the true one, and nothing is made up or risked without a word."""

from tests.support.pages import expect, visiting

VEER_LEFT = {"lost": [1], "lost_consequence": [2, 3, 3]}


def test_members_have_their_true_speed_penalties_and_bedding(referee, server):
    members = [
        {"name": "Ada", "speed": 40, "days_unfed": 5, "tent": True},
        {"name": "Bo", "speed": 40, "load": 2000, "exhaustion": 2},
    ]
    referee.start().ask_server(server, "PATCH", "/party", members=members)
    [hunger] = referee.ask_server(server)["party"]["hunger"]
    referee.button("Party", ".tabs").click()
    ada, bo = referee["[aria-label=Members] li"].first, referee["[aria-label=Members] li"].last
    expect(ada).to_contain_text(f"Speed {40 + hunger['speed']}, down from 40 · place in a tent")
    expect(ada).to_contain_text(f"5 days unfed · \N{MINUS SIGN}{-hunger['attack']} to attack")
    expect(bo).to_contain_text("Speed 0, down from 40")
    expect(bo).to_contain_text("no bedding · the slowest · exhaustion 2")


def test_a_lost_party_s_credit_is_for_a_direction_and_names_no_hex(referee, server):
    referee.start().ask_server(server, "POST", "/adjust", position="0204", reason="A lift")
    referee.ask_server(server, "POST", "/adjust", travel_points=1, reason="Late")
    referee.ask_server(server, "POST", "/move", direction="sw", entered_rolls=VEER_LEFT)
    referee.ask_server(server, "POST", "/end-day", entered_rolls={"encounter": [6, 6]})
    expect(referee["#title"]).to_contain_text("Day 2")
    expect(referee["#position"]).to_contain_text("1 TP paid going SW")

    slowed = {"lost": [1], "lost_consequence": [3, 3, 4], "encounter": [6]}
    referee.ask_server(server, "POST", "/adjust", position="0204", reason="A lift")
    referee.ask_server(server, "POST", "/move", direction="n", entered_rolls=slowed)
    expect(referee["#position"]).to_contain_text("slowed by poor paths")
    referee.ask_server(server, "POST", "/end-day", entered_rolls={"encounter": [6, 6]})
    expect(referee["#position"]).not_to_contain_text("slowed")


def test_terrain_that_was_made_up_says_so(referee, server):
    referee.start("Start with no map").with_real_dice()
    expect(referee["#outcome"]).to_contain_text(
        "does not say what 5050 is, so its terrain is taken to be"
    )
    referee["[data-direction=sw]"].click()
    referee.answer("Go on", terrain="hills")
    referee.settle(**VEER_LEFT)
    expect(referee["#outcome"]).to_contain_text("5051 is, so its terrain is taken to be hills")
    expect(referee["#key"]).to_contain_text("The terrain is a guess")
    referee.order("Keep it", "#key")
    expect(referee["#key"]).not_to_contain_text("guess")


def test_an_override_into_a_lake_is_asked_about(referee, server):
    referee.start().button("World", ".tabs").click()
    referee.button("Override").click()
    referee.fill("dialog", position="0907")
    referee.button("Override", "dialog").click()
    expect(referee["dialog"].last).to_contain_text("0907 is water, and the party has no boat")
    referee.answer("Cancel")
    assert referee.ask_server(server)["position"] == "0505"


def test_refusals_and_risks_are_told_in_the_game_s_words(referee):
    referee.start(ruleset="dungeon_hours", going="mounted")["#more summary"].click()
    referee.button("Rest for days").click()
    referee.fill("dialog", forage="fish")
    referee.button("Rest", "dialog").click()
    expect(referee["dialog .fault"]).to_have_text("There is no water or river here to fish.")
    referee.answer("Cancel")
    referee.button("Push the mounts").click()
    referee.answer("Start the day", mount="light_horse")
    expect(referee["#points"]).to_contain_text("hurried")

    referee.button("Party", ".tabs").click()
    referee.button("Edit", "#panels").click()
    referee.fill("dialog", name="   ")
    assert referee["dialog [name=name]"].evaluate("it => it.validity.patternMismatch")
    referee.answer("Cancel")
    referee.button("Give orders").click()
    referee.fill("dialog", **{f"watch{n}": f"traveller_{n + 1}" for n in range(3)})
    expect(referee["dialog"]).to_contain_text("Traveller 3 would get under 6 hours of sleep")
    referee.fill("dialog", watch3="traveller_4")
    expect(referee["dialog"]).not_to_contain_text("hours of sleep")


def test_two_parties_in_a_hex_are_both_named_and_merge_with_no_namesakes(referee, server):
    referee.start().button("Campaign", ".tabs").click()
    referee.button("New party").click()
    referee.fill("dialog", party="The Owls", travellers=2)
    referee.button("Set out").click()
    expect(referee["#title"]).to_contain_text("The Owls")
    expect(referee["#map text"].filter(has_text="Owls")).to_have_count(1)
    referee.form("Campaign", "Parties", "Merge", "Merge")
    names = sorted(it["name"] for it in referee.ask_server(server)["party"]["members"])
    assert names == [f"Traveller {n}" for n in range(1, 7)]


def test_the_common_map_keeps_up_with_another_party(browser, referee, server):
    owls = referee.start().ask_server(server, "POST", "/split", members=["Traveller 1"])
    link = f"{server.url}/#players={owls['id']}&token={owls['player_token']}"
    with visiting(browser, link) as players:
        players.started().button("Common map").click()
        expect(players["#map text"].first).to_have_text("The common map")
        expect(players[".headlines"]).to_contain_text("still blank")
        referee.ask_server(server, "POST", "/adjust", position="0808", reason="A lift")
        referee.ask_server(server, "POST", "/share")
        expect(players["#map text"].filter(has_text="Eelwick")).to_have_count(1)
        players.find("Eelwick")
        expect(players["#key"]).to_contain_text("0808 Eelwick")
        expect(players["#key"]).to_contain_text("On the common map")
        expect(players[".headlines"]).to_have_count(0)
