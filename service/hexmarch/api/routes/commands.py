"""The commands by which a party travels."""

from dataclasses import replace

from fastapi import Response

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.idempotency import sender_of
from hexmarch.api.http.policy import COMMAND
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION
from hexmarch.api.http.session_commands import play, run_command
from hexmarch.dice.rolls import Rolling
from hexmarch.expedition.commands.base import PacedCommand
from hexmarch.expedition.commands.change_party import ChangeParty, handle_change_party
from hexmarch.expedition.commands.forage import Forage, handle_forage
from hexmarch.expedition.commands.look import Look, handle_look
from hexmarch.expedition.commands.move import Move, handle_move
from hexmarch.expedition.commands.rest import EndDay, Rest, handle_end_day, handle_rest
from hexmarch.expedition.commands.search import handle_search
from hexmarch.expedition.commands.spend import Spend, handle_spend
from hexmarch.expedition.commands.start_day import StartDay, handle_forced_march, handle_start_day
from hexmarch.expedition.commands.travel import Travel, handle_travel
from hexmarch.expedition.report import Report
from hexmarch.store.sessions import commands

router = service_router("Commands", SESSION)
_SHORT_REST = 14


@router.post("/start-day", response_model=Report)
@COMMAND
async def start_day(request: RequestContext, order: StartDay) -> Response:
    """Start the day.

    Other commands start it with defaults, so this is for stating the weather, a forced march or a
    pace.
    """
    return await play(request, handle_start_day, order)


@router.post("/move", response_model=Report)
@replace(COMMAND, needs_body=True)
async def move(request: RequestContext, order: Move) -> Response:
    """Move by a direction, to a neighbour, or along a path.

    The lost and encounter checks are made as they fall due. A path stops at an encounter, or when
    the points run out; what is paid toward a hex carries over.
    """
    return await play(request, handle_move, order)


@router.post("/search", response_model=Report)
@COMMAND
async def search(request: RequestContext, order: PacedCommand) -> Response:
    """Search the party's hex for what is hidden."""
    return await play(request, handle_search, order)


@router.post("/look", response_model=Report)
@COMMAND
async def look(request: RequestContext, order: Look) -> Response:
    """Climb for a view, at the cost of a search.

    The party maps the country beyond its sight, and far landmarks. It has a vantage point for the
    next lost check that it makes from this hex.
    """
    return await play(request, handle_look, order)


@router.post("/spend", response_model=Report)
@COMMAND
async def spend(request: RequestContext, order: Spend) -> Response:
    """Spend travel points on something other than travel."""
    return await play(request, handle_spend, order)


@router.post("/forced-march", response_model=Report)
@COMMAND
async def forced_march(request: RequestContext, order: PacedCommand) -> Response:
    """Declare a forced march, however late in the day."""
    return await play(request, handle_forced_march, order)


@router.post("/forage", response_model=Report)
@COMMAND
async def forage(request: RequestContext, order: Forage) -> Response:
    """Forage, fish or hunt."""
    return await play(request, handle_forage, order)


@router.post("/end-day", response_model=Report)
@COMMAND
async def end_day(request: RequestContext, order: EndDay) -> Response:
    """Camp, eat, make the night's checks and count down timers.

    It pauses at each encounter; send it again, or any order for the next day, to go on. A day on
    which no points were spent is a rest day, unless it was a forced march.
    """
    return await play(request, handle_end_day, order)


@router.post("/rest", response_model=Report)
@COMMAND
async def rest(request: RequestContext, order: Rest) -> Response:
    """Rest for whole days.

    If the party has travelled today, it camps first and rests from tomorrow. It pauses at each
    encounter, and says how many days are left.
    """
    if order.days > _SHORT_REST:
        request.count_expensive()
    return await play(request, handle_rest, order)


@router.post("/travel", response_model=Report)
@COMMAND
async def travel(request: RequestContext, order: Travel) -> Response:
    """Travel to a goal over many days, in one command and one undo.

    A lost party stops where it believes the goal is. Sent there again, it waits until it has its
    bearings. With no `goal`, a paused journey goes on.
    """
    request.count_expensive()
    return await play(request, handle_travel, order)


@router.patch("/party", response_model=Report)
@COMMAND
async def change_party(request: RequestContext, order: ChangeParty) -> Response:
    """Change who is in the party, what carries it, or its rations and supplies.

    A party that becomes slower loses points today; one that becomes faster gains from tomorrow.
    """
    return await play(request, handle_change_party, order)


@router.post("/undo", response_model=Report)
@COMMAND
async def undo(request: RequestContext, order: Rolling) -> Response:
    """Take back the last command; again, the one before.

    The players' map goes back too. Its events stay in the logs, marked `undone`. The dice do not
    change, so the same order meets the same rolls. It is refused if another party has built on it.
    """
    return await run_command(request, sender_of(request), commands.undo)
