"""The start of an expedition."""

from typing import Annotated

from pydantic import Field

from hexmarch.atlas.grid import HexId
from hexmarch.atlas.maps import Map
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables
from hexmarch.dice.rolls import CalmDice
from hexmarch.errors import Refusal
from hexmarch.expedition.events.march import SetOut
from hexmarch.expedition.model.entries import Epoch
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.state import Knowledge, Secrecy, State, Truth
from hexmarch.expedition.model.world import World
from hexmarch.expedition.playing import play_turn
from hexmarch.expedition.procedures.company.common_map import copy_common_map
from hexmarch.expedition.procedures.day.dates import (
    calendar_of,
    follow_epoch,
    stated_date,
)
from hexmarch.expedition.procedures.march.charting import (
    chart,
    leave_footstep,
    look_round,
    name_terrain,
)
from hexmarch.expedition.procedures.march.sight import see_the_country
from hexmarch.expedition.procedures.party.conditions import set_party
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id, Input, Name, Season, Whole
from hexmarch.rules.calendar import Date
from hexmarch.rules.rulebook import DEFAULT_RULESET, Rulebook, RulesetChoice
from hexmarch.rules.sight import Sight
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.offers import refuse_idle_fields, refuse_idle_fields_of_each
from hexmarch.travel.party import (
    PARTY_FIELDS,
    HeadCount,
    Members,
    Mounts,
    Party,
    Rations,
    Supplies,
    SupplyUse,
)
from hexmarch.travel.supplies import stocked

DEFAULT_START = "5050"


class PartySheet(Input):
    """A party as it sets out."""

    name: Name = "The party"
    members: Members
    mounted: Flag = False
    mounts: Mounts = Field(default=[])
    """The mounts, listed one by one. This is needed only for pushing them."""
    pack_animals: HeadCount = 0
    """How many pack animals. They limit the party's way as mounts do, but add no speed."""
    vehicle: Id | None = None
    """A cart, wagon or boat."""
    followers: HeadCount = 0
    """Unnamed people who keep up, and eat."""
    mapping_supplies: Flag = True
    pathfinder: Flag = False
    mount: Id | None = None
    """Gives every rider a mount of this kind."""
    rations: Rations | None = None
    """How many rations the party carries. If left out, they are not tracked."""
    supplies: Supplies = Field(default={})
    """What else it carries, such as `water`. A supply that is left out is not tracked."""
    supply_use: SupplyUse = Field(default={})
    """How much of each supply is used a day, in place of what the ruleset says."""
    navigator: Name | None = None
    """The member who keeps the course, by id or name. By default whoever is best at it."""
    guide: Flag = False
    """A guide leads the party, so it makes no check for getting lost."""
    camp: CampOrders | None = None
    """Standing orders for every night. With none, a night has no fire, watch or sleep checks."""


class LandSetup(Input):
    """A world to set out in."""

    ruleset: RulesetChoice = DEFAULT_RULESET
    map: Map = Map()
    tables: Tables = Field(default=[])
    season: Season | None = None
    """By default the date's season, or spring. With a date, it lasts until the season turns."""
    date: Date | None = None
    """The date of the first day. The date is kept from then on, and the season follows it."""
    sight: Sight = 0
    """How many hexes off a party sees the country, on setting out and on entering a hex."""


class PartySetup(Input):
    """A party, and where it sets out from."""

    party: PartySheet
    start: HexId = DEFAULT_START
    terrain: Id | None = None
    """The first hex's terrain, if the map gives none. An unlisted hex is by default light."""


class NewParty(PartySetup):
    """A party that sets out in a campaign."""

    day: Annotated[int, Whole(1, 1_000_000)] = 1
    """The day of the campaign on which the party sets out, which gives its date and weather."""
    secrecy: Secrecy | None = None
    """Secret or open play. By default the same as the campaign's."""
    sight: Sight | None = None
    """By default the same as the campaign's."""
    players_may_order: Flag = False
    external_ref: Name | None = None
    """Your own name for the session, such as a channel's id. Unique to its owner."""


class Setup(LandSetup, PartySetup):
    """A party, and the world that it sets out in."""


def make_land(rulebook: Rulebook, setup: LandSetup) -> Land:
    """The land of a new campaign. Refuses a map, table, season or date that breaks the rules."""
    rules, map = rulebook.resolve(setup.ruleset), setup.map
    map.check(rules)
    TableSet(setup.tables).check(rules)
    date = setup.date and stated_date(rules, setup.date)
    season = setup.season or (calendar_of(rules).season_of(date) if date else "spring")
    land, bare = Land(), map.model_copy(update={"routes": []})
    land.set_documents(map=bare, routes=map.routes_by_id, rules=rules, tables=setup.tables)
    land.epoch = Epoch(number=0, day=1, season=rules.season(season), date=date)
    land.sight = setup.sight
    land.overwritten.clear()
    return land


def first_state(world: World, setup: PartySetup, secrecy: Secrecy, day: int = 1) -> State:
    """The state that `handle_set_out` is played on.

    Refuses a party that breaks the rules, and with `terrain_needed` a start that has no terrain.
    """
    rules, atlas, sheet, start = world.rules, world.atlas, setup.party, setup.start
    rules.ground(setup.terrain or rules.start_terrain)
    if not (setup.terrain or atlas.hex(start).terrain) and start in atlas.listed():
        raise Refusal("terrain_needed", f"The map does not say what {start} is. Give its terrain.")
    refuse_idle_fields(rules, sheet, "/party")
    refuse_idle_fields_of_each(rules, sheet.members, "/party/members")
    party = Party(**{name: getattr(sheet, name) for name in PARTY_FIELDS})
    party = party.outfitted(rules, "/party", sheet.mount)
    state = State(
        Truth(start, secrecy), Knowledge(start, party, "spring", day, rations=sheet.rations)
    )
    state.known.sight, state.known.supplies = world.land.sight, stocked(sheet.supplies)
    if epoch := world.land.epoch:
        state.known.season = epoch.season
        follow_epoch(rules, state, epoch)
    elif other := next(world.other_parties.each(), None) if world.other_parties else None:
        state.known.season = other.state.known.season
    return state


def set_up(rulebook: Rulebook, setup: Setup, secrecy: Secrecy = "secret") -> Turn:
    """Make a world with the party in it. Refuses whatever in `setup` breaks the rules."""
    world = World(make_land(rulebook, setup))
    return play_turn(world, first_state(world, setup, secrecy), CalmDice(), handle_set_out, setup)


def handle_set_out(turn: Turn, setup: PartySetup) -> None:
    """Put the party on the map, with a copy of the common one."""
    start, rules = turn.known.position, turn.rules
    set_party(turn, turn.known.party, "/party")
    name_terrain(
        turn, start, rules.ground(setup.terrain or rules.start_terrain).terrain, assumed=False
    )
    copy_common_map(turn)
    seen = look_round(turn, start)
    leave_footstep(turn)
    chart(turn, seen)
    turn.announce(SetOut(turn.known.party.name, start, seen.features, seen.name, seen.description))
    see_the_country(turn)
