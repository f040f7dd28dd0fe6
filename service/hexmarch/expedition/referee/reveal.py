"""What the referee chooses to tell the players."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import model_validator

from hexmarch.atlas.features import feature_keys
from hexmarch.atlas.grid import HexId
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid, Refusal, unknown
from hexmarch.expedition.events.records import Revealed
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.march.charting import (
    correction_at,
    features_of_both,
    find,
    hear_of,
    look_round,
    merged,
)
from hexmarch.expedition.procedures.march.notes import write_note
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Name, Text, Whole
from hexmarch.travel import words


class Reveal(Rolling):
    """Something to tell the players: a hex, a feature or a note at a hex, or an encounter."""

    hex: HexId | None = None
    """The hex concerned. Sent alone, it is put on the players' map with its unhidden features."""
    feature: Name | None = None
    """A feature of that hex, hidden or not."""
    where_believed: Flag = False
    """With a feature of the hex that a lost party stands in: mark it where the party believes it
    is, as a search would, so that the players are not shown that they are lost."""
    note: Text | None = None
    """A note for that hex on the players' map, which does not reveal it. Empty text removes it."""
    replace_all_notes: Flag = False
    """With a `note`: rub out everyone else's at that hex too, and not only your own."""
    encounter: Annotated[int, Whole(1, 10**9)] | Literal["latest"] | None = None
    """An `encounter_number`, or `latest`: the players learn what was met."""

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        if not self.hex and (self.feature or self.note is not None or not self.encounter):
            raise ValueError("Give a hex, alone or with a feature or note, or else an encounter.")
        if self.where_believed and not self.feature:
            raise ValueError("Give a feature with where_believed.")
        return self


def handle_reveal(turn: Turn, command: Reveal) -> None:
    """Tell the players. Refused with `nothing_to_reveal`, or for an unknown feature."""
    world, id = turn.world, command.hex
    if command.encounter:
        number = turn.truth.encounters if command.encounter == "latest" else command.encounter
        if (text := world.met.get(step_key(number))) is None:
            raise Refusal("nothing_to_reveal", "There has been no such encounter.")
        turn.show(Revealed("encounter", None, text))
        turn.record(Revealed("encounter", None, text, number))
    if id and command.note is not None:
        write_note(turn, id, command.note, over_all=command.replace_all_notes)
    if id and command.feature:
        _reveal_feature(turn, id, command.feature, command.where_believed)
    elif id and command.note is None:
        _reveal_hex(turn, id)


def _reveal_hex(turn: Turn, id: str) -> None:
    seen = replace(look_round(turn, id), visited=False)
    if not (seen.terrain or seen.name or seen.impassable):
        raise Refusal("nothing_to_reveal", f"The map does not say what {id} is.")
    _tell_of(turn, id, seen)
    things = [seen.name, seen.terrain and words.terrain_phrase(seen.terrain), *seen.features]
    turn.announce(Revealed("hex", id, ", ".join(filter(None, things))))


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
    news = Sighting(None, features=namesakes, visited=False)
    if where_believed and turn.truth.lost and id == turn.truth.position:
        _mark_where_believed(turn, news)
        turn.announce(Revealed("feature", turn.known.position, name))
    else:
        _tell_of(turn, id, news)
        turn.announce(Revealed("feature", id, name))


def _mark_where_believed(turn: Turn, news: Sighting) -> None:
    """Draw `news` at the believed hex. It moves to the true one when the map is corrected."""
    players, corrections = turn.world.players.chart, turn.world.corrections
    true, believed = turn.truth.position, turn.known.position
    right = correction_at(turn, true)
    corrections.put(true, replace(right, sighting=_with_news(right.sighting, news)))
    corrections.put(believed, correction_at(turn, believed))
    players.put(believed, _with_news(players.get(believed), news))


def _tell_of(turn: Turn, id: str, news: Sighting) -> None:
    """Draw `news` at this hex of the players' map, so that it survives any correction."""
    players, corrections = turn.world.players.chart, turn.world.corrections
    hear_of(turn, id)
    players.put(id, _with_news(players.get(id), news))
    if kept := corrections.get(id):
        corrections.put(id, replace(kept, sighting=_with_news(kept.sighting, news)))


def _with_news(old: Sighting | None, news: Sighting) -> Sighting:
    if old and not news.terrain:
        return merged(old, replace(old, features=features_of_both(old, news)))
    return merged(old, news)
