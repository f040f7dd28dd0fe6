"""`/party`: orders and maps, for everyone. A referee who gives an order is told the truth."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe

from hexmarch import limits
from hexmarch.discord_bot.client import given
from hexmarch.discord_bot.commands import options
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.orders import give, show_map

Direction = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]
_PACE = "For the rest of the day, in rules that have paces"


async def _order(interaction: Interaction, order: str, **body: object) -> None:
    context = Context.of(interaction)
    await give(context, await context.party(), order, given(**body))


class PartyCommands(app_commands.Group, name="party", description="This channel's party"):
    @command(description="Move one hex")
    @describe(
        direction="Which way", pace=_PACE, terrain="For a referee: what lies there, if no map says"
    )
    @autocomplete(pace=options.paces, terrain=options.terrains)
    async def go(
        self,
        it: Interaction,
        direction: Direction,
        pace: str | None = None,
        terrain: str | None = None,
    ) -> None:
        if terrain is not None:
            Context.of(it).require_referee()
        await _order(it, "move", direction=direction, pace=pace, terrain=terrain)

    @command(description="Travel for days toward a hex")
    @describe(
        goal="A hex, as 0505. Leave it out to take up a paused journey",
        pace="For every day, in rules that have paces",
    )
    @autocomplete(pace=options.paces)
    async def travel(
        self, it: Interaction, goal: str | None = None, pace: str | None = None
    ) -> None:
        await _order(it, "travel", goal=goal, pace=pace)

    @command(description="Search this hex")
    @describe(pace=_PACE)
    @autocomplete(pace=options.paces)
    async def search(self, it: Interaction, pace: str | None = None) -> None:
        await _order(it, "search", pace=pace)

    @command(description="Climb for a view of the country round")
    @describe(
        poor_visibility="For a referee: there is fog or the like, so nothing is seen",
        darkness="For a referee: it is dark, so nothing is seen",
    )
    async def look(
        self, it: Interaction, poor_visibility: bool | None = None, darkness: bool | None = None
    ) -> None:
        if poor_visibility or darkness:
            Context.of(it).require_referee()
        await _order(it, "look", poor_visibility=poor_visibility or None, darkness=darkness or None)

    @command(description="Look for food")
    @describe(activity="How", all_day="Give the whole day to it", pace=_PACE)
    @autocomplete(activity=options.activities, pace=options.paces)
    async def forage(
        self,
        it: Interaction,
        activity: str | None = None,
        all_day: bool | None = None,
        pace: str | None = None,
    ) -> None:
        await _order(it, "forage", activity=activity, all_day=all_day, pace=pace)

    @command(name="forced-march", description="March on past the day's usual end")
    async def forced_march(self, it: Interaction) -> None:
        await _order(it, "forced-march")

    @command(description="Camp, and end the day")
    async def camp(self, it: Interaction) -> None:
        await _order(it, "end-day")

    @command(description="Write on the party's map")
    @describe(hex="Such as 0505", note="Leave it out to rub out your own note there")
    async def note(self, it: Interaction, hex: str, note: str = "") -> None:
        await _order(it, "reveal" if Context.of(it).is_referee else "notes", hex=hex, note=note)

    @command(description="See the party's map")
    @describe(radius="Show only this many hexes each way")
    async def map(
        self, it: Interaction, radius: Range[int, 1, limits.PICTURE_RADIUS] | None = None
    ) -> None:
        context = Context.of(it)
        await show_map(context, f"{(await context.party()).path}/player", radius)

    @command(name="common-map", description="See what all the parties have brought home")
    async def common_map(self, it: Interaction) -> None:
        context = Context.of(it)
        await show_map(context, f"{await context.campaign_path()}/player")

    @command(description="Bring the map and the buttons to the foot of the channel")
    async def show(self, it: Interaction) -> None:
        context = Context.of(it)
        party = await context.party()
        await context.require_posting(party.channel_id)
        async with party.lock:
            await party.show()
        await context.finish()
