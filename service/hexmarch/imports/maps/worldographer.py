"""Worldographer's .wxx maps, which are gzipped XML."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from hexmarch import limits
from hexmarch.atlas.grid import Layout, hex_id
from hexmarch.atlas.maps import Map
from hexmarch.atlas.place_names import is_settlement
from hexmarch.errors import Invalid
from hexmarch.imports.archives import GZIP, gunzip
from hexmarch.imports.maps.builder import MapBuilder, ParsedHex
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.places import Place
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.text import one_line, quoted, without_html
from hexmarch.travel.words import counted

# In Worldographer's coordinates a hex is 300 wide and 300 high, whatever its shape on screen.
_FIRST_CENTRE = 150
_ACROSS = 225
_ALONG = 300
_FLATTENING = math.sqrt(3) / 2
# Keyed by whether hexes lie in rows: the layouts when numbering starts even, and when odd.
_LAYOUTS: dict[bool, tuple[Layout, Layout]] = {
    False: ("odd_q", "even_q"),
    True: ("odd_r", "even_r"),
}


def read_worldographer(data: bytes, options: MapOptions, builder: MapBuilder) -> Map:
    """Read a .wxx file, gzipped or not. Refuses any other file."""
    root = _parse(gunzip(data) if data.startswith(GZIP) else data)
    tiles = root.find("tiles")
    if root.tag != "map" or tiles is None:
        raise Invalid("The file is not a Worldographer map: it has no <map> with <tiles>.")
    orientation = root.get("hexOrientation", "COLUMNS").upper()
    if orientation not in ("COLUMNS", "ROWS"):
        raise Invalid(f"hexOrientation is {quoted(orientation)}, and not COLUMNS or ROWS.")
    in_rows, first = orientation == "ROWS", _first_numbers(root, builder)
    secret = _add_tiles(tiles, _terrain_names(root), first, builder)
    unseen = {layer.get("name") for layer in root.findall("maplayer[@isVisible='false']")}
    items = _PlacedItems(root, tiles.get("viewLevel"), in_rows, first, secret, unseen, builder)
    items.add_features()
    items.add_labels()
    items.add_notes()
    shapes = counted(len(root.findall("shapes/shape")), "shape")
    builder.report.warn(
        "routes_skipped",
        f"Roads and rivers were not read: Worldographer draws them free-hand ({shapes} here).",
    )
    if extra := root.findall("extraTerrain/*/terrainAndLocation"):
        message = f"Skipped {counted(len(extra), 'tile')} of terrain on extra layers."
        builder.report.warn("features_skipped", message)
    return builder.build(options.layout or _LAYOUTS[in_rows][first[in_rows] % 2])


def _first_numbers(root: Element, builder: MapBuilder) -> tuple[int, int]:
    """The column and row numbers that Worldographer shows on the top left hex."""
    numbering = next((tag.attrib for tag in (root, *root) if "numberFirstCol" in tag.attrib), {})
    if numbering.get("numberOrder") == "ROW_COL":
        message = "The map shows each hex's row before its column. Ids here have the column first."
        builder.report.warn("ids_assumed", message)
    try:
        return int(numbering.get("numberFirstCol", 0)), int(numbering.get("numberFirstRow", 0))
    except ValueError:
        raise Invalid("numberFirstCol and numberFirstRow are not both whole numbers.") from None


def _parse(xml: bytes) -> Element:
    if xml.count(b"<") > limits.XML_TAGS:
        raise too_large(f"A file holds at most {limits.XML_TAGS:,} XML tags.")
    try:
        return fromstring(xml, forbid_dtd=True)
    except DefusedXmlException:
        raise Invalid("The XML declares a document type or entities, which no map needs.") from None
    except (ParseError, LookupError, ValueError) as error:
        detail = f"The file is not a Worldographer map: its XML is broken ({str(error)[:100]})."
        raise Invalid(detail) from None


def _terrain_names(root: Element) -> dict[str, str]:
    fields = root.findtext("terrainmap", "").strip().split("\t", 2 * limits.MAP_HEXES)
    indexes, names = map(str.strip, fields[1::2]), fields[::2]
    return dict(zip(indexes, names, strict=False))


def _add_tiles(
    tiles: Element, names: dict[str, str], first: tuple[int, int], builder: MapBuilder
) -> set[str]:
    """Add every hex, and return the ids of those that are GM-only."""
    secret = set()
    # Despite its name, a <tilerow> holds a column of hexes, in either orientation.
    for col, column in enumerate(tiles.findall("tilerow")):
        lines = (column.text or "").split("\n", 2 * limits.MAP_HEXES)
        for row, line in enumerate(filter(str.strip, lines)):
            where = Place(item=f"Tile {row + 1} of <tilerow> {col + 1}")
            # A tile's fields are terrain, elevation, icy, GM-only, and then its resources.
            index, *fields = line.split(maxsplit=4)
            if index not in names:
                raise Invalid(f"{where}: terrain {quoted(index)} is not in <terrainmap>.")
            hex = builder.hex(first[0] + col, first[1] + row, where)
            builder.set_terrain(hex, names[index], where)
            if fields[2:3] in (["1"], ["true"]):
                secret.add(hex.id)
                hex.add_note("GM-only in Worldographer.")
    if not builder.hexes:
        raise Invalid("The map's <tiles> hold no hexes.")
    if secret:
        builder.report.warn(
            "secrets_assumed",
            f"All that stands on {counted(len(secret), 'GM-only tile')} was hidden. "
            "A party that enters one still learns its terrain.",
        )
    return secret


@dataclass(slots=True)
class _PlacedItems:
    """Adds features, labels and notes, which the file places by x and y, to their hexes."""

    root: Element
    level: str | None
    in_rows: bool
    first: tuple[int, int]
    secret_hexes: set[str]
    unseen_layers: set[str | None]
    builder: MapBuilder

    def add_features(self) -> None:
        for feature, hex, where in self._placed("features/feature"):
            # A type such as `Classic/Building Church` is the icon set, then the icon's name.
            kind = feature.get("type", "").rpartition("/")[2]
            label = feature.find("label")
            name = "" if label is None else _text_of(label)
            if self._is_secret(feature, hex):
                self.builder.add_feature(hex, name or kind, where, hidden=True)
                continue
            if label is not None and name and self._is_secret(label, hex):
                hex.add_note(f"{one_line(kind)}: {name}")
                name = ""
            self.builder.add_feature(hex, name or kind, where)
            if is_settlement(kind):
                hex.settlement = True
                hex.name = hex.name or self.builder.as_name(name, where) or None

    def add_labels(self) -> None:
        for label, hex, where in self._placed("labels/label"):
            if (text := _text_of(label)) and self._is_secret(label, hex):
                hex.add_note(f"Name: {text}")
            elif text:
                self.builder.add_name(hex, text, where)

    def add_notes(self) -> None:
        for note, hex, _ in self._placed("notes/note"):
            parts = one_line(note.get("title", "")), without_html(note.findtext("notetext", ""))
            if text := ": ".join(filter(None, parts)):
                hex.add_note(text)

    def _is_secret(self, thing: Element, hex: ParsedHex) -> bool:
        marked = thing.get("isGMOnly", "").lower() == "true" or hex.id in self.secret_hexes
        return marked or thing.get("mapLayer", "") in self.unseen_layers

    def _placed(self, path: str) -> Iterator[tuple[Element, ParsedHex, Place]]:
        for number, thing in enumerate(self.root.findall(path), 1):
            where = Place(item=f"<{thing.tag}> {number}")
            location = thing.find("location")
            if hex := self._hex_at(thing if location is None else location):
                yield thing, hex, where
            else:
                message = "it lies off the map, or on another level of it, and was skipped."
                self.builder.report.warn("features_skipped", message, where)

    def _hex_at(self, location: Element) -> ParsedHex | None:
        if self.level and location.get("viewLevel", self.level) != self.level:
            return None
        try:
            x, y = float(location.get("x", "")), float(location.get("y", ""))
            col, row = _nearest(y, x)[::-1] if self.in_rows else _nearest(x, y)
        except (ValueError, OverflowError):
            return None
        return self.builder.hexes.get(hex_id(self.first[0] + col, self.first[1] + row))


def _nearest(x: float, y: float) -> tuple[int, int]:
    """The column and row of the hex that contains a point, when odd columns are shifted down."""
    left = math.floor((x - _FIRST_CENTRE) / _ACROSS)
    candidates = []
    for col in left, left + 1:
        top = _FIRST_CENTRE + col % 2 * _ALONG / 2
        row = round((y - top) / _ALONG)
        dx, dy = x - _FIRST_CENTRE - col * _ACROSS, y - top - row * _ALONG
        candidates.append((math.hypot(dx, dy * _FLATTENING), col, row))
    return min(candidates)[1:]


def _text_of(label: Element) -> str:
    """A label's text, which the XML puts after the label's `<location>` element."""
    return one_line(" ".join([label.text or "", *(child.tail or "" for child in label)]))
