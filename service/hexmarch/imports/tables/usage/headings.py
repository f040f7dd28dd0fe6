"""What a heading says of the table under it: its use, and where and when it applies."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from pathlib import Path

from hexmarch import limits
from hexmarch.atlas.place_names import words_of
from hexmarch.atlas.tables import Use
from hexmarch.fields import SEASONS
from hexmarch.imports.secret_text import split_secrets
from hexmarch.imports.terrain_words import BUILT, TerrainWords
from hexmarch.imports.text import split_camel_case

VOCABULARY = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_SEASONS = {season: season for season in SEASONS} | {"fall": "autumn"}


def _forms(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in (word, f"{word}s"))


_FILLER, _HINTS, _PLACES, _ELSEWHERE, _SETTLEMENTS, _CLASSES, WEATHER_WORDS, _PARTS, _MEASURES = (
    _forms(VOCABULARY[name])
    for name in (
        *("filler", "encounter_hints", "places", "elsewhere", "settlements", "classes"),
        *("weather", "weather_parts", "weather_measures"),
    )
)
_HOW_OFTEN = _forms(VOCABULARY["how_often"])
_WAYS = {word: ways.split() for key, ways in VOCABULARY["ways"].items() for word in _forms(key)}
_USES: dict[str, Use] = {w: use for use, words in VOCABULARY["uses"].items() for w in _forms(words)}
_TIMES = {word: time for time, words in VOCABULARY["times"].items() for word in _forms(words)}
_NOT_A_SUBJECT = _FILLER | _HINTS | _forms("region regional") | {*_USES, *_SEASONS, *_TIMES}

# A table of "Foraging & encounters" is still one of encounters.
_WAITS = "(?:{})s?".format("|".join(VOCABULARY["uses"]["nested"].split()))
_BESIDE_ENCOUNTERS = re.compile(
    rf"\b{_WAITS} (?:&|and) (?=encounters\b)|(?<=encounters) (?:&|and) {_WAITS}\b", re.IGNORECASE
)
_HEX = re.compile(r"\bhex(?:es)? #?(\d{4}(?:(?:, ?| and | & )\d{4})*+)\b", re.IGNORECASE)
# Matches text to ignore: how often, dice, the numbers of sections, and a letter as in "Table B".
_NUMBERING = re.compile(
    r"\b(?:(?:once|twice|times) an?|per|each|every) (?:day|hex|watch|turn|hour|morning|travel)\b"
    r"|(?<=\d)/day\b|\bday \d+|\b\w*?\d\w*+%?|\bd%|^[IVX]++\.|(?<![\w'\u2019])[B-Z]\b",
    re.IGNORECASE,
)
_CONDITIONS = re.compile(r"(?<=weather) conditions?\b", re.IGNORECASE)
_GAME = re.compile(r"\bgame animal", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"[/,;:&+|()\[\]\u2013\u2014]|\s-\s|\b(?:and|or)\b", re.IGNORECASE)
_ASIDE = re.compile(r"[:\u2013\u2014]| - |\((?!\d*d\d)")
_EITHER = re.compile(r"[/,&]|\b(?:and|or)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+(?:['\u2019]\w+)?")
_PLAIN_WORD = re.compile(r"[^\W_]+")
_HEADS_REGIONS = re.compile(r"\b(?:regional|regions|by region)\b", re.IGNORECASE)
_EXCEPT = re.compile(
    r"\bnon[- ]?(\w++)"
    r"|\b(?:except|excluding|not|outside|other than|but|away from)\b([^()\[\]:;]*+)",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(r"[a-z](?:Encounter|Weather)|(?:Encounters?|Weather)[A-Z]")
_ASIDE_FROM_TRAVEL = re.compile(
    r"(?<!type)(?<!kind) of (?:an? |random )*+encounter\b|^time of day$", re.IGNORECASE
)
# "Terrain in encounters" is about what happens in one.
_IN_ENCOUNTERS = re.compile(
    r"\b(?:terrain|weather) (?:in|during) (?:\w++ )?encounters\b", re.IGNORECASE
)
_OFF_ROAD = re.compile(r"\b(on-? ?(?:and|or|&|/) ?)?off[- ](?:the )?(?:road|trail)s?", re.I)
_NAMES_REGION = re.compile(r"region\s*+[:\u2013\u2014-]\s*+(.+)", re.IGNORECASE)


@dataclass(slots=True)
class Heading:
    """The meaning of one heading."""

    use: Use | None = None
    terrains: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    """The terrains that the heading excludes, as "Non-forest" does."""
    seasons: list[str] = field(default_factory=list)
    times: list[str] = field(default_factory=list)
    hexes: list[str] = field(default_factory=list)
    routes: list[str] = field(default_factory=list)
    or_routes: list[str] = field(default_factory=list)
    """The ways on which the table applies whatever the terrain, as in "Plains or road"."""
    regions: list[str] = field(default_factory=list)
    settlement: bool = False
    part: str = ""
    """The part of the weather that the heading names, such as "Wind"."""
    subject: str = ""
    """The words that were not understood, as written: a region's name, or a topic."""
    is_place: bool = False
    """Whether `subject` ends in a terrain, as "Fever Marsh" does and "Marsh Fires" does not."""
    has_topic: bool = False
    """Whether words beside a terrain were not understood, as in "Fishing - River"."""
    is_wild: bool = False
    """Whether it says "Wilderness", which is a place but narrows nothing."""
    is_aside: bool = False
    """Whether it is about something beside travel, as "Encounter state" and "Dungeon" are."""
    heads_regions: bool = False
    """Whether the headings under this one are regions, as under "Encounters by region"."""
    encounter_hint: bool = False
    """Whether a word such as "Monster" suggests that the table holds encounters."""

    @property
    def says_when(self) -> bool:
        place = self.terrains or self.without or self.routes or self.regions or self.settlement
        return bool(place or self.seasons or self.times)


