"""What befalls a party, whatever has brought it on."""

from typing import assert_never

from hexmarch.expedition.events.march import Mishap
from hexmarch.expedition.procedures.day.time import spend
from hexmarch.expedition.procedures.meetings import roll_encounter, roll_mishap
from hexmarch.expedition.turn import Turn
from hexmarch.rules.mounts import LeadingMishap
from hexmarch.rules.navigation import Consequence
from hexmarch.travel import mounts

Effect = Consequence | LeadingMishap


def apply_effect(turn: Turn, effect: Effect, poor_visibility: bool = False) -> None:
    """Carry out an effect now. A new kind that has no case here fails the type check."""
    if isinstance(effect, LeadingMishap):
        hurt = _wound_a_mount(turn, effect.mount_damage) if effect.mount_damage else None
        turn.announce(Mishap(effect.text, spend(turn, effect.points_lost), hurt))
        turn.interruptions.append("mishap")
        return
    match effect.kind:
        case "encounter" | "mishap" if not turn.open_play:
            # To come at any other time than a check's would show that the party had failed one.
            turn.truth.trouble += (effect.kind,)
        case "encounter":
            roll_encounter(turn, "lost", poor_visibility=poor_visibility)
        case "mishap":
            roll_mishap(turn, turn.rules.daytime, turn.scene())
        case "veer" | "circles" | "slowed":
            # These last all day, and each step reads them from `SecretDay.effect`.
            pass
        case _:
            assert_never(effect.kind)


def _wound_a_mount(turn: Turn, damage: str) -> mounts.PushedMount | None:
    if not (herd := turn.known.party.mounts):
        return None
    index = turn.dice.roll("mishap", f"1d{len(herd)}") - 1 if len(herd) > 1 else 0
    hurt = mounts.wound(herd[index], turn.dice.roll("mount_damage", damage))
    hit_points = [mount.hp or 0 for mount in herd]
    hit_points[index] = hurt.hp
    turn.known.party = mounts.with_hit_points(turn.known.party, hit_points)
    return hurt
