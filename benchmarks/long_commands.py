"""The longest `rest` and `travel`, beside those of the checkout that `RELEASE` names."""

from statistics import median

from benchmarks import inputs
from benchmarks.rig import hexmarch, release, table

_TIMES = 9
_ORDERS = {
    "A year's `rest`": ("rest", {"days": 365}),
    "A year's `travel`": ("travel", {"goal": "50.2000", "max_days": 365, "guided_by": "guide"}),
    "`travel` over 40,000 mixed hexes": ("travel", {"goal": "190.190", "max_days": 365}),
}


def _milliseconds(service, session, command, body):
    # The first release played through every encounter in a rest, and took no `stop_for` there.
    request = session.post(command, body | {"stop_for": []})
    if not (reply := service.attempt(request)).is_success:
        reply = service.send(session.post(command, body))
    service.send(session.post("undo"))
    return reply.elapsed.total_seconds() * 1000


def long_commands():
    mixed = inputs.random_map(200, ["meadow", "hills", "bog"]) | {"default_terrain": "meadow"}
    rows = []
    with hexmarch() as ours, release() as theirs:
        services = [it for it in (ours, theirs) if it]
        for name, order in _ORDERS.items():
            setup = {"seed": str(inputs.SEED)} | ({"map": mixed} if "mixed" in name else {})
            sessions = {it: inputs.Session(it, **setup) for it in services}
            rounds = [
                [_milliseconds(*it, *order) for it in sessions.items()] for _ in range(_TIMES)
            ]
            rows.append([name, *(f"{median(times):,.0f}" for times in zip(*rounds, strict=True))])
    table("The longest commands", ["Command", "ms", "The release's ms"][: 1 + len(services)], rows)
