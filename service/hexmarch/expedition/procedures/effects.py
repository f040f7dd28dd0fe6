"""Carrying out the effects of a hazard, a mishap, the weather or a table's row."""

from dataclasses import replace

from hexmarch.atlas.features import feature_keys
from hexmarch.expedition.events.effects import Affected
from hexmarch.expedition.procedures.day.time import lose_points
from hexmarch.expedition.procedures.march.charting import discover
from hexmarch.expedition.procedures.party.strain import tire
from hexmarch.expedition.turn import Turn
from hexmarch.rules.effects import Amount, Effects, as_dice
from hexmarch.travel import mounts
from hexmarch.travel.supplies import with_more


def apply_effects(turn: Turn, effects: Effects | None, text: str = "") -> None:
    """Carry out `effects` now, and tell both sides what they did, after `text`."""
    if not effects:
        return
    done = carry_out(turn, effects)
    # Players may count their own stores. Any other row that does nothing, they could not notice.
    if done.changes_anything or (text and (effects.rations or effects.supplies)):
        turn.announce(replace(done, text=text))
    if done.exhaustion:
        tire(turn, [done.exhaustion] * len(turn.known.party.members), "effect")


def carry_out(turn: Turn, effects: Effects) -> Affected:
    """Make every change but that to exhaustion, which has an event of its own."""
    done = Affected(
        rations=change_rations(turn, _rolled(turn, effects.rations)),
        supplies=change_supplies(
            turn, {it: _rolled(turn, n) for it, n in effects.supplies.items()}
        ),
        mount=_wound_a_mount(turn, effects.mount_damage) if effects.mount_damage else None,
        points_lost=lose_points(turn, -_rolled(turn, effects.travel_points)),
        features=_find_a_feature(turn) if effects.find_feature else (),
    )
    levels = effects.exhaustion
    done.exhaustion = (
        levels if isinstance(levels, int) else turn.dice.risk("effect", as_dice(levels), int)
    )
    return done


def _rolled(turn: Turn, amount: Amount) -> int:
    return amount if isinstance(amount, int) else turn.dice.roll("effect", as_dice(amount))


def change_rations(turn: Turn, more: int) -> int:
    """Add or take rations, if they are tracked. Returns the change that was made."""
    if (held := turn.known.rations) is None:
        return 0
    turn.known.rations = with_more(held, more)
    turn.rations_lacking += max(-more - held, 0)
    return turn.known.rations - held


def change_supplies(turn: Turn, more: dict[str, int]) -> dict[str, int]:
    """As `change_rations`, for each supply."""
    known, changes = turn.known, {}
    for name, amount in more.items():
        if (stock := known.supplies.get(name)) and (
            left := with_more(stock.left, amount)
        ) != stock.left:
            known.supplies = known.supplies | {name: replace(stock, left=left)}
            changes[name] = left - stock.left
    return changes


def _find_a_feature(turn: Turn) -> tuple[str, ...]:
    found = turn.world.found.get(turn.truth.position) or ()
    for key, feature in feature_keys(turn.here()[0].features).items():
        if feature.needs_search and key not in found:
            discover(turn, [key])
            turn.interruptions.append("discovery")
            return (feature.name,)
    return ()


def _wound_a_mount(turn: Turn, damage: str) -> mounts.PushedMount | None:
    if not (herd := turn.known.party.mounts):
        return None
    index = turn.dice.roll("mishap", f"1d{len(herd)}") - 1 if len(herd) > 1 else 0
    hurt = mounts.wound(herd[index], turn.dice.roll("mount_damage", damage))
    hit_points = [mount.hp or 0 for mount in herd]
    hit_points[index] = hurt.hp
    turn.known.party = mounts.with_hit_points(turn.known.party, hit_points)
    return hurt
