"""`/referee`: starting, changing and ruling on a channel's party."""

from typing import Literal
from urllib.parse import quote

from discord import Interaction
from discord.app_commands import Range, autocomplete, command, describe

from hexmarch import limits
from hexmarch.discord_bot.client import Json, Problem, given
from hexmarch.discord_bot.commands import options
from hexmarch.discord_bot.commands.lists import (
    bonuses_of,
    listed,
    members_of,
    supplies_of,
    supply_changes,
)
from hexmarch.discord_bot.commands.options import RefereesOnly, require_name
from hexmarch.discord_bot.context import Context
from hexmarch.discord_bot.messages import Message
from hexmarch.discord_bot.orders import give_as_referee, show_map
from hexmarch.discord_bot.seating import link_to, new_party, release, take_up
from hexmarch.discord_bot.truth import truth

_MEMBERS = "Names with Speeds, as: Ada 40, Bo 30. Any bonuses follow, as: Ada 30 survival +5"
_NAVIGATOR = "Who keeps the course, in rules with a skill for it"
_SIGHT = "How many hexes off it sees the country"


async def _order(interaction: Interaction, order: str, **body: object) -> None:
    context = Context.of(interaction)
    await give_as_referee(context, await context.party(), order, given(**body))


async def _change(context: Context, body: Json) -> None:
    await give_as_referee(context, await context.party(), "party", body, method="PATCH")


async def _member_called(context: Context, path: str, name: str) -> Json:
    members: list[Json] = (await context.api.get(path))["party"]["members"]
    found = [it for it in members if it["id"] == name]
    found = found or [it for it in members if options.is_name(name, it["name"])]
    if len(found) != 1:
        ids = ", ".join(it["id"] for it in found or members)
        raise Problem(f"{len(found) or 'No'} members are called “{name}”. Give one of: {ids}.")
    return found[0]


async def _path_of_named(context: Context, name: str) -> str:
    """How a party is found once its channel has been deleted."""
    campaign = await context.api.get(await context.campaign_path())
    ids = [it["id"] for it in campaign["sessions"] if options.is_name(name, it["party"]["name"])]
    if len(ids) != 1:
        raise Problem(f"Nothing was deleted: {len(ids) or 'no'} parties are called “{name}”.")
    return f"/sessions/{ids[0]}"


