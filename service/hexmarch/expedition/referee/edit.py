"""Changes to the world during play: hexes, routes, tables and rules."""

from collections.abc import Collection, Iterator
from dataclasses import fields, replace
from functools import partial
from itertools import count
from typing import Any

from hexmarch import budget, limits
from hexmarch.atlas.features import carry_keys_over
from hexmarch.atlas.maps import Hex, Route, check_hex, check_routes
from hexmarch.atlas.merging import merged
from hexmarch.atlas.patches import MapPatch
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables, merged_tables
from hexmarch.atlas.unused_tables import UnusedTable, unused_tables
from hexmarch.errors import Invalid, Refusal, unknown
from hexmarch.expedition.events.records import RecordChanged
from hexmarch.expedition.events.secret import TableUnused, WorldEdited
from hexmarch.expedition.model.entries import Epoch, RouteEdit
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.state import State
from hexmarch.expedition.procedures.day.dates import change_calendar, following_epoch
from hexmarch.expedition.ruleset_checks import check_new_rules, check_state
from hexmarch.expedition.turn import Turn
from hexmarch.fields import pointer_to
from hexmarch.rules.ruleset import Ruleset

_UNCOUNTED_HEXES = 500
"""Counting a map's hexes means reading them all, so an edit of no more is let through."""


def handle_patch_map(turn: Turn, patch: MapPatch) -> None:
    """Change many hexes and routes at once. Refuses what a single edit would."""
    _require_room(turn, patch.hexes)
    for id, hex in patch.hexes.items():
        changes, pointer = hex.changes, pointer_to("hexes", id)
        if patch.merge:
            changes = _fields_of(merged(turn.atlas.hex(id), changes, pointer))
        _change_hex(turn, id, changes, pointer)
    edits: dict[str, Route | None] = {}
    for index, id in enumerate(patch.remove_routes):
        if id not in turn.atlas.routes:
            raise Invalid(unknown("route", id, turn.atlas.routes), f"/remove_routes/{index}")
        edits[id] = None
    numbers, numbered = _free_route_ids(turn.world.land, patch.routes), []
    for index, route in enumerate(patch.routes):
        route.check(turn.atlas.layout, f"/routes/{index}")
        if edits.get(id := route.id or next(numbers)):
            raise Invalid("Two routes have the same id.", f"/routes/{index}/id")
        edits[id] = route
        if not route.id:
            numbered.append(id)
    if edits:
        _change_routes(turn, edits, "/routes")
    turn.record(
        WorldEdited("map", None, hexes=len(patch.hexes), routes=len(edits), new_ids=tuple(numbered))
    )


def handle_put_hex(turn: Turn, edit: tuple[str, Hex]) -> None:
    """Replace a hex; with no terrain it keeps its own. Refuses names that the rules lack."""
    id, hex = edit
    terrain = hex.terrain or turn.atlas.hex(id).terrain
    handle_patch_hex(turn, (id, _fields_of(hex) | {"terrain": terrain}))


def _fields_of(hex: Hex) -> dict[str, Any]:
    return {field.name: getattr(hex, field.name) for field in fields(Hex)}


def handle_patch_hex(turn: Turn, edit: tuple[str, dict[str, Any]]) -> None:
    """Change these fields of a hex. Refuses names that the rules lack."""
    id, changes = edit
    _change_hex(turn, id, changes, "")
    turn.record(WorldEdited("hex", id))


def handle_put_route(turn: Turn, edit: tuple[str, Route | None]) -> None:
    """Replace a route, or with None remove it. Refuses a broken, unknown or surplus one."""
    id, route = edit
    if route:
        route.check(turn.atlas.layout, "")
    elif id not in (routes := turn.atlas.routes):
        raise Refusal("not_found", "There is no such route.", unknown("route", id, routes))
    _change_routes(turn, {id: route}, "/hexes")
    turn.record(WorldEdited("route", id))


