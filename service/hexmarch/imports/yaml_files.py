"""Reading YAML as lists, dictionaries and text, within limits."""

from itertools import takewhile
from typing import Any

import yaml

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.text import quoted, storable


class YamlObject(dict[str, Any]):
    """A YAML mapping, which knows the line that it starts on."""

    line = 0


def yaml_values(text: str) -> list[Any]:
    """Parse each document of `text`. Refuses invalid YAML, and any that is past the limits.

    Every scalar is text, since YAML would read `0101` as 65 and `no` as false. Tags are ignored.
    """
    try:
        builder = _Builder(text)
        return [builder.value(it, 0) for it in builder.events if isinstance(it, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line = 1 + (error.problem_mark.line if error.problem_mark else 0)
        raise Invalid(f"Line {line}: this is not valid YAML ({error.problem}).") from None
    except yaml.YAMLError as error:
        raise Invalid(f"The file is not valid YAML ({str(error).splitlines()[0]}).") from None


class _Builder:
    """Builds values from the parser's events, since PyYAML's loader cannot be stopped early."""

    def __init__(self, text: str) -> None:
        self.events = yaml.parse(text, yaml.CBaseLoader)
        # Each anchor's value, and how many values and characters an alias of it stands for.
        self._anchors: dict[str | None, tuple[Any, int, int]] = {}
        self._values = self._length = 0

    def value(self, event: yaml.NodeEvent, depth: int) -> Any:
        line = 1 + (event.start_mark.line if event.start_mark else 0)
        values, length = self._values, self._length
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Invalid(f"Line {line}: no anchor comes before *{str(event.anchor)[:60]}.")
            value, *size = self._anchors[event.anchor]
            self._count(*size)
        elif isinstance(event, yaml.ScalarEvent):
            value = storable(event.value)
            self._count(1, len(value))
        elif depth == limits.YAML_DEPTH:
            raise too_large(f"YAML is nested at most {limits.YAML_DEPTH} deep.")
        else:
            self._count(1, 0)
            inner = takewhile(lambda it: isinstance(it, yaml.NodeEvent), self.events)
            items = [self.value(it, depth + 1) for it in inner]
            value = _mapping(items, line) if isinstance(event, yaml.MappingStartEvent) else items
        self._anchors[event.anchor] = value, self._values - values, self._length - length
        return value

    def _count(self, values: int, length: int) -> None:
        self._values, self._length = self._values + values, self._length + length
        if self._values > limits.YAML_VALUES or self._length > limits.FILE_TEXT:
            raise too_large(
                f"YAML holds at most {limits.YAML_VALUES:,} values and {limits.FILE_TEXT:,} "
                "characters, counting an alias as all that it stands for."
            )


def _mapping(items: list[Any], line: int) -> YamlObject:
    mapping = YamlObject()
    mapping.line = line
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            raise Invalid(f"Line {line}: a key must be text. Put it in quotes.")
        if key in mapping:
            raise Invalid(f"Line {line}: the mapping here has the key {quoted(key)} twice.")
        mapping[key] = value
    merged = mapping.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        if not isinstance(other, dict):
            raise Invalid(f"Line {line}: << takes a mapping, or a list of them.")
        mapping.update({key: it for key, it in other.items() if key not in mapping})
    return mapping
