"""The rules called directly, with no HTTP and no database. Results are shaped as JSON."""

import pytest
from pydantic import ValidationError

from hexmarch.atlas.maps import Hex, Route
from hexmarch.atlas.patches import HexPatch, MapPatch
from hexmarch.atlas.tables import Tables
from hexmarch.dice.rolls import Rolling, SeededDice
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.commands.base import PacedCommand
from hexmarch.expedition.commands.change_party import ChangeParty, handle_change_party
from hexmarch.expedition.commands.forage import Forage, handle_forage
from hexmarch.expedition.commands.look import Look, handle_look
from hexmarch.expedition.commands.move import Move, handle_move
from hexmarch.expedition.commands.rest import EndDay, Rest, handle_end_day, handle_rest
from hexmarch.expedition.commands.search import handle_search
from hexmarch.expedition.commands.spend import Spend, handle_spend
from hexmarch.expedition.commands.start_day import StartDay, handle_forced_march, handle_start_day
from hexmarch.expedition.commands.travel import Travel, handle_travel
from hexmarch.expedition.model.views import Ids, player_view, players_chart, referee_view
from hexmarch.expedition.planning.forecast import ForecastRequest, play_share, pool_shares
from hexmarch.expedition.planning.itinerary import Plan, plan_route
from hexmarch.expedition.planning.options import list_options
from hexmarch.expedition.playing import play_turn
from hexmarch.expedition.referee import edit
from hexmarch.expedition.referee.adjust import Adjust, handle_adjust
from hexmarch.expedition.referee.encounter import EncounterNow, handle_encounter
from hexmarch.expedition.referee.reveal import Reveal, handle_reveal
from hexmarch.expedition.referee.roll import RollOnTable, handle_roll
from hexmarch.expedition.referee.schedule import handle_roll_schedule
from hexmarch.expedition.referee.timers import SetTimer, handle_set_timer
from hexmarch.expedition.referee.undo import Earlier, handle_undo
from hexmarch.expedition.report import Counters, make_report, stamp
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.fields import adapter, as_invalid
from hexmarch.questions import encounters, lost, points, schedule, sleep, strain, weather
from hexmarch.rules.rulebook import RulesetChoice
from hexmarch.travel.schedule import RollSchedule
from tests.support.games import RULEBOOK
from tests.support.parties import Driver, usual_session

QUESTIONS = {
    "travel-points": (points.TravelPointsQuestion, points.travel_points),
    "hex-cost": (points.HexCostQuestion, points.hex_cost),
    "lost-check": (lost.LostCheckQuestion, lost.lost_check),
    "lost-check/odds": (lost.LostQuestion, lost.lost_check_odds),
    "encounter": (encounters.EncounterQuestion, encounters.encounter),
    "encounter/odds": (encounters.EncounterOddsQuestion, encounters.encounter_odds),
    "encounter/schedule": (schedule.ScheduleQuestion, schedule.encounter_schedule),
    "exhaustion": (strain.ExhaustionQuestion, strain.exhaustion),
    "sleep-check": (sleep.SleepCheckQuestion, sleep.sleep_check),
    "sleep-check/odds": (sleep.SleepQuestion, sleep.sleep_check_odds),
    "push-mount": (strain.PushMountQuestion, strain.push_mount),
    "weather": (weather.WeatherQuestion, weather.days_weather),
}
COMMANDS = {
    "start-day": (StartDay, handle_start_day),
    "move": (Move, handle_move),
    "search": (PacedCommand, handle_search),
    "look": (Look, handle_look),
    "encounter": (EncounterNow, handle_encounter),
    "forced-march": (PacedCommand, handle_forced_march),
    "forage": (Forage, handle_forage),
    "spend": (Spend, handle_spend),
    "roll": (RollOnTable, handle_roll),
    "end-day": (EndDay, handle_end_day),
    "rest": (Rest, handle_rest),
    "travel": (Travel, handle_travel),
    "party": (ChangeParty, handle_change_party),
    "adjust": (Adjust, handle_adjust),
    "reveal": (Reveal, handle_reveal),
    "timers": (SetTimer, handle_set_timer),
    "schedule": (RollSchedule, handle_roll_schedule),
}


def as_json(value):
    return adapter(type(value)).dump_python(value, mode="json")


def parsed(model, body):
    try:
        return adapter(model).validate_python(body)
    except ValidationError as error:
        raise as_invalid(error) from None


def ask(question, dice=None, **body):
    """The answer to a stateless question."""
    model, answer = QUESTIONS[question]
    asked = parsed(model, body if dice is None else body | {"entered_rolls": dice})
    return as_json(answer(RULEBOOK.resolve(asked.ruleset), asked))


