"""A check for an encounter, outside those of the day."""

from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid
from hexmarch.expedition.procedures.day.due import has_settlement_table
from hexmarch.expedition.procedures.day.encounter_checks import chance_here, roll_check
from hexmarch.expedition.procedures.meetings import roll_encounter
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag
from hexmarch.travel.encounters import StatedSurprise
from hexmarch.travel.offers import refuse_idle_fields


class EncounterNow(Rolling):
    """A check for an encounter, where the party truly is."""

    force: Flag = False
    """There is an encounter, with no check."""
    night: Flag | None = None
    """Use the night's tables. That is the default once camp is made, or on a dark march."""
    poor_visibility: Flag = False
    surprise: StatedSurprise | None = None


def handle_encounter(turn: Turn, command: EncounterNow) -> None:
    """Check, and roll up what is met. No time passes, and the day's own dice are not shifted."""
    refuse_idle_fields(turn.rules, command)
    night = turn.known.after_dark if command.night is None else command.night
    time, turn.surprise = "night" if night else "day", command.surprise
    chance = chance_here(turn, night, has_settlement_table(turn, night))
    if not (chance or command.force):
        raise Invalid(f"{turn.rules.name} has no check for encounters here. Send force.", "/force")
    with turn.dice.separate_stream("now"):
        for _ in range(roll_check(turn, time, chance) if chance and not command.force else 1):
            roll_encounter(turn, "referee", time, turn.scene(night), command.poor_visibility)
    turn.stopped_by = turn.pause
