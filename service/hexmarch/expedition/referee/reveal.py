"""What the referee chooses to tell the players."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hexmarch import budget, limits
from hexmarch.atlas.features import feature_keys
from hexmarch.atlas.grid import HexId, within
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid, Refusal, unknown
from hexmarch.expedition.events.records import Revealed
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.layers import Layer, step_key
from hexmarch.expedition.procedures.march.charting import (
    TERRAIN,
    Redrawing,
    features_of_both,
    find,
    hear_of,
    keep_aside,
    look_round,
    merged,
    redraw,
)
from hexmarch.expedition.procedures.march.notes import write_note
from hexmarch.expedition.procedures.march.sight import from_afar
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Name, Text, Whole
from hexmarch.travel import words

_Which = Annotated[int, Whole(1, 10**9)] | Literal["latest"]
_READ_ONE_BY_ONE = 200


class Reveal(Rolling):
    """Something to tell the players: hexes, a feature, a note, an encounter or a roll."""

    hex: HexId | None = None
    """The hex concerned. Sent alone, it is put on the players' map with its unhidden features."""
    radius: Annotated[int, Whole(0, limits.REVEAL_RADIUS)] | None = None
    """With `hex`: every hex of the map within so many of it."""
    hexes: list[HexId] | None = Field(default=None, min_length=1, max_length=limits.MAP_HEXES)
    whole_map: Flag = False
    """Every hex that the map lists."""
    terrain_only: Flag = False
    """Show the hexes' terrain alone. Those that the party has walked stay as they are."""
    feature: Name | None = None
    """A feature of `hex`, hidden or not."""
    where_believed: Flag = False
    """With a feature of the hex that a lost party stands in: mark it where the party believes it
    is, as a search would, so that the players are not shown that they are lost."""
    note: Text | None = None
    """With `hex`: a note there on the players' map, which does not reveal the hex. Empty text
    removes it. With no `hex`: words for the players' log, such as a rumour."""
    replace_all_notes: Flag = False
    """With a `note`: rub out everyone else's at that hex too, and not only your own."""
    encounter: _Which | None = None
    """An `encounter_number`, or `latest`: the players learn what was met."""
    roll: _Which | None = None
    """A `roll_number`, or `latest`: the players get that row's text, but not its secret."""

    @property
    def shows_hexes(self) -> bool:
        is_bare = not self.feature and self.note is None
        area = self.hexes or self.whole_map or self.radius is not None
        return bool(area or (self.hex and (is_bare or self.terrain_only)))

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        places, told = [self.hex, self.hexes, self.whole_map], self.encounter or self.roll
        is_blank = self.note is not None and not self.note.strip()
        faults = {
            "Give hexes, a note, an encounter or a roll.": not (any(places) or told or self.note),
            "Give only one of hex, hexes and whole_map.": sum(map(bool, places)) > 1,
            "Give a hex with a feature.": self.feature and not self.hex,
            "Give a hex with a radius.": self.radius is not None and not self.hex,
            "Give a feature with where_believed.": self.where_believed and not self.feature,
            "Give hex, hexes or whole_map with terrain_only.": self.terrain_only
            and not any(places),
            "A note with no hex needs some text.": is_blank and not self.hex,
        }
        if fault := next(filter(faults.get, faults), None):
            raise ValueError(fault)
        return self


def handle_reveal(turn: Turn, command: Reveal) -> None:
    """Tell the players. Refused with `nothing_to_reveal`, or for an unknown feature."""
    world, truth, id = turn.world, turn.truth, command.hex
    if command.encounter:
        number, text = _look_up(world.met, command.encounter, truth.encounters, "encounter")
        turn.show(Revealed("encounter", None, text))
        turn.record(Revealed("encounter", None, text, encounter_number=number))
    if command.roll:
        number, text = _look_up(world.rolled, command.roll, truth.rolled, "roll")
        turn.show(Revealed("roll", None, text))
        turn.record(Revealed("roll", None, text, roll_number=number))
    if id and command.note is not None:
        write_note(turn, id, command.note, over_all=command.replace_all_notes)
    elif command.note:
        turn.announce(Revealed("note", None, command.note))
    if command.shows_hexes:
        _reveal_hexes(turn, _chosen(turn, command), command.terrain_only)
    if id and command.feature:
        _reveal_feature(turn, id, command.feature, command.where_believed)


