"""Records which hexes and routes each party used, so that another cannot undo an edit to them."""

from collections.abc import Iterator

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.layer_table import SHARED
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.turn import Turn

EVERYTHING, COMMON_MAP, _EVERY_HEX = "everything", "common map", "the whole map"
"""Keys for the parts of the land that are not hexes or routes. Every command uses `EVERYTHING`."""
_MOST_LISTED = 1000
"""A command that uses more hexes is taken to have used them all, which is far less to write."""


def rely_on(turn: Turn, *parts: str) -> None:
    """Note that this command used these hexes, or other parts of the land."""
    if turn.world.other_parties:
        turn.relied_on.update(parts)


def publish_relied_on(turn: Turn) -> None:
    """At the end of a command, publish what it relied on, and what it changed."""
    world, truth, changed = turn.world, turn.truth, turn.world.land.overwritten
    truth.land_revision = world.land.revision + bool(changed)
    if world.other_parties:
        edited = *changed.get("hexes", ()), *map(_route, changed.get("route_edits", ()))
        used = turn.relied_on
        if len(used) > _MOST_LISTED:
            used = {_EVERY_HEX} | (used & {COMMON_MAP})
        for part in EVERYTHING, truth.position, *edited, *sorted(used):
            world.relied_on.put(part, truth.land_revision)


def require_nothing_built_on(turn: Turn, overwritten: Entries) -> None:
    """Refuse with `built_on` if another party has relied on what the last command changed."""
    if not (other_parties := turn.world.other_parties):
        return
    for part in set(_parts(turn.world.land, overwritten)):
        relied = other_parties.published("relied_on", part, 2 * limits.CAMPAIGN_PARTIES)
        if any(revision >= turn.truth.land_revision for _, revision in relied):
            what = {EVERYTHING: "played", COMMON_MAP: "copied the common map"}.get(part)
            raise built_on(f"Another party has since {what or f'had to do with {part}'}.")


def built_on(reason: str) -> Refusal:
    return Refusal("built_on", "That can no longer be taken back.", reason)


def _route(id: str) -> str:
    return f"route {id}"


def _parts(land: Land, overwritten: Entries) -> Iterator[str]:
    for layer, values in overwritten.items():
        if layer == "hexes":
            yield from (*values, _EVERY_HEX)
        elif layer == "route_edits":
            yield _EVERY_HEX
            for id in values:
                yield _route(id)
                for route in (
                    land.routes.get(id),
                    values[id] and values[id].route,
                    land.given_route(id),
                ):
                    yield from route.hexes if route else ()
        elif layer in ("common", "common_news"):
            yield COMMON_MAP
        elif layer in SHARED:
            yield EVERYTHING
