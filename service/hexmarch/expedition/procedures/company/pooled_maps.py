"""Adding the map, finds and notes of a party that is merged to those of the one that goes on."""

from dataclasses import replace

from hexmarch import budget
from hexmarch.expedition.model.chart import Correction, Sighting, StrayNote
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
    is_elder = turn.truth.number < other.state.truth.number
    for id in sorted(drawn.keys() | corrections.keys()):
        right = correction_at(turn, id)
        true = corrections[id].sighting if id in corrections else drawn[id]
        if turn.truth.lost and (id in corrections or world.corrections.get(id)):
            mapped = corrections[id].mapped_before if id in corrections else drawn[id].visited
            pooled = _both(right.sighting, true, is_elder)
            world.corrections.put(id, Correction(pooled, mapped or right.mapped_before))
            world.players.chart.put(id, _both(world.players.chart.get(id), drawn.get(id), is_elder))
            turn.truth.also_wrong += (id,)
        elif true:
            copy_sighting(turn, id, true)
        if correction_at(turn, id).sighting != right.sighting:
            hear_of(turn, id)
    _pool_notes(turn, other)


def _both(ours: Sighting | None, theirs: Sighting | None, is_elder: bool) -> Sighting | None:
    """The elder party's account of a hex, with the features of both."""
    if not (ours and theirs):
        return ours or theirs
    under, over = (theirs, ours) if is_elder else (ours, theirs)
    over, under = (over, under) if over.terrain else (under, over)
    return merged(under, replace(over, features=features_of_both(under, over)))


def _pool_notes(turn: Turn, other: OtherParty) -> None:
    world, theirs, name = turn.world, other.world, other.state.known.party.name
    for id in theirs.players.notes.all():
        budget.spend()
        for true, note in true_places(theirs, id):
            at = id if turn.truth.lost else true
            ours = [it for it in world.players.notes.get(at) or () if it.author == note.author]
            # Each party's own token has no name, but they are two authors.
            is_anothers = note.author == ("player", None) and ours and ours != [note]
            signed = replace(note, by=name) if is_anothers else note
            add_note(world, at, signed)
            if at != true:
                strays = (*(world.stray_notes.get(at) or ()), StrayNote(*signed.author, true))
                world.stray_notes.put(at, tuple(dict.fromkeys(strays)))
                turn.truth.also_wrong += (at,)
