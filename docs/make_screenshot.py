"""Make docs/page.png: the referee's page, with a party that is lost.

Start `hexmarch serve`, then run `python docs/make_screenshot.py [URL]`. It needs Playwright and
Chromium.
"""

import shutil
import sys
from io import BytesIO

import httpx
from make_picture import DOCS, lost_party
from PIL import Image
from playwright.sync_api import sync_playwright


def screenshot(link: str) -> Image.Image:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1560, "height": 800})
        page.goto(link)
        for part in "#map > svg", "#key .remark":
            page.locator(part).wait_for()
        page.wait_for_timeout(1000)
        return Image.open(BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        created = lost_party(client)
        picture = screenshot(f"{server}/#referee={created['id']}&token={created['referee_token']}")
        client.delete(f"/sessions/{created['id']}").raise_for_status()
    picture.save(DOCS / "page.png", optimize=True)
