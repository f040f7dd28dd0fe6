"""Access does what it says, and nobody's work is lost."""

import pytest

from tests.support.pages import expect, visiting


def lock_out(referee, holder):
    referee.button("Access").click()
    referee["dialog"].get_by_label(holder).check()
    referee.answer("Lock them out")
    told = referee["dialog[open]"].text_content()
    referee.answer("Close")
    return told


def test_a_second_referee_is_locked_out_by_name_and_never_in_silence(browser, referee):
    link = referee.start("Start with no map").named_link("A referee", "Mo")
    with visiting(browser, link) as second:
        second.started().order("Search")
        expect(referee["#outcome"]).to_contain_text("combs the area")
        referee.button("A referee").click()
        referee.fill("dialog", holder="Mo")
        referee.button("Make it").click()
        expect(referee["dialog .fault"]).to_contain_text("Mo already has access")
        referee.answer("Cancel")

        assert "besides this browser: Mo." in lock_out(referee, "Whoever began")
        second.order("Camp")
        assert "No other referee has a link by name." in lock_out(referee, "Mo · referee")
        expect(second["dialog"]).to_contain_text("no longer works")
        assert second.hidden_of("dialog h2") == []
        expect(second[".play"]).to_have_count(0)
    referee.button("Access").click()
    expect(referee["dialog"]).not_to_contain_text("page-")
    referee.button("Lock them out").click()
    expect(referee["dialog .fault"]).to_contain_text("Tick whoever")


def test_a_player_s_own_link_is_named_in_the_log_and_ends_in_plain_words(
    browser, referee, proxy, server
):
    referee.start().ask_server(server, "POST", "/adjust", players_may_order=True, reason="Go")
    with visiting(browser, referee.named_link("own link", "Jo")) as players:
        players.started().order("Search")
        referee.button("Log", ".tabs").click()
        expect(referee["#log"]).to_contain_text("(Jo)")
        proxy.spoil("/player/events", "refuse", "GET")
        referee.button("Campaign", ".tabs").click()
        lock_out(referee, "Jo · player")
        players.order("Camp")
        expect(players["#trouble p"]).to_have_text(
            "This link no longer works. Ask your referee for a new one."
        )
        proxy.mend()
        expect(players["#turn"]).to_have_text("This link has ended")
        expect(players["#compass"]).to_have_count(0)


@pytest.mark.parametrize(
    ("answer", "kept"),
    [("Keep both", "Theirs\n\nMine"), ("Use mine", "Mine"), ("Keep theirs", "Theirs")],
)
def test_an_edit_over_another_s_is_shown_both_ways(referee, server, answer, kept):
    referee.start().button("Edit", "#key").click()
    referee.fill("dialog", notes="Mine", name="Oxford")
    referee.ask_server(server, "PATCH", "/hexes/0505", notes="Theirs", region="Downs")
    referee.ask_server(server, "POST", "/end-day")
    referee.button("Save", "dialog").click()
    expect(referee[".clash dd"]).to_have_text(["Theirs", "Mine"])
    referee.answer(answer)
    expect(referee["dialog"]).to_have_count(0)
    hex = referee.ask_server(server, "GET", "/hexes/0505")
    assert (hex["notes"], hex["name"], hex["region"]) == (kept, "Oxford", "Downs")


def test_features_notes_and_members_that_were_changed_meanwhile_are_asked_about(referee, server):
    well = {"name": "Well", "description": "Dry"}
    referee.start().ask_server(server, "PATCH", "/hexes/0505", features=[well])
    expect(referee["#key li"]).to_contain_text(["Dry"])
    referee.button("Party", ".tabs").click()
    sweet = {"features": [well | {"description": "Theirs"}]}
    renamed = {"change": [{"id": "traveller_1", "name": "Theirs"}]}
    for link, within, field, method, path, theirs in [
        ("Edit", "#key li", "description", "PATCH", "/hexes/0505", sweet),
        ("Note for players", "#key", "note", "POST", "/reveal", {"hex": "0505", "note": "Theirs"}),
        ("Edit", "#panels", "name", "PATCH", "/party", renamed),
    ]:
        referee.button(link, within).click()
        referee.fill("dialog", **{field: "Mine"})
        referee.ask_server(server, method, path, **theirs)
        expect(referee[within]).to_contain_text("Theirs")
        referee.button("Save", "dialog").click()
        expect(referee[".clash dd"]).to_have_text(["Theirs", "Mine"])
        referee.answer("Use mine")
        expect(referee["dialog"]).to_have_count(0)
        expect(referee[within]).not_to_contain_text("Theirs")


def test_rules_and_tables_that_were_changed_meanwhile_are_kept_or_shown(referee, server):
    talk, wolves = ({"name": it, "rows": [{"text": it}]} for it in ("Talk", "Wolves"))
    referee.start().ask_server(server, "PUT", "/tables", tables=[talk])
    referee.button("World", ".tabs").click()
    referee.button("House rules").click()
    referee.fill("dialog", lost="hex", hex_miles=3)
    patch = {"lost": None, "terrains": {"glacier": {"cost": 6}}}
    referee.ask_server(server, "PUT", "/ruleset", ruleset={"patch": patch})
    referee.button("Set", "dialog").click()
    expect(referee[".clash > *"]).to_have_text(
        ["Check for getting lost: theirs", "Never", "Yours", "In every hex"]
    )
    referee.answer("Keep theirs")
    expect(referee["dialog"]).to_have_count(0)
    rules = referee.ask_server(server, "GET", "/ruleset")
    assert (rules["lost"], rules["points"]["hex_miles"]) == (None, 3)
    assert "glacier" in rules["terrains"]

    referee.button("Change", "[aria-label=Tables]").click()
    referee.fill("dialog", use="game")
    referee.ask_server(server, "PUT", "/tables", tables=[wolves, talk])
    referee.answer("Save")
    tables = referee.ask_server(server, "GET", "/tables")["tables"]
    assert [(it["name"], it["use"]) for it in tables] == [("Wolves", None), ("Talk", "game")]


def test_escape_asks_before_it_throws_typing_away(referee):
    referee.start().button("Edit", "#key").click()
    referee["dialog [name=notes]"].fill("A long night's work")
    for open_forms in 2, 1, 2, 1, 2:
        referee.page.keyboard.press("Escape")
        expect(referee["dialog"]).to_have_count(open_forms)
    expect(referee["dialog [name=notes]"]).to_have_value("A long night's work")
    referee.answer("Throw it away")
    expect(referee["dialog"]).to_have_count(0)
