"""Assigning each table its `use`, and the `when` that says where and when it applies.

A table is rolled in play only if it is the file's only one, or says that it is for encounters, the
weather or a place. Any other waits to be rolled by name: a wrong guess would be met in every hex.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from hexmarch import limits
from hexmarch.atlas.rolling import rolled_on
from hexmarch.atlas.tables import Table, Use, When
from hexmarch.fields import snake
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.tables.options import TableOptions
from hexmarch.imports.tables.parsed import ParsedTable, table_name
from hexmarch.imports.tables.usage.families import Claim, covered_terrains
from hexmarch.imports.tables.usage.headings import Heading, HeadingReader, spellings
from hexmarch.imports.tables.usage.summary import place_of
from hexmarch.imports.tables.usage.weather import looks_like_weather
from hexmarch.imports.terrain_words import terrain_remedy
from hexmarch.imports.text import quoted
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.words import listed

_PLACES = ("hexes", "regions", "terrains", "routes", "settlement")


@dataclass(slots=True)
class _Reading:
    """What a table's headings and rows say about it, taken together."""

    source: ParsedTable
    use: Use = "nested"
    when: dict[str, Any] = field(default_factory=dict)
    without: list[str] = field(default_factory=list)
    part: str = ""
    named: Heading | None = None
    """The table's own heading, if it has a name that was not understood."""
    guess: Heading | None = None
    """The heading that gave the terrains, if it is a name such as "Fever Marsh"."""
    is_sure: bool = True
    """False if `use` is only suggested, so that the table yields to any that states that use."""


def assign_usage(
    tables: list[Table],
    sources: list[ParsedTable],
    is_only: bool,
    settled: set[str],
    rules: Ruleset,
    reader: HeadingReader,
    options: TableOptions,
    report: ImportReport,
) -> list[Table]:
    """Copy the tables with the `use`, `when` and `part` that they claim, and warn of guesses."""
    linked = set[int]().union(*(leads := rolled_on(tables)))
    # "Levels 1-4", and each of several tables headed "Day", is known by the heading above that.
    parents = Counter(own for own, _ in {(it.own, tuple(it.titles)) for it in sources})
    siblings = Counter(tuple(it.titles) for it in sources)
    firsts = {tuple(it.titles): it for it in reversed(sources)}
    for source in sources:
        above = source.titles[1 : -source.own_titles][-1:]
        is_mute = all(reader.read(title) == Heading() for title in source.own)
        is_mute &= any(not reader.read(title).use for title in above)
        source.own_titles += parents[source.own] > 1 or is_mute
        # Of several tables under one heading, one whose column is a title is known by that.
        column, is_first = reader.read(source.column), firsts[tuple(source.titles)] is source
        is_topic = column.subject and (column.use or not (is_first or column.says_when))
        if (column.use == "nested" or is_topic) and siblings[tuple(source.titles)] > 1:
            source.titles, source.own_titles, source.column = [*source.titles, source.column], 1, ""
    readings = [
        _read(table, source, reader, is_only, index in linked)
        for index, (table, source) in enumerate(zip(tables, sources, strict=True))
    ]
    pairs = ((it, readings[at]) for it, lead in zip(readings, leads, strict=True) for at in lead)
    # "Special encounters" serves the encounter table that rolls on it, and does not replace it.
    for each in [each for parent, each in pairs if parent.use == each.use and not each.when]:
        each.use = "nested"
    for use in "encounter", "weather":
        _settle([each for each in readings if each.use == use], options, report)
    free = [each for index, each in enumerate(readings) if index not in linked] or readings
    if options.use or options.when:
        # The caller's word puts the waiting tables in play, but not those that serve another.
        for each in free:
            each.use = options.use or ("encounter" if each.use == "nested" else each.use)
    else:
        _report_waiting(readings, free, settled, report)
    placed = [each for each in readings if "terrains" in each.when and each.use != "nested"]
    claims = [Claim(it.use, When(**it.when), it.part, it.without) for it in placed]
    for each, terrains in zip(placed, covered_terrains(claims, rules), strict=True):
        each.when |= terrains
    updates = (
        {
            # `encounter` is left unsaid where it is the default.
            "use": None if each.use == "encounter" and index not in linked else each.use,
            "when": When(**each.when) if each.when and each.use != "nested" else None,
            # A part that waits is ready to join the others, if the referee says it is weather.
            "part": each.part if each.part and each.use in ("weather", "nested") else None,
            "filed_under": place_of(When(**each.when)) or None,
        }
        for index, each in enumerate(readings)
    )
    return [table.model_copy(update=it) for table, it in zip(tables, updates, strict=True)]


