"""The field types that all input and output share."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from operator import is_, not_
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    StrictBool,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal, unknown

T = TypeVar("T")
_MOST_FAULTS = 200_000

INPUT = ConfigDict(extra="forbid", defer_build=True)


ONLY_IF_SET = Field(exclude_if=partial(is_, None))
IF_ANY = Field(exclude_if=not_)
"""Marks a field that is left out of a reply when it is null, false, 0 or empty."""


class Input(BaseModel):
    """Something a caller sends. Unknown fields are refused."""

    model_config = ConfigDict(**INPUT, frozen=True)


class Output:
    """Base of the plain dataclasses that replies are made of, which cost little to build."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(json_schema_serialization_defaults_required=True)


@dataclass(frozen=True)
class Whole:
    """Marks an integer in a range. `30.0` is 30, but `true` and `"30"` are refused."""

    least: int
    most: int

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda value: int(value) if type(value) is float and value.is_integer() else value,
            core_schema.int_schema(strict=True, ge=self.least, le=self.most),
        )


_SEPARATORS = re.compile(r"[\s_-]+")


def snake(name: str) -> str:
    """`"Tangled Forest"` as the id `tangled_forest`."""
    return _SEPARATORS.sub("_", name.strip().lower())


def look_up(known: Mapping[str, T], name: str, what: str, pointer: str) -> T:
    """Find an id however it is spelled, or refuse with the nearest ones."""
    if name in known:
        return known[name]
    if snake(name) in known:
        return known[snake(name)]
    raise Invalid(unknown(what, name, known), pointer)


def spelled(what: str, choices: Any, aliases: Mapping[str, str] | None = None) -> BeforeValidator:
    """A validator that accepts the Literal `choices` in any case or spacing, and `aliases`."""
    ids = {choice: choice for choice in get_args(choices)}
    squeezed = {choice.replace("_", ""): choice for choice in ids} | dict(aliases or {})

    def read(value: Any) -> Any:
        if not isinstance(value, str) or value in ids:
            return value
        if found := squeezed.get(snake(value[: limits.NAME_LENGTH]).replace("_", "")):
            return found
        raise ValueError(unknown(what, value, ids))

    return BeforeValidator(read)


# PostgreSQL cannot hold a NUL in text.
_NO_NUL = r"^[^\x00]*$"

Flag = StrictBool
Count = Annotated[int, Whole(0, 10**9)]
Days = Annotated[int, Whole(1, limits.DAYS)]
Name = Annotated[
    str, StringConstraints(min_length=1, max_length=limits.NAME_LENGTH, pattern=_NO_NUL)
]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH, pattern=_NO_NUL)]


def _as_id(name: str) -> str:
    # Checked again, since what is stored must be read back.
    if not 0 < len(id := snake(name)) <= limits.NAME_LENGTH:
        raise ValueError(f"A name has from 1 to {limits.NAME_LENGTH} characters.")
    return id


Id = Annotated[Name, AfterValidator(_as_id)]

SEASONS = "spring", "summer", "autumn", "winter"
"""The seasons that every ruleset has. House rules may add more."""
Season = Annotated[
    Id,
    AfterValidator(lambda id: "autumn" if id == "fall" else id),
    Field(examples=list(SEASONS)),
]


def pointer_to(*path: str | int) -> str:
    return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in path)


def refusal_of(error: ValidationError) -> Refusal:
    """The refusal for a body that failed validation: unreadable JSON, or invalid input."""
    if error.error_count() == 1 and (first := error.errors()[0])["type"] == "json_invalid":
        return Refusal("unreadable_json", f"The body is not JSON: {first['ctx']['error']}.")
    return as_invalid(error)


def as_invalid(error: ValidationError) -> Invalid:
    """The first few faults of a Pydantic error, as an `Invalid` in plain words."""
    # They cannot be had a few at a time, and all of so many would fill the memory.
    if error.error_count() > _MOST_FAULTS:
        return Invalid(f"The body has {error.error_count():,} faults. Is it the right document?")
    return invalid(error.errors(include_url=False, include_input=False))


def invalid(faults: Sequence[ErrorDetails]) -> Invalid:
    (pointer, detail), *more = map(_fault, faults[:20])
    return Invalid(detail, pointer, *more)


def _fault(error: ErrorDetails) -> tuple[str, str]:
    # Pydantic's own markers, and the <tags> of our unions, are not part of the caller's document.
    path = [part for part in error["loc"] if not str(part).startswith(("<", "[key]"))]
    pointer = pointer_to(*path)[: 4 * limits.NAME_LENGTH]
    field = next((part[:60] for part in reversed(path) if isinstance(part, str)), "The body")
    match error["type"]:
        case "value_error":
            return pointer, error["msg"].removeprefix("Value error, ")
        case "extra_forbidden" | "unexpected_keyword_argument":
            return pointer, f"Unknown field {field!r}."
        case "missing":
            return pointer, f"{field} is required."
        case "string_pattern_mismatch" if error["ctx"]["pattern"] == _NO_NUL:
            return pointer, f"{field} may not contain a NUL character."
    return pointer, f"{field}: {error['msg']}."


def dump(value: Any) -> bytes:
    """Serialise a value to JSON by its own type, without validating it again."""
    kind: type = type(value)
    return _writer(kind)(value)


@cache
def _writer(kind: type) -> Callable[[Any], bytes]:
    return adapter(kind).serializer.to_json


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    built: TypeAdapter[Any] = TypeAdapter(kind)
    built.rebuild()
    return built
