"""Each function of the library in each ruleset, on a small input and a large one."""

import subprocess
import sys
import time
from functools import partial
from timeit import Timer

import hexmarch
from benchmarks import inputs
from benchmarks.rig import table
from hexmarch.rules.rulebook import Rulebook


def _fields(large):
    rows = [{"text": f"[[1d6]] of kind {n}"} for n in range(10_000 if large else 6)]
    tables, terrain = [{"name": "Woods", "rows": rows}], inputs.RANDOM.choice(inputs.TERRAINS)
    journey = {"map": inputs.random_map(100 if large else 10), "party": inputs.party()}
    journey |= {"start": "0000", "goal": "9999" if large else "0909"}
    course = {"course": inputs.RANDOM.choices(inputs.TERRAINS, k=500)} if large else {}
    return {
        "travel_points": {"members": [{"speed": 30}] * (200 if large else 1)},
        "hex_cost": {"terrain": terrain},
        "lost_check": {"terrain": terrain} | course,
        "lost_check_odds": {"terrain": terrain} | course,
        "encounter": {"terrain": terrain} | ({"tables": tables, "force": True} if large else {}),
        "encounter_odds": {"terrain": terrain},
        "encounter_schedule": {"terrain": terrain, "days": 365 if large else 5},
        "exhaustion": {"days": ["travel"] * (3650 if large else 7)},
        "sleep_check": {"season": "summer"},
        "sleep_check_odds": {"season": "summer"},
        "push_mount": {"mount": "light_horse", "pace": "hurried"},
        "weather": {"tables": [tables[0] | {"use": "weather"}]} if large else {},
        "roll_table": {"tables": tables},
        "route": journey,
        "forecast": journey | {"trials": 10 if large else 100},
    }


def _milliseconds(name, ruleset, fields):
    """The best of three runs, or a dash if the ruleset has no such rule."""
    rules = {} if name == "roll_table" else {"ruleset": ruleset}
    timer = Timer(partial(getattr(hexmarch, name), **fields, **rules))
    try:
        timer.timeit(1)
    except hexmarch.Refusal:
        return "-"
    calls = max(int(0.02 / timer.timeit(1)), 1)
    return f"{min(timer.repeat(3, calls)) / calls * 1000:.3g}"


def main():
    ids = list(Rulebook().rulesets)
    for size, large in ("small", False), ("large", True):
        rows = [
            [f"`{name}`", *(_milliseconds(name, id, fields) for id in ids)]
            for name, fields in _fields(large).items()
        ]
        table(f"The library on {size} inputs, ms", ["Function", *ids], rows)
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import hexmarch; hexmarch.weather()"], check=True)
    print(f"\nA new process has its first answer in {time.perf_counter() - began:.2f} s.")


if __name__ == "__main__":
    main()
