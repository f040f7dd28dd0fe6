"""What only the referee may read or change."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Path, Query, Response
from pydantic.dataclasses import dataclass as validated
from pydantic_core import to_json

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import compute
from hexmarch.api.http.policy import COMMAND, REFEREE, Policy
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, read, require_access
from hexmarch.api.http.session_commands import play
from hexmarch.atlas.grid import HexKey
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.atlas.patches import HexPatch, MapPatch
from hexmarch.atlas.tables import Tables
from hexmarch.atlas.unused_tables import UnusedTable
from hexmarch.dice.rolls import Rolling
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.planning.options import Options, list_options
from hexmarch.expedition.referee.adjust import Adjust, handle_adjust
from hexmarch.expedition.referee.conflicts import (
    Edit,
    Was,
    hex_as_read,
    map_as_read,
    part_of,
    route_as_read,
    unless_changed,
)
from hexmarch.expedition.referee.edit import (
    handle_merge_tables,
    handle_patch_hex,
    handle_patch_map,
    handle_put_hex,
    handle_put_route,
    handle_put_ruleset,
    handle_put_tables,
    unused_in,
)
from hexmarch.expedition.referee.encounter import EncounterNow, handle_encounter
from hexmarch.expedition.referee.resume import handle_resume
from hexmarch.expedition.referee.reveal import Reveal, handle_reveal
from hexmarch.expedition.referee.roll import RollOnTable, handle_roll
from hexmarch.expedition.referee.schedule import handle_roll_schedule
from hexmarch.expedition.referee.timers import SetTimer, handle_set_timer
from hexmarch.expedition.report import Report
from hexmarch.expedition.turn import Turn
from hexmarch.fields import INPUT, Flag, Id, Name, Output
from hexmarch.imports.tables.usage.summary import TableUsage, usage_of
from hexmarch.rules.rulebook import RulesetChoice
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.schedule import RollSchedule

router = service_router("Refereeing", SESSION)
HexInPath = Annotated[HexKey, Path(description="Such as `0505` or `120.7`.")]
RouteInPath = Annotated[Name, Path(description="Its `id` in the map as it is read back.")]


class PaceQuery(QueryModel):
    pace: Id | None = None
    """The pace to give costs at. By default today's."""


@router.get("/options")
@REFEREE
async def get_options(request: RequestContext, query: Annotated[PaceQuery, Query()]) -> Options:
    """List the party's next moves, with their costs and the reasons against."""
    return await read(
        request, lambda it: list_options(it.session.world, it.session.state, query.pace)
    )


@router.post("/adjust", response_model=Report)
@COMMAND
async def adjust(request: RequestContext, order: Adjust) -> Response:
    """Override anything, with a reason for the log."""
    return await play(request, handle_adjust, order)


@router.post("/reveal", response_model=Report)
@replace(COMMAND, needs_body=True)
async def reveal(request: RequestContext, order: Reveal) -> Response:
    """Show the players hexes, a feature, an encounter or a roll, or give them a note."""
    return await play(request, handle_reveal, order)


@router.post("/resume", response_model=Report)
@COMMAND
async def resume(request: RequestContext, order: Rolling) -> Response:
    """Let the players give orders again, after an encounter has held them."""
    return await play(request, handle_resume, order)


@router.post("/timers", response_model=Report)
@COMMAND
async def set_timer(request: RequestContext, order: SetTimer) -> Response:
    """Start, change or cancel a countdown in days or hours."""
    return await play(request, handle_set_timer, order)


@router.post("/schedule", response_model=Report)
@replace(COMMAND, needs_body=True)
async def roll_schedule(request: RequestContext, order: RollSchedule) -> Response:
    """Roll the encounter checks of the coming days beforehand.

    On those days the schedule takes the place of the usual checks.
    """
    return await play(request, handle_roll_schedule, order)


@router.post("/encounter", response_model=Report)
@COMMAND
async def check_for_encounter(request: RequestContext, order: EncounterNow) -> Response:
    """Check for an encounter now, or force one.

    No time passes, and the day's own checks and dice are as they would have been.
    """
    return await play(request, handle_encounter, order)


@router.post("/roll", response_model=Report)
@COMMAND
async def roll_on_table(request: RequestContext, order: RollOnTable) -> Response:
    """Roll on one of the session's tables, for the referee's log only."""
    return await play(request, handle_roll, order)


@router.get("/map", response_model=Map)
@Policy("referee", long_job=True)
async def get_map(request: RequestContext) -> Response:
    """Read the whole map back, with every edit."""
    map = await read(request, lambda it: it.session.world.atlas.as_map())
    return RawResponse(to_json(map.in_brief()))


class MapEdit(Edit, MapPatch):
    """Changes to hexes and routes, which are all made or none."""


@router.patch("/map", response_model=Report)
@replace(COMMAND, body_limit=limits.MAP_BYTES, needs_body=True)
async def patch_map(request: RequestContext, patch: MapEdit) -> Response:
    """Change many hexes and routes as one command, which one undo takes back.

    Only the fields given are changed, and null clears one. The players' map does not change.
    """
    was = patch.was
    handler = unless_changed(handle_patch_map, was, lambda turn: map_as_read(turn, was or {}))
    return await play(request, handler, patch)


