"""Climbing for a view."""

from hexmarch.expedition.commands.base import PacedCommand
from hexmarch.expedition.events.sight import Looked
from hexmarch.expedition.procedures.day.phases import open_the_march
from hexmarch.expedition.procedures.day.time import work_at
from hexmarch.expedition.procedures.march.sight import take_in_the_view
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag


class Look(PacedCommand):
    """A climb for a view. In poor visibility or darkness it is paid for, and shows nothing."""

    poor_visibility: Flag = False
    """For any cause but the day's weather, which counts by itself."""
    darkness: Flag | None = None
    """By default it is dark if today's last step was."""


def handle_look(turn: Turn, command: Look) -> None:
    """Pay toward a climb, and once it is paid see the country. Refused with `no_points_left`."""
    if not open_the_march(turn):
        return
    paid, owed = work_at(turn, "look")
    rules, known = turn.rules.look, turn.known
    is_dark = known.after_dark if command.darkness is None else command.darkness
    sees = not (owed or is_dark or command.poor_visibility or known.in_poor_visibility)
    reach = known.sight + rules.further_from.get(turn.here()[1].kind, rules.further) if sees else 0
    turn.announce(Looked(cost=paid, owed=owed, remaining=turn.today.remaining, range=reach))
    turn.truth.vantage = turn.truth.vantage or not owed
    if sees:
        take_in_the_view(turn, reach, rules.landmarks, climbed=True)
