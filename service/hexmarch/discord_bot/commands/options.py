"""What the groups of commands share: who may use them, and suggestions."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from discord import AppCommandOptionType, ChannelType, Interaction, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice

from hexmarch import limits
from hexmarch.discord_bot import memos
from hexmarch.discord_bot.client import Problem
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.messages import NOT_SENT

_CHOICES, _CHOICE_LENGTH = 25, 100
# Suggestions cannot be deferred, and Discord waits three seconds.
SUGGESTING_SECONDS = 2
THE_BEST = "the best"
"""What a referee types for a party with no set navigator."""

Names = Callable[[Context], Awaitable[Iterable[str]]]


class RefereesOnly(app_commands.Group):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        Context.of(interaction).require_referee()
        return True


class _ToChannelId(app_commands.Transformer):
    """discord.py's own channel options refuse what it has not cached, such as archived threads."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        threads = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
        return [ChannelType.text, ChannelType.news, *threads]

    async def transform(self, _: Interaction, value: AppCommandChannel | AppCommandThread) -> int:
        return value.id


ChannelId = app_commands.Transform[int, _ToChannelId]
Sight = app_commands.Range[int, 0, limits.SIGHT]


def is_name(typed: str, name: str) -> bool:
    return typed.casefold().split() == name.casefold().split()


def require_name(typed: str, name: str) -> None:
    """Refuse a deletion unless the user has typed the name of what is to go."""
    if not is_name(typed, name):
        raise Problem(f"Nothing was deleted. To go ahead, give its name: {name}")


def suggesting(
    names: Names, *, to_players: bool = False
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """An autocomplete callback. Players get nothing unless `to_players`: names may be secret."""

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        context, found = Context.of(interaction), list[str]()
        with suppress(Problem, TimeoutError, *NOT_SENT):
            async with asyncio.timeout(SUGGESTING_SECONDS):
                await context.identify()
                found = [*await names(context)] if to_players or context.is_referee else []
        fitting = [it for it in found if 0 < len(it) <= _CHOICE_LENGTH]
        matching = [it for it in fitting if typed.casefold() in it.casefold()]
        return [Choice(name=it, value=it) for it in matching[:_CHOICES]]

    return suggest


def _offered(key: str) -> Names:
    async def names(context: Context) -> list[str]:
        return [*(await context.api.offers((await context.party()).path))[key]]

    return names


paces = suggesting(_offered("paces"), to_players=True)
activities = suggesting(_offered("activities"), to_players=True)


async def _member_names(context: Context) -> list[str]:
    view = await context.api.get((await context.party()).path)
    return [member["name"] for member in view["party"]["members"]]


members = suggesting(_member_names)


@suggesting
async def navigators(context: Context) -> list[str]:
    offers = await context.api.offers((await context.party()).path)
    return [] if "navigator" in offers["lacks"] else [THE_BEST, *await _member_names(context)]


@suggesting
async def terrains(context: Context) -> list[str]:
    rules = await context.api.get(f"{(await context.party()).path}/ruleset")
    return [name.replace("_", " ") for name in rules["terrains"]]


@suggesting
async def tables(context: Context) -> list[str]:
    own = await context.api.get(f"{(await context.party()).path}/tables")
    return [table["name"] for table in own["tables"]]


@suggesting
async def timers(context: Context) -> list[str]:
    view = await context.api.get((await context.party()).path)
    return [timer["name"] for timer in (*view["timers"], *view["secret_timers"])]


@suggesting
async def rulesets(context: Context) -> list[str]:
    return [rules["id"] for rules in (await context.api.get("/rulesets"))["rulesets"]]


@suggesting
async def links(context: Context) -> list[str]:
    named = await context.api.get(f"{(await context.party()).path}/tokens")
    return [it["name"] for it in named["tokens"] if not it["name"].startswith(memos.PREFIX)]
