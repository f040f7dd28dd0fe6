"""An expedition goes on in another browser, from a link, a token, a key or a download."""

import pytest

from tests.support.pages import Screen, expect, visiting
from tests.support.parties import Expedition, bearer, walkers
from tests.support.servers import Server

KEY = "a 100% long^enough|service key"


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("keyed"), HEXMARCH_API_KEYS=f"table={KEY}") as running:
        yield running


def open_with(screen, secret, **more):
    screen.button("Open an expedition").click()
    screen.fill("dialog", secret=secret, **more)
    screen.button("Open", "dialog").click()


def downloaded(browser, page):
    """Playwright hears of no download in Firefox, so the folder is watched."""
    for _ in range(300):
        for file in browser.downloads.iterdir():
            if file.suffix in ("", ".json") and file.read_bytes().rstrip().endswith(b"}"):
                return file
        page.wait_for_timeout(100)
    pytest.fail("Nothing was downloaded.")


def test_the_referee_s_link_opens_a_second_browser_and_both_keep_up(browser, referee):
    first_link = referee.start().players_link()
    with visiting(browser, referee.named_link("A referee", "My tablet")) as second:
        second.started().order("Camp")
        assert "token" not in second.page.url
        expect(referee["#title"]).to_contain_text("Day 2")
        expect(referee["#outcome"]).to_contain_text("36 rations")
        with visiting(browser, second.players_link()) as players:
            players.started().page.goto(first_link)
            expect(players.started()["#title"]).to_contain_text("Day 2")


def test_a_token_opens_what_a_bot_began_but_a_player_s_does_not(referee, server):
    party = Expedition(server.api)
    open_with(referee, party.created["player_token"], id=party.id)
    expect(referee["dialog .fault"]).to_contain_text("That is the players")
    referee.fill("dialog", secret=party.created["referee_token"])
    referee.button("Open", "dialog").click()
    referee.started().order("Camp")
    assert party.view["day"] == 2

    referee.button("Campaign", ".tabs").click()
    referee.button("For Foundry").click()
    referee.answer("Make it")
    token = referee.page.get_by_label("token").input_value()
    assert server.api.get(party.url, headers=bearer(token)).json() == party.view


def test_a_replaced_token_is_asked_for_and_delete_tells_the_truth(referee, proxy, server):
    referee.start("Start with no map")
    id, address = referee.saved["id"], referee.page.url
    token = referee.ask_server(server, "POST", "/tokens", role="referee")["token"]
    expect(referee["dialog"]).to_contain_text("link no longer works")

    referee.page.goto(proxy.url)
    referee.button("Delete").click()
    referee.button("Delete", "dialog").click()
    expect(referee["dialog .fault"]).to_contain_text("It is still on the server")
    referee.answer("Cancel")
    open_with(referee, token)
    referee.started().order("Camp")

    referee.page.goto(proxy.url)
    expect(referee["#saved li"]).to_contain_text(["The Lanterns, day 2at 5050 · 4 travellers"])
    expect(referee["#saved li"]).to_contain_text([id[-4:]])
    referee.button("Delete").click()
    referee.answer("Delete")
    expect(referee["#saved li"]).to_have_count(0)
    assert server.api.get(f"/sessions/{id}", headers=bearer(token)).status_code == 401
    referee.page.goto(address)
    expect(referee["dialog"]).to_contain_text("this browser has not been let in")


def test_a_download_is_restored_in_another_browser(browser, referee, server, tmp_path):
    referee.start().order("Camp")
    log = referee["#log"].text_content()
    referee.button("Campaign", ".tabs").click()
    referee.button("Download").click()
    file = downloaded(browser, referee.page)
    (other := tmp_path / "notes.txt").write_text("Buy rope")
    with visiting(browser, server.url) as second:
        second["#restore"].set_input_files(other)
        expect(second["#trouble"]).to_contain_text("not an expedition downloaded")
        for held, told in ("", "damaged or incomplete"), (',"format_version":99', "newer version"):
            other.write_text(f'{{"format":"hexmarch"{held}}}')
            second["#restore"].set_input_files(other)
            expect(second["#trouble"]).to_contain_text(told)
        second["#restore"].set_input_files(file)
        expect(second.started()["#log"]).to_have_text(log)
        second.order("Undo")
        expect(second["#title"]).to_contain_text("Day 1")


def test_a_service_key_begins_and_opens_expeditions_and_is_not_kept(browser, keyed):
    begun = {"party": walkers() | {"name": "The Bot's"}, "external_ref": "#hexcrawl"}
    created = keyed.api.post("/sessions", json=begun, headers=bearer(KEY)).json()
    with visiting(browser, keyed.url) as referee:
        referee.button("Start with no map").click()
        referee.answer("Start", key="wrong")
        expect(referee["dialog"]).to_contain_text("does not know that key")
        referee.fill("dialog", key=KEY)
        referee.button("Start", "dialog").click()
        referee.started().page.goto(keyed.url)
        open_with(referee, KEY, holder="Mo")
        expect(referee["dialog select"]).to_contain_text("#hexcrawl")
        referee.fill("dialog", id=created["id"])
        referee.button("Open", "dialog").click()
        expect(referee.started()["#title"]).to_contain_text("The Bot's")
        assert referee.ask_server(keyed, "GET", "/tokens")["token_name"] == "Mo"
        assert KEY not in referee.page.evaluate("JSON.stringify(localStorage)")
    assert Expedition(keyed.api, created).view["day"] == 1
    keyed.api.delete(f"/sessions/{created['id']}", headers=bearer(KEY))


def test_a_leaked_link_is_locked_out_and_this_browser_stays_in(referee, server):
    leaked = referee.start("Start with no map").saved
    tab = Screen(referee.page.context.new_page())
    tab.page.goto(referee.page.url)
    tab.started()
    referee.page.bring_to_front()
    referee.form("Campaign", "Elsewhere", "Access", "Lock them out", revoked=["0"])
    referee.answer("Close")
    reply = server.api.get(f"/sessions/{leaked['id']}", headers=bearer(leaked["referee_token"]))
    assert reply.status_code == 401
    referee.order("Search")
    for screen in referee, tab:
        expect(screen["#points"]).to_contain_text("4 of 6")


def test_deleting_one_party_keeps_the_way_to_the_others(referee, proxy, server):
    referee.start("Start with no map").ask_server(
        server, "POST", "/split", members=["Traveller 1"], name="The Scouts"
    )
    referee.page.goto(proxy.url)
    referee.button("Delete").click()
    referee.answer("Delete")
    expect(referee["#saved a"]).to_have_text(["The Scouts, day 1"])
