"""A compact index of a map's terrain, one character for each hex, for the route search."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

from hexmarch import budget
from hexmarch.atlas.grid import Layout, Window, col_row, grid_place
from hexmarch.atlas.maps import Hex

_KEY_FIELDS = (
    "terrain",
    "population",
    "cost",
    "lost_chance",
    "encounter_chance",
    "mounts",
    "vehicles",
    "impassable",
)
terrain_key = attrgetter(*_KEY_FIELDS)
"""The fields of a hex that affect travel. Hexes that agree in them share a letter."""

STRIP = 32
UNLISTED = " "
BLANK_STRIP = UNLISTED * STRIP
_FIRST_LETTER = ord("#")


@dataclass(frozen=True, slots=True)
class TerrainIndex:
    """A letter for each hex, held in strings of `STRIP` letters and found by `grid_place`."""

    kinds: dict[str, Hex] = field(default_factory=dict)
    """What each letter stands for: a hex with only the fields of `terrain_key` set."""
    strips: dict[int, str] = field(default_factory=dict)
    """The letters of the hexes, keyed by `place // STRIP`."""
    bounds: Window | None = None

    def letter(self, place: int) -> str:
        return letter_at(self.strips, place)

    def kinds_in_use(self) -> dict[str, Hex]:
        """`kinds`, without the letters that no hex has any longer."""
        letters = set("".join(self.strips.values()))
        return {letter: kind for letter, kind in self.kinds.items() if letter in letters}

    def with_hexes(self, layout: Layout, hexes: Mapping[str, Hex]) -> "TerrainIndex":
        """A copy in which these hexes are added or replaced."""
        if not hexes:
            return self
        budget.spend(len(hexes))
        kinds = dict(self.kinds)
        letters = {terrain_key(kind): letter for letter, kind in kinds.items()}
        keys = list(map(terrain_key, hexes.values()))
        for new in dict.fromkeys(keys):
            if new not in letters:
                letter = letters[new] = chr(_FIRST_LETTER + len(kinds))
                kinds[letter] = Hex(**dict(zip(_KEY_FIELDS, new, strict=True)))
        cols, rows = zip(*map(col_row, hexes), strict=True)
        places = [grid_place(layout, col, row) for col, row in zip(cols, rows, strict=True)]
        strips = with_letters(self.strips, zip(places, map(letters.__getitem__, keys), strict=True))
        bounds = Window(min(cols), min(rows), max(cols), max(rows))
        return TerrainIndex(kinds, strips, bounds | (self.bounds or bounds))


def letter_at(strips: dict[int, str], place: int) -> str:
    return strips.get(place // STRIP, BLANK_STRIP)[place % STRIP]


def with_letters(strips: dict[int, str], letters: Iterable[tuple[int, str]]) -> dict[int, str]:
    """A copy of `strips` with each of these letters at its place."""
    changed: dict[int, list[str]] = {}
    for place, letter in letters:
        if (number := place // STRIP) not in changed:
            changed[number] = list(strips.get(number, BLANK_STRIP))
        changed[number][place % STRIP] = letter
    return strips | {number: "".join(strip) for number, strip in changed.items()}
