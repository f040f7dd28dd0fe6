"""What the referees are told, and their buttons. None of it is ever sent to a channel."""

from discord import ButtonStyle

from hexmarch.discord_bot.buttons import Button, Row, order_rows, view_of
from hexmarch.discord_bot.channels import PartyChannel
from hexmarch.discord_bot.client import Hexmarch, Json
from hexmarch.discord_bot.messages import Message, short, small_print, standing

_EVENTS_READ, _EVENTS_RETOLD = 50, 8
_HOW_TO_RULE = "Give the order yourself (/party go takes a terrain), or press Resume to drop it."


async def truth(api: Hexmarch, party: PartyChannel, lines: list[str] | None = None) -> Message:
    """`lines`, or else the latest events, with where the party truly is and what to do next."""
    # Read first, so that the buttons are stale if anything is played meanwhile.
    seen = (await api.get(f"{party.path}/player"))["last_event"]
    view = await api.get(party.path)
    log = await api.get(f"{party.path}/events", after=max(0, view["last_event"] - _EVENTS_READ))
    events = [it for it in log["events"] if not (it["undone"] or is_routine(it))]
    if lines is None:
        lines = [event["summary"] for event in events[-_EVENTS_RETOLD:]]
    if view["waiting_for_referee"] and any(it["type"] == "ruling_needed" for it in events[-1:]):
        lines = [*lines, _HOW_TO_RULE]
    rows = []
    if not (view["players_may_order"] or view["ended"]):
        rows = order_rows(view, await api.get(f"{party.path}/options"))
    rows.append(_rulings(view, events))
    footer = small_print(
        f"{short(view['party']['name'])} truly at {view['position']}",
        f"lost, and takes it for {view['believed_position']}" if view["lost"] else None,
        *standing(view),
    )
    footer += f" · <#{party.channel_id}>"
    return Message(lines, footer, buttons=view_of(party.session, seen, rows))


def is_routine(event: Json) -> bool:
    if event["type"] == "lost_checked":
        return not (event["lost"] or event["pathfinder_saved"])
    return bool(event["type"] == "encounter_checked")


def _rulings(view: Json, events: list[Json]) -> Row:
    row = []
    for event in reversed(events):
        if event["day"] != view["day"] or event.get("what") == "encounter":
            break
        if number := event.get("encounter_number"):
            label = f"Reveal encounter {number}"
            row.append(Button(label, "reveal", str(number), style=ButtonStyle.primary))
            break
    if view["waiting_for_referee"]:
        row.append(Button("Resume", "resume", style=ButtonStyle.success))
    return [*row, Button("True map", "true-map")]