def _look_up(texts: Layer[str], which: _Which, latest: int, what: str) -> tuple[int, str]:
    number = latest if which == "latest" else which
    if (text := texts.get(step_key(number))) is None:
        is_unclear = which == "latest" and latest > 0
        why = "After a merge, give its number." if is_unclear else None
        raise Refusal("nothing_to_reveal", f"There has been no such {what}.", why)
    return number, text


def _chosen(turn: Turn, command: Reveal) -> list[str]:
    """The hexes to show. One that is named must be on the map, but an area may have gaps."""
    atlas, named = turn.atlas, command.hexes or [command.hex or ""]
    is_area = command.whole_map or command.radius
    if command.whole_map:
        named = list(atlas.listed())
    elif command.radius:
        named = within(atlas.layout, named[0], command.radius)
    budget.spend(len(named))
    chosen = []
    for id in dict.fromkeys(named):
        hex = atlas.hex(id)
        if hex.terrain or hex.impassable or (hex.name and not command.terrain_only):
            chosen.append(id)
        elif not is_area:
            raise Refusal("nothing_to_reveal", f"The map does not say what {id} is.")
    if not chosen:
        raise Refusal("nothing_to_reveal", "The map does not say what any of those hexes is.")
    return chosen


def _reveal_hexes(turn: Turn, ids: list[str], terrain_only: bool) -> None:
    if len(ids) > _READ_ONE_BY_ONE:
        for layer in turn.world.players.chart, turn.world.corrections, turn.world.found:
            layer.all()
    for id in ids:
        redraw(turn, id, _showing(turn, id, terrain_only))
    hear_of(turn, ids)
    if len(ids) > 1:
        text = f"{'the terrain of ' if terrain_only else ''}{len(ids):,} hexes"
        turn.announce(Revealed("hexes", None, text))
        return
    seen = turn.world.players.chart.get(ids[0])
    assert seen, "it has just been drawn"
    ground = (
        words.terrain_phrase(seen.terrain) if seen.terrain else seen.impassable and "impassable"
    )
    things = [ground] if terrain_only else [seen.name, ground, *seen.features]
    turn.announce(Revealed("hex", ids[0], ", ".join(it for it in things if it)))


def _showing(turn: Turn, id: str, terrain_only: bool) -> Redrawing:
    if terrain_only:
        return partial(from_afar, turn.atlas.hex(id), TERRAIN)
    return partial(_with_news, replace(look_round(turn, id), visited=False))


def _reveal_feature(turn: Turn, id: str, written: str, where_believed: bool) -> None:
    features, found = feature_keys(turn.atlas.hex(id).features), turn.world.found.get(id) or ()
    wanted = written.casefold()
    keys = [key for key, it in features.items() if wanted in (it.name.casefold(), key.casefold())]
    if not keys:
        hint = unknown("feature", written, (it.name for it in features.values()))
        raise Invalid(f"{id} has no such feature.", "/feature", referee_detail=hint)
    # Of namesakes, it is one that the party has yet to find.
    find(turn, id, [key := min(keys, key=found.__contains__)])
    name, found = features[key].name, (*found, key)
    namesakes = tuple(it.name for key, it in features.items() if it.name == name and key in found)
    marked = partial(_with_features, Sighting(None, features=namesakes, visited=False))
    if where_believed and turn.truth.lost and id == turn.truth.position:
        chart, believed = turn.world.players.chart, turn.known.position
        keep_aside(turn, id, believed, marked)
        chart.put(believed, marked(chart.get(believed)))
        turn.announce(Revealed("feature", believed, name))
    else:
        redraw(turn, id, marked)
        hear_of(turn, [id])
        turn.announce(Revealed("feature", id, name))


def _with_features(news: Sighting, old: Sighting | None) -> Sighting:
    return replace(old, features=features_of_both(old, news)) if old else news


def _with_news(news: Sighting, old: Sighting | None) -> Sighting:
    """A hex's description is not news: the players get it only by going there."""
    return merged(old, replace(news, description=old.description if old else None))
