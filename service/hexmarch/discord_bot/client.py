"""The bot's HTTP client for the Hexmarch server."""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

import aiohttp
from discord.app_commands import AppCommandError

from hexmarch import limits
from hexmarch.discord_bot.settings import BotSettings

Json = dict[str, Any]
Query = Mapping[str, str | int | Sequence[str]]
MOVED_ON = "The party has moved on since you last saw it, so nothing more was done."
_PROBLEM = "application/problem+json"
_PAUSES = 0, 0.5, 2
# Longer than the server gives its longest job.
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=5, sock_read=130)
# The server writes to a quiet stream every 15 seconds.
_STREAM_TIMEOUT = aiohttp.ClientTimeout(sock_connect=5, sock_read=45)
_log = logging.getLogger(__name__)


class Problem(AppCommandError):
    """Why something was not done. `detail` is for anyone, and `referee_detail` for referees."""

    def __init__(self, detail: str, code: str = "refused", referee_detail: str = "") -> None:
        super().__init__(detail)
        self.detail, self.code, self.referee_detail = detail, code, referee_detail


def given(**fields: Any) -> Json:
    """The fields that are not None, so that the server's defaults apply to the rest."""
    return {name: value for name, value in fields.items() if value is not None}


class Hexmarch:
    """Calls the server with the bot's key. Each method raises `Problem` if the call fails."""

    def __init__(self, settings: BotSettings) -> None:
        self._url = str(settings.url).rstrip("/")
        self._key = settings.key.get_secret_value()
        self._http = aiohttp.ClientSession(
            headers={"Authorization": f"Bearer {self._key}"},
            timeout=_TIMEOUT,
            # Each party's stream holds a connection.
            connector=aiohttp.TCPConnector(limit=0),
        )

    async def close(self) -> None:
        await self._http.close()

    async def get(self, path: str, **query: Any) -> Json:
        return _parsed(await self._request("GET", path, {}, given(**query)))

    async def offers(self, session_path: str) -> Json:
        """What that session's rules have and lack. It is no secret from the players."""
        offers: Json = (await self.get(f"{session_path}/options"))["offers"]
        return offers

    async def picture(self, path: str, radius: int | None = None) -> bytes:
        return await self._request("GET", f"{path}/map.png", {}, given(radius=radius))

    async def upload(self, path: str, file: bytes, **query: Any) -> Json:
        return _parsed(await self._request("POST", path, {}, given(**query), file))

    async def send(
        self, method: str, path: str, body: Json, user: str, if_match: int | None = None
    ) -> Json:
        """Make a change in the name of `user`. However often it is tried, it acts once."""
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": secrets.token_urlsafe(),
            "Hexmarch-User": quote(user),
        }
        if if_match is not None:
            headers["If-Match"] = f'"{if_match}"'
        return _parsed(await self._request(method, path, headers, {}, json.dumps(body).encode()))

    async def set_ref(self, path: str, ref: str | None, token: str | None = None) -> None:
        """Set a session's `external_ref`. A referee's `token` makes its campaign the key's."""
        headers, body = {"Content-Type": "application/json"}, {"external_ref": ref}
        if token:
            headers["Authorization"], body["service_key"] = f"Bearer {token}", self._key
        await self._request("PUT", f"{path}/external-ref", headers, {}, json.dumps(body).encode())

    async def delete(self, path: str, **query: Any) -> None:
        await self._request("DELETE", path, {}, query)

    async def find(self, kind: str, external_ref: str) -> Json | None:
        """The one of the key's `sessions` or `campaigns` that has this ref, if any has."""
        return next(iter((await self.get(f"/{kind}", external_ref=external_ref))[kind]), None)

    async def sessions(self) -> list[Json]:
        """All that the key owns."""
        found: list[Json] = []
        while True:
            after = found[-1]["id"] if found else None
            page = await self.get("/sessions", after=after, limit=limits.EVENTS_PAGE)
            found += page["sessions"]
            if len(page["sessions"]) < limits.EVENTS_PAGE:
                return found

    async def watch(self, stream: str, after: int) -> AsyncIterator[None]:
        """Yield whenever the server writes to a stream, until it ends or breaks."""
        try:
            async with self._http.get(
                self._url + stream, params={"after": after}, timeout=_STREAM_TIMEOUT
            ) as reply:
                if not reply.ok:
                    raise _refusal(reply, await reply.read())
                async for _ in reply.content.iter_any():
                    yield
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Problem(f"The stream broke: {error}", "unanswered") from None

    async def _request(
        self, method: str, path: str, headers: Json, query: Query, body: bytes | None = None
    ) -> bytes:
        failures = []
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            try:
                async with self._http.request(
                    method, self._url + path, params=query, headers=headers, data=body
                ) as reply:
                    content = await reply.read()
            except (aiohttp.ClientError, TimeoutError) as error:
                _log.warning("%s %s failed: %s: %s", method, path, type(error).__name__, error)
                continue
            if reply.ok:
                return content
            if reply.status < 500:
                raise _refusal(reply, content)
            _log.warning("%s %s was answered with %d", method, path, reply.status)
            if reply.content_type == _PROBLEM:
                failures.append(_refusal(reply, content))
        # If any reply was lost, the change may have been made.
        if len(failures) == len(_PAUSES):
            raise failures[-1]
        raise Problem("The Hexmarch server is not answering.", "unanswered")


def _parsed(content: bytes) -> Json:
    try:
        parsed: Json = json.loads(content)
    except ValueError:
        raise Problem("What answers at HEXMARCH_URL is not Hexmarch.") from None
    return parsed


def _refusal(reply: aiohttp.ClientResponse, content: bytes) -> Problem:
    if reply.content_type != _PROBLEM:
        return Problem(f"Hexmarch's address answers {reply.status} {reply.reason}.")
    problem = _parsed(content)
    if problem["code"] == "unauthorized":
        detail = "Hexmarch does not know the bot's key. Whoever runs the bot must set HEXMARCH_KEY."
        return Problem(detail, "unauthorized")
    if problem["code"] == "stale_revision":
        return Problem(MOVED_ON, "stale_revision")
    return Problem(problem["detail"], problem["code"], problem.get("referee_detail", ""))
