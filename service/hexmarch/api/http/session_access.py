"""How an endpoint reaches its session or campaign, if its caller may."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from hexmarch.api.http.context import RequestContext
from hexmarch.store.queue import Work
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

T = TypeVar("T")
SESSION = "/sessions/{session_id}"
CAMPAIGN = "/campaigns/{campaign_id}"


@dataclass(frozen=True, slots=True)
class Opened:
    """The session or campaign that a request's path names, once its caller has been admitted."""

    transaction: Transaction
    subject: Session | Campaign

    @property
    def session(self) -> Session:
        assert isinstance(self.subject, Session), "the path names a session"
        return self.subject

    @property
    def campaign(self) -> Campaign:
        return self.subject.campaign if isinstance(self.subject, Session) else self.subject


async def read(request: RequestContext, look: Callable[[Opened], T]) -> T:
    """Call `look` on the request's session or campaign. Refuses a caller whom its `Policy` bars.

    If `look` outruns its budget, the route runs the endpoint again in a worker.
    """
    return await run_on_reader(request, opened(request, look))


def opened(request: RequestContext, use: Callable[[Opened], T]) -> Work[T]:
    """Work for one of the store's queues: admit the caller, and then call `use`."""
    caller, role = request.caller, request.policy.role

    def work(transaction: Transaction) -> T:
        subject: Session | Campaign
        if request.campaign_id:
            subject = transaction.open_campaign(request.campaign_id, caller, role)
        else:
            subject = transaction.open(request.session_id, caller, role)
        request.is_admitted = True
        return use(Opened(transaction, subject))

    return work


async def run_on_reader(request: RequestContext, work: Work[T]) -> T:
    reader, lane = request.app_state.store.reader, request.lane
    if request.in_worker:
        return reader.now(lane.session_id, work)
    return await reader.submit(lane, work)


async def require_access(request: RequestContext) -> None:
    """Refuse a caller whom the `Policy` bars. The store checks a token again when it acts."""
    access = request.policy.access
    if access == "referee" or access == "player":
        await read(request, lambda _: None)
    elif access != "anyone":
        keyless = access == "creator" and not request.app_state.owners
        request.owner(or_local=keyless or access == "operator")
    request.is_admitted = True
