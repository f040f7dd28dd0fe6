"""`/campaign`: the one world of a Discord server, with its map and tables from attachments."""

from typing import Literal

from discord import Attachment, Interaction
from discord.app_commands import autocomplete, command, describe

from hexmarch import limits
from hexmarch.discord_bot.client import Json, Problem, given
from hexmarch.discord_bot.commands import options
from hexmarch.discord_bot.commands.lists import example_member, listed
from hexmarch.discord_bot.commands.options import RefereesOnly, require_name
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.messages import Message, counted, spaced
from hexmarch.discord_bot.orders import show_map
from hexmarch.discord_bot.refs import campaign_ref

_TABLES = "A Foundry, Markdown, CSV or xlsx file"
_ENCODING = "Of a text file that is not Unicode, as windows-1251"


async def _read(context: Context, path: str, file: Attachment, **query: object) -> Json:
    """What the server makes of a file that is sent to this `path` of its imports."""
    if file.size > limits.FILE_BYTES:
        raise Problem(f"{file.filename} is over {limits.FILE_BYTES >> 20} MiB.", "too_large")
    try:
        return await context.api.upload(path, await file.read(), **query)
    except Problem as problem:
        detail = f"{file.filename}: {problem.detail}"
        raise Problem(detail, problem.code, problem.referee_detail) from None


def _tell_of_map(read: Json) -> list[str]:
    hexes = counted(len(read["map"].get("hexes", ())), "hex", "hexes")
    # If the message has to be cut, it is the good guesses that should go.
    warnings = sorted(read["warning_details"], key=lambda it: it["code"] == "terrains_guessed")
    return [f"Its map has {hexes}.", *(f"{it['detail']} {it['advice'] or ''}" for it in warnings)]


def _tell_of_tables(read: Json) -> list[str]:
    uses = [f"{it['table']}: {it['summary']}" for it in read["usage"]]
    return [f"The file has {counted(len(uses), 'table')}.", *uses, *read["warnings"]]


def _tell_of_rules(offers: Json) -> list[str]:
    """Discord's options are the same for every ruleset, so this says what goes in them."""
    lines = [f"Write members as: {example_member(offers)}."]
    if offers["skills"]:
        lines[0] += " Any bonus may be left out."
    for key in "paces", "supplies":
        if offers[key]:
            lines.append(f"{key.title()}: {', '.join(map(spaced, offers[key]))}.")
    return lines


