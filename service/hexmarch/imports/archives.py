"""Unpacking gzip and zip files, with limits on how large the unpacked data may be."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.text import storable

GZIP = b"\x1f\x8b"
ZIP = b"PK\x03\x04"

_XML_TAG = re.compile(rb"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<[^<]*+", re.DOTALL)
_DAMAGE = (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, zlib.error)


def gunzip(data: bytes) -> bytes:
    """Decompress gzip data. Refuses it if damaged, or larger than `limits.UNPACKED_BYTES`."""
    try:
        with gzip.open(BytesIO(data)) as file:
            unpacked = file.read(limits.UNPACKED_BYTES + 1)
    except _DAMAGE as error:
        raise Invalid(f"The file's gzip packing is damaged or cut short ({error}).") from None
    if len(unpacked) > limits.UNPACKED_BYTES:
        raise _unpacks_too_far(limits.UNPACKED_BYTES)
    return unpacked


def zip_paths(data: bytes) -> list[str]:
    """The paths of a zip's files. Refuses a zip that is damaged."""
    with _opened(data) as archive:
        return archive.namelist()


def unzip(data: bytes, is_wanted: Callable[[str], bool], most_bytes: int) -> dict[str, bytes]:
    """The wanted files of a zip, by path, in memory. A zip inside it is never opened."""
    with _opened(data) as archive:
        if len(archive.infolist()) > limits.ZIP_ENTRIES:
            raise too_large(f"A zip has at most {limits.ZIP_ENTRIES:,} files and folders.")
        if any(name.count("/") > limits.ZIP_DEPTH for name in archive.namelist()):
            raise too_large(f"A zip's folders are nested at most {limits.ZIP_DEPTH} deep.")
        parts = [part for part in archive.infolist() if is_wanted(part.filename)]
        if sum(part.file_size for part in parts) > most_bytes:
            raise _unpacks_too_far(most_bytes)
        # A part may lie about its size, and only deflate can be stopped at the stated size.
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise BadZipFile("it is not compressed with deflate")
        return {part.filename: archive.open(part).read(part.file_size) for part in parts}


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            yield archive
    except _DAMAGE as error:
        cause = storable(str(error)[:100])
        raise Invalid(
            f"The file is not an xlsx workbook or a zip, or is damaged ({cause})."
        ) from None


def count_tags(xml: bytes, most: int) -> int:
    """Count the tags in `xml`. Refuses more than `most` tags, or a tag that is too long."""
    if (tags := xml.count(b"<")) > most:
        raise too_large(f"The file holds too many XML tags: there was room for {most:,} more.")
    # A long tag takes quadratic time: Expat parses it afresh with each block that it is fed.
    if any(tag.end() - tag.start() > limits.XML_TAG_BYTES for tag in _XML_TAG.finditer(xml)):
        raise too_large(f"An XML tag and its text have at most {limits.XML_TAG_BYTES >> 10} KB.")
    return tags


def _unpacks_too_far(most_bytes: int) -> Refusal:
    return too_large(f"A file may unpack to at most {most_bytes >> 20} MB.")
