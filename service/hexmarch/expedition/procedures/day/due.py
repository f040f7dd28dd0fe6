"""When checks fall due. They are queued here, and made when time goes on."""

from functools import lru_cache

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.expedition.model.day import DueCheck
from hexmarch.expedition.turn import Turn
from hexmarch.rules.encounters import Moment
from hexmarch.travel.fatigue import hours_with_saves

_due_in_the_wilds = lru_cache(maxsize=64)(DueCheck)


def fall_due(turn: Turn, moment: Moment, times: list[str] | None = None) -> None:
    """Queue the checks of this moment of the day, or only these `times` of it."""
    rules, truth, known = turn.rules, turn.truth, turn.known
    schedule = truth.schedule
    if schedule and not schedule.first_day <= known.day <= schedule.last_day:
        schedule = None
    if schedule or not rules.times:
        if moment == "half" and schedule and known.day in schedule.hits:
            truth.today.checks_due += (DueCheck(rules.daytime, "schedule"),)
        elif moment == "half" and truth.trouble:
            truth.today.checks_due += (DueCheck(rules.daytime, "trouble"),)
    elif moment == "start" or rules.meeting.on_rest_days or not turn.today.is_rest:
        for time in rules.times_at[moment] if times is None else times:
            truth.today.checks_due += (_due_in_the_wilds(time),)
        # The other half is room for the rest of the day's checks, and for a merge.
        if moment == "watch" and len(truth.today.checks_due) > limits.CHECKS_DUE // 2:
            raise Refusal("limit_reached", "That is too many watches at once. Spend fewer.")


def reach_halfway(turn: Turn) -> None:
    """Queue the checks of the middle of the day, unless they have fallen due already."""
    if not turn.truth.today.halfway_checked:
        turn.truth.today.halfway_checked = True
        fall_due(turn, "half")


def reach_hour(turn: Turn, hour: int) -> None:
    """Queue what falls due when the party has been on the move for this many hours."""
    rules = turn.rules
    fall_due(turn, "hour", [it for it in rules.times_at["hour"] if rules.times[it].hour == hour])
    if turn.today.forced_march and hour in hours_with_saves(rules):
        turn.truth.today.checks_due += (DueCheck(rules.daytime, "save", hour),)
    if rules.navigation.at == "hour" and hour in rules.navigation.hours:
        turn.course_lapsed = True


def fall_due_at_last(turn: Turn, night: bool) -> None:
    """Queue the day's or the night's checks that the march has not reached."""
    rules, today = turn.rules, turn.today
    if not night:
        reach_halfway(turn)
        if rules.watch and today.travelled and today.spent % rules.watch:
            fall_due(turn, "watch")
    if by_hour := rules.times_at["hour"]:
        times = ((id, rules.times[id]) for id in by_hour)
        later = [
            id for id, it in times if it.night == night and 60 * (it.hour or 0) > today.minutes
        ]
        fall_due(turn, "hour", later)
    if night:
        fall_due(turn, "end")
    in_town = rules.meeting.settlement_night if night else rules.meeting.settlement_day
    if (night or not today.set_out) and has_settlement_table(turn, night) and in_town.x:
        time = "night" if night else rules.daytime
        turn.truth.today.checks_due += (DueCheck(time, "settlement"),)


def has_settlement_table(turn: Turn, night: bool) -> bool:
    """Whether the party is in a settlement, and what it meets would come from a table for one."""
    if not (turn.in_settlement and turn.rules.encounters):
        return False
    table = turn.world.land.tables.choose("encounter", turn.scene(night))
    return bool(table and table.when and table.when.settlement)
