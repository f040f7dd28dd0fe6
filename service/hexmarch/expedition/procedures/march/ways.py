"""Whether the party may take a step, judged by what truly lies ahead of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from hexmarch import budget, limits
from hexmarch.atlas.atlas import Stretch
from hexmarch.atlas.grid import DIRECTIONS, neighbours, on_grid
from hexmarch.errors import Refusal
from hexmarch.expedition.model.chart import Exit
from hexmarch.expedition.procedures.march.charting import exits_of
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id
from hexmarch.rules.terrain import Ground, Way
from hexmarch.travel.navigation import Circumstances
from hexmarch.travel.party import Conveyance
from hexmarch.travel.terrain import Passage, best_passage, from_the_water, ground_of, passage


class StepOptions(Circumstances):
    """How the party takes each step."""

    terrain: Id | None = None
    """The terrain of a hex for which the map gives none. It is added to the map."""
    route: Way | None = None
    """The way to go by. By default the map's road, path or track, if the party may take it."""
    upstream: Flag = False
    """The party goes upstream, on a river that is not on the map."""
    reckless: Flag = False
    """Lead the animals into terrain that bars them, at a risk."""


class TerrainNeeded(Refusal):
    """A step cannot be taken until `hex` has a terrain. That hex is for the referee alone."""

    def __init__(self, detail: str, referee_detail: str | None, hex: str) -> None:
        super().__init__("terrain_needed", detail, referee_detail)
        self.hex = hex


class Footing(Struct, frozen=True):
    """Where a step begins, in truth and as it seems. Fields are as in `Truth` and `Knowledge`."""

    true: str
    believed: str
    false_exits: tuple[Exit, ...] | None
    landed_from: int | None
    route_surplus: int


@dataclass(slots=True)
class Step:
    """An order to leave by `face`, and the hex that it takes the party to."""

    face: int
    ordered: str
    """The hex that the party believes it enters."""
    target: str
    way: Passage | None
    """The passage as the party sees it and pays for it. None if the hex has no terrain."""
    false_trail: bool = False
    conveyance: Conveyance | None = None
    """How the party travelled when this was worked out."""

    @property
    def is_open(self) -> bool:
        return self.way is not None and not self.way.barred

    @property
    def can_be_ordered(self) -> bool:
        return self.way is not None and not self.way.barred and on_grid(self.ordered)


def footing_of(turn: Turn) -> Footing:
    truth, known = turn.truth, turn.known
    return Footing(
        truth.position, known.position, truth.false_exits, known.landed_from, known.route_surplus
    )


def step_by(turn: Turn, face: int, options: StepOptions, target: str | None = None) -> Step:
    """As `step_to`, from where the party stands."""
    return step_to(turn, footing_of(turn), face, options, target)


def step_to(
    turn: Turn,
    footing: Footing,
    face: int,
    options: StepOptions,
    target: str | None = None,
    ground: Ground | None = None,
) -> Step:
    """The step by `face`: straight ahead, unless `target` or `ground` says otherwise."""
    rules, atlas, party = turn.rules, turn.atlas, turn.conveyance()
    ordered = ahead = neighbours(atlas.layout, footing.true)[face]
    if footing.believed != footing.true:
        ordered = neighbours(atlas.layout, footing.believed)[face]
    target = target or ahead
    terrain = terrain_for(turn, ordered, options)
    ground = ground or ground_of(rules, atlas.hex(target), terrain)
    if (
        ground is None
        or not on_grid(target)
        or (atlas.is_blank and not _is_named(turn, ordered, terrain))
    ):
        if target == ahead != ordered and not atlas.is_blank:
            return _at_the_edge(turn, footing, Step(face, ordered, target, None), options)
        return Step(face, ordered, target, None)

    left = ground_of(rules, atlas.hex(footing.true)) if party.boat else None
    afloat, reckless = left is not None and left.needs_boat, options.reckless
    if afloat:
        ground = from_the_water(ground, atlas.leaving(target))
    stretches, surplus = atlas.between(footing.true, ahead), footing.route_surplus
    if footing.false_exits is not None:
        direction = DIRECTIONS[atlas.layout][face]
        stretches = tuple(
            it.as_stretch() for it in footing.false_exits if it.direction == direction
        )
    if options.route is None:
        way = best_passage(
            rules, ground, party, stretches, afloat=afloat, reckless=reckless, surplus=surplus
        )
    else:
        stretch = None
        if options.route != "wild":
            declared = Stretch(options.route, upstream=options.upstream)
            stretch = next((it for it in stretches if it.kind == options.route), declared)
        way = passage(
            rules, ground, party, stretch, afloat=afloat, reckless=reckless, surplus=surplus
        )
        way.along_river = stretch is not None and any(it.kind == "river" for it in stretches)

    false_trail = way.stretch is not None and (
        target != ahead or not (options.route or way.stretch in atlas.between(footing.true, ahead))
    )
    if false_trail and target != footing.true:
        way.barred = (
            way.barred or passage(rules, ground, party, afloat=afloat, reckless=reckless).barred
        )
    if way.by_water and not way.barred and not _may_launch(footing, face, ground):
        way.barred = "The boat can go on only by the water that it landed from."
    if target == turn.truth.open_hex:
        way.barred = None
    return Step(face, ordered, target, way, false_trail, party)


