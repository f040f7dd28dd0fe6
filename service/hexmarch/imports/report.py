"""The warnings of an import: what it guessed or skipped, as data and as text."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hexmarch import limits
from hexmarch.fields import Output
from hexmarch.imports.places import Place
from hexmarch.imports.text import quoted

# Each code is a plural, so that it can finish the sentence "There were 12 more ...".
WarningCode = Literal[
    "encodings_assumed",
    "options_unused",
    "sheets_skipped",
    "tables_skipped",
    "rows_skipped",
    "cells_skipped",
    "columns_skipped",
    "texts_cut_short",
    "terrains_guessed",
    "terrains_unknown",
    "terrains_missing",
    "terrains_in_conflict",
    "layouts_assumed",
    "ids_assumed",
    "maps_skipped",
    "includes_skipped",
    "routes_skipped",
    "routes_off_the_map",
    "features_skipped",
    "secrets_assumed",
    "dice_assumed",
    "dice_in_text",
    "weights_assumed",
    "modifiers_needed",
    "gaps",
    "overlaps",
    "repeats_allowed",
    "columns_assumed",
    "lines_joined",
    "names_assumed",
    "regions_assumed",
    "tables_not_for_travel",
    "tables_outranked",
    "tables_missing",
]


class Remedy(NamedTuple):
    """How to resolve a warning: the option to send, advice in words, and a likely value."""

    option: str
    advice: str
    value: str | None = None


@dataclass(slots=True)
class ImportWarningDetail(Output):
    """One of `warnings`, as data."""

    code: WarningCode
    detail: str
    """What was guessed or skipped. With `advice` after it, this is the warning's text."""
    place: Place | None = None
    option: str | None = None
    """The query parameter that mends it."""
    advice: str | None = None
    """A sentence on what to send as `option`."""
    value: str | None = None
    """What to send as `option`, where there is one likely answer."""

    def __str__(self) -> str:
        return f"{self.detail} {self.advice}" if self.advice else self.detail


class ImportReport:
    """Collects warnings in order. Only the first few of each code are kept, to stay readable."""

    def __init__(self) -> None:
        self._kept: list[ImportWarningDetail] = []
        self._seen: Counter[WarningCode] = Counter()
        self._topics: set[str] = set()

    def warn(
        self,
        code: WarningCode,
        message: str,
        where: Place | None = None,
        remedy: Remedy | None = None,
        topic: str = "",
    ) -> None:
        """Record a warning, as "Line 7: message". Of those with one `topic`, only the first."""
        if topic in self._topics:
            return
        if topic:
            self._topics.add(topic)
        self._seen[code] += 1
        if self._seen[code] <= limits.FILE_WARNINGS:
            detail = f"{where}: {message}" if where else message
            self._kept.append(ImportWarningDetail(code, detail, where, *remedy or ()))

    def truncated(self, text: str, length: int, where: Place) -> str:
        """`text`, cut to `length` with a warning if need be."""
        if len(text) > length:
            message = f"{quoted(text)} was cut to {length:,} characters."
            self.warn("texts_cut_short", message, where)
        return text[:length]

    @property
    def details(self) -> list[ImportWarningDetail]:
        """The warnings that were kept, then a count of the rest of each code."""
        return self._kept + [
            ImportWarningDetail(code, f"There were {more:,} more {code.replace('_', ' ')}.")
            for code, count in self._seen.items()
            if (more := count - limits.FILE_WARNINGS) > 0
        ]

    @property
    def warnings(self) -> list[str]:
        return [str(warning) for warning in self.details]
