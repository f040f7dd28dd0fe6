"""The rulesets on offer, and house rules made from them."""

import json
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Discriminator, Field, JsonValue, Tag, ValidationError

from hexmarch.dice.notation import parse
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import Input, Name, adapter, as_invalid, look_up, pointer_to, snake
from hexmarch.rules.idle_patches import refuse_idle_changes
from hexmarch.rules.ruleset import Ruleset

DEFAULT_RULESET = "dolmenwood"
_SHIPPED = Path(__file__).parent / "data"
_SMALL_PATCH = 4096
"""Patches of this many characters or more are not cached, since their rules may be very large."""
_KEYED_BY_NAME = {
    "classes",
    "kinds",
    "terrains",
    "vehicles",
    "mounts",
    "populations",
    "times",
    "paces",
    "routes",
    "directions",
    "guides",
    "weather",
    "forage",
    "sleep",
    "miles_a_day",
    "supplies",
    "abilities",
}


_CHECK_FORMS = {"x", "sides"}, {"at_least"}, {"under"}
_Borrowed = Annotated[dict[Name, Annotated[list[Name], Field(max_length=50)]], Field(max_length=10)]


class HouseRules(Input):
    """A ruleset with changes."""

    extends: Name = DEFAULT_RULESET
    borrows: _Borrowed = Field(default={})
    """By ruleset, the sections or paths to copy from it before the patch, such as `weather`."""
    patch: dict[str, JsonValue] = Field(default={})
    """A JSON Merge Patch (RFC 7396) on what `GET /rulesets/{id}` gives."""


RulesetChoice = Annotated[
    Annotated[Name, Tag("<id>")] | Annotated[HouseRules, Tag("<house>")],
    Discriminator(lambda choice: "<house>" if isinstance(choice, dict | HouseRules) else "<id>"),
]


@cache
def shipped_terrains() -> frozenset[str]:
    """The ids of the terrains that every shipped ruleset starts from."""
    return frozenset(tomllib.loads((_SHIPPED / "base.toml").read_text("utf-8"))["terrains"])


