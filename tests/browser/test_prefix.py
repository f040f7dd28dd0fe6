"""Behind a proxy that serves Hexmarch under /hex, and strips that before passing a request on."""

import pytest

from tests.support.pages import expect, visiting
from tests.support.parties import walkers
from tests.support.servers import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("prefix"), options=["--root-path=/hex/"]) as running:
        yield running


@pytest.fixture
def screen(browser, server):
    astray = []

    def proxy(route):
        url = route.request.url
        if url.startswith(f"{server.url}/hex/"):
            route.fulfill(response=route.fetch(url=url.replace("/hex/", "/", 1)))
        else:
            astray.append(url)
            route.abort()

    with visiting(browser, None) as screen:
        screen.page.route("**/*", proxy)
        yield screen
        screen.page.unroute_all(behavior="ignoreErrors")
    assert astray == []


def test_location_and_allow_are_right(server):
    made = server.api.post("/sessions", json={"party": walkers()})
    assert made.headers["location"] == f"/hex/sessions/{made.json()['id']}"
    assert server.api.put(f"/sessions/{made.json()['id']}").headers["allow"] == "DELETE, GET"
    assert server.api.get("/lost-check").headers["allow"] == "POST"


def test_the_docs_load_and_make_calls(screen, server):
    screen.page.goto(f"{server.url}/hex/docs")
    block = screen[".opblock[id$='-travel_points']"]
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    block.get_by_role("button", name="Execute").click()
    expect(block.locator(".live-responses-table .response")).to_contain_text("9 travel points")


def test_the_page_plays(screen, server):
    screen.page.goto(f"{server.url}/hex/")
    screen.start().order("Search")
    expect(screen["#log"]).to_contain_text("Day 1")