def _at_the_edge(turn: Turn, footing: Footing, step: Step, options: StepOptions) -> Step:
    """A lost party that would leave the map, for a hex that is on its own map, goes in circles."""
    drawn = turn.world.players.chart.get(step.ordered)
    if not (ground := drawn and ground_of(turn.rules, drawn.as_hex())):
        return step
    circling = step_to(turn, footing, step.face, options, footing.true)
    # It is barred only if the players' own map says so.
    as_drawn = step_to(turn, footing, step.face, options, footing.true, ground)
    if circling.way and as_drawn.way:
        circling.way.barred = as_drawn.way.barred
    return circling


def terrain_for(turn: Turn, ordered: str, options: StepOptions) -> str | None:
    """The terrain for a hex that has none: as ordered, or with no map that of the believed hex."""
    if not turn.atlas.is_blank:
        return options.terrain
    drawn = turn.world.players.chart.get(ordered) if turn.truth.lost else None
    return (drawn and drawn.terrain) or turn.atlas.hex(ordered).terrain or options.terrain


def _is_named(turn: Turn, id: str, terrain: str | None) -> bool:
    return bool(terrain or turn.atlas.hex(id).impassable)


def launching_faces(landed_from: int | None) -> tuple[int, ...]:
    """Where a landed boat may put off: the hex that it came from, and the two beside that."""
    return () if landed_from is None else tuple((landed_from + n) % 6 for n in (-1, 0, 1))


def _may_launch(footing: Footing, face: int, ground: Ground) -> bool:
    return footing.landed_from is None or (
        ground.needs_boat and face in launching_faces(footing.landed_from)
    )


def exits_seen(turn: Turn, footing: Footing) -> tuple[Exit, ...]:
    """The routes that the party thinks leave its hex."""
    return exits_of(turn, footing.true) if footing.false_exits is None else footing.false_exits


def footing_after(turn: Turn, footing: Footing, step: Step) -> Footing:
    """Where an open step leaves the party."""
    assert step.way
    landed = turn.conveyance().boat and not step.way.by_water
    back = (step.face + 3) % 6 if landed else None
    return Footing(
        step.target, step.ordered, _false_exits(turn, footing, step), back, step.way.surplus
    )


def _false_exits(turn: Turn, footing: Footing, step: Step) -> tuple[Exit, ...] | None:
    """The routes that a straying party seems to see after `step`; None if those are true.

    The way back looks as the way out did. In circles, a route that was ahead seems to go on.
    """
    layout, face = turn.atlas.layout, step.face
    if footing.false_exits is None and step.target == neighbours(layout, footing.true)[face]:
        return None
    directions, true = DIRECTIONS[layout], exits_of(turn, step.target)
    back, ahead = directions[(face + 3) % 6], directions[face]
    followed = [it for it in exits_seen(turn, footing) if it.direction == ahead]
    exits = followed if step.target == footing.true else [it for it in true if it.direction != back]
    exits = [*exits, *(it.reversed(back) for it in followed)]
    seeming = tuple(sorted(exits, key=lambda it: directions.index(it.direction)))
    return None if seeming == true else seeming


def steps_along(
    turn: Turn, footing: Footing, course: Sequence[int], options: StepOptions
) -> list[Step]:
    """The steps of `course`, as far as the first that is not open."""
    steps: list[Step] = []
    for face in course:
        if steps:
            budget.spend()
            footing = footing_after(turn, footing, steps[-1])
        steps.append(step := step_to(turn, footing, face, options))
        if not step.can_be_ordered:
            break
    return steps


def judge(turn: Turn, course: Sequence[int], options: StepOptions) -> Step:
    """Give a course's first step, or refuse it with `terrain_barred` or `terrain_needed`.

    The words are those that a party on course would get, and the true hex is for the referee.
    """
    *taken, step = steps = steps_along(turn, footing_of(turn), course, options)
    if step.can_be_ordered:
        return steps[0]
    if not on_grid(step.ordered):
        raise Refusal("terrain_barred", f"No map runs past {limits.COORDINATE:,} hexes.")
    astray = step.target != step.ordered
    where = f"{step.target}, which the party takes for {step.ordered}" if astray else step.target
    if step.way is None:
        detail = f"The map does not say what {step.ordered} is. Give its terrain."
        # With no map, a hex takes the terrain of the one that it is taken for.
        wanted = step.ordered if turn.atlas.is_blank else step.target
        raise TerrainNeeded(detail, f"The hex ahead is {where}." if astray else None, wanted)
    if not taken:
        raise Refusal("terrain_barred", step.way.barred or "")
    # The players cannot see that far.
    raise Refusal(
        "terrain_barred", "The party cannot take that path.", f"{where}: {step.way.barred}"
    )


def ground_beside(turn: Turn, face: int) -> Ground | None:
    """A neighbour as the party sees it. A lost one trusts its own map where that shows the hex."""
    layout, drawn = turn.atlas.layout, None
    if turn.truth.lost:
        drawn = turn.world.players.chart.get(neighbours(layout, turn.known.position)[face])
    if drawn and drawn.terrain:
        return ground_of(turn.rules, drawn.as_hex())
    return ground_of(turn.rules, turn.atlas.hex(neighbours(layout, turn.truth.position)[face]))


def can_fish(turn: Turn) -> bool:
    """Whether the party can see a river, a shore or other water."""
    shores = (ground_beside(turn, face) for face in range(6))
    return (
        turn.here()[1].fishing
        or any(exit.kind == "river" for exit in exits_seen(turn, footing_of(turn)))
        or any(ground and ground.needs_boat for ground in shores)
    )


def pace_here(turn: Turn) -> str | None:
    """The pace that the party really keeps in its own hex, in rules that have paces."""
    road = Stretch("road") if turn.known.on_road else None
    return passage(turn.rules, turn.here()[1], turn.conveyance(), road).pace
