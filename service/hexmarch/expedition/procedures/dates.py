"""The session's date, and the season that follows it."""

from hexmarch.expedition.events.night import SeasonTurned
from hexmarch.expedition.model.state import Knowledge
from hexmarch.expedition.turn import Turn
from hexmarch.rules.calendar import Calendar, Date
from hexmarch.rules.ruleset import Ruleset


def calendar_of(rules: Ruleset) -> Calendar:
    """Refuses rules that have none."""
    return rules.part(rules.calendar, "calendar", "/date")


def named(rules: Ruleset, date: Date) -> Date:
    """`date` with its names. Refuses one that is not in the calendar."""
    return calendar_of(rules).date(date.year, date.month, date.day)


def set_date(rules: Ruleset, known: Knowledge, date: Date | None) -> None:
    """The season follows a date, and stays as it is with none."""
    known.date = date and named(rules, date)
    if date:
        known.season = calendar_of(rules).season_of(date)


def change_calendar(old: Ruleset, new: Ruleset, known: Knowledge) -> None:
    """Read the date by new rules. A season that the referee has set stays."""
    if date := known.date:
        season = known.season
        set_date(new, known, date)
        if season != calendar_of(old).season_of(date):
            known.season = season


def turn_the_date(turn: Turn, date: Date) -> None:
    """Go on to the day after `date`."""
    known, calendar = turn.known, calendar_of(turn.rules)
    known.date = calendar.day_after(date)
    season = calendar.season_of(known.date)
    if season not in (calendar.season_of(date), known.season):
        known.season = season
        turn.announce(SeasonTurned(season))
