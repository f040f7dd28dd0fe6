"""Forecasts on varied maps and parties, beside those of the checkout that `RELEASE` names."""

from benchmarks import inputs
from benchmarks.rig import ROUNDS, Request, hexmarch, release, table
from hexmarch import limits

ROUGH = ["hills", "bog", "tangled_forest", "swamp", "mountains"]
_NAMES = [member["name"] for member in inputs.party()["members"]]
CAMP = {"firewood": _NAMES[:2], "cook": _NAMES[2], "entertainer": _NAMES[3], "watches": _NAMES[:4]}


def _journeys():
    def journey(map, start, goal, party=None, **more):
        return {"map": map, "start": start, "goal": goal, "party": party or inputs.party()} | more

    example, mixed, slow = inputs.EXAMPLE_MAP, inputs.random_map(60), inputs.party(30)
    hungry, riders = inputs.party(30, rations=30), inputs.party(mounted=True)
    campers = inputs.party(camp=CAMP)
    campers["members"] = [member | {"bedroll": True} for member in campers["members"]]
    return {
        "The example map": journey(example, "0505", "1108", slow),
        "The example map, riding": journey(example, "0505", "0902", riders),
        "The example map, hungry in winter": journey(
            example, "0101", "1108", hungry, season="winter"
        ),
        "Open meadow": journey({"default_terrain": "meadow"}, "5060", "5028"),
        "Mixed country, near": journey(mixed, "2020", "2626"),
        "Mixed country": journey(mixed, "1010", "3025"),
        "Mixed country, far": journey(mixed, "0505", "5550", slow),
        "Mixed country, forced marches": journey(mixed, "4040", "2025", forced_march=True),
        "Mixed country, `dungeon_hours`": journey(mixed, "1010", "3025", ruleset="dungeon_hours"),
        "Mixed country, camp orders": journey(mixed, "1010", "3025", campers, season="autumn"),
        "Rough country": journey(inputs.random_map(40, ROUGH), "1010", "2220", slow),
    }


def _without_camp(ask):
    """0.1 has no camp orders, so it is given less to do."""
    members = [{"name": it["name"], "speed": it["speed"]} for it in ask["party"]["members"]]
    party = {name: value for name, value in ask["party"].items() if name != "camp"}
    return ask | {"party": party | {"members": members}}


def _milliseconds(services, ask):
    """For each service the best of its rounds, scaled to `trials` if a limit cut it short."""

    def once(service, ask):
        reply = service.send(Request("/forecast", ask))
        return reply.elapsed.total_seconds() * 1000 * ask["trials"] / reply.json()["trials"]

    asks = list(zip(services, (ask, _without_camp(ask)), strict=False))
    rounds = [[once(*each) for each in asks] for _ in range(ROUNDS if ask["trials"] <= 1000 else 1)]
    return [min(times) for times in zip(*rounds, strict=True)]


def forecasts():
    with hexmarch(both_cores=True) as ours, release(both_cores=True) as theirs:
        services, rows = [ours, theirs] if theirs else [ours], []
        for name, ask in _journeys().items():
            _milliseconds(services, ask | {"trials": 1})
            days = ours.send(Request("/forecast", ask | {"trials": 200})).json()["days"]["mean"]
            most = min(limits.FORECAST_TRIALS, int(0.9 * limits.FORECAST_DAYS / days))
            row = [name, f"{days:.1f}"]
            for trials in 1000, most:
                taken, *other = _milliseconds(services, ask | {"trials": trials})
                row += [f"{trials:,}"] if trials == most else []
                row += [f"{taken:,.0f}", *(f"{it / taken:.1f}x" for it in other)]
            rows.append(row)
    ratio = ["As fast as the release"] if theirs else []
    header = ["Journey", "Days", "1,000 trials, ms", *ratio, "Most trials", "ms", *ratio]
    table("Forecasts, on two cores", header, rows)