class RefereeCommands(RefereesOnly, name="referee", description="Referee this channel's party"):
    @command(description="Set a party out in this channel or thread")
    @describe(
        name="The party's name",
        members=_MEMBERS,
        hex="Where it starts, as 0505",
        rations="Leave it out, and food is not counted",
        supplies="As: water 20, torches 6. One that is left out is not counted",
        navigator=f"{_NAVIGATOR}. The best, unless you say",
        terrain="What that hex is, if the map does not say",
        day="The campaign's day on which it sets out",
        sight=f"{_SIGHT}. The campaign's, unless you say",
        players_may_order="False leaves every order to the referees",
    )
    async def start(
        self,
        it: Interaction,
        name: str,
        members: str,
        hex: str,
        rations: int | None = None,
        supplies: str | None = None,
        navigator: str | None = None,
        terrain: str | None = None,
        day: int | None = None,
        sight: options.Sight | None = None,
        players_may_order: bool = True,
    ) -> None:
        context = Context.of(it)
        campaign = await context.campaign_path()
        setting_out = members_of(members, await context.campaign_offers(campaign))
        party = given(name=name, members=setting_out, navigator=navigator)
        party |= given(rations=rations, supplies=supplies_of(supplies))
        body = given(party=party, start=hex, terrain=terrain, day=day, sight=sight)
        body["players_may_order"] = players_may_order
        await new_party(context, f"{campaign}/sessions", body, it.channel_id or 0)

    @command(name="take-up", description="Play a party here that was begun elsewhere")
    @describe(link="The referee's link from its page, or its id and a referee's token")
    async def take_up(self, it: Interaction, link: str) -> None:
        await take_up(Context.of(it), link)

    @command(description="Stop playing this party in Discord, without deleting it")
    async def release(self, it: Interaction) -> None:
        await release(Context.of(it))

    @command(name="truth", description="See what has really happened, and your buttons")
    async def show_truth(self, it: Interaction) -> None:
        context = Context.of(it)
        await context.tell(await truth(context.api, await context.party()))

    @command(description="See the true map")
    @describe(radius="Show only this many hexes each way")
    async def map(
        self, it: Interaction, radius: Range[int, 1, limits.PICTURE_RADIUS] | None = None
    ) -> None:
        context = Context.of(it)
        await show_map(context, (await context.party()).path, radius)

    @command(description="Tell the players of hexes, a rumour or a roll, or what they last met")
    @describe(
        hex="Put on their map, at its true place even if they are lost. Commas go between several",
        radius="With a hex: all within so many of it",
        whole_map="Every hex that the map lists",
        terrain_only="No names or features. True for a radius or the whole map, unless you say",
        feature="A feature of that hex, hidden or not",
        note="Words for their map at that hex, or with no hex for the channel",
        encounter="The number of an earlier encounter",
        roll="The number of a roll on a table",
    )
    async def reveal(
        self,
        it: Interaction,
        hex: str | None = None,
        radius: Range[int, 0, limits.REVEAL_RADIUS] | None = None,
        whole_map: bool | None = None,
        terrain_only: bool | None = None,
        feature: str | None = None,
        note: str | None = None,
        encounter: int | None = None,
        roll: int | None = None,
    ) -> None:
        if terrain_only is None and (radius or whole_map):
            terrain_only = True
        body = given(hexes=listed(hex)) if "," in (hex or "") else given(hex=hex)
        body |= given(radius=radius, whole_map=whole_map, terrain_only=terrain_only)
        body |= given(note=note, encounter=encounter, roll=roll)
        if feature:
            # Or a feature of a lost party's own hex would show the players where they are.
            body |= {"feature": feature, "where_believed": True}
        await _order(it, "reveal", **body or {"encounter": "latest"})

    @command(description="Check for an encounter now. The players hear nothing of a miss")
    @describe(
        force="There is one, with no check",
        night="Use the night's tables. It goes by the party's time of day, unless you say",
        poor_visibility="There is fog or the like, besides the day's weather",
        surprised="Rolled for, unless you say",
    )
    async def encounter(
        self,
        it: Interaction,
        force: bool | None = None,
        night: bool | None = None,
        poor_visibility: bool | None = None,
        surprised: Literal["party", "foes", "both", "neither"] | None = None,
    ) -> None:
        surprise = surprised and {side: surprised in (side, "both") for side in ("party", "foes")}
        scene = given(night=night, poor_visibility=poor_visibility, surprise=surprise)
        await _order(it, "encounter", force=force, **scene)

    @command(description="Start, change or cancel a countdown, in hours or in days")
    @describe(
        name="It replaces any timer of this name",
        hours="From now. 0 cancels it",
        days="Counting today. 0 cancels it",
        repeat="It starts again each time that it ends",
        public="The players see it. It is secret, unless you say",
    )
    @autocomplete(name=options.timers)
    async def timer(
        self,
        it: Interaction,
        name: str,
        hours: Range[int, 0] | None = None,
        days: Range[int, 0] | None = None,
        repeat: bool | None = None,
        public: bool | None = None,
    ) -> None:
        await _order(it, "timers", name=name, hours=hours, days=days, repeat=repeat, public=public)

    @command(description="Let the players give orders again")
    async def resume(self, it: Interaction) -> None:
        await _order(it, "resume")

    @command(description="Take back the last command")
    async def undo(self, it: Interaction) -> None:
        await _order(it, "undo")

    @command(description="Rest for whole days")
    @describe(days="One, unless you say")
    async def rest(self, it: Interaction, days: int | None = None) -> None:
        await _order(it, "rest", days=days)

    @command(description="Roll on a table, in secret. A button then gives it to the players")
    @describe(table="Its name")
    @autocomplete(table=options.tables)
    async def roll(self, it: Interaction, table: str) -> None:
        await _order(it, "roll", table=table)

    @command(
        description="Override the party's position, day's travel, sight or freedom to give orders"
    )
    @describe(
        reason="For your log",
        position="The true hex",
        lost="False gives the party its bearings",
        left_today="How much of the day's travel is left, in the unit of the party's posts",
        sight=f"{_SIGHT}, from the next hex that it enters",
        players_may_order="False leaves every order to the referees",
    )
    async def adjust(
        self,
        it: Interaction,
        reason: str,
        position: str | None = None,
        lost: bool | None = None,
        left_today: Range[float, 0] | None = None,
        sight: options.Sight | None = None,
        players_may_order: bool | None = None,
    ) -> None:
        context, points = Context.of(it), None
        if left_today is not None:
            unit = (await context.api.get((await context.party()).path))["unit"]
            points = round(left_today * unit["points"])
        await _order(
            it,
            "adjust",
            reason=reason,
            position=position,
            lost=lost,
            travel_points=points,
            sight=sight,
            players_may_order=players_may_order,
        )

    @command(description="Change the party's members, rations, supplies, navigator or name")
    @describe(
        join=_MEMBERS,
        leave="Names, with commas between",
        add_rations="It may be negative",
        supplies="As: water 20 to set it, water -2 to change it, or water none to stop counting",
        navigator=f"{_NAVIGATOR}, or: the best",
        name="The party's new name",
    )
    @autocomplete(navigator=options.navigators)
    async def change(
        self,
        it: Interaction,
        join: str | None = None,
        leave: str | None = None,
        add_rations: int | None = None,
        supplies: str | None = None,
        navigator: str | None = None,
        name: str | None = None,
    ) -> None:
        context = Context.of(it)
        body = given(leave=listed(leave), add_rations=add_rations, name=name)
        if join:
            body["join"] = members_of(join, await context.api.offers((await context.party()).path))
        if navigator:
            body["navigator"] = None if options.is_name(navigator, options.THE_BEST) else navigator
        await _change(context, body | supply_changes(supplies))

    @command(description="Change one member")
    @describe(
        name="Which member",
        speed="Before any exhaustion",
        bonuses="In rules with skills, as: survival +5. Those that you leave out stay as they are",
        exhaustion="How many levels",
        carried="The member sets no pace",
        needs_no_food="The member uses no rations or supplies",
    )
    @autocomplete(name=options.members)
    async def member(
        self,
        it: Interaction,
        name: str,
        speed: int | None = None,
        bonuses: str | None = None,
        exhaustion: int | None = None,
        carried: bool | None = None,
        needs_no_food: bool | None = None,
    ) -> None:
        context = Context.of(it)
        path = (await context.party()).path
        member = await _member_called(context, path, name)
        change = given(id=member["id"], speed=speed, exhaustion=exhaustion)
        change |= given(carried=carried, needs_no_food=needs_no_food)
        if bonuses:
            new = bonuses_of(bonuses, await context.api.offers(path))
            change["bonuses"] = member.get("bonuses", {}) | new
        await _change(context, {"change": [change]})

    @command(description="Send some members off as a party of their own")
    @describe(
        members="Names, with commas between",
        channel="Where the new party will play",
        name="The new party's name",
        rations="A share for each head, unless you say",
        supplies="As: water 4. A share of each, unless you say",
    )
    async def split(
        self,
        it: Interaction,
        members: str,
        channel: options.ChannelId,
        name: str | None = None,
        rations: int | None = None,
        supplies: str | None = None,
    ) -> None:
        context, body = Context.of(it), given(members=listed(members), name=name, rations=rations)
        body |= given(supplies=supplies_of(supplies))
        party = await context.party()
        await context.require_posting(party.channel_id)
        await new_party(context, f"{party.path}/split", body, channel)

    @command(description="Take in another party that is in the same hex on the same day")
    @describe(channel="Where the other party plays")
    async def merge(self, it: Interaction, channel: options.ChannelId) -> None:
        await _order(it, "merge", session=(await Context.of(it).party(channel)).session)

    @command(description="Get a link to the party's page. It replaces the one that you had")
    @describe(whose="Your own, or one to give to the players")
    async def link(self, it: Interaction, whose: Literal["referee", "players"] = "referee") -> None:
        context = Context.of(it)
        link = await link_to(context, (await context.party()).session, whose)
        use = (
            "Keep this link to yourself: its token shows and plays the whole campaign."
            if whose == "referee"
            else "This link is for the players. It shows only what they know."
        )
        await context.tell(Message([use], link))

    @command(description="End a link, such as that of someone who is no longer a referee")
    @describe(name="Whose it is")
    @autocomplete(name=options.links)
    async def unlink(self, it: Interaction, name: str) -> None:
        context = Context.of(it)
        tokens = f"{(await context.party()).path}/tokens"
        # The name goes into a path, where `..` would be the session itself.
        if name not in [token["name"] for token in (await context.api.get(tokens))["tokens"]]:
            raise Problem(f"There is no link called “{name}”.")
        await context.api.delete(f"{tokens}/{quote(name, safe='')}")
        await context.tell(f"The link called “{name}” no longer works.")

    @command(description="Delete this channel's party for good, or if it has none, any party")
    @describe(name="The party's name, to show that you mean it")
    async def disband(self, it: Interaction, name: str) -> None:
        context = Context.of(it)
        if party := await context.parties.in_channel(context.guild_id, it.channel_id or 0):
            require_name(name, (await context.api.get(party.path))["party"]["name"])
        await context.api.delete(party.path if party else await _path_of_named(context, name))
        await context.tell("The party is deleted, and its channel is free for another.")
