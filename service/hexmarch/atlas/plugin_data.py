"""The JSON that a referee's plugins keep in a hex."""

import json
from typing import Annotated, Any

from pydantic import JsonValue, PlainSerializer, PlainValidator

from hexmarch import limits


class JsonText(str):
    """A value held as its text, so that it can be hashed and `1` differs from `true`."""

    __slots__ = ()


def _as_text(value: Any) -> JsonText:
    if isinstance(value, JsonText):
        return value
    if _is_deeper(value, limits.HEX_DATA_DEPTH):
        raise ValueError(f"data is nested at most {limits.HEX_DATA_DEPTH} deep.")
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        size = len(text.encode())
    except (TypeError, ValueError):
        raise ValueError("data must be JSON, with no infinite number.") from None
    if size > limits.HEX_DATA_BYTES:
        raise ValueError(f"data is at most {limits.HEX_DATA_BYTES:,} bytes, and this is {size:,}.")
    return JsonText(text)


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(it, levels - 1) for it in items)


PluginData = Annotated[
    JsonText,
    PlainValidator(_as_text, json_schema_input_type=JsonValue),
    PlainSerializer(lambda text: json.loads(text), return_type=JsonValue),
]
