"""What every command that can bring an encounter may say."""

from hexmarch.dice.rolls import Rolling
from hexmarch.travel.encounters import StatedSurprise


class Command(Rolling):
    """A command with nothing to say but its dice."""

    surprise: StatedSurprise | None = None
    """Who is surprised in any encounter that this command brings."""
