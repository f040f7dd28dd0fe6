"""Reading YAML as lists, dictionaries and text, within limits."""

from dataclasses import dataclass, field
from typing import Any

import yaml

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.text import quoted, storable


class YamlObject(dict[str, Any]):
    """A YAML mapping, which knows the line that it starts on."""

    line = 0


@dataclass(slots=True)
class _Node:
    """A value, and its size and depth with every alias in it written out."""

    value: Any
    anchor: str | None = None
    values: int = 1
    length: int = 0
    depth: int = 0
    line: int = 0
    items: list["_Node"] = field(default_factory=list)


def yaml_values(text: str) -> list[Any]:
    """Parse each document of `text`. Refuses invalid YAML, and any that is past the limits.

    Every scalar is text, since YAML would read `0101` as 65 and `no` as false. Tags are ignored.
    """
    try:
        return _documents(text)
    except yaml.MarkedYAMLError as error:
        line = 1 + (error.problem_mark.line if error.problem_mark else 0)
        raise Invalid(f"Line {line}: this is not valid YAML ({error.problem}).") from None
    except yaml.YAMLError as error:
        cause = str(error).partition("\n")[0]
        raise Invalid(f"The file is not valid YAML ({cause}).") from None


def _documents(text: str) -> list[Any]:
    # Values are built from the parser's events: its loader recurses, and cannot be stopped early.
    stack, anchors = [_Node([])], dict[str | None, _Node]()
    values = length = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        line = 1 + (event.start_mark.line if event.start_mark else 0)
        if isinstance(event, yaml.CollectionStartEvent):
            empty = YamlObject() if isinstance(event, yaml.MappingStartEvent) else []
            stack.append(_Node(empty, event.anchor, depth=1, line=line))
            _check(values := values + 1, length, len(stack) - 1)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            node = _filled(stack.pop())
        else:
            if isinstance(event, yaml.ScalarEvent):
                node = _Node(storable(event.value), event.anchor, 1, len(event.value), line=line)
            elif not isinstance(event, yaml.AliasEvent):
                continue
            elif event.anchor in anchors:
                node = anchors[event.anchor]
            else:
                alias = quoted(f"*{event.anchor}")
                raise Invalid(f"Line {line}: no anchor comes before the alias {alias}.")
            values, length = values + node.values, length + node.length
            _check(values, length, len(stack) - 1 + node.depth)
        anchors[node.anchor] = node
        stack[-1].items.append(node)
    return [node.value for node in stack[0].items]


def _filled(node: _Node) -> _Node:
    items, node.items = node.items, []
    node.values += sum(it.values for it in items)
    node.length = sum(it.length for it in items)
    node.depth += max((it.depth for it in items), default=0)
    if isinstance(node.value, list):
        node.value += [it.value for it in items]
        return node
    node.value.line = node.line
    for key, item in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key.value, str):
            raise Invalid(f"Line {key.line}: a key must be text. Put it in quotes.")
        if key.value in node.value:
            raise Invalid(f"Line {key.line}: the key {quoted(key.value)} is given twice.")
        node.value[key.value] = item.value
    merged = node.value.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        if not isinstance(other, dict):
            raise Invalid(f"Line {node.line}: << takes a mapping, or a list of them.")
        node.value.update({key: it for key, it in other.items() if key not in node.value})
    return node


def _check(values: int, length: int, depth: int) -> None:
    if depth > limits.YAML_DEPTH:
        raise too_large(f"YAML is nested at most {limits.YAML_DEPTH} deep.")
    if values > limits.YAML_VALUES or length > limits.FILE_TEXT:
        raise too_large(
            f"YAML holds at most {limits.YAML_VALUES:,} values and {limits.FILE_TEXT:,} "
            "characters, counting an alias as all that it stands for."
        )
