"""In every ruleset, the API accepts each order and form that the play screen offers."""

import pytest

from hexmarch.rules.rulebook import Rulebook
from tests.support.pages import expect

# Where each opens, its button, and the answer that sends it. Every tick box in it is ticked.
FORMS = [
    ("#more", "Push the mounts", "Start the day"),
    ("#more", "Spend time", "Spend"),
    ("#more", "Encounter now", "Make a check"),
    ("#more", "Encounter now", "Force one"),
    ("#more", "Camp otherwise", "Camp"),
    ("#more", "Rest for days", "Rest"),
    ("#more", "All day for food", "Look for food"),
    ("#key", "Edit", "Save"),
    ("#key", "Add a feature", "Save"),
    ("#key li", "Edit", "Remove it"),
    ("#key", "Note for players", "Save"),
    ("Party/Members", "Add", "Joins the party"),
    ("Party/Members", "Edit", "Save"),
    ("Party/Members", "Navigator", "Save"),
    ("Party/Members", "Edit", "Leaves the party"),
    ("Party/Food", "Buy or lose", "Add"),
    ("Party/Supplies", "Count one", "Save"),
    ("Party/Supplies", "Change", "Save"),
    ("Party/Name", "Change", "Save"),
    ("Party/Camp", "Give orders", "Save"),
    ("Party/Camp", "Give orders", "No camp rolls"),
    ("World/Timers", "Add", "Start it"),
    ("World/Tell", "A rumour", "Tell them"),
    ("World/Tell", "A map", "Reveal these"),
    ("Campaign/Parties", "Split", "Split"),
    ("Campaign/Parties", "Merge", "Merge"),
]
ORDERS = ["Forage", "Fish", "Hunt", "Search", "Climb for a view", "Forced march", "Rest a day"]
NOT_IN_EVERY_GAME = {
    *("Push the mounts", "Encounter now", "Camp otherwise", "Give orders", "Navigator"),
    *("All day for food", "Forage", "Fish", "Hunt", "Forced march"),
}
FILL_IN = """form => {
    for (const it of form.querySelectorAll("input, textarea, select")) {
        const isFirst = it === form.querySelector(`[name="${it.name}"]`);
        if (it.type === "checkbox") it.checked = isFirst && it.name !== "impassable";
        else if (it.name === "vehicle" || it.name === "forage" || it.value) continue;
        else if (it.localName === "select") it.selectedIndex = 1;
        else it.value = it.type === "number" ? (it.name === "rate" ? 30 : 1) : "Words";
    }
}"""


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", Rulebook().rulesets)
def test_every_form_and_order_is_accepted(referee, proxy, server, ruleset):
    referee.start(ruleset=ruleset, going="mounted")["#more summary"].click()
    sent = []

    def begin_a_day():
        referee.ask_server(server, "POST", "/end-day", stop_for=[])
        expect(referee["#title"]).to_contain_text(f"Day {referee.ask_server(server)['day']},")

    for place, link, answer in FORMS:
        panel, _, part = place.partition("/")
        if part:
            referee.button(panel, ".tabs").click()
        if link in ("Rest for days", "All day for food") or place + link == "#keyEdit":
            begin_a_day()
        button = referee.button(link, f'.part[aria-label^="{part}"]' if part else place)
        if button.count():
            button.click()
            referee["dialog[open] form"].evaluate(FILL_IN)
            referee.answer(answer)
            sent.append(link)

    referee["#more fieldset"].evaluate(FILL_IN.replace('it.name !== "impassable"', "false"))
    referee["#more [name=poor_visibility]"].check()
    referee["#more [name=poor_visibility]"].uncheck()
    referee.ask_server(server, "POST", "/adjust", position="0703", reason="By the river")
    for order in ORDERS:
        begin_a_day()
        if referee.button(order, "#orders").count():
            referee.order(order)
            sent.append(order)
    begin_a_day()
    referee.move("0604")
    referee.find("0902")
    expect(referee["#forecast table"]).to_be_visible()
    referee.order("Travel there", "#plan")

    assert [it.reply for it in proxy.exchanges if '"about:blank"' in str(it.reply)] == []
    unsent = {*ORDERS, *(link for _, link, _ in FORMS)} - set(sent)
    assert unsent == {"Navigator"} if ruleset == "dungeon_hours" else unsent <= NOT_IN_EVERY_GAME
