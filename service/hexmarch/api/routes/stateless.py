"""Questions about the rules. Nothing is stored."""

from dataclasses import replace

from hexmarch import limits
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import ANYONE, Policy
from hexmarch.api.http.route import service_router
from hexmarch.questions import encounters, lost, points, schedule, sleep, strain
from hexmarch.questions.encounters import EncounterOddsQuestion, EncounterQuestion
from hexmarch.questions.schedule import EncounterSchedule, ScheduleQuestion
from hexmarch.questions.weather import WeatherQuestion, WeatherResult, days_weather

router = service_router("Stateless rules")
_WITH_TABLES = Policy("anyone", body_limit=limits.FILE_BYTES, refuses=(409,))


@router.post("/travel-points")
@Policy("anyone", needs_body=True)
def travel_points(request: RequestContext, ask: points.TravelPointsQuestion) -> points.TravelPoints:
    """Work out a day's travel points.

    The slowest sets the pace. A forced march adds its bonus, and then the weather takes its share.
    """
    return points.travel_points(request.rules(ask.ruleset), ask)


@router.post("/hex-cost")
@ANYONE
def hex_cost(request: RequestContext, ask: points.HexCostQuestion) -> points.HexCost:
    """Work out what a hex costs, and whether the party may enter."""
    return points.hex_cost(request.rules(ask.ruleset), ask)


@router.post("/lost-check")
@Policy("anyone", needs_body=True, refuses=(409,))
def lost_check(request: RequestContext, ask: lost.LostCheckQuestion) -> lost.LostResult:
    """Check whether the party gets lost."""
    return lost.lost_check(request.rules(ask.ruleset), ask)


@router.post("/lost-check/odds")
@Policy("anyone", needs_body=True)
def lost_check_odds(request: RequestContext, ask: lost.LostQuestion) -> lost.LostOdds:
    """Give the exact odds of getting lost, and of each consequence."""
    return lost.lost_check_odds(request.rules(ask.ruleset), ask)


@router.post("/encounter")
@_WITH_TABLES
def encounter(request: RequestContext, ask: EncounterQuestion) -> encounters.EncounterResult:
    """Check for encounters, and say what is met.

    Without tables of yours, what is met comes from small tables that are Hexmarch's own.
    """
    return encounters.encounter(request.rules(ask.ruleset), ask)


@router.post("/encounter/odds")
@ANYONE
def encounter_odds(request: RequestContext, ask: EncounterOddsQuestion) -> encounters.EncounterOdds:
    """Give the exact odds of an encounter, and of each distance."""
    return encounters.encounter_odds(request.rules(ask.ruleset), ask)


@router.post("/encounter/schedule")
@replace(_WITH_TABLES, long_job=True, needs_body=True)
def encounter_schedule(request: RequestContext, ask: ScheduleQuestion) -> EncounterSchedule:
    """Roll a whole journey's encounters beforehand.

    One check a day, at the terrain's chance.
    """
    return schedule.encounter_schedule(request.rules(ask.ruleset), ask)


@router.post("/exhaustion")
@Policy("anyone", refuses=(409,))
def exhaustion(request: RequestContext, ask: strain.ExhaustionQuestion) -> strain.Exhaustion:
    """Work out the party's exhaustion over a run of days."""
    return strain.exhaustion(request.rules(ask.ruleset), ask)


@router.post("/sleep-check")
@Policy("anyone", refuses=(409,))
def sleep_check(request: RequestContext, ask: sleep.SleepCheckQuestion) -> sleep.SleepResult:
    """Check whether a character sleeps well in camp."""
    return sleep.sleep_check(request.rules(ask.ruleset), ask)


@router.post("/sleep-check/odds")
@ANYONE
def sleep_check_odds(request: RequestContext, ask: sleep.SleepQuestion) -> sleep.SleepOdds:
    """Give the exact odds of a good night's sleep."""
    return sleep.sleep_check_odds(request.rules(ask.ruleset), ask)


@router.post("/push-mount")
@Policy("anyone", refuses=(409,))
def push_mount(request: RequestContext, ask: strain.PushMountQuestion) -> strain.PushMountResult:
    """Push a mount to a hurried or breakneck pace.

    Only where the ruleset allows it, as `dungeon_hours` does.
    """
    return strain.push_mount(request.rules(ask.ruleset), ask)


@router.post("/weather")
@_WITH_TABLES
def weather(request: RequestContext, ask: WeatherQuestion) -> WeatherResult:
    """Roll the day's weather.

    The tables in the shipped rulesets are Hexmarch's own.
    """
    return days_weather(request.rules(ask.ruleset), ask)
