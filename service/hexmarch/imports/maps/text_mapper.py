"""Text Mapper maps, and the dialect that Obsidian keeps in a fenced block."""

import re
from collections import Counter
from itertools import islice

from hexmarch import limits
from hexmarch.atlas.grid import Layout
from hexmarch.atlas.maps import Map, Route
from hexmarch.atlas.place_names import SETTLEMENTS, is_ruined, words_of
from hexmarch.errors import Invalid, unknown
from hexmarch.imports.maps.builder import MapBuilder, ParsedHex, checked_id
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.maps.paths import walk
from hexmarch.imports.maps.public_text import add_hidden, for_players, says_secret, shown
from hexmarch.imports.maps.text_mapper_lines import Entry, Numbered, is_style, map_lines, read_entry
from hexmarch.imports.option_pairs import parse_pairs
from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.terrain_words import BUILDINGS, FILLS
from hexmarch.imports.text import quoted
from hexmarch.rules.terrain import RouteKind
from hexmarch.travel.words import counted

_ROUTE_KINDS: dict[str, RouteKind] = {
    "road": "road",
    "highway": "road",
    "path": "path",
    "track": "track",
    "trail": "track",
    "river": "river",
    "stream": "river",
}
_SITES = SETTLEMENTS | BUILDINGS | {"cave", "mine", "ruin", "ruins", "dungeon"}
# Decorative tags. The number in `cliff3` or `port3` is the hex edge that it is drawn on.
_ORNAMENT = re.compile(r"law|chaos|zone|(?:arrow|dot)\d?|(?:cliff|port)\d")
_SECRET = re.compile(r"^(?:secret|hidden|gm[-_]?only)(?:[-_]|$)|[-_](?:secret|hidden)$")
# The layout for each setting of Text Mapper's options (horizontal, swap-even-odd).
_LAYOUTS: dict[tuple[bool, bool], Layout] = {
    (False, False): "even_q",
    (False, True): "odd_q",
    (True, False): "even_r",
    (True, True): "odd_r",
}

_Entries = list[tuple[Place, Entry]]


def read_text_mapper(text: str, options: MapOptions, builder: MapBuilder) -> Map:
    """Read a Text Mapper map. Refuses one with no hexes, or lacking the chosen level or block."""
    lines, blocks = map_lines(text, options.sheet)
    if blocks > 1 and not options.sheet:
        message = f"The note holds {blocks} maps, and the first was read."
        builder.report.warn("maps_skipped", message, remedy=Remedy("sheet", "Choose with sheet=2."))
    entries, layout = _read_lines(lines, builder.report)
    layout = options.layout or layout
    entries = _on_level(entries, options.level, builder.report)
    _add_hexes([pair for pair in entries if len(pair[1].points) == 1], builder)
    _add_paths([pair for pair in entries if len(pair[1].points) > 1], layout, options, builder)
    return builder.build(layout)


def _read_lines(lines: Numbered, report: ImportReport) -> tuple[_Entries, Layout]:
    entries, settings = [], set()
    first_fault = ""
    for number, line in lines:
        where = Place(number)
        keyword, rest, *_ = *line.split(maxsplit=1), ""
        if entry := read_entry(line, where):
            entries.append((where, entry))
        elif keyword.lower() == "option":
            settings.update(rest.lower().split()[:1])
        elif keyword.lower() == "include":
            report.warn("includes_skipped", f"the include {quoted(rest)} was not opened.", where)
        elif not is_style(line):
            fault = f"{quoted(line)} is neither a hex nor a path."
            first_fault = first_fault or f"{where}: {fault} "
            report.warn("rows_skipped", f"{fault} It was skipped.", where)
    if not any(len(entry.points) == 1 for _, entry in entries):
        raise Invalid(
            f'{first_fault}The file has no hexes. A hex is a line such as 0101 forest "Name", '
            "and includes are never opened."
        )
    return entries, _LAYOUTS["horizontal" in settings, "swap-even-odd" in settings]


def _on_level(entries: _Entries, wanted: str | None, report: ImportReport) -> _Entries:
    levels = sorted({min(entry.levels) for _, entry in entries if len(entry.points) == 1})
    level = int(wanted) if wanted else levels[0]
    listed = ", ".join(map(str, levels))
    if level not in levels:
        raise Invalid(f"The map has no level {level}. It has: {listed}.", "/level")
    if len(levels) > 1 and not wanted:
        message = f"The map has levels {listed}, and {level} was read."
        report.warn("maps_skipped", message, remedy=Remedy("level", "Choose with level=."))
    for where, entry in entries:
        if level in entry.levels and len(entry.levels) > 1:
            report.warn("routes_skipped", "a path that changes level was skipped.", where)
    return [(where, entry) for where, entry in entries if entry.levels == {level}]


