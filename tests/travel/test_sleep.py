"""A night's sleep, and its exact odds."""

import pytest

from tests.support.core import ask, fault
from tests.support.rules import DH, both, house

# For summer, then spring or autumn, then winter: with a fire, and without.
TABLE = {
    (False, False): "moderate moderate difficult difficult impossible impossible",
    (True, False): "easy easy easy moderate difficult impossible",
    (False, True): "easy easy easy moderate difficult impossible",
    (True, True): "easy easy easy moderate moderate difficult",
}
ODDS = {"easy": "1/1", "moderate": "1/2", "difficult": "1/6", "impossible": "0/1"}


@both
@pytest.mark.parametrize(("bedroll", "tent"), TABLE)
@pytest.mark.parametrize("between", ["spring", "autumn"])
def test_sleep_is_as_hard_as_season_bedding_and_fire_make_it(ruleset, bedroll, tent, between):
    nights = [(season, fire) for season in ("summer", between, "winter") for fire in (True, False)]
    for (season, fire), difficulty in zip(nights, TABLE[bedroll, tent].split(), strict=True):
        night = {"season": season, "fire": fire, "bedroll": bedroll, "tent": tent}
        odds = ask("sleep-check/odds", ruleset=ruleset, **night)
        assert (odds["difficulty"], odds["good_night"]["exact"]) == (difficulty, ODDS[difficulty])


def test_a_difficult_night_is_a_check_at_minus_2_and_a_good_one_heals_1():
    night = {"season": "winter", "fire": True, "bedroll": True, "constitution": 13, "modifier": 1}
    bad, good = (ask("sleep-check", {"sleep": [face]}, **night) for face in (3, 4))
    assert (bad["good_night"], bad["healed"], good["good_night"], good["healed"]) == (
        False,
        0,
        True,
        1,
    )
    assert ask("sleep-check/odds", **night)["good_night"] == {"exact": "1/2", "probability": 0.5}


@pytest.mark.parametrize(
    ("season", "tent", "good"), [("summer", True, True), ("winter", False, False)]
)
def test_easy_and_impossible_nights_have_no_check(season, tent, good):
    reply = ask("sleep-check", season=season, tent=tent, roll_mode="ask")
    assert (reply["good_night"], reply["rolls"]) == (good, [])


@pytest.mark.parametrize(("ruleset", "odds"), [("dolmenwood", "1/2"), (DH, "1/3")])
def test_exhaustion_counts_against_sleep_only_in_dungeon_hours(ruleset, odds):
    reply = ask("sleep-check/odds", ruleset=ruleset, season="summer", exhaustion=1)
    assert reply["good_night"]["exact"] == odds


def test_rules_with_no_camp_or_no_such_season_say_so():
    assert "no camp procedure" in fault("sleep-check", ruleset=house(camp=None))["detail"]
    assert fault("sleep-check", season="wintr") == {
        "pointer": "/season",
        "detail": "Unknown season 'wintr'. Did you mean winter?",
    }