def spellings(region: str) -> list[str]:
    """A region's name without a leading "The", and as written."""
    return [*dict.fromkeys([region[4:] if region.lower().startswith("the ") else region, region])]


class HeadingReader:
    """Reads headings with the terrains of a ruleset, and the caller's own meanings."""

    def __init__(
        self, terrains: TerrainWords, regions: Iterable[str] = (), river_is_way: bool = False
    ) -> None:
        self._terrains = terrains
        self._river_is_way = river_is_way and not terrains.has_override(["river"])
        self._regions = {words_of(spellings(region)[0]): region for region in regions}
        self._cache: dict[str, Heading] = {}

    def read(self, written: str) -> Heading:
        """Interpret a heading. Words that are not understood become its `subject`."""
        text = split_secrets(written[: limits.NAME_LENGTH])[0]
        if text not in self._cache:
            words = split_camel_case(text) if _RUN_TOGETHER.search(text) else text
            # "On and off road" narrows nothing.
            words = _OFF_ROAD.sub(lambda found: "" if found[1] else "offroad", words)
            self._cache[text] = self._with_exceptions(words)
        return self._cache[text]

    def are_situations(self, labels: list[str]) -> bool:
        """Whether half of these headings name a place or time, so that each heads its own table."""
        situations = sum(map(self.is_situation, labels))
        return situations > 1 and 2 * situations >= len(labels)

    def are_regions(self, labels: list[str], title: str) -> bool:
        """Whether all the labels are names, and `title` suggests that they name regions."""
        names, above = [self.read(label) for label in labels], self.read(title)
        if not all(name.subject and not (name.use or name.encounter_hint) for name in names):
            return False
        # The parts of an encounter, such as "Mood" and "Goal", seldom have names of two words.
        proper = sum(" " in name.subject and name.subject.istitle() for name in names)
        return above.heads_regions or (above.use == "encounter" and 2 * proper > len(names))

    def is_situation(self, label: str) -> bool:
        """Whether a heading names a place or a time, and nothing else."""
        heading = self.read(label)
        if heading.subject:
            return heading.is_place or _PLACES.issuperset(words_of(heading.subject))
        return heading.says_when or label.lower() in _PLACES

    def _with_exceptions(self, text: str) -> Heading:
        """Interpret a heading, allowing for exclusions like `Non-forest` or `(except winter)`."""
        excepted: list[Heading] = []

        def taken_out(found: re.Match[str]) -> str:
            if not (said := self._parse(words := found[1] or found[2])).says_when:
                return found[0]
            excepted.append(said)
            # "Outside town encounters" is still about encounters.
            return " ".join(word for word in words_of(words) if word in _USES or word in _HINTS)

        heading = self._parse(_EXCEPT.sub(taken_out, text))
        for said in excepted:
            heading.without += said.terrains
            if said.seasons:
                heading.seasons = [s for s in heading.seasons or SEASONS if s not in said.seasons]
            if said.times:
                heading.times = [time for time in ("day", "night") if time not in said.times]
        return heading

    def _parse(self, text: str) -> Heading:
        hexes = [id for ids in _HEX.findall(text) for id in re.findall(r"\d+", ids)]
        heading = Heading(hexes=hexes, heads_regions=bool(_HEADS_REGIONS.search(text)))
        text = _CONDITIONS.sub("", self._without_region(text, heading))
        named: list[str] = []
        words = _BESIDE_ENCOUNTERS.sub("", _GAME.sub("hunting animal", text))
        for part in _BETWEEN_PARTS.split(_NUMBERING.sub(" ", words)):
            self._read_part(part, heading, named)
        is_bracketed = heading.subject not in text.partition("(")[0]
        if is_bracketed and _HOW_OFTEN.issuperset(words_of(heading.subject)):
            heading.subject = ""
        if heading.terrains:
            # In "Marshes (The Grey Fens)" the terrain decides, and the name is ignored.
            heading.has_topic = bool(heading.subject) and not is_bracketed
            heading.subject, heading.is_place = "", False
            heading.terrains += [] if _ASIDE.search(text) else named
            # "Forest road" asks for both, but "Plains or road" must not.
            if heading.routes and self._offers_either(text):
                heading.or_routes, heading.routes = heading.routes, []
        elif region := _NAMES_REGION.fullmatch(text):
            name = "" if region[1].lower() in _FILLER else region[1]
            return Heading(regions=spellings(name) if name else heading.regions)
        elif heading.subject and f"{heading.subject} region".lower() in text.lower():
            heading.regions, heading.subject = spellings(heading.subject), ""
        else:
            heading.terrains = named
        if heading.routes and _PLACES.issuperset(words_of(heading.subject)):
            # "Road / Safe territory" says one thing twice.
            heading.subject = ""
        is_river = heading.terrains == ["large_watercourse"] and not heading.subject
        if is_river and self._river_is_way and not heading.routes:
            heading.terrains, heading.routes = [], ["river"]
        if _IN_ENCOUNTERS.search(text):
            heading.use = "nested"
        if heading.subject and heading.use in ("mishap", "game"):
            # "Spell mishaps" are not the mishaps of a lost party, so are rolled only by name.
            heading.use = "nested"
        return heading

    def _offers_either(self, text: str) -> bool:
        """Whether a heading's ways stand apart from its terrains, unlike "Hill roads and paths"."""
        choices = _EITHER.split(text)
        return len(choices) > 1 and not any(
            "wild" in it.routes or (it.routes and it.terrains) for it in map(self._parse, choices)
        )

    def _without_region(self, text: str, heading: Heading) -> str:
        """Move the longest run of words that names a region of the map from `text` to `heading`."""
        found = list(_PLAIN_WORD.finditer(text))[:16] if self._regions else []
        for first, last in sorted(
            combinations(range(len(found) + 1), 2), key=lambda r: r[0] - r[1]
        ):
            if region := self._regions.get(tuple(word[0].lower() for word in found[first:last])):
                heading.regions = [region]
                return text[: found[first].start()] + text[found[last - 1].end() :]
        return text

    def _read_part(self, part: str, heading: Heading, named: list[str]) -> None:
        found = list(_WORD.finditer(part))
        words = [word[0].lower() for word in found]
        own = [word for word in words if word not in _NOT_A_SUBJECT or word in _MEASURES]
        if (heading.part or not _PARTS.isdisjoint(own)) and _PARTS.issuperset({*own} - _MEASURES):
            heading.part = heading.part or " ".join(own).capitalize()
            words = [word if word not in own else "the" for word in words]
        heading.is_aside |= bool(_ASIDE_FROM_TRAVEL.search(part) or _ELSEWHERE & {*words}) or any(
            word in ("encounter", "weather")
            and after not in _NOT_A_SUBJECT
            and not self._terrain([after])
            for word, after in pairwise(words)
        )
        last = next((word for word in reversed(words) if word not in _FILLER), "")
        uses = {_USES[w] for w in words if w in _USES and (_USES[w] != "nested" or w == last)}
        ranked: tuple[Use, ...] = ("nested", "mishap", "game", "encounter", "weather")
        heading.use = next((use for use in ranked if use in uses or use == heading.use), None)
        heading.is_wild |= "wilderness" in words
        heading.encounter_hint |= not _HINTS.isdisjoint(words)
        rest = [index for index, word in enumerate(words) if word not in _NOT_A_SUBJECT]
        left = [words[index] for index in rest if words[index] not in _WAYS]
        terrain = self._terrain(left)
        if left and not terrain and _SETTLEMENTS.issuperset(left):
            heading.settlement, left = True, []
        understood = not left or bool(terrain and self._terrains.knows(left))
        if understood:
            heading.routes += [way for word in words for way in _WAYS.get(word, ())]
        # "Fall damage" is not about autumn, but "Ash Fells at night" is about the night.
        timely = words if understood or uses else words[rest[-1] :]
        heading.seasons += [_SEASONS[word] for word in timely if word in _SEASONS]
        heading.times += [_TIMES[word] for word in timely if word in _TIMES]
        if terrain:
            (heading.terrains if understood else named).append(terrain)
        if not understood and not heading.subject:
            start = rest[0] - (words[rest[0] - 1 : rest[0]] == ["the"])
            heading.subject = part[found[start].start() : found[rest[-1]].end()]
            noun = words[words.index("of", rest[0]) - 1] if "of" in words[rest[0] :] else left[-1]
            heading.is_place = bool(terrain and self._terrain([noun]))

    def _terrain(self, words: list[str]) -> str | None:
        reading = self._terrains.read(" ".join(words))
        if self._terrains.has_override(words) or not reading.terrain:
            return reading.terrain
        # On a map "town" implies a terrain. In a heading it does not, so drop it.
        land = [word for word in words if word not in _PLACES and word not in BUILT]
        return None if _CLASSES.issuperset(land) else self._terrains.read(" ".join(land)).terrain
