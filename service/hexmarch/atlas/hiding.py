"""The names that a hex keeps from the players, and hiding or showing them in another hex."""

import re
from dataclasses import replace

from hexmarch.atlas.maps import Hex
from hexmarch.atlas.place_names import is_settlement, name_key

_NAME = re.compile(r"[^a-z\d\s][^\s\d.]*+(?: [^\s\d.]++){0,4}")


def told_of(hex: Hex) -> list[str]:
    """The names that the players learn on entering a hex."""
    return [*filter(None, [hex.name]), *(it.name for it in hex.features if not it.needs_search)]


def noted_names(hex: Hex) -> list[tuple[str, str]]:
    """Each note by which an import hides a name, as "Name: X" or "Village: X", and X's key."""
    labels = {"name", *(name_key(it.name) for it in hex.features if not it.needs_search)}
    # The village may have been hidden since. Under a secret, "Tomb: looted" is only a note.
    hidden = set() if hex.name else {name_key(it.name) for it in hex.features}
    notes = ((note, *note.partition(": ")) for note in (hex.notes or "").split("\n\n"))
    return [
        (note, name_key(it))
        for note, label, _, it in notes
        if it and (name_key(label) in labels or (name_key(label) in hidden and _NAME.fullmatch(it)))
    ]


def secrets_of(hex: Hex) -> set[str]:
    """The keys of the names that a hex keeps from the players."""
    if not (hex.features or hex.notes):
        return set()
    names = {name_key(it.name) for it in hex.features} | {name for _, name in noted_names(hex)}
    return names - {"", *map(name_key, told_of(hex))}


def hiding(hex: Hex, secrets: set[str]) -> Hex:
    """`hex`, with `secrets` kept from the players. A place's name takes the place with it."""
    if not secrets:
        return hex
    is_secret = name_key(hex.name) in secrets
    features = tuple(
        replace(it, hidden=True)
        if not it.needs_search and (is_secret or name_key(it.name) in secrets)
        else it
        for it in hex.features
    )
    hidden = replace(hex, features=features)
    if is_secret:
        return replace(hidden, name=None, settlement=False, landmark=False, description=None)
    # A settlement with no name may be the very feature that was hidden, unless another says it is.
    may_be_hidden = not hex.name and hidden != hex and not any(map(is_settlement, told_of(hidden)))
    return replace(hidden, settlement=False) if may_be_hidden or "settlement" in secrets else hidden


def showing(hex: Hex, other: Hex) -> Hex:
    """`hex`, with the hidden features that `other` tells of put in plain sight."""
    told = secrets_of(hex).intersection(map(name_key, told_of(other)))
    features = (
        replace(it, hidden=False, chance=None) if name_key(it.name) in told else it
        for it in hex.features
    )
    return replace(hex, features=tuple(features))
