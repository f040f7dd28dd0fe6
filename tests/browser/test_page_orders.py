"""The referee's orders, their outcomes and the log."""

import re

import pytest

from tests.support.pages import LAPTOP, PHONE, expect, visiting

WOLVES = [{"name": "Wild things", "rows": [{"text": "Wolves"}]}]


def test_every_order_shows_on_the_table_and_outlasts_a_reload(referee):
    referee.start().with_real_dice().order("Search", search=[6])
    expect(referee["#points"]).to_contain_text("4 of 6")
    referee.order("Forced march")
    expect(referee["#points"]).to_contain_text("7 of 9")
    expect(referee.button("Forced march")).to_have_count(0)
    referee.move("0504")
    expect(referee.button("Rest a day")).to_contain_text("ends today first")
    referee.order("Camp")
    expect(referee["#exhaustion"]).to_contain_text("1")
    expect(referee.button("Rest a day")).to_have_text("Rest a day")
    referee.order("Rest a day")
    expect(referee["#exhaustion"]).to_contain_text("None")

    facts, log = referee["#facts"].text_content(), referee["#log"].text_content()
    assert referee.saved["referee_token"] not in referee.page.url
    referee.page.reload()
    expect(referee.started()["#facts"]).to_have_text(facts)
    expect(referee["#log"]).to_have_text(log)
    expect(referee["[name=real_dice]"]).to_be_checked()


def test_what_is_undone_is_folded_under_its_undo_in_both_logs(browser, referee, server):
    with visiting(browser, referee.start().players_link()) as players:
        players.started()
        referee.ask_server(server, "POST", "/travel", goal="0102", stop_for=[])
        expect(referee["#title"]).not_to_contain_text("Day 1,")
        for order in "Search", "Camp", "Undo", "Undo", "Undo":
            referee.order(order)
        undos = [re.compile(it) for it in ("journey toward 0102", "the search", "the end of day")]
        for screen in referee, players:
            expect(screen["#log summary"]).to_have_text(undos)
            expect(screen["#log h3"]).to_have_text(["Day 1"])
            expect(screen["#log > ul > li:not(.undo)"]).to_contain_text(["The first morning"])
            expect(screen["#log .undone:visible"]).to_have_count(0)
        referee["#log summary"].first.click()
        expect(referee["#log .undone"].first).to_have_css("text-decoration-line", "line-through")


