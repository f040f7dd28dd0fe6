"""The imported rows in which nothing is met."""

import pytest

from tests.imports.files import read_tables, section


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("\u2014", "nothing"),
        ("All quiet", "nothing"),
        ("Nothing of note.", "nothing"),
        ("No encounter (roll again tomorrow)", "nothing"),
        ("No encounter; roll again at dusk", "nothing"),
        ("An uneventful day", "nothing"),
        ("Nothing but bones", None),
        ("No encounter (but a wolf follows)", None),
        ("All quiet, until the dead rise", None),
        ("Nothing %%an assassin watches%%", None),
        ("%%An assassin%%", None),
    ],
)
def test_rows_in_which_nothing_is_met(row, kind):
    assert read_tables(section("Encounters", rows=(row,))).tables[0].rows[0].kind == kind
    assert read_tables(section("Weather", rows=(row,))).tables[0].rows[0].kind is None


def test_nothing_is_met_in_an_empty_cell():
    tables = read_tables("d3,Day,Night,Notes\n1,Elk,,Shy\n2,-,Owl,Loud\n3,None,Bat,Rest").tables
    assert [row.kind for row in tables[0].rows] == [None, "nothing", "nothing"]
    assert [row.kind for row in tables[1].rows] == ["nothing", None, None]