def _change_hex(turn: Turn, id: str, changes: dict[str, Any], pointer: str) -> None:
    budget.spend()
    land, old = turn.world.land, turn.atlas.hex(id)
    if "terrain" in changes:
        changes = {"assumed": False} | changes
    if features := changes.get("features"):
        budget.spend(len(features))
        # An earlier edit may have removed a namesake that has been found. The revision only rises.
        unused = (land.revision + 1) * limits.HEX_FEATURES if land.hexes.get(id) else 1
        changes = changes | {"features": carry_keys_over(old.features, features, unused)}
    hex = replace(old, **changes)
    check_hex(hex, turn.rules, pointer)
    land.hexes.put(id, hex)


def _change_routes(turn: Turn, edits: dict[str, Route | None], pointer: str) -> None:
    routes = [route for route in (turn.atlas.routes | edits).values() if route]
    if len(routes) > limits.MAP_ROUTES:
        raise Refusal("limit_reached", f"A map has at most {limits.MAP_ROUTES:,} routes.")
    check_routes(routes, pointer)
    turn.world.restore({"route_edits": {id: RouteEdit(route) for id, route in edits.items()}})


def _free_route_ids(land: Land, routes: list[Route]) -> Iterator[str]:
    """Numbers that no route has, nor had before it was removed."""
    taken = {*land.routes, *land.layers["route_edits"].all(), *(route.id for route in routes)}
    yield from (id for id in map(str, count(1)) if id not in taken)


def _require_room(turn: Turn, ids: Collection[str]) -> None:
    if len(ids) > _UNCOUNTED_HEXES and len({*turn.atlas.listed(), *ids}) > limits.MAP_HEXES:
        raise Refusal("limit_reached", f"A map has at most {limits.MAP_HEXES:,} hexes.")


def handle_put_tables(turn: Turn, tables: Tables) -> None:
    """Replace the referee's tables. Refuses ones that name what does not exist."""
    TableSet(tables).check(turn.rules)
    turn.world.land.set_documents(tables=tables)
    turn.record(WorldEdited("tables", None))
    warn_of_unused_tables(turn)


def handle_merge_tables(turn: Turn, tables: Tables) -> None:
    """Add to the referee's tables, replacing those of the same names. Refuses too many."""
    old = turn.world.land.referees_tables
    # The new tables come first here, so that a fault's pointer is into the request.
    TableSet([*tables, *old]).check(turn.rules)
    if len(every := merged_tables(old, tables)) > limits.TABLES:
        raise Refusal("limit_reached", f"A session has at most {limits.TABLES} tables.")
    handle_put_tables(turn, every)


def unused_in(land: Land) -> list[UnusedTable]:
    """The referee's tables that play on this map will never draw."""
    if not (tables := land.referees_tables):
        return []
    return unused_tables(tables, land.rules, land.atlas.listed(), land.atlas.default_terrain)


def warn_of_unused_tables(turn: Turn) -> None:
    """Put a `table_unused` event in the referee's log for each of `unused_in`."""
    for unused in unused_in(turn.world.land):
        turn.record(TableUnused(unused))


def handle_put_ruleset(turn: Turn, rules: Ruleset) -> None:
    """Replace the rules, leaving today's points. Refuses ones that lack what any party uses."""
    old = turn.world.rules
    turn.world.land.set_documents(rules=rules)
    try:
        check_new_rules(turn.world, turn.state, old)
        change_calendar(turn, old)
        if others := turn.world.other_parties:
            others.require(partial(_check_other_party, rules, turn.world.land.epoch))
    except Invalid as error:
        detail = "These rules lack something that the session uses."
        cause = f"{error.faults[0][0]}: {error.detail}"
        raise Invalid(detail, "/ruleset", referee_detail=cause) from None
    turn.record(WorldEdited("ruleset", None))
    turn.show(RecordChanged())


def _check_other_party(rules: Ruleset, epoch: Epoch | None, state: State) -> None:
    check_state(rules, following_epoch(rules, epoch, state))
