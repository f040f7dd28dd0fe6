"""A stand-in for Discord's REST API, gateway and CDN, on a loopback port."""

import asyncio
import json
import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from aiohttp import web
from discord import Intents

from tests.discord_bot.stand_in import limits
from tests.discord_bot.stand_in.limits import EPHEMERAL, Refused, require
from tests.discord_bot.stand_in.world import BOT, NOW, Message, attachment_json, new_id
from tests.support.faults import eventually
from tests.support.servers import free_port

TOKEN = "the-bot-token"


@dataclass
class Fault:
    """The next `times` requests that match get `status`, after taking effect if `late`.

    With no status, the connection is broken.
    """

    pattern: str
    status: int | None
    times: int = 1
    late: bool = False


def _json(body, status=200, **headers):
    # discord.py takes a reply for JSON only if its type names no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Discord:
    """`violations` has each request that broke one of Discord's rules."""

    def __init__(self):
        self.port = free_port()
        self.url, self.gateway = f"http://127.0.0.1:{self.port}", f"ws://127.0.0.1:{self.port}/ws"
        self.guilds, self.channels, self.people, self.interactions = {}, {}, {}, {}
        self.commands, self.violations, self.faults = [], [], []
        self.invited_with = 0
        self.acknowledge_seconds, self._for_next_login = limits.ACKNOWLEDGE_SECONDS, []
        self._uploads, self._nonces, self._socket, self._sequence = {}, {}, None, 0
        self._holds_guilds, self._in_flight = False, None
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=25 * 2**20)
        api, hook = "/api/v10", "/api/v10/webhooks/{application}/{token}"
        app.router.add_get("/ws", self._connect)
        app.router.add_get("/attachments/{id}", self._download)
        app.router.add_get(f"{api}/users/@me", self._me)
        app.router.add_get(f"{api}/oauth2/applications/@me", self._application)
        app.router.add_put(f"{api}/applications/{{id}}/commands", self._register)
        app.router.add_post(f"{api}/users/@me/channels", self._open_direct)
        app.router.add_get(f"{api}/guilds/{{guild}}", self._guild)
        app.router.add_get(f"{api}/guilds/{{guild}}/members/{{user}}", self._member)
        app.router.add_get(f"{api}/channels/{{channel}}", self._get_channel)
        app.router.add_get(f"{api}/channels/{{channel}}/messages", self._history)
        app.router.add_post(f"{api}/channels/{{channel}}/messages", self._post)
        app.router.add_patch(f"{api}/channels/{{channel}}/messages/{{id}}", self._edit)
        app.router.add_get(
            f"{api}/channels/{{channel}}/thread-members/{{user}}", self._thread_member
        )
        app.router.add_post(f"{api}/interactions/{{id}}/{{token}}/callback", self._respond)
        app.router.add_post(hook, self._follow_up)
        app.router.add_patch(f"{hook}/messages/@original", self._edit_original)
        app.router.add_delete(f"{hook}/messages/@original", self._delete_original)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", self.port).start())
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def is_connected(self):
        return self._socket is not None and not self._socket.closed

    def dispatch(self, event, data):
        """While the bot is away, the event is kept until it has logged in but has no guilds."""
        if self._in_flight is not None:
            self._in_flight.append((event, data))
        elif self.is_connected:
            self._run(self._dispatch(event, data))
        else:
            self._for_next_login.append((event, data))

    @contextmanager
    def fresh_login(self):
        """End the bot's session. It logs in again, and is sent its guilds only after the block."""
        old, self._holds_guilds = self._socket, True
        self._run(old.send_json({"op": 9, "d": False}))
        eventually(lambda: self._socket is not old and self._sequence)
        try:
            yield
        finally:
            self._holds_guilds = False
            self._run(self._send_guilds())

    @contextmanager
    def together(self):
        """What people send in the block reaches the bot only after it."""
        self._in_flight = events = []
        yield
        self._in_flight = None
        for event in events:
            self.dispatch(*event)

    def let_minutes_pass(self):
        """Discord remembers a message's nonce for only a few minutes."""
        self._nonces.clear()

    def upload(self, name, content):
        self._uploads[id := new_id()] = content
        return attachment_json(id, name, content, f"{self.url}/attachments/{id}")

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    @web.middleware
    async def _guard(self, request, handler):
        line = f"{request.method} {request.path}"
        try:
            if re.match(r"/api/v10/(?!webhooks|interactions)", request.path):
                is_bot = request.headers.get("Authorization") == f"Bot {TOKEN}"
                require(is_bot, "401: Unauthorized", 401, 0)
            fault = next((it for it in self.faults if re.search(it.pattern, line)), None)
            if not fault:
                return await handler(request)
            fault.times -= 1
            self.faults = [it for it in self.faults if it.times]
            if fault.late:
                await handler(request)
            if not fault.status:
                await request.read()
                request.transport.close()
                return web.Response()
            body = {"message": "A fault", "code": 0, "retry_after": 0.1, "global": False}
            return _json(body, fault.status, Via="1.1 google")
        except Refused as refusal:
            # A bot must expect closed doors, and channels and members that have gone.
            if refusal.status not in (401, 403) and refusal.code not in (10003, 10004, 10007):
                self.violations.append(f"{line}: {refusal}")
            return _json({"message": str(refusal), "code": refusal.code}, refusal.status)
        except Exception as error:
            self.violations.append(f"{line}: {error!r}")
            raise

    async def _dispatch(self, event, data):
        self._sequence += 1
        if event == "INTERACTION_CREATE":
            self.interactions[data["token"]].made = time.monotonic()
        await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            require(len(frame.data) <= 4096, "a gateway payload exceeds 4096 bytes")
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2:
                await self._identify(socket, data)
            else:
                self.violations.append(f"the stand-in takes no gateway opcode {op}")
        return socket

    async def _identify(self, socket, data):
        intents = Intents._from_value(data["intents"])
        if data["token"] != TOKEN:
            await socket.close(code=4004)
        elif intents.presences or intents.message_content or intents.members:
            # A new application has none of the privileged intents.
            await socket.close(code=4014)
        else:
            self._sequence, self._socket = 0, socket
            guilds = [{"id": str(id), "unavailable": True} for id in self.guilds]
            ready = {"user": BOT, "guilds": guilds, "session_id": "session"}
            await self._dispatch("READY", ready | {"resume_gateway_url": self.gateway})
            while self._for_next_login:
                await self._dispatch(*self._for_next_login.pop(0))
                await asyncio.sleep(0.2)
            if not self._holds_guilds:
                await self._send_guilds()

    async def _send_guilds(self):
        for guild in list(self.guilds.values()):
            await self._dispatch("GUILD_CREATE", guild.gateway_json() | {"unavailable": False})

    async def _download(self, request):
        return web.Response(body=self._uploads[int(request.match_info["id"])])

    async def _me(self, _):
        return _json(BOT)

    async def _application(self, _):
        words = {"name": "Hexmarch", "description": "", "icon": None, "verify_key": ""}
        switches = {"bot_public": False, "bot_require_code_grant": False}
        return _json({"id": BOT["id"], "owner": BOT} | words | switches)

    async def _register(self, request):
        limits.check_commands(commands := await request.json())
        self.commands = [it | {"id": str(new_id()), "application_id": BOT["id"]} for it in commands]
        return _json(self.commands)

    async def _open_direct(self, request):
        return _json(self.people[int((await request.json())["recipient_id"])].direct.json())

    def _guild_of(self, request):
        guild = self.guilds.get(int(request.match_info["guild"]))
        require(guild, "Unknown Guild", 404, 10004)
        return guild

    async def _guild(self, request):
        return _json(self._guild_of(request).json())

    async def _member(self, request):
        member = self._guild_of(request).members().get(int(request.match_info["user"]))
        require(member, "Unknown Member", 404, 10007)
        return _json(member)

    def _channel(self, request):
        channel = self.channels.get(int(request.match_info["channel"]))
        require(channel, "Unknown Channel", 404, 10003)
        require(channel.admits_bot, "Missing Access", 403, 50001)
        return channel

    async def _get_channel(self, request):
        return _json(self._channel(request).json())

    async def _thread_member(self, request):
        """Unlike the list of a thread's members, this needs no privileged intent."""
        thread, user = self._channel(request), request.match_info["user"]
        require(int(user) in thread.members, "Unknown Member", 404, 10007)
        return _json({"id": str(thread.id), "user_id": user, "join_timestamp": NOW, "flags": 0})

    async def _history(self, request):
        channel, limit = self._channel(request), int(request.query["limit"])
        require(1 <= limit <= 100, "limit: must be 100 or fewer")
        before = int(request.query.get("before", 2**63))
        history = channel.history if channel.permissions.read_message_history else []
        return _json([it.json() for it in reversed(history) if it.id < before][:limit])

    async def _post(self, request):
        channel, (body, files) = self._channel(request), await _body(request)
        if person := channel.recipient:
            require(person.takes_direct_messages, "Cannot send messages to this user", 403, 50007)
        else:
            may = channel.permissions
            may_send = may.send_messages_in_threads if channel.parent else may.send_messages
            may_attach = may.attach_files or not files
            require(may_send and may_attach, "Missing Permissions", 403, 50013)
            require(not channel.locked, "Thread is locked", 403, 160005)
            if channel.archived:
                channel.archived = False
                await self._dispatch("THREAD_UPDATE", channel.json())
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return _json(self._nonces[body["nonce"]].json())
        message = self._nonces[body.get("nonce")] = Message(channel, BOT)
        _fill(message, body, files)
        _deliver(message, None)
        return _json(message.json())

    async def _edit(self, request):
        channel, id = self._channel(request), int(request.match_info["id"])
        require(not channel.archived, "Thread is archived", 400, 50083)
        require(not channel.locked, "Thread is locked", 403, 160005)
        message = next((it for it in channel.history if it.id == id), None)
        if not message:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        require(message.author == BOT, "Cannot edit a message by another user", 400, 50005)
        _fill(message, *await _body(request))
        return _json(message.json())

    async def _respond(self, request):
        it, (body, _) = self.interactions[request.match_info["token"]], await _body(request)
        in_time = time.monotonic() - it.made <= self.acknowledge_seconds
        require(in_time, "Unknown interaction", 404, 10062)
        require(not it.response, "Interaction has already been acknowledged", 400, 40060)
        kinds = {2: [5], 3: [5, 6], 4: [8]}[it.type]
        require(body["type"] in kinds, "not a response that the stand-in takes here")
        if body["type"] == 8:
            limits.check_choices(body["data"]["choices"])
        elif body["type"] == 6:
            it.original = it.message
        else:
            it.original = Message(it.channel, BOT, body.get("data", {}).get("flags", 0))
            it.is_thinking = True
        it.response = body
        return _json({"interaction": {"id": str(it.id), "type": it.type}})

    def _acknowledged(self, request):
        it = self.interactions[request.match_info["token"]]
        is_live = it.response and time.monotonic() - it.made <= limits.TOKEN_SECONDS
        require(is_live, "Unknown Webhook", 404, 10015)
        return it

    async def _follow_up(self, request):
        it = self._acknowledged(request)
        if it.is_thinking:
            # As on Discord, it takes the placeholder's place, and is as private as that was.
            return await self._edit_original(request)
        body, files = await _body(request)
        message = Message(it.channel, BOT, body.get("flags", 0))
        _fill(message, body, files)
        _deliver(message, it.person)
        return _json(message.json())

    async def _edit_original(self, request):
        it = self._acknowledged(request)
        require(it.original, "Unknown Message", 404, 10008)
        _fill(it.original, *await _body(request))
        if it.is_thinking:
            _deliver(it.original, it.person)
            it.is_thinking = False
        return _json(it.original.json())

    async def _delete_original(self, request):
        it = self._acknowledged(request)
        require(it.is_thinking, "the stand-in deletes only a placeholder")
        it.original, it.is_thinking = None, False
        return web.Response(status=204)


async def _body(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    form = await request.post()
    files = {it.filename: it.file.read() for it in form.values() if isinstance(it, web.FileField)}
    return json.loads(form["payload_json"]), files


def _fill(message, body, files):
    limits.check_message(body, files)
    if "content" in body:
        # Not Discord's rule but the bot's: without this, a mention would ping.
        require(body.get("allowed_mentions") == {"parse": []}, "mentions are allowed")
        message.content = body["content"] or ""
    message.components = body.get("components", message.components)
    if "attachments" in body:
        both = message.files | files
        message.files = {it["filename"]: both[it["filename"]] for it in body["attachments"]}
    has_any = message.content or message.files or message.components
    require(has_any, "Cannot send an empty message", 400, 50006)
    message.sent.append((body, files))


def _deliver(message, person):
    if message.flags & EPHEMERAL:
        person.messages.append(message)
    else:
        message.channel.history.append(message)
        (message.channel.recipient or message.channel).messages.append(message)
