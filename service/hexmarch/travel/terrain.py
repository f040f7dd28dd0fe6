"""What a step costs, and whether the party may take it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from hexmarch.atlas.atlas import Stretch
from hexmarch.atlas.maps import Hex
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, MountLimit, RouteRule, Way
from hexmarch.travel.paces import hastened, pace_at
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
    """What rounding up added to `cost`, in 1/`basis` of a point. The next step gets it."""
    by_water: bool = False
    along_river: bool = False
    """A river joins the two hexes, and shows the way whether the party is on it or beside it."""
    pace: str | None = None
    """The pace that the party really keeps, in rules that have paces."""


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
    cost, vehicles, gallop, points = ground.cost, ground.vehicles, ground.gallop, rules.points
    if way == "river":
        cost = rules.rivers.upstream if stretch and stretch.upstream else rules.rivers.downstream
    elif way != "wild":
        route = rules.routes[way]
        cost, mounts = route.cost or _eased(rules, route, cost), route.mounts or mounts
        vehicles = vehicles if route.vehicles is None else route.vehicles
        gallop = gallop if route.gallop is None else route.gallop
    if stretch and stretch.overgrown:
        cost, gallop = ground.cost, gallop and ground.gallop
    by_water = way == "river" or (way == "wild" and ground.needs_boat)
    found = Passage(ground, way, cost, gallop, stretch=stretch, by_water=by_water)
    if party.pace or party.craft or party.riding:
        _allow_for_the_party(rules, found, party)
    if stretch or points.hex_miles != points.basis:
        miles = (stretch and stretch.miles) or points.hex_miles
        cost, found.surplus = divmod(surplus - found.cost * miles, points.basis)
        found.cost = max(-cost, 0)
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


def _eased(rules: Ruleset, route: RouteRule, cost: int) -> int:
    """What a route that has no cost of its own makes of the terrain's."""
    cost = hastened(rules, cost, route.faster) if route.faster else cost
    return max(ceil(cost * route.percent / 100) - route.saves, min(cost, rules.unit.points))


def _allow_for_the_party(rules: Ruleset, way: Passage, party: Conveyance) -> None:
    """Change the cost of a whole hex for the party's boat, pace or mounts."""
    if party.craft and way.by_water:
        costs, stretch = rules.vehicles[party.craft].costs, way.stretch
        river = costs.get("upstream" if stretch and stretch.upstream else "downstream")
        way.cost = (river if stretch else costs.get("water")) or way.cost
    elif party.pace:
        way.cost = max(way.cost, rules.paces[party.pace].cost)
        way.pace = pace_at(rules, way.cost)
    if party.riding and way.gallop:
        way.cost = ceil(way.cost * rules.points.riders_percent / 100)


def search_cost(rules: Ruleset, ground: Ground, party: Conveyance) -> int:
    """What it costs to search a hex, or to climb for a view."""
    points = rules.points
    if points.search_cost:
        return ceil(points.search_cost * points.hex_miles / points.basis)
    return passage(rules, ground, party._replace(riding=False)).cost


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
    wild = passage(rules, ground, party, afloat=afloat, reckless=reckless, surplus=surplus)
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
