"""The one reader of hex keys, which builds hexes from records whatever file they came from."""

from dataclasses import replace

from hexmarch import limits
from hexmarch.atlas.maps import Map
from hexmarch.atlas.place_names import is_ruined, is_settlement, words_of
from hexmarch.errors import Invalid
from hexmarch.imports.maps.builder import MapBuilder, ParsedHex
from hexmarch.imports.maps.keys.hiding import hide_marked, is_flag
from hexmarch.imports.maps.keys.points import is_only_numbered, placed
from hexmarch.imports.maps.keys.records import Key, Record
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.maps.public_text import add_hidden, for_players, says_secret, shown
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.size_limits import too_large
from hexmarch.imports.terrain_words import ROADS
from hexmarch.imports.text import EMPTY, NO, YES, quoted, storable
from hexmarch.travel.words import counted

_DENIALS = ("no", "n", "false")
_RENUMBER = (
    "1, 2, 3, which does not say where they are. Write each id as its column and row, as in 0101, "
    "or give each an x and a y. If they have those by other names, send columns=x=<name>,y=<name>."
)


def read_hex_key(keys: list[Key], options: MapOptions, builder: MapBuilder) -> Map:
    """Build a map from a key's records. Refuses a key in which none names a hex."""
    first_fault, with_roads, length, report = "", set(), 0, builder.report
    numbered = [is_only_numbered(key) for key in keys]
    for key, is_numbered in zip(keys, numbered, strict=True):
        if is_numbered:
            message = f"these hexes were skipped, as they are numbered {_RENUMBER}"
            report.warn("rows_skipped", message, key.records[0].where)
            continue
        hide_marked(key, report)
        for record, point in placed(key, options, report):
            length += sum(len(it.text) for it in record.of(*record.fields))
            if length > 2 * limits.FILE_TEXT:
                raise too_large(f"A key's hexes hold at most {2 * limits.FILE_TEXT:,} characters.")
            if point:
                hex = builder.hex(*point, record.where)
                _add_record(hex, record, key, builder)
                if not ROADS.isdisjoint(words_of(record.text("terrain"))):
                    with_roads.add(hex.id)
            else:
                id = record.text("hex") or record.text("x")
                where = replace(
                    record.where, column=key.columns.id_column + 1 if key.columns else None
                )
                cause = f"{quoted(id)} does not name a hex" if id else "the row has no hex id"
                first_fault = first_fault or f"{where}: {cause}. "
                report.warn("rows_skipped", f"{cause}. The row was skipped.", where)
    if not builder.hexes and any(numbered):
        raise Invalid(f"The hexes are numbered {_RENUMBER}", "/columns")
    if not builder.hexes:
        raise Invalid(f"{first_fault}No row has a hex id such as 0101 or 12.7.")
    _report_assumptions(keys, options, len(with_roads), report)
    return builder.build(options.layout or "even_q")


def _report_assumptions(
    keys: list[Key], options: MapOptions, roads: int, report: ImportReport
) -> None:
    if not options.layout:
        report.warn(
            "layouts_assumed",
            "A hex key does not say which columns are low, so the layout even_q was assumed: "
            "0201 is south-east of 0101.",
            remedy=Remedy("layout", "If it is north-east, send layout=odd_q.", "odd_q"),
        )
    if keys[0].columns and "terrain" not in keys[0].columns.by_role:
        remedy = Remedy("columns", "Name one with columns=terrain=<number>.")
        report.warn("terrains_missing", "No column is headed Terrain.", remedy=remedy)
    if unread := list(
        dict.fromkeys(it for key in keys if key.columns for it in key.columns.unread)
    ):
        message = f"Columns not read: {', '.join(map(quoted, unread[:20]))}."
        remedy = Remedy("columns", "Say what one holds with columns=.")
        report.warn("columns_skipped", message, remedy=remedy)
    if roads:
        report.warn(
            "routes_skipped",
            f"The terrain of {counted(roads, 'hex', 'hexes')} mentions a road or trail, "
            "but not where it leads, so no route was made.",
        )


def _add_record(hex: ParsedHex, record: Record, key: Key, builder: MapBuilder) -> None:
    where = record.where

    def cell(written: str) -> str:
        text = written and for_players(hex, written)
        return "" if text.lower() in EMPTY else text

    if terrain := cell(record.text("terrain")):
        builder.set_terrain(hex, terrain, where)
        hex.settlement |= not record.hidden and is_settlement(terrain)
    has_feature = bool(cell(record.text("feature")))
    # In a table with no column of names, the feature names the hex.
    has_names = not key.columns or "name" in key.columns.by_role
    for field in record.of("name", "settlement", "feature"):
        role, text, is_hidden = field.role, cell(field.text), record.hidden or field.secret
        is_public_mark = role == "settlement" and not is_hidden
        hex.denies_settlement |= is_public_mark and field.text.lower() in _DENIALS
        if not text or (role == "settlement" and text.lower() in NO):
            continue
        if is_hidden and role == "name" and has_feature:
            # The "hidden" mark may cover the name as well as the feature, so assume it does.
            hex.add_note(f"Name: {storable(text)}")
            message = f"the hidden name {quoted(text)} was put in the notes."
            builder.report.warn("secrets_assumed", message, where)
        elif is_hidden or says_secret(text):
            name = role.title() if text.lower() in YES else text
            add_hidden(hex, name, where, builder, field.about)
        elif role == "settlement" and text.lower() in YES:
            hex.settlement = True
        elif role == "feature" and has_names:
            builder.add_feature(hex, shown(hex, text), where, description=field.about)
        else:
            hex.settlement |= role == "settlement" and not is_ruined(f"{text} {terrain}")
            builder.add_name(hex, shown(hex, text), where)
    if region := cell(record.text("region")):
        hex.region = hex.region or builder.as_name(region, where) or None
    for field in record.of("hidden_feature"):
        if not is_flag(field.text):
            add_hidden(hex, for_players(hex, field.text), where, builder, field.about)
    for field in record.of("notes", "hidden"):
        if field.role == "notes" or not is_flag(field.text):
            hex.add_note(storable(field.text))
