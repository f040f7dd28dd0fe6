"""The fields of a key that is not a table.

A table's cell is taken at its word. These fields are free text, so only the part that is plainly a
name or a terrain keeps its role, and the caller puts the rest in the referee's notes.
"""

import re
from functools import lru_cache

from hexmarch import limits
from hexmarch.atlas.place_names import is_ruined, is_settlement, words_of
from hexmarch.imports.maps.keys.hiding import TAGS, is_flag
from hexmarch.imports.maps.keys.records import Field, Record
from hexmarch.imports.maps.keys.roles import normalized, parse_columns_option, role_of
from hexmarch.imports.maps.keys.titles import (
    is_proper_name,
    is_prose,
    public_part,
    read_title,
    trimmed,
)
from hexmarch.imports.maps.public_text import says_secret
from hexmarch.imports.report import ImportReport
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.terrain_words import TerrainWords
from hexmarch.imports.text import EMPTY, without_markup

PLACES = ("feature", "hidden_feature", "settlement")
"""The roles that a record may have several of."""
_MOST_TAGS = 20
_ONE_EACH = ("x", "y", "terrain", "region")
_EMPTY = EMPTY | {"~", "blank", "tbd", "todo", "empty", "unnamed", "?", "???"}
_NONE = re.compile(r"(?:none|nothing|no [a-z])|0$", re.IGNORECASE)
_ENDS_A_NAME = re.compile(r": | [-\u2013]{1,2} |\u2014")
_SHORT_SENTENCE = re.compile(r"((?:\S++ ){0,2}\S*?[a-z]{3})\. ")
_ENDS_A_PHRASE = re.compile(r"[.;)\n\u2014]| [-\u2013] ")
_REMARK = re.compile(r" [(\[]([^()\[\]]++)[)\]](?![(\]])")
_TITLE_PARTS = re.compile(r"(: | [-\u2013|/]{1,2} | ?\u2014 ?|[,;] | ?[(\[]|[)\]])")


