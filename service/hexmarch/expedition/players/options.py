"""What the players may order next, as far as their own map shows."""

from dataclasses import dataclass

from hexmarch.atlas.grid import Direction, Layout, neighbours
from hexmarch.expedition.model.state import Knowledge, State, Truth
from hexmarch.expedition.model.world import PlayersMap
from hexmarch.expedition.planning.options import list_options
from hexmarch.expedition.players.orders import require_leave
from hexmarch.expedition.procedures.own_map import charted_world
from hexmarch.fields import Output
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Way


@dataclass(slots=True)
class PlayerMoveOption(Output):
    """One direction."""

    direction: Direction
    to: str
    allowed: bool
    """False if the players already know that the move would be refused."""
    reason: str | None
    terrain: str | None
    """This and the next three are null for a hex that is not on their map."""
    route: Way | None
    cost: int | None
    owed: int | None
    """The cost less any credit in hand."""


@dataclass(slots=True)
class PlayerOptions(Output):
    """The party's next moves, by the players' own map."""

    waiting_for_referee: bool
    moves: list[PlayerMoveOption]
    search_cost: int | None
    """Null if their map does not show the party's own hex."""
    can_search: bool
    can_force_march: bool
    can_forage: bool
    rest_due: bool
    can_take_up: list[str]


def player_options(
    rules: Ruleset, layout: Layout, known: Knowledge, players: PlayersMap
) -> PlayerOptions:
    """Refused with `forbidden` unless the players may give orders."""
    require_leave(known)
    near = known.position, *neighbours(layout, known.position)
    chart = {id: seen for id in near if (seen := players.chart.get(id))}
    state = State(Truth(known.position, "secret"), known)
    options, moves = list_options(charted_world(rules, layout, chart), state), []
    for it in options.moves:
        if it.code == "terrain_needed":
            reason = None if options.can_search else "The party has no travel points left today."
        else:
            reason = it.reason
        going = it.terrain, it.route, it.cost, it.owed
        moves.append(PlayerMoveOption(it.direction, it.to, reason is None, reason, *going))
    return PlayerOptions(
        known.waiting,
        moves,
        options.search_cost if known.position in chart else None,
        options.can_search,
        options.can_force_march,
        options.can_forage,
        options.rest_due,
        options.can_take_up,
    )
