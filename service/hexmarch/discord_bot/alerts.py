"""Direct messages that tell a party's referees what needs them, each event once."""

import logging
from hashlib import sha256

import discord

from hexmarch.discord_bot.channels import PartyChannel
from hexmarch.discord_bot.client import Hexmarch, Json
from hexmarch.discord_bot.key import key_of_event
from hexmarch.discord_bot.memos import Memos
from hexmarch.discord_bot.messages import NOT_SENT
from hexmarch.discord_bot.referees import Referees
from hexmarch.discord_bot.truth import calls_for_referee, is_routine, retold, truth

_NONCE_LENGTH = 25
_log = logging.getLogger(__name__)


class Alerts:
    """Hold the party's lock to call any method but `send`."""

    def __init__(self, api: Hexmarch, party: PartyChannel, referees: Referees) -> None:
        self._api, self._party, self._referees = api, party, referees
        self._place = Memos(api, party.path, "told up to event")
        self._read: int | None = None
        """The number of the last of the referee's events that `gather` has looked at."""
        self._unsent: list[Json] = []
        self._told: set[tuple[int, int]] = set()
        """A referee's id and an event's number, for each event that they need not be sent."""
        self._players_orders: list[tuple[int, set[str]]] = []
        """For each order not yet gathered: the event that it came after, and what was shown."""

    def note_referees_order(self, user_id: int, events: list[Json]) -> None:
        """The referee who gave an order has its events in the answer."""
        self._told |= {(user_id, event["number"]) for event in events}

    def note_players_order(self, after: int, shown: list[Json]) -> None:
        """Have the events `after` that number told in full, if they hold more than was `shown`."""
        self._players_orders.append((after, {event["summary"] for event in shown}))

    async def gather(self) -> None:
        """Pick out what to send from the new events. With no place kept, the past is let be."""
        if self._read is None:
            self._read = await self._find_place()
        events, last = await self._events_after(self._read)
        in_full_after = last
        if self._players_orders:
            after = self._players_orders[0][0]
            shown = {line for _, lines in self._players_orders for line in lines}
            since = [it for it in events if it["number"] > after]
            if any(it["summary"] not in shown or key_of_event(it) for it in since):
                in_full_after = after
        self._unsent += [
            it for it in events if calls_for_referee(it) or it["number"] > in_full_after
        ]
        self._read, self._players_orders = last, []

    async def send(self) -> None:
        """Send what has been gathered. If it raises, calling it again goes on."""
        unsent, read = [*self._unsent], self._read or 0
        if unsent:
            referees, failure = await self._referees.fetch(), None
            if not referees:
                _log.warning("Channel %d has no referee that the bot knows", self._party.channel_id)
            for referee in referees:
                try:
                    await self._tell(referee, unsent)
                except NOT_SENT as error:
                    failure = error
            if failure:
                raise failure
            if any(map(calls_for_referee, unsent)):
                await self._place.keep_only(read)
            del self._unsent[: len(unsent)]
        self._told = {(user_id, number) for user_id, number in self._told if number > read}

    async def forget_place(self) -> None:
        """For a party that leaves Discord, so that its return does not bring all that it met."""
        await self._place.keep_only()

    async def _find_place(self) -> int:
        if kept := await self._place.read():
            return max(kept)
        present: int = (await self._api.get(self._party.path))["last_event"]
        await self._place.add(present)
        return present

    async def _events_after(self, after: int) -> tuple[list[Json], int]:
        """The events that are neither routine nor undone, and the number of the log's last."""
        events = []
        while True:
            log = await self._api.get(f"{self._party.path}/events", after=after)
            events += [it for it in log["events"] if not (it["undone"] or is_routine(it))]
            if not log["events"] or (after := log["events"][-1]["number"]) == log["last_event"]:
                return events, log["last_event"]

    async def _tell(self, referee: discord.Member, events: list[Json]) -> None:
        events = [it for it in events if (referee.id, it["number"]) not in self._told]
        if not events:
            return
        message = await truth(self._api, self._party, retold(events))
        # For a few minutes Discord drops a repeat of a nonce, as after a reply that was lost.
        name = f"{self._party.session} {referee.id} {events[-1]['number']}"
        nonce = sha256(name.encode()).hexdigest()[:_NONCE_LENGTH]
        try:
            await referee.send(**message.arguments(), nonce=nonce)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as error:
            _log.warning("Referee %d was sent no direct message: %s", referee.id, error)
        self._told |= {(referee.id, event["number"]) for event in events}
