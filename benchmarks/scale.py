"""Long campaigns, large maps and many trials."""

from statistics import median

from benchmarks import inputs
from benchmarks.rig import ROUNDS, Request, baseline, hexmarch, table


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


def forecast():
    with baseline() as plain, hexmarch() as ours:
        ask = {"map": {"default_terrain": "meadow"}, "party": inputs.party(), "start": "5060"}
        request = Request("/forecast", ask | {"goal": "5028", "trials": 1000})
        days = ours.send(request).json()["days"]["mean"]
        rounds = [
            (3000 / plain.load(inputs.BASELINE_QUESTION).rate * 1000, ours.milliseconds(request))
            for _ in range(ROUNDS)
        ]
    allowed, taken = map(median, zip(*rounds, strict=True))
    rows = [
        ["3,000 baseline calls", f"{allowed:,.0f}", "1.00x"],
        [f"1,000 journeys of {days:.1f} days", f"{taken:,.0f}", f"{taken / allowed:.2f}x"],
    ]
    table("Forecast", ["Work", "ms", "Ratio"], rows)
