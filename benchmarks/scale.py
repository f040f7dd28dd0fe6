"""Long campaigns, large maps and many trials."""

import sqlite3
from contextlib import closing
from statistics import fmean, median

from benchmarks import inputs
from benchmarks.rig import Request, hexmarch, table


def _day(service, session, ways):
    requests = [session.post("move", {"direction": way}) for way in ways]
    camp = session.post("end-day", {"stop_for": []})
    return [service.milliseconds(request) for request in (*requests, camp)]


def campaign():
    """The old party has walked three hexes a day, and both are timed turn and turn about."""
    with hexmarch() as ours:
        fast = {"party": inputs.party(100, rations=10**6)}
        easy = ["meadow", "farmland", "hills", "open_forest"]
        big = inputs.random_map(200, easy) | {"default_terrain": "meadow"}
        old = inputs.Session(ours, map=big, start="100.100", **fast)
        for _ in range(2000):
            _day(ours, old, inputs.RANDOM.choices(["n", "ne", "se", "s", "sw", "nw"], k=3))
        small = inputs.random_map(10, easy) | {"default_terrain": "meadow"}
        early, late = [], []
        for _ in range(100):
            new = inputs.Session(ours, map=small, start="0505", **fast)
            ways = inputs.RANDOM.choices(["n", "ne", "se", "s", "sw", "nw"], k=3)
            _day(ours, new, ways)
            early += _day(ours, new, ways)
            late += _day(ours, old, ways)
    rows = [
        ["Day 2, 100 hexes", f"{median(early):.2f}", "1.00x"],
        ["Day 2,000, 40,000 hexes", f"{median(late):.2f}", f"{median(late) / median(early):.2f}x"],
    ]
    table("One command, early and late", ["Session", "Median ms", "Ratio"], rows)


def sight():
    """Parties with sight and without make the same moves into new country, turn and turn about."""
    easy, rows = ["meadow", "farmland", "hills", "open_forest"], []
    with hexmarch() as ours:
        for side, start, days in (10, "0508", 1), (200, "100.190", 20):
            land = inputs.random_map(side, easy) | {"default_terrain": "meadow"}
            new = {"map": land, "start": start, "party": inputs.party(100, rations=10**6)}
            moves = {0: [], 1: [], 3: []}
            for _ in range(100 // days):
                each = {sight: inputs.Session(ours, sight=sight, **new) for sight in moves}
                for _ in range(days):
                    ways = inputs.RANDOM.choices(["n", "n", "ne", "nw"], k=4)
                    for sight, session in each.items():
                        moves[sight] += _day(ours, session, ways)[:-1]
            blind, *seeing = map(median, moves.values())
            rows.append([f"{side**2:,}", f"{blind:.2f}", *(f"{it / blind:.2f}x" for it in seeing)])
    table("A move with sight", ["Hexes", "Sight 0, ms", "Sight 1", "Sight 3"], rows)


def parties():
    """All set out from one town on one day, so that they keep meeting and sharing maps."""
    land = inputs.random_map(200, ["meadow", "farmland", "hills", "open_forest"])
    land["hexes"]["100.100"] = {"terrain": "farmland", "settlement": True}
    new = {"start": "100.100", "party": inputs.party(100, rations=10**6)}
    with hexmarch() as ours:
        lone = inputs.Session(ours, map=land, **new)
        made = ours.send(Request("/campaigns", {"map": land})).json()
        before = _stored(ours)
        many = [inputs.Session(ours, campaign=made, **new) for _ in range(200)]
        added = (_stored(ours) - before) / len(many)
        alone, together = [], []
        for session in many * 3:
            ways = inputs.RANDOM.choices(["n", "ne", "se", "s", "sw", "nw"], k=3)
            together += _day(ours, session, ways)
            alone += _day(ours, lone, ways)
            ours.send(lone.post("adjust", {"reason": "Home", "position": "100.100", "lost": False}))
    rows = [
        [name, f"{fmean(ms):.2f}", f"{fmean(ms) / fmean(alone):.2f}x"]
        for name, ms in (("A lone session", alone), ("One of 200 parties", together))
    ]
    table(
        f"On 40,000 hexes, with {added:,.0f} bytes a party",
        ["Command in", "Mean ms", "Ratio"],
        rows,
    )


def _stored(service):
    with closing(sqlite3.connect(service.folder / "hexmarch.db")) as database:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return database.execute(size).fetchone()[0]
