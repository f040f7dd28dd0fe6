"""A command's events as a referee would tell them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from hexmarch.expedition.events.base import Arrival, Event, Interest, Sentence, Told
from hexmarch.expedition.events.march import DayStarted, JourneyEnded, Strayed
from hexmarch.expedition.events.night import DayEnded, Sleeper, Slept
from hexmarch.expedition.events.secret import LostChecked
from hexmarch.expedition.events.sight import Sighted
from hexmarch.expedition.events.upkeep import RestPaused
from hexmarch.travel import words

_MOST_TOLD = 30
_STRAYING = LostChecked, Strayed


def narrate(events: Sequence[Event]) -> str:
    """One summary of stamped events. A run of whole days is cut down to what stands out."""
    nights = [event for event in events if type(event) is DayEnded]
    if len(nights) < 2 or (len(nights) == 2 and isinstance(events[-1], RestPaused)):
        # A check that the referee has asked for may be all that there is to tell.
        return _in_full(events) or _flowing([event.told for event in events])
    # A day that has been paused, or a journey's last, is told in full.
    is_whole = nights[-1].day == events[-1].day and not isinstance(
        events[-1], RestPaused | JourneyEnded
    )
    last_day = None if is_whole else events[-1].day
    earlier = [event for event in events if event.day != last_day]
    lines = [*_in_brief(earlier), _in_full(events[len(earlier) :])]
    if nights[-1].day != last_day:
        lines.append(nights[-1].tell_food())
    return " ".join(filter(None, lines))


def _in_full(events: Sequence[Event]) -> str:
    """Tell every event that is not routine. Steps share a sentence until one has more to tell."""
    lines: list[Told] = []
    steps: list[Arrival] = []
    last = None
    for event in events:
        if event.interest() is Interest.ROUTINE:
            continue
        if type(event) in _STRAYING and last and last.told == event.told:
            # Each watch of a long step has its own check, and may go the same way wrong.
            continue
        last = last if isinstance(event, Sighted) else event
        if isinstance(event, Arrival):
            steps.append(event)
            if not (event.features or event.description):
                continue
        if steps:
            lines.append(_walk(steps))
            steps = []
        if not isinstance(event, Arrival):
            lines.append(event.told)
    if steps:
        lines.append(_walk(steps))
    if isinstance(last, Arrival):
        left = last.remaining
        lines.append(
            f"That leaves {last.tell_points(left)}." if left else "The day's travel is done."
        )
    return _flowing(lines)


def _flowing(lines: Sequence[Told]) -> str:
    """Join the lines, writing "It" for "The party" while the party stays the subject."""
    told, is_subject = [], False
    for line in lines:
        if isinstance(line, str):
            told.append(line)
            is_subject = False
        else:
            again = is_subject and line.subject == "The party"
            told.append(line.with_subject("It" if again else line.subject))
            is_subject = not line.then
    return " ".join(told)


def _walk(steps: list[Arrival]) -> Told:
    if len(steps) == 1:
        return steps[0].told
    legs: list[str] = []
    course = None
    for _, alike in groupby(
        steps, lambda s: s.hex if s.name or s.settlement else (s.direction, s.tell_way(), s.terrain)
    ):
        *passed, last = alike
        legs.append(
            last.tell_going(len(passed) + 1, onward=course == (last.direction, last.tell_way()))
        )
        course = last.direction, last.tell_way()
    return Sentence(", then ".join(legs), then=steps[-1].tell_place())


def _in_brief(events: Sequence[Event]) -> Iterator[str]:
    nights = [event for event in events if isinstance(event, DayEnded)]
    rests, days = sum(night.rested for night in nights), words.counted(len(nights), "day")
    steps = sum(isinstance(event, Arrival) for event in events)
    until = f", up to {nights[-1].date}" if nights[-1].date else ""
    if rests and not steps and all(night.rested for night in nights[1:]):
        first = "" if nights[0].rested else "ends the day, then "
        yield f"The party {first}rests for {words.counted(rests, 'day')}{until}."
    else:
        idle = f", {rests} of them at rest" if rests and len(nights) > 1 else ""
        if steps:
            way = words.counted(steps, "hex", "hexes")
            yield f"The party covers {way} in {days if len(nights) > 1 else 'a day'}{idle}{until}."
        else:
            yield f"{days} go by{idle}{until}." if len(nights) > 1 else "The party ends the day."

    notable = [event for event in events if event.interest() == Interest.NOTABLE]
    # A description is given only once, so it is never left to the log.
    described = [it for it in notable[:-_MOST_TOLD] if isinstance(it, Arrival) and it.description]
    told = [*described, *notable[-_MOST_TOLD:]]
    if untold := len(notable) - len(told):
        yield f"The log has {words.counted(untold, 'earlier event')}."
    for day, happenings in groupby(told, lambda event: event.day):
        yield f"Day {day}. {_flowing(list(map(_what_stands_out, happenings)))}"

    if sleeps := [event.members for event in events if isinstance(event, Slept)]:
        yield _tell_of_sleep(sleeps)

    mornings = [event for event in events if isinstance(event, DayStarted)]
    if mornings and (last := mornings[-1]).exhaustion:
        # A rest leaves only the levels from bad nights, and a good night clears those.
        slept_well = not sleeps or all(it.good_night for it in sleeps[-1])
        if not (nights[-1].rested and slept_well):
            yield f"By day {last.day} the party is {last.wording.tired(last.exhaustion)}."


def _what_stands_out(event: Event) -> Told:
    if isinstance(event, DayEnded) and event.camp:
        return words.sentence(event.camp.tell_fumbles())
    return event.told


def _tell_of_sleep(sleeps: list[list[Sleeper]]) -> str:
    nights = words.counted(len(sleeps), "night")
    if tired := {it.id: it.name for night in sleeps for it in night if not it.good_night}:
        bad = sum(not all(it.good_night for it in night) for night in sleeps)
        who, many = words.some_of([*tired.values()], len(sleeps[-1]))
        if len(sleeps) == 1:
            return words.sentence(f"{who} sleep{'' if many else 's'} badly")
        when = f"on {bad} of the {nights}" if bad < len(sleeps) else "every night"
        if len(tired) == 1:
            return words.sentence(f"{who} sleeps badly {when}")
        return words.sentence(f"{who} {'have' if many else 'has'} some bad nights")
    healed = sum(night[0].healed for night in sleeps)
    heals = f", and heals {words.counted(healed, 'hit point')}" if healed else ""
    return f"Everyone sleeps well for {nights}{heals}."
