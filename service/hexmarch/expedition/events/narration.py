"""A command's events as a referee would tell them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from hexmarch.expedition.events.base import Arrival, Deed, Event, Interest, Told
from hexmarch.expedition.events.public import DayEnded, JourneyEnded
from hexmarch.travel import words

_MOST_TOLD = 30


def narrate(events: Sequence[Event]) -> str:
    """One summary of stamped events. Many days are cut down to what stands out."""
    if not events:
        return ""
    if events[0].day != events[-1].day:
        return " ".join(_many_days(events))
    told = [event for event in events if event.interest() > Interest.ROUTINE]
    lines = list(_one_day(told))
    if told and isinstance(last := told[-1], Arrival):
        left = last.remaining
        lines.append(f"That leaves {words.points(left)}." if left else "The day's travel is done.")
    return _flowing(lines)


def _flowing(lines: Sequence[Told]) -> str:
    """The party is named once, and is "it" for as long as it stays the subject."""
    told, is_subject = [], False
    for line in lines:
        again = is_subject and type(line) is Deed and line.subject == "The party"
        told.append(str(Deed(line[0], "It", line[2]) if again else line))
        is_subject = type(line) is Deed and not line.then
    return " ".join(told)


def _one_day(events: Sequence[Event]) -> Iterator[Told]:
    """Steps with nothing to see are run together into one sentence."""
    steps: list[Arrival] = []
    for event in events:
        if isinstance(event, Arrival) and not event.features:
            steps.append(event)
            continue
        if steps:
            yield _walk(steps)
            steps = []
        yield event.told
    if steps:
        yield _walk(steps)


def _walk(steps: list[Arrival]) -> Told:
    if len(steps) == 1:
        return steps[0].told
    legs: list[str] = []
    course = None
    for _, alike in groupby(steps, lambda s: s.name or (s.direction, s.route, s.terrain)):
        *passed, last = alike
        legs.append(last.tell_going(len(passed) + 1, onward=course == (last.direction, last.route)))
        course = last.direction, last.route
    return Deed(", then ".join(legs))


def _many_days(events: Sequence[Event]) -> Iterator[str]:
    nights = [event for event in events if isinstance(event, DayEnded)]
    rests = sum(night.rested for night in nights)
    end = events[-1] if isinstance(events[-1], JourneyEnded) else nights[-1] if nights else None
    if rests and not isinstance(end, JourneyEnded):
        first = "" if nights[0].rested else "makes camp, then "
        yield f"The party {first}rests for {words.counted(rests, 'day')}."
    elif len(nights) > 1:
        idle = f", {rests} of them without travel" if rests else ""
        yield f"{len(nights)} days go by{idle}."

    notable = [e for e in events if e is not end and e.interest() == Interest.NOTABLE]
    if (untold := len(notable) - _MOST_TOLD) > 0:
        yield f"The log has {words.counted(untold, 'earlier event')}."
    for day, happenings in groupby(notable[-_MOST_TOLD:], lambda event: event.day):
        yield f"Day {day}. {_flowing([event.told for event in happenings])}"

    if isinstance(end, JourneyEnded):
        yield end.summary
    if nights and (food := nights[-1].tell_food()):
        yield food