@router.get("/hexes/{hex}")
@REFEREE
async def get_hex(request: RequestContext, hex: HexInPath) -> Hex:
    """Read one hex."""
    return await read(request, lambda it: it.session.world.atlas.hex(hex))


@validated(frozen=True, slots=True, config=INPUT)
class NewHex(Hex):
    """A hex to put in another's place."""

    was: Was = None
    """The hex as it was read. If it has changed since, the edit is refused with `edit_conflict`."""


@router.put("/hexes/{hex}", response_model=Report)
@COMMAND
async def put_hex(request: RequestContext, hex: HexInPath, content: NewHex) -> Response:
    """Add or replace a hex.

    Sent without a terrain, it keeps the one that it had. The players' map does not change.
    """
    handler = unless_changed(
        handle_put_hex, content.was, lambda turn: hex_as_read(turn.atlas.hex(hex))
    )
    return await play(request, handler, (hex, content))


class HexEdit(Edit, HexPatch):
    """The fields of a `Hex` to change. One that is left out is kept, and null clears one."""


@router.patch("/hexes/{hex}", response_model=Report)
@COMMAND
async def patch_hex(request: RequestContext, hex: HexInPath, content: HexEdit) -> Response:
    """Change only the fields of a hex that are given.

    Null clears a field. The players' map does not change.
    """
    was = content.was
    handler = unless_changed(
        handle_patch_hex, was, lambda turn: part_of(hex_as_read(turn.atlas.hex(hex)), was)
    )
    return await play(request, handler, (hex, content.changes))


class NewRoute(Edit, Route):
    """A route to add, or to put in another's place."""


@router.put("/routes/{route_id}", response_model=Report)
@COMMAND
async def put_route(request: RequestContext, route_id: RouteInPath, order: NewRoute) -> Response:
    """Add or replace a road, path, track or river."""
    route = Route.model_validate(order.model_dump(exclude={"was"}))
    handler = unless_changed(
        handle_put_route, order.was, lambda turn: route_as_read(turn, route_id) or {}
    )
    return await play(request, handler, (route_id, route))


@router.delete("/routes/{route_id}", response_model=Report)
@COMMAND
async def delete_route(request: RequestContext, route_id: RouteInPath) -> Response:
    """Take a route off the map.

    `PATCH …/map` does the same, and can say what the route `was`.
    """
    return await play(request, handle_put_route, (route_id, None))


class SessionTables(Edit):
    """A session's own tables."""

    tables: Tables


@router.get("/tables")
@Policy("referee", long_job=True)
async def get_tables(request: RequestContext) -> SessionTables:
    """Read the session's own tables."""
    tables = await read(request, lambda it: it.session.world.land.referees_tables)
    return SessionTables(tables=tables)


@dataclass(slots=True)
class TablesInUse(Output):
    """When each of a session's tables is rolled."""

    usage: list[TableUsage]
    """When each table is rolled, in the order of the tables."""
    unused: list[UnusedTable]
    """The tables that play on this map will never draw."""


@router.get("/tables/usage")
@Policy("referee", long_job=True)
async def get_table_usage(request: RequestContext) -> TablesInUse:
    """Read when each of the session's own tables applies."""

    def in_use(land: Land) -> TablesInUse:
        return TablesInUse(usage_of(land.referees_tables, land.rules), unused_in(land))

    return await read(request, lambda it: in_use(it.session.world.land))


class TablesEdit(SessionTables):
    """A session's own tables, or some to add to them."""

    merge: Flag = False
    """Keep the other tables. Each of these takes the place of any that has its name."""


@router.put("/tables", response_model=Report)
@replace(COMMAND, body_limit=limits.FILE_BYTES)
async def put_tables(request: RequestContext, order: TablesEdit) -> Response:
    """Replace the session's own tables, or with `merge` add to them."""

    def as_read(turn: Turn) -> dict[str, Any]:
        return SessionTables(tables=turn.world.land.referees_tables).model_dump(mode="json")

    handler = handle_merge_tables if order.merge else handle_put_tables
    return await play(request, unless_changed(handler, order.was, as_read), order.tables)


class ChangeRules(Edit):
    """The rules to play by from now on."""

    ruleset: RulesetChoice


@router.get("/ruleset")
@REFEREE
async def get_session_ruleset(request: RequestContext) -> Ruleset:
    """Read the rules that the session plays by."""
    return await read(request, lambda it: it.session.world.rules)


@router.put("/ruleset", response_model=Report)
@COMMAND
async def put_ruleset(request: RequestContext, order: ChangeRules) -> Response:
    """Change the session's rules. Nothing else does, not even a new version of the server."""
    # A 401 or 403 takes precedence over a fault in the rules.
    await require_access(request)
    rules = await compute(request, request.rules, order.ruleset)
    handler = unless_changed(
        handle_put_ruleset, order.was, lambda turn: turn.rules.model_dump(mode="json")
    )
    return await play(request, handler, rules)
