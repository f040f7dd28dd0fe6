"""Matching a file's words for land, such as "dense woods", to a terrain of the ruleset."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hexmarch import limits
from hexmarch.atlas.place_names import SETTLEMENTS, words_of
from hexmarch.imports.option_pairs import parse_pairs
from hexmarch.imports.report import Remedy
from hexmarch.rules.ruleset import Ruleset

BLANK = "blank"

_VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
_IDEAS = {word: idea for idea, words in _VOCABULARY["ideas"].items() for word in words.split()}
_GUESSES = [(set(ideas.split()), terrain) for ideas, terrain in _VOCABULARY["guesses"].items()]
_DOUBTFUL = frozenset(_VOCABULARY["doubtful"].split())
BUILDINGS = frozenset(_VOCABULARY["buildings"].split())
FILLS = frozenset(_VOCABULARY["fills"].split())
BUILT = SETTLEMENTS | BUILDINGS
_NOT_TERRAIN = BUILT | FILLS | frozenset(_VOCABULARY["shades"].split())
ROADS = frozenset(_VOCABULARY["roads"].split())

_BETWEEN_PARTS = re.compile(r"[/\\,;+&|()]|\b(?:and|with|or)\b")
_LONGEST_RUN = 4


class TerrainMatch(NamedTuple):
    """A phrase from the file, and the terrain that it was taken to mean, if any."""

    words: str
    terrain: str | None
    guessed: bool = False
    is_default: bool = False
    """The phrase names only a settlement or a building, and no ground."""


def terrain_remedy(words: str, verb: str) -> Remedy:
    """Advice to define `words` with the `terrain` option, in a sentence that opens with `verb`."""
    return Remedy("terrain", f"{verb} with terrain={words}=<terrain>.")


class TerrainWords:
    """Finds a phrase's terrain by the caller's overrides, the ruleset's names, then a guess."""

    def __init__(self, rules: Ruleset, meanings: Iterable[str] = ()) -> None:
        self._rules = rules
        self._overrides: dict[tuple[str, ...], str | None] = {}
        for phrase, name in parse_pairs(meanings, "terrain", "sludge forest=swamp"):
            is_null = name.lower() in ("null", "none")
            terrain = None if is_null else rules.ground(name, "/terrain").terrain
            self._overrides[words_of(phrase) or (phrase,)] = terrain
        self._used: set[tuple[str, ...]] = set()
        self._cache: dict[str, TerrainMatch] = {}

    def read(self, written: str) -> TerrainMatch:
        """Match a phrase to a terrain. The match's `terrain` is None if it is not understood."""
        if written not in self._cache:
            phrase = " ".join(written.lower().split())[: limits.NAME_LENGTH]
            self._cache[written] = self._match(phrase)
        return self._cache[written]

    def has_override(self, words: Iterable[str]) -> bool:
        """Whether the caller's `terrain` option defines these words, or a run of them."""
        return any(run in self._overrides for run in _runs(tuple(words)))

    def knows(self, words: Sequence[str]) -> bool:
        """Whether every word is about the land, as in "dense woods" but not "Fever Marsh"."""
        if tuple(words) in self._overrides or "_".join(words) in self._rules.terrains:
            return True
        return all(word in _IDEAS or word.removesuffix("s") in _IDEAS for word in words)

    def only_terrain(self, text: str) -> str | None:
        """The terrain of a phrase that says nothing else."""
        return self.read(text).terrain if (words := words_of(text)) and self.knows(words) else None

    @property
    def unused(self) -> list[str]:
        """The phrases of the caller's `terrain` option that nothing in the file matched."""
        return [" ".join(words) for words in self._overrides if words not in self._used]

    def _match(self, phrase: str) -> TerrainMatch:
        whole = words_of(phrase) or (phrase,)
        if whole in self._overrides:
            return TerrainMatch(phrase, self._use_override(whole))
        if "_".join(whole) in self._rules.terrains:
            return TerrainMatch(phrase, "_".join(whole))
        # In a mixture such as `Hills / Badlands`, the first terrain is taken to be the main one.
        for words in map(words_of, _BETWEEN_PARTS.split(phrase)):
            for run in _runs(words) if self._overrides else ():
                if run in self._overrides:
                    return TerrainMatch(phrase, self._use_override(run))
            if terrain := self._guess(words):
                return TerrainMatch(phrase, terrain, guessed=True)
        # A bare "Town" gets a default terrain, since no route can reach a hex that has none.
        settled = _VOCABULARY["settled"] if _VOCABULARY["settled"] in self._rules.terrains else None
        if _NOT_TERRAIN.issuperset(whole) and not BUILT.isdisjoint(whole):
            return TerrainMatch(phrase, settled, guessed=True, is_default=True)
        return TerrainMatch(phrase, None)

    def _use_override(self, words: tuple[str, ...]) -> str | None:
        self._used.add(words)
        return self._overrides[words]

    def _guess(self, words: tuple[str, ...]) -> str | None:
        terrains = self._rules.terrains
        # `light` is both a terrain and a class, but as one word of a longer phrase it is neither.
        if (name := "_".join(words)) in terrains and name not in self._rules.classes:
            return name
        if not _DOUBTFUL.isdisjoint(words):
            return None
        stems = [word.rstrip("0123456789") for word in words]
        ideas = {_IDEAS.get(stem) or _IDEAS.get(stem.removesuffix("s")) for stem in stems} - {None}
        fitting = (terrain for needed, terrain in _GUESSES if ideas and needed <= ideas)
        named = (word for word in words if word not in self._rules.classes)
        return next((name for name in (*fitting, *named) if name in terrains), None)


def _runs(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Yield all of `words`, then each shorter run of adjacent words, longest first."""
    yield words
    for length in range(min(len(words) - 1, _LONGEST_RUN), 0, -1):
        for start in range(len(words) - length + 1):
            yield words[start : start + length]
