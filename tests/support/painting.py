"""The page's painter, driven by the hexes' places on the screen."""

from tests.support.pages import expect

_ON_SCREEN = """async (marks, [layout, ids]) => {
  const { Grid } = await import(new URL("page/paint/grid.js", location));
  const onScreen = (id) => marks.getScreenCTM().multiply(marks.createSVGMatrix()
    .translate(...Object.values(new Grid(layout).centre(id))));
  return ids.map(onScreen).map(({ e, f }) => [e, f]);
}"""


class Easel:
    def __init__(self, screen, layout="even_q"):
        self.screen, self.layout, self.mouse = screen, layout, screen.page.mouse
        expect(screen[".easel"]).to_be_visible()

    @classmethod
    def blank(cls, screen, layout="even_q", **grid):
        screen.button("Paint a map").click()
        screen.answer("Paint", layout=layout, **grid)
        return cls(screen, layout)

    @classmethod
    def in_play(cls, screen):
        screen.button("World", ".tabs").click()
        screen.button("Paint the map").click()
        return cls(screen)

    def places(self, *ids):
        return self.screen[".easel svg"].evaluate(_ON_SCREEN, [self.layout, list(ids)])

    def choose(self, *labels):
        for label in labels:
            self.screen["#painter"].get_by_role("button", name=label, exact=True).click()
        return self

    def drag(self, *ids):
        """With one hex, a press."""
        first, *rest = self.places(*ids)
        self.mouse.move(*first)
        self.mouse.down()
        for place in rest:
            self.mouse.move(*place, steps=3)
        self.mouse.up()
        return self

    def keys(self, *keys):
        for key in keys:
            self.screen.page.keyboard.press(key)
        return self

    def saved(self):
        expect(self.screen["#painter [role=status]"]).to_have_text("Saved")
