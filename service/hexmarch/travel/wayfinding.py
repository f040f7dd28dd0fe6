"""The cheapest way that a party may legally take."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from math import inf

from hexmarch import budget, limits
from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.grid import (
    PLACES_ACROSS,
    Layout,
    axial_steps,
    col_row,
    grid_place,
    id_at,
    neighbours,
    steps_apart,
)
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.terrain_index import (
    BLANK_STRIP,
    STRIP,
    UNLISTED,
    TerrainIndex,
    letter_at,
    with_letters,
)
from hexmarch.errors import Refusal
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.party import Conveyance
from hexmarch.travel.step_weights import POINT, StepWeights

_SHORT_SEARCH = 500
"""A search of fewer hexes than this is not worth an index of the whole map."""
_BETWEEN_CHECKS = 128
_VARIES = "!"
"""Replaces the letter of a hex whose weight depends on the side that it is entered from."""
_NOWHERE = 0
"""Replaces the weight of a hex that has no terrain."""


class Wayfinder:
    """Finds the way to one goal from anywhere.

    It is an A* search backward from the goal that can be taken up again, so a party that strays
    costs only the few more hexes that it needs. Hexes go by their `grid_place`. Weights are whole
    numbers and many guesses are equal, so hexes wait in a list for each guess, not in one heap.
    """

    def __init__(
        self,
        rules: Ruleset,
        atlas: Atlas,
        party: Conveyance,
        start: str,
        goal: str,
        safest: bool = False,
        open_hex: str | None = None,
    ) -> None:
        """The party may enter `open_hex`, whatever bars it."""
        self._atlas, self._party, self._safest = atlas, party, safest
        self._weights = StepWeights(rules, atlas, party, goal, safest, open_hex)
        self._start, self._goal, self._open_hex = self._place(start), goal, open_hex
        self._steps = [dq * PLACES_ACROSS + dr for dq, dr in axial_steps(atlas.layout)]
        self._steps_to_the_edge = limits.COORDINATE - max(map(abs, col_row(start)))
        self._rank = _nearness_to(self._start)
        """Breaks ties between equal guesses: the hex nearest to the start is tried first."""
        self._terrain_index = TerrainIndex()
        self._strips: dict[int, str] = {}
        self._wild: dict[str, float] = {}
        """By letter in `_strips`, the weight of a hex that need not be looked at more closely."""
        self._searched = 0
        self._best: dict[int, float] = {self._place(goal): 0}
        self._closed: set[int] = set()
        self._in_order: list[int] | None = None
        """The list of waiting hexes that was last sorted."""
        self._choices: dict[tuple[str, int, str | None, Collection[int]], str] = {}
        self._requeue(self._weights.least_possible(), self._best)

    def next_hex(
        self, start: str, credit: int = 0, toward: str | None = None, faces: Collection[int] = ()
    ) -> str:
        """The first step, by one of `faces` if any are given. Refused with `no_route`.

        `credit` counts toward the hex `toward`, or with none given toward any.
        """
        question = (start, 0, None, faces) if self._safest else (start, credit, toward, faces)
        if question not in self._choices:
            self._choices[question] = self._choose(*question)
        return self._choices[question]

    def _choose(self, start: str, credit: int, toward: str | None, faces: Collection[int]) -> str:
        here, best, totals = self._place(start), self._best, {}
        around = neighbours(self._atlas.layout, start)
        for face, end in enumerate(around if self._search(here) else ()):
            there = here + self._steps[face]
            paid = credit if toward in (None, end) else 0
            if faces:
                known = face in faces and self._weight(start, end, there) < inf
                known = known and self._search(there)
            else:
                # Credit can make a hex the best that the search has had no reason to reach.
                known = there in self._closed or (paid > 0 and self._search(there, best[here]))
            if known:
                totals[face] = max(self._weight(start, end, there) - paid * POINT, 0) + best[there]
        if not totals:
            raise no_route(start, self._goal)
        lightest = min(totals.values())
        equal = [face for face, total in totals.items() if total == lightest]
        if len(equal) > 1:
            nearness = _nearness_to(self._place(self._goal))
            equal.sort(key=lambda face: nearness(here + self._steps[face])[0])
        return around[equal[0]]

    def _search(self, wanted: int, under: float = inf) -> bool:
        """Search until the cost from `wanted` is known, or is known not to be `under` this."""
        while wanted not in self._closed:
            ceiling = under + _steps_between(wanted, self._start) * self._least
            if not self._guesses or self._guesses[0] >= ceiling:
                return False
            if self._searched >= limits.SEARCHED_HEXES:
                raise Refusal("no_route", f"No way was found among {self._searched:,} hexes.")
            # The default terrain ends with the grid, which a hex with this guess may lie beyond.
            if self._guesses[0] >= (edge := self._steps_to_the_edge * self._least):
                self._wild.pop(UNLISTED, None)
            else:
                ceiling = min(ceiling, edge)
            pause = _SHORT_SEARCH if self._searched < _SHORT_SEARCH else limits.SEARCHED_HEXES
            searched = self._close(wanted, ceiling, min(pause - self._searched, _BETWEEN_CHECKS))
            self._searched += searched
            budget.spend(searched)
            if searched and self._searched == _SHORT_SEARCH:
                self._use_terrain_index()
        return True

    def _close(self, wanted: int, ceiling: float, most: int) -> int:
        """Close at most so many hexes with guesses under `ceiling`, up to `wanted`. Says how many.

        Nearly all the time is spent here, so a hex of the wild is dealt with in place, with
        `letter_at` and the bearing written out.
        """
        closed, best, known, strips = self._closed, self._best, self._best.get, self._strips
        by_guess, guesses, wild, moves = self._by_guess, self._guesses, self._wild.get, self._moves
        (start_q, start_r), left = divmod(self._start, PLACES_ACROSS), most
        while left and guesses and (guess := guesses[0]) < ceiling and wanted not in closed:
            if (waiting := by_guess[guess]) is not self._in_order:
                self._in_order = waiting
                if len(waiting) > 1:
                    waiting[:] = sorted(set(waiting) - closed, key=self._rank, reverse=True)
            while waiting and left:
                if (place := waiting.pop()) in closed:
                    continue
                closed.add(place)
                weight = wild(strips.get(place // STRIP, BLANK_STRIP)[place % STRIP])
                q, r = place // PLACES_ACROSS - start_q, place % PLACES_ACROSS - start_r
                # By its bearing from the start, as `_moves` numbers them.
                around = moves[
                    (9 if q > 0 else -9 if q else 0)
                    + (3 if r > 0 else -3 if r else 0)
                    + (1 if q > -r else -1 if q < -r else 0)
                ]
                others = len(waiting)
                if weight:
                    left -= 1
                    total, further = best[place] + weight, guess + weight
                    for step, rise in around:
                        if total < known(other := place + step, inf):
                            best[other] = total
                            if later := by_guess.get(further + rise):
                                later.append(other)
                            else:
                                self._enqueue(other, further + rise)
                elif weight is None:
                    left -= self._relax_neighbours(place, guess, around)
                # Any that have joined this list lie nearer to the start than all the others in it.
                if len(waiting) > others + 1:
                    waiting[others:] = sorted(waiting[others:], key=self._rank, reverse=True)
                if place == wanted:
                    break
            while guesses and not by_guess[guesses[0]]:
                del by_guess[heappop(guesses)]
        return most - left

    def _relax_neighbours(self, place: int, guess: float, around: "_Moves") -> bool:
        """Weigh each step into a hex that `_wild` does not cover. False if it has no terrain."""
        layout, best, weights, strips = self._atlas.layout, self._best, self._weights, self._strips
        hex = self._hex(end := id_at(layout, place), place)
        if not hex.terrain and end != self._open_hex:
            return False
        wild, always_varies = weights.of_wild(hex), weights.always_varies(end)
        has_ways = bool(self._atlas.ways(end))
        for step, rise in around:
            other, weight = place + step, wild
            # A route comes only from another hex that the strips do not settle.
            if always_varies or (has_ways and letter_at(strips, other) in (_VARIES, UNLISTED)):
                weight = weights.of_step(id_at(layout, other), end, hex)
            if (total := best[place] + weight) < best.get(other, inf):
                best[other] = total
                self._enqueue(other, guess + weight + rise)
        return True

    def _enqueue(self, place: int, guess: float) -> None:
        if guess not in self._by_guess:
            self._by_guess[guess] = []
            heappush(self._guesses, guess)
        self._by_guess[guess].append(place)

    def _requeue(self, least: float, places: Collection[int]) -> None:
        """Queue these hexes afresh, guessing that each step on to the start will weigh `least`."""
        self._least, self._moves = least, _moves(self._atlas.layout, least)
        self._by_guess: dict[float, list[int]] = {}
        self._guesses: list[float] = []
        for place in places:
            self._enqueue(place, self._best[place] + _steps_between(place, self._start) * least)

    def _use_terrain_index(self) -> None:
        """From now on read hexes from the index, and guess by the map's own lightest step."""
        atlas, weights = self._atlas, self._weights
        self._terrain_index = terrain_index = atlas.terrain_index()
        kinds = terrain_index.kinds_in_use() | {UNLISTED: atlas.unlisted}
        self._requeue(weights.least_among(kinds.values()), self._best.keys() - self._closed)
        if not self._party.boat:
            self._strips = with_letters(terrain_index.strips, self._varying())
            self._wild = {
                letter: weights.of_wild(hex) if hex.terrain else _NOWHERE
                for letter, hex in kinds.items()
            }

    def _varying(self) -> Iterator[tuple[int, str]]:
        for id in filter(None, [self._open_hex, *self._atlas.on_routes()]):
            budget.spend()
            yield self._place(id), _VARIES

    def _hex(self, id: str, place: int) -> Hex:
        index = self._terrain_index
        return index.kinds.get(index.letter(place)) or self._atlas.hex(id)

    def _weight(self, start: str, end: str, place: int) -> float:
        """The weight of the step from `start` into `end`, whose `grid_place` is `place`."""
        letter = letter_at(self._strips, place)
        if letter != UNLISTED and (weight := self._wild.get(letter)):
            return weight
        return self._weights.of_step(start, end, self._hex(end, place))

    def _place(self, id: str) -> int:
        return grid_place(self._atlas.layout, *col_row(id))


