"""Small records that the layers of a campaign hold."""

from dataclasses import dataclass

from hexmarch.atlas.maps import Route
from hexmarch.fields import Count, Name, Season
from hexmarch.rules.calendar import Date


@dataclass(frozen=True, slots=True)
class RouteEdit:
    """A route that replaces the one of its id, or None for one that has been taken away."""

    route: Route | None


@dataclass(frozen=True, slots=True)
class Epoch:
    """The date and season of one day, from which every party reckons its own."""

    number: Count
    """Identifies the epoch. It rises each time that the referee sets the date or the season."""
    day: Count
    season: Season
    date: Date | None = None
    other_seasons: tuple[tuple[Count, Season], ...] = ()
    """The seasons that the referee has set on other days, each after its day."""

    @property
    def seasons(self) -> dict[int, str]:
        """Every season that has been set, by its first day."""
        return dict(self.other_seasons) | {self.day: self.season}


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """The record that a party was in a hex on a day."""

    party: Name
    steps: Count
    """The party's steps by then. A second visit thus changes the entry, and undo restores it."""
