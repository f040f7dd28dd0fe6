"""Time each reader on a file and on one ten times as large: `python benchmarks/imports.py`."""

import gzip
import json
from collections.abc import Callable
from io import BytesIO
from time import process_time

from openpyxl import Workbook

from hexmarch import limits
from hexmarch.atlas.grid import hex_id
from hexmarch.imports.maps.importing import import_map
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.tables.importing import import_tables
from hexmarch.imports.tables.options import TableOptions
from hexmarch.rules.rulebook import DEFAULT_RULESET, Rulebook

RULES = Rulebook().resolve(DEFAULT_RULESET)
HEIGHT = 100
LAND = ["forest", "hills", "swamp", "farmland", "water"]


def hexes(count: int) -> list[tuple[str, str, str]]:
    return [(hex_id(*divmod(n, HEIGHT)), LAND[n % len(LAND)], f"Place {n}") for n in range(count)]


def key_rows(count: int) -> list[tuple[str, ...]]:
    rows = [(*hex, "A well, and a dog beside it") for hex in hexes(count)]
    return [("Hex", "Terrain", "Name", "Description"), *rows]


def table_rows(count: int) -> list[tuple[str, ...]]:
    rows = [(f"{2 * n + 1}-{2 * n + 2}", f"[[1d6]] wolves, pack {n}") for n in range(count)]
    return [(f"d{2 * count}", "Encounter"), *rows]


def as_csv(rows: list[tuple[str, ...]]) -> bytes:
    return "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows).encode()


def as_xlsx(rows: list[tuple[str, ...]]) -> bytes:
    book, file = Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def text_mapper(count: int) -> bytes:
    lines = [f'{id} green {terrain} "{name}"' for id, terrain, name in hexes(count)]
    lines += [f"{col}.0-{col}.{HEIGHT - 1} road" for col in range(count // HEIGHT)]
    return "\n".join(lines).encode()


def worldographer(count: int) -> bytes:
    column = "<tilerow>\n" + "0\t1\t0\t0\t0\tZ\n" * HEIGHT + "</tilerow>"
    tiles = f"<tiles>{column * (count // HEIGHT)}</tiles>"
    xml = f'<map hexOrientation="COLUMNS"><terrainmap>Flat Swamp\t0</terrainmap>{tiles}</map>'
    return gzip.compress(xml.encode("utf-16"))


def own_map(count: int) -> bytes:
    listed = {id: {"terrain": terrain, "name": name} for id, terrain, name in hexes(count)}
    return json.dumps({"hexes": listed}).encode()


def markdown(count: int) -> bytes:
    header, *rows = table_rows(count)
    return "\n".join(f"| {a} | {b} |" for a, b in [header, ("---", "---"), *rows]).encode()


def foundry(count: int) -> bytes:
    results = [
        {"type": "text", "range": [n, n], "description": f"<p>[[/r 1d6]] wolves, pack {n}</p>"}
        for n in range(1, count + 1)
    ]
    return json.dumps({"name": "Woods", "formula": f"1d{count}", "results": results}).encode()


def read_map(data: bytes) -> bytes:
    return import_map(data, RULES, MapOptions()).to_json()


def read_tables(data: bytes) -> bytes:
    return import_tables(data, RULES, TableOptions()).to_json()


def seconds(read: Callable[[bytes], bytes], data: bytes) -> float:
    """Processor time, the better of two runs."""
    times = []
    for _ in range(2):
        start = process_time()
        read(data)
        times.append(process_time() - start)
    return min(times)


def main() -> None:
    cases = [
        ("Text Mapper", read_map, text_mapper, limits.MAP_HEXES),
        ("Hex key, CSV", read_map, lambda n: as_csv(key_rows(n)), limits.MAP_HEXES),
        ("Hex key, xlsx", read_map, lambda n: as_xlsx(key_rows(n)), limits.MAP_HEXES),
        ("Worldographer", read_map, worldographer, limits.MAP_HEXES),
        ("Hexmarch map", read_map, own_map, limits.MAP_HEXES),
        ("Foundry", read_tables, foundry, limits.TABLE_ROWS),
        ("Markdown", read_tables, markdown, limits.TABLE_ROWS),
        ("Table, CSV", read_tables, lambda n: as_csv(table_rows(n)), limits.TABLE_ROWS),
        ("Table, xlsx", read_tables, lambda n: as_xlsx(table_rows(n)), limits.TABLE_ROWS),
    ]
    print("| File | Hexes or rows | A tenth of it | All of it | Ratio |\n|---|---|---|---|---|")
    for name, read, make, count in cases:
        small, large = (seconds(read, make(size)) for size in (count // 10, count))
        print(f"| {name} | {count:,} | {small:.3f} s | {large:.2f} s | {large / small:.1f} |")


if __name__ == "__main__":
    main()
