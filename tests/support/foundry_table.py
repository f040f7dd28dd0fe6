"""A game in the stand-in for Foundry: its world, and the users' browsers."""

import math
import re
import time
from contextlib import ExitStack

from hexmarch.atlas.grid import hex_id
from hexmarch.settings import shipped
from tests.support.foundry_server import FoundryServer
from tests.support.pages import expect
from tests.support.parties import Expedition

SIZE = 100
LONG = SIZE * 2 / math.sqrt(3)
ODD_ROWS, EVEN_ROWS, ODD_COLUMNS, EVEN_COLUMNS = 2, 3, 4, 5
HOUR, DAY = 3600, 86400
EXAMPLE_MAP = shipped("examples") / "map.json"
# The module enters no dice, so a quiet day comes from rules under which nothing can happen.
_NEVER = {"lost": {"x": 0}, "encounter": {"x": 0}}
CALM = {"extends": "dolmenwood", "patch": {"classes": {"light": _NEVER}}}


def scene(layout="even_q", grid=EVEN_COLUMNS, padding=(3, 2), tokens=None):
    """A picture of hexes 0101 to 1210, laid on a grid so that 0101 is at column and row `padding`.

    `tokens` says which hex each stands on. The picture is drawn without the module's arithmetic.
    """
    columns = grid >= ODD_COLUMNS
    line, step = padding if columns else padding[::-1]
    first = step + (line % 2 != grid % 2) / 2 - (layout.startswith("odd")) / 2
    picture = {}
    for col in range(1, 13):
        for row in range(1, 11):
            across, along = (col, row) if columns else (row, col)
            is_pushed = (across % 2 == 0) == layout.startswith("even")
            point = (
                (0.75 * (line + across - 1) + 0.5) * LONG,
                (first + along - 1 + is_pushed / 2) * SIZE,
            )
            picture[hex_id(col, row)] = dict(zip("xy" if columns else "yx", point, strict=True))
    width, height = (LONG, SIZE) if columns else (SIZE, LONG)
    corners = {
        id: {"x": round(at["x"] - width / 2), "y": round(at["y"] - height / 2)}
        for id, at in picture.items()
    }
    margins = {"sceneX": padding[0] * width, "sceneY": padding[1] * height}
    return {
        "id": "wilds",
        "grid": {"type": grid, "size": SIZE},
        "dimensions": {"width": 1900, "height": 1600} | margins,
        "picture": picture,
        "corners": corners,
        "tokens": [
            {"id": id, "name": "The Lanterns", "owners": ["player"]} | corners[hex]
            for id, hex in (tokens or {"party": "0505"}).items()
        ],
    }


class Table(ExitStack):
    """`referee` and `second` are Gamemasters. `player` owns the tokens, and `guest` nothing."""

    def __init__(self, pages, server, module, settings=(), **world):
        super().__init__()
        users = {"referee": True, "second": True, "player": False, "guest": False}
        usual = {
            "system": "other",
            "users": [{"id": k, "name": k.title(), "isGM": v} for k, v in users.items()],
            "settings": {"core.time": 0} | dict(settings),
            "scenes": [scene()],
            "messages": {},
            "actors": [],
            "tables": [],
            "packs": [],
        }
        self.pages, self.server = pages, server
        self.foundry = self.enter_context(FoundryServer(module, usual | world))
        self.world = self.foundry.world
        self.referee = self.join("referee")

    def join(self, user):
        return self.enter_context(Client(self, user, self.pages(user))).load()

    def play(self, hex="0505", token="party", **session):
        """A new session, linked by the referee to the token that stands on `hex`."""
        game = Expedition(self.server.api, **session)
        secret = game.created["referee_token"]
        self.referee.link(token, hex=hex, session=game.id, token=secret).linked(game.id)
        return game

    def hex_of(self, token="party"):
        at = self.foundry.token(token)
        corners = self.world["scenes"][0]["corners"].items()
        near = (id for id, it in corners if math.dist(it.values(), map(at.get, it)) < 2)
        return next(near, None)

    def setting(self, key):
        return self.world["settings"].get(key)

    @property
    def time(self):
        return self.setting("core.time")

    @property
    def chat(self):
        contents = [it["content"] for it in list(self.world["messages"].values())]
        return [re.sub("<[^>]*>", "", it) for it in contents]

    def until(self, happened):
        deadline = time.monotonic() + 30
        while not happened():
            assert time.monotonic() < deadline, (self.chat, self.referee.notices.all_inner_texts())
            self.referee.page.wait_for_timeout(20)


