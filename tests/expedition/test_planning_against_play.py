"""Forecasts and routes play the real rules: those of every ruleset, and any that are added."""

from random import Random

import pytest

from hexmarch.atlas.grid import neighbours
from hexmarch.dice.rolls import CalmDice, SeededDice
from hexmarch.expedition.commands.travel import Travel, handle_travel
from hexmarch.expedition.events.secret import Moved
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.planning import trials
from hexmarch.expedition.planning.forecast import ForecastRequest
from hexmarch.expedition.planning.itinerary import Plan, plan_route
from hexmarch.expedition.playing import play_turn
from hexmarch.expedition.procedures.march import movement
from tests.support.core import RULEBOOK, Game, forecast
from tests.support.games import EVENTFUL, equipped, every_ruleset, fitted, paces_of
from tests.support.journeys import CAMPERS, GOAL, JOURNEYS, TABLES, country, really_travel
from tests.support.parties import walkers
from tests.support.rules import band, northward


@pytest.fixture
def assert_trials_go_as_play(monkeypatch):
    """Given a session's own dice, a trial must come out just as the session does."""

    class SessionsDice(SeededDice):
        work_left = 10**6

    def compare(game, how, seeds):
        series = trials.Series(GOAL, Travel(**how), "dice", seeds, 365, days_allowed=10**5)
        played = trials.play_trials(game.world, game.state, series)
        real = [really_travel(game, SeededDice(f"dice {n}"), how) for n in range(seeds)]
        pairs = zip(played, real, strict=True)
        assert [{name: getattr(it, name) for name in figures} for it, figures in pairs] == real
        return real

    monkeypatch.setattr(trials, "_MeteredDice", lambda seed, *_: SessionsDice(seed))
    return compare


def assert_route_goes_as_play(game, how):
    """With nothing going wrong. It leaves the session's world as the journey does."""
    route = plan_route(game.world, game.state, Plan(goal=GOAL, **how))
    order = Travel(goal=GOAL, stop_for=[], weather={}, **how)
    turn = play_turn(game.world, game.state, CalmDice(), handle_travel, order)
    if any(it.code == "stranded" for it in route.warnings):
        assert (turn.arrived, turn.stopped_by) == (False, "death")
        return route
    entered = [it.hex for it in turn.referee_events if isinstance(it, Moved)]
    assert (route.path[1:], route.days) == (entered, turn.known.day - game.state.known.day + 1)
    return route


# A forecast leaves out a night that had begun.
@pytest.mark.parametrize("journey", sorted(JOURNEYS.keys() - {"held up in camp"}))
def test_a_trial_of_an_awkward_journey_goes_as_the_session_does(journey, assert_trials_go_as_play):
    make, how = JOURNEYS[journey]
    assert_trials_go_as_play(make(), how, 10)


@every_ruleset
def test_every_rulesets_forecasts_and_routes_go_as_its_play_does(ruleset, assert_trials_go_as_play):
    rules, real = RULEBOOK.resolve(ruleset), []
    walkable = [id for id, it in rules.grounds.items() if not (it.needs_boat or it.impassable)]
    parties = [walkers(30), band({}, {"speed": 30}, rations=4), *[CAMPERS] * bool(rules.camp)]
    parties += [equipped(ruleset, it) for it in parties]
    parties.append(band({}, {}, rations=1, supplies={"water": 1}))
    for random in map(Random, range(15)):
        routes = random.choice([[], [northward("track", 2)]])
        game = Game(
            ruleset=ruleset,
            map=country(random.sample(walkable, 4), routes=routes),
            party=random.choice(parties),
            season=random.choice(list(rules.seasons)),
            tables=random.choice([[], TABLES, EVENTFUL]),
            sight=random.choice([0, 0, 1, 2]),
        )
        how = {name: random.random() < 0.3 for name in ("forced_march", "safest", "darkness")}
        how = fitted(ruleset, how | {"pace": random.choice(paces_of(ruleset))})
        real += assert_trials_go_as_play(game, how, 4)
        assert_route_goes_as_play(game, how)
    met = {name for it in real for name, figure in it.items() if figure}
    assert ("lost" in met, "encounters" in met) == (bool(rules.lost), bool(rules.encounters))
    assert {"arrived", "days_unfed", "ran_short"} <= met


def test_plans_allow_for_the_bearings_that_sight_restores(assert_trials_go_as_play):
    def days(sight):
        game = JOURNEYS["landmarks in sight"][0](sight=sight)
        played = assert_trials_go_as_play(game, {"modifier": 2}, 30)
        assert_route_goes_as_play(game, {})
        return sum(it["days"] for it in played)

    assert days(sight=2) < days(sight=0)


def halt_after_every_second_hex(turn):
    if turn.truth.steps % 2:
        turn.today.remaining = 0


def halt_after_four_hours(turn):
    if turn.today.minutes >= 4 * 60:
        turn.today.remaining = 0


def map_the_neighbouring_hexes(turn):
    chart = turn.world.players.chart
    for id in neighbours(turn.atlas.layout, turn.truth.position):
        if not (turn.truth.lost or chart.get(id)):
            chart.put(id, Sighting(turn.atlas.hex(id).terrain))


def spoil_a_ration(turn):
    turn.known.rations -= 1


@pytest.fixture
def after_each_step(monkeypatch):
    def add(rule, enter=movement._enter):
        def enter_and_follow_the_rule(turn, *step):
            seen = enter(turn, *step)
            rule(turn)
            return seen

        monkeypatch.setattr(movement, "_enter", enter_and_follow_the_rule)

    return add


@pytest.mark.parametrize(
    ("rule", "days"),
    [(halt_after_every_second_hex, 3), (halt_after_four_hours, 3), (map_the_neighbouring_hexes, 2)],
)
def test_a_new_rule_is_planned_for_with_no_other_edit(
    rule, days, after_each_step, assert_trials_go_as_play
):
    """The goal is five hexes off, and without the rule the party walks four a day."""
    after_each_step(rule)
    game, how = Game(map=country(["meadow"]), party=walkers()), {"guided_by": "own_map"}
    assert_trials_go_as_play(game, how | {"modifier": 2}, 30)
    assert assert_route_goes_as_play(game, how).days == days


def test_the_rations_of_a_plan_include_those_that_a_new_rule_spoils(after_each_step):
    def rations():
        game = Game(map=country(["meadow"]), party=walkers())
        ask = ForecastRequest(goal=GOAL, guided_by="guide", weather={}, trials=5)
        route = plan_route(game.world, game.state, Plan(goal=GOAL))
        return route.rations, forecast(game.world, game.state, ask, "seed").rations.mean

    assert rations() == (2, 2)
    after_each_step(spoil_a_ration)
    assert rations() == (7, 7)


def test_planning_in_a_paused_night_leaves_the_world_as_it_was():
    game = Game(
        map=country(hexes={"0505": {"terrain": "bog", "settlement": True}}), tables=TABLES[-1:]
    )
    game.do("end-day", {"encounter": [1] * 9})
    assert game.state.known.in_camp
    game.get("/options")
    forecast(game.world, game.state, ForecastRequest(goal=GOAL, trials=5), "seed")
    assert game.world.commit() == {}
