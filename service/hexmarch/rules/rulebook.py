"""The rulesets on offer, and house rules made from them."""

import json
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Discriminator, Field, JsonValue, Tag, ValidationError

from hexmarch.dice.notation import parse
from hexmarch.errors import Invalid
from hexmarch.fields import Input, Name, as_invalid, look_up, snake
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
}


class HouseRules(Input):
    """A ruleset with changes."""

    extends: Name = DEFAULT_RULESET
    patch: dict[str, JsonValue] = Field(default={})
    """A JSON Merge Patch (RFC 7396) on what `GET /rulesets/{id}` gives."""


RulesetChoice = Annotated[
    Annotated[Name, Tag("<id>")] | Annotated[HouseRules, Tag("<house>")],
    Discriminator(lambda choice: "<house>" if isinstance(choice, dict | HouseRules) else "<id>"),
]


def merge_patch(target: Any, patch: Any, by_name: bool = False) -> Any:
    """RFC 7396, except that `"Tangled Forest"` patches the entry `tangled_forest`."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    if "rows" in patch and "dice" in patch and _notation(patch) != _notation(merged):
        # The rows of other dice would be rolled by mistake, wherever they are the narrower.
        merged.pop("rows", None)
    for written, value in patch.items():
        key = snake(written) if by_name else written
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge_patch(merged.get(key), value, key in _KEYED_BY_NAME)
    return merged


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
        if folder:
            self._read_folder(folder)

    def resolve(self, choice: str | HouseRules) -> Ruleset:
        """The rules that a request names. Refuses an unknown id or a bad patch."""
        if isinstance(choice, str):
            return look_up(self.rulesets, choice, "ruleset", "/ruleset")
        base = look_up(self.rulesets, choice.extends, "ruleset", "/ruleset/extends")
        try:
            patch = json.dumps(choice.patch)
            return (self._patched if len(patch) < _SMALL_PATCH else self._patch)(base.id, patch)
        except Invalid as error:
            raise error.under("/ruleset/patch") from None

    def _patch(self, base: str, patch: str) -> Ruleset:
        return _validated(merge_patch(self.rulesets[base].model_dump(), json.loads(patch)))

    def _read_folder(self, folder: Path) -> None:
        waiting = dict(_read_files(folder))
        while waiting:
            # A file may extend another in the folder, so take those whose base is ready first.
            unread = {snake(path.stem) for path in waiting}
            ready = (
                p for p, data in waiting.items() if snake(str(data.get("extends"))) not in unread
            )
            path = next(ready, next(iter(waiting)))
            try:
                self._add(snake(path.stem), waiting.pop(path))
            except Invalid as error:
                pointer, detail = error.faults[0]
                raise ValueError(f"{path}: {pointer}: {detail}") from None

    def _add(self, name: str, data: dict[str, Any]) -> None:
        if name in self.rulesets:
            raise Invalid(f"There is already a ruleset named {name}.", "/id")
        if "extends" in data or "patch" in data:
            extends = str(data.pop("extends", DEFAULT_RULESET))
            base = look_up(self.rulesets, extends, "ruleset", "/extends")
            patch = data.pop("patch", {})
            data = merge_patch(merge_patch(base.model_dump(), patch), {"name": name} | data)
        self.rulesets[name] = _validated(data | {"id": name})


def _read_files(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    readers = {".toml": tomllib.loads, ".json": json.loads}
    for path in sorted(folder.iterdir()):
        # Editors and macOS leave hidden files beside the real ones.
        if (read := readers.get(path.suffix.lower())) and not path.name.startswith("."):
            try:
                yield path, dict(read(path.read_text("utf-8-sig")))
            except (OSError, ValueError, TypeError) as error:
                raise ValueError(f"{path}: {error}") from None