def fault(question, **body):
    """The first fault in a question that is refused as bad input."""
    with pytest.raises(Invalid) as refused:
        ask(question, **body)
    return dict(zip(("pointer", "detail"), refused.value.faults[0], strict=True))


class Game(Driver):
    """A session held in memory."""

    def __init__(self, **session):
        session = usual_session(**session)
        self.seed, secrecy = session.pop("seed"), session.pop("secrecy", "secret")
        turn = set_up(RULEBOOK, parsed(Setup, session), secrecy)
        self.world, self.state, self.history = turn.world, turn.state, []
        self.logs = {"referee": turn.referee_events, "player": turn.player_events}
        for events in self.logs.values():
            stamp(events, turn.rules.wording, 0, "")
        self.counters = Counters(0, 0, 0).after(turn)
        super().__init__(self.world.rules.id)

    def do(self, command, dice=None, method="POST", **body):
        """The report, or the `Refusal` raised."""
        handler, order = self._order(command, method, self.with_dice(body, dice, method))
        rolled = SeededDice(self.seed, order if isinstance(order, Rolling) else None)
        turn = play_turn(self.world, self.state, rolled, handler, order)
        report = make_report(Ids(), self.state, self.counters, turn, rolled, "")
        if command != "undo":
            self.history.append(
                Earlier(
                    self.state,
                    turn.overwritten,
                    bool(turn.player_events),
                    list(turn.referee_events),
                    list(turn.player_events),
                )
            )
        self.state, self.counters = turn.state, self.counters.after(turn)
        self.logs["referee"] += turn.referee_events
        self.logs["player"] += turn.player_events
        return as_json(report)

    def _order(self, command, method, body):
        match command.split("/"):
            case ["undo"] if not self.history:
                raise Refusal("nothing_to_undo", "")
            case ["undo"]:
                return handle_undo, self.history.pop()
            case ["map"]:
                return edit.handle_patch_map, parsed(MapPatch, body)
            case ["hexes", id] if method == "PATCH":
                return edit.handle_patch_hex, (id, parsed(HexPatch, body).changes)
            case ["hexes", id]:
                return edit.handle_put_hex, (id, parsed(Hex, body))
            case ["routes", id]:
                return edit.handle_put_route, (id, parsed(Route, body) if method == "PUT" else None)
            case ["tables"]:
                return edit.handle_put_tables, parsed(Tables, body["tables"])
            case ["ruleset"]:
                choice = parsed(RulesetChoice, body["ruleset"])
                return edit.handle_put_ruleset, RULEBOOK.resolve(choice)
        model, handler = COMMANDS[command]
        return handler, parsed(model, body)

    def options(self, pace=None):
        return as_json(list_options(self.world, self.state, pace))

    def route(self, goal, **how):
        return as_json(plan_route(self.world, self.state, parsed(Plan, how | {"goal": goal})))

    def forecast(self, goal, **how):
        ask = parsed(ForecastRequest, how | {"goal": goal})
        return as_json(forecast(self.world, self.state, ask, self.seed))

    def refusal(self, command, dice=None, **body):
        """The `Refusal` of a command, having checked that it changed nothing."""
        before = self.view, self.chart
        with pytest.raises(Refusal) as refused:
            self.do(command, dice, **body)
        assert (self.view, self.chart) == before
        return refused.value

    def refused(self, command, dice=None, **body):
        return self.refusal(command, dice, **body).code

    def get(self, path="", as_player=False):
        world, state, rules = self.world, self.state, self.world.rules
        match path.split("/")[1:]:
            case []:
                return as_json(referee_view(Ids(), rules, state, *self.counters[:2]))
            case ["player"]:
                return as_json(player_view(Ids(), rules, state.known, self.counters[2]))
            case ["player", "map"]:
                return as_json(players_chart(world.atlas.layout, state.known, world.players))
            case ["options"]:
                return as_json(list_options(world, state))
            case ["hexes", id]:
                return as_json(world.atlas.hex(id))
            case ["map"]:
                return world.atlas.as_map().in_brief()
            case ["ruleset"]:
                return as_json(rules)
            case ["tables"]:
                return {"tables": list(map(as_json, world.land.referees_tables))}
            case [*side, "events"]:
                return {"events": list(map(as_json, self.logs["player" if side else "referee"]))}
        raise KeyError(path)


def forecast(world, state, ask, seed, shares=1):
    return pool_shares([play_share(world, state, ask, seed, n, shares) for n in range(shares)])


def ruleset_data(id):
    return as_json(RULEBOOK.resolve(id))
