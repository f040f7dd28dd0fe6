"""Whether the party may take a step, and where the step really leads."""

from collections.abc import Sequence
from dataclasses import replace

from hexmarch import limits
from hexmarch.atlas.atlas import Stretch
from hexmarch.atlas.grid import neighbours, on_grid
from hexmarch.errors import Refusal
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id
from hexmarch.rules.terrain import Way
from hexmarch.travel.navigation import Conditions, veered
from hexmarch.travel.terrain import Passage, best_passage, ground_of, passage

UNMAPPED = "The map does not say what is there."


class StepOptions(Conditions):
    """How the party takes each step."""

    terrain: Id | None = None
    """What a hex is made of where the map does not say. It is remembered."""
    route: Way | None = None
    """By default the map's route, if the party may take it and it costs no more than the wild."""
    upstream: Flag = False
    """For a river that is not on the map."""
    reckless: Flag = False
    """Lead the animals into terrain that bars them, at a risk."""


def way_into(
    turn: Turn, start: str, end: str, options: StepOptions, wild: bool = False
) -> Passage | None:
    """None if nothing says what `end` is made of. `wild` is for a party that is off any route."""
    rules, atlas = turn.rules, turn.atlas
    ground = ground_of(rules, atlas.hex(end), options.terrain)
    if ground is None or not on_grid(end):
        return None
    party = turn.conveyance()
    left = ground_of(rules, atlas.hex(start)) if party.boat else None
    afloat = left is not None and left.needs_boat
    stretches = () if wild else atlas.between(start, end)
    route = "wild" if wild else options.route
    if route is None:
        way = best_passage(
            rules, ground, party, stretches, afloat=afloat, reckless=options.reckless
        )
    else:
        stretch = None
        if route != "wild":
            declared = Stretch(route, upstream=options.upstream)
            stretch = next((s for s in stretches if s.kind == route), declared)
        way = passage(rules, ground, party, stretch, afloat=afloat, reckless=options.reckless)
    if end == turn.truth.open_hex:
        way.barred = None
    return way


def judge(turn: Turn, course: Sequence[int], options: StepOptions) -> None:
    """Refuse a course before any roll, with `terrain_barred` or `terrain_needed`.

    It is refused as it would be if the party were not lost.
    """
    layout, believed, true = turn.atlas.layout, turn.known.position, turn.truth.position
    for steps, face in enumerate(course):
        ordered, ahead = neighbours(layout, believed)[face], neighbours(layout, true)[face]
        if not on_grid(ordered):
            raise Refusal("terrain_barred", f"No map runs past {limits.COORDINATE:,} hexes.")
        way = way_into(turn, believed, ordered, options)
        if way is None:
            raise Refusal(
                "terrain_needed", f"The map does not say what {ordered} is. Give its terrain."
            )
        if way.barred:
            # What bars a hex that a lost party is nowhere near does not stop it.
            real = way_into(turn, true, ahead, options)
            if real is None or real.barred or not turn.atlas.hex(ordered).terrain:
                if not steps:
                    raise Refusal("terrain_barred", way.barred)
                # The players cannot see that far.
                why = f"{ordered}: {way.barred}"
                raise Refusal("terrain_barred", "The party cannot take that path.", why)
        believed, true = ordered, ahead


def heading(
    turn: Turn, face: int, way: Passage | None, options: StepOptions
) -> tuple[int, str, Passage | None]:
    """The face, hex and way that an order to leave by `face` and `way` really comes to."""
    truth, effect = turn.truth, turn.truth.effect
    around = neighbours(turn.atlas.layout, truth.position)
    if effect and effect.kind == "veer":
        face = veered(turn.rules, face, effect, truth.veered_steps)
        return face, around[face], way_into(turn, truth.position, around[face], options, wild=True)
    if effect and effect.kind == "circles":
        way = way_into(turn, truth.position, truth.position, options, wild=True)
        return face, truth.position, way and replace(way, barred=None)
    return face, around[face], way


def obstacle(way: Passage | None) -> str | None:
    """Why a step by `way` cannot be taken, or None if it can."""
    return way.barred if way else UNMAPPED
