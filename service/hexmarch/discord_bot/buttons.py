"""Buttons. Each one's id holds all that is needed to act on it, so it outlives the process."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

import discord
from discord import ButtonStyle

from hexmarch.discord_bot.client import Json
from hexmarch.discord_bot.messages import counted

_ID = re.compile(r"hexmarch:(\w+):(\d+):([a-z-]+):(\w*)")
_COMPASS_ROWS = ("nw", "n", "ne"), ("w", "e"), ("sw", "s", "se")


class Press(NamedTuple):
    """What pressing a button asks for."""

    session: str
    seen: int
    """The number of the players' last event when it was shown."""
    action: str
    argument: str = ""

    def __str__(self) -> str:
        return ":".join(["hexmarch", *map(str, self)])

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        found = _ID.fullmatch(custom_id)
        return cls(found[1], int(found[2]), found[3], found[4]) if found else None


class Button(NamedTuple):
    label: str
    action: str
    argument: str = ""
    enabled: bool = True
    style: ButtonStyle = ButtonStyle.secondary


Row = list[Button]


def view_of(session: str, seen: int, rows: list[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for it in row:
            custom_id = str(Press(session, seen, it.action, it.argument))
            view.add_item(
                discord.ui.Button(
                    label=it.label,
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


def order_rows(view: Json, options: Json) -> list[Row]:
    """The compass and the other orders, from the players' or the referee's view and options."""
    moves = {move["direction"]: move for move in options["moves"]}
    compass = [[_move(moves[it]) for it in row if it in moves] for row in _COMPASS_ROWS]
    is_day = view["phase"] in ("morning", "march")
    others = [
        Button(_priced("Search", options["search_cost"]), "search", enabled=options["can_search"]),
        Button(_priced("Look", options["look_cost"]), "look", enabled=options["can_search"]),
        Button("Forage", "forage", enabled=options["can_forage"]),
        Button("Forced march", "forced-march", enabled=options["can_force_march"]),
        Button("Camp" if is_day else "Finish the night", "end-day"),
    ]
    return [*compass, others]


def _move(move: Json) -> Button:
    direction = move["direction"]
    # Pressing it tells the referee how to say what lies that way.
    is_open = move["allowed"] or move.get("code") == "terrain_needed"
    label = _priced(direction.upper(), move["owed"])
    if move["owed"] is None:
        label += " · unmapped"
    elif move["route"] != "wild":
        label += f" by {move['route']}"
    label = label if is_open else direction.upper()
    return Button(label, "move", direction, is_open, ButtonStyle.primary)


def _priced(label: str, cost: int | None) -> str:
    return label if cost is None else f"{label} · {counted(cost, 'pt')}"
