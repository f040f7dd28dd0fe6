"""Which hex each row of a key is about: by its id, or by two coordinates."""

from collections.abc import Iterator

from hexmarch.atlas.grid import from_axial
from hexmarch.imports.maps.key_ids import IdColumn, read_number
from hexmarch.imports.maps.key_tables import KeyTable
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.maps.paths import Point
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.text import SUM, quoted


def points_of(table: KeyTable, options: MapOptions, report: ImportReport) -> Iterator[Point | None]:
    """Yield each line's column and row, or None. Ids win over x and y, unless they count rows."""
    sheet, columns = table
    written = [columns.cell(line, "hex") for line in sheet.lines]
    if "x" not in columns.by_role:
        yield from map(IdColumn(written, report).read, written)
        return
    points = _coordinates(table, options, report)
    if _is_serial(written, points):
        report.warn("ids_assumed", "The ids only count the rows, so the coordinates were used.")
        yield from points
        return
    ids = IdColumn(written, report)
    for line, id, point in zip(sheet.lines, written, points, strict=True):
        by_id = ids.read(id)
        if by_id and point and by_id != point:
            message = f"x and y are {point[0]} and {point[1]}, but the id is {quoted(id)}."
            report.warn("ids_assumed", f"{message} The id was used.", sheet.where(line))
        yield by_id or point


def _coordinates(table: KeyTable, options: MapOptions, report: ImportReport) -> list[Point | None]:
    sheet, columns = table
    pairs = ([read_number(columns.cell(line, axis)) for axis in "xy"] for line in sheet.lines)
    points = [None if x is None or y is None else (x, y) for x, y in pairs]
    if points and any(map(SUM.fullmatch, sheet.lines[-1].cells.values())):
        points[-1] = None
    axial = options.coordinates == "axial"
    if not options.coordinates and columns.heading("x") == "q":
        # q and r may be offset or axial. Axial ones usually go below 0, or have an `s` column.
        axial = "s" in map(str.lower, columns.unread) or any(p and min(p) < 0 for p in points)
        read, other = ("axial", "offset") if axial else ("offset", "axial")
        remedy = Remedy("coordinates", f"If they are {other}, send coordinates={other}.", other)
        report.warn("ids_assumed", f"q and r were read as {read} coordinates.", remedy=remedy)
    layout = options.layout or "even_q"
    return [point and from_axial(layout, *point) for point in points] if axial else points


def _is_serial(ids: list[str], points: list[Point | None]) -> bool:
    """Whether the ids only count the rows. In a real hex id, the hundreds match a coordinate."""
    if any(id[0:1] == "0" and id[1:2].isdigit() for id in ids):
        return False
    pairs = zip(map(read_number, ids), points, strict=True)
    known = [(id, point) for id, point in pairs if id is not None and point]
    if 2 * len(known) <= len(ids):
        return False
    if 2 * sum(divmod(id, 100) == point for id, point in known) > len(known):
        return False
    hundreds = {id // 100 for id, _ in known}
    return 0 in hundreds or all(
        len({(id // 100, point[axis]) for id, point in known}) > len(hundreds) for axis in (0, 1)
    )
