"""Making, finding, moving and deleting campaigns."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Query, Response

from hexmarch import budget
from hexmarch.api.http.bodies import RawBody
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import compute
from hexmarch.api.http.policy import PLAYER, REFEREE, Policy
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import CAMPAIGN, Opened, read
from hexmarch.api.routes.registry import (
    CREATION,
    IMPORT,
    ExportQuery,
    ListQuery,
    created_at,
    listed,
    register,
    remove,
    retry_of,
    spooled,
)
from hexmarch.expedition.model.state import Secrecy
from hexmarch.expedition.model.views import CommonChart, RefereeView, common_chart
from hexmarch.expedition.referee.edit import unused_in
from hexmarch.expedition.setup import LandSetup, make_land
from hexmarch.fields import Name, Output, dump
from hexmarch.questions.base import new_seed
from hexmarch.store.archive.export import CampaignArchive, write_campaign_archive
from hexmarch.store.archive.importing import rows_of_campaign_archive
from hexmarch.store.sessions import registry, removal
from hexmarch.store.sessions.access import digest
from hexmarch.store.sessions.creation import CreatedCampaign, Retry
from hexmarch.store.sessions.logs import last_campaign_number
from hexmarch.store.sessions.new_rows import NewRows
from hexmarch.store.sessions.registry import ListedCampaign

router = service_router("Campaigns")


class NewCampaign(LandSetup):
    """A world for any number of parties. Everything may be left out."""

    name: Name = "The campaign"
    secrecy: Secrecy = "secret"
    """The secrecy of each party that sets out with none of its own."""
    seed: Name | None = None
    external_ref: Name | None = None
    """Your own name for the campaign, such as a chat server's id. Unique to its owner."""


@dataclass(slots=True)
class Campaigns(Output):
    """A service key's campaigns, in order of id. Each session that it has made is in one."""

    campaigns: list[ListedCampaign]


@dataclass(slots=True)
class CampaignView(Output):
    """A campaign as its referees see it."""

    id: str
    name: str
    external_ref: str | None
    ruleset: str
    sight: int
    """The sight of a party that sets out with none of its own."""
    last_event: int
    """The number of the newest event in the log of the whole campaign."""
    sessions: list[RefereeView]
    """The parties, in the order that they set out."""
    ended: list[str]
    """The ids of the parties that have merged into another."""


@router.post("/campaigns", status_code=201, response_model=CreatedCampaign)
@replace(CREATION, gives=("Location",))
async def create_campaign(request: RequestContext, new: RawBody[NewCampaign]) -> Response:
    """Start a campaign, with no party yet.

    Who may do so, and what a retry gets, are as for a session.
    """
    return await _register(request, *await compute(request, _prepare_new, request, new))


@router.post("/campaigns/import", status_code=201, response_model=CreatedCampaign)
@replace(IMPORT, gives=("Location",))
async def import_campaign(request: RequestContext, export: RawBody[CampaignArchive]) -> Response:
    """Make a new campaign from an export.

    It and its sessions have new ids and new tokens, and roll the same dice.
    """
    return await _register(request, *await compute(request, _prepare_import, request, export))


def _prepare_new(
    request: RequestContext, body: RawBody[NewCampaign]
) -> tuple[NewRows, Retry | None]:
    new = body.parse()
    land = make_land(request.app_state.rulebook, new)
    rows = NewRows(new.name, new.seed or new_seed(), new.secrecy, new.external_ref, request.folder)
    rows.warnings = unused_in(land)
    rows.add_land(land)
    return rows, retry_of(request)


def _prepare_import(
    request: RequestContext, body: RawBody[CampaignArchive]
) -> tuple[NewRows, Retry | None]:
    content = body.json()
    return rows_of_campaign_archive(content, request.folder), retry_of(request, digest(content))


async def _register(request: RequestContext, rows: NewRows, retry: Retry | None) -> Response:
    created = await register(request, rows, retry)
    return created_at(request, f"/campaigns/{created.id}", dump(created))


@router.get("/campaigns")
@Policy("key", refuses=(503,))
async def list_campaigns(
    request: RequestContext, query: Annotated[ListQuery, Query()]
) -> Campaigns:
    """Find the campaigns that a service key has made."""
    return Campaigns(await listed(request, query, registry.list_campaigns))


@router.get(CAMPAIGN)
@REFEREE
async def get_campaign(request: RequestContext) -> CampaignView:
    """Read every party of a campaign, as its referee."""
    return await read(request, _view)


def _view(it: Opened) -> CampaignView:
    transaction, campaign, views = it.transaction, it.campaign, []
    for session in transaction.sessions_of(campaign):
        budget.spend(1 + len(session.snapshot) // 1000)
        views.append(session.referee_view())
    brief = registry.campaign_in_brief(transaction, campaign.id)
    return CampaignView(
        campaign.id,
        brief.name,
        brief.external_ref,
        campaign.land.rules.id,
        campaign.land.sight,
        last_campaign_number(transaction, campaign),
        [view for view in views if not view.ended],
        [view.id for view in views if view.ended],
    )


@router.delete(CAMPAIGN, status_code=204, response_description="It is done.")
@REFEREE
async def delete_campaign(request: RequestContext) -> Response:
    """Delete a campaign, with all of its sessions."""
    return await remove(request, lambda it: removal.hide_campaign(it.transaction, it.campaign))


@router.get(f"{CAMPAIGN}/export", response_model=CampaignArchive)
@Policy("referee", long_job=True)
async def export_campaign(
    request: RequestContext, query: Annotated[ExportQuery, Query()]
) -> Response:
    """Export a whole campaign.

    It holds every secret and the seed, but no token.
    """

    def export(it: Opened) -> Response:
        return spooled(request, write_campaign_archive(it.transaction, it.campaign, query.undo))

    return await read(request, export)


@router.get(f"{CAMPAIGN}/player/map")
@PLAYER
async def get_common_map(request: RequestContext) -> CommonChart:
    """Read the common map: what parties have brought home. Any token of the campaign may."""
    return await read(request, lambda it: common_chart(it.campaign.land))
