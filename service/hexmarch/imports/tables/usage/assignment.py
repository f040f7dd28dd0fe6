"""Assigning each table its `use`, and the `when` that says where and when it applies."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from hexmarch.atlas.tables import Table, Use, When
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.tables.options import TableOptions
from hexmarch.imports.tables.parsed import ParsedTable
from hexmarch.imports.tables.usage.families import Claim, covered_terrains
from hexmarch.imports.tables.usage.headings import Heading, HeadingReader
from hexmarch.imports.tables.usage.weather import looks_like_weather
from hexmarch.imports.terrain_words import terrain_remedy
from hexmarch.imports.text import quoted
from hexmarch.rules.ruleset import Ruleset

_ENCOUNTER_USES = (None, "encounter")
_ANYWHERE = Remedy("when", "To roll it everywhere, send when=any.", "any")


@dataclass(slots=True)
class _Clues:
    """What all the headings above one table say about it, taken together."""

    parsed: ParsedTable
    headings: list[Heading]
    """The meaning of each of the table's titles, outermost first."""
    use: Use | None
    when: dict[str, Any]
    encounter_hint: bool
    """Whether a heading suggests encounters, if only by a word like "Monster"."""
    without: list[str]

    def subject(self, shared: int = 0) -> Heading | None:
        """The innermost heading with words not understood, ignoring the outer `shared` ones."""
        for heading in reversed(self.headings[shared:]):
            if heading.subject or heading.terrains or heading.settlement:
                return heading if heading.subject else None
        return None


def assign_usage(
    tables: list[Table],
    parsed: list[ParsedTable],
    rules: Ruleset,
    *,
    nested: set[int],
    reader: HeadingReader,
    options: TableOptions,
    report: ImportReport,
) -> list[Table]:
    """Copy the tables with the `use` and `when` that their headings imply, and warn of guesses.

    `nested` holds the indexes of the tables that another table rolls on.
    """
    # The `when` option overrides these guesses, so their warnings are then discarded.
    report = ImportReport() if options.when else report
    clues = [_clues(table, source, reader) for table, source in zip(tables, parsed, strict=True)]
    for index in nested:
        # A subtable like "Forest animals" only serves its parent, but "Forest" also stands alone.
        own = clues[index].headings[-1] if clues[index].headings else Heading(encounter_hint=True)
        stands_alone = (own.says_when or own.use) and own.use != "nested"
        if own.subject or own.encounter_hint or not stands_alone:
            clues[index].use, clues[index].when = None, {}
    free = [each for index, each in enumerate(clues) if index not in nested or each.when]
    _find_regions(free, report)
    has_encounters = any(each.use in _ENCOUNTER_USES and _is_encounter(each) for each in free)
    for each in free:
        if each.use is None and has_encounters and each.subject() and not _is_encounter(each):
            each.use = "nested"
        if each.use == "nested":
            each.use = options.use or (None if options.when else "nested")
        _report_guesses(each, report)
    placed = [each for each in free if "terrains" in each.when]
    claims = [Claim(each.use or "encounter", When(**each.when), each.without) for each in placed]
    for each, terrains in zip(placed, covered_terrains(claims, rules), strict=True):
        each.when["terrains"] = terrains
    return [_with_usage(table, each) for table, each in zip(tables, clues, strict=True)]


def _with_usage(table: Table, clues: _Clues) -> Table:
    # `encounter` is the default, and is left unsaid.
    use = None if clues.use in _ENCOUNTER_USES else clues.use
    when = When(**clues.when) if clues.when and use != "nested" else None
    return table.model_copy(update={"use": use, "when": when})


