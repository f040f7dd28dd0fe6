"""The server itself: its health, its metrics and its page."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from fastapi import Response
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic_core import from_json, to_json

from hexmarch import __version__
from hexmarch.api.http import metrics
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import ANYONE, Policy
from hexmarch.api.http.responses import RawResponse, not_json
from hexmarch.api.http.route import service_router
from hexmarch.fields import Output
from hexmarch.pictures.svg_elements import FONT_FILE
from hexmarch.settings import shipped

router = service_router("Server")
PAGE = Path(__file__).parent.parent / "page"
_PAGE_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'",
    ),
    (b"referrer-policy", b"no-referrer"),
]


@dataclass(slots=True)
class Health(Output):
    """The server can save commands."""

    status: Literal["ok"]
    version: str


@router.get("/health")
@Policy("anyone", refuses=(503,))
async def get_health(request: RequestContext) -> Health:
    """Check that the server and its database are working."""
    await request.app_state.store.check_health(request.lane)
    return Health("ok", __version__)


@router.get("/metrics", **not_json("text/plain", "Prometheus's text format."))
@Policy("operator")
def get_metrics() -> Response:
    """Read Prometheus metrics, from this machine or with a service key."""
    return RawResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST.encode())


@router.get("/openapi.json", include_in_schema=False)
@ANYONE
def get_openapi(request: RequestContext) -> Response:
    """The OpenAPI document, which FastAPI's own route would serialise again for every call."""
    prefix = request.scope.get("root_path", "").rstrip("/")
    return RawResponse(openapi_document(prefix))


@lru_cache(maxsize=4)
def openapi_document(prefix: str = "") -> bytes:
    """The shipped document, generated with examples from real calls. A test keeps it current."""
    document = from_json((shipped("openapi") / "openapi.json").read_bytes())
    servers = [{"url": prefix}, *document.get("servers", ())]
    return to_json(document | {"servers": servers} if prefix else document)


@router.get("/", include_in_schema=False)
@ANYONE
def get_page() -> Response:
    """The referee's page."""
    page = (PAGE / "index.html").read_bytes()
    return RawResponse(page, *_PAGE_HEADERS, content_type=b"text/html; charset=utf-8")


@router.get("/page/example-map.json", include_in_schema=False)
@ANYONE
def get_example_map() -> Response:
    """The map that the page offers to start on."""
    return RawResponse((shipped("examples") / "map.json").read_bytes())


@router.get("/page/font.ttf", include_in_schema=False)
@ANYONE
def get_font() -> Response:
    """The font that the pictures' labels are measured for."""
    return RawResponse(
        FONT_FILE.read_bytes(), (b"cache-control", b"max-age=86400"), content_type=b"font/ttf"
    )
