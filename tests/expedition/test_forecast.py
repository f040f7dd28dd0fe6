"""Forecasts, against journeys whose odds can be worked out on paper, and against real sessions."""

from math import sqrt
from statistics import fmean, variance

import pytest

from hexmarch import limits
from hexmarch.dice.rolls import SeededDice
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.planning.forecast import ForecastRequest
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.rules.rulebook import Rulebook
from tests.support.campaigns import Campaign
from tests.support.core import forecast
from tests.support.journeys import GOAL, JOURNEYS, really_travel
from tests.support.parties import Expedition, walkers

RULEBOOK = Rulebook(None)
TRIALS = 1000
THREE_DAYS = "5038"


def foresee(goal=THREE_DAYS, seed="paper", setup=None, **how):
    usual = {"party": walkers(), "map": {"default_terrain": "meadow"}}
    start = set_up(RULEBOOK, Setup(**usual | (setup or {})))
    ask = ForecastRequest(**{"goal": goal, "trials": TRIALS, "weather": {}} | how)
    return forecast(start.world, start.state, ask, seed)


def about(mean, variance):
    return pytest.approx(mean, abs=3.5 * sqrt(variance / TRIALS))


def always(kind):
    """House rules under which every failed lost check has this consequence."""
    rows = RULEBOOK.resolve("dolmenwood").lost.consequences.rows
    same = {row: {"kind": kind, "side": None, "degrees": None} for row in rows}
    return {
        "ruleset": {"extends": "dolmenwood", "patch": {"lost": {"consequences": {"rows": same}}}}
    }


@pytest.mark.parametrize(
    ("ruleset", "checks", "chance"), [("dolmenwood", 3 + 2, 1 / 6), ("dungeon_hours", 3 + 4, 0.1)]
)
def test_a_guided_party_is_on_time_and_its_encounters_are_binomial(ruleset, checks, chance):
    outlook = foresee(setup={"ruleset": ruleset}, guided_by="guide")
    assert (outlook.days.mean, outlook.days.standard_error, outlook.lost_probability) == (3, 0, 0)
    variance = checks * chance * (1 - chance)
    assert outlook.encounters.mean == about(checks * chance, variance)
    assert outlook.encounters.standard_error == pytest.approx(sqrt(variance / TRIALS), rel=0.15)


@pytest.mark.parametrize(
    ("ruleset", "terrain", "daily"),
    [("dolmenwood", "meadow", 1 / 6), ("dungeon_hours", "desert", 0.4)],
)
def test_the_chance_of_getting_lost_is_that_of_failing_any_days_check(ruleset, terrain, daily):
    outlook = foresee(setup={"ruleset": ruleset, "map": {"default_terrain": terrain}})
    lost = 1 - (1 - daily) ** 3
    assert outlook.lost_probability == about(lost, lost * (1 - lost))
    assert outlook.lost_standard_error == pytest.approx(sqrt(lost * (1 - lost) / TRIALS), rel=0.1)
    assert outlook.days.mean > outlook.planned_days == 3
    assert outlook.unfinished_probability == 0


def test_a_party_that_wrongly_believes_it_has_arrived_checks_again_each_day():
    """A day's journey with an even chance of circling takes a geometric number of days."""
    outlook = foresee("5046", setup=always("circles"), modifier=2)
    assert outlook.days.mean == about(2, 2)
    assert outlook.days.p90 == 4
    for share in outlook.distribution[:3]:
        chance = 0.5**share.days
        assert share.probability == about(chance, chance * (1 - chance))
    assert sum(share.probability for share in outlook.distribution) == pytest.approx(1)


def test_a_slowed_day_covers_half_the_ground():
    outlook = foresee("5046", setup=always("slowed"), modifier=2)
    assert [share.days for share in outlook.distribution] == [1, 2]
    assert outlook.days.mean == about(1.5, 0.25)


def test_forced_marching_is_compared_with_normal_travel():
    party = {"party": walkers(followers=3)}
    normal = foresee("5032", setup=party, guided_by="guide", compare=True, trials=5)
    forced = normal.comparison
    assert (normal.forced_march, normal.days.p90, normal.exhaustion.mean) == (False, 5, 0)
    assert (forced.forced_march, forced.days.p90, forced.exhaustion.mean) == (True, 3, 2)
    assert (normal.rations.p90, forced.rations.p90) == (20, 12)


def test_a_seed_repeats_a_forecast():
    first, again, other = (foresee(seed=seed, trials=50, weather=None) for seed in "aab")
    assert first == again
    assert first.encounters != other.encounters


def test_a_party_at_its_goal_needs_no_days():
    assert foresee("5050", trials=3).days.mean == 0


def test_a_party_that_can_never_find_its_way_is_given_up():
    outlook = foresee("5046", setup=always("circles"), modifier=5, trials=3)
    assert (outlook.unfinished_probability, outlook.lost_probability) == (1, 1)
    assert outlook.summary == "The party may never get there: 100% of trials were given up."


