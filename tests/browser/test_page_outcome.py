"""What happened, what to read out, what to do next and whose turn it is are always in view."""

import re
from contextlib import contextmanager

from tests.support.pages import expect, visiting

WOLVES = [{"name": "Wild things", "rows": [{"text": "Wolves"}]}]
HEARD, NEXT = "#outcome .heard .pane", "#outcome .primary"
SMALL = {"viewport": {"width": 360, "height": 640}}


@contextmanager
def ordering(browser, referee, server):
    """A player's phone, from which orders may be given."""
    referee.ask_server(server, "PUT", "/tables", tables=WOLVES)
    referee.ask_server(server, "POST", "/adjust", players_may_order=True, reason="Their turn")
    with visiting(browser, referee.players_link(), **SMALL) as players:
        yield players.started()


def test_a_long_journey_s_end_both_accounts_and_the_next_step_are_in_view(referee):
    referee.start(seed="j44").find("1104")
    referee.order("Travel there", "#plan")
    expect(referee[NEXT]).to_have_text("Reveal to players")
    parts = "#outcome .headlines li", "#outcome .happened .pane", HEARD, NEXT, "#turn"
    assert referee.hidden_of(*parts) == []
    referee.order("Travel on", "#outcome")
    told = referee["#outcome .account"].text_content(), referee[HEARD].text_content()
    for _ in range(2):
        expect(referee[parts[0]]).to_contain_text("believes that it has reached 1104")
        expect(referee[HEARD]).to_contain_text("The journey ends at 1104")
        assert (referee["#outcome .account"].text_content(), referee[HEARD].text_content()) == told
        expect(referee[NEXT]).to_have_text("Camp")
        assert referee.hidden_of(*parts) == []
        referee.page.reload()
        referee.started()

    referee.page.set_viewport_size(SMALL["viewport"])
    referee.button("Read it all").click()
    expect(referee["dialog"]).to_contain_text(told[0])
    referee.answer("Close")
    referee.button("Hide", "#outcome").click()
    expect(referee[HEARD]).to_be_hidden()
    referee.order("Camp", "#outcome")
    expect(referee[HEARD]).to_be_visible()


def test_the_players_hear_even_what_is_the_same_and_a_reveal_can_be_given_again(referee, server):
    referee.start().with_real_dice().order("Search")
    expect(referee[HEARD]).to_contain_text("combs the area")
    referee.ask_server(server, "PUT", "/tables", tables=WOLVES)
    referee.ask_server(server, "POST", "/encounter", force=True)
    referee.order("Reveal to players", "#outcome")
    referee.order("Undo")
    expect(referee["#outcome"]).to_contain_text("takes back")
    expect(referee[NEXT]).to_have_text("Reveal to players")
    referee.order("Reveal to players", "#log")
    expect(referee[HEARD]).to_contain_text(re.compile("Now it can be told: wolves", re.I))
    expect(referee["#outcome"]).not_to_contain_text("takes back")


def test_a_paused_rest_offers_no_move_and_goes_on(referee, server):
    referee.start(seed="play3a").move("0504")
    referee.order("Rest a day")
    expect(referee["#outcome .headlines"]).to_contain_text("The rest breaks off")
    expect(referee["#compass, #map .cost, .usual button"]).to_have_count(0)
    referee.page.reload()
    referee.started().order("Rest on, 1 day", "#outcome")
    view = referee.ask_server(server)
    assert (view["day"], view["position"], view["party"]["days_since_rest"]) == (3, "0504", 0)
    expect(referee.button("Rest on")).to_have_count(0)


def test_a_timer_stands_out_and_a_hunt_offers_its_meat(referee, server):
    referee.start().ask_server(server, "POST", "/timers", name="The moon", days=1)
    expect(referee["#outcome"]).to_contain_text("The moon")
    referee.with_real_dice().order("Camp")
    expect(referee["#outcome .headlines li"]).to_have_text(["Time is up: The moon."])
    referee["#more summary"].click()
    referee.order("Hunt", forage=[6])
    referee.button("Add the meat", "#outcome").click()
    referee.answer("Add", add_rations=12)
    expect(referee["#rations"]).to_contain_text("48")
    expect(referee.button("Add the meat")).to_have_count(0)
    expect(referee["#outcome .account"]).to_contain_text("hunt")


