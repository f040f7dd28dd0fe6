"""The fields shared by every command that can bring an encounter."""

from hexmarch.dice.rolls import Rolling
from hexmarch.fields import Id
from hexmarch.travel.encounters import StatedSurprise


class Command(Rolling):
    """A command that takes only entered dice and, if wanted, who is surprised."""

    surprise: StatedSurprise | None = None
    """Who is surprised in any encounter that this command brings."""


class PacedCommand(Command):
    """A command that takes the party's time, at a pace."""

    pace: Id | None = None
    """One of the ruleset's `paces`, which holds for the rest of the day."""
