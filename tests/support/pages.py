"""The referee's page in a browser, driven as a person would drive it."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect
expect.set_options(timeout=30_000)

QUIET = {"weather": [3, 4], "lost": [6], "encounter": [6]}
DESK = {"viewport": {"width": 1600, "height": 900}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}}
SIZES = [(360, 640), (820, 1100), (1366, 650), (1920, 1080)]
# Whether an element's first and last lines are on the screen, with nothing over them.
_IS_CLEAR = """it => {
    const box = it.getBoundingClientRect();
    const corners = [[box.left + 6, box.top + 4], [box.right - 6, box.bottom - 4]];
    return box.height >= 16 && corners.every(at => it.contains(document.elementFromPoint(...at)));
}"""


@contextmanager
def visiting(browser, url, **device):
    """A browser of its own, in which no script may throw and the CSP may refuse nothing."""
    with browser.new_context(**DESK | device) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: "Security" in said.text and faults.append(said.text))
        if url:
            page.goto(url)
        yield Screen(page)
        # Firefox reports a module that a proxy has refused as a script's error.
        assert [fault for fault in faults if not fault.startswith("Loading module")] == []


class Screen:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name, within="body"):
        return self[within].last.get_by_role("button", name=name).first

    def hex(self, id):
        return self[f'polygon[data-hex="{id}"]']

    def fill(self, within, **values):
        """Set fields by name: True ticks a box, and a list ticks those of several."""
        for name, value in values.items():
            field = self[within].last.locator(f"[name={name}]")
            if isinstance(value, list):
                for each in value:
                    field.and_(self[f'[value="{each}"]']).check()
            elif isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("it => it.localName") == "select":
                field.select_option(value)
            else:
                # In Firefox, Playwright would add to a number that is there.
                field.evaluate("it => it.value = ''")
                field.fill(str(value))

    def start(self, button="Start on the example map", **fields):
        self.fill("#party", **{"seed": "page"} | fields)
        self.button(button).click()
        return self.started()

    def started(self):
        expect(self[".play #map > svg"]).to_be_visible()
        return self

    def with_real_dice(self):
        self["[name=real_dice]"].check()
        return self

    def answer(self, button, **values):
        """Fill in the dialog that is open, and wait for it to close."""
        dialog = self["dialog[open]"].last.element_handle()
        self.fill("dialog[open]", **values)
        self.button(button, "dialog[open]").click()
        dialog.wait_for_element_state("hidden")

    def form(self, panel, part, link, button, **values):
        """Open a form from a part of a panel, and answer it."""
        self.button(panel, ".tabs").click()
        self.button(link, f'.part[aria-label^="{part}"]').click()
        self.answer(button, **values)

    def settle(self, **dice):
        """Wait for an order to be played, entering `dice`, or quiet ones, as they are asked for."""
        asked = []
        while True:
            self["[data-purpose], #orders[aria-busy=false]"].first.wait_for(state="attached")
            if not self["[data-purpose]"].count():
                return asked
            asked.append(purpose := self["[data-purpose]"].get_attribute("data-purpose"))
            faces = {f"face{n}": face for n, face in enumerate((QUIET | dice).get(purpose, []))}
            self.answer("Enter" if faces else "Roll the rest for me", **faces)

    def order(self, button, within="#orders", **dice):
        self.button(button, within).click()
        return self.settle(**dice)

    def move(self, hex, **dice):
        self.hex(hex).click()
        return self.settle(**dice)

    def find(self, words):
        self["[name=goal]"].fill(words)
        self["[name=goal]"].press("Enter")

    def hidden_of(self, *selectors):
        """Each of these that is covered, cut or off the screen, at each size, with no scrolling."""
        hidden, usual = [], self.page.viewport_size
        for width, height in SIZES:
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate("new Promise(it => requestAnimationFrame(() => setTimeout(it)))")
            hidden += [(it, width) for it in selectors if not self[it].first.evaluate(_IS_CLEAR)]
        self.page.set_viewport_size(usual)
        return hidden

    def named_link(self, kind, holder):
        self.button("Campaign", ".tabs").click()
        self.button(kind, "#panels").click()
        self.answer("Make it", holder=holder)
        return self.shown_link()

    def shown_link(self):
        link = self["dialog[open] input[readonly]"].input_value()
        self.answer("Close")
        return link

    def players_link(self):
        self.button("Players", "header").click()
        return self.shown_link()

    @property
    def saved(self):
        """What the browser keeps of the expedition on the screen."""
        [[id]] = parse_qs(urlsplit(self.page.url).fragment).values()
        return self.page.evaluate(
            "id => Object.values(localStorage).map(text => JSON.parse(text))"
            ".find(saved => saved.id === id)",
            id,
        )

    def ask_server(self, server, method="GET", path="", **body):
        saved = self.saved
        headers = {"Authorization": f"Bearer {saved['referee_token']}"}
        url = f"/sessions/{saved['id']}{path}"
        reply = server.api.request(method, url, headers=headers, json=body or None)
        return reply.raise_for_status().json()
