"""Adding the map, finds and notes of a party that is merged to those of the one that goes on."""

from dataclasses import replace

from hexmarch import budget
from hexmarch.expedition.model.chart import Correction, Sighting
from hexmarch.expedition.model.world import OtherParty
from hexmarch.expedition.procedures.company.common_map import copy_sighting
from hexmarch.expedition.procedures.march.charting import (
    correction_at,
    features_of_both,
    find,
    hear_of,
    merged,
)
from hexmarch.expedition.procedures.march.notes import add_note, true_places
from hexmarch.expedition.turn import Turn


def pool_maps(turn: Turn, other: OtherParty) -> None:
    """If both parties are lost, the other's mistakes are copied too, to be corrected later."""
    world, theirs = turn.world, other.world
    drawn, corrections = theirs.players.chart.all(), theirs.corrections.all()
    for id, keys in theirs.found.all().items():
        find(turn, id, keys)
    for id in sorted(drawn.keys() | corrections.keys()):
        right, before = correction_at(turn, id), world.players.chart.get(id)
        if not (id in corrections and turn.truth.lost):
            if seen := corrections[id].sighting if id in corrections else drawn[id]:
                copy_sighting(turn, id, seen)
        else:
            true = corrections[id].sighting
            pooled = _both(right.sighting, true) if true else right.sighting
            mapped = right.mapped_before or corrections[id].mapped_before
            world.corrections.put(id, Correction(pooled, mapped))
            turn.truth.also_wrong += (id,)
            if id in drawn:
                is_elder = turn.truth.number < other.state.truth.number
                on_top = (
                    _both(drawn[id], before) if before and is_elder else _both(before, drawn[id])
                )
                world.players.chart.put(id, on_top)
        if correction_at(turn, id).sighting != right.sighting:
            hear_of(turn, id)
    _pool_notes(turn, other)


def _both(under: Sighting | None, over: Sighting) -> Sighting:
    return merged(under, replace(over, features=features_of_both(under, over)))


def _pool_notes(turn: Turn, other: OtherParty) -> None:
    world, theirs = turn.world, other.world
    for id in theirs.players.notes.all():
        budget.spend()
        for true, note in true_places(theirs, id):
            add_note(world, id if turn.truth.lost else true, note)
        if turn.truth.lost and (strays := theirs.stray_notes.get(id)):
            world.stray_notes.put(
                id, tuple(dict.fromkeys((world.stray_notes.get(id) or ()) + strays))
            )
            turn.truth.also_wrong += (id,)
