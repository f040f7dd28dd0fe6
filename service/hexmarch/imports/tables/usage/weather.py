"""Setting a weather row's flags from effects given in words, in columns, or as `(I, V, W)`."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from hexmarch.atlas.place_names import words_of
from hexmarch.atlas.rolling import reached, rolled_on
from hexmarch.atlas.tables import Row, Table
from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.usage.headings import WEATHER_WORDS
from hexmarch.imports.text import NO, YES, quoted

# For each flag: a pattern that sets it anywhere in a row, and one that does so only as a label.
_EFFECTS = {
    "impeded": (
        r"travel(?: is|:)? impeded|impeded travel|impedes travel|(?<=[:(,;] )impeded",
        "impeded|(?-i:I)",
    ),
    "poor_visibility": (r"(?:poor|low|reduced) visibility|visibility: (?:poor|low)", "(?-i:V)"),
    "wet": (r"wet conditions", "wet|(?-i:W)"),
    "severe": (r"severe weather", "severe"),
}
_NAMES = {flag: re.compile("|".join(ways), re.I) for flag, ways in _EFFECTS.items()}
_PHRASES = {
    flag: re.compile(rf"(?<!no )(?<!not )\b(?:{phrase})(?!\??:)", re.I)
    for flag, (phrase, _) in _EFFECTS.items()
}
_ANY_PHRASE = re.compile("impede|visibility|wet |severe ")
_NAME = "(?:{})".format("|".join(name.pattern for name in _NAMES.values()))
_PHRASE = "(?:{}|(?-i:[IVW]))".format("|".join(phrase for phrase, _ in _EFFECTS.values()))
_AND = r"(?:,? and |[,/+& ]{0,3}+)"
_END = r"(?=[;.](?: |$)|$)"
_LABEL = r"(?:effects?|conditions?|flags?|notes?): "
_STATED = re.compile(
    r"\[\[[^\[\]]*+\]\]"
    # An effect's own column has been joined to the row's text, as in `; Wet: no`.
    rf"|(?:[;,.] | (?P<open>\())(?P<name>{_NAME})(?: \([^()]{{1,20}}\))?\??: "
    r"(?P<value>[^;,.()]*+)(?(open)\))"
    rf"|(?:[;,.] (?:\w++ (?=effect))?| ?[(\[]| ){_LABEL}"
    rf"(?:(?P<labelled>(?:{_NAME}{_AND}){{1,4}})|none)(?:[)\]]|{_END})"
    rf"| ?[(\[](?P<bracketed>(?:{_PHRASE}{_AND}){{1,4}})[)\]]"
    # Effects at the end of a sentence. After "wind" or "from", a W means west and not wet.
    r"|(?:[;.]|(?<=[a-z])(?<!\bthe)(?<!from)(?<!wind)(?<!winds)(?:,| [-\u2013]|(?= (?-i:[IVW])))) "
    rf"(?P<last>(?:{_PHRASE}{_AND}){{1,4}}){_END}",
    re.IGNORECASE,
)
_ONLY_IN_WEATHER = re.compile(
    r"\([IVW], ?[IVW]|(?i:effects?: (?:travel impeded|poor vis|wet cond)|; impeded: )"
)


def effect_named(words: str) -> str | None:
    """The flag of `Row` that a heading such as `Wet?` or `Impeded (I)` stands for."""
    words = words.partition(" (")[0].rstrip("?")
    return next((flag for flag, name in _NAMES.items() if name.fullmatch(words)), None)


def with_effects(tables: list[Table], report: ImportReport) -> list[Table]:
    """Set the flags on the rows of weather tables, and of the tables that those roll on.

    Any other keeps its words, and has flags only in case the referee makes it the weather.
    """
    weather = {index for index, table in enumerate(tables) if table.use == "weather"}
    found = reached(weather, rolled_on(tables))
    return [
        table.model_copy(update={"rows": [*map(flagged, table.rows)]})
        for index, table in enumerate(tables)
        for flagged in [partial(_flagged, table, report) if index in found else _ready]
    ]


def _ready(row: Row) -> Row:
    return replace(row, **_said(row.text)) if _ANY_PHRASE.search(row.text.lower()) else row


def _said(prose: str) -> dict[str, Any]:
    return {flag: True for flag, phrase in _PHRASES.items() if phrase.search(prose)}


def _flagged(table: Table, report: ImportReport, row: Row) -> Row:
    flags: dict[str, Any] = {}

    def read(stated: re.Match[str]) -> str:
        """Set the flags for one matched statement, and return the text to keep in its place."""
        if not stated["name"]:
            listed = stated["labelled"] or stated["bracketed"] or stated["last"] or ""
            named = (flag for flag, name in _NAMES.items() if name.search(f": {listed}"))
            flags.update(dict.fromkeys(named, True))
            return stated[0] if stated[0].startswith("[[") else ""
        flag, value = effect_named(stated["name"]) or "", stated["value"].strip()
        if value.lower() in YES or effect_named(value) == flag:
            flags[flag] = True
        elif value.lower() not in NO:
            message = f"{quoted(value)} is neither yes nor no, so {flag} was not set."
            report.warn("cells_skipped", message, Place(item=f"Total {row.min} of {table.name!r}"))
            return stated[0]
        return ""

    text = _STATED.sub(read, row.text).strip() or row.text
    prose = f"{text}; {_STATED.sub(read, f'; {row.secret}')}" if row.secret else text
    flags |= _said(prose)
    # In a weather table, "All quiet" is a kind of weather, and not the lack of an encounter.
    kind = None if table.use == "weather" else row.kind
    return replace(row, text=text, kind=kind, **flags)


def looks_like_weather(rows: list[Row]) -> bool:
    """Whether most of the first rows open with a word for weather, or one states its effects."""
    # Of rows that come up together, the first is the result and the rest are notes on it.
    texts = [*{row.min: row.text[:200] for row in reversed(rows[:100]) if row.text}.values()]
    wording = sum(not WEATHER_WORDS.isdisjoint(words_of(text)[:3]) for text in texts)
    return any(map(_ONLY_IN_WEATHER.search, texts)) or 3 * wording > 2 * len(texts) > 2