class Fields:
    """Adds fields to the records of one key. A `take` returns False if notes must keep the text."""

    def __init__(self, columns: str | None, words: TerrainWords, report: ImportReport) -> None:
        self.report = report
        self._words = words
        self.chosen = {name: role for role, name in parse_columns_option(columns)}
        """The roles that the `columns` option gives, by normalized name."""
        self.unused = set(self.chosen)
        """The names in the `columns` option that no field has had."""
        self._values = 0
        self.role = lru_cache(maxsize=1024)(self._role)
        self.rank = lru_cache(maxsize=1024)(self._rank)

    def _role(self, name: str) -> str:
        """The role of a field with this name, or ""."""
        role, _ = role_of(name)
        if (plain := normalized(name)) in self.chosen and role != "hidden_feature":
            self.unused.discard(plain)
            return self.chosen[plain]
        return role

    def _rank(self, name: str) -> int:
        """Of two fields for one role, the lower in rank is read: `name`, and not `title`."""
        return -1 if normalized(name) in self.chosen else role_of(name)[1]

    def spend(self, depth: int) -> None:
        """Count a value. Aliases let a small file, or each file of a zip, stand for millions."""
        self._values += 1
        if self._values > limits.JSON_VALUES or depth > limits.YAML_DEPTH:
            raise too_large(
                f"A key holds at most {limits.JSON_VALUES:,} values, "
                f"nested at most {limits.YAML_DEPTH} deep."
            )

    def take(
        self, record: Record, name: str, text: str, secret: bool = False, about: str = ""
    ) -> bool:
        """Add a field in the role that its name gives it."""
        field, plain = Field(role := self.role(name), text, name, secret, about), normalized(name)
        # A secret part of a note gives only hidden places and the land. Its flags are its own.
        if secret and role not in (*PLACES, *_ONE_EACH):
            return False
        if role == "visible" or (role in ("hidden", "hidden_feature") and is_flag(text)):
            record.add(field)
            return is_flag(text) and not about
        if text.lower() in _EMPTY:
            return bool(role) and not about
        if role in PLACES:
            return _take_place(record, field)
        if role == "hex" and not read_title(text).ids:
            # A bare `id: 7` is a serial number, but `hex: 7` is meant as the hex's id.
            is_id = plain in self.chosen or (plain.startswith("hex") and text[-4:].isdigit())
            return is_id and self.take_ids(record, [text])
        if role in ("hex", "name"):
            return self.take_title(record, text, is_id=role == "hex")
        # `type` is as often "location" or "dungeon" as it is a terrain.
        if plain == "type" and plain not in self.chosen and not self._words.read(text).terrain:
            role = ""
        if role == "notes" or (role in _ONE_EACH and role not in record.fields):
            record.add(field)
            return role == "notes" or not is_prose(text)
        if not secret:
            record.add(field._replace(role=""))
            if plain in TAGS and _has_settlement_tag(text):
                record.add(Field("settlement", "yes"))
            for tag in text.split(",")[:_MOST_TAGS] if plain in TAGS else ():
                self.suggest_terrain(record, tag.rpartition("/")[2])
        return False

    def take_title(self, record: Record, text: str, is_id: bool = False) -> bool:
        """Take an id and a name from a title, unless the record has others already."""
        title = read_title(text)
        # "Highway 66" and "B2 bunker" are names.
        if title.ids and (is_id or title.says_hex or title.style == "digits" or not title.words):
            return self.take_ids(record, title.ids) and self.take_name(record, title.words)
        return not is_id and self.take_name(record, text)

    @staticmethod
    def take_ids(record: Record, ids: list[str]) -> bool:
        """Say which hexes a record is about, unless it has better ids than `Hex 7` already."""
        has_serial = len(old := record.text("hex")) < 3 and old.isdigit()
        if ids and (not old or (has_serial and len(ids[0]) > 2)):
            record.fields["hex"] = [Field("hex", id) for id in ids]
        return [it.text for it in record.of("hex")] == ids

    @staticmethod
    def take_name(record: Record, words: str) -> bool:
        """Name a record that has no name, unless the words are prose."""
        if "name" not in record.fields and words and not is_prose(public_part(words)):
            record.add(Field("name", words))
        return words in ("", record.text("name"))

    def add_prose(self, record: Record, prose: str) -> None:
        """Add notes, and a terrain if they open with nothing else, as `Forest. A hermit` does."""
        if prose:
            record.add(Field("notes", prose))
        self.suggest_terrain(record, _ENDS_A_PHRASE.split(prose[: limits.NAME_LENGTH])[0])

    def suggest_terrain(self, record: Record, words: str) -> None:
        """Note words that say nothing but a terrain. They count if no field or title gives one."""
        if self._words.only_terrain(words):
            record.add(Field("suggested", words))

    def finish(self, record: Record) -> Record:
        """Settle a record's name and terrain. `Ashby (forest)` gives both."""
        if (name := record.text("name")) and _is_plain(name):
            name = _without_remarks(self._without_terrain(name, record), record)
            record.fields["name"] = [Field("name", "" if name.lower() in _EMPTY else name)]
        if suggested := record.fields.pop("suggested", None):
            record.fields.setdefault("terrain", suggested)
        return record

    def _without_terrain(self, name: str, record: Record) -> str:
        """A title without any part that is only a terrain, which goes to the record."""
        parts = _TITLE_PARTS.split(name)
        given = self._words.read(record.text("terrain")).terrain
        for at in range(0, len(parts), 2):
            terrain = self._words.only_terrain(parts[at])
            is_repeat = terrain == given and len(words_of(parts[at])) == 1
            if terrain and (is_repeat or "terrain" not in record.fields):
                record.add(Field("terrain", parts[at]))
                name = "".join(parts[:at] + parts[at + 2 :])
                break
        if name.count("(") != name.count(")") or name.count("[") != name.count("]"):
            name = re.sub(r"[()\[\]]", "", name)
        return trimmed(name) if len(parts) > 1 else name


def _without_remarks(name: str, record: Record) -> str:
    """A title without remarks such as `(a troll's lair)` or `(Village)`, which go to the notes."""

    def noted(remark: re.Match[str]) -> str:
        if _has_settlement_tag(remark[1]) and not is_ruined(name):
            record.add(Field("settlement", "yes"))
        elif is_proper_name(remark[1]):
            return remark[0]
        record.add(Field("notes", remark[1]))
        return ""

    return _REMARK.sub(noted, name)


def _take_place(record: Record, field: Field) -> bool:
    name = text = field.text
    if _NONE.match(text) or (is_flag(text) and field.role != "settlement"):
        return False
    # Of "Old mill: a troll lives here", only the first words are for the players.
    if _is_plain(text):
        name = _ENDS_A_NAME.split(without_markup(text), maxsplit=1)[0]
        name = short[1] if (short := _SHORT_SENTENCE.match(name)) else name
    if is_prose(public_part(name)):
        return False
    record.add(field._replace(text=name.rstrip(".")))
    return name in (text, without_markup(text)) and not (field.about and field.role == "settlement")


def _has_settlement_tag(text: str) -> bool:
    tags = (it.strip() for it in text[: limits.TEXT_LENGTH].split(","))
    return any(is_settlement(it) and " " not in it for it in tags) and not is_ruined(text)


def _is_plain(name: str) -> bool:
    """Whether a name has no secret or mark of one, which cutting the name might lay bare."""
    return name == public_part(name) and not says_secret(name)