def test_too_many_trials_of_a_long_journey_are_refused_with_the_number_allowed():
    with pytest.raises(Invalid, match="at most 1,724 trials"):
        foresee("50.450", trials=2000)


def test_trials_stop_when_the_days_allowed_are_used_up(monkeypatch):
    monkeypatch.setattr(limits, "FORECAST_DAYS", 300)
    assert foresee("5046", setup=always("circles"), modifier=5, trials=100).trials == 4


def test_great_tables_count_against_the_work_allowed(monkeypatch):
    monkeypatch.setattr(limits, "FORECAST_DAYS", 400)
    skies = {"name": "Skies", "use": "weather", "rows": [{"text": "Grey"}] * 10_000}
    how = {"guided_by": "guide", "trials": 100, "weather": None}
    assert foresee(**how).trials == 100
    assert 0 < foresee(setup={"tables": [skies]}, **how).trials < 70

    storm = {"name": "Storm", "use": "weather", "rows": [{"text": "[[Skies]]" * 200}]}
    with pytest.raises(Refusal) as refused:
        foresee(setup={"tables": [storm, skies]}, **how)
    assert refused.value.code == "limit_reached"


def test_a_forecast_allows_for_hunger_and_says_how_often_the_food_runs_short():
    outlook = foresee("5030", setup={"party": walkers(rations=1)}, guided_by="guide")
    assert (outlook.days.mean, outlook.days_unfed.mean, outlook.hunger_probability) == (6, 4, 1)
    assert "the food runs short 100% of the time" in outlook.summary
    outlook = foresee(setup={"party": walkers(rations=3)})
    late = sum(share.probability for share in outlook.distribution if share.days > 3)
    assert 0 < outlook.hunger_probability == pytest.approx(late)


def test_a_forecast_sleeps_through_the_turn_of_the_season():
    """Summer's last night is a check at evens, and autumn's first needs a 6."""
    setup = {"party": walkers(camp={}), "date": {"year": 1089, "month": 9, "day": 28}}
    outlook = foresee(setup=setup, guided_by="guide")
    assert outlook.bad_nights.mean == about(1 / 2 + 5 / 6, 1 / 4 + 5 / 36)
    assert outlook.summary.endswith("The season turns to autumn on day 2.")


def test_a_forecast_rolls_the_weather_of_the_season_that_has_come():
    def days(month):
        date = {"year": 1089, "month": month, "day": 28 if month == 9 else 30}
        return foresee(setup={"date": date}, weather=None, guided_by="guide", trials=100).days.mean

    assert days(9) == 3 < days(12)


# A forecast leaves out a night that had begun.
journeys = pytest.mark.parametrize("journey", sorted(JOURNEYS.keys() - {"held up in camp"}))


@journeys
def test_a_forecast_has_the_means_of_real_sessions(journey):
    make, how = JOURNEYS[journey]
    game = make()
    sessions = [really_travel(game, SeededDice(f"real {n}"), how) for n in range(60)]
    ask = ForecastRequest(goal=GOAL, trials=400, **how)
    outlook = forecast(game.world, game.state, ask, "means")
    for name in "days", "encounters", "days_unfed", "bad_nights", "lost":
        real = [int(session[name]) for session in sessions]
        if name == "lost":
            mean, error = outlook.lost_probability, outlook.lost_standard_error
        else:
            mean, error = getattr(outlook, name).mean, getattr(outlook, name).standard_error
        spread = max(variance(real), error**2 * ask.trials)
        allowed = 3.5 * sqrt(spread / len(real) + error**2)
        assert mean == pytest.approx(fmean(real), abs=allowed), name


@pytest.mark.parametrize("days_allowed", [200_000, 150])
def test_a_seed_gives_the_same_forecast_however_many_workers_share_it(days_allowed, monkeypatch):
    monkeypatch.setattr(limits, "FORECAST_DAYS", days_allowed)
    game, ask = (
        JOURNEYS["hunger"][0](),
        ForecastRequest(goal=GOAL, trials=23, compare=True, modifier=2),
    )
    alone, *shared = (forecast(game.world, game.state, ask, "s", n) for n in (1, 2, 3, 30))
    assert shared == [alone] * 3
    assert (alone.trials < 23) == (days_allowed == 150)


def test_a_forecast_in_a_campaign_rolls_on_the_terrains_weather_table_as_a_lone_party_does(api):
    mud = {"name": "Mud", "use": "weather", "when": {"terrains": ["meadow"]}}
    tables = [mud | {"rows": [{"text": "Mud", "impeded": True}]}]

    def days(party):
        return party.do("forecast", False, goal="1008", guided_by="guide", trials=50)["days"]["p90"]

    assert days(Expedition(api, tables=tables, start="1020")) == 4
    assert days(Campaign(api, tables=tables).set_out(start="1020")) == 4
