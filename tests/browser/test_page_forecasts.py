"""A route is shown at once. Its forecast follows, and is abandoned if it is no longer wanted."""

import json

import pytest

from tests.support.pages import expect

WAITING = "Playing the journey many times…"
# Firefox's driver does not report an aborted request, so the page's own calls are watched.
WATCH_FORECASTS = """() => {
    const send = fetch;
    window.forecasts = [];
    window.fetch = (path, request) => {
        const reply = send(path, request);
        if (path.endsWith("/forecast")) {
            const place = forecasts.push("waiting") - 1;
            reply.then(() => "answered", (error) => error.name).then((it) => forecasts[place] = it);
        }
        return reply;
    };
}"""


@pytest.fixture
def planning(referee, proxy):
    """The referee's screen, with a route to 0902 whose forecast the proxy is holding back."""
    referee.start().page.evaluate(WATCH_FORECASTS)
    proxy.spoil("/forecast", "hang")
    referee.find("0902")
    expect(referee["#forecast"]).to_have_text(WAITING)
    return referee


def forecasts(screen):
    return screen.page.evaluate("forecasts")


def test_a_route_is_shown_before_its_forecast_which_moves_no_button(planning, proxy, server):
    route = planning.ask_server(server, "POST", "/route", goal="0902")
    expect(planning["#itinerary li"]).to_have_text(route["explanation"])
    expect(planning["#map .route"]).to_be_visible()
    expect(planning["#progress"]).to_be_empty()
    assert forecasts(planning) == ["waiting"]
    place = planning.button("Travel there").bounding_box()

    proxy.released.set()
    expect(planning["#forecast svg"]).to_be_visible()
    assert planning.button("Travel there").bounding_box() == place
    [reply] = [json.loads(it.reply) for it in proxy.exchanges if it.path.endswith("/forecast")]
    shown = planning["#forecast tr:has-text('Encounters') td"].all_text_contents()
    means = [it["encounters"]["mean"] for it in (reply, reply["comparison"])]
    assert [float(it) for it in shown] == pytest.approx(means, abs=0.051)


def test_another_goal_abandons_the_forecast_and_gets_its_own(planning, proxy):
    planning.find("1104")
    expect(planning["#plan h2"]).to_contain_text("1104")
    expect(planning["#forecast"]).to_have_text(WAITING)
    assert forecasts(planning) == ["AbortError", "waiting"]
    proxy.released.set()
    expect(planning["#forecast svg"]).to_be_visible()
    assert forecasts(planning) == ["AbortError", "answered"]


@pytest.mark.parametrize("ending", ["closed", "travelled", "edited here", "played elsewhere"])
def test_a_plan_that_ends_abandons_its_forecast_in_silence(planning, server, ending):
    if ending == "closed":
        planning.button("Close", "#plan").click()
    elif ending == "travelled":
        planning.order("Travel there", "#plan")
    elif ending == "edited here":
        planning.form("Party", "Food", "Buy or lose", "Add", add_rations=-40)
    else:
        planning.ask_server(server, "POST", "/end-day")
    expect(planning["#plan"]).to_have_count(0)
    expect(planning["#trouble"]).to_be_hidden()
    assert forecasts(planning) == ["AbortError"]


def test_a_forecast_is_taken_down_as_soon_as_another_way_is_asked_for(referee, proxy):
    referee.start().find("0902")
    expect(referee["#forecast svg"]).to_be_visible()
    proxy.spoil("/route", "hang")
    referee["[name=safest]"].check()
    expect(referee["#progress"]).to_have_text("Finding the way…")
    assert referee["#forecast"].inner_text() == WAITING
    proxy.released.set()
    expect(referee["#forecast svg"]).to_be_visible()


def test_a_forecast_that_fails_leaves_the_route(referee, proxy):
    proxy.spoil("/forecast", "refuse")
    referee.start().find("0902")
    expect(referee["#forecast"]).to_contain_text("No forecast.")
    expect(referee.button("Travel there")).to_be_visible()
