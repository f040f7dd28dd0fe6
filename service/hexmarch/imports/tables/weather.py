"""The effects that a weather table's rows state in words, or as `(I, V, W)`."""

import re

from hexmarch.atlas.tables import Row
from hexmarch.imports.tables.headings import WEATHER_WORDS
from hexmarch.imports.terrain_words import words_of

_BY_LETTER = {"I": "impeded", "V": "poor_visibility", "W": "wet"}
# In brackets, or as a column of their own. Under `Wind`, a W is the west.
_LETTERS = re.compile(
    r"(?:[(\[]|(?i:effects?|conditions?|flags?|notes?): |; )"
    r"((?:[IVW][,/+& ]{0,3}+){1,3})(?:[)\];]|$)"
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
    letters = "".join(_LETTERS.findall(text))
    effects = {effect for letter, effect in _BY_LETTER.items() if letter in letters}
    return effects | {phrase.lastgroup or "" for phrase in _PHRASE.finditer(text)}


def with_effects(row: Row) -> Row:
    """The row with the flags set that its words call for. The words stay as they are."""
    effects = effects_in(f"{row.text}; {row.secret}" if row.secret else row.text)
    return row.model_copy(update=dict.fromkeys(effects, True)) if effects else row


def looks_like_weather(rows: list[Row]) -> bool:
    """Whether most of the first rows open with a word for weather, or state its effects."""
    texts = [row.text[:200] for row in rows[:100] if row.text]
    stating = sum(bool(effects_in(text)) for text in texts)
    wording = sum(not WEATHER_WORDS.isdisjoint(words_of(text)[:3]) for text in texts)
    return len(texts) > 1 and 3 * (stating + wording) > 2 * len(texts)
