"""The few numbers that the bot must remember over a restart. It has no store of its own."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

from hexmarch.discord_bot.client import Hexmarch, Problem

PREFIX = "Discord bot's memo: "
_log = logging.getLogger(__name__)


class Memos:
    """A set of numbers, kept on the server as the names of a session's or a campaign's tokens.

    They are players' tokens whose secrets are thrown away, so they let nobody in.
    """

    def __init__(self, api: Hexmarch, holder: str, label: str) -> None:
        self._api, self._path, self._start = api, f"{holder}/tokens", f"{PREFIX}{label} "

    async def read(self) -> set[int]:
        memo = re.compile(rf"{re.escape(self._start)}([0-9]{{1,20}})")
        tokens = (await self._api.get(self._path))["tokens"]
        return {int(found[1]) for it in tokens if (found := memo.fullmatch(it["name"]))}

    async def add(self, number: int) -> None:
        body = {"role": "player", "name": f"{self._start}{number}"}
        with _going_on_after("limit_reached"):
            await self._api.send("POST", self._path, body, "Discord bot")

    async def keep_only(self, *numbers: int) -> None:
        """Adds before it removes, so that a stop in between does not leave the set empty."""
        old = await self.read()
        for number in set(numbers) - old:
            await self.add(number)
        for number in old - set(numbers):
            name = quote(f"{self._start}{number}", safe="")
            with _going_on_after("not_found"):
                await self._api.delete(f"{self._path}/{name}")


@contextmanager
def _going_on_after(code: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.code != code:
            raise
        _log.warning("A memo could not be changed: %s", problem.detail)
