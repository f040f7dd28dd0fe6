"""Notes on the players' map. Each author has at most one at a hex."""

from collections.abc import Iterable
from dataclasses import replace

from hexmarch import budget, limits
from hexmarch.atlas.grid import distance, on_grid, ring
from hexmarch.errors import Refusal
from hexmarch.expedition.events.records import Revealed
from hexmarch.expedition.model.chart import Note, StrayNote
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.model.world import World
from hexmarch.expedition.turn import Turn


def write_note(turn: Turn, id: str, text: str, *, over_all: bool = False) -> None:
    """Replace the author's own note, or with `over_all` everyone's. Refused: `limit_reached`."""
    world, note = turn.world, Note(text, "player" if turn.by_players else "referee", turn.by)
    notes, strays = world.players.notes.get(id) or (), world.stray_notes.get(id) or ()
    notes = tuple(it for it in notes if not over_all and it.author != note.author)
    strays = tuple(it for it in strays if not over_all and (it.role, it.by) != note.author)
    if text:
        if len(notes) >= limits.HEX_NOTES:
            raise Refusal("limit_reached", f"A hex has the notes of {limits.HEX_NOTES} at most.")
        notes += (note,)
        if true := _truly(turn, id):
            strays += (StrayNote(*note.author, true),)
    world.players.notes.put(id, notes or None)
    world.stray_notes.put(id, strays or None)
    turn.announce(Revealed("note", id, text))


def _truly(turn: Turn, believed: str) -> str | None:
    """The hex that a lost party last took for this one, if it has done so since it strayed."""
    truth = turn.truth
    if truth.strayed_at is None:
        return None
    for number in range(truth.steps, truth.strayed_at, -1):
        budget.spend()
        if (step := turn.world.astray.get(step_key(number))) and step.believed == believed:
            return step.true
    if believed == turn.known.position:
        return truth.position
    # The referee knows where things truly are, and may be marking one.
    return _seen_from_afar_as(turn, believed) if turn.by_players else None


def _seen_from_afar_as(turn: Turn, believed: str) -> str | None:
    """The hex that a lost party last drew here without entering it, if it has drawn one."""
    truth, layout, drawn = turn.truth, turn.atlas.layout, turn.world.players.chart.get(believed)
    if not drawn or drawn.visited:
        return None
    for number in range(truth.steps, (truth.strayed_at or 0) - 1, -1):
        budget.spend()
        step = turn.world.astray.get(step_key(number))
        if step and (far := distance(layout, step.believed, believed)) <= step.saw:
            true = ring(layout, step.true, far)[ring(layout, step.believed, far).index(believed)]
            return true if on_grid(true) else None
    return None


def put_notes_right(world: World, ids: Iterable[str]) -> None:
    """Move the notes that a lost party wrote at these hexes to the hexes that they are about."""
    moving: list[tuple[str, Note]] = []
    for id in ids:
        if world.stray_notes.get(id):
            placed = true_places(world, id)
            moving += [it for it in placed if it[0] != id]
            world.players.notes.put(id, tuple(note for at, note in placed if at == id) or None)
            world.stray_notes.put(id, None)
    for id, note in moving:
        add_note(world, id, note)


def true_places(world: World, id: str) -> list[tuple[str, Note]]:
    """Each note at this hex, after the hex that it belongs at."""
    true = {(it.role, it.by): it.true for it in world.stray_notes.get(id) or ()}
    return [(true.get(note.author, id), note) for note in world.players.notes.get(id) or ()]


def add_note(world: World, id: str, note: Note) -> None:
    """Put a note at a hex, after whatever its author has already written there."""
    notes = {it.author: it for it in world.players.notes.get(id) or ()}
    if (old := notes.get(note.author)) and old.text not in note.text:
        text = old.text if note.text in old.text else f"{old.text}\n{note.text}"
        note = replace(note, text=text[: limits.TEXT_LENGTH])
    world.players.notes.put(id, tuple((notes | {note.author: note}).values()))
