"""The stand-in's servers, channels, people and messages, and what a test does as a person."""

import itertools
from dataclasses import dataclass, field

from discord import Permissions

from tests.discord_bot.stand_in.limits import EPHEMERAL, FILE_BYTES
from tests.support.faults import eventually

NOW = "2027-01-01T00:00:00+00:00"
_IDS = itertools.count(10**18)


def new_id():
    """Like Discord's, ids of all kinds are in order of time."""
    return next(_IDS)


def user_json(id, name, bot=False):
    return {"id": str(id), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


BOT_ID = new_id()
BOT = user_json(BOT_ID, "Hexmarch", bot=True)
VIEW = Permissions(view_channel=True).value


@dataclass(eq=False)
class Message:
    channel: "Channel"
    author: dict
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    id: int = field(default_factory=new_id)
    sent: list = field(default_factory=list)
    """Every body and set of files that the bot ever put in it."""

    @property
    def buttons(self):
        return {it["label"]: it for row in self.components for it in row["components"]}

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": self.author,
            "type": 0,
            "content": self.content,
            "flags": self.flags,
            "components": self.components,
            "attachments": [
                attachment_json(self.id + place, name, content, "")
                for place, (name, content) in enumerate(self.files.items())
            ],
            "timestamp": NOW,
            "edited_timestamp": None,
            **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
            **{name: [] for name in ("mentions", "mention_roles", "embeds")},
        }


def attachment_json(id, name, content, url):
    return {"id": str(id), "filename": name, "size": len(content), "url": url, "proxy_url": url}


class Reader:
    """Has `messages` from the bot, to be read in turn."""

    def __init__(self):
        self.messages, self._read = [], 0

    @property
    def unread(self):
        return self.messages[self._read :]

    def next(self):
        eventually(lambda: self.unread)
        self._read += 1
        return self.messages[self._read - 1]


class Channel(Reader):
    def __init__(self, discord, guild, parent=None, hidden_from=(), recipient=None, members=None):
        """A thread with `members` is private. It and `hidden_from` list ids, perhaps `BOT_ID`."""
        super().__init__()
        self.id, self.guild, self.parent, self.recipient = new_id(), guild, parent, recipient
        self.discord, self.hidden_from, self.members = discord, hidden_from, members
        self.history, self.archived, self.locked = [], False, False
        self.permissions = parent.permissions if parent else Permissions(discord.invited_with)
        """The bot's. A thread has its parent's, whoever is in it and though it is locked."""
        if BOT_ID in hidden_from:
            self.permissions.view_channel = False
        discord.channels[self.id] = self
        if guild and guild.id in discord.guilds:
            self._announce("CREATE")

    @property
    def admits_bot(self):
        is_inside = self.members is None or BOT_ID in self.members
        return not self.guild or (self.permissions.view_channel and is_inside)

    def change(self, **state):
        """Such as `archived=True`."""
        vars(self).update(state)
        self._announce("UPDATE")

    def _announce(self, what):
        if self.admits_bot or not self.parent:
            kind = "THREAD" if self.parent else "CHANNEL"
            self.discord.dispatch(f"{kind}_{what}", self.gateway_json())

    def gateway_json(self):
        """A channel that the bot cannot view is obfuscated."""
        if self.admits_bot:
            return self.json()
        overwrites = [_denial(self.guild.id, VIEW, type=0)]
        hidden = {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": overwrites}
        return self.json() | hidden

    def json(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.json()["user"]]}
        json = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "trail"}
        json["permissions"] = "0"
        if self.parent:
            counts = {"message_count": 0, "member_count": 0, "owner_id": BOT["id"]}
            state = {"archived": self.archived, "locked": self.locked}
            state |= {"auto_archive_duration": 60, "archive_timestamp": NOW}
            kind = 11 if self.members is None else 12
            parent = {"type": kind, "parent_id": str(self.parent.id), "thread_metadata": state}
            return json | counts | parent
        overwrites = [_denial(id, VIEW) for id in self.hidden_from if id != BOT_ID]
        overwrites.append(_denial(BOT_ID, self.discord.invited_with & ~self.permissions.value))
        return json | {"type": 0, "position": 0, "permission_overwrites": overwrites}


def _denial(id, permissions, type=1):
    return {"id": str(id), "type": type, "allow": "0", "deny": str(permissions)}


@dataclass(eq=False)
class Interaction:
    person: "Person"
    channel: Channel
    type: int
    message: Message | None
    id: int = field(default_factory=new_id)
    made: float = 0
    response: dict | None = None
    original: Message | None = None
    is_thinking: bool = False


