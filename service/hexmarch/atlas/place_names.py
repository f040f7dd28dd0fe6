"""What a place's name says: its words, whether it is another's, and whether people live there."""

import re
from unicodedata import normalize

from hexmarch import limits

SETTLEMENTS = frozenset(
    ("thorp", "thorpe", "hamlet", "village", "town", "city", "capital", "metropolis", "settlement")
)
# A place described by one of these words is not a settlement, so it gives a party no beds.
_RUINED = frozenset(
    ("ruin", "ruins", "ruined", "abandoned", "deserted", "derelict", "destroyed", "razed", "sacked")
) | {"former", "uninhabited"}
_WORD = re.compile(r"[^\W_]+")
_ARTICLE_OR_PUNCTUATION = re.compile(r"^(?:the|an?) |[\s.,;:!?'\"_\u2010-\u201f-]")


def name_key(name: str | None) -> str:
    """A form of a name in which "The Tinker's Cave" and "tinkers cave" are the same."""
    return _ARTICLE_OR_PUNCTUATION.sub("", name.casefold()) if name else ""


def words_of(text: str) -> tuple[str, ...]:
    """The words of `text`, in lower case and without punctuation."""
    return tuple(_WORD.findall(normalize("NFKC", text[: limits.NAME_LENGTH]).lower()))


def is_ruined(text: str) -> bool:
    """Whether a place is said to be deserted, as in "Ruined keep" or "Ghost town"."""
    words = words_of(text)
    return not _RUINED.isdisjoint(words) or ("ghost" in words and words[-1] in SETTLEMENTS)


def is_settlement(text: str) -> bool:
    """Whether `text` names an inhabited place: "Town" does, and "Ruined town" does not."""
    return not SETTLEMENTS.isdisjoint(words_of(text)) and not is_ruined(text)
