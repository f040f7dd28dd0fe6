"""What the players may order next, as far as their own map shows."""

from dataclasses import dataclass

from hexmarch.atlas.grid import Direction, Layout, face_of, neighbours
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.state import Knowledge, State, Truth
from hexmarch.expedition.model.world import PlayersMap
from hexmarch.expedition.planning.options import list_options
from hexmarch.expedition.players.orders import require_orders_allowed
from hexmarch.expedition.procedures.day.time import no_points_left
from hexmarch.expedition.procedures.march.own_map import charted_world
from hexmarch.fields import Output
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Way
from hexmarch.travel.offers import Offers


@dataclass(slots=True)
class PlayerMoveOption(Output):
    """A move in one direction, as far as the players' map shows it."""

    direction: Direction
    to: str
    allowed: bool
    """False if the players already know that the move would be refused."""
    reason: str | None
    terrain: str | None
    """The terrain there. Null for a hex that is not on the players' map."""
    route: Way | None
    """Off their map, `route`, `cost` and `owed` are null unless a route is seen to lead there."""
    cost: int | None
    owed: int | None
    """The cost less any credit in hand."""


@dataclass(slots=True)
class PlayerOptions(Output):
    """The party's next moves, by the players' own map."""

    waiting_for_referee: bool
    moves: list[PlayerMoveOption]
    search_cost: int | None
    """The travel points for a search. Null if the players' map does not show the party's hex."""
    look_cost: int | None
    """The same for a climb for a view."""
    look_in_vain: bool
    """Today's weather, or the dark, would leave nothing to see."""
    can_search: bool
    """The party can search, or climb for a view."""
    can_force_march: bool
    can_forage: bool
    rest_due: bool
    finishes_night_first: bool
    """An encounter has paused the night. An order will finish it, and be played tomorrow."""
    can_take_up: list[str]
    offers: Offers


def player_options(
    rules: Ruleset, layout: Layout, known: Knowledge, players: PlayersMap, pace: str | None = None
) -> PlayerOptions:
    """What the players may order. Refused with `forbidden` unless they may give orders."""
    require_orders_allowed(known)
    near = known.position, *neighbours(layout, known.position)
    chart = {id: seen for id in near if (seen := players.chart.get(id))}
    # Such a route costs the same over any ground, so any will do to price it.
    unseen = _ends_of_routes(rules, layout, known, chart.get(known.position))
    unseen -= {id for id, seen in chart.items() if seen.terrain or seen.impassable}
    supposed = chart | dict.fromkeys(unseen, Sighting(rules.start_terrain))
    state = State(Truth(known.position, "secret"), known)
    options, moves = list_options(charted_world(rules, layout, supposed), state, pace), []
    for it in options.moves:
        if it.code == "terrain_needed" or (it.to in unseen and it.route == "wild"):
            is_spent = known.phase == "march" and known.today and not known.today.remaining
            reason = no_points_left(rules).detail if is_spent else None
            move = PlayerMoveOption(
                direction=it.direction,
                to=it.to,
                allowed=reason is None,
                reason=reason,
                terrain=None,
                route=None,
                cost=None,
                owed=None,
            )
        else:
            move = PlayerMoveOption(
                direction=it.direction,
                to=it.to,
                allowed=it.allowed,
                reason=it.reason,
                terrain=None if it.to in unseen else it.terrain,
                route=it.route,
                cost=it.cost,
                owed=it.owed,
            )
        moves.append(move)
    return PlayerOptions(
        waiting_for_referee=known.waiting,
        moves=moves,
        search_cost=options.search_cost if known.position in chart else None,
        look_cost=options.look_cost if known.position in chart else None,
        look_in_vain=options.look_in_vain,
        can_search=options.can_search,
        can_force_march=options.can_force_march,
        can_forage=options.can_forage,
        rest_due=options.rest_due,
        finishes_night_first=options.finishes_night_first,
        can_take_up=options.can_take_up,
        offers=options.offers,
    )


def _ends_of_routes(
    rules: Ruleset, layout: Layout, known: Knowledge, here: Sighting | None
) -> set[str]:
    """The neighbours that routes are seen to lead to, where the cost is the route's alone.

    Other routes cost what their ground makes them, and a boat would keep to any water there.
    """
    if here is None or known.party.conveyance(rules).boat:
        return set()
    fixed = {"river", *(kind for kind, it in rules.routes.items() if it.cost)}
    varying = {it.direction for it in here.exits if it.overgrown or it.kind not in fixed}
    ways = {it.direction for it in here.exits} - varying
    return {neighbours(layout, known.position)[face_of(layout, it)] for it in ways}
