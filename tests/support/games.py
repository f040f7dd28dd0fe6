"""Playing one test under any ruleset. A newly shipped one is picked up with no edit here."""

import pytest

from hexmarch.dice.checks import Chance
from hexmarch.dice.notation import parse
from hexmarch.rules.rulebook import Rulebook
from hexmarch.travel.offers import offers_of
from tests.support.rules import DH, DW

BX, FIFTH, HEXPLORATION, WATCHES, BASE = "bx", "fifth_edition", "hexploration", "watches", "base"
RULEBOOK = Rulebook()
SHIPPED = list(RULEBOOK.rulesets)
CAN_GET_LOST = [id for id in SHIPPED if RULEBOOK.rulesets[id].lost]
every_ruleset = pytest.mark.parametrize("ruleset", SHIPPED)

_PACED = "move", "search", "look", "forage", "spend", "forced-march", "travel"
_SETBACKS = [
    {"rations": "-1d2", "supplies": {"water": -1}},
    {"travel_points": -1},
    {"exhaustion": 1},
    {"find_feature": True, "supplies": {"water": "1d4"}},
]
EVENTFUL = [
    {
        "name": "Luck",
        "rows": [{"text": "Wolves", "effects": it} for it in _SETBACKS]
        + [{"text": "Weevils", "kind": "nothing", "effects": {"rations": -1}}],
    },
    {
        "name": "Heat",
        "use": "weather",
        "rows": [{"text": "Fair"}] * 4 + [{"text": "Hot", "effects": it} for it in _SETBACKS[:2]],
    },
]
"""Tables whose rows have every kind of effect."""

HIDDEN_CAVE = {"features": [{"name": "a cave", "hidden": True}]}


def in_turn(among=SHIPPED):
    """`among`, with the two first games twice, since they have the most rules."""
    return [*among, DW, DH]


def ruleset_for(seed, among=SHIPPED):
    """Each in turn. The turn slips by one each round, so it keeps step with no `seed % n`."""
    turns = in_turn(among)
    return turns[(seed + seed // len(turns)) % len(turns)]


def paces_of(ruleset):
    """What `pace` may be on any order, including None."""
    return [None, *RULEBOOK.resolve(ruleset).paces]


def fitted(ruleset, body):
    """A party, session or order for Dolmenwood, as the nearest that `ruleset` can play."""
    rules = RULEBOOK.resolve(ruleset)
    lacks = {*offers_of(rules).lacks}

    def kind_of(name, value):
        if name == "bonuses":
            return value
        if name == "travel_points":
            return value * max(rules.unit.points // 2, 1)
        if name == "mount" and value not in rules.mounts:
            return next(iter(rules.mounts))
        if name == "vehicle" and value == "canoe" and value not in rules.vehicles:
            return next(id for id, it in rules.vehicles.items() if it.boat)
        if name == "pace" and value in ("hurried", "breakneck") and rules.paces:
            return list(rules.paces_by_cost)[0 if value == "breakneck" else -1]
        return fit(value)

    def fit(part):
        if isinstance(part, list):
            return list(map(fit, part))
        if not isinstance(part, dict):
            return part
        part = {"speed": 20} | part if "load" in part and "load" in lacks else part
        return {name: kind_of(name, it) for name, it in part.items() if name not in lacks}

    return fit(body)


def at_some_pace(random, ruleset, command, body):
    """The body of an order, fitted, and now and then with one of the ruleset's paces."""
    paces = paces_of(ruleset)
    if paces[1:] and command in _PACED and random.random() < 0.5:
        body = body | {"pace": random.choice(paces)}
    return fitted(ruleset, body)


def equipped(ruleset, party):
    """`party`, fitted, with a little water and with a bonus in every skill."""
    skills = RULEBOOK.resolve(ruleset).skills
    members = [
        it | {"bonuses": dict.fromkeys(skills, 2 - place)}
        for place, it in enumerate(party["members"])
    ]
    return fitted(ruleset, party | {"members": members, "supplies": {"water": 4 * len(members)}})


def face_that_misses(check):
    """A face on which `check` does not come up, if it can be missed at all."""
    if isinstance(check, Chance):
        return check.sides
    return 1 if check.under is None else parse(check.dice).dice[0]


def quiet_dice(rules):
    """Dice on which nothing happens."""
    ground, hazards = rules.grounds[rules.start_terrain], rules.meeting.hazards
    is_high = ground.encounter and not isinstance(ground.encounter, Chance)
    dice = {
        "weather": [3, 4] * 10,
        "lost": [face_that_misses(ground.lost) if ground.lost else 6] * 10,
        "encounter": [face_that_misses(ground.encounter) if is_high else 6] * 60,
    }
    if hazards:
        dice["hazard"] = [
            next(n for n, it in hazards.by_total.items() if it.kind == "nothing")
        ] * 60
    return dice
