"""Recognising unsupported formats, whose lines would otherwise be read as a list of results."""

import re

from hexmarch.errors import Invalid
from hexmarch.imports.text import FRONT_MATTER

_SAMPLE = 64 * 1024
_KEY = r"[\w\"][\w \"'-]{0,60}+:"
_SIGNS = {
    name: re.compile(sign, re.MULTILINE)
    for name, sign in {
        "HTML or XML": r"\A\s*+(?i:<\?xml|<!doctype|<(?:html|table|body|div|p|ol|ul)\b)",
        "JSON with a comment or a fence above it": r"\A\s*+(?:```json|//|/\*).*+\n\s*+[\[{]",
        "RTF": r"\A\{\\rtf",
        "for Hex Describe": r"^;[^\n;]++\n(?:#.*+\n|\n){0,20}+\d++,",
        "a Roll20 script": r"^!import-table",
        "for Inspiration Pad": r"^Table: ?.++\n(?:\n|(?:Roll|Type|Default):.*+\n){0,5}+\d[-\d]*+:",
        "for TableSmith": r"^:\w.*+\n(?:#.*+\n|\n){0,20}+\d[-\d]*+,",
        "reStructuredText": r"^\.\. [\w-]++::",
        "LaTeX": r"^[ \t]*+\\begin\{",
        "wiki or forum markup": r"^\{\||^\[(?i:table)[\]=]",
        "a program": r"^(?:export|const|let|var|def|function) [\w ]++(?:[=(]|: .*=)"
        r"|^\w++ ?= ?[\[{]",
        "TOML or INI": r"^\[\[?[\w. -]++\]\]?\n++[\w\"-]++ ?=",
        # YAML opens with a key, has keys or items nested under some key, and no die over a column.
        "YAML": rf"\A(?!(?s:.*)^\d*+[dD]\d++[\t,;])"
        rf"(?:(?:#.*+|---)?\n)*+(?=(?:- )?{_KEY}\s)(?s:.*?)^(?:"
        rf"{_KEY} *+\n++ ++(?:- |{_KEY}\s)|{_KEY}.*+\n++(?:- .*+\n++){{0,200}}+{_KEY} *+\n++- "
        rf"|- {_KEY}.*+\n ++{_KEY}\s)",
        "for Perchance or the like": r"^\w++\n(?:(?:\t|  )[^\t\n,;]++\n)++\n*+\w++\n\s",
    }.items()
}


def refuse_unsupported(text: str) -> None:
    """Raise Invalid, naming the format, if `text` starts like a format that is not supported."""
    sample = FRONT_MATTER.sub("", text[:_SAMPLE]).lstrip("\n") + "\n"
    for name, sign in _SIGNS.items():
        if sign.search(sample):
            raise Invalid(
                f"The file is {name}, which is not read. Use a Foundry export, Markdown, CSV, xlsx "
                "or numbered lines. If it is one of those, name its format.",
                "/format",
            )