class Client:
    """A user's browser, in which no script may throw. Each table has an origin of its own."""

    def __init__(self, table, user, page):
        self.table, self.user, self.page = table, user, page
        self.panel, self.dialog = page.locator("#hexmarch-panel"), page.locator("dialog")
        self.notices = page.locator("#notifications li")
        self.marks = page.locator("#interface polygon")
        self.requests, self._faults = [], []
        self._listeners = {
            "request": lambda request: self.requests.append(request.url),
            "pageerror": lambda error: self._faults.append(error.message),
        }

    def __enter__(self):
        for event, listener in self._listeners.items():
            self.page.on(event, listener)
        return self

    def __exit__(self, *_):
        self.page.goto("about:blank")
        self.page.unroute_all()
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        assert self._faults == []

    def load(self):
        self.page.goto(f"{self.table.foundry.url}/index.html?user={self.user}")
        self.page.wait_for_function("globalThis.game?.ready")
        self.page.locator("#controls button").click()
        return self

    def leave(self):
        self.page.goto("about:blank")
        self.table.foundry.leave(self.user)

    def select(self, id):
        select = "id => {canvas.tokens.controlled = [{document: canvas.scene.tokens.get(id)}]}"
        self.page.evaluate(select, id)
        return self

    def link(self, id="party", /, **fields):
        self.select(id).button("Link the selected token").click()
        return self.answer("Link", **fields)

    def linked(self, session=""):
        def is_linked():
            parties = self.table.setting("hexmarch.parties") or []
            own = (it["session"] for it in parties if it["referees"][0] == self.user)
            return any(session in id for id in own)

        self.table.until(is_linked)
        expect(self.panel.locator(".hexmarch-log li").first).to_be_visible()

    def answer(self, button, **fields):
        for name, value in fields.items():
            field = self.dialog.locator(f"[name='{name}']")
            if name == "map":
                field.set_input_files(value)
            elif isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("it => it.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)
        self.dialog.get_by_role("button", name=button, exact=True).click()
        return self

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def caught_up(self):
        """Wait until this browser has all that the server has sent it of the parties."""
        self.table.until(
            lambda: (
                self.page.evaluate("game.settings.get('hexmarch', 'parties')")
                == self.table.setting("hexmarch.parties")
            )
        )

    def settle(self):
        expect(self.panel.locator("[aria-busy=true]")).to_have_count(0)

    def press(self, name, nth=0):
        self.caught_up()
        self.button(name).nth(nth).click()
        self.settle()

    def rule(self, opener, button, /, **fields):
        """Open a dialog from the panel, answer it, and wait until that has been played."""
        self.press(opener)
        self.answer(button, **fields)
        expect(self.dialog).to_have_count(0)
        self.settle()

    def start_drag(self, *hexes, token="party", method="dragging"):
        self.caught_up()
        at = {axis: self.table.foundry.token(token)[axis] for axis in "xy"}
        self.page.wait_for_function(
            "([id, at]) => ['x', 'y'].every((it) => canvas.scene.tokens.get(id)[it] === at[it])",
            arg=[token, at],
        )
        corners = [self.table.world["scenes"][0]["corners"][hex] for hex in hexes]
        move = "([id, corners, method]) => canvas.scene.tokens.get(id).move(corners, {method})"
        return self.page.evaluate(move, [token, corners, method])

    def drag(self, *hexes, **how):
        self.start_drag(*hexes, **how)
        self.settle()

    def told(self, words):
        expect(self.notices.last).to_contain_text(words)

    @property
    def marked(self):
        """The hex that is outlined on this user's canvas."""
        x, y = self.marks.evaluate(
            "it => (({x, y, width, height}) => [x + width / 2, y + height / 2])(it.getBBox())"
        )
        picture = self.table.world["scenes"][0]["picture"]
        return min(picture, key=lambda id: math.dist((x, y), (picture[id]["x"], picture[id]["y"])))
