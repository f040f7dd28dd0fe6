"""Unpacking gzip and zip files, with limits on how large the unpacked data may be."""

import gzip
import re
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from hexmarch.imports.size_limits import too_large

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
        raise _unpacks_too_far()
    return unpacked


def unzip_xml(data: bytes) -> dict[str, bytes]:
    """The XML files in a zip archive, by name. Pictures and macros are not unpacked."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = [p for p in archive.infolist() if p.filename.endswith((".xml", ".rels"))]
            if len(parts) > limits.WORKBOOK_PARTS:
                raise too_large(f"A workbook has at most {limits.WORKBOOK_PARTS:,} parts.")
            if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
                raise _unpacks_too_far()
            # A part may lie about its size, and only deflate can be stopped at the stated size.
            if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
                raise BadZipFile("it is not compressed with deflate")
            return {part.filename: archive.open(part).read(part.file_size) for part in parts}
    except _DAMAGE as error:
        detail = f"The file is not an xlsx workbook, or is damaged ({str(error)[:100]})."
        raise Invalid(detail) from None


def count_tags(xml: bytes, most: int) -> int:
    """Count the tags in `xml`. Refuses more than `most` tags, or a tag that is too long."""
    if (tags := xml.count(b"<")) > most:
        raise too_large(f"The file holds too many XML tags: there was room for {most:,} more.")
    # A long tag takes quadratic time: Expat parses it afresh with each block that it is fed.
    if any(tag.end() - tag.start() > limits.XML_TAG_BYTES for tag in _XML_TAG.finditer(xml)):
        raise too_large(f"An XML tag and its text have at most {limits.XML_TAG_BYTES >> 10} KB.")
    return tags


def _unpacks_too_far() -> Refusal:
    return too_large(f"A file may unpack to at most {limits.UNPACKED_BYTES >> 20} MB.")
