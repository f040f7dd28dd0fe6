"""Buttons. Each one's id holds all that is needed to act on it, so it outlives the process."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

import discord
from discord import ButtonStyle

from hexmarch.discord_bot.client import Json
from hexmarch.discord_bot.messages import short, spaced
from hexmarch.discord_bot.units import cost_in

_ID = re.compile(r"hexmarch:(\w+):(\d+):([a-z-]+):(\w*)(?::(\d+))?")
_LABEL_LENGTH = 80
_COMPASS_ROWS = ("nw", "n", "ne"), ("w", "e"), ("sw", "s", "se")


class Press(NamedTuple):
    """What pressing a button asks for."""

    session: str
    seen: int
    """The number of the players' last event when it was shown."""
    action: str
    argument: str = ""
    pace: int | None = None
    """The chosen pace's place among the ruleset's paces, since a name may be too long for an id."""

    def __str__(self) -> str:
        return ":".join(["hexmarch", *(str(it) for it in self if it is not None)])

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        if not (found := _ID.fullmatch(custom_id)):
            return None
        return cls(found[1], int(found[2]), found[3], found[4], int(found[5]) if found[5] else None)


class Button(NamedTuple):
    label: str
    action: str
    argument: str = ""
    enabled: bool = True
    style: ButtonStyle = ButtonStyle.secondary
    pace: int | None = None


Row = list[Button]


def view_of(session: str, seen: int, rows: list[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for it in row:
            custom_id = str(Press(session, seen, it.action, it.argument, it.pace))
            view.add_item(
                discord.ui.Button(
                    label=short(it.label, _LABEL_LENGTH),
                    custom_id=custom_id,
                    disabled=not it.enabled,
                    style=it.style,
                    row=number,
                )
            )
    # Presses are read from their ids, so discord.py need not keep the view.
    view.stop()
    return view


def presses_of(message: discord.Message) -> Iterator[Press]:
    for row in message.components:
        for item in row.children if isinstance(row, discord.ActionRow) else ():
            if press := Press.parse(item.custom_id or ""):
                yield press


def order_rows(view: Json, options: Json, pace: str | None = None) -> list[Row]:
    """The compass and the other orders, from the players' or the referee's view and options.

    `pace` is one that has been chosen for these buttons, and that `options` was asked with.
    """
    offers, is_day = options["offers"], view["phase"] in ("morning", "march")
    unit, paces = offers["unit"], offers["paces"]
    moves = {move["direction"]: move for move in options["moves"]}
    rows = [[_move(unit, moves[it]) for it in row if it in moves] for row in _COMPASS_ROWS]
    tasks = [
        Button(_priced(unit, it.title(), options[f"{it}_cost"]), it, enabled=options["can_search"])
        for it in ("search", "look")
    ]
    # A row holds five. The other ways to find food are typed.
    for activity in offers["activities"][:1]:
        tasks.append(Button(activity.title(), "forage", activity, options["can_forage"]))
    if "forced_march" not in offers["lacks"]:
        tasks.append(Button("Forced march", "forced-march", enabled=options["can_force_march"]))
    rows.append(tasks)
    if pace:
        rows = [[it._replace(pace=paces.index(pace)) for it in row] for row in rows]
    if len(paces) > 1:
        kept = view["pace"] if is_day and view["pace"] in paces else offers["default_pace"]
        place = paces.index(pace or kept)
        label = f"Pace · {spaced(paces[place])}"
        rows[0].append(Button(label, "pace", pace=(place + 1) % len(paces)))
    rows[-1].append(Button("Camp" if is_day else "Finish the night", "end-day"))
    return rows


def _move(unit: Json, move: Json) -> Button:
    direction = move["direction"]
    # Pressing it tells the referee how to say what lies that way.
    is_open = move["allowed"] or move.get("code") == "terrain_needed"
    label = _priced(unit, direction.upper(), move["owed"])
    if move["owed"] is None:
        label += " · unmapped"
    elif move["route"] != "wild":
        label += f" by {move['route']}"
    label = label if is_open else direction.upper()
    return Button(label, "move", direction, is_open, ButtonStyle.primary)


def _priced(unit: Json, label: str, cost: int | None) -> str:
    return label if cost is None else f"{label} · {cost_in(unit, cost)}"
