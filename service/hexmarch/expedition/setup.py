"""The start of an expedition."""

from pydantic import Field

from hexmarch.atlas.grid import HexId
from hexmarch.atlas.maps import Map
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables
from hexmarch.dice.rolls import CalmDice
from hexmarch.errors import Refusal
from hexmarch.expedition.events.march import SetOut
from hexmarch.expedition.model.state import Knowledge, Secrecy, State, Truth
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.charting import chart, leave_footstep, look_round, name_terrain
from hexmarch.expedition.procedures.conditions import take_in
from hexmarch.expedition.procedures.dates import set_date
from hexmarch.expedition.turn import Turn, play_turn
from hexmarch.fields import Flag, Id, Input, Name, Season
from hexmarch.rules.calendar import Date
from hexmarch.rules.rulebook import DEFAULT_RULESET, Rulebook, RulesetChoice
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.party import PARTY_FIELDS, HeadCount, Members, Mounts, Party, Rations

DEFAULT_START = "5050"


class PartySheet(Input):
    """A party as it sets out."""

    name: Name = "The party"
    members: Members
    mounted: Flag = False
    mounts: Mounts = Field(default=[])
    """The animals one by one, which only pushing needs."""
    pack_animals: HeadCount = 0
    """They bring a mount's limits, not its speed."""
    vehicle: Id | None = None
    """A cart, wagon or boat."""
    followers: HeadCount = 0
    """Unnamed people who keep up, and eat."""
    mapping_supplies: Flag = True
    pathfinder: Flag = False
    mount: Id | None = None
    """Gives every rider a mount of this kind."""
    rations: Rations | None = None
    """Not tracked if left out."""
    camp: CampOrders | None = None
    """Standing orders for every night. With none, a night has no fire, watch or sleep checks."""


class Setup(Input):
    """A party, and the world that it sets out in."""

    party: PartySheet
    ruleset: RulesetChoice = DEFAULT_RULESET
    map: Map = Map()
    tables: Tables = Field(default=[])
    start: HexId = DEFAULT_START
    terrain: Id | None = None
    """What the first hex is made of, if the map does not say. Light, if it is not listed."""
    season: Season | None = None
    """By default the date's, or spring. With a date, it lasts until the next change of season."""
    date: Date | None = None
    """Of the first day. The session keeps it, and the season follows."""


def set_up(rulebook: Rulebook, setup: Setup, secrecy: Secrecy = "secret") -> Turn:
    """Make a world with the party in it. Refuses whatever in `setup` breaks the rules."""
    rules = rulebook.resolve(setup.ruleset)
    map, sheet, start = setup.map, setup.party, setup.start
    map.check(rules)
    TableSet(setup.tables).check(rules)
    terrain = rules.ground(setup.terrain or rules.start_terrain).terrain
    if start in map.hexes and not (map.hexes[start].terrain or setup.terrain):
        raise Refusal("terrain_needed", f"The map does not say what {start} is. Give its terrain.")
    party = Party(**{name: getattr(sheet, name) for name in PARTY_FIELDS})
    party = party.outfitted(rules, "/party", sheet.mount)

    world = World()
    land = map.model_copy(update={"routes": []})
    world.set_documents(map=land, routes=map.routes_by_id, rules=rules, tables=setup.tables)
    known = Knowledge(start, party, "spring", rations=sheet.rations)
    set_date(rules, known, setup.date)
    known.season = rules.season(setup.season or known.season)
    return play_turn(world, State(Truth(start, secrecy), known), CalmDice(), _set_out, terrain)


def _set_out(turn: Turn, terrain: str) -> None:
    start = turn.known.position
    take_in(turn, turn.known.party, "/party")
    name_terrain(turn, start, terrain, assumed=False)
    seen = look_round(turn, start)
    leave_footstep(turn)
    chart(turn, seen)
    turn.announce(SetOut(turn.known.party.name, start, seen.features, seen.name))