def test_a_double_click_or_a_held_key_gives_one_order(referee, proxy):
    def double_click(control):
        """The second click comes after the reply. Playwright's own counts only to 1 in Firefox."""
        control.hover()
        box = control.bounding_box()
        control.click()
        referee.settle()
        referee.page.evaluate(
            """([x, y]) => document.elementFromPoint(x, y)
              .dispatchEvent(new MouseEvent("click", {detail: 2, bubbles: true}))""",
            [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
        )
        referee.settle()

    double_click(referee.start().button("Camp", "#orders"))
    double_click(referee["[data-direction=n]"])
    referee.find("0703")
    double_click(referee.button("Travel there"))
    referee.button("Camp", "#orders").focus()
    for _ in range(4):
        referee.page.keyboard.down("Enter")
        referee.settle()
    referee.page.keyboard.up("Enter")
    sent = [it.path.rpartition("/")[2] for it in proxy.exchanges if it.method == "POST"]
    orders = [it for it in sent if it not in ("travel-points", "sessions", "route", "forecast")]
    assert orders == ["end-day", "move", "travel", "end-day"]


def test_a_far_hex_is_planned_forecast_and_travelled_to_at_the_pace_shown(referee, server, proxy):
    referee.start().with_real_dice().hex("0907").click()
    expect(referee["#plan .fault"]).to_contain_text("needs a boat")

    referee.find("tinkers")
    route = referee.ask_server(server, "POST", "/route", goal="0902")
    expect(referee["#itinerary li"]).to_have_text(route["explanation"])
    assert referee["#map .route"].get_attribute("d").count("L") == len(route["path"]) - 1
    expect(referee["#forecast table"]).to_contain_text("Rations to carry")
    for pace in "normal", "forced":
        bars = referee[f"#forecast rect.{pace}"].all_text_contents()
        shares = [int(re.search(r"(\d+)%", bar)[1]) for bar in bars]
        assert abs(sum(shares) - 100) <= len(shares) / 2

    referee.order("Travel there", "#plan", encounter=[1])
    expect(referee.button("Travel on")).to_have_text(re.compile(r"\(0902\)$"))
    referee.find("Eelwick")
    referee["[name=forced_march]"].check()
    referee.order("Travel there", "#plan", encounter=[1])
    expect(referee.button("Travel on")).to_contain_text("(0808) at a forced pace")
    referee.order("Undo")
    expect(referee.button("Travel on")).to_have_text(re.compile(r"\(0902\)$"))
    referee["#more summary"].click()
    referee.fill("#more", guided_by="guide")
    referee.page.reload()
    referee.started().order("Travel on", "#outcome")
    view = referee.ask_server(server)
    assert view["journey"]["guided_by"] == "guide"
    assert (view["forced_march"], view["party"]["exhaustion"]) == (False, 0)


def test_each_encounter_has_a_reveal_button_that_shows_its_state(referee, server):
    referee.start().ask_server(server, "PUT", "/tables", tables=WOLVES)
    rolls = {"encounter": [1, 1], "lost": [6]}
    referee.ask_server(server, "POST", "/adjust", position="0504", reason="Out of town")
    referee.ask_server(server, "POST", "/end-day", stop_for=[], entered_rolls=rolls)
    states = [re.compile("Reveal to players")] * 2
    expect(referee["#outcome li"]).to_have_text(states)
    referee.order("Reveal to players", "#outcome")
    expect(referee["#outcome li"]).to_have_text([re.compile("Revealed"), states[1]])
    referee.page.reload()
    expect(referee["#log .striking"]).to_have_text([states[0], re.compile("Revealed")])
    referee.order("Undo")
    expect(referee["#log .striking"]).to_have_text(states)


def test_real_dice_say_what_they_are_for_and_escape_discards_none(referee, server):
    referee.start().with_real_dice().hex("0604").click()
    expect(referee["dialog"]).to_contain_text("Day 1, at 0505. Roll 2d6 for the day's weather.")
    referee.answer("Enter", face0=3, face1=4)
    expect(referee["dialog"]).to_contain_text("whether the party gets lost: 1-in-6, so yes on 1")
    referee.page.keyboard.press("Escape")
    expect(referee["dialog"]).to_contain_text("2 dice entered so far")
    referee.page.keyboard.press("Escape")
    assert referee.settle() == ["lost"]
    expect(referee["#outcome"]).to_contain_text("weather 3, 4")

    referee.button("Camp", "#orders").click()
    referee.answer("Enter", face0=6)
    referee.answer("Give up")
    referee.answer("Give it up")
    assert referee.settle() == []
    assert referee.ask_server(server)["revision"] == 2

    referee.button("Camp", "#orders").click()
    for note, press, dice in ("Wolves", "Enter", {"face0": 5}), ("Bears", "Give it again", {}):
        referee["dialog[open]"].wait_for()
        referee.ask_server(server, "POST", "/reveal", hex="0604", note=note)
        referee.answer(press, **dice)
        expect(referee["dialog[open] .banner"]).to_have_text(f"Noted at 0604: {note}.")
    assert referee.ask_server(server)["day"] == 1
    referee.answer("Give it again")
    referee.settle()
    expect(referee["#outcome"]).to_contain_text("encounter 5")
    assert referee.ask_server(server)["revision"] == 5


def test_food_guides_and_the_rarer_orders(referee, server, proxy):
    referee.start().with_real_dice()["#more summary"].click()
    referee.fill("#more", guided_by="guide")
    expect(referee["#more summary"]).to_contain_text("guided by a guide")
    assert referee.move("0604") == ["weather"]
    referee.button("Fish").click()
    referee.answer("There is")
    referee.settle(forage=[6], forage_yield=[2, 3])
    expect(referee["#rations"]).to_contain_text("45")
    referee["[name=real_dice]"].uncheck()
    referee.button("Spend time").click()
    referee.answer("Spend", reason="Bury the carter")
    expect(referee["#log"]).to_contain_text("Bury the carter")
    referee.order("Camp")
    referee.order("Hunt")
    expect(referee["#log"]).to_contain_text("hunt")


def test_the_keyboard_alone_starts_moves_plans_and_camps(referee):
    keys = referee.page.keyboard

    def tab_to(selector, key="Tab"):
        referee[selector].first.wait_for()
        for _ in range(30):
            keys.press(key)
            if referee[f"{selector}:focus"].count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#start .primary")
    keys.press("Enter")
    referee.started().with_real_dice()
    tab_to("#map", "Shift+Tab")
    keys.press("ArrowUp")
    expect(referee["#key h2"]).to_contain_text("0504")
    keys.press("Enter")
    referee.settle()
    expect(referee["#position"]).to_have_text("Position0504")

    tab_to("[name=goal]")
    keys.type("0808\n")
    expect(referee["#plan"]).to_be_focused()
    keys.press("Escape")
    expect(referee["#map"]).to_be_focused()
    tab_to("[data-direction=s]")
    keys.press("Enter")
    referee.settle()
    expect(referee["#position"]).to_have_text("Position0505")
    expect(referee["[data-direction=s]"]).to_be_focused()


def test_on_a_laptop_the_outcome_stays_in_view_and_the_compass_in_place(browser, server):
    with visiting(browser, server.url, **LAPTOP) as referee:
        place = referee.start()["#compass"].bounding_box()
        referee.find("1104")
        expect(referee["#forecast svg"]).to_be_visible()
        # By the mouse, since in Firefox Playwright scrolls what it clicks to the middle.
        box = referee.button("Travel there", "#plan").bounding_box()
        referee.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        referee.settle()
        expect(referee.button("Reveal to players", "#outcome")).to_be_in_viewport(ratio=1)
        assert referee["#compass, .halted"].bounding_box() == pytest.approx(place, abs=0.5)
        tables = [{"name": f"T{n}", "use": "nested", "rows": [{"text": "Owls"}]} for n in range(20)]
        referee.ask_server(server, "PUT", "/tables", tables=tables)
        referee.button("World", ".tabs").click()
        expect(referee["[aria-label=Tables] li"]).to_have_count(20)
        referee.order("Roll", "[aria-label=Tables] li")
        expect(referee["#outcome"].get_by_text("Owls").first).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_outcome_and_the_points_stay_in_view(browser, server):
    with visiting(browser, server.url, **PHONE) as referee:
        fits = "document.documentElement.scrollWidth <= innerWidth"
        assert referee.page.evaluate(fits)
        party = {"party": "W" * 200, "ruleset": "dungeon_hours", "going": "mounted"}
        referee.start("Start with no map", **party).with_real_dice()
        referee["[data-direction=s]"].click()
        referee.answer("Go on", terrain="scrub")
        referee.settle(lost=[10], encounter=[10])
        for told in "TP left", "scrub":
            expect(referee["#outcome"].get_by_text(told).first).to_be_in_viewport(ratio=1)
        expect(referee["#key"]).to_contain_text("scrub")
        assert referee.page.evaluate(fits)
