"""What a step costs, and whether the party may take it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hexmarch.atlas.atlas import Stretch
from hexmarch.atlas.maps import Hex
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, MountLimit, Way
from hexmarch.travel.party import Conveyance


@dataclass(slots=True)
class Passage:
    """One way into a hex."""

    ground: Ground
    way: Way
    cost: int
    gallop: bool = False
    must_lead: bool = False
    reckless: bool = False
    """The animals are led in where they are barred."""
    barred: str | None = None
    """Why the party may not go this way; None if it may."""
    stretch: Stretch | None = None
    surplus: int = 0
    """What rounding up added to `cost`, in 1/`hex_miles` of a point. The next stretch gets it."""
    by_water: bool = False
    along_river: bool = False
    """A river joins the two hexes, and shows the way whether the party is on it or beside it."""


def ground_of(rules: Ruleset, hex: Hex, terrain: str | None = None) -> Ground | None:
    """A hex's ground; `terrain` stands in where the map gives none."""
    name = hex.terrain or terrain or (hex.impassable and rules.start_terrain)
    return rules.grounds[name].with_own(hex) if name else None


def from_the_water(ground: Ground, leaving: Iterable[Stretch]) -> Ground:
    """A hex as a boat on open water finds it: where a river ends or begins, it can stay afloat."""
    is_mouth = sum(stretch.kind == "river" for stretch in leaving) == 1
    return replace(ground, needs_boat=True) if is_mouth else ground


def passage(
    rules: Ruleset,
    ground: Ground,
    party: Conveyance,
    stretch: Stretch | None = None,
    *,
    afloat: bool = False,
    reckless: bool = False,
    surplus: int = 0,
) -> Passage:
    """The way into `ground` along `stretch`, or through the wild. `afloat` is from open water."""
    way: Way = stretch.kind if stretch else "wild"
    mounts: MountLimit = ground.mounts
    cost, vehicles, gallop = ground.cost, ground.vehicles, ground.gallop
    if way == "river":
        cost = rules.rivers.upstream if stretch and stretch.upstream else rules.rivers.downstream
    elif way != "wild":
        route = rules.routes[way]
        cost, mounts, vehicles, gallop = route.cost, route.mounts, route.vehicles, route.gallop
    if stretch:
        per_hex, hex_miles = ground.cost if stretch.overgrown else cost, rules.points.hex_miles
        cost, surplus = divmod(surplus - per_hex * (stretch.miles or hex_miles), hex_miles)
        cost = max(-cost, 0)
        gallop = gallop and (ground.gallop or not stretch.overgrown)

    by_water = way == "river" or (way == "wild" and ground.needs_boat)
    found = Passage(ground, way, cost, gallop, stretch=stretch, by_water=by_water)
    found.surplus = surplus if stretch else 0
    if ground.impassable:
        found.barred = "The way is impassable."
    elif by_water:
        found.barred = None if party.boat else "The party needs a boat to go on by water."
    elif party.boat and not afloat:
        found.barred = "A boat cannot go overland. The party may leave it behind."
    elif party.vehicle and not vehicles:
        found.barred = f"Vehicles cannot {_go(found)}. The party may leave its vehicle behind."
    elif party.animals and mounts == "barred" and not reckless:
        found.barred = f"Animals cannot {_go(found)}. The party may leave them behind."
    elif party.animals:
        found.must_lead, found.reckless = mounts != "ridden", mounts == "barred"
    return found


def _go(passage: Passage) -> str:
    return f"enter {passage.ground.label}" if passage.way == "wild" else f"take a {passage.way}"


_SAFEST_FIRST = ("road", "river", "path", "track", "wild")


def best_passage(
    rules: Ruleset,
    ground: Ground,
    party: Conveyance,
    stretches: Sequence[Stretch],
    *,
    afloat: bool = False,
    reckless: bool = False,
    surplus: int = 0,
) -> Passage:
    """The way that a party takes unbidden: the cheapest open route, or failing that the wild.

    A boat keeps to the water if it can, by river or not as is cheaper.
    """
    wild = passage(rules, ground, party, afloat=afloat, reckless=reckless)
    if not stretches:
        return wild

    def rank(way: Passage) -> tuple[bool, bool, bool, int, int]:
        lands, off_route = party.boat and not way.by_water, way is wild and not way.by_water
        return way.reckless, lands, off_route, way.cost, _SAFEST_FIRST.index(way.way)

    routes = [
        passage(rules, ground, party, it, afloat=afloat, reckless=reckless, surplus=surplus)
        for it in stretches
    ]
    best = min((way for way in (*routes, wild) if not way.barred), key=rank, default=wild)
    best.along_river = any(it.kind == "river" for it in stretches)
    return best
