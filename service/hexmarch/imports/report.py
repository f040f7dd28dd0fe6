"""What an import guessed or skipped."""

from collections import Counter

from hexmarch import limits
from hexmarch.imports.text import quoted


class ImportReport:
    """Warnings, in order. Only the first few of each kind are kept, so none drowns the rest."""

    def __init__(self) -> None:
        self._kept: list[str] = []
        self._seen: Counter[str] = Counter()

    def warn(self, kind: str, message: str) -> None:
        """`kind` is a plural, to finish the sentence "There were 12 more ..."."""
        self._seen[kind] += 1
        if self._seen[kind] <= limits.FILE_WARNINGS:
            self._kept.append(message)

    def fit(self, text: str, length: int, where: str) -> str:
        """`text`, cut to `length` with a warning if need be."""
        if len(text) > length:
            message = f"{where}: {quoted(text)} was cut to {length:,} characters."
            self.warn("texts cut short", message)
        return text[:length]

    @property
    def warnings(self) -> list[str]:
        return self._kept + [
            f"There were {count - limits.FILE_WARNINGS:,} more {kind}."
            for kind, count in self._seen.items()
            if count > limits.FILE_WARNINGS
        ]
