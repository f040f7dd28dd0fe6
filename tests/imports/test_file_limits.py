import gzip

import pytest

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from hexmarch.imports.report import ImportReport
from hexmarch.imports.source import SourceFile
from tests.imports.files import read_map, read_tables, terrains, with_part, workbook

BOOK = workbook(Key=[["Hex", "Terrain"], ["0101", "bog"]])
SHEET = "xl/worksheets/sheet1.xml"


def with_rows(rows: bytes) -> bytes:
    return with_part(BOOK, SHEET, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


def refusal_of(file: bytes) -> str:
    with pytest.raises(Refusal) as caught:
        read_map(file)
    return f"{caught.value.code}: {caught.value.detail}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["é", "\u201c", "1\u20132", "ÉÀÇÈÔ", "£5 ½ \u00d7 2", "Åse\u2019s Øl", "a" * 9_000 + "ü"],
    ids=range(7),
)
def test_even_the_shortest_text_is_decoded_rightly(text, encoding):
    report = ImportReport()
    assert SourceFile(text.encode(encoding), None, report).text == text
    assert bool(report.warnings) == (encoding == "cp1252")


def test_an_assumed_encoding_is_reported_and_another_can_be_named():
    name = "\u041b\u0435\u0441"
    file = f"Hex,Name\n0101,{name}".encode("cp1251")
    assert read_map(file).warning_details[0].option == "encoding"
    told = read_map(file, encoding="Windows-1251")
    assert (told.map.hexes["0101"].name, told.warning_details[0].code) == (name, "layouts_assumed")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "shift_jis", "koi8-r", "mac-roman"])
def test_a_named_encoding_is_used(encoding):
    data = "Hex\n0101".encode(encoding)
    assert terrains(read_map(data, encoding=encoding)) == {"0101": None}


@pytest.mark.parametrize("encoding", ["klingon", "zip", "rot13", "unicode_escape"])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(ValueError, match="not an encoding"):
        read_map("Hex\n0101", encoding=encoding)


@pytest.mark.parametrize("read", [read_map, read_tables])
@pytest.mark.parametrize(
    ("file", "cause"),
    [(b" \n", "empty"), (b"\x89PNG\r\n\x1a\n\x00", "not text"), (BOOK[:200], "damaged")],
    ids=["empty", "picture", "half a workbook"],
)
def test_what_is_no_file_of_ours(read, file, cause):
    with pytest.raises(Invalid, match=cause):
        read(file)


def test_a_file_that_is_too_large():
    assert refusal_of(b"a" * (limits.FILE_BYTES + 1)) == "too_large: A file has at most 8 MB."


def test_small_files_that_unpack_too_far():
    expected = "too_large: A file may unpack to at most 64 MB."
    assert refusal_of(gzip.compress(bytes(2**20)) * 1_000) == expected
    assert refusal_of(with_rows(b" " * limits.UNPACKED_BYTES)) == expected


def test_the_size_that_a_sheet_claims_is_ignored():
    for claim in b"A1:XFD1048576", b"A1:A1":
        file = with_part(BOOK, SHEET, lambda xml, claim=claim: xml.replace(b"A1:B2", claim))
        assert terrains(read_map(file)) == {"0101": "bog"}


def test_a_stray_cell_in_the_far_corner_does_no_harm():
    file = with_rows(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
    assert terrains(read_map(file)) == {"0101": "bog"}


def test_empty_cells_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_CELLS", 100_000)
    wide = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 20))
    assert "spans at most" in refusal_of(with_rows(wide))
    assert "spans at most" in refusal_of(with_rows(b'<row r="999999999999"/>'))


def test_xml_that_is_slow_to_parse():
    assert "too many XML tags" in refusal_of(with_rows(b"<a/>" * limits.XML_TAGS))
    assert "512 KB" in refusal_of(with_rows(b"<!--" + b"<a>" * 200_000 + b"-->"))


def test_entities_in_a_workbook_are_refused():
    declared = with_part(BOOK, SHEET, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml)
    assert "EntitiesForbidden" in refusal_of(declared)


def test_many_sheets_cannot_share_one_large_part():
    def multiply(xml: bytes) -> bytes:
        sheet = xml[xml.index(b"<sheet ") : xml.index(b"</sheets>")]
        return xml.replace(sheet, sheet * 100)

    file = with_part(with_rows(b" " * 400_000), "xl/workbook.xml", multiply)
    assert "over and over" in refusal_of(file)


def test_warnings_of_one_kind_are_counted_once_there_are_many():
    warnings = read_map("Hex\n0101\n" + "junk\n" * (limits.FILE_WARNINGS + 7)).warnings
    assert warnings[-1] == "There were 7 more rows skipped."
