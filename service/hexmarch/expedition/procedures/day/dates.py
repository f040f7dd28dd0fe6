"""A party's date and season, which follow those of its campaign."""

from dataclasses import replace

from hexmarch import limits
from hexmarch.errors import Invalid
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


def stated_date(rules: Ruleset, date: Date) -> Date:
    """As `named_date`, for a date that a caller gives. Refuses a weekday that is not that day's."""
    named = named_date(rules, date)
    if date.weekday and date.weekday.casefold() != (named.weekday or "").casefold():
        truth = f"is a {named.weekday}" if named.weekday else "has no weekday"
        raise Invalid(f"That day {truth}, and is not a {date.weekday}.", "/date/weekday")
    return named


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
    known, epoch = turn.known, turn.world.land.epoch
    old = Epoch(0, known.day, known.season, known.date)
    known.days_renumbered += day - known.day
    known.day = day
    if epoch and any(min(old.day, day) < it <= max(old.day, day) for it in epoch.seasons):
        _shift(turn.rules, known, replace(old, other_seasons=tuple(epoch.seasons.items())))
    else:
        _shift(turn.rules, known, old, lasts_backward=True)


def set_for_the_campaign(turn: Turn, *, is_new_date: bool = False) -> None:
    """Make this party's date the campaign's, and its season the campaign's from this day on.

    With a new date, the seasons that were set by the old one are dropped.
    """
    land, known = turn.world.land, turn.known
    seasons = land.epoch.seasons if land.epoch and not is_new_date else {}
    others = sorted(it for it in seasons.items() if it[0] != known.day)[-limits.RULE_ENTRIES :]
    # The revision only rises, so an epoch that is undone leaves its number unused.
    number = turn.truth.epoch = land.revision + 1
    land.epoch = Epoch(number, known.day, known.season, known.date, tuple(others))


def follow_epoch(rules: Ruleset, state: State, epoch: Epoch) -> None:
    """Take the date and the season that `epoch` gives the party's day."""
    state.truth.epoch = epoch.number
    _shift(rules, state.known, epoch)


def _shift(rules: Ruleset, known: Knowledge, epoch: Epoch, *, lasts_backward: bool = False) -> None:
    """The season is the last that was set by the party's day, unless the calendar has since turned.

    With none set by then and no date, the party keeps its own.
    """
    seasons = {day: it for day, it in epoch.seasons.items() if it in rules.seasons}
    set_on = max((day for day in seasons if day <= known.day or lasts_backward), default=None)
    known.date = None
    if set_on is not None:
        known.season = seasons[set_on]
    if epoch.date:
        calendar, date = calendar_of(rules), named_date(rules, epoch.date)
        known.date = calendar.days_after(date, known.day - epoch.day)
        season = calendar.season_of(known.date)
        if (
            set_on is None
            or season != calendar.season_of(calendar.days_after(date, set_on - epoch.day))
            or 2 * abs(known.day - set_on) > calendar.year_length
        ):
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
        own = state.truth.today.own_weather or today.weather
        weather = world.land.stated_weather.get(step_key(state.known.day)) or own
        if weather != today.weather:
            state = state.copy()
            state.known.today = replace(today, weather=weather)
            state.truth.today.own_weather = None if weather == own else own
    return state


def turn_the_date(turn: Turn) -> None:
    """Give a day that has just begun its date, and any season that starts on it."""
    known, season = turn.known, turn.known.season
    if yesterday := known.date:
        calendar = calendar_of(turn.rules)
        known.date = calendar.day_after(yesterday)
        if calendar.season_of(known.date) != calendar.season_of(yesterday):
            season = calendar.season_of(known.date)
    if (epoch := turn.world.land.epoch) and (epoch.other_seasons or epoch.day == known.day):
        stated = epoch.seasons.get(known.day)
        season = stated if stated and stated in turn.rules.seasons else season
    if season != known.season:
        known.season = season
        turn.announce(SeasonTurned(season))