class Person(Reader):
    """`messages` are those that only this person sees: ephemeral and direct."""

    def __init__(self, guild, name, is_referee=False):
        super().__init__()
        self.discord, self.guild, self.id, self.name = guild.discord, guild, new_id(), name
        self.nick, self.is_referee, self.takes_direct_messages = None, is_referee, True
        self.direct = Channel(self.discord, None, recipient=self)
        self.discord.people[self.id] = self

    def json(self):
        roles = [str(self.guild.role)] if self.is_referee else []
        member = {"nick": self.nick, "roles": roles, "joined_at": NOW, "flags": 0}
        return member | {"user": user_json(self.id, self.name), "permissions": "0"}

    def say(self, text, where=None):
        channel = where or self.guild.channel
        channel.history.append(Message(channel, self.json()["user"], content=text))

    def send(self, command, where=None, /, **options):
        """Give a slash command. A file is `(name, content)`."""
        return self._interact(where, 2, self._command_data(command, options))

    def run(self, command, where=None, /, **options):
        """As `send`, and wait for the bot to finish. Gives the private answer, if there is one."""
        interaction = self.send(command, where, **options)
        eventually(lambda: interaction.response and not interaction.is_thinking)
        if interaction.original:
            assert self.next() is interaction.original, "An earlier message was not expected."
        return interaction.original

    def suggestions(self, command, **typed):
        interaction = self._interact(None, 4, self._command_data(command, typed, focused=True))
        eventually(lambda: interaction.response)
        return [choice["value"] for choice in interaction.response["data"]["choices"]]

    def press(self, message, label, times=1):
        """Press the button whose label is this, but for its cost."""
        assert not message.flags & EPHEMERAL or message in self.messages
        (button,) = [it for text, it in message.buttons.items() if text.split(" · ")[0] == label]
        assert not button["disabled"]
        data = {"custom_id": button["custom_id"], "component_type": 2}
        shown = message.json()
        return [self._interact(message.channel, 3, data, message, shown) for _ in range(times)][-1]

    def _command_data(self, command, typed, focused=False):
        """As Discord's client would send it, which offers only what is registered."""
        group_name, name = command.removeprefix("/").split()
        (group,) = [it for it in self.discord.commands if it["name"] == group_name]
        (known,) = [it["options"] for it in group["options"] if it["name"] == name]
        known, options, resolved = {it["name"]: it for it in known}, [], {}
        assert focused or {it for it in known if known[it]["required"]} <= typed.keys()
        for option, value in typed.items():
            type = known[option]["type"]
            assert value in [it["value"] for it in known[option].get("choices", [{"value": value}])]
            if type == 11:
                json = self.discord.upload(*value)
                value, resolved.setdefault("attachments", {})[json["id"]] = json["id"], json
            elif type == 7:
                json = value.json()
                value, resolved.setdefault("channels", {})[json["id"]] = json["id"], json
            assert isinstance(value, {4: int, 5: bool, 10: int | float}.get(type, str))
            options.append({"name": option, "type": type, "value": value, "focused": focused})
        sub = {"name": name, "type": 1, "options": options}
        command = {"id": group["id"], "name": group_name, "type": 1}
        return command | {"options": [sub], "resolved": resolved}

    def _interact(self, channel, type, data, message=None, shown=None):
        channel = channel or self.guild.channel
        interaction = Interaction(self, channel, type, message)
        self.discord.interactions[f"token{interaction.id}"] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": BOT["id"],
            "token": f"token{interaction.id}",
            "version": 1,
            "type": type,
            "data": data,
            "channel": channel.json(),
            "app_permissions": str(channel.permissions.value if channel.guild else 0),
            "attachment_size_limit": FILE_BYTES,
        }
        if channel.guild:
            event |= {"guild_id": str(self.guild.id), "member": self.json()}
        else:
            event["user"] = self.json()["user"]
        self.discord.dispatch("INTERACTION_CREATE", event | ({"message": shown} if shown else {}))
        return interaction


class Guild:
    """Rowan and Sam are referees, though Sam cannot see `channel`. Ada and Bo play."""

    def __init__(self, discord, role_name="Referee"):
        self.discord, self.id, self.role, self.role_name = discord, new_id(), new_id(), role_name
        self.referee, self.other_referee = Person(self, "rowan", True), Person(self, "sam", True)
        self.ada, self.bo = Person(self, "ada"), Person(self, "bo")
        self.people = [self.referee, self.other_referee, self.ada, self.bo]
        self.channel = Channel(discord, self, hidden_from=[self.other_referee.id])
        self.other_channel = Channel(discord, self)
        self.thread = Channel(discord, self, parent=self.other_channel)
        self.bots_role = new_id()
        discord.guilds[self.id] = self
        if discord.is_connected:
            discord.dispatch("GUILD_CREATE", self.gateway_json())

    def members(self):
        """By id, the bot too."""
        bot = {"user": BOT, "roles": [str(self.bots_role)], "joined_at": NOW, "flags": 0}
        return {BOT_ID: bot} | {it.id: it.json() for it in self.people}

    def json(self):
        roles = [(self.id, "@everyone", VIEW), (self.role, self.role_name, VIEW)]
        roles.append((self.bots_role, "Hexmarch", self.discord.invited_with))
        return {
            "id": str(self.id),
            "name": "The table",
            "owner_id": "1",
            "roles": [
                {"id": str(id), "name": name, "permissions": str(may)} for id, name, may in roles
            ],
        }

    def gateway_json(self):
        own = [it for it in list(self.discord.channels.values()) if it.guild is self]
        return self.json() | {
            "channels": [it.gateway_json() for it in own if not it.parent],
            "threads": [it.json() for it in own if it.parent and it.admits_bot and not it.archived],
            "member_count": len(self.people) + 1,
            # Only a privileged intent brings the other members, or news of their roles.
            "members": [self.members()[BOT_ID]],
        }
