"""The record for an object in JSON, in YAML or in a note's front matter."""

from typing import Any

from hexmarch.imports.maps.keys.fields import PLACES, Fields
from hexmarch.imports.maps.keys.hiding import flag_hides, is_flag, says_hidden
from hexmarch.imports.maps.keys.records import Field, Record
from hexmarch.imports.maps.keys.roles import pixel_names
from hexmarch.imports.maps.keys.titles import read_title
from hexmarch.imports.places import Place
from hexmarch.imports.text import storable

_WRAPPERS = ("position", "pos", "location", "properties", "data", "attributes")
_LABELS = ("name", "title", "label", "primary", "type")


def object_record(values: dict[str, Any], where: Place, fields: Fields) -> Record:
    """A record of an object's values. Those that have no role are kept in the referee's notes."""
    record, values = Record(where), _unwrapped(values, fields)
    ranked = sorted(values, key=fields.rank)
    kept = {name for name in ranked if not _take(record, name, values[name], fields)}
    texts = ((name, in_words(it, fields)) for name, it in values.items() if name in kept)
    if lines := [f"{name}: {text}" for name, text in texts if text]:
        record.add(Field("notes", "\n".join(lines)))
    return record


def is_placed(values: dict[str, Any], fields: Fields) -> bool:
    """Whether an object's values say which hex it is about."""
    record = Record(Place())
    for name, value in _unwrapped(values, fields).items():
        if fields.role(name) in ("hex", "x", "y", "name"):
            _take(record, name, value, fields)
    return record.is_placed


def in_words(value: Any, fields: Fields, depth: int = 0) -> str:
    """Any value as text."""
    fields.spend(depth)
    if isinstance(value, dict):
        pairs = ((name, in_words(it, fields, depth + 1)) for name, it in value.items())
        return "; ".join(f"{storable(name)}: {text}" for name, text in pairs if text)
    if isinstance(value, list):
        between = ", " if all(not isinstance(it, dict) for it in value) else "\n"
        return between.join(filter(None, (in_words(it, fields, depth + 1) for it in value)))
    return "" if value is None else storable(str(value)).strip()


def _unwrapped(values: dict[str, Any], fields: Fields) -> dict[str, Any]:
    """The values, with those of an object such as `position` in its place."""
    flat: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, dict) and (name in _WRAPPERS or fields.role(name) == "hex"):
            flat |= {key if key not in values else f"{name} {key}": it for key, it in value.items()}
        else:
            flat[name] = value
    pixels = pixel_names(flat) - fields.chosen.keys()
    return {name: it for name, it in flat.items() if name not in pixels}


def _take(record: Record, name: str, value: Any, fields: Fields) -> bool:
    role = fields.role(name)
    if role in PLACES:
        places = value if isinstance(value, list) else [value]
        return [_take_place(record, name, it, fields) for it in places].count(False) == 0
    if role == "hex" and isinstance(value, list) and (ids := _listed_ids(value, fields)):
        return fields.take_ids(record, ids)
    if isinstance(value, dict) and role in ("terrain", "region"):
        fields.take(record, name, in_words(value.get(_label_of(value)), fields))
        return False
    return fields.take(record, name, in_words(value, fields))


def _listed_ids(values: list[Any], fields: Fields) -> list[str]:
    """The ids, if each value is one. `[3, 4]` is not two ids, but one hex's column and row."""
    titles = [read_title(in_words(it, fields)) for it in values]
    ids = [id for it in titles for id in it.ids]
    is_pair = len(ids) == 2 and all(len(id) < 4 and id.isdigit() for id in ids)
    return ids if all(it.ids and not it.words for it in titles) and not is_pair else []


def _take_place(record: Record, name: str, place: Any, fields: Fields) -> bool:
    """Take a feature or a settlement. In an object, the other values describe it or hide it."""
    if not isinstance(place, dict):
        return fields.take(record, name, in_words(place, fields))
    about = {key: in_words(it, fields) for key, it in place.items()}
    label, secret = about.pop(_label_of(about), ""), False
    for key, text in list(about.items()):
        role = fields.role(key)
        secret |= (bool(text) and flag_hides(role, text)) or (role != "notes" and says_hidden(text))
        if role in ("hidden", "visible") and is_flag(text):
            del about[key]
    description = about["description"] if about.keys() == {"description"} else about
    return fields.take(record, name, label, secret, in_words(description, fields))


def _label_of(values: dict[str, Any]) -> str:
    """The name of the value that says what an object is called."""
    return next((key for label in _LABELS for key in values if key.lower() == label), "")
