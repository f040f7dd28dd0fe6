"""An ordinary httpx client that calls the application in this process."""

from contextlib import contextmanager

import httpx
from anyio.from_thread import start_blocking_portal

from hexmarch.api.app import create_app
from hexmarch.settings import Settings
from tests.support.databases import new_database


class _InProcess(httpx.BaseTransport):
    def __init__(self, portal, app, address):
        self._portal = portal
        self._asgi = httpx.ASGITransport(app, client=(address, 50000))

    def handle_request(self, request):
        return self._portal.call(self._send, request)

    async def _send(self, request):
        reply = await self._asgi.handle_async_request(request)
        return httpx.Response(reply.status_code, headers=reply.headers, content=await reply.aread())


@contextmanager
def in_process(folder, address="127.0.0.1", extend=None, **settings):
    """`address` is where the application is told that the caller is. No socket is opened.

    `extend` is given the application before it starts.
    """
    if "database_url" not in settings:
        settings["database_url"] = new_database(folder)
    app = create_app(Settings(**{"api_keys": "", "rulesets_dir": None} | settings))
    if extend:
        extend(app)
    with start_blocking_portal() as portal:
        transport = _InProcess(portal, app, address)
        try:
            with httpx.Client(transport=transport, base_url="http://localhost") as client:
                yield client
        finally:
            portal.call(app.state.hexmarch.close)


def post(api, path, dice=None, **body):
    """The answer to a question over HTTP."""
    reply = api.post(path, json=body if dice is None else body | {"entered_rolls": dice})
    assert reply.status_code == 200, reply.text
    return reply.json()


def post_fault(api, path, **body):
    """The first fault in a request that is refused as bad input."""
    reply = api.post(path, json=body)
    assert reply.status_code == 422, reply.text
    return reply.json()["errors"][0]
