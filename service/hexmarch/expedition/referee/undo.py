"""Taking back a command."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexmarch.errors import Invalid
from hexmarch.expedition.events.base import Arrival, Event
from hexmarch.expedition.events.company import (
    MapShared,
    Merged,
    Resumed,
    RulingAwaited,
    RulingNeeded,
    Split,
)
from hexmarch.expedition.events.effects import Affected
from hexmarch.expedition.events.march import (
    Advanced,
    DayStarted,
    EncounterBegan,
    ForcedMarchDeclared,
    JourneyEnded,
    Searched,
    Spent,
)
from hexmarch.expedition.events.night import DayEnded, NightPassed
from hexmarch.expedition.events.records import PartyChanged, RecordChanged, Revealed, Undone
from hexmarch.expedition.events.secret import (
    Adjusted,
    EncounterChecked,
    Encountered,
    MishapSuffered,
    Scheduled,
    TableRolled,
    WorldEdited,
)
from hexmarch.expedition.events.sight import Looked
from hexmarch.expedition.events.upkeep import Foraged, TimerSet
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import State
from hexmarch.expedition.procedures.company.reliance import built_on, require_nothing_built_on
from hexmarch.expedition.procedures.company.whereabouts import publish_whereabouts, whereabouts_of
from hexmarch.expedition.procedures.day.dates import up_to_date
from hexmarch.expedition.ruleset_checks import check_restored
from hexmarch.expedition.turn import Turn
from hexmarch.rules.unit import Unit
from hexmarch.travel import words

_DESCRIPTIONS: dict[type, str] = {
    PartyChanged: "the change to the party",
    RecordChanged: "the change to the record",
    Revealed: "what was last revealed",
    Adjusted: "the adjustment",
    Scheduled: "the schedule of encounters",
    TableRolled: "the roll on a table",
    WorldEdited: "the edit",
    Split: "the split",
    Merged: "the merging of the parties",
    Resumed: "the word to go on",
    Encountered: "the encounter",
    EncounterBegan: "the encounter",
    MishapSuffered: "the mishap",
    RulingNeeded: "the order that needed a ruling",
    RulingAwaited: "the order that needed a ruling",
}


@dataclass(frozen=True, slots=True)
class Earlier:
    """How things stood before a command."""

    state: State
    entries: Entries
    players_saw: bool
    events: Sequence[Event] = ()
    """The referee's events of that command, which undo marks in place."""
    player_events: Sequence[Event] = ()


def handle_undo(turn: Turn, earlier: Earlier) -> None:
    """Go back to `earlier`. The dice counts go too, so the same orders meet the same rolls.

    Refused with `built_on`.
    """
    world, (place, _) = turn.world, whereabouts_of(turn.state)
    require_nothing_built_on(turn, earlier.entries)
    world.restore(earlier.entries)
    turn.state, turn.is_own_doing = up_to_date(world, earlier.state), False
    turn.truth, turn.known = turn.state.truth, turn.state.known
    if world.other_parties:
        require_playable(turn, earlier.entries)
        if "whereabouts" not in earlier.entries:
            # The command may be from before there was any other party to publish them to.
            world.whereabouts.put(place, None)
            publish_whereabouts(turn)
    turn.record(_undone(earlier.events, world.rules.unit))
    if earlier.players_saw:
        turn.show(_undone(earlier.player_events, world.rules.unit))
    for event in *earlier.events, *earlier.player_events:
        event.undone = True
    for event in earlier.player_events:
        if isinstance(event, Revealed):
            event.hex, event.text, event.summary = None, "", "The referee has taken this back."


def require_playable(turn: Turn, restored: Entries) -> None:
    """Refuse with `built_on` if another party's change of rules has made `restored` invalid."""
    # Where an edit is taken away, the hex is again as the map gave it.
    hexes = {id: turn.world.atlas.hex(id) for id in restored.get("hexes", ())}
    try:
        check_restored(turn.world, turn.state, restored | {"hexes": hexes}, "")
    except Invalid as error:
        raise built_on(f"The rules have changed since. {error.detail}") from None


def _undone(events: Sequence[Event], unit: Unit) -> Undone:
    """Say what is taken back. Given only the players' events, it tells them nothing new."""
    if not events:
        return Undone()
    named = [text for event in events if (text := _description(event, unit))]
    if isinstance(events[0], MapShared):
        named.append("the sharing of maps")
    if isinstance(events[0], Affected) and not named:
        named.append("what befell the party")
    if isinstance(events[0], EncounterChecked) and not named:
        named.append("the check for an encounter")
    days = [event.day for event in events if isinstance(event, DayEnded)]
    span = f"days {days[0]} to {events[-1].day}" if days else ""
    if isinstance(events[-1], JourneyEnded):
        named = [named[-1] + (f", over {span}" if days and days[0] < events[-1].day else "")]
    elif len(days) > 1:
        named = [span]
    # Of a path's steps, only the last is named.
    steps = [text for text in named if text.startswith("the move to ")]
    named = [text for text in dict.fromkeys(named) if text not in steps or text == steps[-1]]
    what = words.listed(named or [f"what happened last on day {events[-1].day}"])
    return Undone(what, events[0].number, events[-1].number)


def _description(event: Event, unit: Unit) -> str | None:
    match event:
        case JourneyEnded():
            return f"the journey toward {event.goal}"
        case Arrival():
            return f"the move to {event.hex}"
        case Advanced():
            return f"the move toward {event.toward}"
        case DayEnded() | NightPassed():
            return f"the end of day {event.day}"
        case DayStarted():
            return f"the start of day {event.day}"
        case Searched():
            return "the search"
        case Looked():
            return "the climb for a view"
        case Foraged():
            return "the search for food"
        case Spent():
            return f"the spending of {unit.tell(event.cost)}"
        case ForcedMarchDeclared():
            return "the forced march"
        case TimerSet():
            return f"the change to the timer {event.name}"
    return _DESCRIPTIONS.get(type(event))
