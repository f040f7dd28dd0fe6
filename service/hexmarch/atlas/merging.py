"""Laying what a key says of a hex on what the map has."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hexmarch import limits
from hexmarch.atlas.hiding import hiding, name_key, noted_names, secrets_of, showing, told_of
from hexmarch.atlas.maps import BLANK, Feature, Hex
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
    ours, theirs = _with_secrets_settled(old, replace(BLANK, **changes), takes)
    taken: dict[str, Any] = {}
    for name, value in changes.items():
        was, is_withheld = getattr(ours, name), getattr(theirs, name) != value
        if name == "features" or is_withheld:
            continue
        # Play's guess at a terrain is no work of the referee's.
        is_free = was in (value, getattr(BLANK, name)) or (name == "terrain" and old.assumed)
        if is_free or takes(name, []):
            taken[name] = value
    if "terrain" in taken:
        taken.setdefault("assumed", False)
    if theirs.features:
        taken["features"] = _joined(ours.features, theirs.features, takes)
        if len(taken["features"]) > limits.HEX_FEATURES:
            detail = f"A hex holds at most {limits.HEX_FEATURES} features."
            raise Invalid(detail, f"{pointer}/features")
    taken["notes"] = _notes(taken.get("notes", old.notes), old, ours)
    return replace(ours, **taken)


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


def _notes(text: str | None, old: Hex, ours: Hex) -> str | None:
    """New notes must not take the only copy of a hidden name, nor of a description now hidden."""
    notes, secrets = (text or "").split("\n\n"), secrets_of(old)
    kept = [note for note, name in noted_names(old) if name in secrets]
    kept += [it for it in (old.notes or "").split("\n\n") if it.startswith(_DESCRIPTION)]
    if old.description and not ours.description:
        kept.append(_DESCRIPTION + "\n".join(filter(None, old.description.split("\n"))))
    kept = [note for note in kept if note not in notes]
    return "\n\n".join(filter(None, [text, *kept]))[: limits.TEXT_LENGTH] if kept else text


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
