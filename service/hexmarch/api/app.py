"""The FastAPI application: every route, the docs and the referee's page."""

import asyncio
import gc
import mimetypes
import signal
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from types import FrameType

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.types import Scope

from hexmarch import __version__
from hexmarch.api.http.fast_path import FastPath
from hexmarch.api.http.middleware import CorsAndMetrics
from hexmarch.api.http.problems import handle_refusal
from hexmarch.api.http.state import AppState
from hexmarch.api.routes import (
    batch,
    campaigns,
    commands,
    foundry,
    imports,
    parties,
    pictures,
    planning,
    player_orders,
    players,
    refereeing,
    rulesets,
    server,
    sessions,
    stateless,
    streams,
    tokens,
)
from hexmarch.errors import Refusal
from hexmarch.settings import Settings
from hexmarch.store.db.migrations import migrate

_PLAY = sessions, commands, refereeing, players, player_orders, campaigns, parties, tokens
_REST = streams, pictures, planning, imports, server, foundry
ROUTERS = [it.router for it in (stateless, batch, rulesets, *_PLAY, *_REST)]
"""The routers, in the order in which the docs list them."""
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(settings: Settings | None = None) -> FastAPI:
    """Migrate the database and build the application, by default from the environment."""
    settings = settings or Settings()
    migrate(settings.database_url)
    refusals = Refusal, HTTPException, RequestValidationError
    app = FastAPIOffline(
        title="Hexmarch",
        version=__version__,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_lifespan,
        # Left on with no SDK, FastAPI seeks a provider on every call: a tenth of a small call.
        telemetry=dict.fromkeys(
            ("tracing", "metrics", "logs"), bool(find_spec("opentelemetry.sdk"))
        ),
        exception_handlers=dict.fromkeys(refusals, handle_refusal),
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
    )
    app.state.hexmarch = AppState(settings)
    app.router.routes[:] = [it for it in app.routes if getattr(it, "path", "") != app.openapi_url]
    for router in ROUTERS:
        app.include_router(router)
    # Python takes these from the Windows registry, where a script may be text/plain.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/page", _PageFiles(directory=server.PAGE))
    app.openapi = lambda: from_json(server.openapi_document())  # type: ignore[method-assign]
    # Each middleware wraps the one added before it, so `FastPath` is the innermost.
    app.add_middleware(FastPath, fastapi=app)
    app.add_middleware(CorsAndMetrics)
    return app


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Without this, a browser could mix old modules with new after an upgrade.
        response.headers["cache-control"] = "no-cache"
        return response


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    state: AppState = app.state.hexmarch
    _end_streams_on_shutdown(state)
    # The database thread waits for the GIL after every statement, so switch threads sooner.
    sys.setswitchinterval(0.001)
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    state.workers.may_start_early = True
    sweeping = asyncio.create_task(state.store.sweep_forever())
    yield
    sweeping.cancel()
    await state.close()


def _end_streams_on_shutdown(state: AppState) -> None:
    """Uvicorn waits for open connections before it tells the application to stop."""
    if threading.current_thread() is not threading.main_thread():
        return
    earlier = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stop(number: int, frame: FrameType | None) -> None:
        state.store.feeds.closing = True
        if callable(handler := earlier[signal.Signals(number)]):
            handler(number, frame)

    for number, handler in earlier.items():
        if callable(handler):
            signal.signal(number, stop)
