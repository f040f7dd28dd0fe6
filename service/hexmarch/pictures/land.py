"""Drawing terrain and fog. A hex's motifs show its terrain, and their number shows its cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from math import ceil

from hexmarch.pictures import svg_elements as svg
from hexmarch.pictures.motifs import Stamps
from hexmarch.pictures.sketch import Tile
from hexmarch.pictures.view import Point, View
from hexmarch.rules.terrain import Ground
from hexmarch.rules.unit import TRAVEL_POINT

FOG = "#e9e0cb"
LAKE = "#a9cede"
SHORE = "#3c6f8f"
WALKED = "#5a4a33"
SEEN_DASHES = "3 5.8"
_UNKNOWN = "#efe9dc"
_TOOLTIP_SITES = 6
_Stamp = Callable[[str, Point], str]

_TERRAINS = {
    "light": ("#e3e2b4", "dots"),
    "moderate": ("#d3c9a0", "dots"),
    "difficult": ("#bbb092", "dots"),
    "plain": ("#dfe2a9", "grass"),
    "coast": ("#ece3b6", "grass wave"),
    "meadow": ("#d5e4a6", "flower grass"),
    "farmland": ("#efe2a8", "field"),
    "scrub": ("#dcd8a0", "bush"),
    "desert": ("#f1dba6", "dune"),
    "open_forest": ("#c5dba0", "tree grass"),
    "forest": ("#aac98c", "tree"),
    "fungal_forest": ("#d2cbc4", "mushroom tree"),
    "hilly_forest": ("#bcc78b", "tree hill"),
    "tangled_forest": ("#9ebf88", "tree tangle"),
    "heavy_forest": ("#8bb07f", "pine"),
    "jungle": ("#7fb587", "tangle tree"),
    "boggy_forest": ("#96b59a", "tree pool"),
    "craggy_forest": ("#a4b393", "pine crag"),
    "thorny_forest": ("#9fac7c", "thorn tree"),
    "hills": ("#e3d49f", "hill"),
    "steep_hills": ("#d6c18e", "steep"),
    "mountains": ("#c4bcae", "peak"),
    "rough": ("#dacdab", "stones"),
    "bluffs": ("#cdb999", "cliff"),
    "broken_ground": ("#c9b9a2", "crack stones"),
    "light_bog": ("#cbd3ad", "tussock grass"),
    "bog": ("#bcc5a3", "tussock pool"),
    "marsh": ("#b8d0b2", "reeds"),
    "swamp": ("#9db9a7", "reeds snag pool"),
    "snow": ("#f3f6f6", "flake"),
    "deep_snow": ("#e4edf2", "flake drift"),
    "small_watercourse": ("#d0e2c4", "brook grass"),
    "large_watercourse": ("#c0dcd2", "brook"),
    "broad_watercourse": ("#b2d4d9", "brook wave"),
    "water": (LAKE, "wave"),
}
"""Each terrain's colour, and the motifs that it cycles through. Every shipped kind is a key."""

_SPOTS: tuple[tuple[Point, ...], ...] = (
    (-12 - 6j, 12 + 10j),
    (-15 - 7j, 16 - 3j, -1 + 17j),
    (-14 - 11j, 13 - 12j, 1 + 3j, -17 + 15j, 17 + 16j),
    (-11 - 13j, 12 - 13j, -23 + 3j, 23 + 3j, 0 + 3j, -12 + 20j, 12 + 20j),
)
"""The positions of motifs in a hex, back to front, for each `Look.density` from 1 to 4."""


@dataclass(frozen=True, slots=True)
class Look:
    """How a terrain is drawn. Grounds that look alike share a line of the legend."""

    label: str
    colour: str
    motifs: tuple[str, ...]
    density: int = 0
    """The cost, on a scale on which open country is 2."""
    cost: str = ""
    """The cost as a figure in the ruleset's unit."""
    price: str = ""
    """The cost in words."""
    impassable: bool = False
    badge: str = ""
    """A short label: a custom terrain's initials, or a cost too high to show by motifs."""


UNKNOWN = Look("unknown terrain", _UNKNOWN, ("query",))
MIST = Look("fog", FOG, ("mist",))


def look_of(tile: Tile | None) -> Look:
    if tile is None:
        return MIST
    if tile.ground:
        return _look(tile.ground)
    return MIST if tile.hazy else UNKNOWN


@lru_cache(maxsize=256)
def _look(ground: Ground) -> Look:
    label = svg.clean(ground.label, 40)
    kind = "water" if ground.needs_boat else ground.kind
    likenesses = ground.terrain, kind, ground.terrain_class, "moderate"
    like = next(name for name in likenesses if name in _TERRAINS)
    colour, motifs = _TERRAINS[like]
    badge, density = "", ceil(2 * ground.cost / ground.plain_cost)
    points, unit = ceil(ground.cost * ground.scale), ground.unit
    cost = unit.figure(points)
    if like != ground.terrain:
        words = label.split()
        badge = "".join(word[0] for word in words[:2]).upper() if words[1:] else label[:2].title()
        colour = svg.blend(colour, "#6d6a4f", 0.07 * min(max(density - 2, 0), 3))
    if ground.impassable:
        colour = svg.blend(colour, "#57514a", 0.25)
    elif density > len(_SPOTS):
        badge = f"{badge} {cost}".strip()
    price = f"cost {cost}" if unit == TRAVEL_POINT else svg.clean(unit.tell(points), 30)
    return Look(
        label, colour, tuple(motifs.split()), density, cost, price, ground.impassable, badge
    )


