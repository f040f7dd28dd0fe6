"""Giving named fields their roles, for keys that are not tables."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from hexmarch import limits
from hexmarch.imports.maps.keys.columns import (
    normalized,
    parse_columns_option,
    pixel_names,
    role_of,
)
from hexmarch.imports.maps.keys.hiding import flag_hides, is_flag, says_hidden, says_secret
from hexmarch.imports.maps.keys.records import Key, Record
from hexmarch.imports.maps.keys.titles import is_prose, read_title, trimmed
from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport
from hexmarch.imports.secret_text import mark_secrets, split_secrets
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.terrain_words import TerrainWords, is_ruined, is_settlement, words_of
from hexmarch.imports.text import EMPTY, quoted, storable, without_markup

PLACES = ("feature", "hidden_feature", "settlement")
"""The roles that a record may have several of."""
_WRAPPERS = ("position", "pos", "location", "properties", "data", "attributes")
_KINDS = ("tags", "tag", "type", "kind", "category", "status", "state", "access", "hextype")
_EMPTY = EMPTY | {"~", "blank", "tbd", "todo"}
_LABELS = ("name", "title", "label", "primary", "type")
_ENDS_A_NAME = re.compile(r": | [-\u2013]{1,2} |\u2014")
_SHORT_SENTENCE = re.compile(r"((?:\S++ ){0,2}\S*?[a-z]{3})\. ")
_ENDS_A_PHRASE = re.compile(r"[.;\n\u2014]| [-\u2013] ")
_TITLE_PARTS = re.compile(r"(: | [-\u2013|/]{1,2} | ?\u2014 ?|, | ?[(\[]|[)\]])")
_NONE = re.compile(r"(?:none|nothing|no [a-z])|0$", re.IGNORECASE)


class Fields:
    """Makes the records of one key. Whatever has no role is kept in the referee's notes."""

    def __init__(self, columns: str | None, words: TerrainWords, report: ImportReport) -> None:
        self.key = Key([])
        self.report = report
        self._words = words
        self._wanted = {name: role for role, name in parse_columns_option(columns)}
        self.unused = set(self._wanted)
        """The names in the `columns` option that no field has had."""
        self._values = 0
        self.role = lru_cache(maxsize=1024)(self._role)

    def _role(self, name: str) -> tuple[str, int]:
        """A field's role, or "", and its rank among the names for that role."""
        role, rank = role_of(name) or ("", 0)
        if (plain := normalized(name)) in self._wanted and role != "hidden_feature":
            self.unused.discard(plain)
            return self._wanted[plain], -1
        return role, rank

    def spend(self, depth: int = 0) -> None:
        """Count a value. Aliases let a small file, or each file of a zip, stand for millions."""
        self._values += 1
        if self._values > limits.JSON_VALUES or depth > limits.YAML_DEPTH:
            raise too_large(
                f"A key holds at most {limits.JSON_VALUES:,} values, "
                f"nested at most {limits.YAML_DEPTH} deep."
            )

    def _unwrapped(self, fields: dict[str, Any]) -> dict[str, Any]:
        """The fields, with those of an object such as `position` in its place."""
        flat: dict[str, Any] = {}
        for name, value in fields.items():
            if isinstance(value, dict) and (name in _WRAPPERS or self.role(name)[0] == "hex"):
                flat |= {
                    key if key not in fields else f"{name} {key}": it for key, it in value.items()
                }
            else:
                flat[name] = value
        pixels = pixel_names(flat) - self._wanted.keys()
        return {name: it for name, it in flat.items() if name not in pixels}

    def is_placed(self, fields: dict[str, Any]) -> bool:
        """Whether an object's fields say which hex it is about."""
        record = Record(Place())
        for name, value in self._unwrapped(fields).items():
            if self.role(name)[0] in ("hex", "x", "y", "name"):
                self.take(record, name, value)
        return record.is_placed

    def record(self, fields: dict[str, Any], where: Place) -> Record:
        """A record of an object's fields."""
        record, kept = Record(where), {}
        fields = self._unwrapped(fields)
        for name in sorted(fields, key=lambda name: self.role(name)[1]):
            if not self.take(record, name, fields[name]):
                kept[name] = self.in_words(fields[name])
        if lines := [f"{name}: {kept[name]}" for name in fields if kept.get(name)]:
            record.add("notes", "\n".join(lines))
        return record

    def take(self, record: Record, name: str, value: Any, secret: bool = False) -> bool:
        """Put a field in the record by its role. False if the notes must keep any of it."""
        role, rank = self.role(name)
        if role in PLACES:
            role = "hidden_feature" if secret else role
            places = value if isinstance(value, list) else [value]
            return [self._take_place(record, role, it) for it in places].count(False) == 0
        is_whole = not isinstance(value, dict) or role not in ("terrain", "region")
        text = self.in_words(value if is_whole else value.get(_label_of(value)))
        if role == "visible" or (role == "hidden" and is_flag(text)):
            if text and not secret and flag_hides(text, role):
                self._hide(record, f"{name}: {text}")
            return is_flag(text)
        if text.lower() in _EMPTY:
            return bool(role) and is_whole
        if role == "notes":
            record.add(role, text)
            return True
        if role == "hex" and text.isdigit() and normalized(name).startswith("hex"):
            return record.texts.setdefault(role, [text]) == [text]
        if role in ("hex", "name") and not secret:
            return self.take_title(record, text, role, is_chosen=rank < 0)
        # `type` is as often "location" or "dungeon" as it is a terrain.
        if normalized(name) == "type" and rank >= 0 and not self._words.read(text).terrain:
            role = ""
        if role in ("x", "y", "terrain", "region") and role not in record.texts:
            record.add(role, text)
            if normalized(name) == "q" and self.key.axes == "xy":
                self.key.axes = "qr"
            return is_whole and not is_prose(text)
        if name == "s":
            self.key.axes = "qrs"
        elif normalized(name) in _KINDS and not secret:
            tags = [it.strip() for it in text[: limits.TEXT_LENGTH].split(",")]
            if any(is_settlement(it) and " " not in it for it in tags) and not is_ruined(text):
                record.add("settlement", "yes")
            if mark := next(filter(says_hidden, tags), None):
                self._hide(record, mark)
        return False

    def _hide(self, record: Record, mark: str) -> None:
        record.hidden = True
        message = f"{quoted(storable(mark))} was taken to hide a name or a feature."
        self.report.warn("secrets_assumed", message, record.where)

    def take_title(self, record: Record, text: str, role: str, is_chosen: bool = False) -> bool:
        """Take an id and a name from a title or a field, unless the record has them already."""
        title = read_title(text)
        # "Highway 66" and "B2 bunker" are names.
        is_sure = title.says_hex or title.style == "digits" or not title.words
        if title.ids and (is_sure or role == "hex"):
            is_own = record.texts.setdefault("hex", title.ids) == title.ids
            return is_own and self.take_name(record, title.words)
        if role == "hex" and is_chosen:
            record.texts["hex"] = [text]
        return self.take_name(record, text) if role == "name" else is_chosen

    def take_name(self, record: Record, words: str) -> bool:
        """Name a record that has no name. False if the notes must keep the words."""
        if "name" not in record.texts and words and not is_prose(_public(words)):
            record.add("name", words)
        return words in ("", record.text("name"))

    def finish(self, record: Record) -> list[Record]:
        """The record, once for each hex that it is about. `Ashby (forest)` gives a terrain."""
        if (name := record.text("name")) and name == _public(name) and not says_secret(name):
            record.texts["name"] = [self._without_terrain(name, record)]
        if len(ids := record.texts.get("hex", [])) < 2:
            return [record]
        message = f"one entry was given to each of {', '.join(ids)}, and to no hex between them."
        self.report.warn("ids_assumed", message, record.where)
        return [replace(record, texts=record.texts | {"hex": [id]}) for id in ids]

    def _without_terrain(self, name: str, record: Record) -> str:
        """A title without any part that is only a terrain, which goes to the record."""
        parts = _TITLE_PARTS.split(name)
        given = self._words.read(record.text("terrain")).terrain
        for at in range(0, len(parts), 2):
            words, terrain = words_of(parts[at]), self._only_terrain(parts[at])
            if terrain and (
                "terrain" not in record.texts or (terrain == given and len(words) == 1)
            ):
                record.add("terrain", parts[at])
                name = "".join(parts[:at] + parts[at + 2 :])
                break
        if name.count("(") != name.count(")") or name.count("[") != name.count("]"):
            name = re.sub(r"[()\[\]]", "", name)
        return trimmed(name) if len(parts) > 1 else name

    def take_opening(self, record: Record, prose: str) -> None:
        """Take the terrain from prose that opens with nothing else, as `Forest. A hermit` does."""
        opening = _ENDS_A_PHRASE.split(prose[: limits.NAME_LENGTH], maxsplit=1)[0]
        if "terrain" not in record.texts and self._only_terrain(opening):
            record.add("terrain", opening)

    def _only_terrain(self, text: str) -> str | None:
        words = words_of(text)
        return self._words.read(text).terrain if words and self._words.knows(words) else None

    def _take_place(self, record: Record, role: str, value: Any) -> bool:
        about = {}
        if isinstance(value, dict):
            about = dict(value)
            value = about.pop(_label_of(about), "")
            marks = Record(record.where)
            for name in list(about):
                is_flag_field = self.role(name)[0] in ("hidden", "visible")
                if is_flag_field and self.take(marks, name, about[name]):
                    del about[name]
                elif self.role(name)[0] != "notes":
                    marks.hidden |= says_hidden(self.in_words(about[name]))
            role = "hidden_feature" if marks.hidden else role
        name = text = self.in_words(value)
        if text.lower() in _EMPTY or _NONE.match(text) or (is_flag(text) and role != "settlement"):
            return not about and text.lower() in _EMPTY
        # Of "Old mill: a troll lives here", only the first words are for the players.
        if text == _public(text) and not says_secret(text):
            name = _ENDS_A_NAME.split(without_markup(text), maxsplit=1)[0]
            name = short[1] if (short := _SHORT_SENTENCE.match(name)) else name
        if is_prose(_public(name)):
            return False
        record.add(role, name.rstrip("."))
        if about:
            only = about.get("description") if len(about) == 1 else None
            record.descriptions[name.rstrip(".")] = self.in_words(only or about)
        return name in (text, without_markup(text)) and (not about or role != "settlement")

    def in_words(self, value: Any, depth: int = 0) -> str:
        """Any value as text."""
        self.spend(depth)
        if isinstance(value, dict):
            pairs = ((name, self.in_words(it, depth + 1)) for name, it in value.items())
            return "; ".join(f"{storable(name)}: {text}" for name, text in pairs if text)
        if isinstance(value, list):
            between = ", " if all(not isinstance(it, dict) for it in value) else "\n"
            return between.join(filter(None, (self.in_words(it, depth + 1) for it in value)))
        return "" if value is None else storable(str(value)).strip()


def _label_of(fields: dict[str, Any]) -> str:
    """The field that says what an object is called."""
    return next((key for label in _LABELS for key in fields if key.lower() == label), "")


def _public(text: str) -> str:
    return split_secrets(mark_secrets(text))[0]
