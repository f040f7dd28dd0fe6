"""Adding the map, finds and notes of a party that is merged to those of the one that goes on."""

from dataclasses import replace
from functools import partial

from hexmarch import budget
from hexmarch.expedition.model.chart import Correction, Sighting, StrayNote
from hexmarch.expedition.model.world import OtherParty
from hexmarch.expedition.procedures.company.common_map import copy_sighting
from hexmarch.expedition.procedures.march.charting import (
    correction_at,
    features_of_both,
    filled_in,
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
    both, news = partial(_both, is_elder=turn.truth.number < other.state.truth.number), []
    for id in sorted(drawn.keys() | corrections.keys()):
        ours = correction_at(turn, id)
        their = corrections.get(id) or Correction(drawn[id], drawn[id].visited, drawn[id])
        if turn.truth.lost and (id in corrections or world.corrections.get(id)):
            pooled = Correction(
                both(ours.sighting, their.sighting),
                mapped_before=ours.mapped_before or their.mapped_before,
                before=both(ours.before, their.before),
            )
            world.corrections.put(id, pooled)
            world.players.chart.put(id, both(world.players.chart.get(id), drawn.get(id)))
            turn.truth.also_wrong += (id,)
        elif their.sighting:
            copy_sighting(turn, id, their.sighting)
        if correction_at(turn, id).sighting != ours.sighting:
            news.append(id)
    hear_of(turn, news)
    _pool_notes(turn, other)


def _both(ours: Sighting | None, theirs: Sighting | None, is_elder: bool) -> Sighting | None:
    """The account of a party that has been there, or else the elder's, with both's features."""
    if not (ours and theirs):
        return ours or theirs
    younger_first = (theirs, ours) if is_elder else (ours, theirs)
    under, over = sorted(younger_first, key=lambda it: (bool(it.terrain), it.is_walked))
    return merged(under, replace(filled_in(over, under), features=features_of_both(under, over)))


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