def merge_patch(target: Any, patch: Any, by_name: bool = False) -> Any:
    """RFC 7396, except that `"Tangled Forest"` patches the entry `tangled_forest`."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    if "rows" in patch and "dice" in patch and _notation(patch) != _notation(merged):
        # The rows of other dice would be rolled by mistake, wherever they are the narrower.
        merged.pop("rows", None)
    if (form := _form_of(patch)) and form != _form_of(merged):
        # A check that is written another way keeps nothing of the old one but its dice.
        merged = {"dice": merged["dice"]} if "dice" in merged and "x" not in form else {}
    for written, value in patch.items():
        key = snake(written) if by_name else written
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge_patch(merged.get(key), value, key in _KEYED_BY_NAME)
    return merged


def _form_of(check: dict[str, Any]) -> set[str] | None:
    return next((it for it in _CHECK_FORMS if any(check.get(k) is not None for k in it)), None)


def _notation(lookup: dict[str, Any]) -> object:
    try:
        notation = parse(lookup["dice"])
    except (KeyError, TypeError, ValueError, AttributeError):
        return None
    return notation.dice, notation.bonus


def _validated(data: Any) -> Ruleset:
    try:
        return Ruleset.model_validate(data)
    except ValidationError as error:
        raise as_invalid(error) from None


class Rulebook:
    """The shipped rulesets, and any in the operator's folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.rulesets: dict[str, Ruleset] = {}
        self._patched = lru_cache(maxsize=64)(self._patch)
        self._read_folder(_SHIPPED)
        # Listed for choosing from: the default first, and last any that is only to build on.
        listed = sorted(self.rulesets.values(), key=lambda it: not it.encounters)
        self.rulesets = {it.id: it for it in (self.rulesets[DEFAULT_RULESET], *listed)}
        if folder:
            self._read_folder(folder)

    def resolve(self, choice: str | HouseRules) -> Ruleset:
        """The rules that a request names. Refuses an unknown id or a bad patch."""
        if isinstance(choice, str):
            return look_up(self.rulesets, choice, "ruleset", "/ruleset")
        base = look_up(self.rulesets, choice.extends, "ruleset", "/ruleset/extends")
        changes = json.dumps([choice.borrows, choice.patch])
        try:
            return (self._patched if len(changes) < _SMALL_PATCH else self._patch)(base.id, changes)
        except Invalid as error:
            raise error.under("/ruleset") from None

    def _patch(self, id: str, changes: str) -> Ruleset:
        borrows, patch = json.loads(changes)
        base = self._with_borrowed(self.rulesets[id].model_dump(), borrows)
        try:
            rules = _validated(merge_patch(base, patch))
            refuse_idle_changes(base, patch, rules)
        except Invalid as error:
            raise error.under("/patch") from None
        return rules

    def _with_borrowed(self, data: dict[str, Any], borrows: dict[str, list[str]]) -> dict[str, Any]:
        for id, paths in borrows.items():
            pointer = pointer_to("borrows", id)
            lender = look_up(self.rulesets, id, "ruleset", pointer).model_dump()
            for path in paths:
                data = _with_part(data, path.split("."), lender, pointer)
        return data

    def _read_folder(self, folder: Path) -> None:
        waiting = dict(_read_files(folder))
        while waiting:
            # A file may extend another in the folder, so take those whose base is ready first.
            unread = {snake(path.stem) for path in waiting}
            ready = (p for p, data in waiting.items() if unread.isdisjoint(_built_on(data)))
            path = next(ready, next(iter(waiting)))
            try:
                self._add(snake(path.stem), waiting.pop(path))
            except Invalid as error:
                pointer, detail = error.faults[0]
                raise ValueError(f"{path}: {pointer}: {detail}") from None

    def _add(self, name: str, data: dict[str, Any]) -> None:
        if name in self.rulesets:
            raise Invalid(f"There is already a ruleset named {name}.", "/id")
        try:
            borrows = adapter(_Borrowed).validate_python(data.pop("borrows", {}))
        except ValidationError as error:
            raise as_invalid(error).under("/borrows") from None
        base, patch = {}, data.pop("patch", None)
        if "extends" in data or patch is not None:
            extends = str(data.pop("extends", DEFAULT_RULESET))
            base = look_up(self.rulesets, extends, "ruleset", "/extends").model_dump()
            data = {"name": name} | data
        base = self._with_borrowed(base, borrows)
        rules = _validated(merge_patch(merge_patch(base, patch or {}), data) | {"id": name})
        if patch:
            refuse_idle_changes(base, patch, rules)
        self.rulesets[name] = rules


def _built_on(data: dict[str, Any]) -> set[str]:
    lenders = data["borrows"] if isinstance(data.get("borrows"), dict) else ()
    return {snake(str(id)) for id in (data.get("extends"), *lenders)}


def _with_part(data: Any, path: list[str], lender: Any, pointer: str) -> dict[str, Any]:
    """A copy of `data` that has what `lender` has at `path`."""
    name, *rest = path
    if not isinstance(lender, dict) or name not in lender or name == "id":
        raise Invalid(unknown("section", name, lender if isinstance(lender, dict) else ()), pointer)
    own: dict[str, Any] = data if isinstance(data, dict) else {}
    part = _with_part(own.get(name), rest, lender[name], pointer) if rest else lender[name]
    return own | {name: part}


def _read_files(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    readers = {".toml": tomllib.loads, ".json": json.loads}
    for path in sorted(folder.iterdir()):
        # Editors and macOS leave hidden files beside the real ones.
        if (read := readers.get(path.suffix.lower())) and not path.name.startswith("."):
            try:
                yield path, dict(read(path.read_text("utf-8-sig")))
            except (OSError, ValueError, TypeError) as error:
                raise ValueError(f"{path}: {error}") from None