def _clues(table: Table, parsed: ParsedTable, reader: HeadingReader) -> _Clues:
    headings = [reader.read(title) for title in parsed.titles or [parsed.column]]
    column = reader.read(parsed.column)
    # The column's heading counts first, unless it names part of a result, like "Treasure".
    near = [] if column.subject or column.use == "nested" else [column]
    inward = [*near, *reversed(headings)]
    use = next((heading.use for heading in (*inward, column) if heading.use), None)
    encounter_hint = use == "encounter" or any(heading.encounter_hint for heading in inward)
    if use is None and not encounter_hint and looks_like_weather(table.rows):
        use = "weather"
    # An outer title such as the campaign name "Marsh Fires" does not make its tables a marsh's.
    lands = [h for h in inward if h is headings[-1] or h.is_place or not h.subject]
    times = next((set(heading.times) for heading in inward if heading.times), set())
    when = {
        "hexes": next((heading.hexes for heading in inward if heading.hexes), None),
        "terrains": next((heading.terrains for heading in lands if heading.terrains), None),
        "seasons": next((heading.seasons for heading in inward if heading.seasons), None),
    }
    given: dict[str, Any] = {name: [*dict.fromkeys(each)] for name, each in when.items() if each}
    nearest = next((heading for heading in lands if heading.terrains or heading.settlement), None)
    if nearest and not (nearest.terrains or nearest.subject):
        given["settlement"] = True
    if len(times) == 1:
        given["time"] = times.pop()
    if without := [terrain for heading in inward for terrain in heading.without]:
        given.setdefault("terrains", [])
    return _Clues(parsed, headings, use, given, encounter_hint, without)


def _is_encounter(clues: _Clues) -> bool:
    subject = clues.subject()
    is_placed = subject.is_place if subject else bool(clues.when)
    return clues.encounter_hint or "regions" in clues.when or is_placed


def _find_regions(clues: list[_Clues], report: ImportReport) -> None:
    """Take a name for a region if a heading says so, or if only it tells encounter tables apart."""
    beside_terrain = {each.parsed.where.line for each in clues if "terrains" in each.when}
    rivals = [
        each
        for each in clues
        if each.use == "encounter"
        or (not each.use and each.parsed.alternative and each.parsed.where.line in beside_terrain)
    ]
    levels = zip(*(each.parsed.titles for each in rivals), strict=False)
    shared = len(list(takewhile(lambda titles: len(set(titles)) == 1, levels)))
    names = {id(each): each.subject(shared) for each in rivals if len(rivals) > 1}
    # Beside names like "Ash Fells" and "Reed Flats", "Black Marsh" is a region and no terrain.
    mostly_names = 2 * sum(bool(name and not name.terrains) for name in names.values()) > len(names)
    for each in clues:
        if said := [heading for heading in each.headings if heading.is_region]:
            _set_region(each, said[-1])
            continue
        under = [depth for depth, heading in enumerate(each.headings, 1) if heading.heads_regions]
        name = each.subject(under[-1]) if under else names.get(id(each))
        unplaced = "terrains" not in each.when and "hexes" not in each.when
        if not name or each.use == "nested":
            continue
        if under or unplaced or (mostly_names and name.is_place):
            _set_region(each, name)
            message = f"{each.parsed.name!r} is rolled only in a region named {name.subject!r}."
            remedy = terrain_remedy(name.subject.lower(), "If that is a terrain, say which")
            report.warn("regions_assumed", message, each.parsed.where, remedy)


def _set_region(clues: _Clues, name: Heading) -> None:
    bare = name.subject[4:] if name.subject.lower().startswith("the ") else name.subject
    clues.when["regions"] = [*dict.fromkeys([bare, name.subject])]
    if name.terrains:
        clues.when.pop("terrains", None)


def _report_guesses(clues: _Clues, report: ImportReport) -> None:
    name, where, subject = clues.parsed.name, clues.parsed.where, clues.subject()
    if clues.use == "nested":
        message = f"{name!r} does not seem to be for travel, so it is rolled only by name."
        remedy = Remedy("use", "To meet its results, send use=encounter.", "encounter")
        report.warn("tables_not_for_travel", message, where, remedy)
    elif subject and subject.terrains and "terrains" in clues.when:
        message = f"{quoted(subject.subject)} was read as {' or '.join(subject.terrains)}."
        report.warn("terrains_guessed", message, where, _ANYWHERE)
