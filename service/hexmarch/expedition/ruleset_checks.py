"""Checks that a session names nothing that its rules lack."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from hexmarch.atlas.atlas import Atlas
from hexmarch.atlas.grid import DIRECTIONS, Layout
from hexmarch.atlas.maps import check_hex
from hexmarch.atlas.rolling import TableSet
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.layer_table import WHOLE
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.day.dates import named_date
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.camping import Camping


def check_session(world: World, state: State) -> None:
    """Refuse a world or state that names something its rules do not have."""
    check_party(world, state)
    check_land(world.land)


def check_new_rules(world: World, state: State, old: Ruleset) -> None:
    """As `check_session`, for every party. Their maps are read only if a terrain has gone."""
    rules, others = world.rules, world.other_parties
    check_state(rules, state)
    _check_map_and_tables(world.land)
    if rules.unit != old.unit:
        _require_no_points_in_hand(old, state)
        if others:
            others.require(partial(_require_no_points_in_hand, old))
    if not old.grounds.keys() <= rules.grounds.keys():
        check_entries(rules, {"common": world.land.common.all()})
        for each in world, *(it.world for it in (others.each() if others else ())):
            _check_players_map(each)


def _require_no_points_in_hand(old: Ruleset, state: State) -> None:
    """Points would be read in the new unit, so that 480 minutes became 480 miles."""
    known = state.known
    if not known.ended and (known.today or known.progress):
        mend = "End its day" if known.today else "Finish its step, or adjust its progress to null,"
        raise Refusal(
            "day_already_started",
            f"These rules do not count in {old.unit.many}, so they cannot begin on the march.",
            f"{known.party.name} is on the march. {mend} first.",
        )


def check_land(land: Land) -> None:
    _check_map_and_tables(land)
    check_entries(land.rules, {"common": land.common.all()})


def _check_map_and_tables(land: Land) -> None:
    # An indexed map has passed before, so all of it is read only to name a hex at fault.
    if not (land.is_indexed and _has_every_kind(land.rules, land.atlas)):
        land.atlas.as_map().check(land.rules)
    TableSet(land.referees_tables).check(land.rules)


def _has_every_kind(rules: Ruleset, atlas: Atlas) -> bool:
    try:
        for hex in atlas.unlisted, *atlas.terrain_index().kinds_in_use().values():
            check_hex(hex, rules, "")
    except Invalid:
        return False
    return True


def check_party(world: World, state: State) -> None:
    check_state(world.rules, state)
    _check_players_map(world)


def _check_players_map(world: World) -> None:
    drawn = {name: world.layers[name].all() for name in ("chart", "corrections")}
    check_entries(world.rules, drawn)


def check_restored(world: World, state: State, entries: Entries, pointer: str) -> None:
    """Check only what an undo step has just put back, since a campaign has many thousands."""
    check_exits(world.atlas.layout, entries, pointer)
    if "rules" in entries:
        check_session(world, state)
        return
    check_state(world.rules, state)
    check_entries(world.rules, entries)
    if "tables" in entries:
        TableSet(world.land.referees_tables).check(world.rules, f"{pointer}/tables")
    edits = filter(None, entries.get("route_edits", {}).values())
    given = entries.get("routes", {}).get(WHOLE, {})
    for route in *given.values(), *filter(None, (edit.route for edit in edits)):
        route.check(world.atlas.layout, f"{pointer}/routes")


def check_exits(layout: Layout, entries: Entries, pointer: str) -> None:
    for seen in sightings(entries):
        if any(exit.direction not in DIRECTIONS[layout] for exit in seen.exits):
            raise Invalid(f"The players' map has a direction that {layout} lacks.", pointer)


def check_entries(rules: Ruleset, entries: Entries) -> None:
    """Refuse edited or mapped hexes that name a terrain or population that `rules` lack."""
    for hex in filter(None, entries.get("hexes", {}).values()):
        check_hex(hex, rules, "/hexes")
    for seen in sightings(entries):
        if seen.terrain:
            rules.ground(seen.terrain, "/chart")
    for epoch in filter(None, entries.get("epoch", {}).values()):
        rules.season(epoch.season, "/epoch")
        if epoch.date:
            named_date(rules, epoch.date)


def sightings(entries: Entries) -> Iterator[Sighting]:
    """Every sighting in `entries`: on the players' map, the common map, or in a correction."""
    corrections = filter(None, entries.get("corrections", {}).values())
    kept = (correction.sighting for correction in corrections)
    return filter(
        None, (*entries.get("chart", {}).values(), *entries.get("common", {}).values(), *kept)
    )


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
        named_date(rules, known.date)
    if known.today and known.today.camp:
        Camping.of(rules)
    effect = state.truth.today.effect
    if effect and effect.kind == "veer" and str(effect.degrees) not in rules.navigation.veer_faces:
        raise Invalid(f"The party is on a veer of {effect.degrees} degrees.", "/lost/veer_faces")
