"""Parsing hex ids in the forms that people write, and that spreadsheets turn them into."""

import re
from collections.abc import Iterable

from hexmarch.imports.report import ImportReport
from hexmarch.imports.text import plain_digits

_DECORATION = re.compile(
    r"^(?:hex(?![a-z])|h(?=\d{4}))?[\s_#'=\"(\[*]*+|[)\]\"*:]{1,4}$", re.IGNORECASE
)
# A spreadsheet drops the leading zeros of 0101, and may add decimals or group the thousands.
_PLAIN = re.compile(r"(\d{1,6})|(\d{3,4})[.,]0+", re.ASCII)
_THOUSANDS = re.compile(r"(\d)[.,'\s\u00a0\u202f](\d{3})", re.ASCII)
_PAIR = re.compile(r"(-?\d{1,9}) ?[-.,:;/x_ ] ?(-?\d{1,9})", re.ASCII)
_DECIMAL = re.compile(r"(?:0|[1-9]\d?)[.,](\d\d?)", re.ASCII)
_SIGNED = re.compile(r"(-\d\d)(-?\d\d)", re.ASCII)
_LETTERED = re.compile(r"([a-z]{1,2})[-. ]?(\d{1,3})", re.ASCII)
_PREFIX = re.compile(r"(?:[a-z]{1,3}[- ])?(?=\d{4}$)", re.ASCII)
_SERIAL = re.compile(r"\d{1,3}|[1-9]\d{3}", re.ASCII)
_NUMBER = re.compile(r"(-?\d{1,9})(?:[.,]0+)?", re.ASCII)


def read_number(cell: str) -> int | None:
    """Parse a cell that holds one coordinate. None if it is not a whole number."""
    number = _NUMBER.fullmatch(_cleaned(cell))
    return int(number[1]) if number else None


def looks_like_id(cell: str) -> bool:
    """Whether a cell, taken alone, could be a hex id such as `0101` or `12.7`."""
    bare = _cleaned(cell)
    return len(bare) > 2 and bool(_PLAIN.fullmatch(bare) or _PAIR.fullmatch(bare))


def only_count(cells: Iterable[str]) -> bool:
    """Whether ids only number the hexes, as 1, 2, 3 do, and so do not say where any is."""
    numbers = set()
    for id in map(_cleaned, cells):
        if _SERIAL.fullmatch(id):
            numbers.add(int(id))
        elif any(form.fullmatch(id) for form in (_PLAIN, _PAIR, _SIGNED, _LETTERED)):
            return False
    return bool(numbers) and (max(numbers) < 100 or numbers >= {98, 99, 100})


class IdColumn:
    """Parses a column of hex ids. It looks at all of them first, to settle ambiguous forms."""

    def __init__(self, cells: Iterable[str], report: ImportReport) -> None:
        ids = [_cleaned(cell) for cell in cells]
        # The map's own mark, as in `N-0101`, can be dropped if every id has it.
        prefixes = {found[0] for id in ids if (found := _PREFIX.match(id))}
        self._prefix = prefixes.pop() if len(prefixes) == 1 else ""
        ids = [id.removeprefix(self._prefix) for id in ids]
        plain = [id for id in ids if _PLAIN.fullmatch(id)]
        rows = [pair[2] for id in ids if not _PLAIN.fullmatch(id) and (pair := _PAIR.fullmatch(id))]
        lettered = sum(bool(_LETTERED.fullmatch(id)) for id in ids)
        self._lettered = lettered > len(plain) + len(rows)
        self._grouped = bool(plain) and all(len(row) == 3 for row in rows)
        long_ids = sum(len(id) > 4 and id.isdigit() for id in plain)
        self._row_digits = 3 if 2 * long_ids > len(plain) else 2
        if self._lettered:
            message = "In ids such as B7, the letter was read as the column."
            report.warn("ids_assumed", message, topic=message)
        if self._row_digits == 3:
            report.warn("ids_assumed", "Long ids were read as three digits each of column and row.")
        decimals = [number[1] for id in ids if (number := _DECIMAL.fullmatch(id))]
        self._lost_zero = len(decimals) == len(rows) and self._zeros_were_lost(decimals, report)

    def read(self, cell: str) -> tuple[int, int] | None:
        """The column and row that a cell names, or None."""
        bare = _cleaned(cell).removeprefix(self._prefix)
        if self._lettered:
            lettered = _LETTERED.fullmatch(bare)
            return (column_number(lettered[1]), int(lettered[2])) if lettered else None
        if self._grouped and (thousands := _THOUSANDS.fullmatch(bare)):
            bare = thousands[1] + thousands[2]
        if plain := _PLAIN.fullmatch(bare):
            digits = plain[1] or plain[2]
            return divmod(int(digits), 1000 if len(digits) > 4 or self._row_digits == 3 else 100)
        if pair := _SIGNED.fullmatch(bare) or _PAIR.fullmatch(bare):
            return int(pair[1]), int(pair[2].ljust(2, "0") if self._lost_zero else pair[2])
        return None

    @staticmethod
    def _zeros_were_lost(rows: list[str], report: ImportReport) -> bool:
        """Whether a spreadsheet took ids such as `07.10` for decimals, and saved them as `7.1`."""
        long = [row for row in rows if len(row) == 2]
        if not long or all(len(row) > 1 for row in rows) or any(row[1] == "0" for row in long):
            return False
        lost = any(row[0] == "0" for row in long)
        report.warn(
            "ids_assumed",
            f"An id such as 7.1 was read as row {10 if lost else 1}. A spreadsheet drops the last "
            "zero of 7.10: if that is wrong, format the column as text.",
        )
        return lost


def column_number(letters: str) -> int:
    """The number for a column's letters: A is 1, and AA is 27."""
    number = 0
    for letter in letters.lower():
        number = number * 26 + ord(letter) - ord("a") + 1
    return number


def _cleaned(cell: str) -> str:
    cell = plain_digits(cell[:40]).lower().replace("\u2212", "-").replace("\u2013", "-")
    return cell if cell.isdigit() else _DECORATION.sub("", cell).strip()
