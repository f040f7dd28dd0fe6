"""The referee's page in headless Chromium: how soon an outcome shows, and a players' wait."""

import shutil
import time
from statistics import median

from benchmarks import inputs, rig

_SAMPLES = 5 * rig.ROUNDS
# The time, by the clock that Python reads too, of the first frame in which an element has changed.
_WATCH = """selector => {
    const watched = document.querySelector(selector), before = watched.textContent;
    window.shown = new Promise(resolve => {
        const observer = new MutationObserver(() => {
            if (watched.textContent === before) return;
            observer.disconnect();
            requestAnimationFrame(() => resolve(Date.now()));
        });
        observer.observe(watched, {subtree: true, childList: true, characterData: true});
    });
}"""
_CLICK = """async button => {
    const clicked = Date.now();
    button.click();
    return await shown - clicked;
}"""


def _settle(page):
    """The page asks once a second, so each sample starts at another point of that second."""
    page.wait_for_timeout(1000 + 1000 * inputs.RANDOM.random())
    page.locator("#orders[aria-busy=false]").wait_for()


def _click_to_outcome(page, direction):
    _settle(page)
    page.evaluate(_WATCH, "#outcome .accounts")
    # With no points left there is no compass.
    button = page.locator(f"#orders [data-direction={direction}], #outcome .next > button").last
    return button.evaluate(_CLICK)


def _order_to_notice(page, service, session):
    service.send(session.post("resume"))
    page.locator("#turn:not(.due)").wait_for()
    _settle(page)
    page.evaluate(_WATCH, "#turn")
    sent = time.time() * 1000
    report = service.send(session.post("player/search")).json()
    assert report["session"]["waiting_for_referee"], report
    return page.evaluate("shown") - sent


def _measure(browser, service, map, start):
    session = inputs.Session(service, map=map, start=start)
    page = browser.new_page(viewport={"width": 1366, "height": 650})
    id = session.path.removeprefix("/sessions/")
    page.goto(f"{service.url}/#referee={id}&token={session.token}")
    page.locator("#map > svg").wait_for()
    clicks = [_click_to_outcome(page, "ns"[n % 2]) for n in range(_SAMPLES)]

    notices = []
    for _ in range(_SAMPLES):
        # A search that takes the last points of a day, in a hex where something always comes.
        service.send(session.post("end-day", {"stop_for": []}))
        late = {"position": start, "lost": False, "travel_points": 1, "players_may_order": True}
        service.send(session.post("adjust", late | {"reason": "Timing"}))
        wild = {"settlement": False, "encounter_chance": 6}
        service.send(session.post(f"hexes/{start}", wild, "PATCH"))
        notices.append(_order_to_notice(page, service, session))
    page.close()
    return [f"{figure(each):,.0f}" for each in (clicks, notices) for figure in (median, max)]


def page():
    from playwright.sync_api import sync_playwright

    maps = {
        "The example map": (inputs.EXAMPLE_MAP, "0505"),
        "40,000 hexes": (inputs.random_map(200), "5050"),
    }
    with rig.hexmarch() as service, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        rows = [[name, *_measure(browser, service, *it)] for name, it in maps.items()]
        browser.close()
    header = ["Map", "Click to outcome", "Worst", "Players' order to referee's notice", "Worst"]
    rig.table(f"The page, in ms: the median of {_SAMPLES}", header, rows)
