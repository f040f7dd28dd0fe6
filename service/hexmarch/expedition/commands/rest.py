"""Ending the day, and resting for whole ones."""

from pydantic import Field

from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.commands.forage import look_for_food, require_source
from hexmarch.expedition.events.upkeep import RestPaused
from hexmarch.expedition.model.orders import Interruption
from hexmarch.expedition.procedures.day.camping import order_tonight
from hexmarch.expedition.procedures.day.morning import begin_day
from hexmarch.expedition.procedures.day.phases import finish_day, reason_to_stop
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Days, Flag
from hexmarch.rules.weather import Weather
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.foraging import Activity


class _Stoppable(Command):
    stop_for: list[Interruption] = Field(default=["encounter"], max_length=4)
    """What pauses the command; `[]` plays through encounters. A rest of many days can also stop for
    `timer` and `low_rations`."""


class EndDay(_Stoppable):
    """The end of the day."""

    rest: Flag = True
    """False if a day without travel was no rest, as in a dungeon."""
    camp: CampOrders | None = None
    """Camp orders for this night, in place of the standing ones. Null means no orders."""


class Rest(_Stoppable):
    """Whole days without travel."""

    days: Days = 1
    weather: Weather | None = None
    """The weather on every day. If left out, it is rolled each morning."""
    forage: Activity | None = None
    """How the party looks for food each day, if it does."""


def handle_end_day(turn: Turn, command: EndDay) -> None:
    """Play what is left of today, as far as the next encounter. Refuses unfit camp orders."""
    turn.pauses = "encounter" in command.stop_for
    if not command.rest:
        begin_day(turn).no_rest = True
        turn.known.fall_in()
    if "camp" in command.model_fields_set:
        begin_day(turn, resting=True)
        order_tonight(turn, command.camp)
    if not finish_day(turn):
        turn.stopped_by = turn.pause


def handle_rest(turn: Turn, command: Rest) -> None:
    """Rest for `days`, as far as the next encounter. Refused with `no_water`.

    A day that has begun counts as the first, unless it is no rest: then it is ended beforehand.
    """
    known, days_left = turn.known, command.days
    turn.pauses = "encounter" in command.stop_for
    if command.forage:
        require_source(turn, command.forage, "/forage")
    while days_left and not turn.stopped_by:
        today = begin_day(turn, weather=command.weather, resting=True)
        if command.forage and today.is_rest and not (today.foraged or known.in_camp or turn.pause):
            look_for_food(turn, command.forage, all_day=True)
        # Food is still to be looked for after a morning's encounter, so the day stays open.
        stays_open = turn.pause and command.forage and not today.foraged and not known.in_camp
        if not stays_open and finish_day(turn):
            days_left -= today.is_rest
        turn.stopped_by = (
            reason_to_stop(turn, command.stop_for, known.today is None, 1) if days_left else None
        )
    if days_left:
        turn.announce(RestPaused(days_left, known.today is not None and known.today.is_rest))
