"""Whatever a patch says, it is refused at a field or it can be played."""

from random import Random

import pytest

from hexmarch.errors import Invalid
from hexmarch.rules.rulebook import HouseRules, Rulebook, merge_patch
from tests.support.parties import Expedition
from tests.support.rules import DH, DW, house, land, northward

RULEBOOK = Rulebook()
ODD = {
    bool: [True, False],
    int: [0, 1, 3, 100],
    str: ["1d1", "1d4-1", "20d6", "2d4-1d4+2", "start", "half", "end", "average", "water", "led"],
    list: [[], [0], ["night"]],
    type(None): [0, 1, 100, True, "1d1", {"x": 1, "sides": 1}],
}
LEFT_ALONE = ("id", "terrains", "weather")
MAP = land("hills", {"0503": "forest", "0404": "swamp", "0605": "water"}, [northward("track")])
QUESTIONS = [
    ("/travel-points", {"mounted": True, "forced_march": True, "impeded": True}),
    ("/hex-cost", {"terrain": "forest", "route": "track", "miles": 7, "mounted": True}),
    ("/lost-check", {"terrain": "mountains", "modifier": 100, "seed": "a"}),
    ("/lost-check/odds", {"course": ["forest", "hills"], "pathfinder": True}),
    ("/encounter", {"terrain": "forest", "force": True, "seed": "a"}),
    ("/encounter/odds", {"terrain": "marsh", "poor_visibility": True}),
    ("/exhaustion", {"days": ["forced_march"] * 8}),
    ("/push-mount", {"mount": "light_horse", "pace": "breakneck", "day": 4, "seed": "a"}),
    ("/sleep-check", {"season": "summer", "seed": "a"}),
    ("/sleep-check/odds", {"season": "spring"}),
    ("/weather", {"season": "winter", "seed": "a"}),
]
COMMANDS = [
    ("start-day", {"pace": "hurried"}),
    ("move", {"direction": "nw", "reckless": True}),
    ("move", {"direction": "n", "modifier": 100}),
    ("forced-march", {}),
    ("search", {}),
    ("forage", {"activity": "hunt", "entered_rolls": {"forage": [6]}}),
    ("rest", {"forage": "forage"}),
    ("travel", {"goal": "0501", "stop_for": [], "max_days": 4}),
    ("undo", {}),
]


def fields(data, path=()):
    for name, value in data.items():
        yield (*path, name), value
        if isinstance(value, dict):
            yield from fields(value, (*path, name))


def odd_patch(ruleset, random):
    """As many odd values at once as the rules will accept."""
    patch, places = {}, list(fields(RULEBOOK.rulesets[ruleset].model_dump()))
    kept = [
        (path, value) for path, value in places if path[0] not in LEFT_ALONE and type(value) in ODD
    ]
    for path, value in random.sample(kept, 60):
        change = random.choice(ODD[type(value)])
        for name in reversed(path):
            change = {name: change}
        tried = merge_patch(patch, change)
        try:
            RULEBOOK.resolve(HouseRules(extends=ruleset, patch=tried))
        except Invalid:
            continue
        patch = tried
    return patch


@pytest.mark.parametrize("ruleset", [DW, DH])
@pytest.mark.parametrize("seed", range(5))
def test_odd_rules_that_validate_break_no_call(api, ruleset, seed):
    rules = house(ruleset, **odd_patch(ruleset, Random(seed)))
    assert rules["patch"]
    for path, body in QUESTIONS:
        assert api.post(path, json=body | {"ruleset": rules}).status_code in (200, 422), path
    sheet = {"members": [{"speed": 30}] * 2, "mount": "light_horse", "rations": 5}
    sheet["camp"] = {"firewood": ["traveller"], "cook": "traveller", "watches": ["traveller_2"]}
    party = Expedition(api, ruleset=rules, party=sheet, map=MAP, seed=str(seed))
    for command, order in COMMANDS:
        assert party.send(command, False, **order).status_code in (200, 409, 422), command
        assert len(party.get("/options")["moves"]) == 6


@pytest.mark.parametrize("section", RULEBOOK.rulesets[DH].model_dump())
def test_rules_with_any_entry_deleted_are_refused_at_a_field_or_work(api, section):
    whole = {section: RULEBOOK.rulesets[DH].model_dump()[section]}
    for path in (path for path, _ in fields(whole) if len(path) <= 2):
        patch = None
        for name in reversed(path):
            patch = {name: patch}
        body = {"ruleset": house(DH, **patch), "terrain": "light", "force": True, "seed": "a"}
        reply = api.post("/encounter", json=body)
        assert reply.status_code in (200, 422), path
        if reply.status_code == 422:
            assert reply.json()["errors"][0]["pointer"].startswith("/ruleset/patch/"), path