def copies_for_ways(
    tables: list[Table], sources: list[ParsedTable], reader: HeadingReader
) -> list[Table]:
    """A copy for the road of each table such as "Plains or road", as a `when` cannot say "or"."""
    copies, names = [], {snake(table.name) for table in tables}
    for table, source in zip(tables, sources, strict=True):
        ways = [way for title in source.own for way in reader.read(title).or_routes]
        if not (ways and table.when and table.when.terrains):
            continue
        name = table_name(f"{table.name[:100]} (on a {ways[0]})")
        when = table.when.in_any_terrain().model_copy(update={"routes": [*dict.fromkeys(ways)]})
        if snake(name) not in names and len(names) < limits.TABLES:
            names.add(snake(name))
            copies.append(table.model_copy(update={"name": name, "when": when}))
    return copies


def _read(
    table: Table, source: ParsedTable, reader: HeadingReader, is_only: bool, is_linked: bool
) -> _Reading:
    titles = [reader.read(title) for title in reversed(source.titles)]
    own, outer = titles[: source.own_titles], titles[source.own_titles :]
    column = reader.read(source.column)
    # Of the outer headings, one such as the campaign's name "Marsh Fires" ties nothing to a place.
    inward = [*own, *(h for h in (column, *outer) if not h.subject or h.use or h.is_place)]
    reading = _Reading(source, when=_conditions(inward))
    reading.named = next((heading for heading in own if heading.subject), None)
    reading.without = [terrain for heading in inward for terrain in heading.without]
    reading.guess = next((h if h.subject else None for h in inward if h.terrains), None)
    reading.part = next((heading.part for heading in (column, *own) if heading.part), "")
    if reading.named and titles[1:] and titles[1].heads_regions:
        reading.when["regions"], reading.named = spellings(reading.named.subject), None
        reading.when.pop("terrains", None)
    if reading.guess and "regions" in reading.when:
        reading.when.pop("terrains", None)
    stated = None if reading.part else next((h.use for h in (*own, column) if h.use), None)
    use = next((heading.use for heading in (*own, *outer) if heading.use), None)
    is_placed = any(name in reading.when for name in _PLACES)
    is_hinted = any(heading.encounter_hint for heading in own)
    if is_linked and (reading.named or is_hinted or not (is_placed or any(h.use for h in own))):
        return reading
    if any(heading.is_aside for heading in own) and (source.is_alternative or not is_only):
        return reading
    if stated and column.use == "weather" and looks_like_weather(table.rows):
        stated = "weather"
    if stated:
        reading.use, reading.is_sure = stated, bool(reading.when) or not source.is_doubtful
    elif reading.part and use in (None, "weather") and not reading.named:
        reading.use, reading.is_sure = "weather", bool(use)
    elif use and not reading.named and (not column.subject or any(h.says_when for h in own)):
        # Under "Encounters", "Animals" with no place of its own is one part of them.
        is_part = is_hinted and not (is_only or reading.when)
        reading.use, reading.is_sure = "nested" if is_part else use, not is_hinted
    elif use in (None, "weather") and not is_hinted and looks_like_weather(table.rows):
        reading.use, reading.is_sure = "weather", not reading.named
    elif is_only and (reading.when or not source.is_alternative):
        # Deep in a note, a table with a name and a subject of its own is a detail of the note.
        is_detail = reading.named and column.subject and outer
        reading.use = "nested" if is_detail else use or "encounter"
    elif not use and (is_placed or (any(h.is_wild for h in own) and not is_hinted)):
        # Rows that are themselves terrains are for making a map.
        rows = [row.text[:100] for row in table.rows[:20] if "[[" not in row.text]
        has_subject = any(h.subject or h.has_topic for h in (*own, column, *outer[:-1][:1]))
        if not has_subject and not reader.are_situations(rows):
            reading.use, reading.is_sure = "encounter", not is_hinted
    return reading


