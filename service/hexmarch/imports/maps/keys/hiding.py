"""Finding the records of a hex key that one of their own fields hides from the players."""

import re
from collections import Counter

from hexmarch.imports.maps.keys.records import Field, Key, Record
from hexmarch.imports.maps.keys.roles import normalized
from hexmarch.imports.report import ImportReport
from hexmarch.imports.secret_text import SECRET_LABEL
from hexmarch.imports.text import NO, YES, quoted

_HIDES = YES | {"hidden", "secret", "private", "gm", "dm", "gm only", "dm only", "referee"}
_SHOWS = NO | {"visible", "public", "players", "all"}
TAGS = ("tags", "tag", "type", "kind", "category", "status", "state", "access", "hextype")
"""The names of the fields that may say that a record is hidden, or is a settlement."""
_STATUS = re.compile(
    rf"(?:^|[,;/#] ?)(?:{SECRET_LABEL}|not (?:yet )?(?:known|visible|discovered|revealed|found))"
    r" ?(?:$|[,;/(])|^(?:hidden|secret) \w++$",
    re.IGNORECASE,
)


def is_flag(text: str) -> bool:
    """Whether text only says that something is hidden, or that it is not."""
    return text.lower() in _HIDES or text.lower() in _SHOWS


def says_hidden(status: str) -> bool:
    """Whether text such as a status or a list of tags says "hidden"."""
    return len(status) < 40 and bool(_STATUS.search(status))


def flag_hides(role: str, text: str) -> bool:
    """Whether the answer to "Hidden?" is yes, or the answer to "Visible?" is anything else."""
    if role == "visible":
        return text.lower() not in YES
    return role in ("hidden", "hidden_feature") and text.lower() in _HIDES


def may_hide(record: Record) -> bool:
    """Whether a flag or a tag of a note says that it is hidden."""
    fields = record.of("visible", "hidden", "")
    return any(flag_hides(it.role, it.text) or _has_hiding_tag(it) for it in fields)


def _has_hiding_tag(field: Field) -> bool:
    is_tags = not field.role and normalized(field.name) in TAGS
    return is_tags and any(says_hidden(tag.strip()) for tag in field.text.split(","))


def hide_marked(key: Key, report: ImportReport) -> None:
    """Hide each record that one of its fields marks as hidden, and report each such mark once."""
    # In a column that mostly says yes, any answer but no hides. In one of prose, only yes does.
    votes: Counter[str] = Counter()
    for record in key.records:
        for field in record.of("hidden", "hidden_feature"):
            if field.text.lower() not in _SHOWS:
                votes[field.name] += 1 if is_flag(field.text) else -1

    def hides(field: Field) -> bool:
        if field.role in ("visible", "hidden", "hidden_feature"):
            is_answer = field.name in votes and votes[field.name] >= 0 and not is_flag(field.text)
            return is_answer or flag_hides(field.role, field.text)
        # Any short cell of a table may be a status. Elsewhere, "Signs: Hidden tracks" is prose.
        return says_hidden(field.text) if key.columns else _has_hiding_tag(field)

    for record in key.records:
        fields = record.of("visible", "hidden", "hidden_feature", "", "terrain", "notes")
        if mark := next((quoted(f"{it.name}: {it.text}") for it in fields if hides(it)), None):
            record.hidden = True
            message = f"{mark} was taken to hide a name or a feature, wherever it is said."
            report.warn("secrets_assumed", message, record.where, topic=mark)
