"""What the referees are told, and their buttons. None of it is ever sent to a channel."""

from discord import ButtonStyle

from hexmarch.discord_bot.buttons import Button, Row, order_rows, view_of
from hexmarch.discord_bot.channels import PartyChannel
from hexmarch.discord_bot.client import Hexmarch, Json
from hexmarch.discord_bot.key import key_of_event, key_of_hex
from hexmarch.discord_bot.messages import Message, descriptions, short, small_print, standing
from hexmarch.discord_bot.timers import IN_FOOTER, timers_footer, timers_of

_EVENTS_READ, _EVENTS_RETOLD = 50, 8
_DESCRIPTION_RETOLD = 200
_HOW_TO_RULE = "Give the order yourself (/party go takes a terrain), or press Resume to drop it."
_AFTER_A_DEATH = (
    "The dead do not walk: use /referee change with leave, or /referee member with carried."
)
_ALWAYS_TOLD = "encountered", "mishap_suffered", "ruling_needed"


async def truth(
    api: Hexmarch, party: PartyChannel, lines: list[str] | None = None, pace: str | None = None
) -> Message:
    """`lines`, or else the latest events and this hex's key, with the true place and buttons."""
    # Read first, so that the buttons are stale if anything is played meanwhile.
    seen = (await api.get(f"{party.path}/player"))["last_event"]
    view = await api.get(party.path)
    log = await api.get(f"{party.path}/events", after=max(0, view["last_event"] - _EVENTS_READ))
    events = [it for it in log["events"] if not (it["undone"] or is_routine(it))]
    if lines is None:
        lines = [_abridged(it["summary"], [it]) for it in events[-_EVENTS_RETOLD:]]
        hex = view["position"]
        lines += key_of_hex(hex, await api.get(f"{party.path}/hexes/{hex}"))
        lines += timers_of(view)[IN_FOOTER:]
    if view["waiting_for_referee"] and any(it["type"] == "ruling_needed" for it in events[-1:]):
        lines = [*lines, _HOW_TO_RULE]
    rows = []
    if not (view["players_may_order"] or view["ended"]):
        rows = order_rows(view, await api.get(f"{party.path}/options", pace=pace), pace)
    rows.append(_rulings(view, events))
    footer = small_print(
        f"{short(view['party']['name'])} truly at {view['position']}",
        f"lost, and takes it for {view['believed_position']}" if view["lost"] else None,
        *standing(view),
        f"sight {view['sight']}" if view["sight"] else None,
    )
    footer += f" · <#{party.channel_id}>{timers_footer(view)}"
    return Message(lines, footer, buttons=view_of(party.session, seen, rows))


def retold(events: list[Json], summary: str | None = None) -> list[str]:
    """The referee's `summary` of these events, or else each one's own, and then their keys."""
    if summary is None:
        lines = [_abridged(it["summary"], [it]) for it in events]
    else:
        lines = [_abridged(summary, events)]
    # A party that circles enters one hex again and again.
    keys = dict.fromkeys(tuple(key_of_event(it)) for it in events)
    lines += [line for key in keys for line in key]
    # There is a button for the last alone.
    if len(signs := [str(it["roll_number"]) for it in events if it.get("signs")]) > 1:
        lines.append(f"For /referee reveal, those signs are rolls {', '.join(signs)}.")
    return [*lines, _AFTER_A_DEATH] if any(map(_is_death, events)) else lines


def _abridged(summary: str, events: list[Json]) -> str:
    """The channel has each description whole. Here it would crowd out the secrets."""
    for text in descriptions(events):
        if len(text) > _DESCRIPTION_RETOLD:
            summary = summary.replace(text, f"{text[:_DESCRIPTION_RETOLD].rsplit(' ', 1)[0]}…")
    return summary


def is_routine(event: Json) -> bool:
    if event["type"] == "lost_checked":
        return not (event["lost"] or event["pathfinder_saved"])
    if event["type"] == "hazard_rolled":
        # What else comes of the die has events of its own.
        return not event.get("signs")
    if event["type"] == "search_checked":
        return bool(event["passed"])
    return bool(event["type"] == "encounter_checked")


def calls_for_referee(event: Json) -> bool:
    """Whether the referees are sent it, wherever it was played."""
    return bool(event["type"] in _ALWAYS_TOLD or event.get("signs") or _is_death(event))


def _is_death(event: Json) -> bool:
    return event["type"] == "tired" and any(it["died"] for it in event["members"])


def _rulings(view: Json, events: list[Json]) -> Row:
    row = []
    for event in reversed(events):
        if event["day"] != view["day"] or event.get("what") == "encounter":
            break
        if number := event.get("encounter_number"):
            label = f"Reveal encounter {number}"
            row.append(Button(label, "reveal", str(number), style=ButtonStyle.primary))
            break
    row += _reveal_roll(view, events)
    if view["waiting_for_referee"]:
        row.append(Button("Resume", "resume", style=ButtonStyle.success))
    return [*row, Button("True map", "true-map")]


def _reveal_roll(view: Json, events: list[Json]) -> Row:
    """For the last roll or signs, unless that is old or has been revealed."""
    last = next((it for it in reversed(events) if it.get("roll_number")), None)
    if not last or last["type"] == "revealed":
        return []
    is_signs = last["type"] == "hazard_rolled"
    # Signs pause nothing, so those of the night are first read in the morning.
    if view["day"] - last["day"] > (1 if is_signs else 0):
        return []
    label = "Reveal signs" if is_signs else f"Reveal roll {last['roll_number']}"
    # By its event, since after an undo the next roll takes the same number.
    return [Button(label, "reveal-roll", str(last["number"]), style=ButtonStyle.primary)]
