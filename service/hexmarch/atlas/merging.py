"""Laying what a key says of a hex on what the map has."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hexmarch import limits
from hexmarch.atlas.hiding import hiding, noted_names, secrets_of, showing, told_of
from hexmarch.atlas.maps import BLANK, Feature, Hex
from hexmarch.atlas.place_names import name_key
from hexmarch.errors import Invalid

Takes = Callable[[str, list[str]], bool]
"""Given a kind of conflict, and any names that it is about, says whether the key's side wins."""

DECLINED = ("showing", "removal")
"""By default the map keeps its secrets and its features."""
_DETAILS = ("roadside", "chance", "description", "id")
_DESCRIPTION = "Hidden description: "


def merged(
    old: Hex, changes: dict[str, Any], pointer: str, takes: Takes = lambda it, _: it not in DECLINED
) -> Hex:
    """`old` with a key's `changes` laid on it. Refuses more features than a hex holds."""
    given = replace(BLANK, **changes)
    ours, theirs = _with_secrets_settled(old, given, takes)
    taken: dict[str, Any] = {}
    for name, value in changes.items():
        was, is_withheld = getattr(ours, name), getattr(theirs, name) != value
        if name in ("features", "notes", "assumed") or is_withheld:
            continue
        # Play's guess at a terrain is no work of the referee's.
        is_free = was in (value, getattr(BLANK, name)) or (name == "terrain" and old.assumed)
        if is_free or takes(name, []):
            taken[name] = value
    if "terrain" in taken:
        taken["assumed"] = given.assumed and (old.assumed or old.terrain != given.terrain)
    features = _joined(ours.features, theirs.features, takes) if theirs.features else ours.features
    # A secret that is now shown as the hex's name would only be repeated by a bare feature.
    shown = {name_key(taken.get("name", ours.name))} & (secrets_of(old) | secrets_of(given))
    features = tuple(
        it for it in features if it.needs_search or it.description or name_key(it.name) not in shown
    )
    if len(features) > limits.HEX_FEATURES:
        raise Invalid(f"A hex holds at most {limits.HEX_FEATURES} features.", f"{pointer}/features")
    kept = _hidden_notes(old, ours, theirs)
    notes = _with_notes(changes.get("notes", old.notes), kept)
    if old.notes and not {*_paragraphs(notes)} >= {*_paragraphs(old.notes)}:
        notes = notes if takes("notes", []) else _with_notes(old.notes, kept)
    return replace(ours, **taken, features=features, notes=notes)


def _with_secrets_settled(old: Hex, given: Hex, takes: Takes) -> tuple[Hex, Hex]:
    """The map's hex and the key's, once they agree on what is hidden."""
    ours, theirs = hiding(old, secrets_of(given)), hiding(given, secrets_of(old))
    hides = ours == old or takes("hiding", _withheld(old, ours))
    ours = ours if hides else old
    if theirs != given and takes("showing", _withheld(given, theirs)):
        ours, theirs = showing(ours, given), given
    return ours, theirs if hides else showing(theirs, old)


def _withheld(shown: Hex, hidden: Hex) -> list[str]:
    """What the players would be told of one hex and not of the other."""
    names = dict.fromkeys(name for name in told_of(shown) if name not in told_of(hidden))
    return [*names] or ["Settlement"]


def _hidden_notes(old: Hex, ours: Hex, theirs: Hex) -> list[str]:
    """The notes that may be the only copy of a hidden name, or of a description now hidden."""
    secrets = secrets_of(old) | secrets_of(theirs)
    notes = [note for hex in (old, theirs) for note, name in noted_names(hex) if name in secrets]
    notes += [it for it in _paragraphs(old.notes) if it.startswith(_DESCRIPTION)]
    if old.description and not ours.description:
        notes.append(_DESCRIPTION + "\n".join(filter(None, old.description.split("\n"))))
    return [*dict.fromkeys(notes)]


def _with_notes(text: str | None, notes: list[str]) -> str | None:
    """`text`, then the `notes` that it lacks. If that is too long, `text` is what is cut."""
    has = set(_paragraphs(text))
    if not (more := "\n\n".join(it for it in notes if it not in has)[: limits.TEXT_LENGTH]):
        return text
    start = (text or "")[: max(limits.TEXT_LENGTH - len(more) - 2, 0)]
    return f"{start}\n\n{more}" if start else more


def _paragraphs(notes: str | None) -> list[str]:
    return notes.split("\n\n") if notes else []


def _joined(
    old: tuple[Feature, ...], given: tuple[Feature, ...], takes: Takes
) -> tuple[Feature, ...]:
    """The map's features with the details that the key gives them, and then the key's others."""
    features, new = [], [((name_key(it.name), it.needs_search), it) for it in given]
    for was in old:
        sort = name_key(was.name), was.needs_search
        if pair := next((it for it in new if it[0] == sort), None):
            new.remove(pair)
            features.append(_updated(was, pair[1], takes))
        elif not takes("removal", [was.name]):
            features.append(was)
    return (*features, *(it for _, it in new))


def _updated(was: Feature, now: Feature, takes: Takes) -> Feature:
    said = {name: it for name in _DETAILS if (it := getattr(now, name))}
    # A key may mend a name's spelling. One that only mentions a secret may not rename it.
    said |= {} if was.needs_search else {"name": now.name}
    clashes = {name for name, it in said.items() if getattr(was, name) not in (it, None, False)}
    if clashes and not takes("features", [was.name]):
        said = {name: it for name, it in said.items() if name not in clashes}
    return replace(was, **said)
