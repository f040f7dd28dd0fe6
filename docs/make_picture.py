"""Make docs/maps.png: the referee's and the players' maps of a lost party, side by side.

Start `hexmarch serve`, then run `python docs/make_picture.py [URL]`. It needs httpx and Pillow.
"""

import json
import sys
from io import BytesIO
from pathlib import Path

import httpx
from PIL import Image

DOCS = Path(__file__).parent
HEIGHT, GAP = 1100, 24
QUIET = {"weather": [3, 4], "lost": [6], "encounter": [6, 6]}
VEER_RIGHT = {"lost": [1], "lost_consequence": [4, 4, 5]}
ORDERS = [
    ("look", {}, QUIET),
    ("move", {"path": ["0405", "0305", "0204"]}, QUIET),
    ("end-day", {}, QUIET),
    ("move", {"path": ["0203", "0202", "0201"]}, QUIET | VEER_RIGHT),
]


def lost_party(api: httpx.Client) -> dict[str, str]:
    """Make the session and play it. `api` is left with its referee's token."""
    party = {"name": "The Lanterns", "members": [{"speed": 40}] * 4, "rations": 40}
    map = json.loads((DOCS.parent / "examples" / "map.json").read_text("utf-8"))
    new = {"party": party, "map": map, "start": "0505", "seed": "picture"}
    created = api.post("/sessions", json=new).raise_for_status().json()
    url = f"/sessions/{created['id']}"
    api.headers["Authorization"] = f"Bearer {created['referee_token']}"
    for command, body, dice in ORDERS:
        api.post(f"{url}/{command}", json=body | {"entered_rolls": dice}).raise_for_status()
    return created


def play(api: httpx.Client) -> list[Image.Image]:
    url = f"/sessions/{lost_party(api)['id']}"
    paths = ["map.png?radius=4", "player/map.png"]
    pictures = [api.get(f"{url}/{path}").raise_for_status().content for path in paths]
    api.delete(url).raise_for_status()
    return [Image.open(BytesIO(picture)).convert("RGB") for picture in pictures]


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    left, right = (
        each.resize((each.width * HEIGHT // each.height, HEIGHT), Image.Resampling.LANCZOS)
        for each in pictures
    )
    sheet = Image.new("RGB", (left.width + GAP + right.width, HEIGHT), left.getpixel((0, 0)))
    sheet.paste(left, (0, 0))
    sheet.paste(right, (left.width + GAP, 0))
    return sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)


if __name__ == "__main__":
    server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        side_by_side(play(client)).save(DOCS / "maps.png", optimize=True)
