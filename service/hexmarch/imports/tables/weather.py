"""The effects that a weather table's rows state in words, or as `(I, V, W)`."""

import re
from dataclasses import replace
from typing import Any

from hexmarch.atlas.tables import Row, Table
from hexmarch.imports.tables.headings import WEATHER_WORDS
from hexmarch.imports.terrain_words import words_of

_BY_LETTER = {"I": "impeded", "V": "poor_visibility", "W": "wet"}
# In brackets, in a column of their own, or at the end. After "wind", a W is the west.
_CODE = r"((?:[IVW][,/+& ]{0,3}+){1,3})"
_LETTERS = re.compile(
    rf"(?:[(\[]|(?i:effects?|conditions?|flags?|notes?): |; ){_CODE}(?:[)\];]|$)"
    rf"|(?<=[a-z] )(?<!the )(?<!from )(?<![Ww]ind ){_CODE}$"
)
_ONLY_IN_WEATHER = re.compile(
    r"\([IVW], ?[IVW]|(?i:effects?: (?:travel impeded|poor vis|wet cond))"
)
_PHRASES = {
    "impeded": r"travel (?:is )?impeded|impeded travel|impedes travel|(?<=[:(,;] )impeded",
    "poor_visibility": r"(?:poor|low|reduced) visibility",
    "wet": r"wet conditions",
    "severe": r"severe weather",
}
_PHRASE = re.compile(
    rf"(?<!no )(?<!not )\b(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _PHRASES.items())})", re.I
)


def effects_in(text: str) -> set[str]:
    """The names of the flags of `Row` that a row's text calls for."""
    letters = "".join(code for found in _LETTERS.findall(text) for code in found)
    effects = {effect for letter, effect in _BY_LETTER.items() if letter in letters}
    return effects | {phrase.lastgroup or "" for phrase in _PHRASE.finditer(text)}


def with_effects(table: Table) -> Table:
    """The table with the flags set that its rows' words call for. The words stay as they are."""
    return table.model_copy(update={"rows": [*map(_flagged, table.rows)]})


def _flagged(row: Row) -> Row:
    effects = effects_in(f"{row.text}; {row.secret}" if row.secret else row.text)
    flags: dict[str, Any] = dict.fromkeys(effects, True)
    return replace(row, **flags) if effects else row


def looks_like_weather(rows: list[Row]) -> bool:
    """Whether most of the first rows open with a word for weather, or one states its effects."""
    texts = [row.text[:200] for row in rows[:100] if row.text]
    wording = sum(not WEATHER_WORDS.isdisjoint(words_of(text)[:3]) for text in texts)
    return any(map(_ONLY_IN_WEATHER.search, texts)) or 3 * wording > 2 * len(texts) > 2
