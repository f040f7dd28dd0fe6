"""A field or a patch that can have no effect in a ruleset is refused, with the reason."""

import pytest

from hexmarch.errors import Invalid
from tests.support.core import Game, ask, fault
from tests.support.games import BASE, BX, FIFTH, HEXPLORATION, WATCHES, every_ruleset
from tests.support.parties import walkers
from tests.support.rules import DW, band, house, x_in

BOG = {"terrain": "bog"}


@pytest.mark.parametrize(
    ("ruleset", "question", "body", "field"),
    [
        (BASE, "travel-points", {"forced_march": True}, "forced_march"),
        (FIFTH, "travel-points", {"load": 400}, "load"),
        (BX, "travel-points", {"speed": 30, "pace": "fast"}, "pace"),
        (FIFTH, "travel-points", {"pace": "hurried"}, "pace"),
        (WATCHES, "hex-cost", BOG | {"pace": "slow"}, "pace"),
        (DW, "lost-check", BOG | {"bonus": 2}, "bonus"),
        (BX, "lost-check", BOG | {"guided_by": "own_map"}, "guided_by"),
        (BX, "lost-check/odds", BOG | {"darkness": True}, "darkness"),
        (FIFTH, "lost-check", BOG | {"pathfinder": True}, "pathfinder"),
        (FIFTH, "lost-check", BOG | {"vantage": True}, "vantage"),
        (HEXPLORATION, "lost-check", BOG | {"modifier": 1}, "modifier"),
        (FIFTH, "encounter", BOG | {"surprise": {"party": True}}, "surprise"),
        (BX, "encounter", BOG | {"population": "dense"}, "population"),
        (BX, "encounter", BOG | {"party_size": 200}, "party_size"),
        (BX, "encounter", BOG | {"poor_visibility": True}, "poor_visibility"),
        (FIFTH, "encounter/odds", BOG | {"poor_visibility": True}, "poor_visibility"),
        (BX, "encounter", BOG | {"times": ["night"]}, "times/0"),
        (BX, "exhaustion", {"days": ["travel"], "bonus": 1}, "bonus"),
        (BASE, "exhaustion", {"days": ["forced_march"]}, "days/0"),
        (BASE, "weather", {}, "ruleset"),
        (BASE, "encounter/schedule", BOG | {"days": 2}, "ruleset"),
    ],
)
def test_a_question_is_refused_for_a_field_that_the_rules_have_no_use_for(
    ruleset, question, body, field
):
    assert fault(question, ruleset=ruleset, **body)["pointer"] == f"/{field}"


@pytest.mark.parametrize(
    ("ruleset", "party", "field"),
    [
        (DW, band({"bonuses": {"survival": 1}}), "members/0/bonuses"),
        (FIFTH, band({"bonuses": {"stealth": 1}}), "members/0/bonuses/stealth"),
        (FIFTH, band({"survival": 4}), "members/0/survival"),
        (FIFTH, band({"charisma": 16}), "members/0/charisma"),
        (BX, band({"bedroll": True}), "members/0/bedroll"),
        (BX, walkers(navigator="Ada"), "navigator"),
        (BX, walkers(camp={"fuel": True}), "camp"),
        (HEXPLORATION, walkers(guide=True), "guide"),
    ],
)
def test_so_is_a_party_as_it_sets_out_or_changes(ruleset, party, field):
    with pytest.raises(Invalid) as refused:
        Game(ruleset=ruleset, party=party)
    assert refused.value.faults[0][0] == f"/party/{field}"
    assert Game(ruleset=ruleset).refusal("party", **party).faults[0][0] == f"/{field}"


