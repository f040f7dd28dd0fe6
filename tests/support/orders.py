"""Random commands for property tests. An order is a method, a path and a body."""

import re
from random import Random

from hypothesis import Phase
from hypothesis import strategies as st

from hexmarch.atlas.grid import DIRECTIONS, hex_id, neighbours
from tests.support.games import EVENTFUL, at_some_pace

# To shrink a whole expedition played over HTTP takes many minutes.
NO_SHRINKING = [Phase.explicit, Phase.generate]
LAYOUTS = st.sampled_from(sorted(DIRECTIONS))
RULESETS = st.sampled_from(["dolmenwood", "dungeon_hours"])
TABLES = st.sampled_from([EVENTFUL, []])
FACES = st.integers(0, 5)
WEATHER = st.sampled_from([{}, {"impeded": True}, {"poor_visibility": True}])
_CLOCK = re.compile(r'"at":"[^"]*"')


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def one(*choices):
    return st.sampled_from(choices)


def hexes(least, most):
    return st.builds(hex_id, st.integers(least, most), st.integers(least, most))


def order(path, body=None, method="POST", **fields):
    body = st.fixed_dictionaries(fields) if body is None else body
    return st.tuples(st.just(method), st.just(path), body)


def both(*bodies):
    return st.tuples(*bodies).map(lambda parts: {k: v for part in parts for k, v in part.items()})


def path_from(layout, start, faces):
    path = [start]
    for face in faces:
        path.append(neighbours(layout, path[-1])[face])
    return path[1:]


def courses(layout, position, anywhere):
    """Mostly ones that can be taken."""
    return st.one_of(
        FACES.map(lambda face: {"direction": DIRECTIONS[layout][face]}),
        FACES.map(lambda face: {"to": neighbours(layout, position)[face]}),
        st.lists(FACES, min_size=2, max_size=5).map(
            lambda faces: {"path": path_from(layout, position, faces)}
        ),
        st.tuples(FACES, st.integers(2, 4)).map(
            lambda line: {"path": path_from(layout, position, [line[0]] * line[1])}
        ),
        anywhere.map(lambda id: {"to": id}),
    )


def journeys(goals):
    how = some(
        forced_march=st.booleans(),
        rest=st.booleans(),
        safest=st.booleans(),
        weather=WEATHER,
        stop_for=st.lists(one("encounter", "discovery", "low_rations", "timer"), unique=True),
    )
    goal = st.one_of(goals, goals.map(str), st.none())
    return order("travel", both(st.fixed_dictionaries({"goal": goal, "max_days": one(1, 4)}), how))


CAMPS = one(
    None,
    {},
    {"fuel": True, "cook": "ada", "entertainer": "ada"},
    {"firewood": ["ada"], "firewood_modifier": 4, "watches": ["ada"]},
)
DATES = one(None, {"year": 1089, "month": 3, "day": 29}, {"year": 1089, "month": 12, "day": 30})
PARTY_CHANGES = one(
    {"join": [{"name": "Bo", "load": 700, "tent": True, "exhaustion": 1, "days_unfed": 2}]},
    {"camp": {"fuel": True, "cook": "ada"}},
    {"camp": None},
    {"take_up": ["vehicle"]},
    {"take_up": ["mounts"]},
    {"give_up": [1]},
    {"join": [{"name": "Bo", "speed": 20}]},
    {"leave": ["Bo"]},
    {"mount": "light_horse"},
    {"mounted": False},
    {"vehicle": "cart"},
    {"vehicle": None},
    {"pack_animals": 1},
    {"rations": 5},
    {"add_rations": -2},
    {"change": [{"id": "ada", "speed": 20}]},
    {"add_supplies": {"water": 3, "torches": 1}},
    {"supplies": {"water": None}},
    {"supply_use": {"torches": {"party": 1}}, "navigator": "ada"},
    {"join": [{"name": "Bo", "carried": True, "needs_no_food": True}]},
    {"mapping_supplies": False},
    {"mapping_supplies": True},
)
DAILY_ORDERS = [
    order(
        "start-day",
        some(forced_march=st.booleans(), weather=WEATHER, pace=one("hurried", "breakneck")),
    ),
    order("search"),
    order("look"),
    order("encounter", some(force=st.booleans())),
    order("forced-march"),
    order("spend", travel_points=one(1, 3)),
    order("end-day", some(rest=st.booleans(), stop_for=one([], ["encounter"]), camp=CAMPS)),
    order("forage", some(activity=one("forage", "fish", "hunt"), all_day=st.booleans())),
    order("rest", some(days=one(1, 2), forage=one("forage", "hunt"))),
    order("party", PARTY_CHANGES, "PATCH"),
    order("timers", name=one("Curse", "Ward"), days=one(0, 1, 3), public=st.booleans()),
    order("timers", name=one("Light"), hours=one(1, 6), repeat=st.booleans(), public=st.booleans()),
    order("schedule", days=one(1, 3)),
    order("roll", table=one("Luck")),
]


def in_game(ruleset, order, seed):
    """The order as `ruleset` can play it, at a pace that `seed` chooses."""
    method, path, body = order
    if method == "PUT":
        return order
    return method, path, at_some_pace(Random(seed), ruleset, path, body)


def send(party, order, **more):
    method, path, body = order
    return party.api.request(method, f"{party.url}/{path}", json=body | more, headers=party.referee)


def anonymous(party, text):
    """Without the ids of the session and its campaign, and the clock."""
    return _CLOCK.sub('"at":""', text.replace(party.id, "ID").replace(party.campaign_id, "ID"))
