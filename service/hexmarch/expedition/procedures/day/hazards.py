"""The hazard die, which some rules roll in place of each check for an encounter."""

from hexmarch.dice.purposes import RollNeeded
from hexmarch.expedition.events.effects import Affected
from hexmarch.expedition.events.secret import HazardRolled
from hexmarch.expedition.procedures.effects import apply_effects
from hexmarch.expedition.procedures.meetings import store_roll
from hexmarch.expedition.turn import Turn
from hexmarch.rules.encounters import Hazard
from hexmarch.rules.lookup import Lookup
from hexmarch.travel.encounters import roll_hazard, what_is_met


def play_hazard(turn: Turn, hazards: Lookup[Hazard], time: str, night: bool) -> bool:
    """Roll the die and carry out its row. Says whether an encounter is to follow."""
    try:
        hazard = roll_hazard(hazards, turn.dice)
    except RollNeeded as needed:
        raise needed.with_context(subject=time.replace("_", " ")) from None
    rolled = HazardRolled(time, hazard)
    if hazard.kind == "signs":
        rolled.signs = what_is_met(
            turn.world.land.tables, "encounter", turn.scene(night), turn.dice
        )
        rolled.roll_number = store_roll(turn, rolled.signs.text)
        turn.show(Affected(hazard.text))
    turn.record(rolled)
    if hazard.effects:
        apply_effects(turn, hazard.effects, "" if hazard.kind else hazard.text)
    elif not hazard.kind:
        turn.announce(Affected(hazard.text))
    return hazard.kind == "encounter"