def _conditions(inward: list[Heading]) -> dict[str, Any]:
    """The fields of `When` that these headings give. For each, the first that gives it counts."""
    when: dict[str, Any] = {}
    for heading in reversed(inward):
        for name in "hexes", "regions", "terrains", "routes", "seasons":
            if values := getattr(heading, name):
                when[name] = [*dict.fromkeys(values)]
        if heading.without:
            when.setdefault("terrains", [])
    if len(times := next(({*heading.times} for heading in inward if heading.times), set())) == 1:
        when["time"] = times.pop()
    nearest = next((heading for heading in inward if heading.terrains or heading.settlement), None)
    if nearest and not nearest.terrains:
        when["settlement"] = True
    return when


def _settle(rivals: list[_Reading], options: TableOptions, report: ImportReport) -> None:
    """Decide among the tables of one use: which wait, and which are named after a region."""
    stated = {each.part for each in rivals if each.is_sure}
    parts = {each.part for each in rivals}
    for each in rivals:
        # A lone "Wind" is more often for a ship than for the day.
        if not each.is_sure and (each.part in stated or (each.part and len(parts) == 1)):
            each.use = "nested"
    rivals = [each for each in rivals if each.use != "nested"]
    names = {each.named and each.named.subject.lower() for each in rivals}
    named = [(each, each.named) for each in rivals if each.named]
    # Beside names like "Ash Fells" and "Reed Flats", "Black Marsh" is a region and no terrain.
    mostly_names = 2 * sum(not name.terrains for _, name in named) > len(rivals)
    for each, name in named if len(names) > 1 and not options.when else ():
        if name.terrains and not mostly_names:
            continue
        # Under "Woodland", a name such as "Band II" is as likely a level as a region.
        is_placed = not each.guess and any(place in each.when for place in _PLACES)
        may_be_region = each.use == "encounter" and each.is_sure and mostly_names and not is_placed
        may_be_region &= not name.subject.islower() or each.source.name.islower()
        if options.region or not may_be_region:
            each.use = "nested"
            continue
        # On a map with no such region, this does nothing.
        each.when["regions"] = spellings(name.subject)
        each.when.pop("terrains", None)
        message = f"{each.source.name!r} is rolled only in a region named {name.subject!r}."
        remedy = terrain_remedy(name.subject.lower(), "If that is a terrain, say which")
        report.warn("regions_assumed", message, each.source.where, remedy)
    for each in rivals if not options.when else ():
        if (guess := each.guess) and "terrains" in each.when and each.use != "nested":
            message = f"{quoted(guess.subject)} was read as {' or '.join(guess.terrains)}."
            stop = f"{guess.subject.lower()}=null"
            remedy = Remedy("terrain", f"If it is no terrain, send terrain={stop}.", stop)
            report.warn("terrains_guessed", message, each.source.where, remedy)


def _report_waiting(
    every: list[_Reading], free: list[_Reading], settled: set[str], report: ImportReport
) -> None:
    # If nothing is in play, the tables that others roll on are as idle as the rest.
    idle = every if all(each.use == "nested" for each in every) else free
    waiting = [it for it in idle if it.use == "nested" and snake(it.source.name) not in settled]
    if not waiting:
        return
    names = [repr(each.source.name) for each in waiting[:8]]
    names += [f"{len(waiting) - 8} more"] * (len(waiting) > 8)
    message = f"Rolled only by name, since nothing says when else: {listed(names, 'and')}."
    remedy = Remedy("region", "Give a table a use, or send region= if one is named after a region.")
    if len(every) == 1:
        remedy = Remedy("use", "To meet its results, send use=encounter.", "encounter")
    report.warn("tables_not_for_travel", message, waiting[0].source.where, remedy)