def no_route(start: str, goal: str) -> Refusal:
    return Refusal("no_route", f"The party knows of no way from {start} to {goal}.")


_Moves = list[tuple[int, float]]
"""By face: what a step adds to a place, and to the guess at the weight that is still to come."""


@lru_cache(maxsize=64)
def _moves(layout: Layout, least: float) -> dict[int, _Moves]:
    """The `_Moves` for each bearing from the start, which is the signs of q, r and q + r."""
    by_bearing = {}
    for q, r in product(range(-2, 3), repeat=2):
        bearing = sum(unit * ((it > 0) - (it < 0)) for unit, it in ((9, q), (3, r), (1, q + r)))
        by_bearing[bearing] = [
            (dq * PLACES_ACROSS + dr, (steps_apart(q + dq, r + dr) - steps_apart(q, r)) * least)
            for dq, dr in axial_steps(layout)
        ]
    return by_bearing


def _steps_between(one: int, other: int) -> int:
    (q1, r1), (q2, r2) = divmod(one, PLACES_ACROSS), divmod(other, PLACES_ACROSS)
    return steps_apart(q1 - q2, r1 - r2)


def _nearness_to(origin: int) -> Callable[[int], tuple[int, int]]:
    """A sort key for places: the square of the straight line to `origin`, then the place."""
    origin_q, origin_r = divmod(origin, PLACES_ACROSS)

    def nearness(place: int) -> tuple[int, int]:
        q, r = place // PLACES_ACROSS - origin_q, place % PLACES_ACROSS - origin_r
        return q * (q + r) + r * r, place

    return nearness
