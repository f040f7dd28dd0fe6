"""Seeing the country from afar."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from operator import attrgetter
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
    truth, world = turn.truth, turn.world
    view = list(_in_view(turn, reach, landmarks))
    if (truth.lost or is_led_astray(turn)) and any(_is_familiar(turn, it) for it in view):
        regain_bearings(turn)
        view = list(_in_view(turn, reach, landmarks))
    chart, is_mapping, mapped, places = (
        world.players.chart,
        turn.known.party.mapping_supplies,
        [],
        [],
    )
    for it in view:
        old = chart.get(it.believed)
        new, was = from_afar(it.hex, it.fields, old), old or _UNMAPPED
        if new.settlement > was.settlement or new.landmark > was.landmark:
            places.append(it)
        if is_mapping and truth.lost:
            keep_aside(turn, it.true, it.believed, partial(from_afar, it.hex, it.fields))
            rely_on(turn, it.true)
        if is_mapping and new is not old and new != old:
            chart.put(it.believed, new)
            mapped.append(it)
    if not truth.lost:
        hear_of(turn, [it.true for it in mapped])
    elif step := world.astray.get(key := step_key(truth.steps)):
        world.astray.put(key, replace(step, saw=max(step.saw, reach, landmarks)))
    if (places or climbed) and turn.is_narrated:
        turn.record(_sighted(turn, mapped, places, "true"))
        turn.show(_sighted(turn, mapped, places, "believed"))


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
    """Whether this is a landmark or a settlement that was on the party's map before it strayed."""
    if not (it.hex.landmark or it.hex.settlement):
        return False
    rules, now = turn.rules.lost, from_afar(it.hex, it.fields, None)
    before = correction_at(turn, it.true).before or _UNMAPPED
    return (rules.bearings_at_landmark and now.landmark and before.landmark) or (
        rules.bearings_at_settlement and now.settlement and before.settlement
    )


def _sighted(turn: Turn, mapped: list[_Glimpse], places: list[_Glimpse], ids: str) -> Sighted:
    """The event, with the hexes named by their `true` or their `believed` ids."""
    id_of, layout = attrgetter(ids), turn.atlas.layout
    distant = (
        DistantPlace(
            hex=id_of(it),
            direction=bearing(layout, turn.truth.position, it.true),
            distance=it.distance,
            settlement=it.hex.settlement and "settlement" in it.fields,
            landmark=it.hex.landmark,
        )
        for it in places
    )
    return Sighted(tuple(map(id_of, mapped)), tuple(distant))
