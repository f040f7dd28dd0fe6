"""Awkward journeys, each a session and the orders for it, for holding forecasts to real play."""

from random import Random

from hexmarch.atlas.grid import hex_id
from hexmarch.expedition.commands.travel import Travel, handle_travel
from hexmarch.expedition.events.night import DayEnded, Slept
from hexmarch.expedition.events.secret import Encountered, LostChecked
from hexmarch.expedition.playing import play_turn
from tests.support.core import Game
from tests.support.parties import VEER_LEFT, walkers
from tests.support.rules import DH, band, house, land, northward

GOAL = "0500"
_ROUGH = ("meadow", "hills", "bog", "tangled_forest", "swamp", "mountains")
_SKIES = [{"text": "Snow", "impeded": True, "wet": True}, {"text": "Fog", "poor_visibility": True}]
TABLES = [
    {"name": "Skies", "use": "weather", "rows": [*_SKIES, {"text": "[[1d4]] hours of sun"}]},
    {"name": "Mire", "use": "weather", "when": {"terrains": ["bog"]}, "rows": _SKIES},
    {"name": "Met", "rows": [{"text": "[[2d6]] wolves"}, {"text": "Tracks", "kind": "nothing"}]},
    {"name": "Ford", "when": {"hexes": ["0503"]}, "rows": [{"text": "No", "kind": "nothing"}]},
    {"name": "Town", "when": {"settlement": True}, "rows": [{"text": "A pedlar"}]},
]
CAMPERS = band(
    {"bedroll": True, "wisdom": 16},
    {"constitution": 5},
    {"bedroll": True, "tent": True, "speed": 30},
    camp={"firewood": ["Ada", "Bo"], "cook": "Ada", "entertainer": "Cy", "watches": ["Ada", "Bo"]},
    rations=13,
)


def country(terrains=_ROUGH, hexes=None, routes=()):
    """The goal is a town, so a party that truly gets there knows it."""
    random = Random(5)
    ids = (hex_id(col, row) for col in range(2, 9) for row in range(8))
    town = {GOAL: {"terrain": "meadow", "settlement": True}}
    return land(
        terrains[0], {id: random.choice(terrains) for id in ids} | (hexes or {}) | town, routes
    )


def _game(**session):
    return Game(**{"map": country(), "party": walkers(30)} | session)


def _astray(**session):
    game = _game(**session)
    game.do("move", VEER_LEFT, direction="n")
    game.do("end-day")
    game.do("start-day")
    assert game.state.truth.lost
    return game


def _held_up_in_camp(**session):
    game = _game(party=CAMPERS, **session)
    game.do("end-day", {"encounter": [1]})
    assert game.state.known.in_camp
    return game


def _with_timers_and_a_schedule(**session):
    game = _game(**session)
    game.do("timers", name="Curse", days=2)
    game.do("timers", name="Torch", days=3, public=True)
    game.do("schedule", {"encounter": [6, 1, 6]}, days=3)
    return game


def _with_a_ferry(**session):
    game = _game(map=country(hexes={"0504": "water"}), **session)
    game.do("adjust", reason="A ferry", allow_hex="0504")
    return game


def _on_the_way_back(**session):
    game = _game(map=country(("meadow", "hills")), **session)
    game.do("move", direction="n")
    game.do("move", direction="s")
    return game


def _from_a_height(**session):
    game = _game(map=country(hexes=_INN | _CAIRNS), **session)
    game.do("timers", name="Light", hours=5, repeat=True)
    game.do("look")
    return game


def _of(**usual):
    return lambda **session: _game(**usual | session)


_LAKE = country(("water",) * 4 + ("meadow",), {"0505": "water"}, [northward("river", 2)])
_HOUSE_RULES = house(
    lost={"terrain": "average", "bearings_at_road": True},
    points={"bank_leftovers": True, "credit_survives_rest": False},
    foraging={"rations_in_settlements": False},
)
_INN = {
    "0503": {"terrain": "bog", "settlement": True},
    "0402": {"terrain": "bog", "landmark": True},
}
_CAIRNS = {id: {"terrain": "hills", "landmark": True} for id in ("0604", "0305", "0601")}

JOURNEYS = {
    "rough country": (_game, {}),
    "dungeon hours": (_of(ruleset=DH, map=country(("forest", "hills", "marsh"))), {}),
    "forced marches in winter": (_of(season="winter"), {"forced_march": True, "rest": False}),
    "hunger": (_of(party=band({}, {"speed": 30}, rations=3)), {}),
    "a camp as the seasons turn": (
        _of(party=CAMPERS, date={"year": 1089, "month": 12, "day": 29}),
        {},
    ),
    "a camp where exhaustion tells": (_of(party=CAMPERS, ruleset=DH), {"forced_march": True}),
    "mounts to lead": (
        _of(party=walkers(20, mounted=True, rations=2), map=country(("bog", "meadow"))),
        {},
    ),
    "a cart on a track": (
        _of(party=walkers(vehicle="cart"), map=country(routes=[northward("track", miles=[4] * 5)])),
        {"modifier": 2},
    ),
    "a boat": (_of(party=walkers(vehicle="raft"), map=_LAKE), {"modifier": 2}),
    "the referee's tables": (_of(tables=TABLES, map=country(hexes=_INN)), {}),
    "house rules": (
        _of(ruleset=_HOUSE_RULES, map=country(hexes=_INN, routes=[northward(hexes=1)])),
        {"pathfinder": True, "poor_visibility": True},
    ),
    "no mapping supplies": (_of(party=walkers(30, mapping_supplies=False)), {"safest": True}),
    "already astray": (_astray, {}),
    "held up in camp": (_held_up_in_camp, {}),
    "timers and a schedule": (_with_timers_and_a_schedule, {}),
    "landmarks in sight": (_of(sight=1, map=country(hexes=_INN | _CAIRNS)), {"modifier": 2}),
    "astray, with a far sight": (lambda: _astray(sight=2), {}),
    "after a climb for a view": (_from_a_height, {"modifier": 1}),
    "a ferry": (_with_a_ferry, {}),
    "by its own map": (_on_the_way_back, {"guided_by": "own_map", "modifier": 2}),
}
"""Each has a function that makes the session, and how the party is to travel to `GOAL`."""


def really_travel(game, dice, how):
    """What comes of sending `travel` until an arrival or a death. It changes nothing."""
    state, events, overwritten = game.state, [], []
    order = Travel(goal=GOAL, stop_for=[], **how)
    has_died = False
    while state.truth.position != GOAL and not has_died:
        turn = play_turn(game.world, state, dice, handle_travel, order)
        state, has_died = turn.state, "death" in turn.interruptions
        events += turn.referee_events
        overwritten.append(turn.overwritten)
    for entries in reversed(overwritten):
        game.world.restore(entries)
    game.world.commit()
    if state.truth.position != GOAL:
        return {"arrived": False}

    def each(kind):
        return [event for event in events if type(event) is kind]

    return {
        "arrived": True,
        "ran_short": any(night.short_of for night in each(DayEnded)),
        "days": state.known.day - game.state.known.day + 1,
        "encounters": len(each(Encountered)),
        "days_unfed": max((night.days_unfed for night in each(DayEnded)), default=0),
        "bad_nights": sum(not all(it.good_night for it in night.members) for night in each(Slept)),
        "lost": any(check.lost for check in each(LostChecked)),
    }
