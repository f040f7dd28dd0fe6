"""Importing a map: recognise the file's format, run its reader, and check the result."""

from hexmarch.atlas.maps import Map
from hexmarch.errors import Invalid
from hexmarch.imports.archives import GZIP, ZIP
from hexmarch.imports.json_files import with_location
from hexmarch.imports.maps.builder import MapBuilder
from hexmarch.imports.maps.hex_key import read_hex_key
from hexmarch.imports.maps.key_tables import key_sheet
from hexmarch.imports.maps.options import MapFormat, MapOptions
from hexmarch.imports.maps.own_json import read_own_json
from hexmarch.imports.maps.text_mapper import read_text_mapper
from hexmarch.imports.maps.text_mapper_lines import is_text_mapper
from hexmarch.imports.maps.worldographer import read_worldographer
from hexmarch.imports.replies import ImportedMap
from hexmarch.imports.report import ImportReport
from hexmarch.imports.source import SourceFile
from hexmarch.imports.terrain_words import TerrainWords
from hexmarch.imports.workbooks import read_workbook
from hexmarch.rules.ruleset import Ruleset

KEY_FORMATS = ("csv", "xlsx")
_FORMATS_BY_OPTION = {
    "columns": ("csv", "xlsx"),
    "coordinates": ("csv", "xlsx"),
    "sheet": ("xlsx", "text_mapper"),
    "level": ("text_mapper",),
    "route": ("text_mapper",),
}


def import_map(data: bytes, rules: Ruleset, options: MapOptions) -> ImportedMap:
    """Read a map, or raise a Refusal that locates the fault. Never opens another file or URL."""
    report = ImportReport()
    file = SourceFile(data, options.encoding, report)
    builder = MapBuilder(TerrainWords(rules, options.terrain), report)
    format = options.format or _recognise(file, options)
    map = _read(file, format, options, builder)
    if options.default_terrain:
        terrain = rules.ground(options.default_terrain, "/default_terrain").terrain
        map = map.model_copy(update={"default_terrain": terrain})
    try:
        map.check(rules, pointer="")
    except Invalid as error:
        raise with_location(error) from None
    builder.report_terrain()
    for option, formats in _FORMATS_BY_OPTION.items():
        if getattr(options, option) and format not in formats:
            report.warn("options_unused", f"The option {option} does not apply to {format}.")
    return ImportedMap(
        map=map,
        key=builder.as_patch(map) if format in KEY_FORMATS else None,
        format=format,
        warnings=report.warnings,
        warning_details=report.details,
        guessed_terrain=builder.guessed,
        unknown_terrain=dict(builder.unknown.most_common()),
    )


def _recognise(file: SourceFile, options: MapOptions) -> MapFormat:
    if file.data.startswith(ZIP):
        return "xlsx"
    if file.data.startswith(GZIP):
        return "worldographer"
    text = file.text.lstrip()
    if text.startswith(("<?xml", "<map", "<!DOCTYPE map")):
        return "worldographer"
    if text.startswith("{"):
        return "hexmarch"
    return "text_mapper" if not options.columns and is_text_mapper(text) else "csv"


def _read(file: SourceFile, format: MapFormat, options: MapOptions, builder: MapBuilder) -> Map:
    match format:
        case "text_mapper":
            return read_text_mapper(file.text, options, builder)
        case "csv":
            return read_hex_key([key_sheet(file.text)], options, builder)
        case "xlsx":
            sheets = read_workbook(file.data, options.sheet, builder.report)
            return read_hex_key(sheets, options, builder)
        case "worldographer":
            return read_worldographer(file.data, options, builder)
        case "hexmarch":
            return read_own_json(file.text, options, builder)
