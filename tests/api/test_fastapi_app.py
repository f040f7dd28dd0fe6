"""It is a FastAPI application, and the usual ways of extending one work on it."""

from dataclasses import dataclass
from typing import Annotated

import pytest
from fastapi import Depends, FastAPI, Header, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from hexmarch.api.app import create_app
from hexmarch.api.http.fast_path import FastPath
from hexmarch.api.http.policy import ANYONE
from hexmarch.api.http.route import service_router
from hexmarch.api.routes import commands, planning, stateless
from hexmarch.questions.points import HexCostQuestion
from hexmarch.settings import Settings
from tests.support.clients import in_process
from tests.support.parties import Expedition, walkers
from tests.support.routes import ROUTES, method_of, path_of

JSON = {"Content-Type": "application/json"}
PASS = {"X-Pass": "friend"}
JOURNEY = {"party": walkers(), "map": {"default_terrain": "bog"}, "goal": "5048"}


class Spilt(Exception):
    pass


def guard(response: Response, x_pass: Annotated[str, Header()] = ""):
    if x_pass != "friend":
        raise HTTPException(403, "None shall pass.", {"X-Guard": "awake"})
    response.headers["X-Guard"] = "asleep"


@dataclass
class Echo:
    paths: list[str]


@ANYONE
def brew(ask: HexCostQuestion) -> Response:
    raise HTTPException(418, f"No tea in {ask.terrain}.")


def extend(app):
    assert type(app) is FastAPI

    @app.middleware("http")
    async def name_the_route(request, call_next):
        response = await call_next(request)
        response.headers["X-Route"] = getattr(request.scope.get("route"), "name", "none")
        return response

    app.add_exception_handler(Spilt, lambda *_: JSONResponse("mopped", 400))
    app.get("/plain", dependencies=[Depends(guard)])(lambda: "in")
    for module in stateless, commands, planning:
        app.include_router(module.router, prefix="/guarded", dependencies=[Depends(guard)])

    ours = service_router("Extra")
    ours.post("/brew")(brew)

    @ours.get("/echo", dependencies=[Depends(guard)])
    @ANYONE
    async def echo(request: Request, times: int = 1) -> Echo:
        return Echo([request.url.path] * times)

    @ours.get("/spill")
    @ANYONE
    async def spill() -> Response:
        raise Spilt

    app.include_router(ours)


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("extended"), extend=extend) as client:
        yield client


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_added_middleware_sees_every_call(api, route):
    path = path_of(route)
    assert api.request(method_of(route), path).headers["x-route"] == route.name


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "/plain", None),
        ("GET", "/echo", None),
        ("POST", "/guarded/travel-points", {"speed": 30}),
        ("POST", "/guarded/route", JOURNEY),
        ("POST", "/guarded/sessions/{id}/end-day", {}),
    ],
)
def test_a_dependency_guards_any_route(api, method, path, body):
    party = Expedition(api)
    path = path.format(id=party.id)
    refused = api.request(method, path, json=body, headers=party.referee)
    assert (refused.status_code, refused.headers["x-guard"]) == (403, "awake")
    assert (refused.json()["code"], refused.json()["detail"]) == ("forbidden", "None shall pass.")
    assert party.view["revision"] == 1
    allowed = api.request(method, path, json=body, headers=party.referee | PASS)
    assert (allowed.status_code, allowed.headers["x-guard"]) == (200, "asleep")


def test_a_route_may_take_the_request_and_plain_query_parameters(api):
    assert api.get("/echo?times=2", headers=PASS).json() == {"paths": ["/echo", "/echo"]}
    assert api.get("/echo?times=x", headers=PASS).json()["errors"][0]["pointer"] == "/times"


def test_an_endpoint_may_raise_an_http_exception_or_one_that_has_its_own_handler(api):
    refused = api.post("/brew", json={"terrain": "bog"})
    assert (refused.status_code, refused.json()["detail"]) == (418, "No tea in bog.")
    assert api.get("/spill").json() == "mopped"


@pytest.mark.parametrize(
    "body",
    ['{"terrain": "bog", "seed": "1"}', '{"terrain": "bgo"}', '{"terrain": 1, "x": 2}', "{", ""],
)
@pytest.mark.parametrize("query", ["", "?markup=discord", "?markup=latin"])
def test_the_fast_path_answers_as_fastapi_does(api, body, query):
    fast, slow = (
        api.post(f"{prefix}/lost-check{query}", content=body, headers=JSON | PASS)
        for prefix in ("", "/guarded")
    )
    slow.headers.pop("x-guard", None)
    assert (fast.status_code, fast.headers, fast.text) == (
        slow.status_code,
        slow.headers,
        slow.text,
    )


def test_the_fast_path_takes_the_commonest_calls_and_none_that_has_more_to_solve(tmp_path):
    app = create_app(Settings(database_url=f"sqlite:///{tmp_path}/h.db"))
    extend(app)
    takes = FastPath(app, app)._find
    assert takes("POST", "/lost-check") and takes("POST", "/sessions/1/move")
    for path in "/plain", "/echo", "/lost-check", "/sessions/1/events", "/sessions/1/hexes/0101":
        assert takes("GET", path) is None
    assert takes("POST", "/guarded/lost-check") is None
