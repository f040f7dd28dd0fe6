"""An endpoint that is written in the obvious way is closed, or fails loudly."""

from dataclasses import dataclass

import pytest
from fastapi import APIRouter

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import ANYONE, PLAYER, REFEREE, Policy
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, read
from tests.support.clients import in_process
from tests.support.parties import Expedition


@dataclass
class Out:
    day: int


@dataclass
class OutWithSecret(Out):
    secret: str = "an ambush"


def endpoint():
    def get_day() -> Out:
        return Out(1)

    return get_day


def serving(tmp_path, router):
    return in_process(tmp_path, extend=lambda app: app.include_router(router))


@pytest.mark.parametrize(
    ("write", "complaint"),
    [
        (lambda route: route(endpoint()), "needs a Policy"),
        (lambda route: Policy("key")(route(endpoint())), "needs a Policy"),
        (lambda route: Policy("key")(route(ANYONE(endpoint()))), "has a Policy already"),
        (lambda route: route(Policy(long_job=True)(endpoint())), "access"),
        (lambda route: route(REFEREE(endpoint())), "its path must say for what"),
        (lambda route: route(ANYONE(lambda: Out(1))), "must declare the class of its reply"),
    ],
    ids=["no policy", "above", "two", "no access", "no session", "no reply type"],
)
def test_an_endpoint_that_could_be_open_by_mistake_fails_at_import(write, complaint):
    with pytest.raises(TypeError, match=complaint):
        write(service_router("New").get("/day"))


def test_an_endpoint_that_never_reads_its_session_still_needs_the_token(tmp_path):
    router = service_router("New", SESSION)
    router.get("/day")(REFEREE(endpoint()))
    with serving(tmp_path, router) as api:
        party = Expedition(api)
        callers = {}, party.player, party.referee
        statuses = [api.get(f"{party.url}/day", headers=it).status_code for it in callers]
    assert statuses == [401, 403, 200]


@pytest.mark.parametrize(("policy", "status"), [(REFEREE, 403), (PLAYER, 200), (ANYONE, 403)])
def test_a_session_is_opened_to_players_only_if_the_policy_says_so(tmp_path, policy, status):
    router = service_router("New", SESSION)

    @router.get("/day")
    @policy
    async def get_day(request: RequestContext) -> Out:
        return await read(request, lambda it: Out(it.session.state.known.day))

    with serving(tmp_path, router) as api:
        party = Expedition(api)
        assert api.get(f"{party.url}/day", headers=party.player).status_code == status


@pytest.mark.parametrize("reply", [OutWithSecret(1), {"day": 1, "secret": "an ambush"}])
@pytest.mark.parametrize("options", [{}, {"response_model": Out}])
def test_a_reply_of_another_type_than_the_declared_one_is_never_sent(tmp_path, reply, options):
    router = service_router("New")

    @router.get("/day", **options)
    @ANYONE
    def get_day() -> type(reply) if options else Out:
        return reply

    with serving(tmp_path, router) as api:
        refused = api.get("/day")
    assert (refused.status_code, "ambush" in refused.text) == (500, False)


def test_a_hosts_own_router_needs_no_policy(tmp_path):
    (router := APIRouter()).get("/day")(endpoint())
    with serving(tmp_path, router) as api:
        assert api.get("/day").json() == {"day": 1}


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE"])
def test_an_endpoint_that_changes_something_never_runs_for_a_stranger(tmp_path, method):
    router, runs = service_router("New", SESSION), []

    @router.api_route("/day", methods=[method])
    @REFEREE
    async def change_day() -> Out:
        runs.append(method)
        return Out(1)

    with serving(tmp_path, router) as api:
        party = Expedition(api)
        callers = {}, party.player, party.referee
        replies = [api.request(method, f"{party.url}/day", headers=it) for it in callers]
    assert ([it.status_code for it in replies], runs) == ([401, 403, 200], [method])
