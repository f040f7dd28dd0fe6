"""Seeing the country from afar."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from msgspec import Struct

from hexmarch import budget
from hexmarch.atlas.grid import bearing, on_grid, ring
from hexmarch.atlas.maps import Hex
from hexmarch.expedition.events.sight import DistantPlace, Sighted
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.company.reliance import rely_on
from hexmarch.expedition.procedures.march.bearings import regain_bearings
from hexmarch.expedition.procedures.march.charting import (
    TERRAIN,
    correction_at,
    hear_of,
    keep_aside,
)
from hexmarch.expedition.procedures.march.veering import is_led_astray
from hexmarch.expedition.turn import Turn

Fields = tuple[str, ...]
_IN_RANGE: Fields = *TERRAIN, "settlement", "landmark"
_OUT_OF_RANGE: Fields = ("landmark",)
_UNMAPPED = Sighting(None, visited=False)


class _Glimpse(Struct, frozen=True):
    """A hex that is in view."""

    true: str
    believed: str
    distance: int
    hex: Hex
    fields: Fields
    """What can be made out at that distance."""


_Drawing = tuple[_Glimpse, Sighting | None, Sighting]
"""A hex in view, what the players' map has in its place, and what it is to have."""


def from_afar(hex: Hex, fields: Fields, old: Sighting | None) -> Sighting:
    """`old` with these fields as the hex has them, unless the party has walked there."""
    if old and old.visited:
        return old
    return _overlaid(old or _UNMAPPED, fields, tuple([getattr(hex, it) for it in fields]))


@lru_cache(maxsize=1024)
def _overlaid(old: Sighting, fields: Fields, values: tuple[Any, ...]) -> Sighting:
    return replace(old, **dict(zip(fields, values, strict=True)))


def see_the_country(turn: Turn, is_dim: bool = False) -> None:
    """Map what is within the party's sight, unless it is too dim or the weather hides it."""
    if turn.known.sight and not (is_dim or turn.known.in_poor_visibility):
        take_in_the_view(turn, turn.known.sight)


def take_in_the_view(turn: Turn, reach: int, landmarks: int = 0, *, climbed: bool = False) -> None:
    """Map the terrain and places up to `reach` hexes off, and any landmark up to `landmarks`.

    A lost party draws them round where it believes it is, unless it knows one of the places.
    """
    view = list(_in_view(turn, reach, landmarks))
    if (turn.truth.lost or is_led_astray(turn)) and any(_is_familiar(turn, it) for it in view):
        regain_bearings(turn)
        view = list(_in_view(turn, reach, landmarks))
    chart = turn.world.players.chart
    drawings = [
        (it, old := chart.get(it.believed), from_afar(it.hex, it.fields, old)) for it in view
    ]
    mapped = []
    if turn.known.party.mapping_supplies:
        mapped = _draw(turn, drawings, max(reach, landmarks))
    if turn.is_narrated:
        _tell_of(turn, drawings, mapped, climbed)


def _draw(turn: Turn, drawings: list[_Drawing], distance: int) -> list[_Glimpse]:
    """Put a view on the players' map. Returns the hexes whose drawing it has changed."""
    world, mapped = turn.world, []
    for it, old, new in drawings:
        if turn.truth.lost:
            keep_aside(turn, it.true, it.believed, partial(from_afar, it.hex, it.fields))
            rely_on(turn, it.true)
        if new is not old and new != old:
            world.players.chart.put(it.believed, new)
            mapped.append(it)
    if not turn.truth.lost:
        hear_of(turn, [it.true for it in mapped])
    elif step := world.astray.get(key := step_key(turn.truth.steps)):
        world.astray.put(key, replace(step, saw=max(step.saw, distance)))
    return mapped


def _in_view(turn: Turn, reach: int, landmarks: int) -> Iterator[_Glimpse]:
    layout, hex_at = turn.atlas.layout, turn.atlas.hex
    for distance in range(1, max(reach, landmarks) + 1):
        budget.spend(distance)
        trues = ring(layout, turn.truth.position, distance)
        believeds = ring(layout, turn.known.position, distance) if turn.truth.lost else trues
        for true, believed in zip(trues, believeds, strict=True):
            hex, is_near = hex_at(true), distance <= reach
            if turn.atlas.is_blank and true != believed and hex.is_bare:
                # With no map, a hex has the terrain of the one that it is taken for.
                true, hex = believed, hex_at(believed)
                if hex.assumed or not hex.is_bare:
                    continue
            shows = hex.landmark or (is_near and (hex.terrain or hex.settlement or hex.impassable))
            if shows and on_grid(believed):
                yield _Glimpse(
                    true, believed, distance, hex, _IN_RANGE if is_near else _OUT_OF_RANGE
                )


def _is_familiar(turn: Turn, it: _Glimpse) -> bool:
    """Whether this is a landmark or a settlement that the party knew of, and not from straying."""
    if not (it.hex.landmark or it.hex.settlement):
        return False
    rules, now = turn.rules.navigation, from_afar(it.hex, it.fields, None)
    before = correction_at(turn, it.true).before or _UNMAPPED
    return (rules.bearings_at_landmark and now.landmark and before.landmark) or (
        rules.bearings_at_settlement and now.settlement and before.settlement
    )


def _tell_of(turn: Turn, drawings: list[_Drawing], mapped: list[_Glimpse], climbed: bool) -> None:
    """Tell of a climb's view, or of places that are new. Only the referee gets the true hexes."""
    places = [
        (it, new)
        for it, old, new in drawings
        if new.settlement > (old or _UNMAPPED).settlement
        or new.landmark > (old or _UNMAPPED).landmark
    ]
    if not (places or climbed):
        return
    near = Counter(new.terrain for it, _, new in drawings if climbed and it.fields is _IN_RANGE)
    terrains = tuple(terrain for terrain, _ in near.most_common() if terrain)

    def sighted(id_of: Callable[[_Glimpse], str]) -> Sighted:
        distant = (
            DistantPlace(
                hex=id_of(it),
                direction=bearing(turn.atlas.layout, turn.truth.position, it.true),
                distance=it.distance,
                settlement=new.settlement,
                landmark=new.landmark,
            )
            for it, new in places
        )
        return Sighted(tuple(map(id_of, mapped)), tuple(distant), terrains)

    turn.record(sighted(lambda it: it.true))
    turn.show(sighted(lambda it: it.believed))
