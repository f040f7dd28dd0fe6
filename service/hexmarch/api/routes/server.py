"""The server itself: its health, its metrics and its page."""

from dataclasses import dataclass
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Literal

from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from hexmarch.api import metrics
from hexmarch.api.answer import Answer
from hexmarch.api.call import Call
from hexmarch.api.operation import operation
from hexmarch.fields import Output
from hexmarch.settings import shipped

TAG = "Server"
VERSION = version("hexmarch")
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


@operation("GET", "/health", TAG)
async def get_health(call: Call) -> Health:
    """Check that the server and its database are working."""
    await call.desk.store.check_health()
    return Health("ok", VERSION)


@operation(
    "GET", "/metrics", TAG, access="operator", response_model=None, response_class=PlainTextResponse
)
def get_metrics() -> Answer:
    """Read Prometheus metrics, from this machine or with a service key."""
    return Answer(metrics.exposition(), media_type=CONTENT_TYPE_LATEST.encode())


@operation("GET", "/", TAG, response_model=None, include_in_schema=False)
def get_page() -> Answer:
    """The referee's page."""
    page = (PAGE / "index.html").read_bytes()
    return Answer(page, 200, b"text/html; charset=utf-8", _PAGE_HEADERS)


@operation("GET", "/page/example-map.json", TAG, response_model=None, include_in_schema=False)
def get_example_map() -> Answer:
    """The map that the page offers to start on."""
    return Answer((shipped("examples") / "map.json").read_bytes())


@operation("GET", "/page/font.ttf", TAG, response_model=None, include_in_schema=False)
def get_font() -> Answer:
    """The face that the pictures' labels are measured for."""
    font = files("hexmarch.pictures") / "font" / "Vollkorn-Medium.ttf"
    return Answer(font.read_bytes(), 200, b"font/ttf", [(b"cache-control", b"max-age=86400")])