class CampaignCommands(RefereesOnly, name="campaign", description="This server's world"):
    @command(description="Start this server's campaign")
    @describe(
        name="What it is called",
        map="A Text Mapper, Worldographer, CSV, xlsx or Hexmarch file",
        tables=_TABLES,
        ruleset="Dolmenwood's, unless you say",
        season="Spring, unless you say",
        sight="How many hexes off a party sees the country. None, unless you say",
        terrain="What the map's words mean, as: sludge forest=swamp, blank=meadow",
        default_terrain="The terrain of every hex that the map does not list",
        layout="Which columns (q) or rows (r) are pushed half a hex",
        columns="Where a hex key keeps what, as: hex=4,terrain=5,name=6",
        coordinates="What a hex key's x and y are",
        sheet="Which sheet of a workbook has the map",
        level="Which level of a Text Mapper map",
        route="What Text Mapper's paths mean, as: canyon=track",
        encoding=_ENCODING,
        seed="The same seed gives the same dice",
    )
    @autocomplete(ruleset=options.rulesets)
    async def new(
        self,
        it: Interaction,
        name: str,
        map: Attachment | None = None,
        tables: Attachment | None = None,
        ruleset: str | None = None,
        season: Literal["spring", "summer", "autumn", "winter"] | None = None,
        sight: options.Sight | None = None,
        terrain: str | None = None,
        default_terrain: str | None = None,
        layout: Literal["even_q", "odd_q", "even_r", "odd_r"] | None = None,
        columns: str | None = None,
        coordinates: Literal["offset", "axial"] | None = None,
        sheet: str | None = None,
        level: str | None = None,
        route: str | None = None,
        encoding: str | None = None,
        seed: str | None = None,
    ) -> None:
        context, lines = Context.of(it), list[str]()
        ref = campaign_ref(context.guild_id)
        if old := await context.api.find("campaigns", ref):
            raise Problem(f"This server has a campaign, {old['name']}. /campaign delete ends it.")
        body = given(name=name, ruleset=ruleset, season=season, sight=sight, seed=seed)
        body["external_ref"] = ref
        body["map"] = grid = given(layout=layout, default_terrain=default_terrain)
        reading = given(ruleset=ruleset, encoding=encoding)
        if map:
            query = given(terrain=listed(terrain), route=listed(route), level=level, sheet=sheet)
            query |= given(columns=columns, coordinates=coordinates)
            read = await _read(context, "/maps/import", map, **grid | reading | query)
            body["map"], lines = read["map"], _tell_of_map(read)
        if tables:
            read = await _read(context, "/tables/import", tables, **reading)
            body["tables"], lines = read["tables"], lines + _tell_of_tables(read)
        made = await context.api.send("POST", "/campaigns", body, context.user)
        offers = await context.campaign_offers(f"/campaigns/{made['id']}")
        lines += [*made["warnings"], *_tell_of_rules(offers)]
        footer = "Next, give `/referee start` in the channel or thread of each party."
        if map:
            footer += " To read the map with other options, `/campaign delete` and begin again."
        await context.tell(Message([f"The campaign “{name}” has begun.", *lines], footer))
        if map:
            await show_map(context, f"/campaigns/{made['id']}")

    @command(description="Add tables. Each replaces any of the same name")
    @describe(
        file=_TABLES,
        use="What they are for, if their headings do not say",
        when="Where they apply, as: terrain=swamp,season=winter",
        terrain="What their headings mean, as: coast=water",
        results="How to read several columns of results",
        dice="For numbered rows whose dice the file does not give",
        bare_dice="Whether the 2d6 of “2d6 goblins” is rolled",
        name="For a table that the file does not name",
        note="An Obsidian note's name, to keep its tables apart from others'",
        sheet="One sheet of a workbook",
        encoding=_ENCODING,
        replace="Drop all the tables that you added before",
    )
    async def tables(
        self,
        it: Interaction,
        file: Attachment,
        use: Literal["encounter", "weather", "mishap", "game", "nested"] | None = None,
        when: str | None = None,
        terrain: str | None = None,
        results: Literal["split", "join", "regions"] | None = None,
        dice: str | None = None,
        bare_dice: Literal["roll", "keep"] | None = None,
        name: str | None = None,
        note: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        replace: bool = False,
    ) -> None:
        context = Context.of(it)
        # The world is edited through a party, whose undo then takes the edit back.
        party, api = await context.party(), context.api
        query = given(use=use, when=when, terrain=listed(terrain), results=results, dice=dice)
        query |= given(bare_dice=bare_dice, name=name, note=note, sheet=sheet, encoding=encoding)
        read = await _read(context, f"{party.path}/tables/import", file, **query)
        async with party.lock:
            edit = {"tables": read["tables"], "merge": not replace}
            report = await api.send("PUT", f"{party.path}/tables", edit, context.user)
            tables = (await api.get(f"{party.path}/tables"))["tables"]
        unused = [it["summary"] for it in report["referee"]["events"] if "warning" in it]
        total = f"The campaign now has {counted(len(tables), 'table')} of yours."
        await context.tell(Message([*_tell_of_tables(read), *unused], total))

    @command(description="See every party on the true map")
    async def map(self, it: Interaction) -> None:
        context = Context.of(it)
        await show_map(context, await context.campaign_path())

    @command(description="Delete the campaign and all its parties for good")
    @describe(name="The campaign's name, to show that you mean it")
    async def delete(self, it: Interaction, name: str) -> None:
        context = Context.of(it)
        path = await context.campaign_path()
        require_name(name, (await context.api.get(path))["name"])
        await context.api.delete(path)
        await context.tell("The campaign is deleted, with all its parties.")
