"""Worldographer's .wxx: gzip around XML."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from hexmarch import limits
from hexmarch.atlas.grid import hex_id
from hexmarch.atlas.maps import Map
from hexmarch.errors import Invalid
from hexmarch.imports.maps.draft import HexDraft, MapDraft
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.maps.terrain_words import SETTLEMENTS, words_of
from hexmarch.imports.packed import GZIP, gunzip
from hexmarch.imports.text import one_line, quoted, too_large, without_html
from hexmarch.travel.words import counted

# Positions are in units of which a hex is 300 wide and 300 high, whatever its shape on screen.
_FIRST_CENTRE = 150
_ACROSS = 225
_ALONG = 300
_FLATTENING = math.sqrt(3) / 2


def read_worldographer(data: bytes, options: MapOptions, draft: MapDraft) -> Map:
    root = _parse(gunzip(data) if data.startswith(GZIP) else data)
    tiles = root.find("tiles")
    if root.tag != "map" or tiles is None:
        raise Invalid("The file is not a Worldographer map: it has no <map> with <tiles>.")
    orientation = root.get("hexOrientation", "COLUMNS").upper()
    if orientation not in ("COLUMNS", "ROWS"):
        raise Invalid(f"hexOrientation is {quoted(orientation)}, and not COLUMNS or ROWS.")
    _add_tiles(tiles, _terrain_names(root), draft)
    things = _Things(root, tiles.get("viewLevel"), orientation == "ROWS", draft)
    things.add_features()
    things.add_labels()
    things.add_notes()
    shapes = counted(len(root.findall("shapes/shape")), "shape")
    draft.report.warn(
        "things not read",
        f"Roads and rivers were not read: Worldographer draws them free-hand ({shapes} here).",
    )
    if extra := root.findall("extraTerrain/*/terrainAndLocation"):
        message = f"Skipped {counted(len(extra), 'tile')} of terrain on extra layers."
        draft.report.warn("things not read", message)
    return draft.finish(options.layout or ("odd_r" if orientation == "ROWS" else "odd_q"))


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


def _add_tiles(tiles: Element, names: dict[str, str], draft: MapDraft) -> None:
    # Despite its name, and in either orientation, a tilerow is a column.
    for col, column in enumerate(tiles.findall("tilerow")):
        lines = (column.text or "").split("\n", 2 * limits.MAP_HEXES)
        for row, line in enumerate(filter(str.strip, lines)):
            where = f"Tile {row + 1} of <tilerow> {col + 1}"
            index = line.split(maxsplit=1)[0]
            if index not in names:
                raise Invalid(f"{where}: terrain {quoted(index)} is not in <terrainmap>.")
            draft.cover(draft.hex(col, row, where), names[index], where)
    if not draft.hexes:
        raise Invalid("The map's <tiles> hold no hexes.")


class _Things:
    """What is placed on the map by position and not by hex."""

    def __init__(self, root: Element, level: str | None, in_rows: bool, draft: MapDraft) -> None:
        self._root = root
        self._level = level
        self._in_rows = in_rows
        self._draft = draft
        layers = root.findall("maplayer")
        self._unseen = {layer.get("name") for layer in layers if layer.get("isVisible") == "false"}

    def add_features(self) -> None:
        for feature, hex, where in self._placed("features/feature"):
            # `Classic/Building Church` is an icon set, then the icon.
            kind = feature.get("type", "").rpartition("/")[2]
            label = feature.find("label")
            name = "" if label is None else _text_of(label)
            if self._is_secret(feature):
                self._draft.place(hex, name or kind, where, hidden=True)
                continue
            if label is not None and name and self._is_secret(label):
                hex.notes[f"{one_line(kind)}: {name}"] = None
                name = ""
            self._draft.place(hex, name or kind, where)
            if not SETTLEMENTS.isdisjoint(words_of(kind)):
                hex.settlement = True
                hex.name = hex.name or self._draft.as_name(name, where) or None

    def add_labels(self) -> None:
        for label, hex, where in self._placed("labels/label"):
            if (text := _text_of(label)) and self._is_secret(label):
                hex.notes[text] = None
            elif text:
                self._draft.name(hex, text, where)

    def add_notes(self) -> None:
        for note, hex, _ in self._placed("notes/note"):
            parts = one_line(note.get("title", "")), without_html(note.findtext("notetext", ""))
            if text := ": ".join(filter(None, parts)):
                hex.notes[text] = None

    def _is_secret(self, thing: Element) -> bool:
        marked = thing.get("isGMOnly", "").lower() == "true"
        return marked or thing.get("mapLayer", "") in self._unseen

    def _placed(self, path: str) -> Iterator[tuple[Element, HexDraft, str]]:
        for number, thing in enumerate(self._root.findall(path), 1):
            where = f"<{thing.tag}> {number}"
            location = thing.find("location")
            if hex := self._hex_at(thing if location is None else location):
                yield thing, hex, where
            else:
                message = f"{where} was skipped: it lies off the map, or on another level of it."
                self._draft.report.warn("things skipped", message)

    def _hex_at(self, location: Element) -> HexDraft | None:
        if self._level and location.get("viewLevel", self._level) != self._level:
            return None
        try:
            x, y = float(location.get("x", "")), float(location.get("y", ""))
            col, row = _nearest(y, x)[::-1] if self._in_rows else _nearest(x, y)
        except (ValueError, OverflowError):
            return None
        return self._draft.hexes.get(hex_id(col, row))


def _nearest(x: float, y: float) -> tuple[int, int]:
    """The column and row of the hex round a point, when odd columns are low."""
    left = math.floor((x - _FIRST_CENTRE) / _ACROSS)
    candidates = []
    for col in left, left + 1:
        top = _FIRST_CENTRE + col % 2 * _ALONG / 2
        row = round((y - top) / _ALONG)
        dx, dy = x - _FIRST_CENTRE - col * _ACROSS, y - top - row * _ALONG
        candidates.append((math.hypot(dx, dy * _FLATTENING), col, row))
    return min(candidates)[1:]


def _text_of(label: Element) -> str:
    """A label's words, which follow its `<location>`."""
    return one_line(" ".join([label.text or "", *(child.tail or "" for child in label)]))
