"""Checks that a session names nothing that its rules lack."""

from collections.abc import Iterator
from dataclasses import replace

from hexmarch.atlas.maps import check_hex
from hexmarch.atlas.rolling import TableSet
from hexmarch.errors import Invalid
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.dates import named
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.camping import Camping


def check_session(world: World, state: State) -> None:
    """Refuse a world or state that names something its rules do not have."""
    rules = world.rules
    check_state(rules, state)
    world.atlas.as_map().check(rules)
    TableSet(world.referees_tables).check(rules)
    check_entries(rules, {name: world.layers[name].all() for name in ("chart", "corrections")})


def check_entries(rules: Ruleset, entries: Entries) -> None:
    """Refuse edited or mapped hexes that name a terrain or population that `rules` lack."""
    for hex in filter(None, entries.get("hexes", {}).values()):
        check_hex(hex, rules, "/hexes")
    for seen in sightings(entries):
        if seen.terrain:
            rules.ground(seen.terrain, "/chart")


def sightings(entries: Entries) -> Iterator[Sighting]:
    """Those on the players' map, and those kept aside to correct it."""
    corrections = filter(None, entries.get("corrections", {}).values())
    kept = (correction.sighting for correction in corrections)
    return filter(None, (*entries.get("chart", {}).values(), *kept))


def check_state(rules: Ruleset, state: State) -> None:
    """Refuse a party, season, date, camp or veer in progress that `rules` cannot play."""
    known = state.known
    known.party.outfitted(rules, "/party")
    for left in known.left_behind:
        replace(known.party, mounts=left.mounts, vehicle=left.vehicle).outfitted(
            rules, "/left_behind"
        )
    rules.season(known.season)
    if known.date:
        named(rules, known.date)
    if known.today and known.today.camp:
        Camping.of(rules)
    effect = state.truth.effect
    if effect and effect.kind == "veer" and str(effect.degrees) not in rules.lost.veer_faces:
        raise Invalid(f"The party is on a veer of {effect.degrees} degrees.", "/lost/veer_faces")
