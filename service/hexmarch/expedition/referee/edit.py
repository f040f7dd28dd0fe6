"""Changes to the world during play: hexes, routes, tables and rules."""

from dataclasses import replace
from functools import partial
from typing import Any

from hexmarch import limits
from hexmarch.atlas.features import carry_keys_over
from hexmarch.atlas.maps import Hex, Route, check_hex, check_routes
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables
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
from hexmarch.rules.ruleset import Ruleset


def handle_put_hex(turn: Turn, edit: tuple[str, Hex]) -> None:
    """Replace a hex; with no terrain it keeps its own. Refuses names that the rules lack."""
    id, hex = edit
    if not hex.terrain:
        hex = replace(hex, terrain=turn.atlas.hex(id).terrain)
    _store_hex(turn, id, hex)


def handle_patch_hex(turn: Turn, edit: tuple[str, dict[str, Any]]) -> None:
    """Change these fields of a hex. Refuses names that the rules lack."""
    id, changes = edit
    if "terrain" in changes:
        changes = {"assumed": False} | changes
    _store_hex(turn, id, replace(turn.atlas.hex(id), **changes))


def _store_hex(turn: Turn, id: str, hex: Hex) -> None:
    check_hex(hex, turn.rules, "")
    land = turn.world.land
    # An earlier edit may have removed a namesake that has been found. The revision only rises.
    unused = (land.revision + 1) * limits.HEX_FEATURES if land.hexes.get(id) else 1
    hex = replace(hex, features=carry_keys_over(turn.atlas.hex(id).features, hex.features, unused))
    land.hexes.put(id, hex)
    turn.record(WorldEdited("hex", id))


def handle_put_route(turn: Turn, edit: tuple[str, Route | None]) -> None:
    """Replace a route, or with None remove it. Refuses a broken, unknown or surplus one."""
    id, route = edit
    routes = dict(turn.atlas.routes)
    if route:
        route.check(turn.atlas.layout, "")
        routes[id] = route
        if len(routes) > limits.MAP_ROUTES:
            raise Refusal("limit_reached", f"A map has at most {limits.MAP_ROUTES:,} routes.")
        check_routes(routes.values(), "/hexes")
    elif routes.pop(id, None) is None:
        raise Refusal("not_found", "There is no such route.", unknown("route", id, routes))
    turn.world.restore({"route_edits": {id: RouteEdit(route)}})
    turn.record(WorldEdited("route", id))


def handle_put_tables(turn: Turn, tables: Tables) -> None:
    """Replace the referee's tables. Refuses ones that name what does not exist."""
    TableSet(tables).check(turn.rules)
    turn.world.land.set_documents(tables=tables)
    turn.record(WorldEdited("tables", None))
    warn_of_unused_tables(turn)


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
