"""A check for an encounter, outside those of the day."""

from hexmarch.dice.notation import Chance
from hexmarch.dice.rolls import Rolling
from hexmarch.expedition.procedures.day.encounter_checks import has_settlement_table, is_hit
from hexmarch.expedition.procedures.meetings import roll_encounter
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag
from hexmarch.travel.encounters import StatedSurprise, encounter_chance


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
    night = turn.known.after_dark if command.night is None else command.night
    time, turn.surprise = "night" if night else "day", command.surprise
    with turn.dice.separate_stream("now"):
        if command.force or is_hit(turn, time, _chance(turn, night)):
            roll_encounter(turn, "referee", time, turn.scene(night), command.poor_visibility)
    turn.stopped_by = turn.pause


def _chance(turn: Turn, night: bool) -> Chance:
    rules, (hex, ground) = turn.rules, turn.here()
    if has_settlement_table(turn, night):
        return rules.encounters.settlement_night if night else rules.encounters.settlement_day
    return encounter_chance(rules, ground, hex.population)
