"""The stateless calls as functions, each of which takes its HTTP call's fields by keyword."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from pydantic import BaseModel, ValidationError

from hexmarch.errors import Refusal as Refusal
from hexmarch.expedition.planning import on_a_map
from hexmarch.fields import as_invalid
from hexmarch.questions import encounters, lost, points, schedule, sleep, strain, tables
from hexmarch.questions.base import Question, new_seed
from hexmarch.questions.weather import WeatherQuestion, days_weather
from hexmarch.rules.rulebook import Rulebook
from hexmarch.rules.ruleset import Ruleset

Fields = ParamSpec("Fields")
Asked = TypeVar("Asked", bound=BaseModel)
OnRules = TypeVar("OnRules", bound=Question)
Answer = TypeVar("Answer")
_RULEBOOK = Rulebook()


def _function(
    name: str, question: Callable[Fields, Asked], answer: Callable[[Asked], Answer]
) -> Callable[Fields, Answer]:
    """A function with the signature of the model `question`, so that no field is listed twice."""

    def call(*arguments: Fields.args, **fields: Fields.kwargs) -> Answer:
        if arguments:
            raise TypeError(f"{name}() takes its fields by keyword.")
        try:
            asked = question(*arguments, **fields)
        except ValidationError as error:
            raise as_invalid(error) from None
        return answer(asked)

    call.__name__ = call.__qualname__ = name
    # `help` and `inspect.signature` follow `__wrapped__` to the fields.
    call.__doc__, vars(call)["__wrapped__"] = question.__doc__, question
    return call


def _by_rules(answer: Callable[[Ruleset, OnRules], Answer]) -> Callable[[OnRules], Answer]:
    return lambda asked: answer(_RULEBOOK.resolve(asked.ruleset), asked)


travel_points = _function(
    "travel_points", points.TravelPointsQuestion, _by_rules(points.travel_points)
)
hex_cost = _function("hex_cost", points.HexCostQuestion, _by_rules(points.hex_cost))
lost_check = _function("lost_check", lost.LostCheckQuestion, _by_rules(lost.lost_check))
lost_check_odds = _function("lost_check_odds", lost.LostQuestion, _by_rules(lost.lost_check_odds))
encounter = _function("encounter", encounters.EncounterQuestion, _by_rules(encounters.encounter))
encounter_odds = _function(
    "encounter_odds", encounters.EncounterOddsQuestion, _by_rules(encounters.encounter_odds)
)
encounter_schedule = _function(
    "encounter_schedule", schedule.ScheduleQuestion, _by_rules(schedule.encounter_schedule)
)
exhaustion = _function("exhaustion", strain.ExhaustionQuestion, _by_rules(strain.exhaustion))
sleep_check = _function("sleep_check", sleep.SleepCheckQuestion, _by_rules(sleep.sleep_check))
sleep_check_odds = _function(
    "sleep_check_odds", sleep.SleepQuestion, _by_rules(sleep.sleep_check_odds)
)
push_mount = _function("push_mount", strain.PushMountQuestion, _by_rules(strain.push_mount))
weather = _function("weather", WeatherQuestion, _by_rules(days_weather))
roll_table = _function("roll_table", tables.TableQuestion, tables.table_result)
route = _function("route", on_a_map.RouteQuestion, lambda asked: on_a_map.route(_RULEBOOK, asked))
forecast = _function(
    "forecast",
    on_a_map.ForecastQuestion,
    lambda asked: on_a_map.forecast(_RULEBOOK, asked, new_seed()),
)