@pytest.mark.parametrize(
    ("ruleset", "command", "body", "field"),
    [
        (BASE, "forced-march", {}, "forced_march"),
        (BASE, "travel", {"goal": "0501", "forced_march": True}, "forced_march"),
        (BASE, "encounter", {}, "force"),
        (DW, "move", {"direction": "n", "pace": "slow"}, "pace"),
        (BX, "move", {"direction": "n", "reckless": True}, "reckless"),
        (BX, "end-day", {"camp": {}}, "camp"),
        (BX, "forage", {"activity": "fish"}, "activity"),
        (FIFTH, "rest", {"forage": "hunt"}, "forage"),
        (FIFTH, "search", {"surprise": {"foes": True}}, "surprise"),
        (HEXPLORATION, "forage", {}, "activity"),
        (HEXPLORATION, "move", {"direction": "n", "guided_by": "guide"}, "guided_by"),
        (WATCHES, "adjust", {"reason": "Now", "date": {"year": 1, "month": 1, "day": 1}}, "date"),
    ],
)
def test_so_is_an_order(ruleset, command, body, field):
    assert Game(ruleset=ruleset).refusal(command, **body).faults[0][0] == f"/{field}"


@every_ruleset
def test_members_as_a_view_gives_them_can_be_sent_back(ruleset):
    game = Game(ruleset=ruleset)
    party = game.view["party"]
    game.do("party", members=party["members"], navigator=None, camp=None, guide=False)
    assert game.view["party"] == party


def patch_at(path, value):
    name, _, rest = path.partition("/")
    return {name: patch_at(rest, value) if rest else value}


@pytest.mark.parametrize(
    ("ruleset", "path", "value"),
    [
        (BX, "points/speed_per_point", 4),
        (BX, "points/a_day", 30),
        (BX, "points/watch", 8),
        (BX, "classes/light/cost", 5),
        (BX, "routes/road/percent", 50),
        (BX, "routes/track/faster", 1),
        (BX, "lost/hours", [4]),
        (BX, "encounters/large_party", 20),
        (BX, "encounters/two_on_highest", True),
        (BX, "exhaustion/march_save_rise", 2),
        (BX, "characters/check_target", 5),
        (BX, "characters/abilities/survival", "wisdom"),
        (BX, "search/skill", "perception"),
        (FIFTH, "encounters/distance/dice", "3d6"),
        (FIFTH, "encounters/stated_surprise_value", 2),
        (FIFTH, "foraging/default_target", 5),
        (FIFTH, "foraging/hunt_takes_the_day", True),
        (HEXPLORATION, "kinds/forest/lost/under", 12),
        (HEXPLORATION, "kinds/forest/distance", "2d8"),
        (HEXPLORATION, "foraging/cost", 2),
        (WATCHES, "mounts/mule/speed", 20),
        (WATCHES, "encounters/on_routes/road", 1),
        (WATCHES, "classes/light/encounter/at_least", 18),
        (BASE, "points/forced_day_hours", 14),
        (BASE, "default_pace", "slow"),
    ],
)
def test_a_patch_that_would_never_be_read_is_refused_with_the_reason(ruleset, path, value):
    refused = fault("travel-points", ruleset=house(ruleset, **patch_at(path, value)), speed=30)
    assert refused["pointer"] == f"/ruleset/patch/{path}"
    assert refused["detail"].startswith("This can have no effect, since ")


@pytest.mark.parametrize(
    ("patch", "path"),
    [
        (
            {"paces": {"slow": {"cost": 9, "advantage": ["lore"]}}, "default_pace": "slow"},
            "paces/slow/advantage",
        ),
        ({"lost": {"check": x_in(1, 6), "at": "hour", "hours": [8]}}, "lost/hours"),
        (
            {"foraging": {"fish": "1d6", "default_target": 6, "supplies": {"water": "1d6"}}},
            "foraging/supplies/water",
        ),
        ({"lost": {"skill": "lore"}}, "lost/check"),
        ({"lost": {"check": x_in(1, 6), "at": "watch"}}, "points/watch"),
        ({"encounters": {"times": {"day": {"at": "half"}}}}, "encounters/check"),
        ({"exhaustion": {"forced_march": "saves"}}, "exhaustion/march_save"),
    ],
)
def test_a_rule_that_is_turned_on_without_what_it_needs_is_refused(patch, path):
    assert (
        fault("travel-points", ruleset=house(BASE, **patch))["pointer"] == f"/ruleset/patch/{path}"
    )


def test_a_field_at_its_default_is_let_through():
    assert (
        ask("travel-points", ruleset=BASE, forced_march=False, pace="normal")["travel_points"] == 24
    )
