"""The file that a caller sent, as bytes and as text."""

import codecs
import re
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.fields import Name
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.text import quoted

_ASSUMED = "cp1252"
_BINARY = re.compile(r"[\x00-\x08]")


def _known_encoding(name: str) -> str:
    # charset_normalizer is imported late, here and below, since it would add 3 MB to every server.
    from charset_normalizer.utils import iana_name

    try:
        # `str.encode` rejects the codecs that are not for text, such as `zip`.
        "".encode(name)
        return iana_name(codecs.lookup(name).name.removesuffix("-sig"))
    except (LookupError, ValueError):
        raise ValueError(f"{quoted(name)} is not an encoding such as windows-1251.") from None


Encoding = Annotated[Name, AfterValidator(_known_encoding)]


class SourceFile:
    """An uploaded file. The constructor refuses one that is empty or too large."""

    def __init__(self, data: bytes, encoding: str | None, report: ImportReport) -> None:
        if not data.strip():
            raise Invalid("The file is empty.")
        if len(data) > limits.FILE_BYTES:
            raise too_large(f"A file has at most {limits.FILE_BYTES >> 20} MB.")
        self.data = data
        self._encoding = encoding
        self._report = report

    @cached_property
    def text(self) -> str:
        """The decoded file, with every line ending as a line feed. Refuses a binary file."""
        from charset_normalizer import from_bytes

        # These settings make the first encoding that decodes the file win. By default the library
        # scores how the text looks, and often misreads a short file with one curly quote.
        match = from_bytes(
            self.data,
            cp_isolation=[self._encoding] if self._encoding else ["utf_8", "utf_16", _ASSUMED],
            steps=1,
            chunk_size=1,
            threshold=100,
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise self._not_text()
        text = str(match).replace("\r\n", "\n").replace("\r", "\n")
        if control := _BINARY.search(text):
            line = text.count("\n", 0, control.start()) + 1
            raise self._not_text(f"Line {line} holds the control character {control[0]!r}. ")
        if not self._encoding and match.encoding == _ASSUMED and not text.isascii():
            advice = "If its letters are wrong, name another, as in encoding=windows-1251."
            message = "The file is not Unicode, so Windows-1252 was assumed."
            self._report.warn("encodings_assumed", message, remedy=Remedy("encoding", advice))
        return text

    def _not_text(self, cause: str = "") -> Invalid:
        return Invalid(
            f"{cause}The file is not text in {self._encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "Name its encoding, or save it as UTF-8, or a spreadsheet as xlsx.",
            "/encoding",
        )
