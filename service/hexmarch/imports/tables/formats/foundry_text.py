"""Converting a Foundry result's HTML, inline rolls and links to plain text and `[[dice]]`."""

import re

from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport
from hexmarch.imports.secret_text import mark_asides, mark_secrets
from hexmarch.imports.tables.dice_cells import as_notation
from hexmarch.imports.text import quoted, without_html

_LABEL = r"(?:\{([^{}]{0,500}+)\})?"
_BRACKETED = r"((?:[^\[\]]++|\[[^\[\]]*+\])*+)"
_ROLL = re.compile(rf"\[\[{_BRACKETED}\]\]{_LABEL}")
_LINK = re.compile(rf"[@&][A-Za-z]{{1,30}}+\[{_BRACKETED}\]{_LABEL}")
_COMMAND = re.compile(r"^/\w+\s*")
_FLAVOUR = re.compile(r"\[[^\[\]]*+\]|#.*")
_SUM_TIMES = re.compile(r"^\(([^()]*+)\)(?=\s*\*|$)")


def plain_text(written: str, where: Place, report: ImportReport) -> str:
    """Convert a result to one line, with secrets marked. Warns of rolls that are not plain dice."""

    def roll(match: re.Match[str]) -> str:
        formula = _FLAVOUR.sub("", _COMMAND.sub("", match[1].strip())).strip()
        label = match[2] or ""
        if dice := as_notation(_SUM_TIMES.sub(r"\1", formula)):
            if formula in label:
                return label.replace(formula, f"[[{dice}]]", 1)
            return f"{label} ([[{dice}]])" if label else f"[[{dice}]]"
        if not match[1].startswith("/") and not any(map(str.isdigit, formula)):
            return match[0]
        if not formula.isdigit():
            message = f"the roll {quoted(formula)} is not plain dice, and was left as text."
            report.warn("dice_in_text", message, where)
        return label or formula

    text = _LINK.sub(lambda link: link[2] or link[1], without_html(mark_secrets(written)))
    return mark_asides(_ROLL.sub(roll, text))