def test_the_wait_is_in_view_on_both_sides_and_outlasts_a_note(browser, referee, server):
    with ordering(browser, referee.start(), server) as players:
        expect(referee["#turn"]).to_contain_text("The players\N{RIGHT SINGLE QUOTATION MARK} turn")
        expect(players.page).to_have_title(re.compile("^● Your turn"))
        dice = {"encounter": [1], "lost": [6], "weather": [3, 4]}
        referee.ask_server(server, "POST", "/travel", goal="0102", entered_rolls=dice)
        expect(players.page).to_have_title(re.compile("^Waiting for the referee"))
        expect(players["#compass, #map .cost"]).to_have_count(0)
        players.button("Write a note").click()
        players.answer("Save", note="Help")
        assert players.hidden_of("#wait", "#turn", "#outcome .pane") == []

        expect(referee["#outcome"]).to_contain_text("Help")
        expect(referee["#outcome mark"]).to_contain_text(re.compile("wolves", re.I))
        expect(referee.page).to_have_title(re.compile("^● The players wait for you"))
        assert referee.hidden_of("#wait", "#turn", NEXT, HEARD) == []
        for step in "Reveal to players", "Let them go on":
            expect(referee[".play .primary"]).to_have_text([step])
            referee.order(step, "#outcome")
        expect(referee[".play .primary"]).to_have_count(0)
        expect(players[NEXT]).to_contain_text("Travel on")


def test_a_phone_that_only_watches_shows_the_news(browser, referee):
    with visiting(browser, referee.start().players_link(), **SMALL) as players:
        referee.with_real_dice().move("0504")
        expect(players["#outcome .account"]).to_contain_text("north into farmland at 0504")
        assert players.hidden_of("#outcome .account", "#turn") == []


def test_another_party_s_wait_is_in_the_header_and_a_merge_keeps_what_it_met(referee, server):
    referee.start().ask_server(server, "PUT", "/tables", tables=WOLVES)
    referee.ask_server(server, "POST", "/encounter", force=True)
    owls = referee.ask_server(server, "POST", "/split", members=["Traveller 1"], name="The Owls")
    tables = [{"name": "Wild things", "rows": [{"text": "Bears"}]}]
    referee.ask_server(server, "PUT", "/tables", tables=tables)
    headers = {"Authorization": f"Bearer {referee.saved['referee_token']}"}
    orders = {"adjust": {"players_may_order": True, "reason": "Go"}, "encounter": {"force": True}}
    for order, body in orders.items():
        server.api.post(f"/sessions/{owls['id']}/{order}", json=body, headers=headers)
    expect(referee.page).to_have_title(re.compile("^● Waiting for you: The Owls"))
    assert referee.hidden_of("#turn button") == []
    address = referee.page.url
    referee["#turn button"].click()
    expect(referee["#title"]).to_contain_text("The Owls")
    expect(referee["#outcome mark"]).to_contain_text(re.compile("bears", re.I))

    referee.page.goto(address)
    expect(referee["#title"]).to_contain_text("The Lanterns")
    referee.form("Campaign", "Parties", "Merge", "Merge")
    expect(referee["#outcome"]).to_contain_text("The players of the Owls need this party")
    referee.button("See what they met", "#outcome").click()
    referee.button("Reveal to players", "dialog").click()
    expect(referee["dialog li"]).to_contain_text(["Revealed"])
    told = referee.ask_server(server, "GET", "/player/events")["events"][-1]["summary"]
    assert "bears" in told.lower()
    referee.answer("Close")
    referee.button("Read its log").click()
    expect(referee["#turn"]).to_have_text("This party has ended")


def test_the_key_to_the_hex_under_the_mouse_is_in_view_on_a_low_screen(browser, server):
    with visiting(browser, server.url, viewport={"width": 1366, "height": 650}) as referee:
        referee.start(ruleset="fifth_edition").hex("0505").hover()
        expect(referee["#key .notes"].last).to_be_in_viewport(ratio=1)
        expect(referee["#key .notes"].last).to_contain_text("For you alone:")
        expect(referee[".tabs"]).to_be_in_viewport(ratio=1)
        referee.button("World", ".tabs").click()
        expect(referee["[aria-label=Today]"]).to_be_in_viewport(ratio=1)


def test_a_split_leads_to_the_new_party_s_link_and_an_undo_is_heard_after_a_reload(referee):
    referee.start().order("Camp")
    referee.order("Undo")
    heard = referee[HEARD].text_content()
    assert "takes back" in heard
    referee.page.reload()
    expect(referee[HEARD]).to_have_text(heard)

    referee.form("Campaign", "Parties", "Split", "Split", members=["traveller_1"], name="The Owls")
    expect(referee["#outcome"]).to_contain_text("The players of the Owls need a link of their own")
    referee.button("Go to the Owls", "#outcome").click()
    expect(referee[NEXT]).to_have_text("Give them the link")
    expect(referee[HEARD]).to_have_text("Traveller 1 sets off apart, as the Owls.")
