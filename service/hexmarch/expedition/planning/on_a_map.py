"""Routes and forecasts for a party and a map that come with the question, in no session."""

from hexmarch.expedition.planning.forecast import Forecast, ForecastRequest, play_share, pool_shares
from hexmarch.expedition.planning.itinerary import Itinerary, Plan, plan_route
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.rules.rulebook import Rulebook


class RouteQuestion(Plan, Setup):
    """A map, a party, and where it wants to go."""


class ForecastQuestion(ForecastRequest, Setup):
    """A map, a party, and a journey to play many times."""


def route(rulebook: Rulebook, ask: RouteQuestion) -> Itinerary:
    start = set_up(rulebook, ask)
    return plan_route(start.world, start.state, ask)


def forecast(rulebook: Rulebook, ask: ForecastQuestion, spare_seed: str) -> Forecast:
    """Play every trial here. The server shares them among its workers, to the same result."""
    start = set_up(rulebook, ask)
    return pool_shares([play_share(start.world, start.state, ask, ask.seed or spare_seed, 0, 1)])
