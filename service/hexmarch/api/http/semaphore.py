"""A semaphore that is fair to callers, not to requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from hexmarch.store.fairness import Lane, in_fair_order


@dataclass(eq=False, slots=True)
class _Ticket:
    lane: Lane
    granted: "asyncio.Future[None]"


class FairSemaphore:
    """The last free place goes only to a caller who holds none.

    The last but one goes only to an operation that its caller is not running already.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._inside: list[_Ticket] = []
        self._waiting: list[_Ticket] = []

    @property
    def has_waiters(self) -> bool:
        return bool(self._waiting)

    @asynccontextmanager
    async def enter(self, lane: Lane) -> AsyncIterator[None]:
        ticket = _Ticket(lane, asyncio.get_running_loop().create_future())
        self._waiting.append(ticket)
        try:
            self._let_in()
            await ticket.granted
            yield
        finally:
            # Sort before this ticket is removed, so that its caller goes to the back.
            self._sort()
            (self._inside if ticket in self._inside else self._waiting).remove(ticket)
            self._let_in()

    def _sort(self) -> None:
        ordered = in_fair_order(self._inside + self._waiting)
        self._waiting = [ticket for ticket in ordered if ticket not in self._inside]

    def _let_in(self) -> None:
        for ticket in list(self._waiting):
            if len(self._inside) == self._places:
                return
            if self._has_place_for(ticket.lane) and not ticket.granted.done():
                self._waiting.remove(ticket)
                self._inside.append(ticket)
                ticket.granted.set_result(None)

    def _has_place_for(self, lane: Lane) -> bool:
        free = self._places - len(self._inside)
        callers_own = [it.lane for it in self._inside if it.lane.caller == lane.caller]
        if free == 1:
            return not callers_own
        if free == 2:
            return all(it.operation != lane.operation for it in callers_own)
        return free > 2
