"""The words of a name that the players may be told. The rest go to the hex's notes."""

from hexmarch.imports.maps.builder import MapBuilder, ParsedHex
from hexmarch.imports.maps.keys.hiding import SECRET_MARK
from hexmarch.imports.places import Place
from hexmarch.imports.secret_text import mark_asides, mark_secrets, split_secrets
from hexmarch.imports.text import storable, without_markup


def for_players(hex: ParsedHex, written: str) -> str:
    """`written` without its comments, footnotes and markup."""
    return without_markup(_public(hex, mark_secrets(written)))


def shown(hex: ParsedHex, text: str) -> str:
    """`text` without asides such as `(GM: a mimic)`."""
    return _public(hex, mark_asides(text))


def add_hidden(
    hex: ParsedHex, text: str, where: Place, builder: MapBuilder, description: str | None = None
) -> None:
    """Add a hidden feature. A search reveals its name, so remarks on it go to the notes."""
    if any(len(mark.split()) > 3 or ": " in mark for mark in SECRET_MARK.findall(text)):
        hex.add_note(storable(text))
    builder.add_feature(hex, shown(hex, SECRET_MARK.sub("", text)), where, True, description)


def _public(hex: ParsedHex, marked: str) -> str:
    text, aside = split_secrets(marked)
    if aside:
        hex.add_note(aside)
    return text
