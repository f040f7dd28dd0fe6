"""Asking the stateless rules, and laying out small worlds to try them in."""

import pytest

DW, DH = "dolmenwood", "dungeon_hours"
both = pytest.mark.parametrize("ruleset", [DW, DH])

# Three d6 for each row of the table of consequences.
MISHAP, ENCOUNTER, CIRCLING = [1, 1, 1], [1, 1, 2], [1, 2, 2]
LEFT_90, LEFT_45, SLOW, RIGHT_45, RIGHT_90 = [2, 2, 2], [2, 3, 3], [3, 3, 4], [4, 4, 4], [5, 5, 4]


def house(extends=DW, **patch):
    return {"extends": extends, "patch": patch}


def x_in(x, sides):
    return {"x": x, "sides": sides}


def three_dice(total):
    first = min(6, total - 2)
    second = min(6, total - first - 1)
    return [first, second, total - first - second]


def failing(consequence):
    """Dice on which the lost check fails, and comes to this."""
    return {"lost": [1], "lost_consequence": consequence}


def land(default="meadow", hexes=None, routes=(), **map):
    """A map. A hex may be given as just its terrain."""
    hexes = {id: {"terrain": h} if isinstance(h, str) else h for id, h in (hexes or {}).items()}
    return {"default_terrain": default, "hexes": hexes, "routes": list(routes), **map}


def northward(kind="road", hexes=5, **route):
    """A route from 0505."""
    return {"kind": kind, "hexes": [f"05{5 - n:02}" for n in range(hexes + 1)], **route}


def one_row(name, **table):
    """A table whose only result is its name."""
    return {"name": name, "rows": [{"text": name}], **table}


def band(*members, **party):
    """Ada, Bo, Cy and Di, as many as are given, each of Speed 40 unless they say otherwise."""
    named = zip(["Ada", "Bo", "Cy", "Di"], members, strict=False)
    return {"members": [{"name": name, "speed": 40} | own for name, own in named], **party}


def each(view, field):
    return [member[field] for member in view["party"]["members"]]


def purposes(reply):
    return [roll["purpose"] for roll in reply.get("referee", reply)["rolls"]]


def after(report):
    return report["referee"]["session"]


def left(view):
    return view["travel_points"]["remaining"]
