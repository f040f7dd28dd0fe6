"""Every game on the start screen, and the World panel's rules and overrides."""

import pytest

from tests.support.pages import PHONE, expect

A_DAY = {
    "dolmenwood": "6 travel points",
    "bx": "18 miles",
    "fifth_edition": "8 hours",
    "hexploration": "2 activities",
    "watches": "3 watches",
    "base": "24 miles",
}
CUT_HINTS = """fields => fields.filter(it => {
    it.type = "text";
    it.value = it.placeholder;
    return it.scrollWidth > it.clientWidth;
}).map(it => it.placeholder)"""


def test_every_game_is_offered_in_its_own_unit_with_only_the_fields_that_it_has(referee, server):
    listing = server.api.get("/rulesets").json()
    expect(referee["[name=ruleset] option"]).to_have_text(
        [it["name"] for it in listing["rulesets"]]
    )
    for id, a_day in A_DAY.items():
        offers = listing["offers"][id]
        referee.fill("#party", ruleset=id)
        expect(referee["output"]).to_have_text(f"{a_day} a day")
        expect(referee["[name=rate]"]).to_have_count(int(offers["needs_speed"]))
        expect(referee["[name^=bonus_]"]).to_have_count(len(offers["skills"]))


def test_a_fifth_edition_referee_gives_skills_and_water_and_overrides_in_hours(referee, server):
    referee.fill("#party", going="raft", ruleset="fifth_edition")
    expect(referee["[name=going]"]).to_have_value("on_foot")
    referee["summary:has-text('Supplies')"].click()
    expect(referee["body"]).not_to_contain_text("point", ignore_case=True)
    referee.start(bonus_survival=5, supply_water=12)
    party = referee.ask_server(server)["party"]
    assert (party["members"][0]["bonuses"], party["supplies"]) == ({"survival": 5}, {"water": 12})

    referee.form("World", "Today", "Set the season", "Set", season="winter")
    referee.button("Override", "[aria-label=Overrides]").click()
    expect(referee["dialog"]).to_contain_text("Hours left today")
    referee.answer("Override", travel_points=2.5)
    view = referee.ask_server(server)
    assert (view["travel_points"]["remaining"], view["season"]) == (150, "winter")
    referee.button("Set the weather").click()
    expect(referee["dialog"]).to_contain_text("hours stay as they are")


@pytest.mark.parametrize("id", [*A_DAY, "dungeon_hours"])
def test_every_house_rule_is_changed_at_the_start_and_changed_back_in_play(referee, server, id):
    listed = server.api.get(f"/rulesets/{id}").json()
    referee.fill("#party", ruleset=id)
    referee["#house-rules summary"].click()
    boxes = referee["#house-rules [type=checkbox]"].all()
    usual = {box.get_attribute("name"): box.is_checked() for box in boxes}
    usual["hex_miles"] = listed["points"]["hex_miles"]
    changed = {name: not value for name, value in usual.items()} | {"hex_miles": 3}
    if listed["lost"]:
        usual["lost"], changed["lost"] = listed["lost"]["at"], "hex"
    referee.start(**changed)
    rules = referee.ask_server(server, "GET", "/ruleset")
    assert (rules["points"]["hex_miles"], rules["encounters"], rules["weather"]) == (3, None, {})
    assert rules["points"]["credit"] != listed["points"]["credit"]
    assert not listed["lost"] or rules["lost"]["at"] == "hex"

    referee.form("World", "Rules", "House rules", "Set", **usual)
    assert referee.ask_server(server, "GET", "/ruleset") == listed


def test_house_rules_set_in_play_keep_those_that_the_form_does_not_show(referee, server):
    patch = {
        "terrains": {"glacier": {"cost": 6}},
        "weather": {"spring": {"dice": "1d2", "rows": {"1-2": {"description": "Green fog"}}}},
        "points": {"impeded_penalty": 3, "cost_miles": None},
    }
    referee.start().ask_server(server, "PUT", "/ruleset", ruleset={"patch": patch})
    rules = referee.ask_server(server, "GET", "/ruleset")
    referee.page.reload()
    referee.started().form("World", "Rules", "House rules", "Set", hex_miles=12, lost="never")
    expect(referee["[aria-label=Rules]"]).to_contain_text("hexes of 12 miles")
    points = rules["points"] | {"hex_miles": 12, "cost_miles": 6}
    assert referee.ask_server(server, "GET", "/ruleset") == rules | {"points": points, "lost": None}


@pytest.mark.parametrize("id", ["hexploration", "base"])
def test_the_weather_sight_and_overrides_are_accepted_by_rules_that_lack_much(referee, server, id):
    referee.fill("#party", ruleset=id)
    referee.start().form("World", "Today", "Set the weather", "Set", description="Hail", wet=True)
    referee.form("World", "Sight", "Change", "Set", sight=2)
    overrides = {"travel_points": 1, "exhaustion": 1, "days_unfed": 1, "lost": True, "day": 3}
    referee.form("World", "Overrides", "Override", "Override", **overrides)
    view = referee.ask_server(server)
    assert (view["weather"]["description"], view["sight"], view["day"]) == ("Hail", 2, 3)
    assert view["travel_points"]["remaining"] == view["unit"]["points"]


def test_an_override_into_a_lake_is_questioned(referee, server):
    referee.start().button("World", ".tabs").click()
    referee.button("Override", "[aria-label=Overrides]").click()
    referee.fill("dialog", position="Lantern Mere")
    referee.button("Override", "dialog").click()
    expect(referee["dialog"].last).to_contain_text("is water, and the party has no boat")
    referee.answer("Cancel")
    assert referee.ask_server(server)["position"] == "0505"


def test_on_a_phone_the_party_comes_before_the_buttons_that_use_it(referee):
    referee.page.set_viewport_size(PHONE["viewport"])
    form, button = referee["#party"].bounding_box(), referee.button("Start on").bounding_box()
    assert form["y"] + form["height"] <= button["y"]
    assert referee["html"].evaluate("it => it.scrollWidth === it.clientWidth")
    referee.fill("#party", ruleset="fifth_edition")
    referee["summary:has-text('Supplies')"].click()
    assert referee["#party [placeholder]"].evaluate_all(CUT_HINTS) == []


def test_a_name_of_spaces_is_refused_at_its_field(referee):
    referee.fill("#party", party="   ")
    referee.button("Start with no map").click()
    expect(referee["[name=party]:invalid"]).to_be_focused()
    expect(referee["#trouble"]).to_be_hidden()


def test_a_download_dropped_as_a_map_is_restored(referee, server, proxy, tmp_path):
    saved = referee.start(party="The Owls").saved
    headers = {"Authorization": f"Bearer {saved['referee_token']}"}
    for path in f"sessions/{saved['id']}", f"campaigns/{saved['campaign']}":
        file = tmp_path / "owls.json"
        file.write_bytes(server.api.get(f"/{path}/export", headers=headers).content)
        referee.page.goto(proxy.url)
        referee["#file"].set_input_files(file)
        copy = referee.started().saved
        assert copy["name"] == "The Owls"
        assert copy["id"] != saved["id"]
