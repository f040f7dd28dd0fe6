"""Importing a map: recognise the file's format, run its reader, and check the result."""

from hexmarch.atlas.maps import Map
from hexmarch.errors import Invalid
from hexmarch.imports.maps.builder import MapBuilder
from hexmarch.imports.maps.formats import recognise, unfenced
from hexmarch.imports.maps.keys.files import read_keys
from hexmarch.imports.maps.keys.notes import Note
from hexmarch.imports.maps.keys.reader import read_hex_key
from hexmarch.imports.maps.options import MapFormat, MapOptions
from hexmarch.imports.maps.own_json import own_map, read_own_json, with_hex_or_route
from hexmarch.imports.maps.text_mapper import read_text_mapper
from hexmarch.imports.maps.worldographer import read_worldographer
from hexmarch.imports.replies import ImportedMap
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.source import SourceFile
from hexmarch.imports.terrain_words import TerrainWords
from hexmarch.rules.ruleset import Ruleset

_KEYS = ("csv", "xlsx", "markdown", "json", "yaml", "zip")
_FORMATS_BY_OPTION = {
    "columns": _KEYS,
    "coordinates": _KEYS,
    "sheet": ("xlsx", "text_mapper", "json", "yaml"),
    "level": ("text_mapper",),
    "route": ("text_mapper",),
}


def import_map(data: bytes, rules: Ruleset, options: MapOptions) -> ImportedMap:
    """Read a map, or raise a Refusal that locates the fault. Never opens another file or URL."""
    report = ImportReport()
    file = SourceFile(data, options.encoding, report)
    builder = MapBuilder(TerrainWords(rules, options.terrain), report)
    format = options.format or recognise(file, bool(options.columns))
    map, format, is_key = _read(file, format, options, builder)
    if options.default_terrain:
        terrain = rules.ground(options.default_terrain, "/default_terrain").terrain
        map = map.model_copy(update={"default_terrain": terrain})
    try:
        map.check(rules, pointer="")
    except Invalid as error:
        raise with_hex_or_route(error, map.routes) from None
    builder.report_terrain()
    for option, formats in _FORMATS_BY_OPTION.items():
        if getattr(options, option) and format not in formats:
            report.warn("options_unused", f"The option {option} does not apply to {format}.")
    return ImportedMap(
        map=map,
        key=builder.as_patch(map) if is_key and map.hexes else None,
        format=format,
        warnings=report.warnings,
        warning_details=report.details,
        guessed_terrain=builder.guessed,
        unknown_terrain=dict(builder.unknown.most_common()),
    )


def _read(
    file: SourceFile, format: MapFormat, options: MapOptions, builder: MapBuilder
) -> tuple[Map, MapFormat, bool]:
    """The map, the format that it was in, and whether the file is a key and not a whole map."""
    if format == "text_mapper":
        if "\n##" in file.text and "```" in file.text and Note(file.text).has_hex_title:
            remedy = Remedy("format", "Read that too with format=markdown.", "markdown")
            builder.report.warn("maps_skipped", "The note also holds a hex key.", remedy=remedy)
        return read_text_mapper(file.text, options, builder), format, False
    if format == "worldographer":
        return read_worldographer(file.data, options, builder), format, False
    may_be_own = format == "hexmarch" or (
        format == "json" and not (options.columns or options.sheet)
    )
    own = own_map(unfenced(file.text)) if may_be_own else None
    if not own and format == "hexmarch":
        raise Invalid('The file is not a Hexmarch map, such as {"layout": "even_q", "hexes": {}}.')
    if not own:
        return (
            read_hex_key(read_keys(file, format, options, builder), options, builder),
            format,
            True,
        )
    try:
        return read_own_json(own, options, builder), "hexmarch", not own.is_whole
    except Invalid as error:
        fault = error
    if format == "hexmarch" or own.is_whole:
        advice = " If it is another program's key, send sheet=hexes." * (format == "json")
        raise Invalid(fault.detail + advice, fault.faults[0][0], *fault.faults[1:])
    keys = read_keys(file, format, options, builder)
    if own.has_hexes_by_id:
        if not any(record.of("terrain", "name", "feature") for record in keys[0].records):
            raise fault
        message = f"The file was read as a hex key, and not as Hexmarch's own JSON. {fault.detail}"
        builder.report.warn("columns_assumed", message)
    return read_hex_key(keys, options, builder), format, True
