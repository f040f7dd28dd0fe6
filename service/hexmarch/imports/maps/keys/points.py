"""Which hex each record of a key is about: by its id, or by two coordinates."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hexmarch import limits
from hexmarch.atlas.grid import from_axial
from hexmarch.imports.maps.keys.ids import IdColumn, only_count, read_number
from hexmarch.imports.maps.keys.records import Field, Key, Record
from hexmarch.imports.maps.keys.roles import normalized
from hexmarch.imports.maps.keys.titles import SEVERAL_IDS
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.maps.paths import Point
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.text import quoted, without_markup

_SEVERAL = re.compile(SEVERAL_IDS)


def is_only_numbered(key: Key) -> bool:
    """Whether a key's ids only count its hexes, and it has no coordinates to place them by."""
    has_points = any(record.text("x") and record.text("y") for record in key.records)
    return not has_points and only_count(without_markup(it.text("hex")) for it in key.records)


def placed(
    key: Key, options: MapOptions, report: ImportReport
) -> Iterator[tuple[Record, Point | None]]:
    """Each record with its column and row, or None. One that lists hexes comes once for each."""
    records, repeated = [], 0
    for record in key.records:
        ids = [it.text for it in record.of("hex")]
        if ids and _SEVERAL.fullmatch(ids[0]):
            ids = re.findall(r"\d{4}", ids[0])
        if len(ids) < 2:
            records.append(record)
            continue
        others = {role: fields for role, fields in record.fields.items() if role != "hex"}
        repeated += len(ids) * (1 + sum(map(len, others.values())))
        if repeated > limits.JSON_VALUES:
            raise too_large(f"A key holds at most {limits.JSON_VALUES:,} values.")
        message = "an entry that lists hexes is given to each, and to no hex between them."
        report.warn("ids_assumed", message, record.where, topic=message)
        records += [replace(record, fields=others | {"hex": [Field("hex", id)]}) for id in ids]
    return zip(records, _points(key._replace(records=records), options, report), strict=True)


def _points(key: Key, options: MapOptions, report: ImportReport) -> Iterator[Point | None]:
    """Yield each record's column and row, or None. Ids win over x and y, unless they count rows."""
    written = [without_markup(record.text("hex")) for record in key.records]
    pairs = ([read_number(record.text(axis)) for axis in "xy"] for record in key.records)
    points = [None if x is None or y is None else (x, y) for x, y in pairs]
    if not any(points):
        points = list(map(IdColumn(written, report).read, written))
        if not options.coordinates and any(point and min(point) < 0 for point in points):
            remedy = Remedy("coordinates", "If they are axial, send coordinates=axial.", "axial")
            report.warn("ids_assumed", "Ids were read as a column and a row.", remedy=remedy)
        yield from _as_offset(points, "xy", options, report)
        return
    axes = _axes(key)
    points = _as_offset(points, axes, options, report)
    if only_count(written) or _is_serial(written, points):
        report.warn("ids_assumed", "The ids only count the rows, so the coordinates were used.")
        yield from points
        return
    ids = IdColumn(written, report)
    for record, id, point in zip(key.records, written, points, strict=True):
        # An id such as `2,-1` only repeats q and r.
        by_id = None if point and axes != "xy" and not id.isdigit() else ids.read(id)
        if by_id and point and by_id != point:
            message = f"x and y are {point[0]} and {point[1]}, but the id is {quoted(id)}."
            report.warn("ids_assumed", f"{message} Ids were used.", record.where, topic="x and y")
        yield by_id or point


def _axes(key: Key) -> str:
    """What a key calls its coordinates: `xy`, `qr` or `qrs`."""
    names = {it.name for record in key.records for it in record.of("x", "")}
    names = set(map(normalized, names))
    return "xy" if "q" not in names else "qrs" if "s" in names else "qr"


def _as_offset(
    points: list[Point | None], axes: str, options: MapOptions, report: ImportReport
) -> list[Point | None]:
    axial = options.coordinates == "axial"
    if not options.coordinates and axes != "xy":
        # q and r may be offset or axial. Axial ones usually go below 0, or have an `s` column.
        axial = axes == "qrs" or any(p and min(p) < 0 for p in points)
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