def _add_hexes(entries: _Entries, builder: MapBuilder) -> None:
    tags: dict[str, dict[str, None]] = {}
    # A line that says only `secret` is about what the hex's other lines draw.
    veiled = {
        entry.points[0]
        for _, entry in entries
        if _is_secret(entry) and not (entry.label or any(map(_is_site, entry.tags)))
    }
    for where, entry in entries:
        hex = builder.hex(*entry.points[0], where)
        own = [it for tag in entry.tags if (it := _SECRET.sub("", tag))]
        tags.setdefault(hex.id, {}).update(dict.fromkeys(own))
        for aside in entry.asides:
            hex.add_note(aside)
        label, sites = for_players(hex, entry.label), list(filter(_is_site, own))
        names = [" ".join(words_of(tag)).capitalize() for tag in sites]
        if _is_secret(entry) or entry.points[0] in veiled or says_secret(label):
            for name in [label] if label else names:
                add_hidden(hex, name, where, builder, ", ".join(names) if label else None)
            continue
        if label:
            builder.add_name(hex, shown(hex, label), where)
        for tag, name in zip(sites, names, strict=True):
            hex.settlement |= _noun(tag) in SETTLEMENTS and not is_ruined(tag)
            builder.add_feature(hex, name, where)
    for id, layers in tags.items():
        _read_layers(builder.hexes[id], list(layers), builder)


def _is_secret(entry: Entry) -> bool:
    return any(map(_SECRET.search, entry.tags))


def _noun(tag: str) -> str:
    return tag.replace("_", "-").rpartition("-")[2]


def _is_site(tag: str) -> bool:
    return _noun(tag) in _SITES


def _read_layers(hex: ParsedHex, tags: list[str], builder: MapBuilder) -> None:
    drawn, fills, sites = [], [], []
    for tag in tags:
        if _is_site(tag):
            sites.append(tag)
        elif _noun(tag) in FILLS:
            fills.append(tag)
        elif not _ORNAMENT.fullmatch(_noun(tag)):
            drawn.append(tag)
    # Take the terrain from the drawn tags, or else the background, or else a site like `town`.
    for layer in filter(None, (drawn, fills, sites and drawn + fills + sites)):
        reading = builder.words.read(" ".join(layer))
        if reading.terrain or hex.reading is None:
            hex.reading = reading
        if reading.terrain:
            break


def _add_paths(entries: _Entries, layout: Layout, options: MapOptions, builder: MapBuilder) -> None:
    kinds = _route_kinds(options.route)
    skipped: Counter[str] = Counter()
    stretches = leaving = 0
    for where, entry in entries:
        names = [name for tag in entry.tags for name in (tag, *reversed(words_of(tag)))]
        kind = next((kinds[name] for name in names if name in kinds), None)
        if kind is None:
            skipped[entry.tags[0] if entry.tags else ""] += 1
            continue
        if _is_secret(entry):
            message = "a secret path was left off the map, as the players would see it."
            builder.report.warn("routes_skipped", f"{message} Draw it once they find it.", where)
            continue
        points = islice(walk(layout, entry.points), limits.ROUTE_HEXES + 1)
        hexes = [checked_id(col, row, where) for col, row in points]
        stretches += len(hexes) - 1
        _check_limits(len(hexes), stretches, len(builder.routes), where)
        if len(hexes) > 1:
            # A route has no notes, so its first hex keeps any secret in its label.
            start = builder.hexes.get(hexes[0]) or ParsedHex(hexes[0])
            name = builder.as_name(shown(start, for_players(start, entry.label)), where) or None
            builder.routes.append(Route(kind=kind, hexes=hexes, name=name))
            leaving += any(id not in builder.hexes for id in hexes)
    for tag, count in skipped.items():
        message = f"Skipped {counted(count, 'path')} of the type {quoted(tag)}."
        meaning = f"{tag[:60]}=track"
        remedy = Remedy("route", f"To travel on them, send route={meaning}.", meaning)
        builder.report.warn("routes_skipped", message, remedy=remedy if tag else None)
    if leaving:
        message = f"Kept {counted(leaving, 'route')} through hexes that the map does not list."
        builder.report.warn("routes_off_the_map", message)


def _route_kinds(meanings: list[str]) -> dict[str, RouteKind]:
    kinds = dict(_ROUTE_KINDS)
    for tag, name in parse_pairs(meanings, "route", "canyon=track"):
        if name.lower() not in _ROUTE_KINDS:
            raise Invalid(unknown("route", name, _ROUTE_KINDS), "/route")
        kinds[tag.lower()] = _ROUTE_KINDS[name.lower()]
    return kinds


def _check_limits(hexes: int, stretches: int, routes: int, where: Place) -> None:
    if hexes > limits.ROUTE_HEXES:
        raise Invalid(f"{where}: a path has at most {limits.ROUTE_HEXES:,} hexes.")
    if stretches > limits.MAP_STRETCHES:
        raise Invalid(f"{where}: paths have at most {limits.MAP_STRETCHES:,} stretches in all.")
    if routes == limits.MAP_ROUTES:
        raise Invalid(f"{where}: a map has at most {limits.MAP_ROUTES:,} paths.")