def colour_of(tile: Tile | None) -> str:
    colour = look_of(tile).colour
    if tile is None or tile.explored:
        return colour
    if tile.hazy:
        return svg.blend(colour, svg.PAPER, 0.5) if tile.ground else colour
    return colour if tile.seen else svg.blend(colour, svg.PAPER, 0.3)


def draw_hexes(view: View) -> str:
    """The coloured hexes with their tooltips. Only these receive pointer events."""
    hexes = []
    for id, tile in view.tiles.items():
        centre, colour = view.centre(id), colour_of(tile)
        corners = (centre + corner for corner in view.corners)
        tooltip = svg.tooltip(_describe(id, tile))
        hexes.append(svg.polygon(corners, tooltip, data_hex=id, fill=colour))
    return svg.group(hexes, stroke=svg.FADED, stroke_opacity=0.22, stroke_width=0.8)


def _describe(id: str, tile: Tile | None) -> Iterator[str]:
    if tile is None:
        yield f"{id}: fog"
        return
    look = look_of(tile)
    facts = {
        look.label: True,
        "impassable": look.impassable,
        look.price: look.cost and not look.impassable,
        "settlement": tile.settlement,
        "landmark": tile.landmark,
        "seen or told of": tile.seen,
        "not yet seen": not (tile.explored or tile.seen),
    }
    heading = f"{id} {svg.clean(tile.name or '', 60)}".strip()
    yield f"{heading}: {', '.join(fact for fact, holds in facts.items() if holds)}"
    for site in tile.sites[:_TOOLTIP_SITES]:
        yield svg.clean(site.name, 60) + ("" if site.found else " (not found)")
    if len(tile.sites) > _TOOLTIP_SITES:
        yield f"and {len(tile.sites) - _TOOLTIP_SITES} more"


def draw_terrain(view: View, stamp: Stamps) -> Iterator[str]:
    for id, tile in view.tiles.items():
        crowded = bool(tile and (tile.settlement or tile.landmark))
        pen = stamp.faint if tile and tile.hazy and tile.ground else stamp
        yield draw_look(look_of(tile), view.centre(id), view, pen, id, crowded)


def draw_look(
    look: Look, centre: Point, view: View, stamp: _Stamp, id: str = "", crowded: bool = False
) -> str:
    """The motifs, cross and badge of one hex. A `crowded` hex keeps its middle free for an icon."""
    if crowded and look is MIST:
        return stamp("mist", centre + 14j)
    if not look.cost:
        return "" if crowded else stamp(look.motifs[0], centre + 3j)
    spots = _SPOTS[min(look.density, len(_SPOTS)) - 1]
    parts = [
        stamp(motif, centre + spot + 2 * svg.jitter(f"{id}{spot}"))
        for spot, motif in zip(spots, cycle(look.motifs))
        if not (crowded and abs(spot) < 10)
    ]
    if look.impassable:
        parts.append(_draw_impassable(centre, view))
    if look.badge:
        at = centre + 32j
        parts.append(svg.plate(at - 3j, svg.width_of(look.badge, 9) / 2, 11, svg.PAPER))
        parts.append(svg.text(look.badge, at, font_size=9, text_anchor="middle", fill=svg.INK))
    return "".join(parts)


def _draw_impassable(centre: Point, view: View) -> str:
    corners = [centre + corner * 0.9 for corner in view.corners]
    middle = centre - 3j
    arms = 12 + 12j, -12 + 12j
    cross = "".join(f"M{svg.xy(middle - arm)}L{svg.xy(middle + arm)}" for arm in arms)
    return (
        svg.polygon(corners, fill="none", stroke=svg.INK, stroke_width=2.2)
        + svg.stroke(cross, svg.PAPER, 7)
        + svg.stroke(cross, svg.INK, 3.5)
    )


def is_water(tile: Tile | None) -> bool:
    return bool(tile and tile.ground and tile.ground.needs_boat)


def has_unwalked(view: View) -> bool:
    return any(it and not it.explored and look_of(it) is not MIST for it in view.tiles.values())


def first_seen(view: View) -> Tile | None:
    """A hex in view that was only seen, if there is one."""
    return next((tile for tile in view.tiles.values() if _is_seen(tile)), None)


def _is_seen(tile: Tile | None) -> bool:
    """A landmark that stands in the fog is no part of the country that was seen."""
    return bool(tile and tile.seen and look_of(tile) is not MIST)


def _is_walked(tile: Tile | None) -> bool:
    return bool(tile and tile.explored)


def draw_borders(view: View) -> str:
    """Outline the shores, the fog, the country that was seen, and that which was walked."""
    borders = svg.stroke(_outline(view, is_water), SHORE, 1.4)
    borders += svg.stroke(_outline(view, lambda it: it is not None and not it.hazy), svg.FADED, 1.4)
    if first_seen(view):
        known = _outline(view, lambda tile: _is_seen(tile) or _is_walked(tile))
        borders += svg.stroke(known, WALKED, 2, stroke_dasharray=SEEN_DASHES)
    if has_unwalked(view):
        borders += svg.stroke(_outline(view, _is_walked), WALKED, 2)
    return borders


def _outline(view: View, inside: Callable[[Tile | None], bool]) -> str:
    within = {id: inside(tile) for id, tile in view.tiles.items()}
    sides = (
        view.edge(id, neighbour)
        for id in within
        if within[id]
        for neighbour in view.around(id)
        if within.get(neighbour) is False
    )
    return "".join(f"M{svg.xy(start)}L{svg.xy(end)}" for start, end in sides)
