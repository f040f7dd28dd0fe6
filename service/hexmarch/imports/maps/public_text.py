"""The words of a name that the players may be told. The rest go to the hex's notes."""

import re

from hexmarch.imports.maps.builder import MapBuilder, ParsedHex
from hexmarch.imports.places import Place
from hexmarch.imports.secret_text import SECRET_LABEL, mark_asides, mark_secrets, split_secrets
from hexmarch.imports.text import storable, without_markup

_DASH = r"(?: [-\u2013]{1,2} | ?\u2014 ?)"
_SECRET_MARK = re.compile(
    rf"[(\[]{SECRET_LABEL}[^()\[\]]{{0,30}}+[)\]]"
    rf"|^{SECRET_LABEL}(?::|{_DASH})|(?:{_DASH}|[,;:/] ?){SECRET_LABEL}\.?$",
    re.IGNORECASE,
)
"""The label in `Tomb (hidden)`, `Secret: Tomb` or `Tomb - hidden`. It is not part of the name."""
# Matches "Secret door" and "Tomb, hidden by ivy", but not the proper name "Hidden Vale".
_DESCRIBED = re.compile(rf"(?i:(?:^(?:an? )?|{_DASH}|[,;:] )(?:hidden|secret|concealed)) [a-z]")


def says_secret(name: str) -> bool:
    """Whether a name marks itself as hidden, as `Tomb (hidden)` and `Secret door` do."""
    return bool(_SECRET_MARK.search(name) or _DESCRIBED.search(name))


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
    if any(len(mark.split()) > 3 or ": " in mark for mark in _SECRET_MARK.findall(text)):
        hex.add_note(storable(text))
    builder.add_feature(hex, shown(hex, _SECRET_MARK.sub("", text)), where, True, description)


def _public(hex: ParsedHex, marked: str) -> str:
    text, aside = split_secrets(marked)
    if aside:
        hex.add_note(aside)
    return text
