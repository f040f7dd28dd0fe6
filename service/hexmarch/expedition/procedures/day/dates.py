"""A party's date and season, which follow those of its campaign."""

from dataclasses import replace

from hexmarch.expedition.events.night import SeasonTurned
from hexmarch.expedition.model.entries import Epoch
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.model.state import Knowledge, State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.turn import Turn
from hexmarch.rules.calendar import Calendar, Date
from hexmarch.rules.ruleset import Ruleset


def calendar_of(rules: Ruleset) -> Calendar:
    """The ruleset's calendar. Refuses rules that have none."""
    return rules.require_part(rules.calendar, "calendar", "/date")


def named_date(rules: Ruleset, date: Date) -> Date:
    """`date` with its month's name and weekday. Refuses one that is not in the calendar."""
    return calendar_of(rules).date(date.year, date.month, date.day)


def set_date(rules: Ruleset, known: Knowledge, date: Date | None) -> None:
    """Set the date and the season that goes with it. None drops the date and keeps the season."""
    known.date = date and named_date(rules, date)
    if date:
        known.season = calendar_of(rules).season_of(date)


def change_calendar(turn: Turn, old: Ruleset) -> None:
    """Read the date by the world's new rules. A season that the referee has set stays."""
    known = turn.known
    if date := known.date:
        season = known.season
        set_date(turn.world.rules, known, date)
        if season != calendar_of(old).season_of(date):
            known.season = season
        set_for_the_campaign(turn)


def renumber_day(turn: Turn, day: int) -> None:
    """Make today this day of the campaign, with its date. No time passes."""
    known, days = turn.known, day - turn.known.day
    known.days_renumbered += days
    known.day = day
    if known.date:
        _shift(turn.rules, known, Epoch(0, day - days, known.season, known.date))


def set_for_the_campaign(turn: Turn) -> None:
    """Make this party's date and season those that every party reckons from."""
    land, known = turn.world.land, turn.known
    # The revision only rises, so an epoch that is undone leaves its number unused.
    number = turn.truth.epoch = land.revision + 1
    land.epoch = Epoch(number, known.day, known.season, known.date)


def follow_epoch(rules: Ruleset, state: State, epoch: Epoch) -> None:
    """Take the date and the season that `epoch` gives the party's day."""
    state.truth.epoch = epoch.number
    _shift(rules, state.known, epoch)


def _shift(rules: Ruleset, known: Knowledge, epoch: Epoch) -> None:
    known.date, known.season = None, epoch.season
    if date := epoch.date:
        calendar, days = calendar_of(rules), known.day - epoch.day
        known.date = calendar.days_after(named_date(rules, date), days)
        season = calendar.season_of(known.date)
        if season != calendar.season_of(date) or 2 * abs(days) > calendar.year_length:
            known.season = season


def following_epoch(rules: Ruleset, epoch: Epoch | None, state: State) -> State:
    """`state`, or a copy that has taken up a newer epoch."""
    if epoch and epoch.number != state.truth.epoch:
        state = state.copy()
        follow_epoch(rules, state, epoch)
    return state


def up_to_date(world: World, state: State) -> State:
    """`state` with any date, season or weather that the referee has set through another party."""
    if not world.other_parties:
        return state
    state = following_epoch(world.rules, world.land.epoch, state)
    if today := state.known.today:
        day = step_key(state.known.day)
        weather = world.land.stated_weather.get(day) or world.weather.get(day)
        if weather and weather != today.weather:
            state = state.copy()
            state.known.today = replace(today, weather=weather)
    return state


def turn_the_date(turn: Turn, date: Date) -> None:
    """Go on to the day after `date`."""
    known, calendar = turn.known, calendar_of(turn.rules)
    known.date = calendar.day_after(date)
    season = calendar.season_of(known.date)
    if season not in (calendar.season_of(date), known.season):
        known.season = season
        turn.announce(SeasonTurned(season))
