"""A ruleset's calendar, and the dates in it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.fields import INPUT, Flag, Input, Name, Season, Whole

_LAST_YEAR = 1_000_000
_Ordinal = Annotated[int, Whole(1, 1000)]
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


@dataclass(frozen=True, slots=True)
class Date:
    """A day of the ruleset's calendar."""

    __pydantic_config__ = INPUT

    year: Annotated[int, Whole(-_LAST_YEAR, _LAST_YEAR)]
    month: _Ordinal
    day: _Ordinal
    month_name: Name | None = None
    """`month_name` and `weekday` are filled in from the calendar. A wrong weekday is refused."""
    weekday: Name | None = None

    def __str__(self) -> str:
        ending = "th" if self.day % 100 in (11, 12, 13) else _ENDINGS.get(self.day % 10, "th")
        written = f"the {self.day}{ending} of {self.month_name}, {self.year}"
        if self.month_name == f"Month {self.month}":
            written = f"day {self.day} of month {self.month}, in the year {self.year}"
        return f"{self.weekday}, {written}" if self.weekday else written


class Month(Input):
    """One month of the year."""

    name: Name
    days: _Ordinal
    season: Season


class Calendar(Input):
    """The months of the year, and the days of the week."""

    months: list[Month] = Field(min_length=1, max_length=limits.RULE_ENTRIES)
    weekdays: list[Name] = Field(default=[], max_length=limits.RULE_ENTRIES)
    weeks_restart: Flag = True
    """Each month begins a week, and days past its last whole week have no weekday. Otherwise
    weeks run on, from the first day of year 1."""

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, year: int, month: int, day: int) -> Date:
        """The date with its month's name and weekday. Refuses one that the calendar lacks."""
        if month > len(self.months):
            raise Invalid(f"The year has only {len(self.months)} months.", "/date/month")
        named = self.months[month - 1]
        if day > named.days:
            raise Invalid(f"{named.name} has only {named.days} days.", "/date/day")
        return Date(year, month, day, named.name, self._weekday(year, month, day))

    def day_after(self, date: Date) -> Date:
        if date.day < self.months[date.month - 1].days:
            return self.date(date.year, date.month, date.day + 1)
        return self.days_after(date, 1)

    def days_after(self, date: Date, days: int) -> Date:
        """The date so many days later, or earlier if `days` is negative."""
        lengths = [it.days for it in self.months]
        years, day = divmod(sum(lengths[: date.month - 1]) + date.day - 1 + days, sum(lengths))
        month = 0
        while day >= lengths[month]:
            day, month = day - lengths[month], month + 1
        return self.date(max(min(date.year + years, _LAST_YEAR), -_LAST_YEAR), month + 1, day + 1)

    def season_of(self, date: Date) -> Season:
        return self.months[date.month - 1].season

    def _weekday(self, year: int, month: int, day: int) -> str | None:
        if not (week := len(self.weekdays)):
            return None
        if not self.weeks_restart:
            lengths = [it.days for it in self.months]
            day += (year - 1) * sum(lengths) + sum(lengths[: month - 1])
        elif day > self.months[month - 1].days // week * week:
            return None
        return self.weekdays[(day - 1) % week]
